"""Turns all that was typed into commands, or into a question where the move is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from backline_games.game import LATER, Choice, Prompt
from backline_games.words import listed
from backline_mail.parse import asides, english
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.likely import likely_choices, names_another
from backline_mail.parse.lines import Context, Meaning, as_command, is_yes_or_no, meaning_of
from backline_mail.parse.matching import fitting_choices, is_courtesy, is_remark, named_exactly
from backline_mail.parse.orders import (
    PLAN,
    SAY,
    AnswerAhead,
    Command,
    Move,
    Proposal,
    Request,
    SeatAction,
    Word,
    conflict,
    usage,
)
from backline_mail.parse.spelling import sentence, spelling
from backline_mail.parse.typed import may_be_wrapped
from backline_mail.parse.vocabulary import is_sum

MAX_LINE_LENGTH = 1_000
MAX_LINES_READ = 40

_ECHOED = 60
_LINES_GUESSED_AT = 6
_MAX_CUTS = 60
_CONDITION = re.compile(r"(?i)\b(if|unless|when|once|maybe|should|joking|not|said|says|wrote)\b")
_CLAUSE_END = re.compile(r",? (?=(?:and )?then )|,? and |, (?:(?:but|or) (?=.*if ))?")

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
    proposed: tuple[Proposal, ...] = ()
    """Orders and settings to ask about."""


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
    proposed: list[Proposal] = field(default_factory=list)
    guessed: list[Proposal] = field(default_factory=list)
    wishes: dict[str, Sequence[Command]] = field(default_factory=dict)
    """For each unclear line, the requests that it may make."""
    refusal: str | None = None
    """Why no move is made and no order given."""
    keeps_the_rest: bool = False
    """The refusal is over a line that takes nothing back in so many words."""
    cuts: int = 0
    skipped: bool = False
    """A line was not understood, and a move under it may depend on it."""
    in_prose: bool = False
    in_signature: bool = False
    in_legal_notice: bool = False
    said_yes_or_no: bool = False
    """The move was a bare yes or no, so small talk under it may be what it answers."""

    @property
    def choices(self) -> Sequence[Choice]:
        return self.context.prompt.choices if self.context.prompt else ()

    @property
    def choice(self) -> Choice | None:
        return next((each for each in self.choices if as_command(each) in self.commands), None)

    @property
    def orders(self) -> list[AnswerAhead]:
        return [each for each in self.commands if isinstance(each, AnswerAhead)]

    @property
    def decided(self) -> tuple[Choice, Prompt] | None:
        """What a further line may take back: the move, or else the last order."""
        if (choice := self.choice) and self.context.prompt:
            return choice, self.context.prompt
        last = self.orders[-1] if self.orders else None
        picked = last and last.prompt and last.prompt.choice(last.choice)
        return (picked, last.prompt) if picked and last and last.prompt else None

    def result(self) -> ParsedCommands:
        if any(self.remaining) and not (self.in_signature or self.refusal):
            self._refuse(f"Only {MAX_LINES_READ} lines of a reply are read, so nothing was done.")
        if self.refusal:
            maybe = _likeliest([[self.choice] if self.choice else [], *self.maybe])
            rest = (c for c in self.commands if isinstance(c, SeatAction) and self.keeps_the_rest)
            asked = _latest([*self.guessed, *self.orders])
            return ParsedCommands(tuple(rest), (self.refusal,), (), maybe, asked)
        is_empty = not (self.commands or self.maybe or self.unread or self.problems)
        if self.courtesies and is_empty and not self.proposed:
            self._pass_over(self.courtesies[0])
        suggested = () if self.choice else _likeliest(self.maybe)
        if not self.decided:
            self.commands += {c: 0 for each in self.wishes.values() for c in each}
            self.unread = [each for each in self.unread if not self.wishes.get(each)]
        commands, problems, unread = tuple(self.commands), tuple(self.problems), tuple(self.unread)
        asked = _latest(self.proposed or self.guessed)
        return ParsedCommands(commands, problems, unread, suggested, asked)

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
        if self.commands and asides.begins_signature(start, self.context.writer):
            self.in_signature = True
            self._read_signature(start)
            return
        if self.decided and asides.casts_doubt(start, *self.decided):
            self._second_thought(start)
        self.problems.append(f"A line of more than {MAX_LINE_LENGTH:,} characters was not read.")
        self.skipped = True

    def _read_signature(self, line: str) -> None:
        self.in_legal_notice = self.in_legal_notice or asides.is_legal_notice(line)
        if SAY.match(line) or PLAN.match(line):
            self.problems.append(f"“{_short(line)}” was not read, as it is under your signature.")
        elif self.in_legal_notice or not self.decided:
            return
        elif asides.takes_back_under_signature(line, *self.decided):
            self._second_thought(line)

    def _read_typed(self, line: str, *, is_whole: bool = True) -> None:
        is_first = not (self.commands or self.maybe or self.skipped)
        prompt = self.context.prompt
        if is_first and asides.is_greeting(line) and not (prompt and named_exactly(line, prompt)):
            return
        meaning = meaning_of(line, self.context, self.commands)
        choice = None if meaning.problem else self.choice
        if choice and (meaning.maybe or meaning.commands == (as_command(choice),)):
            self._read_repeat(line, choice)
        elif meaning.commands or meaning.maybe or meaning.problem:
            self._take(line, meaning)
        elif parts := self._parts(line, self.commands, for_move=bool(meaning)):
            for part in parts:
                if not self.refusal:
                    self._read_typed(part, is_whole=False)
                    self.in_prose = False
        elif meaning:
            self._take(line, meaning)
        else:
            self._read_aside(line, is_whole=is_whole)

    def _take(self, line: str, meaning: Meaning) -> None:
        if meaning.commands:
            self._read_command(line, meaning.commands)
        elif meaning.maybe or meaning.problem:
            self.maybe.append(meaning.maybe)
            self.problems += [meaning.problem] if meaning.problem else []
        for order in meaning.orders:
            self._read_command(line, [order])
        self.proposed += meaning.proposed
        self.skipped |= bool(meaning.proposed) and not self.decided

    def _parts(self, line: str, earlier: Sequence[Command], *, for_move: bool = False) -> list[str]:
        """Two sentences or clauses that stand alone. With `for_move`, the first is a move."""
        asks = self.context.read_request
        first, *others = sentences = asides.SENTENCE_END.split(line)
        cuts = [(line[: cut.start()], line[cut.end() :]) for cut in _CLAUSE_END.finditer(line)]
        for head, tail in [(first, " ".join(others))] if others else cuts:
            said = self._means(head, earlier)
            if for_move and not any(isinstance(each, Move) for each in said):
                continue
            if others and any(self._means(e, earlier) or asks(e) for e in sentences):
                return [head, tail]
            # A setting or request may come with its reason, but not with a condition.
            both = (
                ()
                if others or _CONDITION.search(line) or (asks(line) and not said)
                else (head, tail)
            )
            if any(asks(each) or self.context.read_setting(each) for each in both):
                return [head, tail]
            if said and (
                set(self._means(tail, [*earlier, *said])) - set(said)
                or asides.is_spoken_to(tail, self.context.rivals)
                or self._parts(tail, [*earlier, *said])
            ):
                return [head, tail]
        return []

    def _means(self, text: str, earlier: Sequence[Command]) -> Sequence[Command]:
        self.cuts += 1
        meaning = meaning_of(text, self.context, earlier) if self.cuts < _MAX_CUTS else Meaning()
        return (*meaning.commands, *meaning.orders, *meaning.proposed)

    def _read_repeat(self, line: str, choice: Choice) -> None:
        """A further line about the move may repeat it, but "No." under "Pass" takes it back."""
        prompt = self.context.prompt
        is_same = spelling(line) in (spelling(choice.id), spelling(choice.label))
        doubts = not english.DOUBTS.isdisjoint(sentence(line).words)
        if prompt and not is_same and (doubts or names_another(line, choice, prompt)):
            self._second_thought(line)

    def _read_command(self, line: str, meanings: Sequence[Command]) -> None:
        command, prompt = meanings[0], self.context.prompt
        named = [each for each in self.choices if as_command(each) in meanings]
        if isinstance(command, AnswerAhead):
            stop = replace(command, choice=LATER)
            self.commands = [each for each in self.commands if each != stop or each == command]
        if len(meanings) > 1 or any(conflict(each, command) for each in self.commands):
            self.maybe.append(named)
            self._refuse(f"With “{_short(line)}” your reply has two meanings, so nothing was done.")
        elif isinstance(command, AnswerAhead):
            picked = command.prompt and command.prompt.choice(command.choice)
            is_sure = bool(self.decided) or not (self.skipped or any(self.maybe))
            if picked and command.prompt and not is_sure:
                is_sure = self._only_remarks_above(line, picked, command.prompt)
            if command not in self.commands:
                (self.commands if is_sure else self.proposed).append(command)
        elif named and prompt and self._only_remarks_above(line, named[0], prompt):
            self.commands.append(command)
        elif named and (self.skipped or any(self.maybe)):
            # A line that is a choice outweighs the guesses at those above it.
            self.maybe = [*(() if self.skipped else each for each in self.maybe), named]
            if not self.skipped:
                self._refuse("Your reply may name two moves, so nothing was done.")
        elif self.in_prose or (self.skipped and not self.commands and isinstance(command, Word)):
            # It may be the end of the sentence above.
            self._read_aside(line)
        elif command not in self.commands:
            self.commands.append(command)
            self._skip_wrapped_end(line)
        self.said_yes_or_no |= isinstance(command, Move | AnswerAhead) and is_yes_or_no(line)

    def _only_remarks_above(self, line: str, choice: Choice, prompt: Prompt) -> bool:
        """If so, they are no longer held against the reply."""
        if not self.unread or self.problems or self.proposed or len(self.maybe) > len(self.unread):
            return False
        may_answer = any(is_yes_or_no(each) for each in (line, line.split()[0]))
        if may_answer and not all(is_remark(each, choice, prompt) for each in self.unread):
            return False
        beside = choice, prompt, self.context.rivals
        if not all(asides.may_precede(each, line, *beside) for each in self.unread):
            return False
        self.unread, self.maybe, self.guessed = [], [], []
        self.in_prose = self.skipped = False
        return True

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

    def _read_aside(self, line: str, *, is_whole: bool = True) -> None:
        context, decided, request = self.context, self.decided, self.context.read_request(line)
        if decided:
            doubts = asides.casts_doubt(line, *decided, context.rivals, is_whole=is_whole)
            withdraws = request in (Request.UNDO, Word.RESIGN) or names_another(line, *decided)
            request = None if withdraws or asides.takes_back(line) else request
        else:
            doubts = bool(self.commands) and asides.takes_back(line)
        has_begun = self.commands or (is_whole and any(self.maybe))
        if advice := usage(line):
            self.problems.append(advice)
            self._skip_wrapped_end(line)
        elif request:
            self.commands += [request] * (request not in self.commands)
            if not decided and re.search("[0-9]{3}", line):
                self._guess(line)
        elif has_begun and asides.begins_signature(line, context.writer, *self.remaining[:1]):
            self.in_signature = is_whole
            self._read_signature(line)
        elif doubts:
            self._second_thought(line)
        elif is_remark(line, *decided) if decided else is_courtesy(line):
            self.courtesies.append(line)
        elif is_whole and asides.is_name(line) and (self.commands or self.unread or self.maybe):
            self.in_signature = True
        elif not decided:
            self._pass_over(line)
        elif self.said_yes_or_no and not asides.is_spoken_to(line, context.rivals):
            self._second_thought(line)
        else:
            self.guessed += context.guess(line, self.commands).proposed

    def _pass_over(self, line: str) -> None:
        self.in_prose = self.skipped = True
        prompt = self.context.prompt
        if prompt and _has_another_number(line, prompt):
            offered = listed([choice.label for choice in prompt.choices], "or")
            self.problems.append(f"“{line}” is not one of your choices: {offered}.")
        else:
            self.unread.append(line)
        self._guess(line)

    def _guess(self, line: str) -> None:
        prompt, choice, guess = self.context.prompt, self.choice, Meaning()
        if len(self.maybe) < _LINES_GUESSED_AT and not (any(self.maybe) and line.endswith(",")):
            guess = self.context.guess(line, self.commands)
            if prompt and not guess and (not choice or names_another(line, choice, prompt)):
                guess = Meaning(maybe=tuple(likely_choices(line, prompt)))
        self.maybe.append(guess.maybe)
        self.guessed += guess.proposed
        self.wishes[line] = guess.commands

    def _second_thought(self, line: str) -> None:
        self._guess(line)
        has_rest = any(isinstance(each, SeatAction) for each in self.commands)
        self.keeps_the_rest = has_rest and not asides.takes_back(line)
        undone = "no move or order was stored" if self.keeps_the_rest else "nothing was done"
        self._refuse(f"“{_short(line)}” may be a second thought, so {undone}.")

    def _refuse(self, reason: str) -> None:
        self.refusal = self.refusal or reason


def _likeliest(groups: Sequence[Sequence[Choice]]) -> tuple[str, ...]:
    """The choices that every line may mean, or else those that any line may mean."""
    ids = [[choice.id for choice in group] for group in groups if group]
    every = dict.fromkeys(each for group in ids for each in group)
    return tuple(each for each in every if all(each in group for group in ids)) or tuple(every)


def _latest(proposals: Sequence[Proposal]) -> tuple[Proposal, ...]:
    return tuple({getattr(c, "question", type(c)): c for c in proposals}.values())


def _has_another_number(line: str, prompt: Prompt) -> bool:
    """Whether the line offers a sum that no choice has, as `bid 3500` may."""
    sums = {choice.id.rpartition("-")[2] for choice in prompt.choices if is_sum(choice)}
    found = re.fullmatch(r"(?:\w+ ){0,3}(\d{3,})", " ".join(spelling(line)))
    return bool(sums and found and found[1] not in sums)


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
    answers = (Word.ACCEPT, Word.DECLINE)
    return [c for c in parsed.commands if isinstance(c, Move | AnswerAhead) or c in answers]


def _leanings(*readings: ParsedCommands) -> tuple[str, ...]:
    ids: list[str] = []
    for parsed in readings:
        moves = (c for c in _decisions(parsed) if not isinstance(c, AnswerAhead))
        decided = [c.choice if isinstance(c, Move) else str(c) for c in moves]
        ids += decided or parsed.suggested
    return tuple(dict.fromkeys(ids))
