"""Which order a typed line gives, changes or stops.

A line is about a question if it has a cue from that question's labels, or if the mail that it
answers put the question or confirmed its order. The question's own words are then set aside, and
the rest must be one of its choices.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace

from backline_games.game import LATER, Choice, Prompt
from backline_games.orders import NO, Ahead
from backline_games.words import listed, slug
from backline_mail.parse import english
from backline_mail.parse.asides import CORRECTS
from backline_mail.parse.likely import likely_choices
from backline_mail.parse.lines import Meaning, corrected_to, correction
from backline_mail.parse.matching import bare_words, fitting_choices
from backline_mail.parse.orders import AnswerAhead, Command, Move, Request, as_imperative
from backline_mail.parse.spelling import CUT, MAX_WORDS, UNFINISHED, sentence
from backline_mail.parse.vocabulary import vocabularies
from backline_matches.auth import links
from backline_matches.auth.purposes import Link
from backline_matches.core.rules import orders
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, book, sittings
from backline_schemas.errors import Refusal

_CHOICES_NAMED = 12
_HIGHEST_SCORE = 1000
_MOVED_ON = (
    "That may be meant to change your last answer, so it was not played. A move that was played "
    "is final. To change an order, name it."
)
_LABELLED = re.compile(r"([^:]{2,80}): ?(.+)")
_LATER = Choice(
    LATER, ahead.LATER_LABEL, aliases=("ask me", "ask me later", "ask me then", "ask me each time")
)


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in sentence(text).words}


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:(?<=t)ting|(?<=d)ding|ly|ing|ed|s|e|es)$", "", word)


_WEAK = _stems(
    "a the my i if or in to for up on when go put pay bid pass card round from rockstar both are"
)
"""Words of a label that don't tell one question from another."""
_FILLER = _stems(
    "i id ill im my me for a an the and also too then at on in to up please just most max maximum"
    " limit price order set happy willing it her him always future all any every each of time"
    " next turn round but though give like want worth hes shes as high have we well both"
)
_SUPPOSING = _stems(
    "there theres is it its that thats comes case anyone someone somebody duel challenges same gone"
    " fights otherwise else"
)
"""More filler, for a question that begins with "if"."""
_LASTING = re.compile(r"(?i)from now|always|future|every|all my|rest of|cards|concerts|battles|\d")
_COMES_UP = re.compile(r"\b(?:if|when) (\w+(?: \w+)??) (?:comes|is put|goes) up\b", re.IGNORECASE)
_THEY_COME_UP = re.compile(r"(?i)(?<=\w),? when s?he(?:['’]s| is| comes| is put) up\b")
_PRAISE = re.compile(r"(?i)\bs?he(?:.?s| is) \w+(?: \w+)?")
_ENDING = re.compile(
    r"(?i)\b(stop|cancel|withdraw|scrap|remove|delete|off|no more|no longer|myself|my own|swap)\b"
)
_THEN = re.compile(r"^(and )?(then(?! again)|after that)\b", re.IGNORECASE)
_MAY_LOOK_BACK = re.compile(
    r"(?i)(yes|yep|ok|right|correct|no|sorry|oh|hmm)\W+\d|.*\b(rather|after all|go up|up it|then)\b"
)
_HEDGE = re.compile(r"\b(maybe|perhaps|probably|possibly|might|i guess|i think|about)\b|\?", re.I)
_STOP = re.compile(
    r"(?:(?:actually|no|wait|oh|oops|i|ive|changed my mind|on second thoughts?) )*"
    r"(?P<verb>stop|cancel|withdraw|forget(?: about)?|scrap|scratch|remove|drop|delete|clear"
    r"|retract|take back|never mind|no more|(?:turn|switch) (?:that |it )?off|dont|do not)\b"
    r"(?P<rest>.*)"
)
_SAME = re.compile(r"(?i)^(and |the )*same( again\W*$|( again| price)? (?=for (?!me|us|you|now)))")
_ABOUT_AN_ORDER = _stems("that this thing standing bid offer answer last after anymore more")


@dataclass
class OrderReader:
    """`key` unlocks what the player has said in this conversation."""

    match: Match
    link: Link
    key: str
    leading: Ahead | None = None
    """The question asked ahead that opened the answered mail."""
    confirmed: tuple[str, ...] = ()
    """The ids of the orders that the answered mail confirmed."""
    confirmed_move: bool = False
    lines: tuple[str, ...] = ()
    _known: dict[tuple[Command, ...], list[Ahead]] = field(default_factory=dict)

    def read(self, line: str, earlier: Sequence[Command], fits_move: Sequence[Choice]) -> Meaning:
        decided = tuple(each for each in earlier if isinstance(each, Move | AnswerAhead))
        if not self.match.started or len(sentence(line).words) > MAX_WORDS:
            return Meaning()
        if labelled := self._labelled(line, decided, bool(fits_move)):
            return labelled
        is_due = self.link.seat in self.match.waiting_for and not decided
        if fits_move and is_due and (self.confirmed or self.confirmed_move) and _corrects(line):
            return Meaning(maybe=tuple(fits_move), problem=_MOVED_ON)
        is_alone = not earlier and line in self.lines
        line, follows = as_imperative(line), _THEN.match(line) if decided else None
        if (fits_move and not follows) or UNFINISHED.search(line) or line.endswith(("..", "…")):
            return Meaning()
        if stopped := self._stopped(line, decided, is_alone=is_alone):
            return stopped
        if len(self.confirmed) == 1 and not decided:
            stored = orders.find(self.match, self.link.seat, self.confirmed[0])
            line = _SAME.sub(f"{stored.choice} ", line) if stored else line
        line = _THEY_COME_UP.sub("", line) if decided else line
        line = _COMES_UP.sub(r"for \1", _THEN.sub("next ", line) if follows else line)
        # After "Scratch that", a correction may still follow.
        decided = tuple(each for each in decided if each.choice != LATER)
        if not links.is_live(self.match, self.link) or (decided and _corrects(line)):
            return Meaning()
        if (found := self._answered(line, decided)) or not _HEDGE.search(line):
            return found
        hedged = self._answered(_HEDGE.sub("", line).strip(), decided)
        return Meaning(proposed=hedged.orders + hedged.proposed)

    def guess(self, line: str, earlier: Sequence[Command], prompt: Prompt | None) -> Meaning:
        """For a line that was not understood: the orders and the move that its pieces point to."""
        decided = tuple(each for each in earlier if isinstance(each, Move | AnswerAhead))
        if not self.match.started or len(sentence(line).words) > MAX_WORDS:
            return Meaning()
        ended = _stops(self._may_end(line))
        if ended or not links.is_live(self.match, self.link):
            return Meaning(proposed=ended)
        given: list[AnswerAhead] = []
        rest, asked = "", _stems(prompt.question) if prompt and not decided else set()
        for piece in CUT.split(re.sub(r" \(.*?\)", "", line)):
            found = self._may_give(piece, line, decided, asked)
            given += found
            rest += "" if found else f"{piece} "
        if prompt and not any(isinstance(each, Move) for each in decided):
            is_due = self.link.seat in self.match.waiting_for and not decided
            if not (is_due or given) and self.leading and (likely := _likely(line, self.leading)):
                return Meaning(proposed=tuple(likely))
            if moves := likely_choices(rest, prompt):
                return Meaning(maybe=tuple(moves), proposed=tuple(given))
            if (is_due or not given) and likely_choices(line, prompt):
                return Meaning()
        confirmed = self._confirmed() if _corrects(line) else []
        for question in () if given or decided else (*confirmed, *filter(None, [self.leading])):
            if likely := _likely(line, question):
                return Meaning(proposed=tuple(likely))
        return Meaning(proposed=tuple(given))

    def _may_end(self, line: str) -> list[Ahead]:
        """The held orders that a wish to stop says most about, or else the one just confirmed."""
        found = _ENDING.search(line)
        if not found or re.search(r"(?i)(n[o'’]?t|need|never)( \w+)? $", line[: found.start()]):
            return []
        words, held = _stems(line), self._held()
        most = max((len(_cues(each) & words) for each in held), default=0)
        if most:
            return [each for each in held if len(_cues(each) & words) == most]
        is_about_one = found[0] != "off" and not (self.confirmed_move or re.search(r"\d", line))
        return [each for each in held if is_about_one and each.occasion.id in self.confirmed]

    def _may_give(
        self, piece: str, line: str, decided: tuple[Command, ...], asked: set[str]
    ) -> list[AnswerAhead]:
        """`asked` are the words of the open question, which point to no other."""
        words, questions = _stems(piece), self._questions(decided)
        cues = {each.id: (_cues(each) - asked) & words for each in questions}
        for question in sorted(questions, key=lambda each: -len(cues[each.id])):
            if not cues[question.id]:
                break
            yes = [each.id for each in question.prompt.choices if "yes" in each.aliases]
            if not yes and (likely := _likely(piece, question)):
                # "Saving up for Polly" is no pass on her.
                return [each for each in likely if each.choice != "pass" or _stems("pass") <= words]
            # Its whole name is a yes to a standing order, and "random" may stand for several.
            if yes and _labels(question)[0] - _WEAK <= _stems(line):
                is_denied = not english.DENIALS.isdisjoint(sentence(piece).words)
                return [] if is_denied else [_answer(question, yes[0])]
        if not re.match(r"(?i)(and|if|then) ", piece):
            return []
        named = [e for each in questions if not each.standing for e in _likely(piece, each)]
        return named if len(named) == 1 else []

    def recall(self, question_id: str, choice: str, label: str) -> AnswerAhead:
        """An order that a receipt asked about. Its question may come only with the move."""
        question = ahead.with_id(self.match, self.link.seat, question_id, self.key)
        return AnswerAhead(question_id, choice, label, _with_later(question) if question else None)

    def _after(self, decided: tuple[Command, ...]) -> Match:
        """Questions may build on the reply's move and answers, so those are tried on a copy."""
        match, number = self.match, self.link.seat
        trial = replace(match, record=deepcopy(match.record), filled_pages={}, organiser_mail=[])
        with suppress(Refusal):
            for each in decided:
                if isinstance(each, Move):
                    sittings.note_move(trial, number, self.key, each.choice)
                elif isinstance(each, AnswerAhead):
                    book.give(trial, number, each.question, each.choice, self.key)
        return trial

    def _questions(self, decided: tuple[Command, ...]) -> list[Ahead]:
        if decided not in self._known:
            match = self._after(decided)
            self._known[decided] = list(ahead.answerable(match, self.link.seat, self.key))
        return self._known[decided]

    def _held(self) -> list[Ahead]:
        match, number = self.match, self.link.seat
        titles = (e.title for e in book.listed(match, number, self.key) if e.choice != LATER)
        return list(filter(None, (ahead.to_stop(match, number, each) for each in titles)))

    def _confirmed(self) -> list[Ahead]:
        return [each for each in self._questions(()) if each.occasion.id in self.confirmed]

    def _labelled(self, line: str, decided: tuple[Command, ...], fits_move: bool) -> Meaning:
        """`LABEL: CHOICE`. A short label doesn't say which round it means, so needs a new mail."""
        if not (found := _LABELLED.fullmatch(line)):
            return Meaning()
        label, fresh = found[1], self.link.turn == self.match.record.turn
        match, number = self.match, self.link.seat
        question = ahead.to_stop(match, number, label)
        if links.is_live(match, self.link):
            question = ahead.find(self._after(decided), number, label, self.key, fresh=fresh)
            # The mail may have printed a question that this move does away with.
            question = question or ahead.find(match, number, label, fresh=False)
        if question is None:
            return Meaning()
        # A short label, as in "Go to: Oslo" or "Instead: B2", may be about the move.
        is_short = slug(label) != slug(question.labels[0])
        if is_short and (fits_move or not english.RETRACTIONS.isdisjoint(sentence(label).words)):
            return Meaning()
        prompt = _with_later(question)
        fits = fitting_choices(found[2], prompt) or _fits(found[2], question)
        if bare_words(found[2]) in english.phrases("stop, cancel, withdraw, off"):
            fits = [_LATER]
        if len(fits) == 1:
            return Meaning(orders=(_answer(question, fits[0].id),))
        if len(hedged := _fits(_HEDGE.sub("", found[2]), question)) == 1:
            return Meaning(proposed=(_answer(question, hedged[0].id),))
        ids = [choice.id for choice in fits or prompt.choices]
        options = listed([*ids[:-1][:_CHOICES_NAMED], ids[-1]], "or")
        return Meaning(problem=f"“{line}” was not stored. After the colon, put {options}.")

    def _stopped(self, line: str, decided: tuple[Command, ...], *, is_alone: bool) -> Meaning:
        words = " ".join(bare_words(line))
        is_receipt = bool(self.confirmed) and not (decided or self.confirmed_move)
        if is_receipt and re.fullmatch("undo( that| it)?", words):
            return Meaning((Request.UNDO,), proposed=_stops(self._confirmed()))
        words = "stop" if is_receipt and sentence(line).words == ("actually", "no") else words
        if not (found := _STOP.fullmatch(words)):
            return Meaning()
        rest, held = _stems(found["rest"]) - _ABOUT_AN_ORDER, self._held()
        if found["verb"] in ("dont", "do not"):
            # "Don't bid for Otis" may as well mean a pass.
            held = [each for each in held if each.standing and rest & _cues(each)]
        if "orders" in words.split() and rest <= _FILLER and not decided:
            return Meaning(orders=_stops(held))
        about = [each for each in held if rest <= self._wording(each, "to" in rest) | _FILLER]
        if cued := [each for each in about if rest & _cues(each)]:
            return Meaning(orders=_stops(cued))
        if decided:
            return Meaning()
        just_given = [each for each in about if each.occasion.id in self.confirmed]
        # "Cancel that" may be about a move that the same receipt confirmed.
        says_which = "bid" in words and not self.match.prompt(self.link.seat)
        # Among other words, "Stop it" or "Scrap that" may be about those.
        is_plain = re.search("^(?!never)" if is_alone else "cancel|withdraw|order|bid", words)
        if len(just_given) == 1 and (is_receipt or says_which) and is_plain:
            return Meaning(orders=_stops(just_given))
        return Meaning(proposed=_stops((just_given or about)[-1:]))

    def _wording(self, held: Ahead, without_choice: bool) -> set[str]:
        """An order's words. In "Drop it to 5000" its amount doesn't say which order is meant."""
        asked = (each for each in self._questions(()) if each.occasion.id == held.occasion.id)
        stored = orders.find(self.match, self.link.seat, held.occasion.id)
        choice = _stems(stored.choice) if stored and not without_choice else set()
        return choice.union(*map(_own, (held, *asked)))

    def _answered(self, line: str, decided: tuple[Command, ...]) -> Meaning:
        corrects = _corrects(line)
        corrected = [
            _answer(question, found[0].id)
            for question in (self._confirmed() if not decided else ())
            if len(found := corrected_to(line, question.prompt) or _fits(_new(line), question)) == 1
        ]
        if corrects and len(corrected) == 1:
            return Meaning(orders=(corrected[0],))
        if cued := self._cued(_new(line) if corrects else line, decided):
            return cued
        if corrected and self.leading and _MAY_LOOK_BACK.match(line):
            return Meaning(proposed=(corrected[0],))
        question = self._following(decided) if decided else self.leading
        found = _fits(line, question) if question else []
        if not (question and len(found) == 1):
            # A bare "No" or "Pass" is too little to end an order by.
            if len(corrected) == 1 and re.search(r"\d", line):
                return Meaning(orders=(corrected[0],))
            return Meaning(proposed=tuple(corrected[:1]))
        answer = (_answer(question, found[0].id),)
        if decided:
            # Under a move, "No" takes it back.
            is_named = not ({NO, "yes"} & {found[0].id, *found[0].aliases} or found[0] == _LATER)
            return Meaning(orders=answer if is_named else ())
        is_receipt = self.confirmed or self.confirmed_move
        return Meaning(proposed=answer) if corrects and is_receipt else Meaning(orders=answer)

    def _following(self, decided: tuple[Command, ...]) -> Ahead | None:
        """The first question that is asked ahead once the reply's move is made."""
        if not isinstance(decided[-1], Move):
            return None
        asked = ahead.questions(self._after(decided), self.link.seat, self.key)
        return asked[0] if asked and not asked[0].standing else None

    def _cued(self, line: str, decided: tuple[Command, ...]) -> Meaning:
        # "He's a star" is no price for every star.
        words, questions = _stems(_PRAISE.sub("", line)), self._questions(decided)
        both = [e for e in questions if e.standing and _stems(e.labels[0]) <= words]
        scored: dict[int, list[Ahead]] = {}
        answers: dict[str, AnswerAhead] = {}
        for question in questions:
            in_full = sum(len(label) for label in _labels(question) if label <= words)
            echoes = decided and words & ((_own(question) - _WEAK - _FILLER) | {"next", "go"})
            score = 10 * len(_cues(question) & words) + in_full + bool(echoes)
            peers = both if question in both else []
            fits = _fits(line, question, peers, implied=bool(in_full)) if score else []
            if len(fits) == 1:
                scored.setdefault(_HIGHEST_SCORE if peers else score, []).append(question)
                answers[question.id] = _answer(question, fits[0].id)
        best = scored[max(scored)] if scored else []
        if len(best) > 1 and (len(both) < 2 or best[0] not in both):
            # "Pay 5000" fits every price. After a move that names one, it is probably that.
            moved = _stems(self._move_in(decided))
            given = tuple(answers[each.id] for each in best if _cues(each) & moved)
            is_sure = len(given) == 1 and words & {"him", "her"}
            return Meaning(orders=given) if is_sure else Meaning(proposed=given[:1])
        # "Pick at random" may be meant for the open question alone.
        is_due = self.link.seat in self.match.waiting_for and not decided
        may_be_once = is_due and any(e.standing for e in best) and not _LASTING.search(line)
        given = tuple(answers[each.id] for each in best)
        is_late = self.link.turn != self.match.record.turn
        return Meaning(proposed=given) if may_be_once or is_late else Meaning(orders=given)

    def _move_in(self, decided: tuple[Command, ...]) -> str:
        choices = prompt.choices if (prompt := self.match.prompt(self.link.seat)) else ()
        return next((each.label for each in choices if Move(each.id) in decided), "")


def _corrects(line: str) -> bool:
    """In "If I lose, B2 instead" nothing is corrected."""
    return bool(CORRECTS.search(re.sub(r"(?i)^(if .*) instead", r"\1", line)))


def _new(line: str) -> str:
    new, old = correction(line)
    leading = r"(?i)^(?:change|raise|lower|make|bump) (?=\D)|from \S+ (?=to )"
    return line if old else re.sub(leading, "", new)


def _labels(question: Ahead) -> list[set[str]]:
    return [_stems(each) for each in question.labels if each.lower() not in english.RETRACTIONS]


def _cues(question: Ahead) -> set[str]:
    return {word for label in _labels(question) for word in label - _WEAK if not word.isdigit()}


def _own(question: Ahead) -> set[str]:
    """The words in which a question is put, but for those that make it a question."""
    asked = re.sub(r"\(.*?\)", "", question.prompt.question)
    words = _stems(f"{' '.join(question.labels)} {question.occasion.kind} {asked.replace('?', '')}")
    words -= _stems("you your what which where whom how do")
    return words | _SUPPOSING if "if" in words else words


def _fits(
    line: str, question: Ahead, peers: Iterable[Ahead] = (), *, implied: bool = False
) -> list[Choice]:
    """With `implied`, a standing order's own words are a yes to it."""
    prompt = _with_later(question)
    if (as_typed := fitting_choices(line, prompt)) or line.endswith(("..", "…")):
        return as_typed
    spare = _FILLER.union(*map(_own, (question, *peers)))
    clauses = sentence(re.sub(r"(?i)^do (?=(the |my )?\w+ at )", "", line)).clauses
    yes = [each for each in prompt.choices if "yes" in each.aliases]
    left = " ".join(w for each in clauses for w in each if _stem(w) not in spare)
    if implied and question.standing and len(prompt.choices) == 3 and not bare_words(left):
        return yes if sum(map(len, clauses)) > 1 else []
    offered = (each for each in vocabularies(prompt) if each.choice.id not in (NO, LATER))
    names = {name[0] for each in offered for name in each.names if len(name) == 1}
    kept = (" ".join(w for w in each if w in names or _stem(w) not in spare) for each in clauses)
    return fitting_choices(", ".join(filter(None, kept)), prompt)


def _likely(line: str, question: Ahead) -> list[AnswerAhead]:
    likely = likely_choices(line, question.prompt)
    return [_answer(question, each.id) for each in likely if len(likely) == 1 and each.id != NO]


def _with_later(question: Ahead) -> Prompt:
    return replace(question.prompt, choices=(*question.prompt.choices, _LATER))


def _answer(question: Ahead, choice: str) -> AnswerAhead:
    return AnswerAhead(question.id, choice, question.labels[0], _with_later(question))


def _stops(questions: Iterable[Ahead]) -> tuple[AnswerAhead, ...]:
    return tuple(_answer(each, LATER) for each in questions)
