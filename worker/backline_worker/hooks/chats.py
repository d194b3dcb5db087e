"""Posting to a chat, written so that typed text can't ping, link or format."""

import json
import re
from collections.abc import Callable, Iterable
from http import HTTPStatus
from importlib.metadata import version
from typing import cast
from urllib.parse import parse_qsl, urlencode, urlsplit

from urllib3.util import parse_url

from backline_matches.chats import rules as chats_rules
from backline_matches.chats import service as chats
from backline_matches.chats.service import Post, next_check, next_post
from backline_matches.host import Host
from backline_matches.model.times import MINUTE
from backline_matches.store.lanes import CHAT_PREFIX, WEBHOOKS
from backline_schemas.errors import suppress_refusal
from backline_schemas.records.hooks import Chat
from backline_worker.hooks.posting import Failure, Request

_REVOKED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
"""Discord bans a server that goes on calling a webhook after these."""
_TOO_MANY = HTTPStatus.TOO_MANY_REQUESTS
_WAIT_WHEN_BUSY = 10 * MINUTE

MAX_LENGTH = 2000
"""Discord's limit, in UTF-16 units. Slack allows more."""
_MORE = "There is more on the page."
_SUPPRESS_EMBEDS = 1 << 2
# Neither service has an escape for a bare @name, #channel, :emoji: or web address.
_LIVE = re.compile(r"(?<=[@#])|(?<=[.:])(?=[^\s\d])")
_ZERO_WIDTH_SPACE = "\u200b"
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]")
_SLACK_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def url_of(host: Host, item: str) -> str | None:
    owner = _owner(host, item)
    return owner.record.chat.url if owner and owner.record.chat else None


def check_chat(host: Host, item: str, send: Callable[[Request], Failure | None]) -> None:
    if (owner := _owner(host, item)) is None:
        host.lanes.finish(WEBHOOKS, item)
        return
    chat, failure, is_busy = owner.record.chat, None, False
    post = next_post(host, owner, chat) if chat else None
    if post is None and (due := next_check(owner)) is not None:
        host.lanes.postpone(WEBHOOKS, item, due)
        return
    if chat and post:
        post = _within_limit(chat, post)
        is_busy = not host.limits.allows(chats.POSTS, chat.url.partition("?")[0])
        failure = None if is_busy else send(chat_request(chat, post))

    def record(held: Chat, now: float) -> None:
        if is_busy:
            chats_rules.postpone(held, _WAIT_WHEN_BUSY, now)
        elif failure and failure.status == _TOO_MANY and failure.retry_after is not None:
            chats_rules.postpone(held, failure.retry_after, now)
        elif failure:
            permanent = failure.permanent or failure.status in _REVOKED
            chats_rules.mark_failed(
                held, failure.fault, now, failure.retry_after, permanent=permanent
            )
        elif post:
            chats_rules.mark_posted(held, post.told, now)

    chats.record_check(host, *_read_item(item), chat.url if chat else None, record)


def _owner(host: Host, item: str) -> chats.Owner | None:
    """None if it has been removed."""
    with suppress_refusal("unknown-match", "not-found"):
        return chats.load_owner(host, *_read_item(item))
    return None


def _read_item(item: str) -> tuple[chats.Kind, str]:
    kind, _, owner_id = item.removeprefix(CHAT_PREFIX).partition(":")
    return cast(chats.Kind, kind), owner_id


def _within_limit(chat: Chat, post: Post) -> Post:
    """Leave for the next post the tables that don't fit. One line stays under the title."""
    lengths = [_length(line) + 1 for line in _escaped(chat, post)]
    while post.tables and len(post.lines) > 2 and sum(lengths) > _room(post.link):
        post = post.shortened()
        lengths.pop()
    return post


def _escaped(chat: Chat, post: Post) -> list[str]:
    lines = (_LIVE.sub(_ZERO_WIDTH_SPACE, line) for line in post.lines)
    if chat.service == "Discord":
        return [_DISCORD_MARKUP.sub(r"\\\g<0>", line) for line in lines]
    return [line.translate(_SLACK_ENTITIES) if chat.service == "Slack" else line for line in lines]


def chat_request(chat: Chat, post: Post) -> Request:
    text = _fitted(_escaped(chat, post), post.link)
    body: dict[str, object]
    url, agent = chat.url, "Backline"
    if chat.service == "ntfy":
        headers = {"Content-Type": "text/plain; charset=utf-8", "User-Agent": agent}
        # Parsing makes the link ASCII, as a header must be.
        headers |= {"X-Title": agent, "X-Click": parse_url(post.link).url}
        return Request(url=url, headers=headers, body=text.encode())
    if chat.service == "Discord":
        body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        # Discord may block a client that names itself in any other form.
        site = urlsplit(post.link)
        agent = f"DiscordBot ({site.scheme}://{site.netloc}, {version('backline')})"
        url = _with_wait(url)
    else:
        body = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    return Request(url=url, headers=headers, body=json.dumps(body).encode())


def _with_wait(url: str) -> str:
    """Otherwise Discord reports success for a post that it fails to save."""
    parts = urlsplit(url)
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query), wait="true"))).geturl()


def _fitted(lines: Iterable[str], link: str) -> str:
    kept, room = [], _room(link)
    for line in lines:
        room -= _length(line) + 1
        if room < 0:
            kept.append(_MORE)
            break
        kept.append(line)
    return "\n".join([*kept, link])


def _room(link: str) -> int:
    return MAX_LENGTH - _length(f"{_MORE}\n{link}")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
