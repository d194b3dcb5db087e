"""A chat's address, and what follows from each attempt to post to it."""

import re

from backline_matches.hooks.rules import read_target
from backline_matches.model.times import DAY, HOUR, doubling
from backline_schemas.errors import Refusal
from backline_schemas.records.hooks import Chat, ChatProgress, ChatService

MAX_URL_LENGTH = 500
_RETRIES = doubling(30, 6 * HOUR, max_retries=16)
_SERVICES: dict[ChatService, tuple[str, str]] = {
    "Discord": (
        r"((ptb|canary)\.)?discord(app)?\.com",
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?[\w=&]*)?",
    ),
    "Slack": (r"hooks\.slack(-gov)?\.com", r"/services(/\w+){3}/?"),
    "ntfy": (r"ntfy\..+", r"/[\w-]{1,64}(\?auth=[\w%=+/-]+)?"),
}
"""The host and the path of each service's incoming webhooks."""


def read_chat(text: str, *, any_host: bool, is_personal: bool = False) -> Chat:
    """`any_host` is for an operator who allows private webhooks: the path alone then decides."""
    url = text.strip().strip("<>")
    url = url if "://" in url else f"https://{url}"
    if len(url) <= MAX_URL_LENGTH and not url.partition("://")[2].partition("/")[0].count("@"):
        target = read_target(url, allow_private=any_host)
        for service, (host, path) in _SERVICES.items():
            is_theirs = re.fullmatch(host, target.host) and target.port == 443
            is_offered = is_personal or service != "ntfy"
            if is_offered and (any_host or is_theirs) and re.fullmatch(path, target.path):
                return Chat(url=url, service=service)
    detail = (
        "This is not the whole address of an incoming webhook. Discord's begin "
        "https://discord.com/api/webhooks/ and Slack's https://hooks.slack.com/services/."
    )
    if is_personal:
        detail += " For ntfy, give https://ntfy.sh/ and your topic."
    raise Refusal("invalid", detail, field="url")


def mark_posted(chat: Chat, told: ChatProgress, now: float) -> None:
    chat.told, chat.posted_at = told, now
    chat.failures, chat.last_fault = 0, None


def mark_failed(
    chat: Chat, fault: str, now: float, retry_after: float | None, *, permanent: bool
) -> None:
    chat.switched_off = permanent or _RETRIES.exhausted(chat.failures)
    chat.not_before = now + _RETRIES.delay(chat.failures, retry_after)
    chat.failures, chat.last_fault = chat.failures + 1, fault


def postpone(chat: Chat, seconds: float, now: float) -> None:
    """Wait for a rate limit. That doesn't count as a failure."""
    chat.not_before = now + min(max(1, seconds), DAY)
