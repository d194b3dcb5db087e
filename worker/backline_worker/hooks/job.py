"""The webhooks lane: many calls at once, only a few to any receiver, and one to a slow one."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from backline_matches.auth.tokens import Keyring
from backline_matches.core.rules import clock, results
from backline_matches.core.service import change_match, load_match
from backline_matches.core.store.effects import reschedule_webhook
from backline_matches.hooks import rules as hooks_rules
from backline_matches.hooks.rules import Topic, WebhookId, read_target
from backline_matches.host import Host
from backline_matches.model import journal
from backline_matches.model.match import Match
from backline_matches.store.lanes import CHAT_PREFIX, DECISIONS_PREFIX, WEBHOOKS
from backline_worker import consumer
from backline_worker.hooks import chats, decisions
from backline_worker.hooks.posting import Failure, Request, post
from backline_worker.hooks.signing import signed_call

_SLOW_SECONDS = 2
_THREADS_FOR_A_PROMPT_RECEIVER = 4
_MAX_REMEMBERED = 10_000


class WebhookHandler(consumer.Handler):
    lane = WEBHOOKS
    batch = 32
    # Each call holds two of the 1,024 files that a process may usually open.
    threads = 192

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._prompt: set[Hashable] = set()
        """The receivers whose last call ended quickly."""

    def threads_for(self, group: Hashable) -> int:
        return _THREADS_FOR_A_PROMPT_RECEIVER if group in self._prompt else 1

    def group(self, item: str) -> tuple[str, int] | None:
        if item.startswith((CHAT_PREFIX, DECISIONS_PREFIX)):
            url = (chats if item.startswith(CHAT_PREFIX) else decisions).url_of(self.host, item)
            return _receiver(url) if url else None
        hook_id = hooks_rules.read_item(item)
        hook = hooks_rules.find_webhook(load_match(self.host, hook_id.match_id), hook_id)
        return _receiver(hook.url) if hook else None

    def handle(self, item: str) -> None:
        if item.startswith(CHAT_PREFIX):
            chats.check_chat(self.host, item, self._post)
        elif item.startswith(DECISIONS_PREFIX):
            decisions.check_person(self.host, item, self._post)
        else:
            self._call(item)

    def _call(self, item: str) -> None:
        host, hook_id = self.host, hooks_rules.read_item(item)
        call = next_call(host.keyring, load_match(host, hook_id.match_id), hook_id)
        failure = self._post(call) if call else None

        def record(match: Match) -> None:
            hook = hooks_rules.find_webhook(match, hook_id)
            if hook and failure:
                hooks_rules.mark_failed(
                    hook, failure.fault, match.now, failure.retry_after, permanent=failure.permanent
                )
            elif hook and call:
                hooks_rules.mark_delivered(hook, call.topic, call.turn)

        change_match(host, hook_id.match_id, record, also=partial(reschedule_webhook, hook_id))

    def _post(self, call: Request) -> Failure | None:
        began = time.monotonic()
        failure = post(call, allow_private=self.host.settings.private_webhooks)
        if len(self._prompt) >= _MAX_REMEMBERED:
            self._prompt.clear()
        quick = time.monotonic() - began < _SLOW_SECONDS
        (self._prompt.add if quick else self._prompt.discard)(_receiver(call.url))
        return failure


@dataclass(frozen=True, kw_only=True)
class Call(Request):
    topic: Topic
    turn: int
    """The turn that was open when it was written."""


def _receiver(url: str) -> tuple[str, int]:
    target = read_target(url, allow_private=True)
    return target.host, target.port


def next_call(keyring: Keyring, match: Match, hook_id: WebhookId) -> Call | None:
    hook, record = hooks_rules.find_webhook(match, hook_id), match.record
    topic = hooks_rules.next_topic(match, hook_id.seat, hook) if hook else None
    if hook is None or topic is None or hook.not_before > match.now:
        return None
    data = {
        "match_id": match.id,
        "seat": hook_id.seat,
        "last_event": journal.event_count(match, hook_id.seat),
        "first_turn": hook.resolved_turn + 1,
        "turn": record.turn - 1 if topic == "turn.resolved" else record.turn,
        "deadline": clock.cut_short(match, record.clock.deadline),
        "status": record.status,
        "winners": results.winners(match),
    }
    call = signed_call(keyring, hook_id, hook.url, topic, record.turn, data, match.now)
    return Call(topic=topic, turn=record.turn, **vars(call))
