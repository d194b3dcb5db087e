"""Fuzz the mail reader, starting from the tests' mails. From the repository's root:

uv run --with atheris python -m benchmarks.fuzz_reader -max_total_time=120
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["backline_mail", "email", "html"]):
    from backline_mail.parse.commands import parse_reply
    from backline_mail.parse.incoming import read_mail
    from backline_mail.parse.kinds import Kind
    from backline_mail.parse.lines import Context
    from backline_mail.parse.orders import Move

from tests.harness.incoming_mail import FORMS, PROMPT, mail, multipart, part


def check(raw: bytes) -> None:
    incoming = read_mail(raw)
    understood = parse_reply(incoming, Context(PROMPT))
    moves = [command for command in understood.commands if isinstance(command, Move)]
    assert len(moves) <= 1
    assert all(PROMPT.choice(move.choice) for move in moves)
    assert all(map(PROMPT.choice, understood.suggested))
    assert not (moves and understood.suggested)
    assert incoming.kind is Kind.REPLY or not incoming.lines
    assert not any(line.startswith(">") for line in incoming.lines)
    # Every string must be encodable, since it is stored and quoted in receipts.
    texts = [incoming.subject, incoming.sender or "", *incoming.recipients, *incoming.lines]
    assert "\n" not in "".join([*texts, *understood.problems, *understood.unread]).encode().decode()


def main() -> None:
    typed = "Hi Sam,\n\nI'll bid $3,000\nplan route New York, oslo\n\nsay hello\nvacation 3\nAda"
    seeds = [mail(form(typed, "pass")) for form in FORMS.values()]
    seeds += [mail(f"{line}\n\nActually no, pass.") for line in ("take A1 🤘", "three grand?")]
    report = multipart("report", part("Action: failed", "message/delivery-status"))
    seeds.append(mail(report, Subject="=?utf-8?q?R=C3=A9?=", Message_ID="<1@example.org>"))
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, "-timeout=10", corpus], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
