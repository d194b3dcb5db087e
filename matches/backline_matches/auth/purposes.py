"""Every kind of token: its tag, its fields and its lifetime.

Tokens that were given out must keep working. So never change a tag or the order of fields, and give
a new last field a default.
"""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from backline_matches.model.times import DAY, MINUTE

Payload = TypeVar("Payload", bound=NamedTuple)


@dataclass(frozen=True, slots=True)
class Purpose(Generic[Payload]):
    tag: str
    payload: type[Payload]
    seconds: int = 0
    """How long a token works. With 0, it works until what it names is revoked."""
    mac_letters: int = 26
    """In base32, 26 letters carry 130 bits."""
    added_field: str = ""
    """A field before the last that the first release's tokens lack. It is read as empty."""

    def expiry(self, now: float) -> int:
        return int(now) + self.seconds


class Id(NamedTuple):
    id: str


class Owned(NamedTuple):
    """One of the keys, members or held replies of a person or a season."""

    owner_id: str
    id: str


class Link(NamedTuple):
    """`generation` is from `link_generation`. `expires` is 0 if it lives as long as its turn."""

    match_id: str
    seat: int
    generation: int
    turn: int
    expires: int = 0
    issued_milliseconds: int = 0


class SeatKey(NamedTuple):
    match_id: str
    seat: int
    generation: int
    key: int


class Organiser(NamedTuple):
    """Of the match or season `id`. `person` is empty if it has no organiser's address."""

    id: str
    person: str = ""


class Session(NamedTuple):
    """The first release's sessions have no `id`."""

    person_id: str
    key: str
    expires: int
    id: str = ""


class AddressChange(NamedTuple):
    """`proof` is the link's own id for the old address, and the new person's id for the new."""

    person_id: str
    proof: str
    expires: int


class Device(NamedTuple):
    """`id` tells a pairing from any other that has had the same code."""

    user_code: str
    id: str
    expires: int


class Packed(NamedTuple):
    """A reply address has little room, so `place` joins an id and numbers in base 36."""

    place: str
    generation: str


# A seat's links.
PLAY = Purpose("p", Link)
"""Answers its turn and writes plans. At turn 0 it answers the invitation."""
ONWARD = Purpose("n", Link, 15 * MINUTE)
"""Given to the first move through a link: shows its result and leads to the next question."""
TALK = Purpose("t", Link)
"""Given to a live link's page, so that a line typed there counts after the turn has moved on."""
RESIGN = Purpose("q", Link, DAY)

# Matches and seasons.
SEAT = Purpose("s", SeatKey)
MATCH_ORGANISER = Purpose("o", Organiser)
SEASON_ORGANISER = Purpose("co", Organiser)
JOIN_MATCH = Purpose("wj", Id)
"""Takes an open seat. The match's id alone only lets one watch."""
JOIN_SEASON = Purpose("cj", Id)
MEMBER = Purpose("cm", Owned)
"""Shows the season, and accepts or withdraws. A program's also fetches its seats' credentials."""

# People. The expiry of a confirmation or a held reply is in the stored record that it names.
SESSION = Purpose("ws", Session, 90 * DAY)
FORM = Purpose("wc", Id)
CONFIRMATION = Purpose("wt", Id, 30 * MINUTE)
HELD_REPLY = Purpose("mh", Owned, 7 * DAY)
API_KEY = Purpose("k", Owned)
DEVICE = Purpose("kd", Device, 15 * MINUTE)
"""An app's `device_code`, which collects the API key once its pairing is approved."""
APPROVAL = Purpose("ka", Device, DEVICE.seconds)
"""In the form that approves a pairing, so that it approves only the one that was shown."""
MAIL_SETTINGS = Purpose("ms", Id)
"""In every mail, and so in forwarded ones. It never expires, as unsubscribing must always work."""
OLD_ADDRESS = Purpose("mo", AddressChange, DAY, added_field="proof")
"""Mailed to a person's present address, which may then name a new one."""
NEW_ADDRESS = Purpose("mn", AddressChange, DAY)

# Reply addresses. The MAC can be short, because each guess takes a mail.
TURN_REPLY = Purpose("r", Packed, mac_letters=12)
RESIGN_REPLY = Purpose("m", Packed, mac_letters=12)
"""It works until the end of the next day, UTC, as it has room only for a day's number."""
MEMBER_REPLY = Purpose("c", Owned, mac_letters=12)
BOUNCE = Purpose("mb", Id, mac_letters=12)
