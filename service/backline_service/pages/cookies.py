"""Our two cookies: who is signed in, and which browser this is. Forms are bound to both."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response, after_this_request, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from backline_matches.auth.purposes import FORM, SESSION, Id
from backline_matches.model.names import is_id, new_id
from backline_matches.people.service import sign_in as people_sign_in
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_service.context import host

_SESSION, _BROWSER = "backline-session", "backline-browser"

View = Callable[..., ResponseReturnValue]


def visitor() -> Person | None:
    return people_sign_in.person_of_session(host(), _read(_SESSION))


def has_session() -> bool:
    """Whether the visitor is signed in. A cookie can outlast its session."""
    if "has_session" not in g:
        g.has_session = visitor() is not None
    return bool(g.has_session)


def has_session_cookie() -> bool:
    return bool(_read(_SESSION))


def sign_in(token: str) -> None:
    _write(_SESSION, token, SESSION.seconds)


def sign_out() -> None:
    if person := visitor():
        people_sign_in.end_session(host(), person.address, _read(_SESSION))
    _write(_SESSION, "", 0)


def sent_browser_id() -> str:
    """Empty for a browser that we have given none yet."""
    return _read(_BROWSER)


def browser_id() -> str:
    if "browser" not in g:
        g.browser = sent_browser_id()
        if not is_id(g.browser):
            g.browser = new_id()
            _write(_BROWSER, g.browser, 4 * SESSION.seconds)
    return str(g.browser)


def csrf_token() -> str:
    return host().keyring.sign(FORM, Id(_fingerprint()))


def check_csrf() -> None:
    """Under `no-referrer` browsers send `Origin: null`, so only a token can vouch for a form."""
    if host().keyring.open(FORM, request.form.get("csrf", "")) != Id(_fingerprint()):
        detail = "This form is out of date, or cookies are blocked. Load its page again."
        raise Refusal("forbidden", detail)


def sender() -> Person:
    """The signed-in person who sent this form from one of our pages."""
    person = require_visitor()
    check_csrf()
    return person


def require_visitor() -> Person:
    if person := visitor():
        return person
    raise Refusal("forbidden", "You are signed out. Sign in, then try again.")


def signed_in(view: View) -> View:
    """Hand a view the signed-in person, or send a stranger to sign in. Forms are checked."""

    @wraps(view)
    def guarded(**path: Any) -> ResponseReturnValue:
        person = sender() if request.method == "POST" else visitor()
        if person is None:
            return redirect(url_for("sign_in.form", next=request.path), 303)
        return view(person, **path)

    return guarded


def _fingerprint() -> str:
    both = f"{browser_id()}/{_read(_SESSION)}"
    return hashlib.sha256(both.encode()).hexdigest()[:24]


def _secure() -> bool:
    return host().settings.base_url.lower().startswith("https:")


def _full_name(name: str) -> str:
    if not _secure():
        return name
    # `__Host-` keeps a neighbouring subdomain from planting the cookie, but allows it no path.
    return f"__Secure-{name}" if host().urls.root else f"__Host-{name}"


def _read(name: str) -> str:
    return request.cookies.get(_full_name(name), "")


def _write(name: str, value: str, seconds: int) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            _full_name(name),
            value,
            seconds,
            path=host().urls.root or "/",
            secure=_secure(),
            httponly=True,
            samesite="Lax",
        )
        return response
