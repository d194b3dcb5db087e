"""Writing the one mail that covers all that is queued for a seat, from that seat's view alone."""

from dataclasses import dataclass, replace
from typing import get_args

from backline_art.registry import draw_picture
from backline_games.game import Prompt
from backline_games.panels import Glance
from backline_games.words import listed
from backline_mail.compose import InlineImage
from backline_matches.audit.rules import exporting
from backline_matches.auth import links
from backline_matches.core.store import history
from backline_matches.host import Host
from backline_matches.invitations.rules import (
    answer_buttons,
    invitation_heading,
    inviter_name,
    no_more_mail,
    usual_length,
    with_sender,
)
from backline_matches.invitations.service import knows_inviter
from backline_matches.model.match import Match
from backline_matches.notifications.rules import outbox
from backline_matches.notifications.rules.kinds import Topic, kind_of
from backline_matches.orders.rules import ahead
from backline_matches.play.rules import practice
from backline_matches.play.service.briefing import Briefing, brief, names_with_bands
from backline_matches.play.service.news import News, news_since
from backline_matches.seats.service import may_create
from backline_schemas.events import span
from backline_schemas.records.notifications import Action
from backline_schemas.records.people import Person
from backline_schemas.records.seat import ReceiptCode, Seat
from backline_worker.notifications.note_mail import note_values
from backline_worker.notifications.question import orders_of, question_for
from backline_worker.notifications.rendering import Draft
from backline_worker.notifications.reply_guide import ahead_guide, suggestion_text
from backline_worker.notifications.wording import word_for_seat

_PICTURE = "table"


@dataclass(frozen=True, slots=True)
class Notices:
    """A seat's queued notifications in words."""

    headline: str
    lines: list[str]


def news_for(host: Host, match: Match, number: int) -> Notices:
    seat, worded = match.seats[number], word_for_seat(host, match, number)
    kinds = outbox.queued_kinds(seat)
    latest = {kind.topic: each.headline for kind, each in zip(kinds, worded, strict=True)}
    return Notices(
        headline=next(filter(None, map(latest.get, get_args(Topic))), ""),
        lines=[line for each in worded for line in each.lines],
    )


def seat_draft(host: Host, match: Match, number: int, person: Person, zone: str) -> Draft:
    seat = match.seats[number]
    if seat.standing in ("playing", "minded"):
        turn, draft = match.record.turn, _to_player(host, match, number, person, zone)
    else:
        turn, draft = links.INVITATION_TURN, _to_non_player(host, match, number, person)
    return replace(
        draft,
        values={**draft.values, "suggestion": suggestion_text(host, match, number, person)},
        match=match.id,
        receipts=[proof for each in seat.mail.queued for proof in each.params.get("proofs", ())],
        answers=[each.in_reply_to for each in seat.mail.queued if each.in_reply_to],
        reply_to=host.reply_addresses.for_turn(match, number, turn),
    )


def help_in_mail(match: Match, number: int) -> set[str]:
    """The help that this seat's mail would call for now. Each is given once."""
    seat, prompt = match.seats[number], _open_prompt(match, number)
    due = {"goal"} if match.started and seat.standing == "playing" else set()
    return due | {"replying", f"prompt:{prompt.kind}"} if prompt else due


def _open_prompt(match: Match, number: int) -> Prompt | None:
    is_asked = match.record.status == "active" and number in match.waiting_for
    return match.prompt(number) if is_asked and match.seats[number].standing == "playing" else None


def _to_player(host: Host, match: Match, number: int, person: Person, zone: str) -> Draft:
    seat, record, game = match.seats[number], match.record, match.game
    briefing, prompt = brief(match, number, zone), _open_prompt(match, number)
    news = news_since(host, match, number, seat.mail.sent_events)
    link = host.urls.play(match, number, record.turn)
    notices, wanted = news_for(host, match, number), _receipt_codes(seat)
    shows_table = match.started and _shows_table(seat, prompt)
    picture = shows_table and draw_picture(record.game, match.view(number), match.names)
    helps, side = "help" in wanted, game.side
    first = ahead.next_question(match, number)
    asked = first or prompt
    glance = _glance(match, number, briefing, first.prompt if first else prompt)
    if "status" in wanted:
        glance = Glance(briefing.panels, lists=glance.lists)
    results = briefing.results if shows_table else None
    shown = glance if shows_table and not match.over else Glance(())
    question = asked and question_for(asked, glance.lists, link, preselect=person.preselect)
    # The page puts the questions asked ahead, so those who play there don't need them here.
    replies = seat.orders.sitting is None or seat.orders.sitting.by_reply
    lists_upcoming = helps or (shows_table and (replies or "status" in wanted))
    upcoming = ahead_guide(match, number) if first or lists_upcoming else []
    explains = help_in_mail(match, number) - set(() if helps else seat.mail.explained)
    is_first = not (seat.mail.sent_at and seat.mail.sent_events)
    goal = game.how_to_win(record.options) if game.how_to_win else game.blurb
    heading = _heading(seat, briefing, prompt, notices.headline, news)
    is_retold = heading != notices.headline and news.retold.intersection(notices.lines)
    missed = ["You missed a deadline."] if is_retold else []
    taught = practice.lesson(match, asked)
    if record.practice and results:
        taught = [practice.with_friends(may_create(host, person.address)), f"{host.urls.base}/"]
    elif record.practice and not seat.play.answered:
        # The moves that were made to save time would push the first question off the screen.
        news = replace(news, first=(), rest=news.first + news.rest)
    values = {
        "heading": heading,
        "lines": [line for line in notices.lines if line not in news.retold] + missed + taught,
        "briefing": briefing,
        "news": news.without({*notices.lines, briefing.plan_fault}),
        "question": question,
        "why_ahead": practice.why_ahead(match),
        "explains": explains,
        "shows_help": not (prompt and game.glance) or f"prompt:{prompt.kind}" in explains,
        "how_to_win": goal if (is_first or "goal" in explains) and not match.over else None,
        "action": Action(
            _action_label(match, seat, asks=bool(asked)), question.page if question else link
        ),
        "link": link,
        "orders": orders_of(match, number, link) if shows_table else (),
        "minded": seat.standing == "minded" and not match.over,
        "offers_rematch": match.over and not (record.rematch or record.practice),
        "results": results,
        "panels": shown.panels,
        "pictured": shown.pictured,
        "picture": picture,
        "picture_id": _PICTURE,
        "upcoming": upcoming,
        "lists_upcoming": lists_upcoming and upcoming,
        "helps": helps,
        "naming": [(f"{side} name:", f"and then a name gives your {side} that name")]
        if side
        else [],
        "rules_text": match.game.rules_text if "rules" in wanted else None,
        "commitment": match.commitment if is_first or results else None,
        "seal": results
        and exporting.export(host.keyring, match, history.entries(host.redis, match)).seal,
        "export_url": f"{host.urls.base}/v1/matches/{match.id}/export",
        "table_url": host.urls.table(match.id),
        "rules_url": host.urls.rules(record.game),
    }
    return Draft(
        id=outbox.next_mail_id(match, number),
        subject=_subject(seat, briefing, prompt, notices.headline),
        template="turn",
        values=values,
        asks_turn=record.turn if prompt else None,
        images=(InlineImage(_PICTURE, picture.png),) if picture else (),
    )


def _glance(match: Match, number: int, briefing: Briefing, prompt: Prompt | None) -> Glance:
    if match.started and match.game.glance:
        return match.game.glance(match.view(number), names_with_bands(match, number), prompt)
    return Glance(briefing.panels)


def _shows_table(seat: Seat, prompt: Prompt | None) -> bool:
    """A receipt is short, unless it brings a new question or the player asked to see more."""
    for each in seat.mail.queued:
        topic, code = kind_of(each).topic, each.params.get("code")
        if topic == "receipt":
            has_lines = each.worded.lines if each.worded else each.params.get("lines")
            if code == "status" or not (has_lines or code in ("help", "rules")):
                return True
        elif prompt or topic != "result":
            return True
    return all(kind.topic != "receipt" for kind in outbox.queued_kinds(seat))


def _receipt_codes(seat: Seat) -> list[ReceiptCode | None]:
    return [each.params.get("code") for each in seat.mail.queued]


def _to_non_player(host: Host, match: Match, number: int, person: Person) -> Draft:
    """For someone invited, or gone. It shows nothing of the play."""
    seat, game = match.seats[number], match.game
    news = news_for(host, match, number)
    paragraphs = news.lines
    rules_text = game.rules_text if "rules" in _receipt_codes(seat) else None
    if seat.standing != "invited" or match.over:
        subject = f"{game.title}: {news.headline}"
        paragraphs = paragraphs or ["You are not playing in this match."]
        values = note_values(news.headline, paragraphs, rules_text=rules_text)
        return Draft(
            id=outbox.next_mail_id(match, number), subject=subject, template="note", values=values
        )

    heading, words = invitation_words(host, match, number)
    subject = with_sender(heading, match.record)
    link = host.urls.play(match, number, links.INVITATION_TURN)
    actions = answer_buttons("invitation", link, preselect=person.preselect)
    values = note_values(
        heading, [*paragraphs, *words], actions, invitation=True, rules_text=rules_text
    )
    return Draft(
        id=outbox.next_mail_id(match, number),
        subject=subject,
        template="note",
        values=values,
        commitment=match.commitment,
    )


def _subject(seat: Seat, briefing: Briefing, prompt: Prompt | None, headline: str) -> str:
    if prompt is None:
        turn = f", turn {briefing.turn}" if briefing.turn and not briefing.results else ""
        return f"{briefing.title}{turn}: {headline or briefing.stage}"
    reminder = any(kind.topic == "reminder" for kind in outbox.queued_kinds(seat))
    lead = "Reminder" if reminder else "Your move"
    if _receipt_codes(seat)[-1] == "refused":
        lead = "No move was made"
    return f"{lead}: {prompt.topic} ({briefing.title}, turn {briefing.turn})"


def _heading(
    seat: Seat, briefing: Briefing, prompt: Prompt | None, headline: str, news: News
) -> str:
    if prompt:
        return f"Your move, {seat.name}"
    if briefing.out and news.first:
        return "You are out of the match"
    return headline or briefing.stage


def _action_label(match: Match, seat: Seat, *, asks: bool) -> str:
    if asks:
        return "Choose at the table"
    if seat.standing == "minded" and not match.over:
        return "Take your seat back"
    return "See the table" if match.started and not match.over else "See the match"


def invitation_words(host: Host, match: Match, number: int) -> tuple[str, list[str]]:
    """The heading and the paragraphs."""
    record, game, seat = match.record, match.game, match.seats[number]
    invitation = seat.seating.invitation
    is_known = knows_inviter(host, record, seat.address or "")
    if match.started:
        what = f"to take over a seat in {game.title}"
    else:
        what = f"to a rematch of {game.title}" if record.is_rematch else f"to play {game.title}"
    paragraphs = [f"{inviter_name(record)} invites you {what}. {game.blurb}"]
    if is_known:
        others = [s.name for s in match.seats if s is not seat and s.standing != "open"]
        paragraphs.append(
            f"The match is called “{match.title}”."
            + (f" The other seats are for {listed(others)}." if others else "")
        )
    terms = f"It is played by mail, with {span(record.turn_seconds)} for each turn."
    if length := usual_length(game, record.options, record.turn_seconds):
        terms += f" A whole match usually takes {length}."
    if record.season:
        terms += (
            " It is a table of a season, in which a substitute's seat comes last, as a forfeit."
        )
    return invitation_heading(what, invitation), [*paragraphs, terms, no_more_mail(invitation)]
