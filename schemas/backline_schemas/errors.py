"""Errors. A refusal's code is public and stable."""

from collections.abc import Iterator
from contextlib import contextmanager

CODES: dict[str, tuple[int, str]] = {
    "bad-request": (400, "The request can't be understood"),
    "bad-credentials": (401, "The bearer token is missing or wrong"),
    "bad-signature": (401, "The signature doesn't match"),
    "forbidden": (403, "These credentials don't allow that"),
    "not-found": (404, "There is nothing at this address"),
    "unknown-match": (404, "There is no such match"),
    "bad-link": (404, "This link is damaged or no longer valid"),
    "method-not-allowed": (405, "This address doesn't take that method"),
    "match-not-active": (409, "The match is not being played just now"),
    "match-not-finished": (409, "The match has not finished"),
    "season-not-active": (409, "That can't be done at this stage of the season"),
    "wrong-turn": (409, "That is not the current turn"),
    "turn-closed": (409, "The turn has closed"),
    "seat-not-asked": (409, "This seat is not asked in this turn"),
    "answer-final": (409, "The answer can't be changed again"),
    "nonce-reused": (409, "The nonce was used for another move"),
    "stale-revision": (409, "The revision must rise with each signed action"),
    "wrong-standing": (409, "That can't be done with this seat now"),
    "idempotency-conflict": (409, "The idempotency key was used for another request"),
    "too-large": (413, "The body is too large"),
    "unsupported-media-type": (415, "The body has the wrong media type"),
    "malformed-json": (422, "The body is not valid JSON"),
    "invalid": (422, "A field is missing or has a wrong value"),
    "invalid-content": (422, "The card set or map has faults"),
    "choice-not-offered": (422, "That choice is not offered"),
    "impossible-plan": (422, "The plan can't be followed"),
    "rate-limited": (429, "Too many requests"),
    "internal-error": (500, "The server met a fault"),
    "unavailable": (503, "The server can't take this just now"),
}


class Refusal(Exception):  # noqa: N818 - a refusal is an answer, not an error of ours
    """A request that changed nothing. `detail` names the cause; `field` says where it lies."""

    def __init__(
        self, code: str, detail: str, *, field: str | None = None, retry_after: int | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.status, self.title = CODES[code]
        self.detail = detail
        self.field = field
        self.retry_after = retry_after


@contextmanager
def suppress_refusal(*codes: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in codes:
            raise


class SettingsError(ValueError):
    """A setting is missing or unusable. The message names it and never repeats its value."""
