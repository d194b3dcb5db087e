"""Applying a reply's commands to its match, and wording the result for the receipt."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from backline_games.plans import Slot
from backline_games.words import counted, listed
from backline_mail.parse.commands import ParsedCommands
from backline_mail.parse.incoming import Incoming, Wrapping
from backline_mail.parse.kinds import Kind
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import AnswerAhead, NameBand, Say, Vacation, Word
from backline_mail.parse.plan_lines import SetPlan
from backline_mail.parse.reply import parse_reply
from backline_matches.audit.rules import receipts
from backline_matches.auth import links
from backline_matches.auth.links import Link
from backline_matches.auth.tokens import Keyring
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, planning, sittings
from backline_matches.play.rules.moves import Accepted
from backline_matches.play.service import actions
from backline_matches.seats.rules import attendance, seating
from backline_matches.store.rate_limits import Limit
from backline_matches.talk.rules import lines
from backline_schemas.errors import Refusal
from backline_schemas.records.seat import ReceiptCode
from backline_schemas.typed_text import printable
from backline_worker.replies.reading import Reply

Headline = tuple[str, ReceiptCode | None]

TALK_AFTER_THE_END = Limit("last-words", "5 per day", "lines of table talk after the end")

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
    deferred_commands: list[Word] = field(default_factory=list)
    understood: bool = False
    settled: bool = False
    """It did something that the match itself allows only so often, such as a move."""

    def say(self, headline: str, line: str) -> None:
        self.headlines.append((headline, None))
        self.lines.append(line)


def report_move(keyring: Keyring, match: Match, reply: Reply, accepted: Accepted) -> ReplyResult:
    move, done = accepted.move, ReplyResult(settled=True)
    choice = reply.prompt.choice(move.choice) if reply.prompt else None
    said = f"Your move for turn {move.turn}: {choice.label.rstrip('.') if choice else move.choice}."
    if match.record.questions[move.seat].sealed and not match.record.closed:
        said += " It stays sealed, and another reply can change it until all have answered."
    done.say("Move received", said)
    done.lines.append(receipts.issue(keyring, match, move, accepted.sequence).receipt.text)
    return done


def apply_commands(match: Match, reply: Reply, done: ReplyResult) -> None:
    """All but the move. Each checks before it changes anything, so a refusal leaves no trace."""
    if reply.mail.kind is Kind.FORWARD:
        done.lines.append(_FORWARDED)
        return
    read = reply.parsed
    done.understood = bool(read.commands)
    _answer_ahead(match, reply, done)
    for command in read.commands:
        with refusal_into(done.lines):
            match command:
                case Say():
                    _say(match, reply, command.text, done)
                case NameBand():
                    _name_band(match, reply, command.name, done)
                case Vacation():
                    _vacation(match, reply, command.days, done)
                case Word():
                    _word(match, reply, command, done)
    done.lines += about_the_rest(match, reply)


def confirm_resigning(match: Match, reply: Reply, done: ReplyResult) -> None:
    parsed = parse_reply(reply.mail, Context())
    if parsed.commands != (Word.RESIGN,):
        done.lines.append("That mail takes only the word “resign”, so nothing was done.")
        return
    with refusal_into(done.lines):
        if links.has_expired(match, reply.link):
            raise Refusal("bad-link", "That confirmation has expired. You are still in the match.")
        attendance.resign(match, reply.link.seat)
        done.say("You have resigned", "A bot plays your seat. This match will mail you no more.")
        done.settled = True


@contextmanager
def refusal_into(lines: list[str]) -> Iterator[None]:
    """A refused step becomes a line of the receipt."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "unavailable":
            raise
        lines.append(refusal.detail)


def _answer_ahead(match: Match, reply: Reply, done: ReplyResult) -> None:
    read, number = reply.parsed, reply.link.seat
    plans = [command for command in read.commands if isinstance(command, SetPlan)]
    answers = [command for command in read.commands if isinstance(command, AnswerAhead)]
    if not (plans or answers):
        return
    # A plan may answer the open question, which must not stand in for a move that failed.
    is_unclear = bool(reply.prompt and (read.problems or read.unread or read.suggested))
    if not done.settled and (reply.choice or is_unclear):
        done.lines.append("Your plan was left as it was.")
        return
    for answer in answers:
        with refusal_into(done.lines):
            taken = ahead.answer(
                match, number, answer.question, answer.choice, reply.mail.fingerprint
            )
            if taken.result == "stale":
                done.lines.append(f"“{answer.label}” is no longer asked, so that was not stored.")
            else:
                done.say("Plan received", f"Noted for “{answer.label}”: {taken.label.rstrip('.')}.")
                _report_played(taken.played, done)
    if plans:
        with refusal_into(done.lines):
            _plan(match, number, plans, reply.slots, done)
    sittings.note_reply(match, number)


def _plan(
    match: Match, number: int, plans: Sequence[SetPlan], slots: Sequence[Slot], done: ReplyResult
) -> None:
    played = planning.change_plan(match, number, {plan.slot: plan.picks for plan in plans})
    labels = {(slot.id, pick.id): pick.label for slot in slots for pick in slot.picks}
    for plan in plans:
        picks = listed((labels[plan.slot, pick] for pick in plan.picks), "and then")
        done.say("Plan received", f"Planned for {plan.slot}: {picks or 'nothing'}.")
    _report_played(played, done)


def _report_played(label: str | None, done: ReplyResult) -> None:
    if label:
        done.lines.append(
            f"That answered the open question. Your plan played: {label.rstrip('.')}."
        )
        done.settled = True


def _say(match: Match, reply: Reply, text: str, done: ReplyResult) -> None:
    number = reply.link.seat
    try:
        _spend(match, reply, TALK_AFTER_THE_END if match.over else actions.TALK)
        if match.over:
            lines.say_after_the_end(match, number, text)
        else:
            lines.say(match, number, text)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"Your line was not passed on. {refusal.detail}") from None
    when = "in a mail of its own" if match.over else "with their next mail"
    done.say("Message received", f"The others will see your line {when}.")


def _name_band(match: Match, reply: Reply, name: str, done: ReplyResult) -> None:
    try:
        _spend(match, reply, actions.TALK)
        lines.name_band(match, reply.link.seat, name)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"Your band was not named. {refusal.detail}") from None
    done.say("Band named", f"Your band is now “{match.seats[reply.link.seat].band}”.")


def _vacation(match: Match, reply: Reply, days: int, done: ReplyResult) -> None:
    number = reply.link.seat
    was_away = match.seats[number].attendance.away_until > match.now
    try:
        _spend(match, reply, actions.TALK)
        attendance.take_vacation(match, number, days)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"Your vacation was not changed. {refusal.detail}") from None
    if days:
        said = f"Your deadlines in this match wait for {counted(days, 'day')}."
        done.say("You are on vacation", f"{said} To come back sooner, reply “vacation end”.")
    else:
        said = "Your vacation has ended." if was_away else "You were not on vacation."
        done.say("Welcome back", said)


def _spend(match: Match, reply: Reply, limit: Limit) -> None:
    if not reply.allows(limit, f"{match.id}/{reply.link.seat}"):
        raise Refusal("rate-limited", f"The limit is {limit.rate}.")


def _word(match: Match, reply: Reply, word: Word, done: ReplyResult) -> None:
    number = reply.link.seat
    standing = match.seats[number].standing
    if word is Word.ACCEPT and standing == "minded":
        attendance.take_back(match, number)
        done.say("Welcome back", "The seat is yours again.")
    elif word is Word.ACCEPT:
        seating.accept(match, number, name=reply.saved_name if standing == "invited" else "")
        done.say("You have joined", "You are in the match.")
    elif word is Word.DECLINE:
        seating.decline(match, number)
        done.say(
            "You have declined", "This match will mail you no more, unless you reply “accept”."
        )
    elif word in _SHOWING:
        done.headlines.append(_SHOWING[word])
    else:
        done.deferred_commands.append(word)
    has_answered = standing in ("invited", "minded") and match.seats[number].standing != standing
    done.settled = done.settled or has_answered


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
