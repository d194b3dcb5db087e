"""Which webhooks are owed a call.

Calls are not queued. They follow from comparing the match's record with what has been delivered.
Only public facts are compared, so neither a call nor its timing reveals another seat's secrets.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from backline_matches.domain.backoff import Backoff
from backline_matches.domain.calendar import HOUR, MINUTE
from backline_matches.domain.match import Match
from backline_schemas.errors import Refusal
from backline_schemas.records.seat_keys import Webhook

Topic: TypeAlias = Literal["turn.resolved", "turn.yours", "match.finished"]

RETRY_SECONDS = (
    5,
    30,
    2 * MINUTE,
    10 * MINUTE,
    30 * MINUTE,
    *(n * HOUR for n in (1, 2, 4, 8, 12, 24)),
)
_RETRIES = Backoff(RETRY_SECONDS, max_retries=len(RETRY_SECONDS))


@dataclass(frozen=True, slots=True)
class WebhookId:
    """Setting a new URL makes a new id."""

    match_id: str
    seat: int
    generation: int
    key: int
    revision: int

    @property
    def item(self) -> str:
        return f"{self.match_id}:{self.seat}:{self.generation}:{self.key}:{self.revision}"


def id_of(match: Match, number: int, key: int) -> WebhookId:
    seat = match.seats[number]
    return WebhookId(match.id, number, seat.generation, key, seat.webhooks[key].revision)


def ids_of(match: Match) -> list[WebhookId]:
    return [id_of(match, n, key) for n, seat in enumerate(match.seats) for key in seat.webhooks]


def read_item(item: str) -> WebhookId:
    match_id, *numbers = item.split(":")
    return WebhookId(match_id, *map(int, numbers))


def find(match: Match, hook_id: WebhookId) -> Webhook | None:
    hook = match.seats[hook_id.seat].webhooks.get(hook_id.key)
    return hook if hook and id_of(match, hook_id.seat, hook_id.key) == hook_id else None


def set_url(match: Match, number: int, key: int, url: str | None, revision: int) -> None:
    """Set a checked URL, to be called from the present turn on. None removes the webhook."""
    hooks = match.seats[number].webhooks
    if url is None:
        hooks.pop(key, None)
    elif match.seats[number].standing == "declined":
        raise Refusal("wrong-standing", "You have declined this match.")
    else:
        hooks[key] = Webhook(url, revision, resolved_turn=max(0, match.record.turn - 1))


def owed(match: Match, number: int, hook: Webhook) -> Topic | None:
    """The next call to make, if any."""
    record = match.record
    if hook.switched_off:
        return None
    if record.turn - 1 > hook.resolved_turn:
        return "turn.resolved"
    if record.status == "active" and record.turn > hook.asked_turn and number in match.waiting_for:
        return "turn.yours"
    return "match.finished" if match.over and not hook.ended else None


def mark_delivered(hook: Webhook, topic: Topic, turn: int) -> None:
    """`turn` is the turn that was open when the call was written."""
    if topic == "turn.resolved":
        hook.resolved_turn = max(hook.resolved_turn, turn - 1)
    elif topic == "turn.yours":
        hook.asked_turn = max(hook.asked_turn, turn)
    else:
        hook.ended = True
    hook.failures, hook.not_before, hook.last_fault = 0, 0, None


def mark_failed(
    hook: Webhook, fault: str, now: float, retry_after: float | None, *, permanent: bool
) -> None:
    if permanent or _RETRIES.exhausted(hook.failures):
        hook.switched_off = True
    else:
        hook.not_before = now + _RETRIES.delay(hook.failures, retry_after)
    hook.failures += 1
    hook.last_fault = fault


def due_at(match: Match, hook_id: WebhookId) -> float | None:
    hook = find(match, hook_id)
    return max(match.now, hook.not_before) if hook and owed(match, hook_id.seat, hook) else None
