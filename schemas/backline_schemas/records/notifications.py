"""The stored form of a mail that is no part of a seat's turn mail, such as a sign-in link."""

from msgspec import Struct

from backline_schemas.records.format import Format, Stored


class Action(Struct, frozen=True):
    label: str
    url: str


class Note(Stored, kw_only=True):
    id: str
    to: str
    subject: str
    paragraphs: tuple[str, ...]
    actions: tuple[Action, ...] = ()
    match: str | None = None
    season: str | None = None
    in_reply_to: str | None = None
    reply_to: str | None = None
    """An address at which a reply confirms a resignation, or answers a season's invitation."""
    asked_for: bool = False
    """The recipient has just asked for this mail, so their mail settings don't hold it back."""
    rationed: bool = False
    """A stranger could have asked for it, so it has only a share of the provider's rate."""
    expires_at: float | None = None
    """When its link stops working."""
    invitation: bool = False
    """It is dropped for someone who refuses invitations, and says how to refuse them."""
    rows: tuple[str, ...] = ()
    """Short lines to list under the paragraphs, such as standings."""
    created_at: float
    failing_since: float | None = None
    """When it first failed by the fault of its address."""


NOTE = Format("note", Note)
