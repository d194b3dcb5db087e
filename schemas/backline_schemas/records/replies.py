"""The stored forms of mail that has come in."""

from backline_schemas.records.format import Format, Stored


class Received(Stored, kw_only=True):
    at: float
    recipient: str | None = None
    sender: str | None = None
    """The envelope's, where it is known. A null sender is the empty string."""
    past_limit: str | None = None
    """The limit that the mail exceeded, for its receipt. Only its headers are kept then."""


RECEIVED = Format("received mail", Received)


class HeldReply(Stored, kw_only=True):
    sender: str | None
    recipient: str
    """The reply address that it was sent to."""
    lines: tuple[str, ...]
    raw: str
    """The mail to read. Both this and `lines` are emptied by confirming."""
    expires_at: float


HELD_REPLY = Format("held reply", HeldReply)
