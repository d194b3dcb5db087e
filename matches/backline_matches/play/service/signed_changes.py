"""A program's signed changes to its seat, other than moves: plans, actions and webhooks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from backline_games.plans import Plan
from backline_matches.auth import credentials
from backline_matches.core.rules import status
from backline_matches.core.service import change_match
from backline_matches.core.store import history
from backline_matches.hooks import rules as hooks_rules
from backline_matches.hooks.rules import read_target
from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, planning, sittings
from backline_matches.play.service.actions import (
    MUTES,
    REPORTS,
    SEAT_CHANGES,
    TALK,
    limit_seat,
    require_reader,
    tell_operator,
)
from backline_matches.seats.rules import attendance, leaving, seating
from backline_matches.store.rate_limits import Limit
from backline_matches.talk.rules import lines, transcript
from backline_schemas.errors import Refusal
from backline_schemas.typed_text import whole_number


def _switch_ahead(match: Match, seat: int, value: str) -> None:
    if value not in ("on", "off"):
        raise Refusal("invalid", "Give `on` or `off`.", field="value")
    ahead.switch(match, seat, on=value == "on")


def _mute(match: Match, seat: int, value: str, *, muted: bool) -> None:
    require_reader(match, seat)
    lines.set_muted(match, seat, whole_number(value, "value"), muted=muted)


_ACTIONS: dict[str, Callable[[Match, int, str], None]] = {
    "join": seating.accept,
    "decline": lambda match, seat, _: seating.decline(match, seat),
    "name-band": lines.name_band,
    "say": lines.say,
    "vacation": lambda match, seat, days: attendance.take_vacation(
        match, seat, whole_number(days, "value")
    ),
    "take-back": lambda match, seat, _: attendance.take_back(match, seat),
    "resign": lambda match, seat, _: attendance.resign(match, seat),
    "ask-ahead": _switch_ahead,
    "mute": partial(_mute, muted=True),
    "unmute": partial(_mute, muted=False),
}
_LIMITS = {"say": TALK, "name-band": TALK, "mute": MUTES, "unmute": MUTES, "report": REPORTS}


@dataclass(frozen=True, slots=True)
class Signed:
    match_id: str
    seat: int
    revision: int
    signature: str


def change_plan(host: Host, signed: Signed, changes: Plan) -> None:
    def change(match: Match, key: int) -> None:
        planning.change_plan(match, signed.seat, changes, as_worded=False)

    content = [f"{slot}={','.join(picks)}" for slot, picks in changes.items()]
    _change(host, signed, "plan-v1", content, SEAT_CHANGES, change)


def answer_ahead(host: Host, signed: Signed, question: str, choice: str) -> None:
    def answer(match: Match, key: int) -> None:
        sitting = sittings.private_key(match, signed.seat)
        if ahead.answer(match, signed.seat, question, choice, sitting).result == "stale":
            detail = f"{question!r} is not being asked now. Read your plan again."
            raise Refusal("impossible-plan", detail, field="question")

    _change(host, signed, "ahead-v1", [question, choice], SEAT_CHANGES, answer)


def take_action(host: Host, signed: Signed, action: str, value: str) -> None:
    def take(match: Match, key: int) -> None:
        if action == "report":
            require_reader(match, signed.seat)
            line = whole_number(value, "value")
            transcript.report_lines(match, history.pages(host.redis, match), signed.seat, [line])
        elif action == "leave":
            leaving.leave(match, history.page_reader(host.redis), signed.seat)
        else:
            _ACTIONS[action](match, signed.seat, value)

    limit = _LIMITS.get(action, SEAT_CHANGES)
    _change(host, signed, "action-v1", [action, value], limit, take)
    if action == "report":
        tell_operator(host)


def set_webhook(host: Host, signed: Signed, url: str) -> tuple[Match, int]:
    """A blank URL removes it. Returns the match and the key that signed."""

    def set_url(match: Match, key: int) -> None:
        if url.strip():
            status.require(match, "inviting", "active", "paused")
            read_target(url, allow_private=host.settings.private_webhooks)
        hooks_rules.set_url(match, signed.seat, key, url.strip() or None, signed.revision)

    return _change(host, signed, "webhook-v1", [url], SEAT_CHANGES, set_url)


def _change(
    host: Host,
    signed: Signed,
    prefix: str,
    content: list[str],
    limit: Limit,
    action: Callable[[Match, int], None],
) -> tuple[Match, int]:
    """Give `action` the match and the key that signed, unless this is a repeat."""
    seat, signature = signed.seat, signed.signature
    lines: tuple[str | int, ...] = (prefix, signed.match_id, seat, signed.revision, *content)
    # Counted once however often the change is retried, and only if the signature holds.
    count = cache(lambda: limit_seat(host, limit, signed.match_id, seat))

    def apply(match: Match) -> tuple[Match, int]:
        key = credentials.check_signature(host.keyring, match, seat, signature, *lines)
        if credentials.spend_revision(match, seat, signed.revision, signature):
            count()
            action(match, key)
        return match, key

    return change_match(host, signed.match_id, apply)
