"""Write `openapi.yaml` from the code. A test fails while the two differ.

The examples come from a session with a real server, whose clock and randomness are fixed so that
each run writes the same bytes. No mail is sent and no webhook is called.
"""

import json
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from unittest.mock import patch

from werkzeug.datastructures import Authorization

from backline_cli.local.redis_server import PrivateRedis
from backline_games.catalog import BUILT_IN, GAMES
from backline_matches.auth.credentials import sign
from backline_matches.core.service import change_match, load_match
from backline_matches.hooks import rules as hooks_rules
from backline_matches.host import Host, connect
from backline_matches.logs import service as logs
from backline_matches.people.service import decisions, keys, pairing
from backline_matches.play.rules.advance import advance
from backline_matches.seasons.service import changes
from backline_matches.settings import read_settings
from backline_schemas.records import invitations
from backline_schemas.records.people import KeyWebhook
from backline_service.api.pairing import GRANT_TYPE
from backline_service.api.spec import Examples, openapi_yaml
from backline_service.app import create_app
from backline_worker.hooks import decisions as decision_calls
from backline_worker.hooks.job import next_call

SPEC = Path(__file__).parent.parent / "openapi.yaml"

_NOW = datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp()
_SECRET = "a secret that is only for these examples"
_MAX_LIST_LENGTH = 3
_MAX_TEXT_LENGTH = 400


class Session:
    """Calls operations by their ids, and keeps the first body of each."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.app = create_app(host)
        self.requests: dict[str, object] = {}
        self.answers: dict[str, object] = {}
        self.problems: dict[int, object] = {}
        self.calls: dict[str, object] = {}

    def call(
        self, name: str, request: str, token: str | tuple[str, str] = "", body: object = None
    ) -> Any:
        """`token` is a bearer, or a user name and password. `name` may end in a status."""
        method, path = request.split()
        auth = token if isinstance(token, tuple) else Authorization("bearer", token=token)
        sent: dict[str, Any] = {"data": body} if isinstance(body, bytes) else {"json": body}
        if "/device/" in path:
            sent, body = {"data": body}, None
        if name == "postInbound":
            sent["content_type"] = "message/rfc822"
        response = self.app.test_client().open(
            path, method=method, auth=auth if token else None, **sent
        )
        if (response.status_code >= 400) != (name == "refused" or " " in name):
            raise RuntimeError(f"{name} answered {response.status_code}: {response.text}")
        if name == "refused":
            self.problems.setdefault(response.status_code, response.json)
            return response.json
        if isinstance(body, dict):
            self.requests.setdefault(name, body)
        if not response.data:
            return None
        self.answers.setdefault(name, _shortened(response.json))
        return response.json

    def work(self, match_id: str) -> None:
        """Do the worker's jobs, and record each call of seat 0's webhook as delivered."""
        while True:
            change_match(self.host, match_id, advance)
            match = load_match(self.host, match_id)
            if not match.record.closed:
                break
        place = hooks_rules.webhook_id(match, 0, 1)
        while call := next_call(self.host.keyring, match, place):
            self.calls.setdefault(call.topic, json.loads(call.body))
            hooks_rules.mark_delivered(match.seats[0].auth.webhooks[1], call.topic, call.turn)


def spec_text(redis_url: str) -> str:
    """`redis_url` names an empty Redis."""
    environment = {
        "BACKLINE_REDIS_URL": redis_url,
        "BACKLINE_TRUST_REDIS": "on",
        "BACKLINE_BASE_URL": "https://example.org",
        "BACKLINE_SECRET_KEY": _SECRET,
        "BACKLINE_OPERATOR_KEY": _SECRET[::-1],
        "BACKLINE_INBOUND_KEY": _SECRET.upper(),
        "BACKLINE_RATE_LIMITS": "off",
        "BACKLINE_LOBBY": "on",
    }
    session = Session(connect(read_settings(environment), lambda: _NOW))
    # The committed document describes no plug-in, whatever is installed here.
    with _fixed_randomness(), patch.dict(GAMES, BUILT_IN, clear=True):
        ada = _pair(session, "ada@example.org")
        ben = keys.mint_api_key(session.host, "ben@example.org", "Examples")
        _call_server_routes(session)
        _play_a_client_seat(session, ada)
        _call_account_routes(session, ada, ben)
        _run_a_season(session, ada, ben)
        _remind_and_connect_chats(session, ada)
        _moderate_a_match(session)
        _operate(session)
    examples = Examples(session.requests, session.answers, session.problems, session.calls)
    return openapi_yaml(session.app, examples)


def _pair(session: Session, address: str) -> str:
    host, form = session.host, {"client_id": "My app"}
    with patch("secrets.choice", random.Random(1).choice):
        asked = session.call("requestDeviceCode", "POST /v1/device/code", body=form)
    form |= {"grant_type": GRANT_TYPE, "device_code": asked["device_code"]}
    session.call("requestDeviceToken 400", "POST /v1/device/token", body=form)
    request = pairing.look_up(host, address, pairing.read_code(asked["user_code"]), "")
    pairing.answer(host, address, request.approval, approves=True)
    key = session.call("requestDeviceToken", "POST /v1/device/token", body=form)["access_token"]
    session.call("takeVacation", "POST /v1/me/vacation", key, {"days": 5})
    session.call("endVacation", "DELETE /v1/me/vacation", key)
    session.call("getMe", "GET /v1/me", key)
    quiet = {"time_zone": "Europe/Berlin", "quiet_from": 22, "quiet_until": 7}
    session.call("changeMailSettings", "POST /v1/me/mail-settings", key, quiet)
    session.call("setMyWebhook", "POST /v1/me/webhook", key, {"url": "https://example.org/hook"})
    return str(key)


def _call_server_routes(session: Session) -> None:
    # So that the document doesn't change with each release's number.
    with patch("backline_service.api.about.VERSION", "1.2.3"):
        session.call("getHealth", "GET /healthz")
    session.call("listGames", "GET /v1/games")
    session.call("getGame", "GET /v1/games/rockband-manager")
    session.call("listPublicKeys", "GET /v1/public-keys")
    session.call("postInbound", "POST /v1/inbound", _SECRET.upper(), b"Subject: Hello\r\n\r\npass")
    login, mail = ("any", _SECRET.upper()), "Subject: Hello\r\n\r\npass"
    session.call("postMailgun", "POST /v1/inbound/mailgun-mime", login, b"body-mime=pass")
    session.call("postSendGrid", "POST /v1/inbound/sendgrid", login, b"email=pass")
    session.call("postPostmark", "POST /v1/inbound/postmark", login, {"RawEmail": mail})
    session.call("refused", "GET /v1/me/matches")
    session.call("refused", f"GET /v1/matches/{'a' * 20}")


def _play_a_client_seat(session: Session, api_key: str) -> None:
    seats = [{"name": "My client"}, {"name": "Roadie", "bot": "sensible"}]
    wanted = {"game": "rock-star-legend", "options": {"rounds": 2}, "seats": seats}
    made = session.call("createMatch", "POST /v1/matches", api_key, wanted)
    match_id, seat = made["id"], made["seats"][0]
    path, token = f"/v1/matches/{match_id}", seat["token"]

    def signed(prefix: str, *lines: str | int, **body: object) -> dict[str, object]:
        return {
            "seat": 0,
            **body,
            "signature": sign(seat["signing_key"], prefix, match_id, 0, *lines),
        }

    url = "https://example.org/hook"
    hook = signed("webhook-v1", 1, url, revision=1, url=url)
    session.call("setWebhook", f"POST {path}/webhook", body=hook)
    session.call("getWebhook", f"GET {path}/webhook", token)
    said = signed("action-v1", 2, "say", "Good luck", revision=2, action="say", value="Good luck")
    session.call("takeAction", f"POST {path}/actions", body=said)
    session.call("refused", f"GET {path}/export")
    session.work(match_id)
    while prompt := (match := session.call("getMatch", f"GET {path}", token))["prompt"]:
        turn, choice = match["turn"], prompt["choices"][-1]["id"]
        nonce = f"nonce-{turn:04}"
        move = signed("v1", turn, choice, nonce, turn=turn, choice=choice, nonce=nonce)
        session.call("refused", f"POST {path}/moves", body=move | {"nonce": "short"})
        session.call("makeMove", f"POST {path}/moves", body=move)
        session.work(match_id)
        slots = session.call("getPlan", f"GET {path}/plan", token)["slots"]
        if slots and "changePlan" not in session.answers:
            slot, pick = slots[0]["id"], slots[0]["picks"][0]["id"]
            entries = [{"slot": slot, "picks": [pick]}]
            plan = signed("plan-v1", 3, f"{slot}={pick}", revision=3, entries=entries)
            session.call("changePlan", f"POST {path}/plan", body=plan)
            session.work(match_id)
        session.call("getOrders", f"GET {path}/orders", token)
        ahead = session.call("getPlan", f"GET {path}/plan", token)["ahead"]
        if ahead and "changePlan" in session.answers and "answerAhead" not in session.answers:
            asked = ahead[0]["id"]
            later = signed(
                "ahead-v1", 4, asked, "later", revision=4, question=asked, choice="later"
            )
            session.call("answerAhead", f"POST {path}/ahead", body=later)
        session.call("getPanels", f"GET {path}/panels", token)
    session.call("listEvents", f"GET {path}/events", token)
    session.call("listReceipts", f"GET {path}/receipts", token)
    session.call("exportMatch", f"GET {path}/export")


def _call_account_routes(session: Session, ada: str, ben: str) -> None:
    seats = [
        {"name": "Ada", "email": "ada@example.org"},
        {"name": "Cleo", "email": "cleo@example.org"},
        {"open": True},
    ]
    wanted = {"game": "rockband-manager", "options": {"pace": "express"}, "seats": seats}
    made = session.call("createMatch", "POST /v1/matches", ada, wanted | {"listed": True})
    path, organiser = f"/v1/matches/{made['id']}", made["organiser_token"]
    session.call("refused", f"GET {path}/keys", ben)
    session.call("listLobby", "GET /v1/lobby", ben)
    joining = {"name": "Ben", "join_url": made["join_url"], "entropy": "four dice and a cat"}
    session.call("takeOpenSeat", f"POST {path}/join", ben, joining)
    session.call("extendDeadline", f"POST {path}/extend", organiser, {"seconds": 86400})
    session.call("substituteSeat", f"POST {path}/seats/1/substitute", organiser, {"name": "Dev"})
    session.call("mintSeatKey", f"POST {path}/keys", ben, {"label": "My phone"})
    session.call("listSeatKeys", f"GET {path}/keys", ben)
    session.call("listMyMatches", "GET /v1/me/matches", ben)
    waiting = load_match(session.host, made["id"]).waiting_for
    session.call("listMyDecisions", "GET /v1/me/decisions", ada if 0 in waiting else ben)
    asked = decisions.of_person(session.host, f"{'ada' if 0 in waiting else 'ben'}@example.org")
    call = decision_calls.next_call(session.host, "", KeyWebhook("", 1), asked)
    session.calls["decisions.waiting"] = call and json.loads(call.body)
    for control in ("pause", "resume", "end"):
        session.call(f"{control}Match", f"POST {path}/{control}", organiser)
    session.call("askForRematch", f"POST {path}/rematch", ben)


def _remind_and_connect_chats(session: Session, ada: str) -> None:
    """No worker runs here, so nothing is posted."""
    guests = [{"name": "Cleo", "email": "cleo@example.org"}, {"name": "Roadie", "bot": "sensible"}]
    chat = {"url": "https://discord.com/api/webhooks/1234/your-token"}
    for kind, route, field, reminding in (
        ("Match", "matches", "seats", "inviteAgain"),
        ("Season", "seasons", "players", "inviteMembersAgain"),
    ):
        wanted = {"game": "rock-star-legend", field: guests}
        made = session.call(f"create{kind}", f"POST /v1/{route}", ada, wanted)
        path = f"/v1/{route}/{made['id']}"
        with patch.object(invitations, "ANSWER_WAIT_SECONDS", 0):
            session.call(reminding, f"POST {path}/invite-again", ada)
        session.call(f"set{kind}Chat", f"POST {path}/chat", ada, chat)
        session.call(f"get{kind}Chat", f"GET {path}/chat", ada)


def _moderate_a_match(session: Session) -> None:
    operator = session.host.settings.operator_key
    wanted = {"game": "rock-star-legend", "seats": [{"name": "Ada"}, {"name": "Heckler"}]}
    made = session.call("createMatch", "POST /v1/matches", operator, wanted)
    path, organiser = f"/v1/matches/{made['id']}", made["organiser_token"]
    for seat, action, value in ((1, "say", "Boo!"), (0, "report", "1")):
        key = made["seats"][seat]["signing_key"]
        signature = sign(key, "action-v1", made["id"], seat, 1, action, value)
        body = {"seat": seat, "revision": 1, "action": action, "value": value}
        session.call("takeAction", f"POST {path}/actions", body=body | {"signature": signature})
    session.call("listTalk", f"GET {path}/talk", organiser)
    session.call("listReports", "GET /v1/operator/reports", operator)
    session.call("hideTalk", f"POST {path}/talk/hide", organiser, {"lines": [1]})
    dismissal = f"POST /v1/operator/matches/{made['id']}/dismiss-reports"
    session.call("dismissReports", dismissal, operator, {"lines": [1]})
    session.call("resetName", f"POST {path}/reset-name", organiser, {"what": "name", "seat": 1})


def _operate(session: Session) -> None:
    key, path, ben = session.host.settings.operator_key, "/v1/operator", "ben@example.org"
    found = session.call("searchMatches", f"GET {path}/matches?player={ben}&status=inviting", key)
    match_id, words = found["matches"][0]["id"], "250 2.0.0 Ok: queued as 4F2A1"
    logs.record_mail(session.host, "invitation", "sent", words, address=ben, match=match_id, seat=0)
    session.host.heartbeats.api_alive(session.host.now())
    session.call("readStatus", f"GET {path}/status", key)
    session.call("readMailLog", f"GET {path}/mail-log", key)
    session.call("showPlayer", f"GET {path}/player?email={ben}", key)
    for name, verb in (
        ("turnPlayerMailOn", "mail-on"),
        ("banPlayer", "ban"),
        ("unbanPlayer", "unban"),
    ):
        session.call(name, f"POST {path}/player/{verb}", key, {"email": ben})
    moving = {"email": ben, "new_email": "ben@example.net"}
    session.call("setPlayerAddress", f"POST {path}/player/set-address", key, moving)
    session.call("readActionLog", f"GET {path}/action-log", key)
    session.call("erasePlayer", f"POST {path}/player/erase", key, {"email": "ben@example.net"})


def _run_a_season(session: Session, ada: str, ben: str) -> None:
    players = [{"name": "My client"}, {"name": "Ben", "email": "ben@example.org"}]
    wanted = {"game": "rock-star-legend", "title": "Thursday club", "options": {"rounds": 2}}
    wanted |= {"rounds": 3, "table_size": 4, "players": players, "open": True}
    made = session.call("createSeason", "POST /v1/seasons", ada, wanted)
    path, organiser = f"/v1/seasons/{made['id']}", made["organiser_token"]
    session.call("joinSeason", f"POST {path}/join", ben, {"name": "Ben"})
    session.call("addMember", f"POST {path}/members", organiser, {"name": "Wah", "bot": "sensible"})
    session.call("startSeason", f"POST {path}/start", organiser)
    session.call("listSeasonSeats", f"GET {path}/seats", made["members"][0]["token"])
    session.call("endRound", f"POST {path}/end-round", organiser, {"round": 1})
    changes.advance_season(session.host, made["id"])
    table = session.call("getSeason", f"GET {path}")["rounds"][-1]["matches"][0]
    session.call("voidMatch", f"POST /v1/matches/{table}/void", ada)
    session.call("listMySeasons", "GET /v1/me/seasons", ben)
    session.call("listMyRatings", "GET /v1/me/ratings", ben)
    session.call("removeMember", f"DELETE {path}/members/2", organiser)
    session.call("resetSeasonName", f"POST {path}/reset-name", organiser, {"what": "title"})
    session.call("endSeason", f"POST {path}/end", organiser)
    session.call("createNextSeason", f"POST {path}/next", organiser)


def _shortened(value: object) -> object:
    if isinstance(value, dict):
        return {key: _shortened(inner) for key, inner in value.items()}
    if isinstance(value, list):
        most = 1 if value and isinstance(value[0], dict) else _MAX_LIST_LENGTH
        return [_shortened(inner) for inner in value[:most]]
    if isinstance(value, str) and len(value) > _MAX_TEXT_LENGTH:
        return value.partition("\n")[0] + " …"
    return value


@contextmanager
def _fixed_randomness() -> Iterator[None]:
    draw = random.Random(1).randbytes
    with (
        patch("secrets.token_bytes", draw),
        # The tests give ids a source of their own.
        patch("backline_matches.model.names.secrets.token_bytes", draw),
        patch("backline_matches.seats.rules.creation.new_secret", lambda: draw(32).hex()),
    ):
        yield


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, PrivateRedis(Path(folder)) as redis:
        SPEC.write_text(spec_text(redis.url), encoding="utf-8", newline="\n")
