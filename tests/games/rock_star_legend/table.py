"""A small table to set up any position on.

The map is a ring:  Accra - Bergen - Cusco - Dublin - Eilat - Fez - Goa - Hanoi - Accra
"""

from dataclasses import replace

from backline_games.game import hears
from backline_games.rock_star_legend import GAME, touring
from backline_games.rock_star_legend.cards import Genre, Held, PowerUp
from backline_games.rock_star_legend.state import Band, Ending, Pace, Phase, State
from backline_games.rock_star_legend.world import EARLY_SAFETY, City
from backline_games.testing.matches import NAMES, dice
from tests.games.rock_star_legend.kit import all_cards, check_invariants

GENRES = {
    "accra": "punk",
    "bergen": "rock",
    "cusco": "folk",
    "dublin": "metal",
    "eilat": "alternative",
    "fez": "experimental",
    "goa": "rock",
    "hanoi": "punk",
}
_IDS = list(GENRES)
RING = tuple(
    City(city, city.title(), 0.0, 40.0 * n, Genre(genre), (_IDS[n - 1], _IDS[(n + 1) % 8]))
    for n, (city, genre) in enumerate(GENRES.items())
)
BOX = GAME.read_content(GAME.content_text)


class Table:
    """A match, with what its latest answers brought about."""

    def __init__(self, state):
        self.state, self.events, self.notices, self.seed = state, [], [], 0

    @property
    def prompts(self):
        return GAME.prompts(self.state, NAMES)

    @property
    def asked(self):
        return {seat: prompt.kind for seat, prompt in self.prompts.items()}

    @property
    def outcome(self):
        return GAME.outcome(self.state)

    def play(self, *turns):
        """Each turn holds an answer for every seat asked, in seat order, with spaces between."""
        self.events, self.notices = [], []
        for turn in turns:
            answers = dict(zip(sorted(self.prompts), turn.split(), strict=True))
            for seat, answer in answers.items():
                assert answer in self.choices(seat)
            step = GAME.resolve(self.state, answers, dice(self.seed))
            check_invariants(step.state, all_cards(self.state))
            self.state = step.state
            self.events += step.events
            self.notices += step.notices
        return self

    def defaults(self):
        return self.play(" ".join(prompt.default for _, prompt in sorted(self.prompts.items())))

    def choices(self, seat):
        return [choice.id for choice in self.prompts[seat].choices]

    def view(self, seat):
        return GAME.view(self.state, seat)

    def city(self, city):
        """Its owner and fan bases."""
        return self.state.city(city).owner, self.state.city(city).fans

    def stands(self, seat):
        return self.state.bands[seat].city

    def hand(self, seat):
        return " ".join(held.card + "!" * held.armed for held in self.state.bands[seat].hand)

    def told(self, seat):
        return [event.fact.tell(NAMES) for event in self.events if hears(event.audience, seat)]


def table(*bands, hands=(), deck="street-team " * 5, round=4, **options):
    """A position at the start of a round, with the bands playing in seat order.

    A band is written as its cities, `accra*2 bergen`: it stands in the first and has its genre.
    A hand is written as its cards, with `!` after those that are armed.
    """
    seats = tuple(range(len(bands)))
    state = State(
        ending=Ending(options.get("ending", "tour")),
        pace=Pace(options.get("pace", "classic")),
        last_round=options.get("rounds", 12),
        cities=RING,
        bands=(Band(),) * len(bands),
        order_of_play=seats,
        to_play=seats,
        deck=tuple(map(PowerUp, deck.split())),
        round=round,
        first=0,
        phase=Phase.ORDERS,
        safety=options.get("safety", EARLY_SAFETY),
    )
    for seat, band in enumerate(bands):
        for place, holding in enumerate(band.split()):
            city, _, fans = holding.partition("*")
            state = state.with_fans(state.city(city), seat, int(fans or 1))
            if place == 0:
                state = state.with_band(seat, Band(Genre(GENRES[city]), city))
    for seat, hand in enumerate(hands):
        cards = (Held(PowerUp(card.rstrip("!")), "!" in card) for card in hand.split())
        state = state.with_hand(seat, tuple(cards))
    ordering = seats if state.pace is Pace.EXPRESS else (0,)
    return Table(replace(state, orders=tuple(touring.blank_order(state, s) for s in ordering)))


def new_match(seats, seed=0, box=BOX, **options):
    options = {option.name: option.default for option in GAME.options} | options
    return Table(GAME.start(seats, options, box, dice(seed)).state)
