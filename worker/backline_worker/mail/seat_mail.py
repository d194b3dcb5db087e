"""Writing the one mail that covers all that a seat is owed, from that seat's view alone."""

from backline_art.pictures import draw_picture

from backline_games.game import Prompt
from backline_matches import links
from backline_matches.briefing import Briefing, brief, zone_of
from backline_matches.host import Host
from backline_matches.match import Match
from backline_schemas.match_record import MailKind, Seat
from backline_schemas.news import span
from backline_schemas.note_record import Action
from backline_worker.mail import writing
from backline_worker.smtp import InlineImage, Letter

MOST_CHOICE_LINKS = 12
_PICTURE = "table"
_BY_WEIGHT: tuple[MailKind, ...] = ("end", "news", "summary", "result", "receipt", "plan")


def seat_letter(host: Host, match: Match, number: int) -> Letter:
    seat = match.seats[number]
    if seat.standing == "invited":
        return _invitation(host, match, number)

    zone = zone_of(host, match, number)
    briefing = brief(host, match, number, after=seat.mail.sent_events, zone=zone)
    prompt = None if briefing.answered or seat.standing != "playing" else briefing.prompt
    link = host.urls.play(match, number, match.record.turn)
    picture = match.started and draw_picture(match.record.game, match.view(number), match.names)
    subject = _subject(seat, briefing, prompt)
    text, html = writing.both_parts(
        "turn",
        subject=subject,
        heading=f"Your move, {seat.name}" if prompt else _headline(seat) or briefing.stage,
        lines=[line for reason in seat.mail.owed for line in reason.lines],
        briefing=briefing,
        prompt=prompt,
        choices=_choice_links(prompt, link),
        action=Action(_action_label(match, seat, prompt), link),
        picture=picture,
        picture_id=_PICTURE,
        rules=host.urls.rules(match.record.game),
    )
    reply_ids = [reason.in_reply_to for reason in seat.mail.owed if reason.in_reply_to]
    headers = writing.headers(host, match.id, reply_ids[-1] if reply_ids else None)
    if prompt:
        headers["X-Backline-Turn"] = str(match.record.turn)
    images = (InlineImage(_PICTURE, picture.png),) if picture else ()
    return Letter(
        seat.address or "", subject, text, html, _id(host, match, number), headers, images
    )


def _invitation(host: Host, match: Match, number: int) -> Letter:
    """Anyone can type a stranger's address, so this holds no text that the inviter typed."""
    game, link = match.game, host.urls.play(match, number, links.INVITATION_TURN)
    subject = f"An invitation to play {game.title}"
    text, html = writing.both_parts(
        "note",
        subject=subject,
        paragraphs=(
            f"Someone has kept a seat for you in a match of {game.title}. {game.blurb}",
            f"It is played by mail, with {span(match.record.turn_seconds)} for each turn. The "
            "link shows who is playing. Unless you accept, this is the only mail you will get.",
        ),
        actions=(
            Action("See who is playing, and accept", f"{link}?choice=accept"),
            Action("No, thank you", f"{link}?choice=decline"),
        ),
    )
    address, headers = match.seats[number].address or "", writing.headers(host, match.id)
    return Letter(address, subject, text, html, _id(host, match, number), headers)


def _id(host: Host, match: Match, number: int) -> str:
    """The same for every attempt at one mail, so that a client can drop a duplicate."""
    seat = match.seats[number]
    return writing.message_id(host, match.id, number, seat.generation, seat.mail.owed[-1].serial)


def _headline(seat: Seat) -> str:
    latest = {reason.kind: reason.headline for reason in seat.mail.owed}
    return next((latest[kind] for kind in _BY_WEIGHT if latest.get(kind)), "")


def _subject(seat: Seat, briefing: Briefing, prompt: Prompt | None) -> str:
    if prompt is None:
        turn = f", turn {briefing.turn}" if briefing.turn and not briefing.results else ""
        return f"{briefing.title}{turn}: {_headline(seat) or briefing.stage}"
    reminder = any(reason.kind == "reminder" for reason in seat.mail.owed)
    lead = "Reminder" if reminder else "Your move"
    return f"{lead}: {prompt.topic} ({briefing.title}, turn {briefing.turn})"


def _choice_links(prompt: Prompt | None, link: str) -> list[Action]:
    if prompt is None or len(prompt.choices) > MOST_CHOICE_LINKS:
        return []
    return [Action(choice.label, f"{link}?choice={choice.id}") for choice in prompt.choices]


def _action_label(match: Match, seat: Seat, prompt: Prompt | None) -> str:
    if prompt:
        return "Choose at the table"
    if seat.standing == "minded" and not match.over:
        return "Take your seat back"
    if match.started and not match.over:
        return "See the table and plan ahead"
    return "See the match"
