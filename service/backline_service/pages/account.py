"""The account page and its forms."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches.chats.service import set_pings
from backline_matches.core.rules.vacations import ALLOWANCE_DAYS
from backline_matches.people.service import accounts, keys
from backline_matches.people.service import mail_settings as people_mail_settings
from backline_matches.play.service import vacations
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.people import MAX_VACATION_DAYS, Person
from backline_service.context import host
from backline_service.pages import cookies, repeats
from backline_service.pages.rendering import attachment, attempt, done, typed
from backline_service.pages.sign_in import ask_by_mail

pages = Blueprint("account", __name__)

Change = Callable[[Person], str]


def _form(suffix: str) -> Callable[[Change], Change]:
    """Route one of the page's forms. Its handler returns the notice of what was done."""

    def register(handler: Change) -> Change:
        def view(person: Person) -> ResponseReturnValue:
            def act() -> ResponseReturnValue:
                accounts.count_change(host(), person.address)
                return done("/account", handler(person))

            return attempt(act, partial(_page, person))

        guarded = cookies.signed_in(view)
        pages.add_url_rule(f"/account/{suffix}", handler.__name__, guarded, methods=["POST"])
        return handler

    return register


@pages.get("/account")
@cookies.signed_in
def show(person: Person) -> ResponseReturnValue:
    return _page(person)


@pages.get("/account/mail")
@cookies.signed_in
def mail_settings(person: Person) -> ResponseReturnValue:
    url = people_mail_settings.url_for_person(host(), person)
    return redirect(url.removeprefix(host().urls.base), 303)


@pages.get("/account/data")
@cookies.signed_in
def download(person: Person) -> ResponseReturnValue:
    return attachment("backline.json", accounts.download(host(), person))


@_form("name")
def rename(person: Person) -> str:
    repeats.do_not_remember()
    accounts.rename(host(), person.address, typed("name"))
    return "renamed"


@_form("vacation")
def vacation(person: Person) -> str:
    repeats.do_not_remember()
    days = typed_text.whole_number(typed("days"), "days")
    vacations.take(host(), person.address, days)
    return "vacation"


@_form("pings")
def pings(person: Person) -> str:
    repeats.do_not_remember()
    url = "" if "remove" in request.form else typed("url")
    if not url and "remove" not in request.form:
        raise Refusal("invalid", "Paste the address to ping.", field="url")
    return "pings-set" if set_pings(host(), person, url) else "pings-removed"


@_form("keys")
def ask_for_key(person: Person) -> str:
    ask_by_mail(person.address, "api-key", keys.checked_label(person, typed("label")))
    return "asked"


@_form("revoke")
def revoke_key(person: Person) -> str:
    keys.revoke_api_key(host(), person.address, typed("key"))
    return "revoked"


@_form("delete")
def ask_to_delete(person: Person) -> str:
    ask_by_mail(person.address, "delete-account")
    return "asked"


def _page(person: Person, refusal: Refusal | None = None) -> str:
    return render_template(
        "account.html",
        person=person,
        away_until=vacations.away_until(host(), person.address),
        running_out=vacations.running_out(host(), person.address),
        allowance=ALLOWANCE_DAYS,
        longest_vacation=MAX_VACATION_DAYS,
        refusal=refusal,
    )
