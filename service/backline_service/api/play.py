"""Routes by which a seat plays. The signature alone authorises each change."""

from functools import partial

import msgspec
from flask import Response

from backline_matches.core.service import load_match
from backline_matches.model.match import Match
from backline_matches.play.rules.moves import Accepted
from backline_matches.play.service import actions
from backline_matches.play.service.acting import Actor, ByApi, act
from backline_schemas.api.requests import (
    AheadAnswerSchema,
    MoveSchema,
    PlanChangeSchema,
    seat_action_schema,
)
from backline_schemas.api.responses import (
    AcceptedActionSchema,
    AcceptedMoveSchema,
    OrdersSchema,
    PlanSchema,
)
from backline_schemas.errors import Refusal
from backline_service import waiting
from backline_service.api import auth
from backline_service.api.base import Routes, json_response
from backline_service.api.bodies import Body, match_body, move_body, orders_body, plan_body
from backline_service.context import host

routes = Routes("playing", "Moves, orders and other signed actions of a seat.")

_PREFER = {
    "in": "header",
    "name": "Prefer",
    "description": (
        "`wait=N`, with a bearer that reads the seat, holds the answer until the seat is asked "
        f"again or the match is no longer active, for up to N seconds and at most "
        f"{waiting.MAX_SECONDS}. The answer then has `match`. With no such bearer it is ignored."
    ),
    "schema": {"type": "string"},
}


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/moves",
    "makeMove",
    body=MoveSchema,
    answers=(202, AcceptedMoveSchema, "The move is stored, or was already."),
    security=(None, *auth.HOLDERS),
    parameters=[_PREFER],
    refuses=(
        "bad-signature",
        "match-not-active",
        "wrong-standing",
        "nonce-reused",
        "wrong-turn",
        "turn-closed",
        "seat-not-asked",
        "answer-final",
        "choice-not-offered",
    ),
)
def post_move(body: Body, match_id: str) -> Response:
    """Make a move

    Refusals come in this order: malformed, badly signed, nonce reused, wrong turn, not offered.
    The same signed move again changes nothing and gets 202, so a retry is always safe. It is stored
    before any wait begins. The signature reads nothing: only a bearer gets `match`.
    """
    seat, turn, choice, nonce = body["seat"], body["turn"], body["choice"], body["nonce"]

    def make(actor: Actor) -> tuple[Match, Accepted]:
        return actor.match, actions.move(actor, turn, choice)

    signed = ("v1", match_id, seat, turn, choice, nonce)
    match, accepted = act(host(), ByApi(match_id, seat, body["signature"], signed, nonce), make)
    answer = move_body(match, accepted.move, accepted.sequence)
    # A signed move may be logged or replayed, so the view takes the bearer, checked again later.
    if waiting.is_asked() and (reads_seat := auth.seat_check(seat))(match):

        def with_view(later: Match) -> bytes | None:
            if not reads_seat(later):
                return None
            return msgspec.json.encode(answer | {"match": match_body(later, seat)})

        waiting.follow_move(match, seat, with_view)
    return json_response(answer, 202)


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/orders",
    "getOrders",
    answers=(200, OrdersSchema, "The seat's orders, and all that it could still order."),
    security=auth.HOLDERS,
)
def get_orders(match_id: str) -> Body:
    """Read your orders

    An order is an answer given before its question is open. Nobody else can read them. To give,
    change or stop one, answer its question at `/ahead`.
    """
    match = load_match(host(), match_id)
    return orders_body(match, auth.seated_reader(match))


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/plan",
    "getPlan",
    answers=(200, PlanSchema, "The seat's plan, and what it may hold."),
    security=auth.HOLDERS,
)
def get_plan(match_id: str) -> Body:
    """Read your plan

    A plan shows your orders as picks in slots. Nobody else can read it. `ahead` lists the questions
    that the table would soon stop for; read it again after each answer, which others build on.
    """
    match = load_match(host(), match_id)
    return plan_body(match, auth.seated_reader(match))


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/plan",
    "changePlan",
    body=PlanChangeSchema,
    answers=(202, AcceptedActionSchema, "The plan is stored, or was already."),
    refuses=(*auth.SIGNED_REFUSALS, "impossible-plan"),
)
def change_plan(body: Body, match_id: str) -> Body:
    """Change your plan

    If the plan answers a question that is open now, it is played at once.
    """
    changes = {entry["slot"]: tuple(entry["picks"]) for entry in body["entries"]}
    if len(changes) < len(body["entries"]):
        raise Refusal("invalid", "A slot is named twice.", field="entries")
    content = [f"{slot}={','.join(picks)}" for slot, picks in changes.items()]
    change = partial(actions.change_plan, changes=changes)
    auth.act_signed(match_id, body, "plan-v1", content, change)
    return body


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/ahead",
    "answerAhead",
    body=AheadAnswerSchema,
    answers=(202, AcceptedActionSchema, "The answer is stored, or was already."),
    refuses=(*auth.SIGNED_REFUSALS, "impossible-plan", "choice-not-offered"),
)
def answer_ahead(body: Body, match_id: str) -> Body:
    """Answer a question asked ahead

    The answer becomes an order, in place of any for that question, and `later` stops one. A
    question that has passed gets `impossible-plan`.
    """
    question, choice = body["question"], body["choice"]

    def answer(actor: Actor) -> None:
        if actions.answer_ahead(actor, question, choice).result == "stale":
            detail = f"{question!r} is not being asked now. Read your plan again."
            raise Refusal("impossible-plan", detail, field="question")

    auth.act_signed(match_id, body, "ahead-v1", [question, choice], answer)
    return body


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/actions",
    "takeAction",
    body=seat_action_schema(
        {name: each.value and each.value.description for name, each in actions.NAMED.items()}
    ),
    answers=(202, AcceptedActionSchema, "The action is stored, or was already."),
    refuses=auth.SIGNED_REFUSALS,
)
def take_action(body: Body, match_id: str) -> Body:
    """Join, talk, name your band, go on vacation, take your seat back, resign, and more

    `leave` undoes `join` until the match starts. An open seat then opens again, and its keys die.
    Any other counts as declined, and can `join` after all until the organiser gives it away.
    """
    name, value = body["action"], body.get("value", "")
    take = partial(actions.NAMED[name].from_text, text=value, field="value")
    auth.act_signed(match_id, body, "action-v1", [name, value], take)
    return body
