"""Normalises case, accents, punctuation and numbers, so that whole lines can be compared."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from backline_games.words import fold
from backline_mail.parse.english import NUMBERS, Phrase

# A list's bullet or a signature's dash, or an unfinished sentence.
UNFINISHED = re.compile(r"^[-‐–—/(•]|^\* |[-–—,:;/]$")

CUT = re.compile(
    r"(?<=[.!?;…]) | [-–—] (?:but (?=I\b))?|,? but (?=(?:[Ii]|we|let)\b)|, | \((?=.*\)$)"
    r"|(?<!\band) (?=(?:and|but|so|because|cos|then|thanks|cheers) )"
)
"""Where a line may fall into clauses that stand alone."""

MAX_WORDS = 60
"""A longer line is neither a move nor harmless, and is not searched to its end."""
_MAX_RUN = 8
_GROUPED = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}([,. ])[0-9]{3}(?:\1[0-9]{3})*(?![0-9])")
_CENTS = re.compile(r"(?<=[0-9]{3})[.,]00(?![0-9])")
_THOUSANDS = re.compile(r"(?<![0-9.,])([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?(?:k|grand|thousand)\b")
_SPELT_OUT = re.compile(rf"(?<![a-z-])({'|'.join(NUMBERS)})(?= (?:k|grand|thousand)\b)")
_A_THOUSAND = re.compile(r"\ba(?= (?:grand|thousand)\b)")
_DOLLARS = re.compile(r"(?<=[0-9]) ?dollars\b")
# Any other mark is kept, so the line matches nothing: "pass?" is not a pass, nor "bid -5" a bid.
_SEPARATORS = re.compile(r"""(?<! )-|-(?![0-9])|[\s‐–—_,.:;!$£€*"“”„‘`«»()/]""")
_LETTER_MEETS_DIGIT = re.compile(r"(?<=[a-z])(?=[0-9])")
_SPOT = re.compile(r"\b([a-z]) ([0-9]{1,2})\b")
_CLAUSE_END = re.compile(r"[,.;:!()\[\]–—]| - |->|→")
_EMOJI = re.compile("[\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff]")
_EMOJI_JOINERS = re.compile("[\u200d\ufe0f\U0001f3fb-\U0001f3ff]")
_SMILEY = re.compile(r"(?<![0-9])[:;]-?[)DP](?!\w)|\\m/|<3$")
_DOUBTING_EMOJI = re.compile(
    r"\b(NO|CROSS|X|DOWN|STOP|QUESTION|THINKING|SHRUG|NEGATIVE|CONFUSED|OCTAGONAL|WASTEBASKET"
    r"|BACK|HOURGLASS|LYING|WARNING"
    r"|FACE PALM|MINUS|PLUS|ROLLING EYES|WINKING|UPSIDE|CLOWN)\b|RAISED HAND"
)


@dataclass(frozen=True)
class Sentence:
    """A line's words, and the positions at which a clause begins or ends."""

    words: Phrase
    breaks: frozenset[int]

    @property
    def clauses(self) -> list[Phrase]:
        return [self.words[start:end] for start, end in pairwise(sorted(self.breaks))]


def spelling(text: str) -> Phrase:
    """`Bid $3,000.`, `bid 3k` and `bid-3000` all give `("bid", "3000")`."""
    return tuple(_spaced(_with_plain_numbers(text)).split())


@lru_cache(maxsize=128)
def sentence(text: str) -> Sentence:
    """Like `spelling`, but `B1` is one word, and an emoji is a pause or, if it doubts, a `?`."""
    text = _EMOJI.sub(_in_place_of_emoji, _SMILEY.sub(",", _EMOJI_JOINERS.sub("", text)))
    words: list[str] = []
    breaks = {0}
    for clause in _CLAUSE_END.split(_with_plain_numbers(text)):
        words += _SPOT.sub(r"\1\2", _spaced(clause)).split()
        breaks.add(len(words))
    return Sentence(tuple(words), frozenset(breaks))


def runs_of(words: Phrase) -> Iterator[Phrase]:
    """Every stretch of neighbouring words, up to the length of a long name."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MAX_RUN, len(words)) + 1):
            yield words[start:end]


def _with_plain_numbers(text: str) -> str:
    text = _SPELT_OUT.sub(lambda found: str(NUMBERS[found[0]]), _A_THOUSAND.sub("one", fold(text)))
    text = _GROUPED.sub(lambda found: found[0].replace(found[1], ""), text)
    return _DOLLARS.sub("", _THOUSANDS.sub(_in_full, _CENTS.sub("", text)))


def _spaced(text: str) -> str:
    return _LETTER_MEETS_DIGIT.sub(" ", _SEPARATORS.sub(" ", text.replace("&", " and ")))


def _in_place_of_emoji(found: re.Match[str]) -> str:
    return " ? " if _DOUBTING_EMOJI.search(unicodedata.name(found[0], "NO")) else ","


def _in_full(thousands: re.Match[str]) -> str:
    return str(int(Decimal(thousands[1].replace(",", ".")) * 1000))
