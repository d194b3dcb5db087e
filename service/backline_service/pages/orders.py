"""The question that a seat's page puts, and what one sitting hands on."""

import hashlib
import secrets
from dataclasses import dataclass

from flask import request

from backline_games.game import LATER, Choice, Prompt
from backline_games.orders import Ahead
from backline_matches.auth.links import SeatAccess
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, sittings
from backline_matches.people.service.mail_settings import preselects
from backline_matches.play.service.briefing import Briefing
from backline_service.context import host

_LATER = Choice(LATER, ahead.LATER_LABEL)

_KEY_LENGTH = 24


@dataclass(frozen=True, kw_only=True)
class Asking:
    move: Prompt | None
    """This turn's question, answered or not."""
    question: Ahead | None
    """The question asked ahead that the page puts in place of the move."""
    deferred: Ahead | None
    """One that is a link away, while the page offers to replace a sealed answer."""
    previous: Ahead | None
    """The one just answered, which a link puts again. Back can't, as no page is kept."""
    ticked: Choice | None
    replacement: Choice | None
    """A link's choice for a question already answered. Ticked, it would go with any talk."""
    answer: Choice | None
    """The stored move, for a reader who may know it."""
    place: int
    most: int
    """The question's place in this sitting, and how many it may have."""

    @property
    def field(self) -> str:
        return "ahead" if self.question else "choice"

    @property
    def prompt(self) -> Prompt | None:
        return self.question.prompt if self.question else self.move

    @property
    def noun(self) -> str:
        return "bid" if self.move and "bid" in self.move.kind.split("-") else "answer"


@dataclass(frozen=True, slots=True)
class Visit:
    """`sitting` is the key to what this visitor has said; `onward` the token that their move won.

    No mail holds either, so a forwarded link has neither.
    """

    sitting: str = ""
    onward: str = ""


def key_of(match: Match, access: SeatAccess, visit: Visit) -> str:
    return sittings.key_of(match, access, visit.sitting)


def asking(match: Match, access: SeatAccess, briefing: Briefing, visit: Visit) -> Asking:
    """`access` is as the request came, so its turn says which question its choice was for."""
    same_turn = access.link.turn == match.record.turn
    # A link that came without a question never answers one.
    move = briefing.prompt if same_turn or access.signed_in else None
    key = key_of(match, access, visit)
    previous = ahead.last_answered(match, access.seat, key)
    named = _named_question(match, access.seat, key)
    goes_back = named is not None and named == previous
    upcoming = named or ahead.next_question(match, access.seat, key)
    # Someone who opens an answered turn afresh has most likely come to change that answer.
    goes_on = bool(visit.sitting or request.values.get("question"))
    replacing = move and move.sealed and (not goes_on or "choice" in request.form)
    question = None if replacing else upcoming

    sent = None
    if question and question is named:
        wanted = sent_value(match, access, "ahead")
        sent = _LATER if wanted == LATER else question.prompt.choice(wanted)
    elif move and same_turn and not question:
        sent = move.choice(sent_value(match, access, "choice"))
    set_aside = briefing.answered and not question and request.method != "POST"
    answered = len(sittings.answered_under(match, access.seat, key))
    most = sittings.allowance(match, access.seat)
    return Asking(
        move=move,
        question=question,
        deferred=upcoming if replacing else None,
        previous=None if goes_back else previous,
        ticked=None if set_aside else sent,
        replacement=sent if set_aside else None,
        answer=_answer(match, access, move),
        place=min(answered + (not goes_back), most),
        most=most,
    )


def _named_question(match: Match, number: int, key: str) -> Ahead | None:
    """The one that a link or form names, answered before or not. A move that is due comes first."""
    wanted = request.values.get("question")
    if not wanted or number in match.waiting_for or match.record.closed:
        return None
    return ahead.with_id(match, number, wanted, key)


def sent_value(match: Match, access: SeatAccess, field: str) -> str:
    """What a refused form had ticked, or what a link preselects unless its player said not to."""
    if request.method == "POST":
        return request.form.get(field, "")
    value, address = request.args.get(field), match.seats[access.seat].address
    if value and address and not access.signed_in and preselects(host(), address):
        return value.strip().lower()
    return ""


def played_at_once(match: Match, access: SeatAccess, visit: Visit) -> Choice | None:
    """The move that this visitor's order has just made. Once it is resolved, the story names it."""
    number = access.seat
    choice = sittings.given(match, number, key_of(match, access, visit)).choice
    prompt = match.game.prompts(match.state, match.names).get(number) if choice else None
    return prompt.choice(choice) if prompt and choice else None


def _answer(match: Match, access: SeatAccess, move: Prompt | None) -> Choice | None:
    answer = match.record.questions[access.seat].answer if move and access.signed_in else None
    return move.choice(answer.choice) if move and answer else None


def current_visit() -> Visit:
    if request.method != "POST":
        return Visit(request.args.get("sitting", "")[:_KEY_LENGTH])
    return Visit(request.form.get("sitting", "")[:_KEY_LENGTH], request.form.get("onward", ""))


def sitting_key() -> str:
    """A new key comes from the page's nonce, so that both halves of a double tap have the same."""
    nonce = request.form.get("nonce") or secrets.token_hex()
    return current_visit().sitting or hashlib.sha256(nonce.encode()).hexdigest()[:_KEY_LENGTH]
