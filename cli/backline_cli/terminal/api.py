"""Requests to a Backline server."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import urllib3

Json = dict[str, Any]

_WAIT_SECONDS = 50
_TIMEOUT_SECONDS = 20
_MIN_POLL_SECONDS, _MAX_POLL_SECONDS = 0.05, 10

# Each request is safe to repeat, so POSTs are retried too.
_RETRY = urllib3.Retry(
    total=5,
    backoff_factor=0.3,
    redirect=False,
    allowed_methods=None,
    status_forcelist=(502, 503, 504),
    respect_retry_after_header=False,
    raise_on_status=False,
)


class ServerError(Exception):
    """The server can't be reached, or is not a Backline server."""


class RefusedError(Exception):
    """The server answered with a problem document, or with an OAuth error."""

    def __init__(self, detail: str, code: str = "") -> None:
        super().__init__(detail)
        self.code = code


@dataclass
class Api:
    """Each request goes to `url` and a suffix, with `token` as its bearer."""

    url: str
    token: str = ""
    _http: urllib3.PoolManager = field(
        default_factory=lambda: urllib3.PoolManager(maxsize=3), init=False
    )
    _etag_cache: dict[str, tuple[str, Json]] = field(default_factory=dict, init=False)

    def read(self, suffix: str = "") -> Json:
        headers = {}
        if suffix in self._etag_cache:
            headers["If-None-Match"] = self._etag_cache[suffix][0]
        response = self._request("GET", suffix, headers)
        if response.status == 304:
            return self._etag_cache[suffix][1]
        body = _body(response)
        if "?" not in suffix and (tag := response.headers.get("ETag")):
            self._etag_cache[suffix] = tag, body
        return body

    def wait_for_change(self, etag: str, suffix: str = "") -> None:
        """Until a read differs from this ETag. It may run in a thread beside other calls."""
        headers = {"If-None-Match": etag, "Prefer": f"wait={_WAIT_SECONDS}"}
        pause = _MIN_POLL_SECONDS
        while (response := self._request("GET", suffix, headers, wait=_WAIT_SECONDS)).status == 304:
            if "Preference-Applied" not in response.headers:
                time.sleep(pause := min(pause * 1.5, _MAX_POLL_SECONDS))

    def wait_for_events(self, after: int) -> None:
        """Table talk is an event, and leaves the match's body as it was."""
        suffix = f"/events?after={after}"
        response = self._request("GET", suffix, {})
        if not _body(response)["events"]:
            self.wait_for_change(response.headers.get("ETag", '""'), suffix)

    def etag(self, suffix: str = "") -> str:
        """Of the body that was last read."""
        return self._etag_cache[suffix][0] if suffix in self._etag_cache else '""'

    def post(self, suffix: str, body: Mapping[str, object]) -> Json:
        headers = {"Content-Type": "application/json"}
        return _body(self._request("POST", suffix, headers, json.dumps(body)))

    def post_form(self, suffix: str, **form: str) -> Json:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return _body(self._request("POST", suffix, headers, urlencode(form)))

    def _request(
        self,
        method: str,
        suffix: str,
        headers: dict[str, str],
        body: str | None = None,
        wait: int = 0,
    ) -> urllib3.BaseHTTPResponse:
        if self.token:
            headers = headers | {"Authorization": f"Bearer {self.token}"}
        try:
            return self._http.request(
                method,
                self.url + suffix,
                body=body,
                headers=headers,
                retries=_RETRY,
                timeout=_TIMEOUT_SECONDS + wait,
            )
        except urllib3.exceptions.HTTPError as error:
            cause = type(getattr(error, "reason", error)).__name__
            raise ServerError(f"The server can't be reached ({cause}).") from None


def _body(response: urllib3.BaseHTTPResponse) -> Json:
    try:
        body = {} if response.status == 204 else response.json()
    except ValueError:
        body = None
    if isinstance(body, dict) and response.status < 300:
        return body
    if isinstance(body, dict) and "detail" in body:
        raise RefusedError(body["detail"], body.get("code", ""))
    if isinstance(body, dict) and "error_description" in body:
        raise RefusedError(body["error_description"], body.get("error", ""))
    raise ServerError(f"The server answered {response.status}, and not as Backline would.")
