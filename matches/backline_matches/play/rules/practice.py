"""A practice match: the one question that its bots wait for, and the sentences that teach."""

from backline_games.game import Prompt
from backline_games.orders import Ahead
from backline_matches.core.rules import turns
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead

_AHEAD = (
    "This is a question asked ahead: friends can take hours to move, so you answer now, and it is "
    "played for you when the moment comes."
)


def ask_ahead(match: Match) -> None:
    """After a turn, mail the question that the bots wait for, if there is one."""
    release_bots(match)
    if bots_are_waiting(match):
        outbox.notify(match, 0, "practice-ahead")


def release_bots(match: Match) -> None:
    """Once the newcomer has no question left to answer ahead, the bots never wait again."""
    if bots_are_waiting(match) and ahead.next_question(match, 0) is None:
        match.record.bots_wait = False
        outbox.drop_topics(match.seats[0], "plan")
        turns.answer_or_wait(match)


def bots_are_waiting(match: Match) -> bool:
    return match.record.bots_wait and bool(match.waiting_for) and 0 not in match.waiting_for


def why_ahead(match: Match) -> str:
    if bots_are_waiting(match):
        return "The bots go on once you have answered."
    return "Answer now, and nobody has to wait for you later."


def lesson(match: Match, asked: Prompt | Ahead | None) -> list[str]:
    """What a page or mail says with this question. Outside a practice match, nothing."""
    if not (match.practice and asked):
        return []
    if isinstance(asked, Ahead):
        return [_AHEAD]
    opening = "" if match.seats[0].play.answered else match.practice.opening
    return list(filter(None, (opening, match.practice.lessons.get(asked.kind))))


def with_friends(may_create: bool) -> str:
    """How to go on from a practice match."""
    if may_create:
        return "To play with friends, start a match and give their mail addresses. Each is invited."
    return "To play with friends, ask the operator, who chooses who starts matches on this server."
