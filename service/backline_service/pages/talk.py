"""A match's table talk: a player mutes and reports here, and the organiser hides and resets."""

from functools import partial
from typing import cast, get_args

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches.auth.links import SeatAccess
from backline_matches.model.match import Match
from backline_matches.play.service import actions
from backline_matches.play.service.acting import ByForm, act, require_reader
from backline_matches.play.service.briefing import zone_of
from backline_matches.seasons.service import names
from backline_matches.talk import service as talk
from backline_matches.talk.rules import transcript
from backline_matches.talk.rules.lines import muted_lines
from backline_matches.talk.rules.transcript import TalkLine
from backline_schemas.errors import Refusal
from backline_schemas.records.seat import NameKind
from backline_schemas.typed_text import whole_number
from backline_service.context import host
from backline_service.pages import cookies, repeats, seat_access
from backline_service.pages.actions import seat_form
from backline_service.pages.organiser import organised_match
from backline_service.pages.rendering import attempt, done, shown_seat, typed
from backline_service.pages.seat_access import path_of

_LINES_A_PAGE = 50

pages = Blueprint("talk_pages", __name__)


@pages.get("/play/<token>/talk")
def by_link(token: str) -> ResponseReturnValue:
    return _seat_page(seat_access.by_link(token))


@pages.get("/matches/<match_id>/talk")
def signed_in(match_id: str) -> ResponseReturnValue:
    return _seat_page(seat_access.by_session(cookies.require_visitor(), match_id))


def _seat_page(access: SeatAccess, refusal: Refusal | None = None) -> str:
    match = actions.load(host(), access)
    require_reader(match, access.seat, access)
    lines = talk.read_lines(host(), match)
    return render_template(
        "talk/seat.html",
        match=match,
        access=access,
        path=path_of(access, match),
        organises=access.signed_in and match.seats[access.seat].address == match.record.organiser,
        zone=zone_of(host(), match, access.seat),
        muted=() if request.args.get("muted") else muted_lines(match, access.seat, lines),
        reported=transcript.reported_by(match, access.seat),
        refusal=refusal,
        **_newest(lines),
    )


@seat_form(pages, "/mute", _seat_page)
def mute(access: SeatAccess) -> ResponseReturnValue:
    muted = "unmute" not in request.form
    speaker = shown_seat(actions.load(host(), access), typed("mute" if muted else "unmute"), "seat")
    repeats.do_not_remember()
    act(host(), ByForm(access), actions.mute if muted else actions.unmute, speaker)
    return _done(access, "muted" if muted else "unmuted")


@seat_form(pages, "/report", _seat_page)
def report(access: SeatAccess) -> ResponseReturnValue:
    act(host(), ByForm(access), actions.report, _ticked())
    return _done(access, "reported")


@pages.get("/organise/<token>/talk")
def organiser_page(token: str, refusal: Refusal | None = None) -> str:
    match = organised_match(token)
    return render_template(
        "talk/organiser.html",
        match=match,
        path=f"/organise/{token}",
        zone=match.record.time_zone,
        refusal=refusal,
        **_newest(talk.read_lines(host(), match)),
    )


@pages.post("/organise/<token>/<any(hide, reset):control>")
def remove(token: str, control: str) -> ResponseReturnValue:
    match = organised_match(token)

    def act() -> ResponseReturnValue:
        if control == "hide":
            talk.hide_lines(host(), match.id, _ticked(), by_operator=False)
        else:
            names.reset(host(), match.id, *_picked_name(match), by_operator=False)
        return done(f"/organise/{token}/talk", "hidden" if control == "hide" else "reset")

    return attempt(act, partial(organiser_page, token))


def _newest(lines: list[TalkLine]) -> dict[str, object]:
    if before := request.args.get("before"):
        lines = [line for line in lines if line.number < whole_number(before, "before")]
    return {"lines": lines[::-1][:_LINES_A_PAGE], "has_earlier": len(lines) > _LINES_A_PAGE}


def _ticked() -> list[int]:
    if "lines" not in request.form:
        raise Refusal("invalid", "Pick at least one line.", field="lines")
    return [whole_number(each, "lines") for each in request.form.getlist("lines")]


def _picked_name(match: Match) -> tuple[NameKind, int | None]:
    what, _, seat = typed("name").partition("-")
    if what not in get_args(NameKind):
        raise Refusal("invalid", "Pick the name to reset.", field="name")
    return cast(NameKind, what), shown_seat(match, seat, "name") if seat else None


def _done(access: SeatAccess, notice: str) -> ResponseReturnValue:
    return done(f"{path_of(access, actions.load(host(), access))}/talk", notice)
