"""Reads a whole reply, whose text, HTML and subject must agree on the move."""

import re
from dataclasses import replace

from backline_mail.parse.commands import MAX_LINE_LENGTH, ParsedCommands, parse_commands
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.lines import Context
from backline_mail.parse.matching import fitting_choices
from backline_mail.parse.orders import Command, Move, Word

_REPLY_PREFIX = re.compile(r"^(?:(?:re|aw|sv|antw) ?: ?)+", re.IGNORECASE)


def parse_reply(mail: Incoming, context: Context) -> ParsedCommands:
    """Like `parse_commands`, but the HTML part and the subject must not say otherwise."""
    context = replace(context, writer=f"{context.writer} {mail.author}")
    parsed = parse_commands(mail.lines, context)
    if mail.html_lines is not None:
        in_html = parse_commands(mail.html_lines, context)
        if _decisions(in_html) != _decisions(parsed):
            problem = "The text and the HTML of your mail disagree, so nothing was done."
            return ParsedCommands((), (problem,), (), _leanings(parsed, in_html))
    subject = _REPLY_PREFIX.sub("", mail.subject[:MAX_LINE_LENGTH])
    in_subject = (
        tuple(c.id for c in fitting_choices(subject, context.prompt)) if context.prompt else ()
    )
    if not in_subject or set(_leanings(parsed)) & set(in_subject):
        return parsed
    if _decisions(parsed):
        problem = "Your subject names another move than your text, so nothing was done."
        return ParsedCommands((), (problem,), (), (*_leanings(parsed), *in_subject))
    problems = (*parsed.problems, "A move in the subject alone is not played.")
    return replace(parsed, problems=problems, suggested=parsed.suggested or in_subject)


def _decisions(parsed: ParsedCommands) -> list[Command]:
    return [c for c in parsed.commands if isinstance(c, Move) or c in (Word.ACCEPT, Word.DECLINE)]


def _leanings(*readings: ParsedCommands) -> tuple[str, ...]:
    ids: list[str] = []
    for parsed in readings:
        decided = [c.choice if isinstance(c, Move) else str(c) for c in _decisions(parsed)]
        ids += decided or parsed.suggested
    return tuple(dict.fromkeys(ids))
