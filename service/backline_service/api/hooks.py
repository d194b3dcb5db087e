"""Routes that set a key's webhook, and the chat of a match or a season."""

from functools import partial

from backline_matches.chats import service as chats
from backline_matches.core.service import load_match
from backline_matches.hooks import rules as hooks_rules
from backline_matches.hooks.rules import KeyWebhookId, WebhookId
from backline_matches.model.match import Match
from backline_matches.people.service import webhooks
from backline_matches.people.service.accounts import read_person
from backline_matches.play.service import actions
from backline_schemas.api.hooks import (
    ChatChangeSchema,
    ChatStateSchema,
    MyWebhookStateSchema,
    WebhookStateSchema,
)
from backline_schemas.api.me import MyWebhookChangeSchema
from backline_schemas.api.requests import WebhookChangeSchema
from backline_schemas.records.hooks import Chat, Webhook
from backline_service.api import auth
from backline_service.api.auth import Player, SeasonCaller
from backline_service.api.base import Routes
from backline_service.api.bodies import Body
from backline_service.context import host

routes = Routes("webhooks", "Being told when to look, instead of asking. Each key has one webhook.")

chat_routes = Routes(
    "chats", "Public news in Discord or Slack: who is awaited, a deadline near, and results."
)
_operation = partial(
    chat_routes.operation, answers=(200, ChatStateSchema, "The chat, if there is one.")
)
_of_match = partial(
    _operation,
    path="/v1/matches/<match_id>/chat",
    security=auth.ORGANISERS,
    guard=auth.organiser_only,
)
_of_season = partial(
    _operation,
    path="/v1/seasons/<season_id>/chat",
    security=auth.SEASON_ORGANISERS,
    guard=auth.season_organiser_only,
)
_of_player = partial(
    routes.operation,
    path="/v1/me/webhook",
    answers=(200, MyWebhookStateSchema, "This API key's webhook, if it has one."),
    security=("apiKey",),
    guard=auth.players_only,
)


@_of_player("GET", operation_id="getMyWebhook")
def get_my_webhook(player: Player) -> Body:
    """See how your API key's webhook is faring"""
    return _my_state_body(
        player, webhooks.of_key(read_person(host(), player.address), player.api_key)
    )


@_of_player(
    "POST", operation_id="setMyWebhook", body=MyWebhookChangeSchema, refuses=("rate-limited",)
)
def set_my_webhook(body: Body, player: Player) -> Body:
    """Set or remove one webhook for all your matches and invitations

    It gets `decisions.waiting`. If anything waits now, the first call comes at once.
    """
    hook = webhooks.set_url(host(), player.address, player.api_key, body["url"])
    return _my_state_body(player, hook)


def _my_state_body(player: Player, hook: Webhook | None) -> Body:
    return {"webhook": hook and _webhook_body(hook, KeyWebhookId(player.api_key, hook.revision))}


@routes.operation(
    "GET",
    "/v1/matches/<match_id>/webhook",
    "getWebhook",
    answers=(200, WebhookStateSchema, "The webhook of this token's key, if it has one."),
    security=("seatToken",),
)
def get_webhook(match_id: str) -> Body:
    """See how a seat's webhook is faring"""
    match = load_match(host(), match_id)
    return _state_body(match, *auth.seat_key(match))


@routes.operation(
    "POST",
    "/v1/matches/<match_id>/webhook",
    "setWebhook",
    body=WebhookChangeSchema,
    answers=(200, WebhookStateSchema, "The webhook of the key that signed, with its secret."),
    refuses=(*auth.SIGNED_REFUSALS, "forbidden"),
)
def set_webhook(body: Body, match_id: str) -> Body:
    """Set or remove a seat's webhook

    If the match is waiting for this seat, the first call comes at once.
    """
    change = partial(actions.set_webhook, url=body["url"], revision=body["revision"])
    actor = auth.act_signed(match_id, body, "webhook-v1", [body["url"]], change)
    return _state_body(actor.match, actor.seat, actor.key)


def _state_body(match: Match, number: int, key: int) -> Body:
    seat = match.seats[number]
    hook = seat.auth.webhooks.get(key)
    webhook = hook and _webhook_body(hook, hooks_rules.webhook_id(match, number, key))
    return {"revision": seat.auth.revision, "webhook": webhook}


def _webhook_body(hook: Webhook, hook_id: WebhookId | KeyWebhookId) -> Body:
    waiting = not hook.switched_off and hook.not_before > host().now()
    return {
        "url": hook.url,
        "secret": hooks_rules.webhook_secrets(host().keyring, hook_id)[0],
        "active": not hook.switched_off,
        "failures": hook.failures,
        "last_fault": hook.last_fault,
        "retry_at": hook.not_before if waiting else None,
    }


@_of_match("GET", operation_id="getMatchChat")
def get_match_chat(match_id: str) -> Body:
    """See how a match's chat is faring"""
    return _chat_body(chats.load_owner(host(), "match", match_id).record.chat)


@_of_match("POST", operation_id="setMatchChat", body=ChatChangeSchema, refuses=("rate-limited",))
def set_match_chat(body: Body, match_id: str) -> Body:
    """Set or remove a match's chat

    The first post goes at once.
    """
    return _chat_body(chats.set_chat(host(), "match", match_id, body["url"]))


@_of_season("GET", operation_id="getSeasonChat")
def get_season_chat(caller: SeasonCaller) -> Body:
    """See how a season's chat is faring"""
    return _chat_body(caller.season.record.chat)


@_of_season("POST", operation_id="setSeasonChat", body=ChatChangeSchema, refuses=("rate-limited",))
def set_season_chat(body: Body, caller: SeasonCaller) -> Body:
    """Set or remove a season's chat

    It gets the news of every table too. The first post goes at once.
    """
    return _chat_body(chats.set_chat(host(), "season", caller.season.id, body["url"]))


def _chat_body(chat: Chat | None) -> Body:
    if chat is None:
        return {"chat": None}
    state = {"service": chat.service, "active": not chat.switched_off}
    return {"chat": state | {"last_fault": chat.last_fault}}
