"""Set-up and turn order: apply the answers, then play on until someone has a choice to make.

A band's turn runs through the phases ORDERS, CONTEST, ENCORE and DISCARD, passing over those
that it doesn't need. The two paces differ only in when orders are asked for.
"""

from dataclasses import replace

from backline_games.dice import Dice
from backline_games.game import Answers, Options, Step
from backline_games.log import Log
from backline_games.rock_star_legend import battles, concerts, facts, fans, hands, setup, touring
from backline_games.rock_star_legend.cards import ConcertCard
from backline_games.rock_star_legend.content import Content
from backline_games.rock_star_legend.state import Band, Ending, Pace, Phase, State, playing

CONQUEST_ROUNDS = 1000
_ROUNDS_PER_SUMMARY = {Ending.TOUR: 1, Ending.CONQUEST: 20}


def start(seats: int, options: Options, content: Content, dice: Dice) -> Step[State]:
    ending = Ending(str(options["ending"]))
    order_of_play = dice.shuffled(range(seats))
    state = State(
        ending=ending,
        pace=Pace(str(options["pace"])),
        last_round=int(options["rounds"]) if ending is Ending.TOUR else CONQUEST_ROUNDS,
        cities=content.world_for(seats, ending),
        bands=(Band(),) * seats,
        order_of_play=order_of_play,
        to_play=order_of_play,
        deck=dice.shuffled(content.deck),
        safety=content.safety,
    )
    log = Log()
    log.public(facts.RunningOrder(order_of_play))
    return _advance(state, log, dice)


def resolve(state: State, answers: Answers, dice: Dice) -> Step[State]:
    log = Log()
    return _advance(_apply_answers(state, answers, log, dice), log, dice)


def _apply_answers(state: State, answers: Answers, log: Log, dice: Dice) -> State:
    if contest := state.contest:
        cards = {seat: ConcertCard(answer) for seat, answer in answers.items()}
        play = concerts.play_concert if contest.defender is None else battles.throw
        return play(state, contest, cards, log, dice)
    match state.phase:
        case Phase.SET_UP:
            return setup.apply_answer(state, answers[state.mover], log)
        case Phase.ORDERS:
            for order in state.orders:
                if order.move is None:
                    state = touring.add_to_order(state, order, answers[order.seat], log)
            return state
        case Phase.ENCORE:
            return touring.play_encore(state, answers[state.mover], log)
        case Phase.DISCARD:
            return hands.discard(state, answers[state.mover], log)
        case _:
            raise ValueError("the match is over")


def _advance(state: State, log: Log, dice: Dice) -> Step[State]:
    while following := _play_forced(state, log, dice):
        state = following
    return log.step(_draw_default_cards(state, dice) if state.contest else state)


def _draw_default_cards(state: State, dice: Dice) -> State:
    """Drawn for each throw: rivals see who hasn't answered, and could exploit a fixed one."""
    cards = tuple(ConcertCard)
    bands = tuple(replace(band, default_card=dice.pick(cards)) for band in state.bands)
    return replace(state, bands=bands)


def _play_forced(state: State, log: Log, dice: Dice) -> State | None:
    """The next state if public facts leave nobody a choice, and otherwise None."""
    match state.phase:
        case Phase.SET_UP if not state.to_play:
            return _next_round(state, log)
        case Phase.SET_UP if len(answers := setup.open_answers(state)) == 1:
            return setup.apply_answer(state, answers[0], log)
        case Phase.ORDERS if all(order.move for order in state.orders):
            return touring.carry_out(state, state.orders[0], log)
        case Phase.CONTEST if state.contest and concerts.cannot_fail(state, state.contest):
            return fans.win(state, state.contest, log, dice)
        case Phase.ENCORE if not touring.encore_cities(state):
            return replace(state, phase=Phase.DISCARD)
        case Phase.DISCARD if not hands.has_discard_to_choose(state):
            state = replace(state, to_play=state.to_play[1:], orders=state.orders[1:])
            return _next_turn(state) if state.to_play else _next_round(state, log)
        case _:
            return None


def _next_turn(state: State) -> State:
    """Orders are kept in the order of `to_play`. In express, a round's are all given at once."""
    ordering = state.to_play if state.pace is Pace.EXPRESS else (state.mover,)
    orders = state.orders or tuple(touring.blank_order(state, seat) for seat in ordering)
    return replace(state, phase=Phase.ORDERS, orders=orders)


def _next_round(state: State, log: Log) -> State:
    finished, seats = state.round, playing(state)
    if finished == state.last_round:
        return replace(state, phase=Phase.OVER)
    if finished and finished % _ROUNDS_PER_SUMMARY[state.ending] == 0:
        log.notify("summary", seats, f"Round {finished} is over")
    log.public(facts.TourRound(finished + 1, last=finished + 1 == state.last_round))
    order = state.order_of_play
    if state.pace is Pace.EXPRESS and state.first is not None:
        following = order.index(state.first) + 1
        order = order[following:] + order[:following]
    to_play = tuple(seat for seat in order if seat in seats)
    return _next_turn(replace(state, round=finished + 1, first=to_play[0], to_play=to_play))
