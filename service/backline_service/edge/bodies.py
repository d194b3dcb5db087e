"""Reading request bodies, within a bound on all that one process holds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from wsgiref.types import WSGIEnvironment

from backline_schemas.errors import Refusal
from backline_service.edge import requests
from backline_service.edge.requests import Receive

ORDINARY_BUDGET_BYTES = 16 * 1024 * 1024
"""A kilobyte for each connection, so a body as small as a move is never the largest when full."""
MAIL_BUDGET_BYTES = 128 * 1024 * 1024
"""For the large bodies that only the inbound key may send."""
_MIN_BYTES_A_SECOND = 8 * 1024
_RETRY_SECONDS = 10


class _Upload:
    def __init__(self, receive: Receive, length: int, limit: int) -> None:
        """`length` is 0 for a chunked body."""
        self.body = BytesIO()
        self.counted = self.received = 0
        self.dropped = False
        self.more = True
        self._receive = receive
        self._enough = length or limit + 1
        self._began = asyncio.get_running_loop().time()
        self._waiting: asyncio.Timeout | None = None

    async def next_chunk(self) -> bytes:
        """Raises `TimeoutError` if the body stalls or drips, or is dropped meanwhile."""
        earned = self._began + self.received / _MIN_BYTES_A_SECOND
        give_up = min(earned, asyncio.get_running_loop().time()) + requests.STALL_SECONDS
        try:
            async with asyncio.timeout_at(give_up) as self._waiting:
                message = await self._receive()
        finally:
            self._waiting = None
        if message["type"] == "http.disconnect":
            detail = "The body ended early, or has a broken chunk. Nothing was changed."
            raise Refusal("bad-request", detail)
        chunk: bytes = message["body"]
        self.received += len(chunk)
        self.more = message["more_body"] and self.received < self._enough
        return chunk

    def interrupt(self) -> None:
        if self._waiting and not self._waiting.expired():
            self._waiting.reschedule(0)


class Budget:
    """Holds up to `size` bytes of bodies. Past that, it drops the largest that is unfinished.

    Refusing the newest instead would let stalled uploads keep everyone else out.

    A `trusted` sender's Content-Length is counted before the body comes. If that sender is refused,
    the rest is read and discarded: closing on unread bytes would reset the connection and lose the
    answer.
    """

    def __init__(self, size: int, *, trusted: bool = False) -> None:
        self._free = size
        self._trusted = trusted
        self._unfinished: dict[_Upload, None] = {}

    @asynccontextmanager
    async def read(
        self, receive: Receive, environ: WSGIEnvironment, limit: int
    ) -> AsyncIterator[bytes]:
        """The body, which counts until the block ends. It stops soon after `limit` bytes.

        Raises a `Refusal` if it is broken or there is no room, and `TimeoutError` if it stalls.
        """
        length = requests.declared_length(environ)
        upload = _Upload(receive, length, limit)
        self._unfinished[upload] = None
        try:
            self._count(upload, length if self._trusted else 0)
            await self._fill(upload)
            if upload.dropped:
                unsent = not upload.received and "HTTP_EXPECT" in environ
                with suppress(TimeoutError):
                    while self._trusted and upload.more and not unsent:
                        await upload.next_chunk()
                detail = "Too much is being uploaded just now. Nothing was changed. Send it again."
                raise Refusal("unavailable", detail, retry_after=_RETRY_SECONDS)
            del self._unfinished[upload]
            yield upload.body.getvalue()
        finally:
            self._release(upload)

    async def _fill(self, upload: _Upload) -> None:
        try:
            while upload.more and not upload.dropped:
                chunk = await upload.next_chunk()
                self._count(upload, upload.received)
                if not upload.dropped:
                    upload.body.write(chunk)
                # Otherwise a stalled upload would hold its last chunk twice.
                del chunk
        except TimeoutError:
            if not upload.dropped:
                raise

    def _count(self, upload: _Upload, size: int) -> None:
        if upload.dropped or size <= upload.counted:
            return
        self._free -= size - upload.counted
        upload.counted = size
        while self._free < 0:
            # Among equals the newest goes, so that the others can finish.
            largest = max(reversed(self._unfinished), key=lambda each: each.counted)
            largest.dropped = True
            self._release(largest)
            if not self._trusted:
                largest.interrupt()

    def _release(self, upload: _Upload) -> None:
        self._unfinished.pop(upload, None)
        self._free += upload.counted
        upload.counted = 0
        upload.body.close()
