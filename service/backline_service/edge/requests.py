"""One request: reading it from ASGI, calling a WSGI app, and sending the reply."""

import sys
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.test import run_wsgi_app

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

STALL_SECONDS = 15
"""For a request's headers, for its body, and for an idle connection's next request."""
ENDED_KEY = "backline.ended"
"""In a scope's state and an environ: a future that is done once the client can send no more."""
_BASE_ENVIRON = {
    "SCRIPT_NAME": "",
    "wsgi.errors": sys.stderr,
    "wsgi.input_terminated": True,
    "wsgi.multiprocess": True,
    "wsgi.multithread": True,
    "wsgi.run_once": False,
    "wsgi.version": (1, 0),
}


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def environ_of(scope: Message) -> WSGIEnvironment:
    """All but `wsgi.input`."""
    environ = _BASE_ENVIRON | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        ENDED_KEY: scope["state"][ENDED_KEY],
    }
    for raw_name, raw_value in scope["headers"]:
        header, value = raw_name.decode(), raw_value.decode("latin-1")
        # X_Forwarded_For would otherwise pass for the proxy's own X-Forwarded-For.
        if "_" in header:
            continue
        key = header.upper().replace("-", "_")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{value}" if key in environ else value
    return environ


def has_body(environ: WSGIEnvironment) -> bool:
    return "HTTP_TRANSFER_ENCODING" in environ or environ.get("CONTENT_LENGTH", "0") != "0"


def declared_length(environ: WSGIEnvironment) -> int:
    """0 for a chunked body."""
    return 0 if "HTTP_TRANSFER_ENCODING" in environ else int(environ.get("CONTENT_LENGTH", 0))


async def send_reply(send: Send, reply: Reply) -> None:
    headers = [(name.encode(), value.encode("latin-1")) for name, value in reply.headers]
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    await send({"type": "http.response.body", "body": reply.body})


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    chunks, status, headers = run_wsgi_app(app, environ, buffered=True)
    return Reply(int(status[:3]), headers.to_wsgi_list(), b"".join(chunks))
