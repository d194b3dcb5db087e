"""One client's connection: uvicorn's HTTP/1.1, with bounds, and answers for a half-closed client.

It builds on uvicorn's internals, so pyproject.toml allows only one minor version.
"""

import asyncio
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from backline_service.edge.requests import ENDED_KEY, Message

_MAX_HEADER_BYTES = 64 * 1024
_MAX_HEADERS = 100
_SLICE_BYTES = 4096
"""Parsed at a time, so that the bounds are checked often."""
_TOO_LARGE = b"The request's headers are too many or too long.\n"
_MALFORMED = b"This is not valid HTTP/1.1. Check the method, the headers and the URL's escapes.\n"


class Connection(HttpToolsProtocol):
    def __init__(self, *, max_connections: int, **uvicorns: Any) -> None:
        super().__init__(**uvicorns)
        self._max_connections = max_connections
        self._ended = self.loop.create_future()
        self.app_state = {ENDED_KEY: self._ended}
        self._running: RequestResponseCycle | None = None
        self._unparsed = b""
        self._header_bytes = 0
        self._in_body = False
        self.headers = []

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Uvicorn times only the pause after an answer, and only until the next byte.
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )
        if len(self.connections) > self._max_connections or not self.client:
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._unset_keepalive_if_required()
        # Uvicorn tells only the last of several pipelined requests.
        if self._running:
            self._running.disconnected = True
        self._end()

    def eof_received(self) -> bool:  # type: ignore[override]
        """True keeps the sending side open."""
        return self._end()

    def data_received(self, data: bytes) -> None:
        """Parsing stops while a pipelined request waits, as uvicorn would queue any number."""
        data, at = self._unparsed + data, 0
        while at < len(data) and not self.pipeline and not self._ended.done():
            self._parse(data[at : at + _SLICE_BYTES])
            at += _SLICE_BYTES
        self._unparsed = b"" if self._ended.done() else data[at:]
        if self.pipeline:
            self.flow.pause_reading()

    def on_header(self, name: bytes, value: bytes) -> None:
        # A trailer would otherwise pass for a header that the proxy had checked.
        if not self._in_body:
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        if len(self.headers) > _MAX_HEADERS:
            raise httptools.HttpParserError
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self._unset_keepalive_if_required()
            self._header_bytes, self._in_body = 0, True

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._in_body:
            self._in_body = False
            super().on_message_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if not self.transport.is_closing():
            self.data_received(b"")

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        def is_cut_short() -> bool:
            return self._ended.done() and cycle.more_body

        async def receive() -> Message:
            message = {} if is_cut_short() else dict(await cycle.receive())
            if self.pipeline:
                self.flow.pause_reading()
            return message if message and not is_cut_short() else {"type": "http.disconnect"}

        self._running = cycle
        super()._start_asgi_task(cycle, lambda scope, _, send: app(scope, receive, send))

    def _parse(self, data: bytes) -> None:
        self._header_bytes += len(data)
        broken = False
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if not (broken := self.parser.get_method() == b"CONNECT"):
                self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            broken = True
        if self._header_bytes > _MAX_HEADER_BYTES or len(self.headers) > _MAX_HEADERS:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, _TOO_LARGE)
        elif broken:
            self._refuse(HTTPStatus.BAD_REQUEST, _MALFORMED)

    def _decline_upgrade(self, rest: bytes) -> None:
        """Parse the request again without its offer of HTTP/2, for which httptools skips a body."""
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [b":".join(header) for header in self.headers if header[0] != b"upgrade"]
        self.parser, self._header_bytes = httptools.HttpRequestParser(self), 0
        self._parse(b"\r\n".join([*lines, b"", rest]))

    def _refuse(self, status: HTTPStatus, text: bytes) -> None:
        if self._end() or self.transport.is_closing():
            return
        if not self._in_body:
            head = b"content-type: text/plain\r\ncontent-length: %d\r\nconnection: close\r\n\r\n"
            self.transport.write(STATUS_LINE[status] + head % len(text) + text)
        self.transport.close()

    def _end(self) -> bool:
        """Take no more requests. True if an answer is owed, after which the connection closes."""
        if not self._ended.done():
            self._ended.set_result(None)
        if not self.cycle or self.cycle.response_complete:
            return False
        self.cycle.keep_alive = False
        self.cycle.message_event.set()
        return True
