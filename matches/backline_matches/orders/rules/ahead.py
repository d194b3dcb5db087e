"""Which questions a seat is asked ahead, and which more it can answer on request.

`key` is that of the caller's sitting (see `sittings`). With none, questions are made from the
seat's view alone.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from backline_games.game import LATER
from backline_games.orders import NO, Ahead, Occasion
from backline_games.words import slug
from backline_matches.core.rules import orders, status
from backline_matches.model.match import Match
from backline_matches.model.times import HOUR
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import sittings

LATER_LABEL = "Ask me when it comes up"

_INVITATION_GAP = 20 * HOUR
_QUIET_BEFORE_INVITATION = 4 * HOUR


def next_question(match: Match, number: int, key: str = "") -> Ahead | None:
    """What a page puts now. There is none while a move is due, or a turn is being resolved."""
    if number in match.waiting_for or match.record.closed:
        return None
    had_enough = sittings.answered(match, number) >= sittings.allowance(match, number)
    if had_enough and not match.practice:
        return None
    return next((_ask(match, number, each) for each in _unanswered(match, number, key)), None)


def questions(match: Match, number: int, key: str = "") -> tuple[Ahead, ...]:
    """A sitting's worth, for a mail or a program. If a move is due, they are to follow it.

    One that a standing order above it would settle is left out.
    """
    kept: dict[str, Occasion[Any]] = {}
    for occasion in _unanswered(match, number, key):
        if kept.keys().isdisjoint(occasion.settled_by):
            kept[occasion.id] = occasion
    most = sittings.allowance(match, number)
    return tuple(_ask(match, number, each) for each in list(kept.values())[:most])


def on_request(match: Match, number: int, key: str = "") -> tuple[Ahead, ...]:
    """Every question that has no order to play yet, asked unprompted or not."""
    held = {each.id for each in match.seats[number].orders.given if each.choice != LATER}
    return tuple(_ask(match, number, e) for e in _offered(match, number, key) if e.id not in held)


def answerable(match: Match, number: int, key: str = "") -> tuple[Ahead, ...]:
    """Every question that the key's holder can answer, or answer again."""
    found = {each.id: each for each in _offered(match, number, key)}
    for each in _held(match, number, key):
        found.setdefault(each.id, each)
    return tuple(_ask(match, number, each) for each in found.values())


def with_id(match: Match, number: int, question_id: str, key: str = "") -> Ahead | None:
    """By its own id, or by that of its order."""
    # A mail lists its questions without knowing the move, which may change or do away with one.
    for known in dict.fromkeys((key, "")):
        for question in answerable(match, number, known):
            if question_id in (question.id, question.occasion.id):
                return question
    # The list has an order in the words that made it, though it might now be asked in others.
    as_given = (_ask(match, number, each) for each in _held(match, number, key))
    return next((each for each in as_given if each.id == question_id), None)


def find(match: Match, number: int, label: str, key: str = "", *, fresh: bool) -> Ahead | None:
    """The question that a reply's line names, answered before or not.

    Short labels don't say which round they mean, so they count only in a `fresh` reply: one to a
    mail of this very turn.
    """
    known = _labelled(answerable(match, number, key), label, fresh=fresh)
    return known or to_stop(match, number, label, fresh=fresh)


def to_stop(match: Match, number: int, label: str, *, fresh: bool = False) -> Ahead | None:
    """An order by its label, with no choice but to stop it. A reply to any mail may do that."""
    held = (orders.occasion_of(match, each) for each in match.seats[number].orders.given)
    question = _labelled((_ask(match, number, each) for each in held), label, fresh=fresh)
    if question is None:
        return None
    refusal = tuple(choice for choice in question.prompt.choices if choice.id == NO)
    blank = replace(question.prompt, question=question.labels[0], help="", choices=refusal)
    return replace(question, prompt=blank)


def _labelled(among: Iterable[Ahead], label: str, *, fresh: bool) -> Ahead | None:
    most = None if fresh else 1
    return next((each for each in among if slug(label) in map(slug, each.labels[:most])), None)


def last_answered(match: Match, number: int, key: str) -> Ahead | None:
    """The question that a key's holder has just answered, while they can still change that."""
    answered = sittings.answered_under(match, number, key)
    if not answered or number in match.waiting_for or match.record.closed:
        return None
    return with_id(match, number, answered[-1].id, key)


def switch(match: Match, number: int, *, on: bool) -> None:
    """Turn a seat's questions off, or all of them on again. Orders already given stand."""
    seat = status.require_player(match, number)
    seat.orders.asks_ahead, seat.orders.declined = on, ()
    outbox.drop_topics(seat, "plan")


def invite(match: Match) -> None:
    """Mail those whom the table will soon wait for, unless they have had mail lately."""
    for number, seat in enumerate(match.seats):
        mail = seat.mail
        if (
            seat.address
            and number not in match.waiting_for
            and not mail.queued
            and seat.attendance.away_until <= match.now
            and match.now - mail.plan_invited_at >= _INVITATION_GAP
            and match.now - max(mail.sent_at, seat.play.moved_at) >= _QUIET_BEFORE_INVITATION
            and _unanswered(match, number, "")
        ):
            mail.plan_invited_at = match.now
            outbox.notify(match, number, "plan")


def _ask(match: Match, number: int, occasion: Occasion[Any]) -> Ahead:
    return occasion.ask(match.view(number), match.names)


def _held(match: Match, number: int, key: str) -> list[Occasion[Any]]:
    return [
        orders.occasion_of(match, each)
        for each in match.seats[number].orders.given
        if not each.secret or sittings.may_read(match, number, key, each)
    ]


def _offered(match: Match, number: int, key: str) -> list[Occasion[Any]]:
    if not (match.game.orders and orders.can_order(match, number)):
        return []
    return match.game.orders.occasions(match.view(number), sittings.given(match, number, key))


def _unanswered(match: Match, number: int, key: str) -> list[Occasion[Any]]:
    seat, ordering = match.seats[number], match.game.orders
    wanted = seat.orders.asks_ahead and seat.standing == "playing"
    if not (wanted and ordering and match.record.status == "active"):
        return []
    if not orders.can_order(match, number):
        return []
    given = sittings.given(match, number, key)
    if match.practice:
        waits = match.record.bots_wait and number not in match.waiting_for
        lesson = match.practice.ahead(match.view(number), given) if waits else ()
        return [each for each in lesson if each.id not in given.held]
    playing = {each.id for each in seat.orders.given if each.choice != LATER}
    return [
        each
        for each in ordering.ahead(match.view(number), given)
        if each.id not in given.held
        and each.kind not in seat.orders.declined
        and playing.isdisjoint(each.settled_by)
    ]
