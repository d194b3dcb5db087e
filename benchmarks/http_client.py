"""A minimal HTTP client. It shares the server's cores, so it must be cheap."""

import asyncio
import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlencode

import msgspec

from tests.harness.client import OPERATOR_KEY, signature

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
_ETAG = re.compile(rb"(?i)\r\netag: *([^\r]+)")
_JSON = "Content-Type: application/json"
_FORM = "Content-Type: application/x-www-form-urlencoded"

CONNECTION_ERRORS = (OSError, EOFError, TimeoutError)
"""What a request raises when its connection fails."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: bytes
    head: bytes

    @property
    def etag(self):
        return _ETAG.search(self.head)[1].decode()

    def json(self, *statuses):
        if self.status not in statuses:
            raise RuntimeError(f"The server answered {self.status}: {self.body[:300]!r}")
        return msgspec.json.decode(self.body)


class HttpClient:
    """One connection to a port of this machine, opened when needed."""

    def __init__(self, port):
        self.port = port
        self._reader = self._writer = None

    async def get(self, path, token=None, unless=None):
        """With an ETag as `unless`, it waits for another body."""
        headers = [f"Authorization: Bearer {token}"] if token else []
        headers += [f"If-None-Match: {unless}", "Prefer: wait=10"] if unless else []
        return await self._request("GET", path, b"", *headers)

    async def post(self, path, body, waits_as=None):
        """With a seat's token as `waits_as`, a move's answer waits until it is asked again."""
        headers = [f"Authorization: Bearer {waits_as}", "Prefer: wait=50"] if waits_as else []
        return await self._request("POST", path, msgspec.json.encode(body), _JSON, *headers)

    async def submit(self, path, **form):
        return await self._request("POST", path, urlencode(form).encode(), _FORM)

    async def create(self, game, seats, idempotency_key=None, **more):
        return await self.create_at("/v1/matches", idempotency_key, game=game, seats=seats, **more)

    async def create_at(self, path, idempotency_key, **terms):
        body = msgspec.json.encode({"invite": False, **terms})
        headers = [_JSON, f"Authorization: Bearer {OPERATOR_KEY}"]
        headers += [f"Idempotency-Key: {idempotency_key}"] if idempotency_key else []
        return await self._request("POST", path, body, *headers)

    def close(self):
        if self._writer:
            self._writer.close()
        self._reader = self._writer = None

    async def _request(self, method, path, body, *headers):
        lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", *headers]
        head = "\r\n".join([*lines, f"Content-Length: {len(body)}", ""])
        try:
            if self._writer is None:
                self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
            self._writer.write(f"{head}\r\n".encode() + body)
            headers = await self._reader.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(headers)
            content = await self._reader.readexactly(int(length[1])) if length else b""
        except BaseException:
            self.close()
            raise
        return Reply(int(headers[9:12]), content, headers)


def signed_move(match_id, seat, signing_key, turn, choice):
    nonce = secrets.token_hex(8)
    mac = signature(signing_key, "v1", match_id, seat, turn, choice, nonce)
    return {"seat": seat, "turn": turn, "choice": choice, "nonce": nonce, "signature": mac}
