"""Looking back on a match: its replay, its export and a player's receipts."""

from dataclasses import replace

import msgspec
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from backline_matches.audit import service as audit
from backline_matches.audit.rules import receipts, replay
from backline_matches.core.service import load_match
from backline_matches.model.match import Match, seat_of
from backline_matches.play.service import actions
from backline_matches.talk.rules import lines
from backline_schemas.errors import Refusal
from backline_schemas.typed_text import whole_number
from backline_service.context import client, host
from backline_service.pages import cookies, seat_access
from backline_service.pages.match_pages import final_chart, require_viewer, table_of
from backline_service.pages.rendering import attachment

pages = Blueprint("audit", __name__)


@pages.get("/play/<token>/replay")
@pages.get("/matches/<match_id>/replay")
def show(token: str = "", match_id: str = "") -> ResponseReturnValue:
    """A link opens no more of it than the match's id does. It only says whose mutes hold."""
    access = seat_access.by_link(token) if token else None
    match = actions.load(host(), access) if access else load_match(host(), match_id)
    person = require_viewer(match)
    own = seat_of(match, person.address) if person else None
    listener = access.seat if access else own
    reader = _reader(match, own)
    last = replay.last_turn(match)
    turn = whole_number(request.args.get("turn") or "0", "turn")
    retold = audit.past_turn(host(), match, turn, reader, client())
    return render_template(
        "replay.html",
        match=match,
        turn=turn,
        last=last,
        reader=reader,
        own=own,
        laid_open=replay.secrets_are_public(match),
        retold=replace(retold, story=lines.heard(match, listener, retold.story)),
        stage=retold.view and match.game.stage(retold.view),
        table=retold.view and table_of(match, retold.view, listener),
        panels=retold.view and match.game.panels(retold.view, match.names),
        chart=final_chart(match) if turn == last else None,
    )


def _reader(match: Match, own: int | None) -> int | None:
    """The seat whose view is shown. Once a match is finished, anyone may pick any seat."""
    if not replay.secrets_are_public(match):
        seated = own is not None and match.seats[own].in_play
        return own if seated else None
    if not request.args.get("seat"):
        return own
    number = whole_number(request.args["seat"], "seat")
    if number >= len(match.seats):
        raise Refusal("not-found", f"This match has no seat {number}.")
    return number


@pages.get("/matches/<match_id>/export")
def export(match_id: str) -> ResponseReturnValue:
    """The API's export as a file. Unlike the API, it knows a private match's people by cookie."""
    match = load_match(host(), match_id)
    require_viewer(match)
    whole = audit.export(host(), match, client())
    return attachment(f"backline-{match.id}.json", msgspec.json.encode(whole))


@pages.get("/play/<token>/receipts")
@pages.get("/matches/<match_id>/receipts")
def own_receipts(token: str = "", match_id: str = "") -> ResponseReturnValue:
    """One line for each of the player's moves. A receipt doesn't show its choice."""
    access = (
        seat_access.by_link(token)
        if token
        else seat_access.by_session(cookies.require_visitor(), match_id)
    )
    match = actions.load(host(), access)
    if not access.is_current(match):
        raise Refusal("wrong-turn", "This link is from an earlier turn.")
    moves = audit.moves_of(host(), match, access.seat, client())
    issued = (receipts.issue(host().keyring, match, move, sequence) for move, sequence in moves)
    lines = "".join(f"{each.receipt.text}\n" for each in issued)
    return attachment(f"backline-{match.id}-receipts.txt", lines)
