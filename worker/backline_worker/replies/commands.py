"""Applying a reply's commands to its match, and wording the result for the receipt."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from backline_games.words import counted, listed
from backline_mail.parse.commands import ParsedCommands, parse_reply
from backline_mail.parse.incoming import Incoming, Wrapping
from backline_mail.parse.kinds import Kind
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import AnswerAhead, Proposal, Request, SeatAction, Word
from backline_matches.audit.rules import receipts
from backline_matches.auth import links
from backline_matches.auth.purposes import Link
from backline_matches.model.match import Match
from backline_matches.orders.rules import sittings
from backline_matches.play.service import actions
from backline_matches.play.service.acting import Actor
from backline_matches.seats.rules.seating import Acceptance
from backline_schemas.errors import Refusal
from backline_schemas.records.seat import ReceiptCode
from backline_schemas.typed_text import printable
from backline_worker.replies import requests
from backline_worker.replies.reading import Reply
from backline_worker.replies.requests import SetZone

Headline = tuple[str, ReceiptCode | None]

_SHOWING: dict[Word, Headline] = {
    Word.HELP: ("How to play by reply", "help"),
    Word.RULES: ("The rules", "rules"),
    Word.STATUS: ("Where things stand", "status"),
}
_FORWARDED = "That was a forward, so nothing in it was read. Use Reply instead."

HOW_TO_ANSWER_AN_INVITATION = "Reply with “accept” or “decline” as the first line."
_ECHOED = 60
_LINES_ECHOED = 3
_MAX_PROBLEM_LENGTH = 600
_WRAPPED = {
    Wrapping.SMIME: "is encrypted, or signed in S/MIME's opaque form",
    Wrapping.PGP: "is encrypted with PGP",
    Wrapping.TNEF: "came as Outlook's winmail.dat (Rich Text)",
}


@dataclass
class ReplyResult:
    """Headlines may go into a subject, so they never name a choice."""

    headlines: list[Headline] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    proofs: list[str] = field(default_factory=list)
    """The signed receipts of its moves."""
    urls: list[str] = field(default_factory=list)
    deferred_commands: list[Word | SetZone] = field(default_factory=list)
    confirmed: list[str] = field(default_factory=list)
    """The ids of the orders that it gave."""
    proposed: list[Proposal] = field(default_factory=list)
    understood: bool = False
    made_progress: bool = False
    """It did something that the match itself allows only so often, such as a move."""

    def say(self, headline: str, line: str) -> None:
        self.headlines.append((headline, None))
        self.lines.append(line)


def apply_commands(actor: Actor, reply: Reply, result: ReplyResult) -> None:
    """All but the move. Each checks before it changes anything, so a refusal leaves no trace."""
    if reply.mail.kind is Kind.FORWARD:
        result.lines.append(_FORWARDED)
        return
    result.understood = bool(reply.parsed.commands)
    with actor.match.naming_by_reference():
        _answer_ahead(actor, reply, result)
    for command in reply.parsed.commands:
        if isinstance(command, SetZone):
            result.deferred_commands.append(command)
        elif isinstance(command, SeatAction):
            with refusal_into(result.lines, actions.NAMED[command.action].if_refused):
                result.say(*requests.perform(actor, command))
        elif isinstance(command, Request):
            headline, lines = requests.answer(actor, command)
            result.headlines.append((headline, None))
            result.lines += lines
            result.urls += filter(None, [requests.LINKS.get(command)])
        elif isinstance(command, Word):
            with refusal_into(result.lines):
                _apply_word(actor, command, result)
    unused = explain_unused_lines(actor.match, reply)
    result.lines += [_with_references(actor, line) for line in unused]


def make_move(actor: Actor, reply: Reply, choice: str, result: ReplyResult) -> None:
    match, accepted = actor.match, actions.move(actor, reply.link.turn, choice)
    picked = reply.prompt.choice(choice) if reply.prompt else None
    label = _with_references(actor, picked.label).rstrip(".") if picked else choice
    said = f"Your move for turn {reply.link.turn}: {label}."
    if match.record.questions[actor.seat].sealed and not match.record.closed:
        said += " It stays sealed, and another reply can change it until all have answered."
    result.say("Move received", said)
    issued = receipts.issue(actor.host.keyring, match, accepted.move, accepted.sequence)
    result.proofs.append(issued.receipt.text)
    result.made_progress = True


def _with_references(actor: Actor, text: str) -> str:
    """A reply is read against labels with names in them, but its receipt is stored."""
    match = actor.match
    if actor.seat in match.record.questions and not match.over:
        named, stored = (
            match.game.prompts(match.state, names)[actor.seat].choices
            for names in (match.names, match.references)
        )
        for old, new in zip(named, stored, strict=True):
            text = text.replace(old.label, new.label)
    return text


def confirm_resigning(actor: Actor, reply: Reply, result: ReplyResult) -> None:
    if parse_reply(reply.mail, Context()).commands != (Word.RESIGN,):
        result.lines.append("That mail takes only the word “resign”, so nothing was done.")
        return
    with refusal_into(result.lines):
        actions.resign(actor)
        then = "The match has ended." if actor.match.over else "A bot plays your seat."
        result.say("You have resigned", f"{then} This match will mail you no more.")
        result.made_progress = True


@contextmanager
def refusal_into(lines: list[str], lead: str = "") -> Iterator[None]:
    """A refused step becomes a line of the receipt."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "unavailable":
            raise
        lines.append(f"{lead} {refusal.detail}".lstrip())


def _answer_ahead(actor: Actor, reply: Reply, result: ReplyResult) -> None:
    read = reply.parsed
    answers = [command for command in read.commands if isinstance(command, AnswerAhead)]
    _propose(actor.match, read.proposed, result, beside_move=bool(read.suggested))
    if not answers:
        return
    # An order may be built on the move, and must not stand in for one that failed.
    if not result.made_progress and (reply.choice or read.suggested):
        result.lines.append("Your orders were left as they were.")
        _propose(actor.match, () if reply.choice else answers, result, beside_move=True)
        return
    for answer in answers:
        with refusal_into(result.lines):
            taken = actions.answer_ahead(actor, answer.question, answer.choice)
            if taken.result == "stale":
                result.lines.append(f"“{answer.label}” is no longer asked, so that was not stored.")
            else:
                noted = f"Noted for “{answer.label}”: {taken.label.rstrip('.')}."
                result.confirmed.append(answer.question.partition("--")[0])
                replaces = taken.result in ("changed", "stopped")
                result.say(
                    "Order received", noted + " That replaces your earlier order." * replaces
                )
                _report_played(taken.played and _with_references(actor, taken.played), result)
    sittings.note_reply(actor.match, actor.seat)


def _propose(
    match: Match, orders: Sequence[Proposal], result: ReplyResult, *, beside_move: bool
) -> None:
    """A choice is named by the start of its label, as the rest may name a player."""
    named = []
    for each in orders:
        if isinstance(each, SeatAction):
            named.append(f"“{requests.in_words(match, each)}”")
            continue
        picked = each.prompt and each.prompt.choice(each.choice)
        label = re.split(r"[:.] | \(", picked.label)[0] if picked else each.choice
        named.append(f"“{each.label}: {label}”")
    if orders:
        result.proposed += orders
        asking = (
            "Replying yes also gives {}." if beside_move else "Did you mean {}? Reply yes if so."
        )
        result.lines.append(asking.format(listed(named)))


def _report_played(label: str | None, result: ReplyResult) -> None:
    if label:
        result.lines.append(
            f"That answered the open question. Your order played: {label.rstrip('.')}."
        )
        result.made_progress = True


def _apply_word(actor: Actor, word: Word, result: ReplyResult) -> None:
    seat = actor.match.seats[actor.seat]
    standing = seat.standing
    if word is Word.ACCEPT and standing == "minded":
        actions.take_back(actor)
        result.say("Welcome back", "The seat is yours again.")
    elif word is Word.ACCEPT:
        actions.accept(actor, Acceptance())
        result.say("You have joined", "You are in the match.")
    elif word is Word.DECLINE:
        actions.decline(actor)
        result.say(
            "You have declined", "This match will mail you no more, unless you reply “accept”."
        )
    elif word in _SHOWING:
        result.headlines.append(_SHOWING[word])
    else:
        result.deferred_commands.append(word)
    has_answered = standing in ("invited", "minded") and seat.standing != standing
    result.made_progress = result.made_progress or has_answered


def explain_unused_lines(match: Match, reply: Reply) -> list[str]:
    link, read = reply.link, reply.parsed
    lines = explain_unread_lines(reply.mail, read)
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
    if read.proposed:
        return lines
    return [*(lines or ["Nothing typed was found above the quoted text."]), _hint(match, link.seat)]


def explain_unread_lines(mail: Incoming, read: ParsedCommands) -> list[str]:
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
        also = "" if live else " and no order changed"
        return f"That mail was for turn {link.turn}, which has closed. No move was made{also}."
    return None


def _hint(match: Match, number: int) -> str:
    standing = match.seats[number].standing
    if standing == "invited":
        return HOW_TO_ANSWER_AN_INVITATION
    if standing in ("declined", "resigned"):
        return "You are not playing in this match."
    if number not in match.record.questions:
        return "It is not your move just now. Reply “help” to see what you can do."
    return "Put your move on a line of its own, at the top. Reply “help” to see every command."


def _excerpt(text: str, most: int) -> str:
    return printable(text[:most]) + ("…" if len(text) > most else "")
