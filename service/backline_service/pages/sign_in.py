"""Signing in and out, and the page behind every link that confirms something.

Fetching it does nothing. Its button works in the browser that asked for the mail; in any other the
address must be typed too, which a scanner that presses buttons won't do.
"""

import re
from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches.auth.tokens import same
from backline_matches.people.service import accounts, keys, sign_in
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Confirmation, ConfirmedAction, Person
from backline_service.context import client, host
from backline_service.pages import cookies
from backline_service.pages.rendering import attempt, done, typed, typed_zone

pages = Blueprint("sign_in", __name__)

_OUR_PATH = re.compile(r"(/[a-z0-9-]{1,100}){1,4}")


def ask_by_mail(address: str, deed: ConfirmedAction, about: str = "", match: str = "") -> None:
    browser = cookies.browser_id()
    sign_in.mail_confirmation(host(), address, deed, about, match, browser=browser, client=client())


@pages.get("/confirm/<token>")
def show(token: str) -> ResponseReturnValue:
    return _page(sign_in.find_confirmation(host(), token))


@pages.post("/confirm/<token>")
def confirm(token: str) -> ResponseReturnValue:
    waiting = sign_in.find_confirmation(host(), token)

    def act() -> ResponseReturnValue:
        cookies.check_csrf()
        given = typed_text.name_and_address(typed("email"))[1].lower()
        if not (_asked_here(waiting) or same(given, waiting.address)):
            raise Refusal("invalid", "Type the address that this link was sent to.", field="email")
        sign_in.consume_confirmation(host(), token)
        return _ACTIONS[waiting.deed](waiting)

    return attempt(act, lambda refusal: _page(waiting, refusal))


def _asked_here(waiting: Confirmation) -> bool:
    return same(cookies.browser_id(), waiting.browser)


def _page(waiting: Confirmation, refusal: Refusal | None = None) -> str:
    return render_template(
        "confirm.html", waiting=waiting, asked_here=_asked_here(waiting), refusal=refusal
    )


def _sign_in(waiting: Confirmation) -> ResponseReturnValue:
    try:
        zone = typed_zone() or None
    except Refusal:
        # The page's script supplies it, so the person couldn't correct it here.
        zone = None
    cookies.sign_in(sign_in.begin_session(host(), waiting.address, zone))
    return redirect(waiting.about, 303)


def _mint_api_key(waiting: Confirmation) -> ResponseReturnValue:
    key = keys.mint_api_key(host(), waiting.address, waiting.about)
    return render_template("new_key.html", label=waiting.about, secrets={"API key": key})


def _mint_seat_key(waiting: Confirmation) -> ResponseReturnValue:
    seat, _, minted = keys.mint_seat_key(host(), waiting.match, waiting.address, waiting.about)
    return render_template(
        "new_key.html",
        label=waiting.about,
        secrets={"Token, to read": minted.token, "Signing key, to move": minted.signing_key},
        match_url=host().urls.table(waiting.match),
        seat=seat,
    )


def _delete_account(waiting: Confirmation) -> ResponseReturnValue:
    accounts.delete(host(), waiting.address)
    cookies.sign_out()
    return done("/", "deleted")


_ACTIONS: dict[ConfirmedAction, Callable[[Confirmation], ResponseReturnValue]] = {
    "sign-in": _sign_in,
    "api-key": _mint_api_key,
    "seat-key": _mint_seat_key,
    "delete-account": _delete_account,
}


@pages.get("/sign-in")
def form(refusal: Refusal | None = None) -> str:
    return render_template("sign_in.html", next=_next(), refusal=refusal)


@pages.post("/sign-in")
def send_link() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        cookies.check_csrf()
        address = typed_text.mail_address(typed_text.name_and_address(typed("email"))[1], "email")
        ask_by_mail(address, "sign-in", _next())
        return render_template("check_mail.html", address=address, next=_next())

    return attempt(act, form)


@pages.post("/sign-out")
@cookies.signed_in
def sign_out(person: Person) -> ResponseReturnValue:
    if "everywhere" in request.form:
        sign_in.end_all_sessions(host(), person.address)
    cookies.sign_out()
    return done("/", "signed-out")


def _next() -> str:
    wanted = request.values.get("next", "")
    return wanted if _OUR_PATH.fullmatch(wanted) else "/"
