"""The work that a change to a match causes, enqueued in the transaction that stores the change.

It is all derived from the record, so the lanes can't disagree with the match.
"""

from collections.abc import Sequence

from backline_matches.core.rules import turns
from backline_matches.hooks import rules as hooks_rules
from backline_matches.hooks.rules import WebhookId
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.store.lanes import BOTS, IN_BACKGROUND, MAIL, TURNS, WEBHOOKS, seat_item
from backline_matches.store.transaction import Transaction

MailSlot = tuple[float, float] | None
"""When a seat's mail is due and its rank, or None if none is queued."""
_AFTER_PEOPLE = 1e10


def mail_times(match: Match, hold_seconds: float) -> list[MailSlot]:
    record = match.record
    return [
        None
        if (due := outbox.mail_due(record, seat, hold_seconds)) is None
        else (due, outbox.seat_rank(record, seat))
        for seat in match.seats
    ]


def enqueue_work(
    tx: Transaction, match: Match, hold_seconds: float, mail_before: Sequence[MailSlot]
) -> None:
    record = match.record
    due = turns.due_at(record, match.now)
    if record.searching:
        # The more an organiser's bots have searched, the longer they give way to other people's.
        rank = match.now + record.search_load + _AFTER_PEOPLE * turns.is_unattended(record)
        tx.schedule(BOTS, match.id, match.now, rank=rank)
    elif due and record.status == "active" and turns.is_unattended(record):
        due += IN_BACKGROUND
    tx.schedule(TURNS, match.id, due)
    for number, slot in enumerate(mail_times(match, hold_seconds)):
        if slot != mail_before[number]:
            _schedule_mail(tx, seat_item(match.id, number), slot)
    for hook_id in hooks_rules.webhook_ids(match):
        if (due := hooks_rules.due_at(match, hook_id)) is not None:
            tx.schedule(WEBHOOKS, hook_id.item, due, keep=True)


def reschedule_mail(tx: Transaction, match: Match, number: int, hold_seconds: float) -> None:
    """Put a seat's mail back at its own time, whether or not the match changed."""
    _schedule_mail(tx, seat_item(match.id, number), mail_times(match, hold_seconds)[number])


def _schedule_mail(tx: Transaction, item: str, slot: MailSlot) -> None:
    due, rank = slot or (None, None)
    tx.schedule(MAIL, item, due, rank=rank)


def reschedule_webhook(hook_id: WebhookId, match: Match, tx: Transaction) -> None:
    """End the lease on a webhook, whether or not the match changed."""
    tx.schedule(WEBHOOKS, hook_id.item, hooks_rules.due_at(match, hook_id))
