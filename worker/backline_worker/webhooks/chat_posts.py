"""One check of a chat: post what it is owed, if anything, and record how that went."""

from collections.abc import Callable
from http import HTTPStatus
from typing import cast

from backline_matches.domain import chats as outcomes
from backline_matches.domain.calendar import MINUTE
from backline_matches.host import Host
from backline_matches.services import chats
from backline_matches.services.chat_news import next_check, owed_post
from backline_matches.store.lanes import CHAT_PREFIX, WEBHOOKS
from backline_schemas.errors import suppress_refusal
from backline_schemas.records.chat import Chat
from backline_worker.webhooks.chat_messages import chat_request
from backline_worker.webhooks.posting import Failure, Request

_REVOKED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
"""Discord bans a server that goes on calling a webhook after these."""
_TOO_MANY = HTTPStatus.TOO_MANY_REQUESTS
_WAIT_WHEN_BUSY = 10 * MINUTE


def url_of(host: Host, item: str) -> str | None:
    owner = _owner(host, item)
    return owner.record.chat.url if owner and owner.record.chat else None


def check(host: Host, item: str, send: Callable[[Request], Failure | None]) -> None:
    if (owner := _owner(host, item)) is None:
        host.lanes.finish(WEBHOOKS, item)
        return
    chat, failure, is_busy = owner.record.chat, None, False
    post = owed_post(host, owner, chat) if chat else None
    if post is None and (due := next_check(owner)) is not None:
        host.lanes.postpone(WEBHOOKS, item, due)
        return
    if chat and post:
        is_busy = not host.limits.allows(chats.POSTS, chat.url.partition("?")[0])
        failure = None if is_busy else send(chat_request(chat, post))

    def record(held: Chat, now: float) -> None:
        if is_busy:
            outcomes.hold(held, _WAIT_WHEN_BUSY, now)
        elif failure and failure.status == _TOO_MANY and failure.retry_after is not None:
            outcomes.hold(held, failure.retry_after, now)
        elif failure:
            permanent = failure.permanent or failure.status in _REVOKED
            outcomes.mark_failed(held, failure.fault, now, failure.retry_after, permanent=permanent)
        elif post:
            outcomes.mark_posted(held, post.told, now)

    chats.record_check(host, *_read_item(item), chat.url if chat else None, record)


def _owner(host: Host, item: str) -> chats.Owner | None:
    """None if it has been removed."""
    with suppress_refusal("unknown-match", "not-found"):
        return chats.load_owner(host, *_read_item(item))
    return None


def _read_item(item: str) -> tuple[chats.Kind, str]:
    kind, _, owner_id = item.removeprefix(CHAT_PREFIX).partition(":")
    return cast(chats.Kind, kind), owner_id
