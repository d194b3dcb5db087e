"""A person's mail settings, behind the link at the foot of every mail.

That link gets forwarded, so these pages lead to no seat, and a new address is confirmed by mail.
"""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from backline_matches.auth import purposes
from backline_matches.notifications.rules import timing
from backline_matches.people.service import address_change, mail_settings, sign_in
from backline_matches.people.service.mail_settings import Preferences
from backline_matches.replies.service import held
from backline_schemas import typed_text
from backline_schemas.errors import Refusal
from backline_schemas.records.people import Person
from backline_service.context import client, host
from backline_service.pages import cookies, repeats
from backline_service.pages.rendering import attempt, done, typed, typed_zone

pages = Blueprint("mail_settings", __name__, url_prefix="/mail")

_NOTICES = {
    "mail-saved": "Your settings are saved.",
    "resent": "Your waiting turns are on their way.",
    "none-waiting": "No turn is waiting for you.",
    "resubscribed": "Your mail is on again, and any waiting turns are on their way.",
    "disallowed": "Replies from that address must be confirmed again.",
    "move": "We have mailed you a link for changing your address.",
}


@pages.get("/<token>")
def show(token: str) -> str:
    if page := _for_unknown_holder(token):
        return page
    return _page(token, notice=_NOTICES.get(request.args.get("done", "")))


@pages.post("/<token>")
def save(token: str) -> ResponseReturnValue:
    def act(address: str) -> str:
        repeats.do_not_remember()
        mail_settings.save(host(), address, _preferences(_person(token)))
        return "mail-saved"

    return _handle(token, act)


@pages.post("/<token>/resend")
def resend(token: str) -> ResponseReturnValue:
    def act(address: str) -> str:
        return "resent" if mail_settings.resend_waiting_turns(host(), address) else "none-waiting"

    return _handle(token, act)


@pages.post("/<token>/resubscribe")
def resubscribe(token: str) -> ResponseReturnValue:
    def act(address: str) -> str:
        repeats.do_not_remember()
        mail_settings.resubscribe(host(), address)
        return "resubscribed"

    return _handle(token, act)


@pages.post("/<token>/move")
def ask_to_move(token: str) -> ResponseReturnValue:
    def act(address: str) -> str:
        address_change.ask_old_address(host(), address)
        return "move"

    return _handle(token, act)


@pages.post("/<token>/senders")
def disallow_sender(token: str) -> ResponseReturnValue:
    def act(address: str) -> str:
        held.disallow_sender(host(), address, request.form.get("sender", ""))
        return "disallowed"

    return _handle(token, act)


@pages.route("/reply/<token>", methods=["GET", "POST"])
def held_reply(token: str) -> str:
    if request.method == "POST":
        held.confirm(host(), token, allow_sender="allow" in request.form)
    return render_template("mail_settings/held_reply.html", reply=held.find(host(), token))


@pages.route("/<token>/unsubscribe", methods=["GET", "POST"])
def unsubscribe(token: str) -> str:
    """Also the target of a mail program's one-click POST, which must not be redirected."""
    if page := _for_unknown_holder(token, unsubscribes=True):
        return page
    if request.method == "POST":
        repeats.do_not_remember()
        mail_settings.unsubscribe(host(), _person(token).address)
    person, cost = _person(token), mail_settings.WHILE_UNSUBSCRIBED
    return render_template("mail_settings/unsubscribe.html", token=token, person=person, cost=cost)


@pages.route("/<token>/invitations", methods=["GET", "POST"])
def invitations(token: str) -> str:
    if page := _for_unknown_holder(token):
        return page
    if request.method == "POST":
        repeats.do_not_remember()
        refuses = "allow" not in request.form
        mail_settings.refuse_invitations(host(), _person(token).address, refuses)
    return render_template("mail_settings/invitations.html", token=token, person=_person(token))


@pages.route("/from/<token>", methods=["GET", "POST"])
def old_address(token: str) -> ResponseReturnValue:
    person = mail_settings.person_changing_address(host(), purposes.OLD_ADDRESS, token)

    def page(refusal: Refusal | None = None) -> str:
        return render_template("mail_settings/old_address.html", person=person, refusal=refusal)

    def ask() -> str:
        new = request.form.get("address", "")
        address_change.ask_new_address(host(), person.address, new, client())
        return page()

    return attempt(ask, page) if request.method == "POST" else page()


@pages.route("/to/<token>", methods=["GET", "POST"])
def new_address(token: str) -> ResponseReturnValue:
    """Anyone can have this link sent to a stranger, whose mail scanner may press its button.

    That must not give them the stranger's account. So only a browser that holds both the link and
    the old sign-in stays signed in, and in any other the keys move only if the address is typed.
    """
    person, visitor = (
        mail_settings.person_changing_address(host(), purposes.NEW_ADDRESS, token),
        cookies.visitor(),
    )
    follows = visitor is not None and visitor.address == person.address
    must_type = bool(person.api_keys) and not follows

    def page(refusal: Refusal | None = None, left_behind: int | None = None) -> str:
        return render_template(
            "mail_settings/new_address.html",
            person=person,
            follows=follows,
            must_type=must_type,
            left_behind=left_behind,
            refusal=refusal,
        )

    def move() -> str:
        if must_type and typed_text.name_and_address(typed("old"))[1].lower() != person.address:
            raise Refusal("invalid", "Type the address that you are moving from.", field="old")
        new = person.moving_to or ""
        left_behind = address_change.complete(host(), person, new)
        if follows:
            cookies.sign_in(sign_in.begin_session(host(), new))
        return page(left_behind=left_behind)

    return attempt(move, page) if request.method == "POST" else page()


def _for_unknown_holder(token: str, unsubscribes: bool = False) -> str | None:
    """Opting out still works once we have forgotten the address, but nothing else does."""
    if (person_id := mail_settings.unknown_holder(host(), token)) is None:
        return None
    if is_done := request.method == "POST":
        mail_settings.opt_out_unknown(host(), person_id, unsubscribed=unsubscribes)
    return render_template(
        "mail_settings/forgotten.html", token=token, is_done=is_done, unsubscribes=unsubscribes
    )


def _person(token: str) -> Person:
    return mail_settings.person_of_settings_link(host(), token)


def _handle(token: str, act: Callable[[str], str]) -> ResponseReturnValue:
    person = _person(token)

    def apply() -> ResponseReturnValue:
        if mail_settings.is_retired(host(), person):
            raise Refusal("wrong-standing", "This link is from before a change of address.")
        return done(url_for(".show", token=token), act(person.address))

    return attempt(apply, lambda refusal: _page(token, refusal=refusal))


def _page(token: str, notice: str | None = None, refusal: Refusal | None = None) -> str:
    person = _person(token)
    return render_template(
        "mail_settings/settings.html",
        token=token,
        person=person,
        form=request.form if refusal and refusal.field else _as_form(person),
        stopped=timing.gets_no_mail(person),
        cost=mail_settings.WHILE_UNSUBSCRIBED,
        retired=mail_settings.is_retired(host(), person),
        notice=notice,
        refusal=refusal,
    )


def _as_form(person: Person) -> dict[str, str]:
    quiet_from, quiet_until = person.quiet_hours or (None, None)
    hours = {"digest": person.digest_hour, "quiet_from": quiet_from, "quiet_until": quiet_until}
    return {name: "" if hour is None else str(hour) for name, hour in hours.items()} | {
        "summaries": "on" if person.summaries else "",
        "preselect": "on" if person.preselect else "",
        "no_receipts": "" if person.plain_receipts else "on",
    }


def _preferences(person: Person) -> Preferences:
    form = request.form
    start, end, digest = _hour("quiet_from"), _hour("quiet_until"), _hour("digest")
    if (start is None) != (end is None):
        raise Refusal("invalid", mail_settings.QUIET_HOURS_RULE, field="quiet_until")
    zone = typed_zone(person.time_zone)
    return Preferences(
        summaries=bool(form.get("summaries")),
        digest_hour=digest,
        quiet_hours=None if start is None or end is None else (start, end),
        time_zone=zone or None,
        preselect=bool(form.get("preselect")),
        plain_receipts=not form.get("no_receipts"),
    )


def _hour(field: str) -> int | None:
    text = request.form.get(field, "").strip()
    hour = typed_text.whole_number(text, field) if text else None
    if hour is not None and hour > 23:
        raise Refusal("invalid", "An hour is from 0 to 23.", field=field)
    return hour
