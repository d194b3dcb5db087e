"""What a receipt says about the parts of a reply that were not read, or came too late."""

from backline_games.words import counted, listed
from backline_mail.parse import Incoming, ParsedCommands, Wrapping
from backline_matches.auth import links
from backline_matches.auth.links import Link
from backline_matches.domain.match import Match
from backline_schemas.typed_text import printable
from backline_worker.inbound.reading import Reply

HOW_TO_ANSWER_AN_INVITATION = "Reply with “accept” or “decline” as the first line."
_ECHOED = 60
_LINES_ECHOED = 3
_MAX_PROBLEM_LENGTH = 600
_WRAPPED = {
    Wrapping.SMIME: "is encrypted, or signed in S/MIME's opaque form",
    Wrapping.PGP: "is encrypted with PGP",
    Wrapping.TNEF: "came as Outlook's winmail.dat (Rich Text)",
}


def about_the_rest(match: Match, reply: Reply) -> list[str]:
    link, read = reply.link, reply.parsed
    lines = about_reading(reply.mail, read)
    if reply.mail.wrapping or reply.mail.past_limit:
        return lines
    live = links.is_live(match, link)
    lacks_move = not reply.choice and (read.unread or (read.problems and not live))
    late = _why_too_late(match, link, live) if lacks_move else None
    if late and not read.commands:
        return [late]
    if read.commands:
        return [*lines, late] if late else lines
    if read.suggested:
        return lines or ["No move has been made yet."]
    return [*(lines or ["Nothing typed was found above the quoted text."]), _hint(match, link.seat)]


def about_reading(mail: Incoming, read: ParsedCommands) -> list[str]:
    advice = "Use the link, or reply in plain text."
    if mail.past_limit:
        return [f"{mail.past_limit} We can't read it, so no move was made. {advice}"]
    if wrapping := mail.wrapping:
        return [f"Your mail {_WRAPPED[wrapping]}, so we can't read it. No move was made. {advice}"]
    lines = [_excerpt(problem, _MAX_PROBLEM_LENGTH) for problem in read.problems]
    return [*lines, _not_understood(read.unread)] if read.unread else lines


def _not_understood(unread: tuple[str, ...]) -> str:
    named = [f"“{_excerpt(line, _ECHOED)}”" for line in unread[:_LINES_ECHOED]]
    if len(unread) > _LINES_ECHOED:
        named.append(counted(len(unread) - _LINES_ECHOED, "more line"))
    return f"{listed(named)} {'were' if len(named) > 1 else 'was'} not understood."


def _why_too_late(match: Match, link: Link, live: bool) -> str | None:
    """Why no move could be read from a reply to this mail, if the match has moved on."""
    record, standing = match.record, match.seats[link.seat].standing
    if standing not in ("playing", "minded"):
        return None
    if match.over:
        return "The match is over, so no move was made."
    if link.turn == links.INVITATION_TURN:
        return (
            "That mail came before the first turn, so no move was made." if match.started else None
        )
    if link.turn < record.turn or record.closed:
        also = "" if live else " and no plan changed"
        return f"That mail was for turn {link.turn}, which has closed. No move was made{also}."
    return None


def _hint(match: Match, number: int) -> str:
    standing = match.seats[number].standing
    if standing == "invited":
        return HOW_TO_ANSWER_AN_INVITATION
    if standing in ("declined", "resigned"):
        return "You are not playing in this match."
    if number not in match.record.questions:
        return "You have no question just now. Reply “help” to see what else you can do."
    return "Put your move on a line of its own, at the top. Reply “help” to see every command."


def _excerpt(text: str, most: int) -> str:
    return printable(text[:most]) + ("…" if len(text) > most else "")
