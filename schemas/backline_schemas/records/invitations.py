"""The stored course of one invitation, to a match or a season."""

from msgspec import Struct

ANSWER_WAIT_SECONDS = 2 * 86400
"""After this long with no answer the organiser is told, and may send an invitation again."""


class Invitation(Struct, omit_defaults=True):
    at: float
    reported: bool = False
    """The organiser has been told that it has no answer."""
    repeated: bool = False

    @property
    def late_at(self) -> float:
        return self.at + ANSWER_WAIT_SECONDS
