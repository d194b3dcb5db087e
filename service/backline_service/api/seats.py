"""Routes by which a seat plays. The signature alone authorises each change."""

from collections.abc import Callable
from functools import cache

from backline_matches import attendance, credentials, hosting, planning, seating, talk
from backline_matches.match import Match
from backline_matches.moves import Accepted, Move, make_move
from backline_matches.rate_limits import Limit
from backline_schemas.api.requests import MoveSchema, PlanChangeSchema, SeatActionSchema
from backline_schemas.api.responses import AcceptedActionSchema, AcceptedMoveSchema, PlanSchema
from backline_schemas.refusals import Refusal
from backline_schemas.typed_text import whole_number
from backline_service.api import auth
from backline_service.api.base import Routes
from backline_service.api.bodies import Body, plan_body
from backline_service.context import host

_SIGNED_REFUSALS = ("bad-signature", "match-not-active", "wrong-standing")
_ACTIONS: dict[str, Callable[[Match, int, str], None]] = {
    "join": seating.accept,
    "decline": lambda match, seat, _: seating.decline(match, seat),
    "name-band": talk.name_band,
    "say": talk.say,
    "vacation": lambda match, seat, days: attendance.take_vacation(
        match, seat, whole_number(days, "value")
    ),
    "take-back": lambda match, seat, _: attendance.take_back(match, seat),
    "resign": lambda match, seat, _: attendance.resign(match, seat),
}

routes = Routes("playing", "Moves, plans and other signed actions of a seat.")


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/moves",
    "makeMove",
    body=MoveSchema,
    answers=(202, AcceptedMoveSchema, "The move is stored, or was already."),
    refuses=(
        *_SIGNED_REFUSALS,
        "nonce-reused",
        "wrong-turn",
        "turn-closed",
        "seat-not-asked",
        "answer-final",
        "choice-not-offered",
    ),
)
def post_move(body: Body, match_id: str) -> Body:
    """Make a move

    The checks run in this order: the body's shape, the signature, a repeat, the turn, the choice.
    The same signed move again changes nothing and gets 202, so a retry is always safe.
    """
    move, keyring = Move(body["seat"], body["turn"], body["choice"]), host().keyring
    signed = ("v1", match_id, move.seat, move.turn, move.choice, body["nonce"])

    def take(match: Match) -> Accepted:
        credentials.check_signature(keyring, match, move.seat, body["signature"], *signed)
        return make_move(match, move)

    accepted = host().store.change(match_id, take, nonce=(move.seat, body["nonce"]))
    return body | {"sequence": accepted.sequence}


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/plan",
    "getPlan",
    answers=(200, PlanSchema, "The seat's plan, and what it may hold."),
    security=("seatToken",),
)
def get_plan(match_id: str) -> Body:
    """Read your plan

    A plan holds answers given ahead of time. Nobody else can read it.
    """
    match = host().store.load(match_id)
    return plan_body(match, auth.seated_reader(match))


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/plan",
    "changePlan",
    body=PlanChangeSchema,
    answers=(202, AcceptedActionSchema, "The plan is stored, or was already."),
    refuses=(*_SIGNED_REFUSALS, "stale-revision", "impossible-plan", "rate-limited"),
)
def change_plan(body: Body, match_id: str) -> Body:
    """Change your plan

    If the plan answers a question that is open now, it is played at once.
    """
    changes = {entry["slot"]: tuple(entry["picks"]) for entry in body["entries"]}
    if len(changes) < len(body["entries"]):
        raise Refusal("invalid", "A slot is named twice.", field="entries")
    content = [f"{slot}={','.join(picks)}" for slot, picks in changes.items()]
    return _act(
        match_id,
        body,
        "plan-v1",
        content,
        hosting.SEAT_CHANGES,
        lambda match: planning.change_plan(match, body["seat"], changes),
    )


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/actions",
    "takeAction",
    body=SeatActionSchema,
    answers=(202, AcceptedActionSchema, "The action is stored, or was already."),
    refuses=(*_SIGNED_REFUSALS, "stale-revision", "rate-limited"),
)
def take_action(body: Body, match_id: str) -> Body:
    """Join, talk, name your band, go on vacation, take your seat back, or resign"""
    action, value = body["action"], body.get("value", "")
    return _act(
        match_id,
        body,
        "action-v1",
        [action, value],
        hosting.TALK if action in ("say", "name-band") else hosting.SEAT_CHANGES,
        lambda match: _ACTIONS[action](match, body["seat"], value),
    )


def _act(
    match_id: str,
    body: Body,
    prefix: str,
    content: list[str],
    limit: Limit,
    action: Callable[[Match], None],
) -> Body:
    seat, revision, signature = body["seat"], body["revision"], body["signature"]
    signed = (prefix, match_id, seat, revision, *content)
    # Counted once however often the change starts over, and only if the seat really signed.
    count = cache(lambda: hosting.limit_seat(host(), limit, match_id, seat))

    def take(match: Match) -> None:
        credentials.check_signature(host().keyring, match, seat, signature, *signed)
        if credentials.spend_revision(match, seat, revision, signature):
            count()
            action(match)

    host().store.change(match_id, take)
    return body
