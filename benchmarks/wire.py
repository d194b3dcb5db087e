"""The least HTTP client that will do. It shares the server's cores, so it must be cheap."""

import asyncio
import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlencode

import msgspec

from tests.harness.client import OPERATOR_KEY, signature

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")

BROKEN = (OSError, EOFError, TimeoutError)
"""What a request raises when its connection fails."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: bytes

    def json(self, *statuses):
        if self.status not in statuses:
            raise RuntimeError(f"The server answered {self.status}: {self.body[:300]!r}")
        return msgspec.json.decode(self.body)


class Wire:
    """One connection to a port of this machine, opened when needed."""

    def __init__(self, port):
        self.port = port
        self._reader = self._writer = None

    async def get(self, path, token=None):
        return await self._request("GET", path, token)

    async def post(self, path, body, token=None):
        return await self._request("POST", path, token, msgspec.json.encode(body), "json")

    async def submit(self, path, **form):
        body = urlencode(form).encode()
        return await self._request("POST", path, None, body, "x-www-form-urlencoded")

    async def create(self, game, seats, **more):
        body = {"game": game, "seats": seats, "invite": False, **more}
        return await self.post("/v1/matches", body, OPERATOR_KEY)

    def close(self):
        if self._writer:
            self._writer.close()
        self._reader = self._writer = None

    async def _request(self, method, path, token, body=b"", kind=None):
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
        if token:
            head += f"Authorization: Bearer {token}\r\n"
        if kind:
            head += f"Content-Type: application/{kind}\r\nContent-Length: {len(body)}\r\n"
        try:
            if self._writer is None:
                self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
            self._writer.write(f"{head}\r\n".encode() + body)
            headers = await self._reader.readuntil(b"\r\n\r\n")
            content = await self._reader.readexactly(int(_LENGTH.search(headers)[1]))
        except BaseException:
            self.close()
            raise
        return Reply(int(headers[9:12]), content)


def signed_move(match_id, seat, signing_key, turn, choice):
    nonce = secrets.token_hex(8)
    mac = signature(signing_key, "v1", match_id, seat, turn, choice, nonce)
    return {"seat": seat, "turn": turn, "choice": choice, "nonce": nonce, "signature": mac}
