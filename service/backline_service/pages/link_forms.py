"""Handling a form sent through a mail link."""

from collections.abc import Callable
from typing import TypeVar

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from backline_games.plans import Plan
from backline_matches import links
from backline_matches.links import Link
from backline_matches.match import Match
from backline_matches.tokens import Purpose
from backline_schemas.refusals import Refusal
from backline_service.context import host
from backline_service.pages.link_pages import link_page

T = TypeVar("T")

PLAN_FIELD = "plan-"
WITHDRAW = "*"


def load(token: str, purpose: Purpose = links.PLAY) -> tuple[Match, Link]:
    link = links.open_link(host().keyring, purpose, token)
    match = host().store.load(link.match_id)
    links.check_holder(match, link)
    return match, link


def change(link: Link, action: Callable[[Match], T], nonce: str = "") -> T:
    def as_holder(match: Match) -> T:
        links.check_holder(match, link)
        return action(match)

    return host().store.change(
        link.match_id, as_holder, nonce=(link.seat, nonce) if nonce else None
    )


def handle(token: str, action: Callable[[Link], ResponseReturnValue]) -> ResponseReturnValue:
    """Run a form's action. If it is refused, show the link's page again with the cause."""
    link = links.open_link(host().keyring, links.PLAY, token)
    try:
        return action(link)
    except Refusal as refusal:
        return link_page(*load(token), refusal=refusal), refusal.status


def back_to(token: str, done: str) -> ResponseReturnValue:
    return redirect(url_for("play.show", token=token, done=done), 303)


def require_live(match: Match, link: Link) -> None:
    if not links.is_live(match, link):
        raise Refusal("wrong-turn", "This link is from an earlier turn.")


def plan_changes() -> Plan:
    """The slots that were touched. The form never shows a plan, so a blank leaves it as it is."""
    changes = {}
    for name, values in request.form.lists():
        picks = tuple(filter(None, values))
        if name.startswith(PLAN_FIELD) and picks:
            changes[name.removeprefix(PLAN_FIELD)] = () if WITHDRAW in picks else picks
    return changes
