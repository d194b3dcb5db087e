"""The ASGI app: reads a request, runs Flask in a thread, and holds a reader who asks to wait."""

import asyncio
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from io import BytesIO
from types import FrameType
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import msgspec
import urllib3

from backline_matches.host import Host
from backline_schemas.errors import Refusal
from backline_service import problems, waiting, wsgi
from backline_service.api.base import BODY_KEY
from backline_service.app import MAX_BODY_BYTES, body_limit
from backline_service.edge import bodies, requests
from backline_service.edge.requests import ENDED_KEY, Message, Receive, Reply, Send
from backline_service.edge.waiters import Waiters
from backline_service.waiting import THREADS, Wait

_PROBE_SECONDS = 3
_STALLED = b"The request's body did not arrive in time. Nothing was changed. Send it again.\n"


def load(own_url: str) -> "Edge":
    """The heartbeat is sent only while a request to `own_url` gets an answer."""
    return Edge(*wsgi.start(serves=partial(_answers, f"{own_url}/healthz")))


class Edge:
    def __init__(self, host: Host, app: WSGIApplication) -> None:
        self._host = host
        self._app = app
        self._threads = ThreadPoolExecutor(THREADS, "request")
        # A crowd of waiting readers queues here, not in front of other requests.
        self._reader_slots = asyncio.Semaphore(THREADS // 4)
        self._waiters = Waiters()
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
        if requests.has_body(environ):
            return await self._run_with_body(environ, receive)
        if seconds := waiting.asked_seconds(environ):
            return await self._hold(environ, seconds)
        return await self._run(environ)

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

    async def _run(self, environ: WSGIEnvironment, body: bytes = b"") -> Reply:
        environ |= {"wsgi.input": BytesIO(body), BODY_KEY: body}
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, requests.call, self._app, environ)

    async def _hold(self, environ: WSGIEnvironment, seconds: int) -> Reply:
        """Make the request again after each change, until its answer is not 304 or time is up."""
        loop = asyncio.get_running_loop()
        give_up, ended = loop.time() + seconds, environ[ENDED_KEY]
        await self._waiters.let_resolve(environ["PATH_INFO"].rpartition("/")[2])
        while True:
            async with self._reader_slots:
                since, wait = self._waiters.changes_seen, Wait()
                last = self._stopping or loop.time() >= give_up
                reply = await self._run(environ | {waiting.ENVIRON_KEY: wait})
            if not wait.topics:
                return reply
            if not last and reply.status == HTTPStatus.NOT_MODIFIED:
                left = min(give_up - loop.time(), wait.look_again_in)
                change = loop.create_task(self._waiters.wait(wait.topics, since, left))
                await asyncio.wait([change, ended], return_when=asyncio.FIRST_COMPLETED)
                if change.done():
                    continue
                # A client that has left looks just like one that has only stopped sending.
                change.cancel()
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
