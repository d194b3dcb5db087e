"""The few calls that `backline up` makes to its API, such as for the practice match."""

import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import urllib3

from backline_cli.local import CannotRunError
from backline_cli.local.data_dir import write_values

HOST = "127.0.0.1"

PRACTICE_GAME = "rockband-manager"
PRACTICE_TURN_SECONDS = 14 * 24 * 3600


def require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CannotRunError(
            f"Port {port} can't be used: {cause}. Choose another with --port."
        ) from None


def is_healthy(port: int) -> bool:
    try:
        call(port, "/healthz")
    except CannotRunError:
        return False
    return True


def call(port: int, path: str, body: Mapping[str, object] | None = None, key: str = "") -> Any:
    """GET, or POST if there is a body. Returns the reply's JSON, if it is JSON."""
    method = "GET" if body is None else "POST"
    url, headers = f"http://{HOST}:{port}{path}", {"Authorization": f"Bearer {key}"} if key else {}
    try:
        # Unlike urllib, urllib3 ignores any proxy named in the environment.
        with urllib3.PoolManager(retries=False, timeout=10) as http:
            response = http.request(method, url, json=body, headers=headers)
    except urllib3.exceptions.HTTPError as error:
        raise CannotRunError(f"{method} {path} failed: {error}") from None
    if response.status >= 300:
        text = response.data.decode(errors="replace")
        raise CannotRunError(f"{method} {path} answered {response.status}: {text[:300]}")
    return response.json() if "json" in response.headers.get("Content-Type", "") else None


def create_practice_match(data_dir: Path, port: int, operator_key: str) -> str | None:
    """The new match's id, or None if this directory has had its practice match."""
    record = data_dir / "practice.env"
    if record.exists():
        return None
    seats = [
        {"name": "Newcomer", "email": "newcomer@example.org"},
        {"name": "Roadie", "bot": "sensible"},
        {"name": "Promoter", "bot": "sensible"},
    ]
    body = {
        "game": PRACTICE_GAME,
        "seats": seats,
        "invite": False,
        "turn_seconds": PRACTICE_TURN_SECONDS,
    }
    match_id: str = call(port, "/v1/matches", body, operator_key)["id"]
    write_values(record, {"MATCH": match_id}, "Delete this file to get another practice match.")
    return match_id
