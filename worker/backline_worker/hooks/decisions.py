"""Calling the webhooks of a person's API keys about decisions that they haven't been told of."""

from collections.abc import Callable
from functools import partial

from backline_matches.hooks import rules as hooks_rules
from backline_matches.hooks.rules import KeyWebhookId
from backline_matches.host import Host
from backline_matches.model.times import HOUR
from backline_matches.people.service import decisions, webhooks
from backline_matches.people.service.decisions import Decision
from backline_matches.store.lanes import DECISIONS_PREFIX, WEBHOOKS
from backline_schemas.records.people import KeyWebhook, Person
from backline_worker.hooks.posting import Failure, Request
from backline_worker.hooks.signing import signed_call

_RECHECK_SECONDS = HOUR
"""A question asked ahead can come up with no write, when a sitting ends."""


def url_of(host: Host, item: str) -> str | None:
    hooks = webhooks.active(_person(host, item)).values()
    return min(hooks, key=lambda hook: hook.not_before).url if hooks else None


def check_person(host: Host, item: str, send: Callable[[Request], Failure | None]) -> None:
    hooks, waiting, marks = _read(host, item)
    for key_id, hook in hooks.items():
        if hook.not_before <= host.now() and hook.told != marks:
            call = next_call(host, key_id, hook, waiting)
            failure = send(call) if call else None
            record = partial(_record, key_id, hook, marks, failure, host.now())
            host.people.change_by_id(item.removeprefix(DECISIONS_PREFIX), record)
    with host.transaction() as tx:
        tx.schedule(WEBHOOKS, item, host.now() + _RECHECK_SECONDS if hooks else None)
    # Read again, as that write undid any change that made the item due meanwhile.
    hooks, _, marks = _read(host, item)
    if owed := [hook.not_before for hook in hooks.values() if hook.told != marks]:
        with host.transaction() as tx:
            tx.schedule(WEBHOOKS, item, max(host.now(), min(owed)))


def next_call(host: Host, key_id: str, hook: KeyWebhook, waiting: list[Decision]) -> Request | None:
    new = [each for each in waiting if each.mark not in hook.told]
    if not new:
        return None
    data = {"decisions": [{"kind": each.kind, **each.ids} for each in new]}
    hook_id, about = KeyWebhookId(key_id, hook.revision), " ".join(each.mark for each in new)
    return signed_call(
        host.keyring, hook_id, hook.url, "decisions.waiting", about, data, host.now()
    )


def _record(
    key_id: str,
    called: KeyWebhook,
    marks: tuple[str, ...],
    failure: Failure | None,
    now: float,
    person: Person,
) -> None:
    hook = webhooks.of_key(person, key_id)
    if hook is None or hook.revision != called.revision:
        return
    if failure:
        hooks_rules.mark_failed(
            hook, failure.fault, now, failure.retry_after, permanent=failure.permanent
        )
    else:
        hook.told = marks
        hooks_rules.clear_failures(hook)


def _read(host: Host, item: str) -> tuple[dict[str, KeyWebhook], list[Decision], tuple[str, ...]]:
    """The person's webhooks, their decisions, and the marks of those."""
    person = _person(host, item)
    hooks = webhooks.active(person)
    waiting = decisions.of_person(host, person.address) if person and hooks else []
    return hooks, waiting, tuple(sorted(each.mark for each in waiting))


def _person(host: Host, item: str) -> Person | None:
    return host.people.find(item.removeprefix(DECISIONS_PREFIX))
