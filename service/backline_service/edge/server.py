"""The ASGI app: reads a request, runs Flask in a thread, and holds a client who asks to wait."""

import asyncio
import logging
import re
import signal
import threading
from functools import partial
from http import HTTPStatus
from io import BytesIO
from types import FrameType
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import msgspec
import urllib3

from backline_matches.host import Host
from backline_matches.model.match import Match
from backline_schemas.errors import Refusal
from backline_service import problems, waiting, wsgi
from backline_service.api.base import BODY_KEY
from backline_service.app import MAX_BODY_BYTES, body_limit
from backline_service.edge import bodies, requests
from backline_service.edge.requests import ENDED_KEY, Message, Receive, Reply, Send
from backline_service.edge.threads import Readers, Threads
from backline_service.edge.waiters import Waiters
from backline_service.waiting import NextView, Wait

log = logging.getLogger(__name__)

_MATCH_PATH = re.compile(r"/v1/matches/([a-z0-9]+)(?:/events)?\Z")
_PROBE_SECONDS = 3
_STALLED = b"The request's body did not arrive in time. Nothing was changed. Send it again.\n"


def load(own_url: str) -> "Edge":
    """The heartbeat is sent only while a request to `own_url` gets an answer."""
    return Edge(*wsgi.start(serves=partial(_answers, f"{own_url}/healthz")))


class Edge:
    def __init__(self, host: Host, app: WSGIApplication) -> None:
        self._host = host
        self._app = app
        self._threads = Threads()
        self._waiters = Waiters()
        self._readers = Readers(host, self._threads, self._waiters)
        self._ordinary_bodies = bodies.Budget(bodies.ORDINARY_BUDGET_BYTES)
        self._mail_bodies = bodies.Budget(bodies.MAIL_BUDGET_BYTES, trusted=True)
        self._started = self._stopping = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not self._started:
            self._start(asyncio.get_running_loop())
        await requests.send_reply(send, await self._answer(requests.environ_of(scope), receive))

    def _start(self, loop: asyncio.AbstractEventLoop) -> None:
        self._started = True
        follow = partial(self._waiters.follow, self._host.redis, loop)
        threading.Thread(target=follow, name="changes", daemon=True).start()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, partial(self._stop, loop, signal.getsignal(number)))

    def _stop(
        self, loop: asyncio.AbstractEventLoop, uvicorns: Any, number: int, frame: FrameType | None
    ) -> None:
        """Answer the waiting readers, as uvicorn lets every request finish before it exits."""
        self._stopping = True
        loop.call_soon_threadsafe(self._waiters.wake, None)
        uvicorns(number, frame)

    async def _answer(self, environ: WSGIEnvironment, receive: Receive) -> Reply:
        seconds = waiting.asked_seconds(environ)
        if not requests.has_body(environ):
            is_held = seconds and environ["REQUEST_METHOD"] != "POST"
            return await (self._hold_read(environ, seconds) if is_held else self._run(environ))
        if not seconds:
            return await self._run_with_body(environ, receive)
        since, wait = self._waiters.changes_seen, Wait()
        reply = await self._run_with_body(environ | {waiting.ENVIRON_KEY: wait}, receive)
        if wait.next_view and reply.status == HTTPStatus.ACCEPTED:
            body = await self._hold_move(wait.next_view, since, seconds, environ[ENDED_KEY])
            return _as_preferred(_with_body(reply, body) if body else reply, seconds)
        return reply

    async def _run_with_body(self, environ: WSGIEnvironment, receive: Receive) -> Reply:
        length, limit = requests.declared_length(environ), body_limit(self._host.settings, environ)
        if length > limit:
            # The app refuses it by its headers alone.
            return await self._run(environ)
        is_large = (length or limit) > MAX_BODY_BYTES
        budget = self._mail_bodies if is_large else self._ordinary_bodies
        try:
            async with budget.read(receive, environ, limit) as body:
                # Werkzeug would cut a chunked form short at the limit, and not refuse it.
                environ.pop("HTTP_TRANSFER_ENCODING", None)
                return await self._run(environ | {"CONTENT_LENGTH": str(len(body))}, body)
        except TimeoutError:
            return _last_reply(HTTPStatus.REQUEST_TIMEOUT, {"Content-Type": "text/plain"}, _STALLED)
        except Refusal as refusal:
            return _refused(refusal, environ)

    def _run(self, environ: WSGIEnvironment, body: bytes = b"") -> asyncio.Future[Reply]:
        return self._threads.run(partial(self._call, environ, body))

    def _call(self, environ: WSGIEnvironment, body: bytes = b"") -> Reply:
        return requests.call(self._app, environ | {"wsgi.input": BytesIO(body), BODY_KEY: body})

    async def _hold_read(self, environ: WSGIEnvironment, seconds: int) -> Reply:
        """Make the request again after each change, until its answer is not 304 or time is up."""
        loop = asyncio.get_running_loop()
        give_up, ended = loop.time() + seconds, environ[ENDED_KEY]
        match_id = found[1] if (found := _MATCH_PATH.search(environ["PATH_INFO"])) else ""

        def read(match: Match | None) -> tuple[Reply, Wait]:
            wait = Wait()
            return self._call(environ | {waiting.ENVIRON_KEY: wait, waiting.MATCH_KEY: match}), wait

        await self._waiters.let_resolve(environ["PATH_INFO"].rpartition("/")[2], ended)
        while True:
            since, (reply, wait) = await self._readers.run(match_id, read)
            if not wait.topics:
                return reply
            left = give_up - loop.time()
            if reply.status != HTTPStatus.NOT_MODIFIED or self._stopping or left <= 0:
                break
            changed = await self._waiters.wait(
                wait.topics, since, min(left, wait.look_again_in), ended
            )
            if ended.done() or not (changed or wait.look_again_in < left):
                break
        return _as_preferred(reply, seconds)

    async def _hold_move(
        self, view: NextView, since: int, seconds: int, ended: asyncio.Future[None]
    ) -> bytes | None:
        """The stored move's answer with its next view, or None to send it without one."""
        loop = asyncio.get_running_loop()
        give_up, is_due = loop.time() + seconds, view.is_due
        while not self._stopping:
            if not is_due:
                left = give_up - loop.time()
                is_due = left <= 0 or not await self._waiters.wait([view.topic], since, left, ended)
            if ended.done():
                break
            try:
                since, (is_due, body) = await self._readers.run(
                    view.match_id, partial(view.look, is_due)
                )
            except Exception:
                log.exception("Could not add the next view to a move's answer")
                break
            if is_due:
                return body
        return None


def _with_body(reply: Reply, body: bytes) -> Reply:
    headers = [header for header in reply.headers if header[0] != "Content-Length"]
    return Reply(reply.status, [*headers, ("Content-Length", str(len(body)))], body)


def _as_preferred(reply: Reply, seconds: int) -> Reply:
    reply.headers.append(("Preference-Applied", f"wait={seconds}"))
    return reply


def _refused(refusal: Refusal, environ: WSGIEnvironment) -> Reply:
    """Made without Flask, so that a crowd of refusals takes no thread."""
    kind, body = "text/plain", f"{refusal.detail}\n".encode()
    if "/v1/" in environ["PATH_INFO"]:
        kind, body = "application/problem+json", msgspec.json.encode(problems.document(refusal))
    headers = {
        "Content-Type": kind,
        "Access-Control-Allow-Origin": "*",
        "Access-Control-Expose-Headers": "Retry-After",
    }
    if refusal.retry_after:
        headers["Retry-After"] = str(refusal.retry_after)
    return _last_reply(refusal.status, headers, body)


def _last_reply(status: int, headers: dict[str, str], body: bytes) -> Reply:
    framing = {"Content-Length": str(len(body)), "Connection": "close"}
    return Reply(status, [*(headers | framing).items()], body)


def _answers(url: str) -> bool:
    """On a new connection each time, as a player's would be."""
    try:
        with urllib3.PoolManager(retries=False, timeout=_PROBE_SECONDS) as http:
            return http.request("GET", url).status == HTTPStatus.OK
    except urllib3.exceptions.HTTPError:
        return False
