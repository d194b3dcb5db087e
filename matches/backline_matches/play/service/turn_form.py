"""Storing the form of a seat's page: a move or an answer ahead, changes to the plan, and talk."""

from dataclasses import dataclass
from typing import Literal

from backline_games.plans import Plan
from backline_matches.auth import links
from backline_matches.auth.links import SeatAccess
from backline_matches.host import Host
from backline_matches.model.match import Match, Move
from backline_matches.orders.rules import ahead, planning, sittings
from backline_matches.play.rules.moves import Accepted
from backline_matches.play.service import actions
from backline_matches.play.service.moves import ByForm, submit_move
from backline_matches.talk.rules import lines
from backline_schemas.errors import Refusal

Result = Literal["moved", "replaced", "played", "stored", "later", "stale", "planned", "said"]
"""`replaced` is a repeat of a move that has given way to another. `played` is a move made at once
by an answer ahead or a plan. See also `ahead.Taken`.
"""


@dataclass(frozen=True, kw_only=True)
class TurnForm:
    """Any part may be empty. All are stored, or none. `ahead` answers the `question` of that id."""

    choice: str
    question: str
    ahead: str
    plan: Plan
    talk: str
    nonce: str
    talk_token: str
    sitting: str


@dataclass(frozen=True, slots=True)
class Submitted:
    """The most important thing that a form did. `leads_on` is as in `Accepted`."""

    result: Result
    leads_on: bool = False


def submit(host: Host, access: SeatAccess, form: TurnForm) -> Submitted:
    link = access.link
    if form.plan or form.ahead:
        actions.limit_seat(host, actions.SEAT_CHANGES, link.match_id, link.seat)
    if form.talk:
        actions.limit_seat(host, actions.TALK, link.match_id, link.seat)

    # This runs after the move, as the plan might otherwise answer the same question.
    def after_move(match: Match, accepted: Accepted) -> Submitted:
        if not accepted.repeat:
            _answer_and_plan(match, link.seat, form)
        _say(match, link.seat, form)
        if (
            link.turn == match.record.turn
            and accepted.sequence != match.seats[link.seat].play.sequence
        ):
            return Submitted("replaced")
        return Submitted("moved", accepted.leads_on)

    def without_move(match: Match) -> Submitted:
        if not _may_come_late(host, match, access, form):
            access.require_live(match)
        if not (form.ahead or form.plan or form.talk):
            raise Refusal("invalid", "Nothing was chosen. Pick one, then confirm.")
        result = _answer_and_plan(match, link.seat, form)
        _say(match, link.seat, form)
        if result != "played":
            return Submitted(result or "said")
        _note_as_move(match, link.seat, form.sitting)
        return Submitted(result, leads_on=not access.signed_in)

    if not form.choice:
        return actions.change_as_holder(host, access, without_move)
    move = Move(link.seat, link.turn, form.choice)
    return submit_move(host, move, ByForm(access, form.nonce, form.sitting), after_move)


def _may_come_late(host: Host, match: Match, access: SeatAccess, form: TurnForm) -> bool:
    """Talk and an answer ahead mean the same in a later turn. A plan's wording may not."""
    if form.plan or not (form.talk or form.ahead):
        return False
    return access.signed_in or (
        not form.ahead and links.may_talk(host.keyring, match, access.link, form.talk_token)
    )


def _answer_and_plan(match: Match, number: int, form: TurnForm) -> Result | None:
    result: Result | None = None
    if form.ahead:
        taken = ahead.answer(match, number, form.question, form.ahead, form.sitting)
        result = "played" if taken.played else taken.result
    if form.plan and planning.change_plan(match, number, form.plan):
        return "played"
    return result or ("planned" if form.plan else None)


def _note_as_move(match: Match, number: int, sitting: str) -> None:
    """So that the next page can name what was played, to this visitor alone."""
    if answer := match.record.questions[number].answer:
        sittings.note_move(match, number, sitting, answer.choice)
    match.seats[number].play.link_turn = match.record.turn


def _say(match: Match, number: int, form: TurnForm) -> None:
    if form.talk and form.nonce:
        lines.say_once(match, number, form.talk, form.nonce)
    elif form.talk:
        lines.say(match, number, form.talk)
