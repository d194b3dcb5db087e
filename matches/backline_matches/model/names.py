"""Ids and names: of players, which must tell them apart, and of matches and seasons."""

import base64
import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

from backline_games.game import Game
from backline_schemas import typed_text
from backline_schemas.records.seat import Seat

FORMER_PLAYER = "Former player"
EARLIER_PLAYER = "An earlier player"

ID_LENGTH = 20
_ID = re.compile(rf"[a-z2-7]{{{ID_LENGTH}}}")

# A name is derived from an id and never stored, so changing these lists renames matches.
_ADJECTIVES = """
Acoustic Amber Atomic Azure Bold Brass Bright Chrome Cobalt Copper Coral Cosmic Crimson Crystal
Dapper Denim Distant Dizzy Dusty Early Electric Emerald Fearless Flying Frosty Fuzzy Gentle Gilded
Golden Grand Hidden Indigo Ivory Jade Jolly Late Lively Loud Lucky Lunar Mellow Midnight Mighty
Misty Neon Nimble Northern Paper Polar Purple Quiet Rapid Restless Roaring Royal Rusty Scarlet
Silver Solar Stormy Sunny Velvet Vintage Wild
""".split()  # noqa: SIM905
_NOUNS = """
Anthem Badger Ballad Banjo Bassline Bison Bongo Bridge Bugle Cadence Caravan Cello Chord Chorus
Comet Cowbell Coyote Cymbal Drum Duet Echo Encore Falcon Fanfare Fiddle Firefly Gecko Groove
Harbour Harmony Heron Jukebox Kazoo Lantern Lullaby Magpie Mandolin Medley Melody Mixtape Octave
Otter Panther Parade Piano Raven Refrain Rhythm Riff Rocket Serenade Shanty Sparrow Spotlight
Tango Tempo Thunder Tiger Trumpet Tuba Ukulele Vinyl Walrus Waltz
""".split()  # noqa: SIM905
_PLAIN_NAME = re.compile(
    r"(?!Acoustic|Brass|Loud)\w+ (Badger|Bison|Bridge|Caravan|Comet|Coyote|Falcon|Firefly|Gecko"
    r"|Harbour|Heron|Lantern|Magpie|Otter|Panther|Parade|Raven|Rocket|Sparrow|Thunder|Tiger|Walrus)"
)


def numbered_name(number: int) -> str:
    """What a name is reset to."""
    return f"Player {number + 1}"


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """`Sam 2` if there is a Sam already, in whatever letter case."""
    folded = set(map(_fold, taken))
    names = chain([name], (with_suffix(name, f" {number}") for number in count(2)))
    return next(each for each in names if _fold(each) not in folded)


def bot_names(game: Game[Any, Any, Any], taken: Iterable[str]) -> Iterator[str]:
    """Endless, and none that is taken."""
    folded = set(map(_fold, taken))
    # Letters, as a number would be mistaken for the seat's.
    names = chain(game.bot_names, (f"Bot {each}" for each in chain(ascii_uppercase, count(27))))
    return (name for name in names if _fold(name) not in folded)


def make_name_distinct(seat: Seat, others: Iterable[Seat]) -> None:
    """Only a person is renamed. A bot or program keeps the name that the API was given for it."""
    if seat.address:
        seat.name = distinct_name(seat.name, (other.name for other in others if other is not seat))


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def new_id() -> str:
    """100 random bits, in letters that survive any mail server."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:ID_LENGTH]


def new_id_for(game: Game[Any, Any, Any]) -> str:
    """For a match or season. Only in a game of bands can its `memorable_name` be musical."""
    ids = iter(new_id, None)
    return next(e for e in ids if game.side == "band" or _PLAIN_NAME.fullmatch(memorable_name(e)))


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def memorable_name(public_id: str) -> str:
    """One of 4,096 names such as `Velvet Encore`, always the same for an id."""
    first, second = hashlib.sha256(public_id.encode()).digest()[:2]
    return f"{_ADJECTIVES[first % len(_ADJECTIVES)]} {_NOUNS[second % len(_NOUNS)]}"


def read_title(text: str | None) -> str | None:
    """None if nothing was typed."""
    if text is None or not text.strip():
        return None
    return typed_text.one_line(text, typed_text.MAX_NAME, "title")


def sequel_title(title: str) -> str:
    """`Friday club (2)` after `Friday club`, and then `Friday club (3)`."""
    numbered = re.fullmatch(r"(.+) \(([0-9]{1,3})\)", title)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (title, 1)
    return with_suffix(stem, f" ({number + 1})")


def with_suffix(title: str, suffix: str) -> str:
    """The title is shortened if both would be too long."""
    room = typed_text.MAX_NAME - len(suffix)
    return (title if len(title) <= room else title[: room - 1].rstrip() + "…") + suffix
