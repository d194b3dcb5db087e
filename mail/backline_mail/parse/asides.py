"""Typed lines that are no command: greetings, signatures, small talk and second thoughts."""

import re
from collections.abc import Sequence

from backline_games.game import Choice, Prompt
from backline_games.words import fold
from backline_mail.parse import english
from backline_mail.parse.likely import is_misspelt_choice, names_another
from backline_mail.parse.matching import fitting_choices, is_courtesy, is_remark, named_exactly
from backline_mail.parse.spelling import MAX_WORDS, runs_of, sentence
from backline_mail.parse.vocabulary import EVERYDAY, vocabulary_of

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
_NEVER_ABOVE = (_DOUBTING | english.HEARSAY) - {"sorry", "that", "back", "busy", "away"}
_MAX_DEVICE_LENGTH = 120
_MAX_SIGNED_THOUGHT_WORDS = 12
_NAME = re.compile(r"[-–—~]? ?[^\W\d_][\w.'’-]*(?: [^\W\d_][\w.'’-]*){0,3},?")
_KISSES = re.compile(r" [xo]+$")
_POSTSCRIPT = re.compile(r"p\.? ?(?:p\.? ?)?s\b[.:,]* ?", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?;]) | [-–—] (?=\S+ \S+ \S)")
_YOU = {"you", "your", "youre", "youll", "youve"}
_OWNING = {"i", "im", "ill", "id", "me", "my", "we", "lets", "please", "pls"}
_POINTING = {"it", "this", "that", "thats"}
_TAUNTING = {*_POINTING, *english.TAUNTS}
_ENGLISH = english.GRAMMAR.union(english.SMALL_TALK, *EVERYDAY)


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


def casts_doubt(
    line: str, choice: Choice, prompt: Prompt, rivals: Sequence[str] = (), *, is_whole: bool = True
) -> bool:
    """Whether a line under a move may take it back, hedge it or put another in its place.

    There are too many ways to do that to list, so any line does that is not known to be harmless.
    """
    words = sentence(line).words
    if len(words) > MAX_WORDS:
        return True
    if is_remark(line, choice, prompt):
        hesitates = not english.HESITATIONS.isdisjoint(sentence(line).clauses)
        return hesitates or "actually" in words or line.endswith(("..", "…"))
    if not english.RETRACTIONS.isdisjoint(words) or names_another(line, choice, prompt):
        return True
    if is_whole and is_name(line):
        is_word = len(words) == 1 and (
            words[0] in english.COMMON or is_misspelt_choice(words[0], prompt)
        )
        return is_word or not _NEVER_NAMES.isdisjoint(words)
    if line.startswith("*") or line.endswith("*") or line.split()[0] in english.CONTINUING:
        return True
    return not all(_is_banter(each, choice, prompt, rivals) for each in SENTENCE_END.split(line))


def may_precede(
    above: str, line: str, choice: Choice, prompt: Prompt, rivals: Sequence[str]
) -> bool:
    """Whether a choice is certain in spite of a line above it, as in "Tough one! / I'll pass".

    Where the writer owns the choice, any English will do that doubts nothing and cites nobody.
    """
    if is_remark(above, choice, prompt):
        return True
    is_finished = above.endswith((".", "!", "?")) and not above.endswith("..")
    words = set(sentence(above).words)
    # "Ben will do this." may bring in his move.
    is_about_others = not (words.isdisjoint(_names(rivals)) or is_spoken_to(above, rivals))
    is_own = not _OWNING.isdisjoint(sentence(line).words)
    foretells = words & {"will", "going", "his", "her"}
    if not is_finished or (is_about_others and (foretells or not is_own)):
        return False
    is_plain = is_own and not is_about_others and words.isdisjoint(_NEVER_ABOVE)
    if is_plain and all(map(str.isalpha, words)) and 3 * len(_ENGLISH & words) >= len(words):
        return not names_another(above, choice, prompt)
    return not casts_doubt(above, choice, prompt, rivals, is_whole=False)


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


def takes_back_under_signature(line: str, choice: Choice, prompt: Prompt) -> bool:
    words = sentence(line).words
    is_personal = not {"i", "ill", "id", "im"}.isdisjoint(words)
    if names_another(line, choice, prompt) and (is_personal or fitting_choices(line, prompt)):
        return True
    return takes_back(line)


def is_spoken_to(text: str, rivals: Sequence[str]) -> bool:
    """Whether a sentence says something to another player, and so not to us."""
    typed, names = sentence(text), _names(rivals)
    is_called = any(len(each) == 1 and each[0] in names for each in typed.clauses)
    has_you = not (_YOU.isdisjoint(typed.words) or names.isdisjoint(typed.words))
    return len(typed.words) > 2 and (is_called or has_you)


def _names(rivals: Sequence[str]) -> set[str]:
    return {word for name in rivals for word in sentence(name).words[:1]} - _ENGLISH


def _is_banter(text: str, choice: Choice, prompt: Prompt, rivals: Sequence[str]) -> bool:
    """A sentence that is about a rival, the choice or everyday life, and doubts nothing."""
    own, names = vocabulary_of(choice, prompt), _names(rivals)
    said = [
        each for each in text.removesuffix("?").split(", ") if not is_remark(each, choice, prompt)
    ]
    words = sentence(", ".join(said)).words
    opposed = english.EAGERNESS if own.refuses else english.RELUCTANCE
    is_english = 3 * len(_ENGLISH & {*words}) >= len({*words} - names)
    if not (is_english and all(map(str.isalpha, words)) and opposed.isdisjoint(runs_of(words))):
        return False
    doubts = _DOUBTING.intersection(words)
    if not words or is_spoken_to(text, rivals):
        doubts -= set() if "i" in words else {"dont"}
        return doubts <= _TAUNTING and not takes_back(re.sub("^(Don|Sorry|Oh)", "", text))
    topic = {*sentence(f"{choice.label} {prompt.topic}").words} - _ENGLISH - names
    is_on_topic = not topic.isdisjoint(words)
    if not names.isdisjoint(words):
        # "Ben will hate this" is harmless, but "Ben did this" and "Ben has my laptop" are not.
        foretells = words[-1] == "this" and not {"will", "going"}.isdisjoint(words)
        return doubts <= ({"this"} if foretells else set()) and not (is_on_topic or "my" in words)
    if "?" not in text and is_on_topic:
        return doubts <= _POINTING and {"was", "idea"}.isdisjoint(words)
    return not doubts and not (english.SMALL_TALK | _YOU).isdisjoint(words)
