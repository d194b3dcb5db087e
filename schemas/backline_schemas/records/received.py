"""The stored form of how an unread mail arrived. Its bytes are kept beside it."""

from backline_schemas.records.format import Format, Stored


class Received(Stored, kw_only=True):
    at: float
    recipient: str | None = None
    sender: str | None = None
    """The envelope's, where it is known. A null sender is the empty string."""
    past_limit: str | None = None
    """The limit that the mail exceeded, for its receipt. Only its headers are kept then."""


RECEIVED = Format("received mail", Received)
