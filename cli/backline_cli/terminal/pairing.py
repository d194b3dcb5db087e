"""Getting an API key by device code, and keeping it for next time."""

import os
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import click

from backline_cli.terminal.api import Api, RefusedError
from backline_cli.terminal.screen import Screen

_CLIENT_ID = "backline play"
_GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
_SLOW_DOWN_SECONDS = 5


def saved_key(server: str) -> str | None:
    """None if there is none, or it has been revoked."""
    with suppress(OSError):
        key = _key_file(server).read_text("utf-8").strip()
        try:
            Api(server, key).read("/v1/me")
        except RefusedError as refusal:
            if refusal.code == "bad-credentials":
                return None
            raise
        return key
    return None


def pair(server: str, screen: Screen) -> str:
    api = Api(f"{server}/v1/device")
    asked = api.post_form("/code", client_id=_CLIENT_ID)
    screen.say(f"To pair, open {asked['verification_uri_complete']}", "bold")
    screen.say(f"Or open {asked['verification_uri']} and enter the code {asked['user_code']}.")
    form = {"grant_type": _GRANT_TYPE, "device_code": asked["device_code"], "client_id": _CLIENT_ID}
    key, interval = "", asked["interval"]
    while not key:
        time.sleep(interval)
        try:
            key = api.post_form("/token", **form)["access_token"]
        except RefusedError as refusal:
            if refusal.code not in ("authorization_pending", "slow_down"):
                raise
            interval += _SLOW_DOWN_SECONDS if refusal.code == "slow_down" else 0
    screen.say(f"Paired. {_save(_key_file(server), key)} Your account page can revoke it.")
    return key


def _save(path: Path, key: str) -> str:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "w", encoding="utf-8", opener=lambda n, f: os.open(n, f, 0o600)) as file:
            file.write(key)
    except OSError as error:
        return f"The key could not be kept in {path} ({error.strerror})."
    return f"The key is kept in {path}."


def _key_file(server: str) -> Path:
    return Path(click.get_app_dir("backline"), "keys", quote(server, safe=""))
