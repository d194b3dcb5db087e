"""Naming a seat in stored text, so that the name is looked up when the text is shown.

A reference is set between control characters, which no typed text or content can hold.
"""

import re

from backline_schemas.records.seat import Seat

_REFERENCE = re.compile("\x02([0-9]+)(\\+?)\x03")


def to_player(number: int) -> str:
    return f"\x02{number}\x03"


def to_band(number: int) -> str:
    return f"\x02{number}+\x03"


def with_names(text: str, seats: list[Seat]) -> str:
    def name(found: re.Match[str]) -> str:
        seat = seats[int(found[1])]
        return (seat.band or "…") if found[2] else seat.name

    return _REFERENCE.sub(name, text)
