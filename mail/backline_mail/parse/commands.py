"""Turns all that was typed into commands, or into a question where the move is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from backline_games.game import Choice, Prompt
from backline_mail.parse import asides
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.likely import likely_choices
from backline_mail.parse.lines import Context, as_command, is_yes_or_no, meaning_of
from backline_mail.parse.matching import fitting_choices, is_courtesy, is_remark, named_exactly
from backline_mail.parse.orders import (
    PLAN,
    SAY,
    Command,
    Move,
    Word,
    conflict,
    either,
    usage,
)
from backline_mail.parse.spelling import spelling
from backline_mail.parse.typed import may_be_wrapped

MAX_LINE_LENGTH = 1_000
MAX_LINES_READ = 40

_ECHOED = 60
_LINES_GUESSED_AT = 6

_REPLY_PREFIX = re.compile(r"^(?:(?:re|aw|sv|antw) ?: ?)+", re.IGNORECASE)


@dataclass(frozen=True)
class ParsedCommands:
    commands: tuple[Command, ...] = ()
    """To be carried out, in the order typed. There is at most one move."""
    problems: tuple[str, ...] = ()
    """Sentences for the receipt. If the reply is ambiguous, `commands` is empty."""
    unread: tuple[str, ...] = ()
    """The lines that were not understood, leaving out courtesies and the signature."""
    suggested: tuple[str, ...] = ()
    """With no move among the commands, the ids of the choices to ask about."""


def parse_commands(lines: Sequence[str], context: Context) -> ParsedCommands:
    """A move counts only if nothing unknown comes before it, and nothing doubtful after it."""
    reading = _Reading(context, list(lines))
    for _ in range(MAX_LINES_READ):
        if reading.remaining and not reading.refusal:
            reading.read_line()
    return reading.result()


@dataclass
class _Reading:
    context: Context
    remaining: list[str]
    commands: list[Command] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    courtesies: list[str] = field(default_factory=list)
    maybe: list[Sequence[Choice]] = field(default_factory=list)
    """For each line that may be about the move, the choices that it may mean."""
    refusal: str | None = None
    """Why nothing at all is done."""
    skipped: bool = False
    """A line was not understood, and a move under it may depend on it."""
    in_prose: bool = False
    in_signature: bool = False
    in_legal_notice: bool = False
    named_exactly: bool = False
    said_yes_or_no: bool = False
    """The move was a bare yes or no, so small talk under it may be what it answers."""

    @property
    def choices(self) -> Sequence[Choice]:
        return self.context.prompt.choices if self.context.prompt else ()

    @property
    def choice(self) -> Choice | None:
        return next((each for each in self.choices if as_command(each) in self.commands), None)

    def result(self) -> ParsedCommands:
        if any(self.remaining) and not (self.in_signature or self.refusal):
            self._refuse(f"Only {MAX_LINES_READ} lines of a reply are read, so nothing was done.")
        if self.refusal:
            maybe = _likeliest([[self.choice] if self.choice else [], *self.maybe])
            return ParsedCommands((), (self.refusal,), (), maybe)
        if self.courtesies and not (self.commands or self.maybe or self.unread or self.problems):
            self._pass_over(self.courtesies[0])
        suggested = () if self.choice else _likeliest(self.maybe)
        commands, problems = tuple(self.commands), tuple(self.problems)
        return ParsedCommands(commands, problems, tuple(self.unread), suggested)

    def read_line(self) -> None:
        while self.remaining and not self.remaining[0]:
            self.remaining.pop(0)
            self.in_prose = False
        if not self.remaining:
            return
        whole = self.remaining.pop(0)
        line, is_postscript = asides.without_postscript(whole)
        line, has_device = (line, False) if SAY.match(line) else asides.without_device(line)
        self.in_signature = self.in_signature and not is_postscript
        if len(whole) > MAX_LINE_LENGTH:
            self._too_long(whole[:MAX_LINE_LENGTH])
        elif self.in_signature:
            self._read_signature(line)
        elif line:
            self._read_typed(line)
        signs = asides.signs_off(line, "".join(self.remaining[:1]), self.context.prompt)
        self.in_signature = self.in_signature or has_device or signs

    def _too_long(self, start: str) -> None:
        if self.in_signature:
            return
        prompt, choice = self.context.prompt, self.choice
        if self.commands and asides.begins_signature(start, self.context.writer):
            self.in_signature = True
            self._read_signature(start)
            return
        doubts = asides.takes_back_under_signature if self.named_exactly else asides.casts_doubt
        if prompt and choice and doubts(start, choice, prompt):
            self._second_thought(start)
        self.problems.append(f"A line of more than {MAX_LINE_LENGTH:,} characters was not read.")
        self.skipped = True

    def _read_signature(self, line: str) -> None:
        prompt, choice = self.context.prompt, self.choice
        self.in_legal_notice = self.in_legal_notice or asides.is_legal_notice(line)
        if SAY.match(line) or PLAN.match(line):
            self.problems.append(f"“{_short(line)}” was not read, as it is under your signature.")
        elif self.in_legal_notice or not (prompt and choice):
            return
        elif asides.takes_back_under_signature(line, choice, prompt):
            self._second_thought(line)

    def _read_typed(self, line: str) -> None:
        is_first = not (self.commands or self.maybe or self.skipped)
        prompt = self.context.prompt
        if is_first and asides.is_greeting(line) and not (prompt and named_exactly(line, prompt)):
            return
        meaning = meaning_of(line, self.context, self.commands)
        choice = self.choice
        if choice and (meaning.maybe or meaning.commands == (as_command(choice),)):
            self._read_repeat(line, choice)
        elif meaning.commands:
            self._read_command(line, meaning.commands)
        elif meaning:
            self.maybe.append(meaning.maybe)
            self.problems += [meaning.problem] if meaning.problem else []
        else:
            self._read_aside(line)

    def _read_repeat(self, line: str, choice: Choice) -> None:
        """A further line about the move may repeat it, but "No." under "Pass" takes it back."""
        prompt = self.context.prompt
        is_same = spelling(line) in (spelling(choice.id), spelling(choice.label))
        if prompt and not is_same and asides.may_deny(line, choice, prompt):
            self._second_thought(line)

    def _read_command(self, line: str, meanings: Sequence[Command]) -> None:
        command = meanings[0]
        named = [each for each in self.choices if as_command(each) in meanings]
        if len(meanings) > 1:
            self.maybe.append(named)
            options = either(meanings, self.choices)
            self._refuse(f"“{line}” could mean {options}, so nothing was done.")
        elif conflicting := [each for each in self.commands if conflict(each, command)]:
            self.maybe.append(named)
            options = either([*conflicting, command], self.choices)
            self._refuse(f"Your reply could mean {options}, so nothing was done.")
        elif named and self._only_remarks_above(line, named[0]):
            self.commands.append(command)
            self.unread = [each for each in self.unread if not self._is_remark(each)]
            self.in_prose = False
        elif named and (self.skipped or any(self.maybe)):
            self.maybe.append(named)
            if not self.skipped:
                self._refuse("Your reply may name two moves, so nothing was done.")
        elif self.in_prose or (self.skipped and not self.commands and isinstance(command, Word)):
            # It may be the end of the sentence above.
            self._read_aside(line)
        elif command not in self.commands:
            self.commands.append(command)
            if named and (prompt := self.context.prompt):
                self.named_exactly = bool(named_exactly(line, prompt))
            self._skip_wrapped_end(line)
        self.said_yes_or_no = self.said_yes_or_no or bool(named and is_yes_or_no(line))

    def _is_remark(self, line: str) -> bool:
        prompt, choice = self.context.prompt, self.choice
        return is_remark(line, choice, prompt) if prompt and choice else is_courtesy(line)

    def _only_remarks_above(self, line: str, choice: Choice) -> bool:
        prompt = self.context.prompt
        if not (prompt and self.unread) or self.problems or len(self.maybe) > len(self.unread):
            return False
        if is_yes_or_no(line) and not all(is_remark(each, choice, prompt) for each in self.unread):
            return False
        return all(
            asides.is_certain_under_remark(each, line, choice, prompt) for each in self.unread
        )

    def _skip_wrapped_end(self, line: str) -> None:
        """The last word of a wrapped line must not be taken for a move."""
        following = self.remaining[0] if self.remaining else ""
        if not (following and (SAY.match(line) or PLAN.match(line))) or PLAN.match(following):
            return
        if may_be_wrapped(line, following):
            self.remaining.pop(0)
            self.in_prose = self.skipped = True
            self.problems.append(
                f"“{_short(following)}” was not read, as it may be the end of the line above it. "
                "Put a move on the first line."
            )
            if self.choice and asides.takes_back(following):
                self._second_thought(following)

    def _read_aside(self, line: str) -> None:
        prompt, choice = self.context.prompt, self.choice
        if advice := usage(line):
            self.problems.append(advice)
            self._skip_wrapped_end(line)
        elif self.commands and asides.begins_signature(line, self.context.writer):
            self.in_signature = True
            self._read_signature(line)
        elif (prompt and choice and asides.casts_doubt(line, choice, prompt)) or (
            self.commands and not choice and asides.takes_back(line)
        ):
            self._second_thought(line)
        elif self._is_remark(line):
            self.courtesies.append(line)
        elif asides.is_name(line) and (self.commands or self.unread or self.maybe):
            self.in_signature = True
        elif choice and self.said_yes_or_no:
            self._second_thought(line)
        else:
            self._pass_over(line)

    def _pass_over(self, line: str) -> None:
        self.in_prose = self.skipped = True
        prompt = None if self.choice else self.context.prompt
        if prompt and _has_another_number(line, prompt):
            self.problems.append(f"“{line}” is not one of your choices.")
        else:
            self.unread.append(line)
        if prompt:
            self.maybe.append(
                likely_choices(line, prompt) if len(self.maybe) < _LINES_GUESSED_AT else ()
            )

    def _second_thought(self, line: str) -> None:
        if self.context.prompt:
            self.maybe.append(likely_choices(line, self.context.prompt))
        self._refuse(f"“{_short(line)}” may be a second thought, so nothing was done.")

    def _refuse(self, reason: str) -> None:
        self.refusal = self.refusal or reason


def _likeliest(groups: Sequence[Sequence[Choice]]) -> tuple[str, ...]:
    """The choices that every line may mean, or else those that any line may mean."""
    ids = [[choice.id for choice in group] for group in groups if group]
    every = dict.fromkeys(each for group in ids for each in group)
    return tuple(each for each in every if all(each in group for group in ids)) or tuple(every)


def _has_another_number(line: str, prompt: Prompt) -> bool:
    """Whether the line is a choice's id but for its number, as `bid 3500` may be."""
    words = spelling(line)
    return (
        len(words) > 1
        and words[-1].isdigit()
        and any(spelling(choice.id)[:-1] == words[:-1] for choice in prompt.choices)
    )


def _short(line: str) -> str:
    return line if len(line) <= _ECHOED else f"{line[:_ECHOED]}…"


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
