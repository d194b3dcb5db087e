"""A seat's forms other than the move. Each can be sent through a link or when signed in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches.auth import purposes
from backline_matches.auth.credentials import Creator
from backline_matches.auth.links import SeatAccess
from backline_matches.core.rules import status
from backline_matches.people.service import keys
from backline_matches.play.service import actions
from backline_matches.play.service.acting import ByForm, act, require_unexpired
from backline_matches.play.service.actions import Action, Form
from backline_matches.seats.rules.seating import Acceptance
from backline_matches.seats.service import latest_rematch, make_rematch
from backline_schemas.errors import Refusal
from backline_schemas.typed_text import MAX_NAME, one_line, whole_number
from backline_service.context import client, host
from backline_service.pages import repeats, seat_access
from backline_service.pages.match_pages import seat_page
from backline_service.pages.rendering import attempt, done, typed
from backline_service.pages.seat_access import invitation_path, path_of
from backline_service.pages.sign_in import ask_by_mail

Handler = Callable[[SeatAccess], ResponseReturnValue]

pages = Blueprint("seat", __name__)


def _table(access: SeatAccess, refusal: Refusal) -> Response:
    return seat_page(actions.load(host(), access), access, refusal=refusal)


def seat_form(
    pages: Blueprint,
    suffix: str = "",
    if_refused: Callable[[SeatAccess, Refusal], str | Response] = _table,
) -> Callable[[Handler], Handler]:
    """Take POSTs at `/play/TOKEN{suffix}` and `/matches/ID{suffix}`."""

    def register(handler: Handler) -> Handler:
        def view(token: str = "", match_id: str = "") -> ResponseReturnValue:
            access = seat_access.by_link(token) if token else seat_access.by_form(match_id)
            return attempt(lambda: handler(access), lambda no: if_refused(access, no))

        for page in ("/play/<token>", "/matches/<match_id>"):
            pages.add_url_rule(page + suffix, f"form{suffix}", view, methods=["POST"])
        return handler

    return register


def _take_action(action: Action[..., Any], form: Form, access: SeatAccess) -> ResponseReturnValue:
    # Those that send no mail only set something.
    if action.limit is not actions.RESENDS:
        repeats.do_not_remember()
    act(host(), ByForm(access), action.from_text, typed(form.field), form.field)
    return done(path_of(access, actions.load(host(), access)), form.path)


for _each in actions.TABLE:
    if _each.form:
        seat_form(pages, f"/{_each.form.path}")(partial(_take_action, _each, _each.form))


@seat_form(pages, "/leave")
def leave(access: SeatAccess) -> ResponseReturnValue:
    # The invitation's link leads here, and a mail scanner might press the button.
    if "sure" not in request.form:
        raise Refusal("invalid", "Tick the box if you mean to leave.", field="sure")
    match = act(host(), ByForm(access), actions.leave)
    if match.record.practice:
        return done(path_of(access, match), "left")
    reopened = match.seats[access.seat].standing == "open"
    return done("/" if reopened else invitation_path(match, access.seat), "left")


@seat_form(pages, "/keys")
def ask_for_key(access: SeatAccess) -> ResponseReturnValue:
    match = actions.load(host(), access)
    address = status.require_player(match, access.seat).address or ""
    ask_by_mail(address, "seat-key", one_line(typed("label"), MAX_NAME, "label"), match.id)
    return done(path_of(access, match), "asked")


@seat_form(pages, "/revoke")
def revoke_key(access: SeatAccess) -> ResponseReturnValue:
    if not access.signed_in:
        raise Refusal("forbidden", "Sign in to revoke a key.")
    match = actions.load(host(), access)
    address = match.seats[access.seat].address or ""
    keys.revoke_seat_key(host(), match.id, address, whole_number(typed("key"), "key"))
    return done(path_of(access, match), "revoked")


@seat_form(pages, "/again")
def play_again(access: SeatAccess) -> ResponseReturnValue:
    """Only a session or the last mail's link can do this. The link gets no seat in the rematch."""
    match = actions.load(host(), access)
    address = match.seats[access.seat].address
    if address is None or not access.is_current(match):
        raise Refusal("wrong-turn", "Use the link in this match's last mail, or sign in.")
    if "existing" in request.form and latest_rematch(host(), match).over:
        raise Refusal("match-not-active", "That rematch has ended. You can ask for another.")
    again = make_rematch(host(), match, Creator(address, client()))
    held = [number for number, seat in enumerate(again.seats) if seat.address == address]
    if not held and access.signed_in:
        return done(f"/matches/{again.id}", "no-seat-in-rematch")
    if access.signed_in and not again.seats[held[0]].in_play:
        act(host(), ByForm(seat_access.for_player(again, held[0])), actions.accept, Acceptance())
        return done(f"/matches/{again.id}", "joined")
    if again.record.private and not access.signed_in:
        return done(path_of(access, match), "private-rematch")
    return done(f"/matches/{again.id}", "rematch")


@pages.route("/resign/<token>", methods=["GET", "POST"])
def resign(token: str) -> ResponseReturnValue:
    access = SeatAccess(host().keyring.open_link(purposes.RESIGN, token))
    match = actions.load(host(), access)
    resigned = match.seats[access.seat].standing == "resigned"
    if not resigned:
        require_unexpired(match, access.link)
    if not resigned and request.method == "POST":
        act(host(), ByForm(access, is_confirmation=True), actions.resign)
        resigned = True
    return render_template("resign.html", match=match, resigned=resigned)
