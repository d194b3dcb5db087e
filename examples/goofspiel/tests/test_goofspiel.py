from dataclasses import replace

from goofspiel import GAME, PrizeShown, State

from backline_games.dice import Dice
from backline_games.testing import check_game
from backline_games.testing.matches import Kit


def redraw(state, seat, rng):
    face_up, hidden = state.prizes[:1], state.prizes[1:]
    return replace(state, prizes=(*face_up, *rng.sample(hidden, len(hidden))))


def check_invariants(state):
    assert all(len(hand) == len(state.prizes) for hand in state.hands)


def test_it_conforms_and_keeps_its_secrets():
    check_game(GAME, Kit(redraw, check_invariants, disclosures=(PrizeShown,)))


def bid(prizes, hand, *bids):
    state = State(prizes, (hand,) * len(bids), (0,) * len(bids))
    answers = {seat: f"bid-{card}" for seat, card in enumerate(bids)}
    return GAME.resolve(state, answers, Dice(b"seed", "test")).state


def test_the_highest_bid_scores_the_prize_and_every_bid_is_spent():
    assert bid((2, 3, 1), (1, 2, 3), 1, 3) == State((3, 1), ((2, 3), (1, 2)), (0, 2))


def test_nobody_scores_when_the_highest_bid_is_tied():
    assert bid((2, 3, 1), (1, 2, 3), 3, 3, 1).points == (0, 0, 0)


def test_the_last_round_is_played_unasked():
    state = bid((2, 1), (1, 2), 2, 1)
    assert (state.points, GAME.outcome(state).winners) == ((2, 1), (0,))
