"""The webhooks lane: many calls at once, only a few to any receiver, and one to a slow one."""

import time
from collections.abc import Hashable
from functools import partial

from backline_matches.domain import webhooks
from backline_matches.domain.match import Match
from backline_matches.domain.webhook_targets import read_target
from backline_matches.host import Host
from backline_matches.services.unit_of_work import change_match, load_match
from backline_matches.store.effects import reschedule_webhook
from backline_matches.store.lanes import CHAT_PREFIX, WEBHOOKS
from backline_worker import consumer
from backline_worker.webhooks import chat_posts
from backline_worker.webhooks.calls import owed_call
from backline_worker.webhooks.posting import Failure, Request, post

_SLOW_SECONDS = 2
_THREADS_FOR_A_PROMPT_RECEIVER = 4
_MAX_REMEMBERED = 10_000


def call_webhooks() -> None:
    consumer.current.get().drain(WebhookHandler)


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
        if item.startswith(CHAT_PREFIX):
            url = chat_posts.url_of(self.host, item)
            return _receiver(url) if url else None
        hook_id = webhooks.read_item(item)
        hook = webhooks.find(load_match(self.host, hook_id.match_id), hook_id)
        return _receiver(hook.url) if hook else None

    def handle(self, item: str) -> None:
        if item.startswith(CHAT_PREFIX):
            chat_posts.check(self.host, item, self._post)
        else:
            self._call(item)

    def _call(self, item: str) -> None:
        host, hook_id = self.host, webhooks.read_item(item)
        call = owed_call(host.keyring, load_match(host, hook_id.match_id), hook_id)
        failure = self._post(call) if call else None

        def record(match: Match) -> None:
            hook = webhooks.find(match, hook_id)
            if hook and failure:
                webhooks.mark_failed(
                    hook, failure.fault, match.now, failure.retry_after, permanent=failure.permanent
                )
            elif hook and call:
                webhooks.mark_delivered(hook, call.topic, call.turn)

        change_match(host, hook_id.match_id, record, also=partial(reschedule_webhook, hook_id))

    def _post(self, call: Request) -> Failure | None:
        began = time.monotonic()
        failure = post(call, allow_private=self.host.settings.private_webhooks)
        if len(self._prompt) >= _MAX_REMEMBERED:
            self._prompt.clear()
        quick = time.monotonic() - began < _SLOW_SECONDS
        (self._prompt.add if quick else self._prompt.discard)(_receiver(call.url))
        return failure


def _receiver(url: str) -> tuple[str, int]:
    target = read_target(url, allow_private=True)
    return target.host, target.port
