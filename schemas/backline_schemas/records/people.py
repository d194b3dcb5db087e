"""The stored forms of what is known about one address: its record, requests and ratings."""

from typing import Literal, TypeAlias

from msgspec import Struct

from backline_schemas.records.format import Format, Stored
from backline_schemas.records.hooks import Chat, Webhook

ConfirmedAction: TypeAlias = Literal["sign-in", "api-key", "seat-key", "delete-account"]

MAX_VACATION_DAYS = 60


class KeyWebhook(Webhook, omit_defaults=True):
    """An API key's webhook. Its `revision` is the time at which it was set, in milliseconds."""

    told: tuple[str, ...] = ()
    """Marks of the waiting decisions that it has been called about."""


class ApiKey(Struct, frozen=True, omit_defaults=True):
    """The key itself is derived from the server's secret, and is not stored."""

    id: str
    label: str
    created_at: float
    manages_mail: bool = False
    """Earlier releases didn't tell a key's owner that it could change their mail settings."""
    webhook: KeyWebhook | None = None


class Person(Stored, kw_only=True):
    address: str
    name: str | None = None
    time_zone: str | None = None
    away_until: float = 0
    """The end of their latest vacation. Each seat follows it as far as its allowance goes."""

    summaries: bool = True
    digest_hour: int | None = None
    """The local hour of one daily digest, or None for mail at once."""
    quiet_hours: tuple[int, int] | None = None
    """The local hours from which, and until which, no mail should arrive."""
    preselect: bool = True
    plain_receipts: bool = True
    """Whether to send a receipt that says only "Move received"."""
    other_senders: tuple[str, ...] = ()
    """Addresses whose replies count as this one's."""
    chat: Chat | None = None
    """Where they are pinged when it is their turn."""
    unsubscribed: bool = False
    refuses_invitations: bool = False
    complained: bool = False
    bounces: tuple[float, ...] = ()
    """When mail to this address last failed for good."""
    moving_to: str | None = None
    """The new address that this one has asked to change to, until that confirms."""
    has_moved: bool = False
    """Its person has gone to a new address, and nobody has signed in with this one since."""
    former_addresses: tuple[str, ...] = ()
    """Those that this one has taken over from, so that deleting the account reaches them."""

    session_key: str = ""
    """Sign-ins are bound to this, so changing it ends them all."""
    sessions: tuple[str, ...] = ()
    """The ids of the latest sign-ins. One that began after a backup is not in that backup."""
    ended_sessions: tuple[int, ...] = ()
    """Sign-ins of the first release have no id, so one that was ended is known by its expiry."""
    address_links: tuple[str, ...] = ()
    """Like `sessions`, for the latest links that let this address name its successor."""
    api_keys: tuple[ApiKey, ...] = ()


PERSON = Format("person", Person)


class Confirmation(Stored, kw_only=True):
    address: str
    deed: ConfirmedAction
    about: str = ""
    """The page to go on to, or a key's label."""
    match: str = ""
    browser: str
    """The id of the browser that asked."""
    expires_at: float


CONFIRMATION = Format("confirmation", Confirmation)


class Rating(Struct, frozen=True):
    """`mu` and `sigma` are openskill's estimate of skill and its uncertainty."""

    mu: float
    sigma: float
    matches: int


class Ratings(Stored, kw_only=True):
    games: dict[str, Rating]
    rated_at: float


RATINGS = Format("ratings", Ratings)
