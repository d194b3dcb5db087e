"""How many answers an address gets in a day. The limits end a loop with an auto-responder."""

from collections.abc import Callable
from dataclasses import dataclass

from backline_matches.store.rate_limits import Limit


@dataclass(frozen=True)
class Quota:
    """Silence would look like success, so the last answer carries `warning`."""

    name: str
    per_day: int
    warning: str

    def spend(self, allows: Callable[[Limit, str], bool], address: str) -> tuple[str, ...] | None:
        """What to add to the answer, or None if there is to be no answer."""
        if not allows(Limit(self.name, f"{self.per_day} per day", "answers"), address):
            return None
        before_last = Limit(f"{self.name}-before-last", f"{self.per_day - 1} per day", "answers")
        return () if allows(before_last, address) else (self.warning,)


UNCLEAR = Quota(
    "help",
    10,
    "This is our last answer for a day to replies that we can't understand, in any match. We "
    "won't tell you of the next that fails, so use the link in this mail. A valid move by reply "
    "still counts.",
)
NO_MOVE = Quota(
    "answers",
    50,
    "This is our last answer for a day to replies that make no move, in any match. Use the link in "
    "this mail; a valid move by reply still counts.",
)
OTHER_SENDER = Quota(
    "stranger",
    5,
    "This is the last such mail for a day. Until then, replies from other addresses are dropped: "
    "reply from this address, or use the link in your turn mail.",
)
FRESH_MAIL = Quota(
    "fresh-mail",
    5,
    "This is our last answer for a day to mail that is not a reply. Replies and links still work.",
)
