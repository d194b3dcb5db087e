"""Reads incoming mail, with no store, clock or network. A wrong move is the worst fault here.

    mail = read_mail(raw, envelope_from, envelope_to)   # or MailRefusedError, past a limit
    if mail.kind is Kind.REPLY:
        understood = understand(mail.lines, prompt, slots)

The caller finds the reply token among `mail.recipients`, checks `mail.sender`, drops a repeated
`mail.fingerprint`, and passes the prompt of the token's own turn, never of a later one.
"""

from backline_matches.mail.mime import MAX_BYTES, MailRefusedError
from backline_worker.reading.commands import Command, Move, Say, Understanding, Word, understand
from backline_worker.reading.incoming import Incoming, read_mail
from backline_worker.reading.kinds import Kind
from backline_worker.reading.plan_lines import SetPlan

__all__ = [
    "MAX_BYTES",
    "Command",
    "Incoming",
    "Kind",
    "MailRefusedError",
    "Move",
    "Say",
    "SetPlan",
    "Understanding",
    "Word",
    "read_mail",
    "understand",
]
