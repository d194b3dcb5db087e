"""The smaller things that a player can do from a mail link."""

from collections.abc import Callable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches import attendance, hosting, links, talk
from backline_matches.links import Link
from backline_matches.match import Match
from backline_schemas.refusals import Refusal
from backline_schemas.typed_text import whole_number
from backline_service.context import host
from backline_service.pages import link_forms

pages = Blueprint("seat", __name__)


@pages.post("/play/<token>/resend")
def resend(token: str) -> ResponseReturnValue:
    def act(link: Link) -> ResponseReturnValue:
        link_forms.load(token)
        hosting.resend(host(), link.match_id, link.seat)
        return link_forms.back_to(token, "mailed")

    return link_forms.handle(token, act)


@pages.post("/play/<token>/back")
def take_back(token: str) -> ResponseReturnValue:
    """Any link of the seat will do, since it shows and plays nothing."""

    def act(link: Link) -> ResponseReturnValue:
        link_forms.change(link, lambda match: attendance.take_back(match, link.seat))
        return link_forms.back_to(token, "back")

    return link_forms.handle(token, act)


@pages.post("/play/<token>/band")
def name_band(token: str) -> ResponseReturnValue:
    band = request.form.get("band", "")
    return _while_live(token, "named", lambda match, seat: talk.name_band(match, seat, band))


@pages.post("/play/<token>/vacation")
def vacation(token: str) -> ResponseReturnValue:
    def take(match: Match, seat: int) -> None:
        attendance.take_vacation(match, seat, whole_number(request.form.get("days", ""), "days"))

    return _while_live(token, "vacation", take)


@pages.post("/play/<token>/resign")
def ask_to_resign(token: str) -> ResponseReturnValue:
    def act(link: Link) -> ResponseReturnValue:
        hosting.ask_to_confirm_resigning(host(), link_forms.load(token)[0], link.seat)
        return link_forms.back_to(token, "confirm")

    return link_forms.handle(token, act)


@pages.route("/resign/<token>", methods=["GET", "POST"])
def resign(token: str) -> ResponseReturnValue:
    match, link = link_forms.load(token, links.RESIGN)
    resigned = match.seats[link.seat].standing == "resigned"
    if not resigned and links.has_expired(match, link):
        raise Refusal("bad-link", "This confirmation has expired. You are still in the match.")
    if not resigned and request.method == "POST":
        link_forms.change(link, lambda match: attendance.resign(match, link.seat))
        resigned = True
    return render_template("resign.html", match=match, resigned=resigned)


def _while_live(token: str, done: str, action: Callable[[Match, int], None]) -> ResponseReturnValue:
    def act(link: Link) -> ResponseReturnValue:
        hosting.limit_seat(host(), hosting.TALK, link.match_id, link.seat)

        def if_live(match: Match) -> None:
            link_forms.require_live(match, link)
            action(match, link.seat)

        link_forms.change(link, if_live)
        return link_forms.back_to(token, done)

    return link_forms.handle(token, act)
