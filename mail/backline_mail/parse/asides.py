"""Typed words that are no command: greetings, signatures, small talk and second thoughts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from backline_games.game import Choice, Prompt
from backline_games.words import fold
from backline_mail.parse import english
from backline_mail.parse.likely import respelt
from backline_mail.parse.matching import fitting_choices, is_courtesy, is_ironic, named_exactly
from backline_mail.parse.spelling import CUT, MAX_WORDS, runs_of, sentence
from backline_mail.parse.vocabulary import EVERYDAY, NAMING, Role, Vocabulary, is_sum, vocabularies

_GREETING = re.compile(
    r"(?:hi|hello|hey|hiya|dear|greetings|hallo|hola|bonjour|salut|ciao|hej|ola"
    r"|(?:good )?(?:morning|afternoon|evening)|guten (?:morgen|tag|abend))"
    r"(?:,? (?:there|all|again|everyone|everybody|folks|team|backline)| (?P<name>[a-z]+))? ?[,.!:]*"
)
_DEVICE = re.compile(
    r"(?:(?:Sent|sent) (?:from|with|via|using) (?:my |the )?(?:[A-Z]|i[A-Z]|phone|mobile)"
    r"|Get Outlook for|Yahoo Mail: |\[(?:image|cid):)"
)
_SIGNATURE = re.compile(
    r"\S@[\w-]+\.\w|\bwww\.|https?://|(?:\+|\b0|\()\d[\d ()./-]{7,}\d|\b\d{3}[.-]\d{4}\b"
    r"|iPhon|iPad|Android|Outlook|Samsung|Huawei|Galaxy|Xiaomi|Yahoo|Gmail|\w Mail\b|^Sent from "
    r"|(?i:t[eé]l[eé](?:ph|f)o|smartphon|celular|\bm[oó][bv]ie?l)"
    r"|^(?:Dr|Prof|Mr|Mrs|Ms|Mx)\.? [A-Z]|\((?:he|she|they)/\w+\)"
    r"|\b(?i:ltd|inc|llc|gmbh|plc|corporation)\.?$"
    r"|^[\"“].{10,}[\"”] ?[-–—~]+ ?[A-Z]|^(?:\w+ ){0,2}Gr(?:ü|ue|u)(?:ß|ss)(?:en?)?\b"
)
"""Contact details, a phone's line, a title, a firm, a motto or a sign-off."""
_LINK = re.compile(r"<?https?://\S+")
_DOUBTING = english.DOUBTS | english.ABOUT_THE_MOVE | english.REGRETS
_NEVER_NAMES = (_DOUBTING | english.GRAMMAR) - {"will", "may"}
_NEVER_IN_A_SIGNATURE = (english.DOUBTS | {"i"}) - {"sorry", "consider", "think"}
_MENDING = english.DENIALS | english.RETRACTIONS | {"mean", "bid", "button", "thinking", "mind"}
"""Before a correction, these are about the answer that it replaces."""
_MAX_DEVICE_LENGTH = 120
_MAX_SIGNED_THOUGHT_WORDS = 12
_NAME = re.compile(r"[-–—~]? ?[^\W\d_][\w.'’-]*(?: [^\W\d_][\w.'’-]*){0,3},?")
_KISSES = re.compile(r" [xo]+$")
_POSTSCRIPT = re.compile(r"p\.? ?(?:p\.? ?)?s\b[.:,]* ?", re.IGNORECASE)
SENTENCE_ENDS = tuple(".!?;…")
SENTENCE_END = re.compile(r"(?<=[.!?;]) | [-–—] (?=\S+ \S+ \S)")
_YOU = {"you", "your", "youre", "youll", "youve"}
_OWNING = {"i", "im", "ill", "id", "me", "my", "we", "well", "were", "lets", "please", "pls"}
_OTHERS = {"he", "she", "they", "his", "her", "their"}
_SUBJECTS = {*_OWNING, *_OTHERS, "hes", "shes", "its", "thats", "ive", "is", "too"} - {"me", "my"}
_STATING = english.SUBJECTS | english.VERBS | english.GAINING | english.GOING | english.BETWEEN
CORRECTS = re.compile(
    r"(?i)\b(actually|instead|oops|whoops|wait|meant|correction|change\w*|switch|raise|lower|bump"
    r"|scratch|second thoughts?|make (it|that|my)|mistake|typo|should (have been|be))\b"
    r"|\d\S*,? not \$?\d|^not \$?\d\S*, "
)
_PLEASANTRY = re.compile(
    r"(hi|hello|hey|dear|(good )?(morning|afternoon|evening)|thanks|thank you|cheers|(i )?hope"
    r"|(good|best of) luck|have (fun|a (good|great|nice|lovely))|enjoy|happy \w*(day|year)|may the"
    r"|see you(?! at)|(\w+ ){0,2}(looking forward|(tough|hard|tricky)( \w+)?$)|bring it|game on"
    r"|well played|(good|great) game|lets see|here goes|watch out|(beat|take) that$|sorry all$"
    r"|(im )?(loving|enjoying)|(\w+ ){0,2}(at|from) work)\b"
)
_IDIOM = re.compile(
    r"(?i)thinking of me|m\w+ as well|can.?t wait|(?<=see )what|what (?=an? )| or go home"
    r"|nothing personal|and see (what happens|how it goes)|(and )?(not a \w+|no) more\W*$"
    r"|(sorry|apologies) (for|about|I.?m) (\w+ ){0,2}(delay|wait|late|slow)( reply| response)?"
)
"""These doubt nothing, though their words would."""
_SLIP = re.compile(r"(?i)the wrong (link|button|key)")
"""After a correction, this is its reason."""
_TURNS = re.compile(
    r"(?i)^(\w+ ){1,2}(it|that|this)\W*$|\b(it|that) was\b|^\w+ly\W*$|\byou|\w{3}day\b|\btonight"
    r"|^(and|as|in|on|at|for|with|after|before|while|will)\b|\bin \w+ time|\bmay\b|\bdays\b"
    r"|(^|[,.] )(is|are|am|do|does|did|have|had|were|can) (i|we|it|that|this|he|she)\b"
)
"""As in "Bin that", "That was a lie", "Allegedly", "in another life" and "were I rich"."""
_WANTS_ELSE = re.compile(r"(?i)(need|want) (an?|the|some|more|my) (?!\w+(er|ist)\b)")
_HOLDING = re.compile(
    r"(?i)\b(keep|leave|stays?|stand|maybe|next|starting|tomorrow)\b|^(but|from|in|after) "
    r"|\b(not|never|no \w+)\W*$"
)
WHY_STOP = re.compile(
    r"(?i)\b((ask|e?mail) me|I(.ll|.d rather| will| want to) (pick|choose|decide|answer|see)).*"
    r"|changed my mind|by mistake|a rethink|sorry( all| everyone)"
)
_POINTING = {"it", "this", "that", "thats"}
_TAUNTING = {*_POINTING, *english.TAUNTS}
_ENGLISH = english.GRAMMAR.union(english.SMALL_TALK, *EVERYDAY)
_KNOWN = _ENGLISH | english.COMMON | english.MILD | _SUBJECTS | {"here", "there", "very"}


def is_greeting(line: str) -> bool:
    found = _GREETING.fullmatch(fold(line)) if len(line) < 40 else None
    if found and found["name"]:
        # "Hi Sam" and "hi sam," greet; "hi pass" may be a move.
        return line.endswith(",") or line.split()[-1][0].isupper()
    return found is not None


def without_device(line: str) -> tuple[str, bool]:
    """The line less a phone's "Sent from…", which may have run into it; and whether it had one."""
    found = _DEVICE.search(line)
    if not found or len(line) - found.start() > _MAX_DEVICE_LENGTH:
        return line, False
    rest = _LINK.sub("", line[found.start() :])
    if "?" in rest or not (english.DOUBTS - {"sorry"}).isdisjoint(sentence(rest).words):
        return line, False
    return line[: found.start()].rstrip(" -–—"), True


def without_postscript(line: str) -> tuple[str, bool]:
    found = _POSTSCRIPT.match(line)
    return (line[found.end() :], True) if found else (line, False)


def is_afterthought(line: str, above: str, writer: str) -> bool:
    """What the writer says of themselves right under their bare name is a postscript."""
    is_signed = bool(above) and set(sentence(above).words) <= set(sentence(writer).words)
    return is_signed and _is_personal(line)


def _is_personal(line: str) -> bool:
    return not {"i", "ill", "id", "im"}.isdisjoint(sentence(line).words)


def signs_off(line: str, following: str, prompt: Prompt | None) -> bool:
    """Under "Cheers," a name is the player's own, even if a choice has it too."""
    if not is_courtesy(line) or is_greeting(line) or not is_name(following):
        return False
    is_choice = prompt is not None and named_exactly(following, prompt)
    return line.endswith(",") or (sentence(line).words in english.WISHES and not is_choice)


def is_name(line: str) -> bool:
    """Whether a line looks like the name that begins a signature."""
    line = _KISSES.sub("", line[:100])
    words = line.lstrip("-–—~ ").split()
    is_titled = all(word[0].isupper() and not (word.isupper() and len(word) > 4) for word in words)
    return len(line) < 50 and is_titled and _NAME.fullmatch(line) is not None


def begins_signature(line: str, writer: str, following: str = "") -> bool:
    """A company's notice, or the writer's own name in any style: "ada", "Dr Ada King | Acme"."""
    words = sentence(line).words
    own = sentence(writer).words
    is_own_name = any(len(word) > 1 and word in words[:2] for word in own)
    # In "Ada passes" the name begins a sentence.
    is_sentence = re.match(r"\W*\w+ [a-z]{3}", line) and not set(words[:2]) <= set(own)
    if is_own_name and not is_sentence and _DOUBTING.isdisjoint(words):
        return True
    # In any language, a few words and a comma above the writer's name are a sign-off.
    if line.endswith(",") and len(words) < 4 and begins_signature(following, writer):
        return _NEVER_IN_A_SIGNATURE.isdisjoint(words)
    if _SIGNATURE.search(line) or not english.MOTTOES.isdisjoint(words):
        prose = sentence(_LINK.sub("", line)).words
        return "?" not in "".join(prose) and _NEVER_IN_A_SIGNATURE.isdisjoint(prose)
    return is_legal_notice(line) and len(line) > 50 and not takes_back(line[:30])


def is_legal_notice(line: str) -> bool:
    words = sentence(line[:300]).words
    return "i" not in words and not english.LEGAL.isdisjoint(words)


def is_stated(line: str) -> bool:
    """ "I'll take Oslo" chooses, where a bare "Oslo" may be only what is being talked about."""
    words = sentence(re.sub(r"(?<=\w )[A-Z][a-z]+", "", line)).words
    verbs = r"^(so|no \w+|pass|accept|decline)\b|\b(im|bid|pay|please|pls|it is|me|fine|go on)\b"
    is_said = CORRECTS.search(line) or re.search(verbs, " ".join(words))
    return bool(is_said or _STATING.intersection(runs_of(words)) - {("its",), ("now",)})


@dataclass(frozen=True)
class Beside:
    """Judges the other words of a reply, beside one choice.

    Those before it can make it someone else's, or not for now. Those after it can take it back, in
    too many ways to list, so under a bare answer they must be known to be harmless.
    """

    choice: Choice
    prompt: Prompt
    rivals: Sequence[str] = ()

    def names_another(self, text: str) -> bool:
        """Whether the text names another choice, or another round sum."""
        known, takes_sums = vocabularies(self.prompt), any(map(is_sum, self.prompt.choices))
        for run in (run for clause in sentence(text).clauses for run in runs_of(clause)):
            telling = (*NAMING, Role.OWN) if run[0] in english.SYNONYMS else NAMING
            is_round = takes_sums and re.fullmatch(r"\d+00", " ".join(run))
            names = is_round or any(each.roles.get(run) in telling for each in known)
            if names and self._own.roles.get(run) not in (*NAMING, Role.OWN):
                return True
        return False

    def is_remark(self, line: str) -> bool:
        """Whether a line is only pleasantries, and reasons that agree with the choice."""
        said, names = _IDIOM.sub("", line), "|".join(map(re.escape, _names(self.rivals)))
        if is_ironic(sentence(line).words, self.choice) or self.names_another(said):
            return False
        # In "Sorry, Ben" he is spoken to, but in "Ben, pass" he is given an order.
        clauses = CUT.split(re.sub(rf"(?i)(?<=\w),? ({names or '$'})\b(?!['’])", "", said))
        return all(is_courtesy(each) or self._is_remark(each) for each in clauses)

    def casts_doubt(self, line: str, before: str = "", *, is_whole: bool = False) -> bool:
        """`before` is the answer, if it stands on the same line."""
        words = sentence(line).words
        if len(words) > MAX_WORDS or line.endswith(("..", "…", "*")) or line.startswith("*"):
            return True
        if self.is_remark(line):
            return "actually" in words or not english.HESITATIONS.isdisjoint(sentence(line).clauses)
        said = _IDIOM.sub("", _SLIP.sub("", line) if CORRECTS.search(before) else line)
        if not english.RETRACTIONS.isdisjoint(sentence(said).words) or self.names_another(said):
            return True
        if is_whole and is_name(line):
            is_word = line.lower() in english.COMMON or respelt(line, [self.prompt], "") != line
            return is_word or not _NEVER_NAMES.isdisjoint(words)
        is_chosen = is_stated(before) or (before and line.startswith(("because ", "cos ")))
        if is_chosen and self._is_reason(said, before):
            return False
        is_cut = before and not (before.endswith(SENTENCE_ENDS) or is_spoken_to(line, self.rivals))
        if is_cut or line.split()[0] in english.CONTINUING:
            return True
        return not all(map(self._is_banter, SENTENCE_END.split(line)))

    def is_unsaid_by(self, line: str) -> bool:
        """The test for a line in a signature."""
        is_choice = _is_personal(line) or fitting_choices(line, self.prompt)
        return bool(is_choice and self.names_another(line)) or takes_back(line)

    def may_precede(self, above: str, line: str) -> bool:
        """Whether `line` is certain in spite of what is above, as in "Tough one! / I'll pass"."""
        # "Pub tonight? Count me out" answers its own question.
        if not line or ("?" in above and (self._own.refuses or self.choice.id == "accept")):
            return self.is_remark(above)
        typed, names = sentence(above).words, _names(self.rivals)
        # "Ben will do this." may bring in his move.
        is_theirs = (names | _OTHERS) & {*typed} and not is_spoken_to(above, self.rivals)
        if self.is_remark(above) or not is_stated(line):
            is_plain = above.endswith(SENTENCE_ENDS) and not (is_theirs or self.casts_doubt(above))
            return is_plain or self.is_remark(above)
        corrects, saves = CORRECTS.search(line), self._own.refuses and self._leaning(above) < 0
        spare = {"ill", "back", "sure", "hmm", "ugh", *["later"] * saves}
        if _frames(above, spare | _MENDING if corrects else spare):
            return False
        if (corrects and not is_theirs) or saves or line.lower().startswith("so "):
            return True
        is_own = _OWNING & {*sentence(line).words} and not {"this", "going"} & {*typed}
        # "With more cash, I'd bid" is one sentence, and "He's good, I'll bid" is two.
        is_apart = above.endswith(SENTENCE_ENDS) or not _SUBJECTS.isdisjoint(typed[:2])
        is_plain = is_apart and _is_english({*typed} - names) and not self.names_another(above)
        return is_plain and bool(is_own or not is_theirs)

    @property
    def _own(self) -> Vocabulary:
        return vocabularies(self.prompt)[self.prompt.choices.index(self.choice)]

    def _leaning(self, text: str) -> int:
        """-1 for words that point to refusing, and 1 for those that point to taking."""
        runs = set(runs_of(sentence(text).words))
        return -1 if runs & english.RELUCTANCE else int(bool(runs & english.EAGERNESS))

    def _opposes(self, text: str) -> bool:
        is_odd = not all(word.isalpha() and word.isascii() for word in sentence(text).words)
        return is_odd or self._leaning(text) == (1 if self._own.refuses else -1)

    def _is_remark(self, clause: str) -> bool:
        words = sentence(clause).words
        if self._opposes(clause) or takes_back(clause):
            return False
        if self._own.refuses and self._leaning(clause):
            return not _frames(clause, {*english.DENIALS, "ill", "later"})
        is_off = self._own.gives_up or _names(self.rivals) & {*words} or _WANTS_ELSE.search(clause)
        is_polite = _PLEASANTRY.match(" ".join(words)) or (self._leaning(clause) and not is_off)
        return bool(is_polite) and not (english.DENIALS & {*words} or _frames(clause, {"soon"}))

    def _is_reason(self, text: str, answer: str) -> bool:
        """After a stated answer, any words will do that don't frame it or turn against it."""
        words = sentence(text).words
        is_denied = english.DENIALS & {*words} and not (self._own.refuses and len(words) > 4)
        # Second thoughts can be as short as "I lied", and in any language.
        is_long = len(words) > 3 or english.SMALL_TALK & {*words}
        is_plain = CORRECTS.search(answer) or (is_long and _is_english({*words}))
        turns = _TURNS.search(text) or takes_back(text) or is_ironic(words, self.choice)
        doubts = is_denied or turns or self._opposes(text) or _frames(text, set())
        return bool(is_plain) and not doubts and _names(self.rivals).isdisjoint(words)

    def _is_banter(self, text: str) -> bool:
        """A sentence that is about a rival, the choice or everyday life, and doubts nothing."""
        said = ", ".join(e for e in text.removesuffix("?").split(", ") if not self.is_remark(e))
        words, names = sentence(said).words, _names(self.rivals)
        if self._opposes(said) or not _is_english({*words} - names):
            return False
        doubts = _DOUBTING.intersection(words)
        if not words or is_spoken_to(text, self.rivals):
            doubts -= set() if "i" in words else {"dont"}
            return doubts <= _TAUNTING and not takes_back(re.sub("^(Don|Sorry|Oh)", "", text))
        topic = {*sentence(f"{self.choice.label} {self.prompt.topic}").words} - _ENGLISH - names
        is_on_topic = not topic.isdisjoint(words)
        if not names.isdisjoint(words):
            # "Ben will hate this" is harmless, but "Ben did this" and "Ben has my laptop" are not.
            spare = {"this"} if words[-1] == "this" and {"will", "going"} & {*words} else set()
            return doubts <= spare and not (is_on_topic or "my" in words)
        if "?" not in text and is_on_topic:
            return doubts <= _POINTING and {"was", "idea"}.isdisjoint(words)
        return not doubts and not (english.SMALL_TALK | _YOU).isdisjoint(words)


def holds_back(text: str) -> bool:
    """Whether the words beside a setting, or the stopping of an order, may qualify it."""
    text = WHY_STOP.sub("", text)
    # "Stop it, Ben" is said to him.
    is_held = _HOLDING.search(text) or (re.fullmatch(r"[A-Z]\w+!?", text) and not is_courtesy(text))
    return bool(is_held or (english.CONDITIONS | english.HEARSAY) & {*sentence(text).words})


def _frames(text: str, spare: set[str]) -> bool:
    """Whether words make a choice beside them conditional, provisional or reported."""
    words = set(sentence(text := _IDIOM.sub("", text)).words)
    # With a denial even a mild word counts: "Don't take this seriously".
    is_denied = not (english.DENIALS - spare).isdisjoint(words)
    harmless = english.DENIALS | {"need"} if is_denied else english.MILD | spare
    is_quoting = re.search(r'(?i)["“”]|:(?![\d)])|\bwhat\b', text)
    return bool(is_quoting or words & (_DOUBTING | english.HEARSAY) - harmless)


def _is_english(words: set[str]) -> bool:
    """Short words, such as "me" and "in", are in too many languages to count."""
    telling = [word in _KNOWN for word in words if len(word) > 2]
    return 4 * sum(telling) >= len(telling)


def takes_back(line: str) -> bool:
    """A narrower test for text in a signature, which may hold a motto or an address."""
    typed = sentence(_LINK.sub("", line[:200]))
    words, runs = typed.words, set(runs_of(typed.words))
    is_short = len(words) <= _MAX_SIGNED_THOUGHT_WORDS
    return (
        not english.RETRACTIONS.isdisjoint(words if is_short else words[:1])
        or not english.SECOND_THOUGHTS.isdisjoint(runs)
        or (words[:1] in english.SECOND_STARTS and (1 in typed.breaks or is_short))
    ) and english.MOTTOES.isdisjoint(words)


def is_spoken_to(text: str, rivals: Sequence[str]) -> bool:
    """Whether a sentence says something to another player, and so not to us."""
    typed, names = sentence(text), _names(rivals)
    is_called = any(len(each) == 1 and each[0] in names for each in typed.clauses)
    has_you = not (_YOU.isdisjoint(typed.words) or names.isdisjoint(typed.words))
    return len(typed.words) > 2 and (is_called or has_you)


def _names(rivals: Sequence[str]) -> set[str]:
    firsts = {word for name in rivals for word in sentence(name).words[:1]} - _KNOWN - _DOUBTING
    return firsts | {f"{each}s" for each in firsts}
