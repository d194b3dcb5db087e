"""Typed lines that are no command: greetings, signatures, small talk and second thoughts."""

import re

from backline_games.game import Choice, Prompt
from backline_games.words import fold
from backline_mail.parse import english
from backline_mail.parse.likely import is_misspelt_choice, names_another
from backline_mail.parse.matching import fitting_choices, is_courtesy, is_remark, named_exactly
from backline_mail.parse.spelling import MAX_WORDS, runs_of, sentence

_GREETING = re.compile(
    r"(?:hi|hello|hey|hiya|dear|greetings|hallo|hola|bonjour|salut|ciao|hej|ola"
    r"|(?:good )?(?:morning|afternoon|evening)|guten (?:morgen|tag|abend))"
    r"(?:,? (?:there|all|again|everyone|everybody|folks|team|backline)| (?P<name>[a-z]+))? ?[,.!:]*"
)
_DEVICE = re.compile(
    r"(?:(?:Sent|sent) (?:from|with|via|using) (?:my |the )?(?:[A-Z]|i[A-Z]|phone|mobile)"
    r"|Get Outlook for|Von meinem \w+ gesendet|Gesendet (?:von|mit)|Envoyé (?:de|depuis) mon"
    r"|Enviado d(?:esde mi|o meu)|Inviato da|Verstuurd vanaf"
    r"|Yahoo Mail: |\[(?:image|cid):)"
)
_SIGNATURE = re.compile(
    r"\S@[\w-]+\.\w|\bwww\.|https?://|(?:\+|\b0|\()\d[\d ()./-]{7,}\d|\b\d{3}[.-]\d{4}\b"
    r"|iPhone|iPad|Android|Outlook|Samsung|Huawei|^Sent from "
    r"|^(?:Dr|Prof|Mr|Mrs|Ms|Mx)\.? [A-Z]|\((?:he|she|they)/\w+\)"
    r"|\b(?i:ltd|inc|llc|gmbh|plc|corporation)\.?$"
    r"|^[\"“].{10,}[\"”] ?[-–—~]+ ?[A-Z]|^(?:\w+ ){0,2}Gr(?:ü|ue|u)(?:ß|ss)(?:en?)?\b"
)
"""Contact details, a phone's line in any language, a title, a firm, a motto or a sign-off."""
_LINK = re.compile(r"<?https?://\S+")
_DOUBTING = english.DOUBTS | english.ABOUT_THE_MOVE | english.REGRETS
_NEVER_NAMES = (_DOUBTING | english.GRAMMAR) - {"will", "may"}
_NEVER_IN_A_SIGNATURE = (english.DOUBTS | {"i"}) - {"sorry", "consider", "think"}
_MAX_DEVICE_LENGTH = 120
_MAX_SIGNED_THOUGHT_WORDS = 12
_NAME = re.compile(r"[-–—~]? ?[^\W\d_][\w.'’-]*(?: [^\W\d_][\w.'’-]*){0,3},?")
_KISSES = re.compile(r" [xo]+$")
_POSTSCRIPT = re.compile(r"p\.? ?(?:p\.? ?)?s\b[.:,]* ?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?;]) ")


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


def begins_signature(line: str, writer: str) -> bool:
    """A company's notice, or the writer's own name in any style: "ada", "Dr Ada King | Acme"."""
    words = sentence(line).words
    own = sentence(writer).words
    is_own_name = any(len(word) > 1 and word in words[:2] for word in own)
    # In "Ada passes" the name begins a sentence.
    is_sentence = re.match(r"\W*\w+ [a-z]{3}", line) and not set(words[:2]) <= set(own)
    if is_own_name and not is_sentence and _DOUBTING.isdisjoint(words):
        return True
    if _SIGNATURE.search(line) or not english.MOTTOES.isdisjoint(words):
        prose = sentence(_LINK.sub("", line)).words
        return "?" not in "".join(prose) and _NEVER_IN_A_SIGNATURE.isdisjoint(prose)
    return is_legal_notice(line) and len(line) > 50 and not takes_back(line[:30])


def is_legal_notice(line: str) -> bool:
    words = sentence(line[:300]).words
    return "i" not in words and not english.LEGAL.isdisjoint(words)


def casts_doubt(line: str, choice: Choice, prompt: Prompt) -> bool:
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
    if is_name(line):
        is_word = len(words) == 1 and (
            words[0] in english.COMMON or is_misspelt_choice(words[0], prompt)
        )
        return is_word or not _NEVER_NAMES.isdisjoint(words)
    if line.startswith("*") or line.endswith("*") or line.split()[0] in english.CONTINUING:
        return True
    return not all(_is_small_talk(each, choice, prompt) for each in _SENTENCE_END.split(line))


def may_deny(line: str, choice: Choice, prompt: Prompt) -> bool:
    """Whether a second line that fits the move may take it back, as "No." does under "Pass"."""
    return names_another(line, choice, prompt) or not english.DOUBTS.isdisjoint(
        sentence(line).words
    )


def is_certain_under_remark(above: str, move: str, choice: Choice, prompt: Prompt) -> bool:
    """Whether a move is certain in spite of a remark above it, as in "Tough one! / I'll pass"."""
    if is_remark(above, choice, prompt):
        return True
    is_finished = above.endswith((".", "!")) and not above.endswith("..") and not is_name(above)
    is_about_others = not english.GRAMMAR.isdisjoint(sentence(above).words)
    is_own = sentence(move).words[:1] in english.phrases("i, ill, im, we, well, lets")
    return is_finished and is_own and not (is_about_others or casts_doubt(above, choice, prompt))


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


def _is_small_talk(text: str, choice: Choice, prompt: Prompt) -> bool:
    """A sentence that is plainly about something else, and has no word of doubt."""
    if is_remark(text, choice, prompt):
        return True
    words = sentence(text.removesuffix("?") if text.startswith(("How", "Anyone")) else text).words
    is_plain = all(word.isalpha() and word not in _DOUBTING for word in words)
    has_topic = not english.SMALL_TALK.isdisjoint(words)
    return is_plain and has_topic and words[0] in english.CHATTY_STARTS
