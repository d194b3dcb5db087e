"""Parsing a reply against what its seat was asked: the question, a suggestion, questions ahead."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial

from backline_games.game import Prompt
from backline_games.orders import Ahead
from backline_mail.parse.commands import ParsedCommands, parse_reply
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.lines import Asked, Context, with_later
from backline_mail.parse.orders import AnswerAhead, Command, Move
from backline_matches.auth import links
from backline_matches.auth.links import Link
from backline_matches.model.match import Match
from backline_matches.notifications.rules.outbox import serial_answered
from backline_matches.orders.rules import ahead, book, sittings
from backline_matches.replies import rules as replies_rules
from backline_schemas.errors import Refusal


@dataclass(frozen=True)
class Reply:
    """A mail from the seat's player, parsed against the question of its link's turn."""

    link: Link
    mail: Incoming
    prompt: Prompt | None
    parsed: ParsedCommands

    @property
    def choice(self) -> str | None:
        return next((c.choice for c in self.parsed.commands if isinstance(c, Move)), None)


def read(match: Match, link: Link, mail: Incoming) -> Reply:
    is_current = link.turn == replies_rules.turn_of(match, link.seat)
    prompt = replies_rules.question(match, link.seat) if is_current else None
    asked = _asked(match, link, mail) if prompt else None
    context = Context(
        prompt,
        asked=asked,
        writer=match.names[link.seat],
        find_ahead=lambda label, earlier: ahead.to_stop(match, link.seat, label),
    )
    if links.is_live(match, link):
        context = replace(context, find_ahead=partial(_find, match, link, mail))
    parsed = parse_reply(mail, context)
    # A line that could change a sealed move is about that move, as is "no" to a suggestion.
    is_about_move = parsed.suggested or (asked and parsed.problems)
    if is_current and not is_about_move and not any(isinstance(c, Move) for c in parsed.commands):
        leading = _leading_question(match, link, mail)
        parsed = _answering(leading, mail, replace(context, asked=None)) if leading else parsed
    return Reply(link, mail, prompt, parsed)


def _asked(match: Match, link: Link, mail: Incoming) -> Asked | None:
    suggestion = replies_rules.current(match, link.seat)
    if suggestion is None:
        return None
    serial = serial_answered(match, link.seat, mail.references)
    # A receipt that went out with later news has a later serial, but refers to the unclear reply.
    is_answered = serial == suggestion.serial or (
        suggestion.in_reply_to in mail.references
        and (serial or 0) not in range(1, suggestion.serial)
    )
    answers_another = serial is not None or len(mail.references) > 1
    return Asked(suggestion.choices, is_answered, suggestion.is_contested or answers_another)


def _leading_question(match: Match, link: Link, mail: Incoming) -> Ahead | None:
    """The question asked ahead that opened the mail, which a bare choice answers.

    It is None unless the mail is the seat's latest and nothing has been answered since.
    """
    seat = match.seats[link.seat]
    serial, sitting = serial_answered(match, link.seat, mail.references), seat.orders.sitting
    if serial is None and sitting and sitting.count:
        return None
    if serial not in (None, seat.mail.serial) or (sitting and sitting.at > seat.mail.sent_at):
        return None
    return ahead.next_question(match, link.seat)


def _answering(question: Ahead, mail: Incoming, context: Context) -> ParsedCommands:
    label = question.labels[0]

    def as_answers(commands: Sequence[Command]) -> tuple[Command, ...]:
        return tuple(
            AnswerAhead(question.id, each.choice, label) if isinstance(each, Move) else each
            for each in commands
        )

    def find(typed: str, earlier: Sequence[Command]) -> Ahead | None:
        return context.find_ahead(typed, as_answers(earlier))

    parsed = parse_reply(mail, replace(context, prompt=with_later(question), find_ahead=find))
    hints = [f"If you meant that, reply “{label}: {each}”." for each in parsed.suggested]
    problems = (*parsed.problems, *hints) if len(hints) == 1 else parsed.problems
    return ParsedCommands(as_answers(parsed.commands), problems, parsed.unread)


def _find(
    match: Match, link: Link, mail: Incoming, label: str, earlier: Sequence[Command]
) -> Ahead | None:
    """Find a question asked ahead by its label.

    It may build on the reply's move and earlier answers, so those are applied to a copy first.
    """
    trial = replace(match, record=deepcopy(match.record), filled_pages={}, organiser_mail=[])
    number, key = link.seat, mail.fingerprint
    with suppress(Refusal):
        for command in earlier:
            if isinstance(command, Move):
                sittings.note_move(trial, number, key, command.choice)
            elif isinstance(command, AnswerAhead):
                book.give(trial, number, command.question, command.choice, key)
    found = ahead.find(trial, number, label, key, fresh=link.turn == match.record.turn)
    # The mail may have printed a question that this move does away with.
    return found or ahead.find(match, number, label, fresh=False)
