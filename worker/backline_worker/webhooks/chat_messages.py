"""A post as Discord or Slack takes it, written so that typed text can't ping, link or format."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import version
from urllib.parse import parse_qsl, urlencode, urlsplit

from backline_matches.services.chat_news import Post
from backline_schemas.records.chat import Chat
from backline_worker.webhooks.posting import Request

MAX_LENGTH = 2000
"""Discord's limit, in UTF-16 units. Slack allows more."""
_MORE = "There is more on the page."
_SUPPRESS_EMBEDS = 1 << 2
# Neither service has an escape for a bare @name, #channel, :emoji: or web address.
_LIVE = re.compile(r"(?<=[@#])|(?<=[.:])(?=[^\s\d])")
_ZERO_WIDTH_SPACE = "\u200b"
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]")
_SLACK_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def chat_request(chat: Chat, post: Post) -> Request:
    lines = [_LIVE.sub(_ZERO_WIDTH_SPACE, line) for line in post.lines]
    body: dict[str, object]
    url, agent = chat.url, "Backline"
    if chat.service == "Discord":
        content = _fitted((_DISCORD_MARKUP.sub(r"\\\g<0>", line) for line in lines), post.link)
        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        # Discord may block a client that names itself in any other form.
        site = urlsplit(post.link)
        agent = f"DiscordBot ({site.scheme}://{site.netloc}, {version('backline')})"
        url = _with_wait(url)
    else:
        text = _fitted((line.translate(_SLACK_ENTITIES) for line in lines), post.link)
        body = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    return Request(url=url, headers=headers, body=json.dumps(body).encode())


def _with_wait(url: str) -> str:
    """Otherwise Discord reports success for a post that it fails to save."""
    parts = urlsplit(url)
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query), wait="true"))).geturl()


def _fitted(lines: Iterable[str], link: str) -> str:
    kept, room = [], MAX_LENGTH - _length(f"{_MORE}\n{link}")
    for line in lines:
        room -= _length(line) + 1
        if room < 0:
            kept.append(_MORE)
            break
        kept.append(line)
    return "\n".join([*kept, link])


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
