"""The pages, rendered on the server. All of them work without JavaScript."""

from flask import Blueprint, Flask, Response, abort, request

from backline_art.registry import ART
from backline_games.catalog import GAMES
from backline_games.words import counted, listed
from backline_matches.core.rules.clock import answer_by
from backline_matches.core.rules.results import ordinal
from backline_matches.invitations import rules as invitations_rules
from backline_matches.invitations import service as invitations
from backline_matches.play.rules import practice
from backline_matches.play.service.briefing import last_day
from backline_matches.talk.rules import lines
from backline_schemas.events import span
from backline_schemas.typed_text import MAX_NOTES, places
from backline_service.api.base import is_api_request, read_body
from backline_service.context import host
from backline_service.pages import (
    account,
    actions,
    audit,
    cookies,
    home,
    joining,
    mail_settings,
    match_pages,
    new_match_form,
    new_season,
    organiser,
    pairing,
    play,
    rendering,
    repeats,
    seasons,
    sign_in,
    talk,
)

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_ASSETS = ("static", "art.static", "art.stylesheet")
_ASSET_SECONDS = 600

_art = Blueprint("art", "backline_art", static_folder="static", static_url_path="/art")


@_art.get("/art/games/<game_id>.css")
def stylesheet(game_id: str) -> Response:
    if game_id not in ART:
        abort(404)
    return Response(ART[game_id].stylesheet, mimetype="text/css")


def install(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config.setdefault("RESOLVE_WAIT_SECONDS", 2)
    app.register_blueprint(_art)
    for module in (
        account,
        sign_in,
        joining,
        home,
        mail_settings,
        new_season,
        organiser,
        pairing,
        play,
        audit,
        seasons,
        actions,
        talk,
    ):
        app.register_blueprint(module.pages)
    app.context_processor(lambda: {"settings": host().settings, "urls": host().urls})
    app.jinja_env.globals.update(
        GAMES=GAMES,
        MAX_MENTIONS=lines.MAX_MENTIONS_A_DAY,
        MAX_NOTES=MAX_NOTES,
        NOTICES=rendering.NOTICES,
        PLACES=places(),
        bot_in_words=new_match_form.bot_in_words,
        content_to_keep=new_match_form.content_to_keep,
        counted=counted,
        csrf_token=cookies.csrf_token,
        deadline_of=answer_by,
        has_session=cookies.has_session,
        hides_match=lambda match, number: invitations.hides_match(host(), match, number),
        invitations=invitations_rules,
        last_day=last_day,
        lesson=practice.lesson,
        listed=listed,
        local_time=rendering.local_time,
        mentions_note=lines.mentions_note,
        moment=rendering.moment,
        open_seats=match_pages.open_seats,
        ordinal=ordinal,
        repeatable=invitations_rules.repeatable,
        roster=match_pages.roster,
        span=span,
        why_ahead=practice.why_ahead,
        with_friends=practice.with_friends,
    )
    app.before_request(_read_whole_form)
    app.after_request(_protect)
    repeats.install(app)


def _read_whole_form() -> None:
    """The form is then parsed from what was read, so one that is too long is never cut short."""
    if request.method == "POST" and not is_api_request():
        read_body()


def _protect(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    is_asset = request.endpoint in _ASSETS and response.status_code < 400
    if is_asset:
        headers["Cache-Control"] = f"max-age={_ASSET_SECONDS}"
    headers.setdefault("Cache-Control", "no-store")
    if not is_api_request():
        headers.setdefault("Content-Security-Policy", _POLICY)
        headers["Referrer-Policy"] = "no-referrer"
        if not is_asset:
            headers["X-Robots-Tag"] = "noindex"
    return response
