"""Why a mail that came in made no move, for the mail log. No reason quotes what was typed."""

from backline_mail.parse.kinds import Kind
from backline_matches.model.match import Match
from backline_matches.replies.service.inbox import NOT_A_REPLY
from backline_worker.replies.reading import Reply

REVOKED = "It answers a mail from before the seat changed its player or address."
OTHER_SENDER = "It came from another address, and counts only if the player confirms it."
REPEAT = "It is a copy of a mail that was read before."
NO_MATCH = "Its match has been removed."
NO_MEMBER = "Its season has been removed, or its member has left or changed address."
TO_A_SEASON = "It answers a season's invitation."


def for_unread(kind: Kind) -> str:
    if kind is Kind.AUTOMATIC:
        return "It is an automatic mail, such as an out-of-office notice."
    if kind is Kind.DELAY:
        return "It reports that a mail is delayed, and is still being tried."
    return NOT_A_REPLY


def for_no_move(match: Match, reply: Reply) -> str:
    record, link, parsed = match.record, reply.link, reply.parsed
    if reply.mail.kind is Kind.FORWARD:
        return "It is a forward, not a reply."
    if reply.mail.past_limit:
        return reply.mail.past_limit
    if reply.mail.wrapping:
        return "It is encrypted or wrapped, and can't be read."
    if parsed.commands and not (reply.choice or parsed.unread or parsed.problems):
        return "It held only other commands."
    if not reply.mail.lines:
        return "Nothing was typed above the quoted text."
    if match.over or record.status == "paused":
        return f"The match is {record.status}."
    if 0 < link.turn < record.turn or record.closed:
        return f"It answers turn {link.turn}, which has closed."
    if reply.choice:
        return "Its move was refused. The receipt tells the player why."
    if parsed.suggested:
        return "It was unclear, so the player is asked what they meant."
    return "It was not understood."
