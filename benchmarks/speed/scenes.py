"""Four-player matches brought to the point that a measurement starts from."""

import secrets

from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.service import add_match, change_match, load_match
from backline_matches.model import journal
from backline_matches.model.downtime import Downtime
from backline_matches.model.match import Move
from backline_matches.notifications.rules import outbox
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest

MANAGER, LEGEND = "rockband-manager", "rock-star-legend"


def deal(host, game, *, by_mail=False, **options):
    """A new match, not yet stored."""
    club = secrets.token_hex(4)
    seats = [
        SeatRequest(name=f"Player {n}", email=f"{club}-{n}@example.org" if by_mail else None)
        for n in range(4)
    ]
    request = MatchRequest(game=game, seats=seats, options=options, invite=False)
    return new_match(request, OPERATOR, host.now(), Downtime())


def random_moves(match, rng):
    questions, turn = match.record.questions, match.record.turn
    return [Move(seat, turn, rng.choice(questions[seat].choices)) for seat in match.waiting_for]


def pretend_mail_was_sent(match):
    for number, seat in enumerate(match.seats):
        outbox.mark_sent(seat, seat.mail.serial, journal.event_count(match, number), match.now)


def stored_at_sealed_turn(host, game, kind, rng, *, by_mail=False, mailed=True):
    """A match played at random until several seats have a question of this kind to answer."""
    match = deal(host, game, by_mail=by_mail)
    while len(match.waiting_for) < 2 or match.prompt(match.waiting_for[0]).kind != kind:
        for move in random_moves(match, rng):
            make_move(match, move)
        pretend_mail_was_sent(match)
        advance(match)
        if match.over:
            match = deal(host, game, by_mail=by_mail)
    if mailed:
        pretend_mail_was_sent(match)
    add_match(host, match)
    return match


def play_stored_turn(host, match_id, rng):
    """Play and resolve one turn as the server would, including its nonces."""
    for move in random_moves(load_match(host, match_id), rng):
        nonce = (move.seat, secrets.token_hex(8))
        change_match(host, match_id, lambda match, move=move: make_move(match, move), nonce=nonce)

    def resolve(match):
        advance(match)
        pretend_mail_was_sent(match)
        return match

    return change_match(host, match_id, resolve)
