"""The page behind a turn mail's link: showing it changes nothing, and posting makes the move."""

import time
from dataclasses import replace

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from backline_matches import hosting, links, planning, seating, talk
from backline_matches.calendar import MINUTE
from backline_matches.links import Link
from backline_matches.match import Match
from backline_matches.moves import Move, make_move
from backline_schemas import typed_text
from backline_schemas.refusals import Refusal
from backline_service.context import host
from backline_service.pages import link_forms
from backline_service.pages.link_pages import link_page, play_token

_ONWARD_SECONDS = 15 * MINUTE
_POLL_SECONDS = 0.015

pages = Blueprint("play", __name__)


@pages.get("/play/<token>")
def show(token: str) -> ResponseReturnValue:
    return link_page(*link_forms.load(token), done=request.args.get("done"))


@pages.post("/play/<token>")
def send(token: str) -> ResponseReturnValue:
    def act(link: Link) -> ResponseReturnValue:
        take = _answer_invitation if link.turn == links.INVITATION_TURN else _take_turn
        done, leads_on = take(link, request.form.get("choice", "").strip().lower())
        return _lead_on(link) if leads_on else link_forms.back_to(token, done)

    return link_forms.handle(token, act)


@pages.get("/next/<token>")
def onward(token: str) -> ResponseReturnValue:
    """Where a move leads: to the seat's next question if that has come, or else to the table."""
    match, link = link_forms.load(token, links.ONWARD)
    seat, record = match.seats[link.seat], match.record
    done = "joined" if link.turn == links.INVITATION_TURN else "moved"
    if not links.has_expired(match, link):
        if _asked_next(match, link):
            return link_forms.back_to(play_token(match, link.seat, record.turn), done)
        if _resolving(match):
            return render_template("resolving.html", match=match)
        if seat.asked_turn <= link.turn:
            link = replace(link, turn=record.turn)
    return link_page(match, link, done=done)


def _take_turn(link: Link, choice: str) -> tuple[str, bool]:
    changes, line = link_forms.plan_changes(), request.form.get("say", "").strip()
    if changes:
        hosting.limit_seat(host(), hosting.SEAT_CHANGES, link.match_id, link.seat)
    if line:
        hosting.limit_seat(host(), hosting.TALK, link.match_id, link.seat)

    def take(match: Match) -> tuple[str, bool]:
        leads_on = False
        if choice:
            accepted = make_move(match, Move(link.seat, link.turn, choice), by_link=True)
            leads_on = accepted.leads_on
            if accepted.repeat:
                return "moved", leads_on
        else:
            link_forms.require_live(match, link)
            if not (changes or line):
                raise Refusal("invalid", "Nothing was chosen. Pick one, then confirm.")
        if changes:
            planning.change_plan(match, link.seat, changes)
        if line:
            talk.say(match, link.seat, line)
        return "moved" if choice else "planned" if changes else "said", leads_on

    return link_forms.change(link, take, request.form.get("nonce", ""))


def _answer_invitation(link: Link, choice: str) -> tuple[str, bool]:
    form = request.form

    def answer(match: Match) -> tuple[str, bool]:
        if choice == "decline":
            seating.decline(match, link.seat)
            return "declined", False
        if choice != "accept":
            raise Refusal("choice-not-offered", "Choose whether to accept or decline.")
        seat = match.seats[link.seat]
        if seat.standing in ("playing", "minded"):
            return "joined", False
        if zone := form.get("time_zone", "").strip():
            seat.time_zone = typed_text.time_zone(zone, "time_zone")
        seat.moved_at = match.now
        seating.accept(match, link.seat, form.get("entropy", ""))
        if band := form.get("band", "").strip():
            talk.name_band(match, link.seat, band)
        return "joined", True

    return link_forms.change(link, answer)


def _lead_on(link: Link) -> ResponseReturnValue:
    """Give the worker a moment, so that the next page already shows what came of the move."""
    give_up = time.monotonic() + current_app.config["RESOLVE_WAIT_SECONDS"]
    while _resolving(match := host().store.load(link.match_id)) and time.monotonic() < give_up:
        time.sleep(_POLL_SECONDS)
    links.check_holder(match, link)
    token = links.link_token(
        host().keyring, links.ONWARD, match, link.seat, link.turn, _ONWARD_SECONDS
    )
    return redirect(url_for("play.onward", token=token), 303)


def _resolving(match: Match) -> bool:
    return match.record.closed and match.record.status == "active"


def _asked_next(match: Match, link: Link) -> bool:
    """Whether the open question is the very next one for this seat since the link's turn."""
    seat = match.seats[link.seat]
    return (
        link.seat in match.waiting_for
        and seat.asked_turn == match.record.turn > link.turn
        and seat.previous_asked_turn <= link.turn
    )
