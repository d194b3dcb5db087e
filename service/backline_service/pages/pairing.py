"""Entering an app's code, and approving or refusing the app."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches.people.service import pairing
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_service.context import client, host
from backline_service.pages import cookies
from backline_service.pages.rendering import attempt, typed

pages = Blueprint("pairing", __name__)


@pages.get("/device")
def enter_code() -> ResponseReturnValue:
    if "user_code" not in request.args:
        return _form()
    return _open(request.args["user_code"])


@pages.get("/device/<code>")
def show(code: str) -> ResponseReturnValue:
    # Signing in leads back only to a path in lower case.
    return _ask(code=code) if code.isalpha() and code.islower() else _open(code)


@pages.post("/device/<code>")
@cookies.signed_in
def answer(person: Person, code: str) -> ResponseReturnValue:
    approves = "refuse" not in request.form

    def act() -> str:
        pairing.answer(host(), person.address, typed("approval"), approves=approves)
        return render_template("pairing.html", approves=approves)

    return attempt(act, _form)


@cookies.signed_in
def _ask(person: Person, code: str) -> ResponseReturnValue:
    def page() -> str:
        asked = pairing.look_up(host(), person.address, pairing.read_code(code), client())
        return render_template("pairing.html", asked=asked, person=person)

    return attempt(page, lambda refusal: _form(refusal, code))


def _open(code: str) -> ResponseReturnValue:
    return attempt(
        lambda: redirect(f"/device/{pairing.read_code(code)}", 303),
        lambda refusal: _form(refusal, code),
    )


def _form(refusal: Refusal | None = None, code: str = "") -> str:
    return render_template("pairing.html", refusal=refusal, code=code.upper())
