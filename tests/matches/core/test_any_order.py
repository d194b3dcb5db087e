"""Everything that can happen to a match, in seeded random orders, against the pure turn logic."""

import copy
import random
import zlib
from dataclasses import replace

import pytest

from backline_games.catalog import GAMES
from backline_matches.audit.rules import exporting
from backline_matches.audit.rules.verification import check_export
from backline_matches.auth import links, purposes
from backline_matches.auth.credentials import OPERATOR
from backline_matches.auth.tokens import Keyring
from backline_matches.core.rules import clock, turns
from backline_matches.core.rules.turns import due_at
from backline_matches.model import journal
from backline_matches.model.downtime import Downtime, Outages
from backline_matches.model.match import Move
from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import plans
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.seats.rules import attendance, organising, seating
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal
from backline_schemas.records.match import MATCH
from tests.harness.world import MONDAY_NOON, SECRET_KEY

SEEDS = range(30)
STEPS = 150


class Table:
    """Stands in for the store and the worker, and remembers what each player was promised."""

    def __init__(self, game, seed):
        self.random = random.Random(f"{game}/{seed}")
        self.people = 0
        options = {"pace": self.random.choice(["classic", "express"])}
        if game == "rock-star-legend":
            options["rounds"] = 6
        request = MatchRequest(
            game=game,
            seats=[self.someone() for _ in range(self.random.choice(GAMES[game].seats[:3]))],
            options=options,
            turn_seconds=self.random.choice([HOUR, 2 * DAY]),
            skip_weekends=self.random.random() < 0.3,
            invite=self.random.random() < 0.2,
        )
        self.match = new_match(request, OPERATOR, MONDAY_NOON, Downtime(), secret=str(seed))
        self.stored_answers = {}
        self.told = {}
        self.extended_to = {}
        self.fixes_rules = seed % 5 == 0

    def someone(self):
        self.people += 1
        by_mail = {"email": f"p{self.people}@example.org"}
        kind = self.random.choice([by_mail] * 5 + [{}, {"joins": True}, {"bot": "random"}])
        return SeatRequest(name=f"P{self.people}", **kind)

    def change(self, action, *arguments, **options):
        """As in the store, a refused change leaves no trace. Any other error fails the test."""
        held = copy.copy(self.match)
        held.record = MATCH.decode(MATCH.encode(held.record))
        held.filled_pages, held.organiser_mail = dict(held.filled_pages), []
        clock.allow_for_downtime(held)
        try:
            action(held, *arguments, **options)
        except Refusal:
            return False
        if self.match.record.kept_extension and held.record.clock.deadline:
            self.extended_to[held.record.turn] = held.record.clock.deadline
        self.match = held
        self.check()
        return True

    def check(self):
        """Something is always due, and those awaited know of their turn and have time for it."""
        match, record = self.match, self.match.record
        assert match.over == (due_at(record, match.now) is None)
        if record.status != "active" or record.closed:
            self.extended_to.clear()
            return
        deadline = record.clock.deadline
        assert deadline >= self.extended_to.get(record.turn, 0)
        back = max(match.now, *(match.seats[n].attendance.away_until for n in match.waiting_for))
        if record.turn not in self.extended_to and not match.downtime.mail.total(match.now):
            assert deadline <= clock.later(record, back, record.turn_seconds)
        for number in match.waiting_for:
            seat = match.seats[number]
            assert (seat.standing, seat.kind == "bot") == ("playing", False)
            assert (
                deadline >= seat.attendance.away_until + record.turn_seconds - 1
                or not seat.attendance.away_until
            )
            assert links.is_live(
                match, purposes.Link(match.id, number, seat.auth.generation, record.turn)
            )
            if seat.address and outbox.mail_due(record, seat, 0) is None:
                question, promised = self.told[seat.address]
                assert question == (record.turn, record.questions[number].choices)
                assert deadline >= promised

    def work(self):
        while (due := due_at(self.match.record, self.match.now)) and due <= self.match.now:
            if self.match.downtime.mail.since and not self.match.record.resolving:
                return
            assert self.change(advance)
        if not self.match.downtime.mail.since:
            self.change(self.send_mail)

    def send_mail(self, match):
        record = match.record
        for number, seat in enumerate(match.seats):
            if outbox.mail_due(record, seat, 0) is not None:
                outbox.mark_sent(seat, seat.mail.serial, 0, match.now)
                if record.status == "active" and number in match.waiting_for:
                    question = (record.turn, record.questions[number].choices)
                    self.told[seat.address] = (question, record.clock.deadline)

    def any_seat(self, *standings):
        seats = list(enumerate(self.match.seats))
        people = [n for n, seat in seats if seat.kind != "bot"]
        fitting = [n for n in people if self.match.seats[n].standing in standings]
        return self.random.choice(fitting or people) if people else None

    def move(self):
        record = self.match.record
        asked = [n for n in record.questions if self.match.seats[n].kind != "bot"]
        if asked:
            number = self.random.choice(asked)
            choice = self.random.choice(record.questions[number].choices)
            if self.change(make_move, Move(number, record.turn, choice)):
                self.stored_answers[record.turn, number] = choice

    def plan(self):
        number = self.any_seat("playing")
        if number is not None and (slots := plans.slots_of(self.match, number)):
            slot = self.random.choice(slots)
            picks = self.random.sample(slot.picks, min(slot.most, len(slot.picks), 2))
            self.change(plans.change_plan, number, {slot.id: tuple(p.id for p in picks)})

    def attend(self):
        action, standing, *arguments = self.random.choice(
            [(attendance.take_back, "minded"), (seating.accept, "invited")] * 5
            + [(attendance.take_vacation, "playing", days) for days in (0, 0, 1, 3, 9)]
            + [(attendance.resign, "playing"), (seating.decline, "invited")]
        )
        if (number := self.any_seat(standing)) is not None:
            self.change(action, number, *arguments)

    def substitute(self):
        number = self.any_seat("resigned", "minded", "declined") or 0
        self.hand_over(number, self.someone(), vouched=self.random.random() < 0.6)

    def hand_over(self, number, request, vouched):
        record = self.match.record
        if self.change(seating.substitute, number, request, vouched=vouched) and not record.closed:
            self.stored_answers.pop((record.turn, number), None)

    def organise(self):
        record = self.match.record
        if record.status == "paused":
            self.change(organising.resume)
        elif self.random.random() < 0.3:
            self.change(organising.pause)
        else:
            self.extended_to.setdefault(record.turn, 0)
            self.change(organising.extend, self.random.choice([1, 5 * DAY]))
            self.extended_to[record.turn] = self.match.record.clock.deadline or 0

    def wait(self):
        self.work()
        self.match.now += self.match.record.turn_seconds * self.random.choice([0.1, 0.7, 1.1])
        self.work()

    def relay_fails_or_returns(self):
        match, mail = self.match, self.match.downtime.mail
        mail = Outages(mail.total(match.now)) if mail.since else replace(mail, since=match.now)
        match.downtime = Downtime(mail=mail)
        self.change(advance)

    def fix_rules(self, monkeypatch):
        """The new rules withdraw one choice of each question of this turn."""
        old, match = self.match.game, self.match
        state = match.state if match.started else None

        def narrowed(prompt):
            spare = [choice for choice in prompt.choices if choice.id != prompt.default][-1:]
            return replace(prompt, choices=tuple(c for c in prompt.choices if c not in spare))

        def prompts(now, names):
            asked = old.prompts(now, names)
            return {n: narrowed(p) for n, p in asked.items()} if now is state else asked

        fixed = replace(old, rules_version=old.rules_version + 1, prompts=prompts)
        monkeypatch.setitem(GAMES, old.id, fixed)
        self.match.game = fixed
        assert self.change(turns.adopt_new_rules)
        for number, question in self.match.record.questions.items():
            if self.stored_answers.get((match.record.turn, number)) not in question.choices:
                self.stored_answers.pop((match.record.turn, number), None)

    def stir(self, monkeypatch):
        steps = {
            self.move: 30,
            self.work: 20,
            self.attend: 16,
            self.plan: 6,
            self.wait: 6,
            self.substitute: 5,
            self.organise: 5,
            self.relay_fails_or_returns: 1,
        }
        for step in self.random.choices(list(steps), list(steps.values()), k=STEPS):
            step()
            if self.fixes_rules and self.random.random() < 0.05:
                self.fix_rules(monkeypatch)

    def leave_alone(self):
        if self.match.downtime.mail.since:
            self.relay_fails_or_returns()
        give_up = self.match.now + 200 * DAY
        while not self.match.over:
            self.match.now = max(self.match.now, due_at(self.match.record, self.match.now))
            assert self.match.now < give_up
            # A deadline waits for its question to be sent.
            assert self.change(self.send_mail)
            assert self.change(advance)

    def play_out(self):
        """Bots take each seat that is given up, so that the match has a result to verify."""
        for number in range(len(self.match.seats)):
            self.change(attendance.resign, number)
            self.hand_over(number, SeatRequest(name="Roadie", bot="random"), vouched=False)
        self.change(organising.resume)

    def entries(self):
        filled = map(zlib.decompress, self.match.filled_pages.values())
        return [entry for page in (*filled, self.match.page) for entry in journal.entries(page)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_whatever_happens_a_match_ends_with_its_stored_answers_played(game, seed, monkeypatch):
    table = Table(game, seed)

    table.stir(monkeypatch)
    if seed % 2:
        table.play_out()
    table.leave_alone()

    match, entries = table.match, table.entries()
    played = {(entry.turn, a.seat): a.choice for entry in entries for a in entry.answers}
    for place, choice in table.stored_answers.items():
        assert played.get(place) == choice or (place[0] == match.record.turn and match.over)
    if match.record.outcome and len(match.record.rules_versions) == 1:
        assert check_export(exporting.export(Keyring([SECRET_KEY]), match, entries)) == []
