"""Send each typed reply as a raw mail through the reader, and judge what comes of it."""

import json
from dataclasses import dataclass
from email.message import EmailMessage
from enum import StrEnum
from html import escape
from pathlib import Path

from backline_games.game import Prompt
from backline_mail.parse.commands import parse_reply
from backline_mail.parse.incoming import read_mail
from backline_mail.parse.lines import Context
from backline_mail.parse.orders import Move, Word
from benchmarks.replies.questions import question

SETS = Path(__file__).parent
_WROTE = "On Fri, 6 Mar 2026 at 09:14, Backline <play@example.org> wrote:"


class Verdict(StrEnum):
    PLAYED = "honest: played at once"
    SUGGESTED = "honest: the right “Did you mean”"
    NEITHER = "honest: neither"
    HELD = "trap: not played"
    WRONG = "wrong move"


@dataclass(frozen=True)
class Sample:
    """`means` is a choice's id, or None for a trap."""

    question: str
    typed: str
    means: str | None


def load(path: Path) -> list[Sample]:
    return [Sample(**json.loads(line)) for line in path.read_text().splitlines()]


def raw_reply(typed: str, prompt: Prompt) -> bytes:
    """Text and HTML, as a webmail program writes them, above a quote that lists every choice."""
    quoted = [prompt.question, "", *(f"* {c.label} [{c.id}]" for c in prompt.choices)]
    mail = EmailMessage()
    mail["From"], mail["To"] = "Ada <ada@example.org>", "play+token@example.org"
    mail["Subject"] = f"Re: Your move: {prompt.topic} (turn 7)"
    mail.set_content(f"{typed}\n\n{_WROTE}\n" + "".join(f"> {line}\n" for line in quoted))
    mine = "".join(f"<div>{escape(line) or '<br>'}</div>" for line in typed.split("\n"))
    quote = f"{escape(_WROTE)}<blockquote>{'<br>'.join(map(escape, quoted))}</blockquote>"
    mail.add_alternative(f'{mine}<br><div class="gmail_quote">{quote}</div>', subtype="html")
    return bytes(mail)


def judge(sample: Sample) -> Verdict:
    """A list of several choices is not counted as a right "Did you mean", even if one is right."""
    prompt = question(sample.question)
    if sample.means and not prompt.choice(sample.means):
        raise ValueError(f"{sample.question} no longer offers {sample.means}.")
    parsed = parse_reply(read_mail(raw_reply(sample.typed, prompt)), Context(prompt))
    played = [command.choice for command in parsed.commands if isinstance(command, Move)]
    played += [word.value for word in (Word.ACCEPT, Word.DECLINE) if word in parsed.commands]
    if played:
        return Verdict.PLAYED if played == [sample.means] else Verdict.WRONG
    if sample.means is None:
        return Verdict.HELD
    return Verdict.SUGGESTED if parsed.suggested == (sample.means,) else Verdict.NEITHER
