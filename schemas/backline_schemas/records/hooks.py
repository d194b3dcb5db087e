"""The stored forms of a seat's minted keys and webhooks, and of a chat."""

from typing import Literal, TypeAlias

from msgspec import Struct

ChatService: TypeAlias = Literal["Discord", "Slack", "ntfy"]


class MintedKey(Struct, frozen=True, omit_defaults=True):
    """A key that a mail player made for an app. `api_key` is the id of the API key that asked."""

    label: str
    created_at: float
    api_key: str | None = None


class Webhook(Struct, omit_defaults=True):
    """Where to call, and what has been told. What is owed follows from the match's record."""

    url: str
    revision: int
    """Of the signed request that set it. Each revision has a signing secret of its own."""
    resolved_turn: int = 0
    asked_turn: int = 0
    ended: bool = False

    failures: int = 0
    not_before: float = 0
    last_fault: str | None = None
    switched_off: bool = False


class ChatProgress(Struct, frozen=True, omit_defaults=True):
    """What a chat has been told."""

    matches: dict[str, str] = {}
    """By id, a mark of where each stood."""
    news: int = 0
    """How many items of a season's history."""
    more: bool = False
    """Some tables didn't fit into the last post."""


class Chat(Struct, kw_only=True, omit_defaults=True):
    url: str
    """Whoever has it can post to the channel, so it is never shown."""
    service: ChatService
    told: ChatProgress | None = None
    """None until the first post."""
    posted_at: float = 0
    not_before: float = 0
    failures: int = 0
    last_fault: str | None = None
    switched_off: bool = False


def carried_over(chat: Chat | None) -> Chat | None:
    """The same address, for its owner's successor, unless it has stopped working."""
    return Chat(url=chat.url, service=chat.service) if chat and not chat.switched_off else None
