"""Every move that an order makes is its player's last word on that very question.

For a longer search, set `ORDER_SEEDS` to a number of seeds.
"""

import os
import zlib

import pytest

from backline_mail.parse.incoming import read_mail
from backline_mail.parse.orders import AnswerAhead
from backline_matches.auth.credentials import OPERATOR
from backline_matches.auth.purposes import Link
from backline_matches.core.rules import turns
from backline_matches.model import journal
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Move
from backline_matches.model.times import DAY
from backline_matches.orders.rules import ahead, book, plans, sittings
from backline_matches.play.rules.moves import latest_writing, make_move
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal
from backline_worker.replies import reading
from tests.harness.incoming_mail import mail, part
from tests.matches.orders.playing import Players

SEEDS = range(int(os.environ.get("ORDER_SEEDS", "3")))


class Server:
    """The rules behind pages, replies and the API, with no store."""

    def __init__(self, game, pace, seed):
        people = [SeatRequest(name=f"P{n}", email=f"p{n}@example.org") for n in range(3 + seed % 2)]
        options = {"pace": pace} | ({"rounds": 10} if game == "rock-star-legend" else {})
        request = MatchRequest(game=game, seats=people, options=options, invite=False)
        self.match = new_match(request, OPERATOR, 20_000 * DAY, Downtime(), secret=str(seed))

    def key(self, seat, way, visit):
        return {"page": visit, "reply": "", "api": sittings.private_key(self.match, seat)}[way]

    def questions(self, seat, way, visit):
        key = self.key(seat, way, visit)
        return ahead.questions(self.match, seat, key) + ahead.answerable(self.match, seat, key)

    def send(self, seat, way, question, turn, at, choice, visit):
        """Whether the player is told that it was taken."""
        match, key, answers = self.match, self.key(seat, way, visit), [(question.id, choice)]
        if way == "reply":
            link, key = Link(match.id, seat, 0, turn), f"mail-{match.now}"
            reply = read_mail(mail(part(f"{question.labels[0]}: {choice}")))
            commands = reading.read(match, link, reply).parsed.commands
            answers = [(e.question, e.choice) for e in commands if isinstance(e, AnswerAhead)]
        written = latest_writing(at, match.now) if way == "reply" else None
        try:
            return any(book.give(match, seat, *e, key, written).result != "stale" for e in answers)
        except Refusal:
            return False

    def slots(self, seat):
        return plans.slots_of(self.match, seat)

    def plan(self, seat, slot, picks):
        plans.change_plan(self.match, seat, {slot: picks})

    def move(self, seat, choice, visit):
        move = Move(seat, self.match.record.turn, choice)
        make_move(self.match, move, by_link=True, sitting=visit)

    def resolve(self):
        turns.resolve(self.match)

    def has_told(self, seat, word):
        match = self.match
        pages = (*map(zlib.decompress, match.filled_pages.values()), match.page)
        return any(
            fact.seat == seat
            and at >= word.at
            and (not word.question or fact.order == word.question.occasion.id)
            for at, fact in journal.facts(match, pages, ["order-lapsed"])
        )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("pace", ["classic", "express"])
@pytest.mark.parametrize("game", ["rockband-manager", "rock-star-legend"])
def test_orders_play_their_players_last_word_or_lapse_and_say_so(game, pace, seed):
    players = Players(Server(game, pace, seed), seed).play()
    assert len(set(players.played)) >= 3
