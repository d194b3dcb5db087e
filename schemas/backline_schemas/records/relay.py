"""The stored evidence about failing mail, from which its fault is judged."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from backline_schemas.records.format import Format, Stored

About: TypeAlias = Literal["sender", "mailbox", "unknown"]
OutageKind: TypeAlias = Literal["unreachable", "session", "refusals", "bounces"]


class Failure(Struct, frozen=True, omit_defaults=True):
    """`mail` is its id. `words` is the error, and `about` is what that error blames."""

    mail: str
    about: About
    words: str
    over_limit: bool = False
    """The error says that our account has sent too much."""


class Suspect(Struct, omit_defaults=True):
    """A person whose mail is failing, and its latest failure."""

    failure: Failure
    first_at: float
    last_at: float
    others_got_through: bool = field(default=False, name="alone")
    """The relay has taken other people's mail since this began to fail."""
    blamed: bool = False


class Outage(Struct, omit_defaults=True):
    kind: OutageKind
    words: str
    since: float
    last_at: float
    ends_at: float | None = None
    """When a probe that the relay has taken counts as delivered, unless it bounces."""
    failures: int = 0


class RelayHealth(Stored, kw_only=True):
    """Suspects are keyed by person id."""

    outage: Outage | None = None
    refused: dict[str, Suspect] = {}
    bounced: dict[str, Suspect] = {}


RELAY_HEALTH = Format("relay health", RelayHealth)
