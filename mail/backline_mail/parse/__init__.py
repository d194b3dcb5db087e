"""Reads incoming mail, with no store, clock or network. A wrong move is the worst fault here.

    mail = read_mail(raw, envelope_from, envelope_to)
    if mail.kind is Kind.REPLY:
        parsed = parse_reply(mail, Context(prompt))

The caller finds the reply token among `mail.recipients`, checks `mail.sender`, drops a repeated
`mail.fingerprint`, and passes the prompt of the token's own turn, never of a later one.
"""

from backline_mail.parse.commands import ParsedCommands, parse_commands, parse_reply
from backline_mail.parse.incoming import Incoming, Wrapping, read_mail
from backline_mail.parse.kinds import Kind
from backline_mail.parse.lines import Asked, Context, with_later
from backline_mail.parse.orders import AnswerAhead, Command, Move, NameBand, Say, Vacation, Word

__all__ = [
    "AnswerAhead",
    "Asked",
    "Command",
    "Context",
    "Incoming",
    "Kind",
    "Move",
    "NameBand",
    "ParsedCommands",
    "Say",
    "Vacation",
    "Word",
    "Wrapping",
    "parse_commands",
    "parse_reply",
    "read_mail",
    "with_later",
]
