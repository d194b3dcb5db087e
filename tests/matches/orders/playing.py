"""Whole matches in which players give, change and stop orders at random, held against `meaning`."""

import random
from collections import defaultdict
from copy import copy

from tests.matches.orders import meaning
from tests.matches.orders.meaning import LATER, STANDING

MINUTES_A_STEP = 10
MAX_STEPS = 5000


class Players:
    """`server` has the ways in: pages, replies and the API."""

    def __init__(self, server, seed):
        self.server, self.match, self.random = server, server.match, random.Random(seed)
        seats = range(len(self.match.seats))
        self.words = [meaning.Words() for _ in seats]
        self.seen = [[] for _ in seats]
        self.visits = [f"visit-{seat}" for seat in seats]
        self.judged, self.used, self.by = {}, {}, {}
        self.log, self.played = [], []
        self.eagerness = self.random.choice([0.5, 0.65, 0.8])
        # Each match dwells on a few kinds of question, so that their orders meet.
        self.interest = defaultdict(lambda: self.random.choice([1, 5, 25]))

    def play(self):
        for _ in range(MAX_STEPS):
            if self.match.over:
                return self
            self.match.now += MINUTES_A_STEP * 60
            seat = self.random.choice(self.match.game.playing(self.match.state))
            if self.random.random() < 0.15:
                self.visits[seat] = f"visit-{self.match.now}"
            if self.random.random() < self.eagerness:
                ways = (self.answer, self.answer_late, self.stop, self.plan, self.move_again)
                self.random.choices(ways, (10, 2, 1, 2, 1))[0](seat)
            elif self.match.waiting_for:
                self.move(self.random.choice(self.match.waiting_for))
            self.judge()
            # Now and then a word comes in before the worker has got to a closed turn.
            while self.match.record.resolving and self.random.random() < 0.95:
                self.resolve()
        raise AssertionError("The match did not finish.")

    def resolve(self):
        for seat, words in enumerate(self.words):
            words.forget(self.used.get(seat, ()))
        self.server.resolve()
        self.judged, self.used, self.by = {}, {}, {}
        if not self.match.over:
            for seat, words in enumerate(self.words):
                words.review(self.match.view(seat), self.match.now)
            self.judge()

    def judge(self):
        """Hold each open question, answered by an order or waiting, against its player's words."""
        match, prompts = self.match, None
        for seat, asked in match.record.questions.items():
            answer, words = asked.answer, self.words[seat]
            is_new = seat not in self.judged or self.judged[seat] is not answer
            if not is_new or (answer and answer.by != "plan"):
                continue
            prompts = prompts or match.game.prompts(match.state, match.names)
            prompt, self.judged[seat] = prompts[seat], answer
            meant = words.meant(match.view(seat), prompt, match.record.turn)
            self.note(seat, prompt.question, "order plays", answer and answer.choice)
            unsure = any(each.doubtful for each in (*meant.used, *meant.failed, meant.by) if each)
            overtaken = any(each.doubtful and each.lapsed_at for each in meant.failed)
            if answer and answer.choice not in meant.choices and not overtaken:
                self.fault("unmeant", seat, prompt, meant, answer.choice)
            elif not answer and meant.choices and not unsure:
                self.fault("not played", seat, prompt, meant)
            elif not answer:
                for each in (*meant.failed, *[meant.by] * bool(meant.choices))[:1]:
                    if each.answer != "duel" and not self.server.has_told(seat, each):
                        self.fault("lapse not told", seat, prompt, meant)
            if "$" in (asked.plan_fault or ""):
                self.fault("amount told", seat, prompt, meant, asked.plan_fault)
            self.used[seat], self.by[seat] = meant.used, answer and meant.by
            if answer and meant.by:
                self.played.append(meant.by.kind)
            for each in () if answer else (*meant.failed, *[meant.by] * bool(meant.by)):
                words.lapse(each, match.now)

    def fault(self, what, seat, prompt, meant, choice=None):
        own = [line for who, line in self.log if who == seat][-14:]
        said = [(e.topic, e.answer, e.saw, e.lapsed_at) for e in self.words[seat].last.values()]
        raise AssertionError("\n".join([f"{what}: meant {meant.choices}", *own, *map(str, said)]))

    def note(self, seat, *what):
        self.log.append((seat, f"turn {self.match.record.turn}: {' | '.join(map(str, what))}"))

    def move(self, seat):
        match, prompt = self.match, self.match.prompt(seat)
        choice, old = self.random.choice(prompt.choices).id, match.record.questions[seat].answer
        if self.random.random() < 0.5:
            choice = match.game.bots["sensible"](match.view(seat), prompt, match.dice("players"))
        self.note(seat, "moves", choice)
        self.server.move(seat, choice, self.visits[seat])
        if old:
            self.unmake_move(seat, is_repeat=old.choice == choice)
            for each in self.used.get(seat, ()):
                self.words[seat].change(each, match.now, is_repeat=old.choice == choice)

    def unmake_move(self, seat, is_repeat):
        match = self.match
        kind = match.game.prompts(match.state, match.names)[seat].kind
        self.words[seat].shake(kind, match.now, is_repeat, match.record.turn)

    def move_again(self, seat):
        asked = self.match.record.questions.get(seat)
        if asked and asked.sealed and asked.answer and not self.match.record.closed:
            self.move(seat)

    def answer(self, seat):
        way = self.random.choice(["page", "page", "reply", "api"])
        if questions := self.server.questions(seat, way, self.visits[seat]):
            weights = [self.interest[each.prompt.kind, each.standing] for each in questions]
            [question] = self.random.choices(questions, weights)
            match = self.match
            seen = (way, question, match.view(seat), match.record.turn, match.now, self.pick(seat))
            self.seen[seat].append(seen)
            if self.random.random() < 0.9:
                self.send(seat, *seen)

    def answer_late(self, seat):
        """An old page is used, or a reply arrives that was written when its mail was new."""
        if self.seen[seat]:
            self.send(seat, *self.random.choice(self.seen[seat][-4:]))

    def stop(self, seat):
        """Stopping an order always works, whatever has become of its question."""
        match = self.match
        words = [each for each in self.words[seat].last.values() if each.plays and each.question]
        words = [each for each in words if self.had_its_say(seat, each)] or words
        if words and not match.record.closed:
            old, way = self.random.choice(words), self.random.choice(["page", "reply", "api"])
            self.note(seat, "stops by", way, old.question.labels[0])
            seen = (way, old.question, match.record.turn, match.now)
            self.server.send(seat, *seen, LATER, self.visits[seat])
            same = [e for e in self.words[seat].last.values() if e.question is old.question]
            stopped = [copy(each) for each in same]
            for each in stopped:
                each.answer = LATER
            self.say(seat, stopped, match.now, was_closed=False)

    def send(self, seat, way, question, view, turn, seen_at, pick):
        match, was_closed = self.match, self.match.record.closed
        choices = [each.id for each in question.prompt.choices if each.id != "no"]
        choice = self.random.choice(choices)
        if self.random.random() < (0.5 if question.standing else 0.15):
            choice = LATER
        at = seen_at if way == "reply" else match.now
        taken = self.server.send(seat, way, question, turn, at, choice, self.visits[seat])
        self.note(seat, way, f"of turn {turn}", question.prompt.question, choice, taken)
        if taken:
            words = meaning.heard(question, choice, view)
            for each in words:
                each.question = question
                if each.kind == "fallback":
                    each.saw["pick"] = pick
            self.say(seat, words, at, was_closed)

    def pick(self, seat):
        """The card that a Rockband Manager player is going for, as far as they have said."""
        asked = self.match.record.questions.get(seat)
        said = (e.answer for e in self.words[seat].last.values() if e.topic[::2] == ("pick", 1))
        return asked.answer.choice if asked and asked.answer else next(said, None)

    def plan(self, seat):
        match, words, view = self.match, self.words[seat], self.match.view(seat)
        slots = self.server.slots(seat)
        if getattr(view, "order", None) or getattr(view, "round", 0) > getattr(
            view, "last_round", 9
        ):
            slots = [each for each in slots if each.id not in ("moves", "power-up")]
        if not slots or match.record.closed:
            return
        slot = self.random.choice(slots)
        ids = [each.id for each in slot.picks[: 4 if slot.id == "moves" else None]]
        count = min(len(ids), self.random.randint(1, 1 if slot.id == "moves" else slot.most))
        picks = self.random.sample(ids, count) if self.random.random() < 0.8 else []
        new, kinds = meaning.planned(slot.id, picks, view, words.last)
        topics = [each.topic for each in new]
        old = [e for e in words.last.values() if e.kind in kinds or e.topic in topics]
        self.note(seat, "plans", slot.id, picks)
        self.server.plan(seat, slot.id, tuple(picks))
        if picks and (self.judged.get(seat) or self.moved(seat)):
            # An entry that has answered is used up.
            words.forget(self.used.pop(seat, ()))
            self.by[seat] = None
        if not picks:
            live = [e for e in old if not e.lapsed_at]
            new = [
                copy(e) for e in sorted(live, key=lambda e: e.topic[2]) if e.kind not in STANDING
            ]
            for each in (new := new[:1]):
                each.answer = LATER
        self.drop(seat, [e for e in old if e.topic not in [each.topic for each in new]])
        self.say(seat, new, match.now, was_closed=False, at_once=True)

    def moved(self, seat):
        asked = self.match.record.questions.get(seat)
        return bool(asked and asked.answer and asked.answer.by == "player")

    def drop(self, seat, old):
        for each in old:
            self.take_back(seat, each, is_repeat=False)
            self.words[seat].change(each, self.match.now)
        self.words[seat].forget(old)

    def had_its_say(self, seat, word):
        return word and word in (*self.used.get(seat, ()), self.by.get(seat))

    def take_back(self, seat, old, is_repeat):
        """Whether the word that replaces this one may answer the open turn."""
        if not self.had_its_say(seat, old) or self.moved(seat):
            return False
        if self.judged.pop(seat, None):
            self.unmake_move(seat, is_repeat)
        return True

    def say(self, seat, new, at, was_closed, at_once=False):
        words, turn = self.words[seat], self.match.record.turn
        olds = [words.last.get(each.topic) for each in new]
        for each, old in zip(new, olds, strict=True):
            if old and old.at > at and not (old.lapsed_at or old.doubtful):
                self.fault("overtaken reply taken", seat, each.question.prompt, meaning.Meant())
            is_repeat = old is not None and old.answer == each.answer
            now = not was_closed and self.take_back(seat, old, is_repeat)
            each.at, each.turn, each.lapsed_at, each.doubtful = at, turn, None, False
            each.plays_from = turn + (not (at_once or now))
            words.say(each)
        if at_once and not self.judged.get(seat):
            self.judged.pop(seat, None)
