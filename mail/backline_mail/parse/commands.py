"""Turns all that was typed into commands, or into a question where the move is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from backline_games.game import LATER, Choice, Prompt
from backline_games.orders import NO
from backline_games.words import listed
from backline_mail.parse import asides, english, orders
from backline_mail.parse.asides import SENTENCE_ENDS, Beside
from backline_mail.parse.incoming import Incoming
from backline_mail.parse.likely import likely_choices
from backline_mail.parse.lines import UNSAYS, Context, Meaning, as_command, is_yes_or_no, meaning_of
from backline_mail.parse.matching import fitting_choices, is_courtesy, named_exactly, object_of
from backline_mail.parse.orders import PLAN, SAY, AnswerAhead, Command, Move, Proposal, Word
from backline_mail.parse.spelling import CUT, sentence, spelling
from backline_mail.parse.typed import may_be_wrapped
from backline_mail.parse.vocabulary import is_sum

MAX_LINE_LENGTH = 1_000
MAX_LINES_READ = 40

_ECHOED = 60
_LINES_GUESSED_AT = 6
_MAX_CUTS = 100
_STOPS = (LATER, NO)
_COPIED = re.compile(r" (?:– \w+: .*|[\d/]{5})(?= \[\S+\])")
"""The note on a choice copied from our mail. A bullet stays, as it may mark a stray quote."""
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
    """An answer counts if no other words cast doubt on it. In "Oslo. No wait, Lima" it is Lima."""
    parsed, text = _Reading(context, list(lines)).result(), "\n".join(lines)
    if _decisions(parsed) or not (turn := UNSAYS.search(text[:MAX_LINE_LENGTH])):
        return parsed
    before, after = text[: turn.start()].split("\n"), text[turn.end() :].split("\n")
    first = _Reading(context, before).result()
    # "Actually no" takes a bid back, and is no pass.
    denies = english.DENIALS.intersection(sentence(after[0]).words[:1])
    if denies or len(first.commands) != 1 or not _decisions(first):
        return parsed
    if not isinstance(order := first.commands[0], AnswerAhead):
        ids = _leanings(last := _Reading(context, after).result())
        asking = replace(parsed, suggested=ids or parsed.suggested)
        return last if ids and _decisions(last) else asking
    last = _Reading(Context(order.prompt, None, context.writer, context.rivals), after).result()
    given = tuple(replace(order, choice=each) for each in _leanings(last))
    if len(given) == 1 and last.commands == (Move(given[0].choice),):
        return ParsedCommands(given)
    return replace(parsed, proposed=given) if len(given) == 1 else parsed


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
    kept: tuple[Command, ...] = ()
    """The settings and talk that are done in spite of that."""
    cuts: int = 0
    skipped: bool = False
    """A line was not understood, and a move under it may depend on it."""
    in_prose: bool = False
    in_signature: bool = False
    last_line: str = ""
    in_legal_notice: bool = False
    answer: str = ""
    """The words of the latest command."""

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
    def decided(self) -> Beside | None:
        """What a further line may take back: the move, or else the last order that plays."""
        move = [as_command(self.choice)] if self.choice else []
        return next(filter(None, map(self._beside, (*move, *reversed(self.orders)))), None)

    def _beside(self, command: Command) -> Beside | None:
        """None for a wish, such as a setting or the stopping of an order."""
        prompt = command.prompt if isinstance(command, AnswerAhead) else self.context.prompt
        choice = prompt and prompt.choice(getattr(command, "choice", str(command)))
        if not (prompt and choice) or (isinstance(command, AnswerAhead) and choice.id in _STOPS):
            return None
        return Beside(choice, prompt, self.context.rivals)

    def result(self) -> ParsedCommands:
        for _ in range(MAX_LINES_READ):
            if self.remaining and not self.refusal:
                self._read_line()
        if any(self.remaining) and not (self.in_signature or self.refusal):
            self._refuse(f"Only {MAX_LINES_READ} lines of a reply are read, so nothing was done.")
        if self.refusal:
            maybe = _likeliest([[self.choice] if self.choice else [], *self.maybe])
            asked = _latest([*self.guessed, *self.orders])
            return ParsedCommands(self.kept, (self.refusal,), (), maybe, asked)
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

    def _read_line(self) -> None:
        while self.remaining and not self.remaining[0]:
            self.remaining.pop(0)
            self.in_prose = False
        if not self.remaining:
            return
        whole = self.remaining.pop(0)
        line, is_postscript = asides.without_postscript(_COPIED.sub("", whole[:MAX_LINE_LENGTH]))
        line, has_device = (line, False) if SAY.match(line) else asides.without_device(line)
        is_postscript |= asides.is_afterthought(line, self.last_line, self.context.writer)
        self.in_signature, self.last_line = self.in_signature and not is_postscript, line
        if self.in_signature:
            self._read_signature(line)
        elif len(whole) > MAX_LINE_LENGTH:
            self._too_long(whole[:MAX_LINE_LENGTH])
        elif line:
            self._read_typed(self._with_second_part(line))
        signs = asides.signs_off(line, "".join(self.remaining[:1]), self.context.prompt)
        self.in_signature = self.in_signature or has_device or signs

    def _with_second_part(self, line: str) -> str:
        """A choice from two lists may take two lines. One name alone may be a signature."""
        prompt, below = self.context.prompt, "".join(self.remaining[:1])[:MAX_LINE_LENGTH]
        is_name = re.fullmatch("[A-Z][a-z]+|", below)
        if prompt is None or is_name or not any(map(object_of, prompt.choices)):
            return line
        both = line, _COPIED.sub("", below)
        joined, *each = (len(fitting_choices(e, prompt)) for e in (", ".join(both), *both))
        if joined != 1 or not all(each) or asides.begins_signature(below, self.context.writer):
            return line
        self.remaining.pop(0)
        return ", ".join(both)

    def _too_long(self, start: str) -> None:
        if self.commands and asides.begins_signature(start, self.context.writer):
            self.in_signature = True
            self._read_signature(start)
            return
        if self.decided and self.decided.casts_doubt(start):
            self._second_thought(start)
        self.problems.append(f"A line of more than {MAX_LINE_LENGTH:,} characters was not read.")
        self.skipped = True

    def _read_signature(self, line: str) -> None:
        self.in_legal_notice = self.in_legal_notice or asides.is_legal_notice(line)
        if SAY.match(line) or PLAN.match(line):
            self.problems.append(f"“{_short(line)}” was not read, as it is under your signature.")
        elif not self.in_legal_notice and self.decided and self.decided.is_unsaid_by(line):
            self._second_thought(line)

    def _read_typed(self, line: str, before: str = "") -> None:
        """`before` is the part of the same line that has been read."""
        is_first = not (self.commands or self.maybe or self.skipped)
        prompt = self.context.prompt
        if is_first and asides.is_greeting(line) and not (prompt and named_exactly(line, prompt)):
            return
        meaning = meaning_of(line, self.context, self.commands)
        choice, decided = None if meaning.problem else self.choice, self.decided
        if choice and decided and (meaning.maybe or meaning.commands == (as_command(choice),)):
            # A further line may repeat the move, but "No." under "Pass" takes it back.
            is_same = spelling(line) in (spelling(choice.id), spelling(choice.label))
            doubts = english.DOUBTS & {*sentence(line).words} or decided.names_another(line)
            if doubts and not is_same:
                self._second_thought(line)
        elif meaning.commands or meaning.maybe:
            self._take(line, meaning)
        elif parts := self._parts(line, for_move=bool(meaning) and not meaning.problem):
            for part in filter(None, parts):
                if self.refusal:
                    self._guess(part)
                else:
                    self._read_typed(part, before or ".")
                before, self.in_prose = part, False
        elif meaning:
            self._take(line, meaning)
        else:
            self._read_aside(line, before)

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

    def _parts(self, line: str, *, for_move: bool) -> Sequence[str]:
        """The first clauses that mean something alone, with what is before and after them."""
        if "://" in line:
            return ()
        cuts = [(0, 0), *(each.span() for each in CUT.finditer(line)), (len(line), len(line))]
        for index, (stop, start) in enumerate(cuts[: 1 if for_move else -1]):
            for end, resume in dict.fromkeys([cuts[-1], *reversed(cuts[index + 1 : index + 5])]):
                head, core, tail = line[:stop], line[start:end], line[resume:]
                lead = "" if head.endswith(SENTENCE_ENDS) else head
                rest = [*filter(None, (lead, "" if core.endswith(SENTENCE_ENDS) else tail))]
                # With only a courtesy for the rest, as in "Yeah, right", it has been read whole.
                is_apart = (head or tail) and not any(map(is_courtesy, rest))
                said = self._means(core) if is_apart and self.cuts < _MAX_CUTS else None
                if not said or (for_move and not isinstance(said, Move)):
                    continue
                is_held = lead and not self._beside(said) and asides.holds_back(lead)
                if not (is_held or (rest and orders.needs_a_sentence(said))):
                    return head + "," * bool(lead), core, tail.removesuffix(")" * ("(" not in tail))
        return ()

    def _means(self, text: str) -> Command | None:
        self.cuts += 1
        meaning = meaning_of(text, self.context, self.commands)
        request = None if CUT.search(text) else self.context.read_request(text)
        return (*meaning.commands, *meaning.orders, *meaning.proposed, request)[0]

    def _read_command(self, line: str, meanings: Sequence[Command]) -> None:
        command = meanings[0]
        named = [each for each in self.choices if as_command(each) in meanings]
        if isinstance(command, AnswerAhead):
            stop = replace(command, choice=LATER)
            self.commands = [each for each in self.commands if each != stop or each == command]
        if len(meanings) > 1 or any(orders.conflict(each, command) for each in self.commands):
            self.maybe.append(named)
            self._refuse(f"With “{_short(line)}” your reply has two meanings, so nothing was done.")
        elif isinstance(command, AnswerAhead):
            is_sure = bool(self.decided) or not (self.skipped or any(self.maybe))
            is_sure = is_sure or self._only_remarks_above(line, command)
            if command not in self.commands:
                (self.commands if is_sure else self.proposed).append(command)
        elif named and self._only_remarks_above(line, command):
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
        self.answer = line if self.commands else ""

    def _only_remarks_above(self, line: str, command: Command) -> bool:
        """If so, they are no longer held against the reply."""
        if not self.unread or self.problems or self.proposed or len(self.maybe) > len(self.unread):
            return False
        first = re.split(r"(?i)(?<!^no) | (?=thank|i\b)", line)[0]
        beside, may_answer = self._beside(command), is_yes_or_no(line) or is_yes_or_no(first)
        if beside is None:
            # After other words, a bare "Scrap that" may be about them.
            if len(line.split()) < 3 or any(map(asides.holds_back, self.unread)):
                return False
        elif not all(beside.may_precede(each, "" if may_answer else line) for each in self.unread):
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

    def _read_aside(self, line: str, before: str = "") -> None:
        context, decided, request = self.context, self.decided, self.context.read_request(line)
        is_whole, answer = not before, before if before == self.answer else ""
        is_clause = answer and not answer.endswith(SENTENCE_ENDS)
        follows = is_clause if decided else answer or self.orders
        explains = follows and not self._beside(self.commands[-1])
        said = asides.WHY_STOP.sub("", line) if explains else line
        unsays = asides.takes_back(said) or bool(explains and asides.holds_back(said))
        doubts = bool(self.commands) and unsays
        if decided and not (explains and unsays):
            doubts = decided.casts_doubt(said, "please" if explains else answer, is_whole=is_whole)
        withdraws = unsays or request in (orders.Request.UNDO, Word.RESIGN)
        request = None if decided and (withdraws or decided.names_another(line)) else request
        has_begun = self.commands or (is_whole and any(self.maybe))
        if advice := orders.usage(line):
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
            self._second_thought(line, unsays=unsays)
        elif decided.is_remark(line) if decided else is_courtesy(line):
            self.courtesies.append(line)
        elif is_whole and asides.is_name(line) and (self.commands or self.unread or self.maybe):
            self.in_signature = True
        elif not decided:
            self._pass_over(line)
        elif is_yes_or_no(self.answer) and not asides.is_spoken_to(line, context.rivals):
            # Small talk under a bare yes or no may be what it answers.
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
        prompt, guess = self.context.prompt, Meaning()
        beside = self.choice and self.decided
        if len(self.maybe) < _LINES_GUESSED_AT and not (any(self.maybe) and line.endswith(",")):
            guess = self.context.guess(line, self.commands)
            if prompt and not guess and (not beside or beside.names_another(line)):
                guess = Meaning(maybe=tuple(likely_choices(line, prompt)))
        self.maybe.append(guess.maybe)
        self.guessed += guess.proposed
        self.wishes[line] = guess.commands

    def _second_thought(self, line: str, *, unsays: bool = False) -> None:
        self._guess(line)
        if not (unsays or asides.takes_back(line)):
            # Then the move is still the likeliest, whatever else the line mentions.
            self.maybe = [] if self.choice else self.maybe
            self.kept = tuple(each for each in self.commands if isinstance(each, orders.SeatAction))
        undone = "no move or order was stored" if self.kept else "nothing was done"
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
        ids += [c.choice if isinstance(c, Move) else str(c) for c in moves] or parsed.suggested
    return tuple(dict.fromkeys(ids))
