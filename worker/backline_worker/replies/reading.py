"""Parsing a reply against the mail that it answers: its question, or what it confirmed or asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from backline_games.game import Prompt
from backline_games.orders import Ahead
from backline_mail.parse.asides import SENTENCE_END
from backline_mail.parse.commands import ParsedCommands, parse_reply
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.likely import likely_choices
from backline_mail.parse.lines import Asked, Context, Meaning
from backline_mail.parse.matching import fitting_choices
from backline_mail.parse.orders import Command, Move
from backline_mail.parse.spelling import CUT
from backline_matches.auth.purposes import Link
from backline_matches.model.match import Match
from backline_matches.notifications.rules.outbox import serial_answered
from backline_matches.orders.rules import ahead
from backline_matches.replies import rules as replies_rules
from backline_schemas.records.seat import Receipt, Suggestion
from backline_worker.replies import requests
from backline_worker.replies.order_lines import OrderReader
from backline_worker.replies.requests import likely_setting


@dataclass(frozen=True)
class Reply:
    """A mail from the seat's player, parsed against the question of its link's turn."""

    link: Link
    mail: Incoming
    prompt: Prompt | None
    parsed: ParsedCommands
    key: str

    @property
    def choice(self) -> str | None:
        return next((c.choice for c in self.parsed.commands if isinstance(c, Move)), None)


def read(match: Match, link: Link, mail: Incoming) -> Reply:
    number, seat, names = link.seat, match.seats[link.seat], match.names
    is_current = link.turn == replies_rules.turn_of(match, number)
    prompt = replies_rules.question(match, number) if is_current else None
    last, sitting = seat.mail.receipt, seat.orders.sitting
    receipt = last if last and _answers(match, link, mail, last) else Receipt(0)
    key = sitting.key if receipt.serial and sitting and sitting.by_reply else mail.fingerprint
    leading = _leading_question(match, link, mail) if is_current else None
    orders = OrderReader(match, link, key, leading, receipt.confirmed, receipt.moved, mail.lines)

    def guess(line: str, earlier: Sequence[Command]) -> Meaning:
        likely = (likely_setting(names, e, bool(earlier)) for e in SENTENCE_END.split(line))
        if settings := tuple(filter(None, likely)):
            clauses = CUT.split(line) if prompt and not earlier else ()
            fits = (c for each in clauses if prompt for c in fitting_choices(each, prompt))
            return Meaning(maybe=tuple(fits), proposed=settings)
        found = orders.guess(line, earlier, prompt)
        moves = tuple(likely_choices(line, prompt)) if prompt else ()
        wishes = requests.likely_requests(line, beside_move=bool(moves))
        return replace(found, commands=wishes) if found or not wishes else Meaning(wishes, moves)

    context = Context(
        prompt,
        asked=_asked(match, link, mail) if prompt else None,
        writer=match.names[number],
        rivals=tuple(name for other, name in enumerate(match.names) if other != number),
        side=match.game.side_word,
        has_moved=match.started and number not in match.waiting_for,
        proposed=tuple(requests.recall(*e) or orders.recall(*e) for e in receipt.proposed),
        leading=leading.prompt if leading else None,
        read_order=orders.read,
        guess=guess,
        read_setting=partial(requests.setting_in, match.names),
        read_request=requests.request_in,
    )
    return Reply(link, mail, prompt, parse_reply(mail, context), key)


def _answers(match: Match, link: Link, mail: Incoming, receipt: Receipt | Suggestion) -> bool:
    serial = serial_answered(match, link.seat, mail.references)
    # A receipt that went out with later news has a later serial, but refers to the reply before.
    return serial == receipt.serial or (
        receipt.in_reply_to in mail.references and (serial or 0) not in range(1, receipt.serial)
    )


def _asked(match: Match, link: Link, mail: Incoming) -> Asked | None:
    suggestion = replies_rules.current(match, link.seat)
    if suggestion is None:
        return None
    is_answered = _answers(match, link, mail, suggestion)
    serial = serial_answered(match, link.seat, mail.references)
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
