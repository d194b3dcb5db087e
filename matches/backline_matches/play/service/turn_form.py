"""Storing the form of a seat's page: a move or an answer ahead, and talk."""

from dataclasses import dataclass
from typing import Literal

from backline_matches.orders.rules import sittings
from backline_matches.play.service import actions
from backline_matches.play.service.acting import Actor, ByForm, Proof
from backline_matches.talk.rules import lines
from backline_schemas.errors import Refusal

Result = Literal[
    "moved", "replaced", "played", "stored", "changed", "later", "stopped", "stale", "said"
]
"""`replaced` is a repeat of a move that has given way to another. `played` is a move made at once
by an answer ahead. See also `book.Taken`.
"""


@dataclass(frozen=True, kw_only=True)
class TurnForm:
    """Any part may be empty. All are stored, or none. `ahead` answers the `question` of that id."""

    choice: str
    question: str
    ahead: str
    talk: str


@dataclass(frozen=True, slots=True)
class Submitted:
    """The most important thing that a form did. `gets_onward_link` is as in `Accepted`."""

    result: Result
    gets_onward_link: bool = False


def submit(actor: Actor, origin: ByForm, form: TurnForm) -> Submitted:
    match, number, turn = actor.match, actor.seat, origin.link.turn
    if not (form.choice or form.ahead or form.talk):
        actor.require(Proof.LIVE_PAGE)
        raise Refusal("invalid", "Nothing was chosen. Pick one, then confirm.")
    # The move goes first, as an answer ahead may build on it.
    accepted = actions.move(actor, turn, form.choice) if form.choice else None
    result: Result | None = None
    if form.ahead and not (accepted and accepted.repeat):
        taken = actions.answer_ahead(actor, form.question, form.ahead)
        result = "played" if taken.played else taken.result
    # A repeat says nothing new, so it needs no live link.
    if form.talk and not lines.has_said(match, number, form.talk, origin.nonce):
        actions.say(actor, form.talk)
    if accepted:
        if turn == match.record.turn and accepted.sequence != match.seats[number].play.sequence:
            return Submitted("replaced")
        return Submitted("moved", accepted.gets_onward_link)
    if result != "played":
        # The bots were waiting for this answer, so the next question follows at once.
        goes_on = bool(result) and match.record.bots_wait and number not in match.waiting_for
        return Submitted(result or "said", gets_onward_link=goes_on)
    # The next page names what was played, to this visitor alone.
    if answer := match.record.questions[number].answer:
        key = sittings.key_of(match, origin.access, origin.sitting)
        sittings.note_move(match, number, key, answer.choice)
    match.seats[number].play.link_turn = match.record.turn
    return Submitted(result, gets_onward_link=not origin.access.signed_in)
