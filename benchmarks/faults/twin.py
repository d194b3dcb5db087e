"""A copy of a match that meets no fault, and is given all that the server acknowledges."""

import zlib

from backline_matches.core.rules import turns
from backline_matches.model import journal
from backline_matches.model.match import Move
from backline_matches.orders.rules import book
from backline_matches.play.rules.moves import make_move
from benchmarks.speed.scenes import pretend_mail_was_sent


class Twin:
    """The rules are the server's own, so a difference is something lost, repeated or added."""

    def __init__(self, match):
        """`match` is freshly loaded, and nobody has moved in it."""
        self.match = match

    def move(self, seat, choice):
        make_move(self.match, Move(seat, self.match.record.turn, choice))

    def give(self, seat, question, choice, key):
        """Returns what came of the word: "stored", "changed" or "stopped"."""
        self.match.now += 1
        return book.give(self.match, seat, question, choice, key).result

    def resolve(self):
        while self.match.record.resolving:
            turns.resolve(self.match)
        pretend_mail_was_sent(self.match)

    def entries(self):
        pages = [*map(zlib.decompress, self.match.filled_pages.values()), self.match.page]
        return [entry for page in pages for entry in journal.entries(page)]


def orders_of(match):
    return [{each.id: each.choice for each in seat.orders.given} for seat in match.seats]
