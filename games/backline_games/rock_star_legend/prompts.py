"""The questions put to each band."""

from collections.abc import Iterable, Mapping

from backline_games.game import Choice, Names, Prompt
from backline_games.rock_star_legend import (
    battles,
    choices,
    concerts,
    hands,
    power_ups,
    setup,
    touring,
)
from backline_games.rock_star_legend.cards import (
    BEATS,
    EFFECTS,
    HAND_LIMIT,
    Genre,
    Held,
    PowerUp,
    title,
)
from backline_games.rock_star_legend.facts import fan_bases
from backline_games.rock_star_legend.power_ups import Use
from backline_games.rock_star_legend.state import (
    Contest,
    Decision,
    Order,
    Pace,
    Phase,
    State,
    playing,
)
from backline_games.rock_star_legend.world import MAX_FANS, STAY, City, World, fans_for, find
from backline_games.words import counted, listed

CONCERT_CARDS = tuple(
    Choice(card.value, title(card), choices.ConcertCardChoice(card, beaten))
    for card, beaten in BEATS.items()
)
_BATTLE_CARDS = tuple(
    Choice(
        card.value,
        f"{title(card)} (beats {title(beaten)})",
        choices.ConcertCardChoice(card, beaten),
    )
    for card, beaten in BEATS.items()
)


def prompts(state: State, names: Names) -> Mapping[int, Prompt]:
    if contest := state.contest:
        if contest.defender is None:
            return _concert(state, contest, names)
        return _battle(state, contest, contest.defender, names)
    match state.phase:
        case Phase.SET_UP:
            genre = state.bands[state.mover].genre
            return {state.mover: _starting_city(state, genre) if genre else _genre(state)}
        case Phase.ORDERS:
            return {
                order.seat: (
                    _move(state, order, names) if order.power_up_chosen else _power_up(state, order)
                )
                for order in state.orders
                if order.move is None
            }
        case Phase.ENCORE:
            return {state.mover: _encore(state, names)}
        case Phase.DISCARD:
            return {state.mover: _discard(state)}
        case _:
            return {}


def _genre(state: State) -> Prompt:
    free = [city.genre.value for city in setup.starting_cities(state.cities, None)]
    offered = tuple(
        Choice(
            genre.value,
            f"{title(genre)}: start in {listed((city.name for city in cities), 'or')}",
            choices.GenreChoice(genre, tuple(city.id for city in cities)),
        )
        for genre in Genre
        if (cities := setup.starting_cities(state.cities, genre))
    )
    return Prompt(
        kind=Decision.GENRE.value,
        topic="Choose your genre",
        question="What does your band play?",
        help="You start in a city of your genre, and each such city gives you two fan bases.",
        choices=offered,
        default=max(offered, key=lambda choice: free.count(choice.id)).id,
    )


def _starting_city(state: State, genre: Genre) -> Prompt:
    offered = tuple(
        start_choice(state.cities, city) for city in setup.starting_cities(state.cities, genre)
    )
    return Prompt(
        kind=Decision.STARTING_CITY.value,
        topic="Choose your starting city",
        question=f"Where does your {title(genre)} band start out?",
        help="Free cities are easier to win than a rival's, so look for room to grow.",
        choices=offered,
        default=offered[0].id,
    )


def start_choice(world: World, city: City) -> Choice:
    label = f"{city.name}, linked to {listed(find(world, link).name for link in city.links)}"
    return Choice(city.id, label, choices.CityChoice(city.id, "start", MAX_FANS), (city.name,))


def _power_up(state: State, order: Order) -> Prompt:
    offered = power_up_choices(power_ups.open_uses(state, order.seat))
    if not order.discarding:
        offered.append(Choice(power_ups.DISCARD, "Let me discard at the end of this turn"))
    return Prompt(
        kind=Decision.POWER_UP.value,
        topic="Power Up and move",
        question="Will you play a Power Up before you move?",
        help="You may play or arm one a turn. Your move comes next.",
        choices=tuple(offered),
        default=power_ups.NONE,
        sealed=state.pace is Pace.EXPRESS,
    )


def power_up_choices(uses: Iterable[Use]) -> list[Choice]:
    offered = [Choice(power_ups.NONE, "No Power Up", aliases=("no",))]
    for use in uses:
        label = use.label if use.target else f"{use.label}. {EFFECTS[use.card]}"
        details = choices.PowerUpChoice(use.card, use.target.id if use.target else None)
        aliases = tuple(dict.fromkeys((use.label, title(use.card))))
        offered.append(Choice(use.id, label, details, aliases))
    return offered


def _move(state: State, order: Order, names: Names) -> Prompt:
    on_the_bus = order.power_up is PowerUp.TOUR_BUS
    here = state.city(order.target if on_the_bus else state.bands[order.seat].city)
    cities = touring.destinations(state, order)
    boost = f", with {title(order.power_up)}" if order.power_up else ""
    linked = (state.city(link) for link in here.links)
    safe = listed((city.name for city in linked if city not in cities), "or")
    barred = safe and f" You can't attack {safe}: a band with so few cities is safe."
    return Prompt(
        kind=Decision.MOVE.value,
        topic="Where to go",
        question=f"Where do you go from {here.name}{boost}?",
        help="A free city takes a concert to win, and a rival's a battle. Failing costs no fans."
        + barred,
        choices=(*(_city(state, order.seat, city, names) for city in cities), stay(here)),
        default=STAY,
        sealed=state.pace is Pace.EXPRESS,
    )


def _encore(state: State, names: Names) -> Prompt:
    seat = state.mover
    here = state.city(state.bands[seat].city)
    cities = touring.encore_cities(state)
    return Prompt(
        kind=Decision.ENCORE.value,
        topic="Encore",
        question=f"You won {here.name}. Where do you play your Encore?",
        help=f"If you fail there, you come back to {here.name}.",
        choices=(*(_city(state, seat, city, names) for city in cities), stay(here)),
        default=STAY,
    )


def stay(here: City) -> Choice:
    return Choice(
        STAY, f"Stay in {here.name}", choices.CityChoice(here.id, "stay", 0), (here.name,)
    )


def _city(state: State, seat: int, city: City, names: Names) -> Choice:
    return city_choice(city, state.order(seat) or Order(seat), state.bands[seat].genre, names)


def city_choice(city: City, order: Order, genre: Genre | None, names: Names) -> Choice:
    """Going to a city, as it will be once the order's Power Up has been played."""
    fans = fans_for(city, genre)
    if city.owner == order.seat:
        what, details = "already yours", choices.CityChoice(city.id, "visit", 0)
    elif city.owner is None:
        what, details = (
            f"concert for {fan_bases(fans)}",
            choices.CityChoice(city.id, "concert", fans),
        )
    else:
        edge = " (the defender wins ties)" if city.fans == MAX_FANS else ""
        if order.power_up is PowerUp.RADIO_HIT:
            edge = " (you win ties)"
        elif order.power_up is PowerUp.BAD_PRESS and order.target == city.id:
            edge = ""
        what = f"battle {names[city.owner]} for {fan_bases(fans)}{edge}"
        details = choices.CityChoice(city.id, "battle", fans)
    return Choice(city.id, f"{city.name}: {what}", details, (city.name,))


def _concert(state: State, contest: Contest, names: Names) -> Mapping[int, Prompt]:
    seats, city, mover = playing(state), state.city(contest.city).name, names[contest.mover]
    rivals = counted(concerts.matches_needed(len(seats)) - 1, "other band")

    def ask(seat: int) -> Prompt:
        whose, help_text = "your", f"You win the city if your card is matched by at least {rivals}."
        if seat != contest.mover:
            whose = f"{mover}'s"
            help_text = f"{mover} wins the city if matched by at least {rivals}, so differ."
        return Prompt(
            kind=Decision.CONCERT.value,
            topic=f"Concert in {city}",
            question=f"Which card do you put down at {whose} concert in {city}?",
            help=help_text,
            choices=CONCERT_CARDS,
            default=state.bands[seat].default_card.value,
            sealed=True,
        )

    return {seat: ask(seat) for seat in seats}


def _battle(state: State, contest: Contest, defender: int, names: Names) -> Mapping[int, Prompt]:
    city = state.city(contest.city)
    again = f"Throw {contest.throw} of {battles.MAX_THROWS}. " if contest.throw > 1 else ""

    def ask(seat: int, situation: str) -> Prompt:
        own_heckler = seat == defender and hands.is_armed(state, seat, PowerUp.HECKLER)
        tie, tie_winner = "is thrown again", battles.tie_winner(contest, city, own_heckler)
        if tie_winner is not None:
            tie = f"goes to {'you' if tie_winner == seat else names[tie_winner]}"
        return Prompt(
            kind=Decision.BATTLE.value,
            topic=f"Battle for {city.name}",
            question=f"{again}{situation} Which card do you put down?",
            help=f"The better card takes the city. As things stand, a tie {tie}.",
            choices=_BATTLE_CARDS,
            default=state.bands[seat].default_card.value,
            sealed=True,
        )

    attacker = contest.mover
    return {
        attacker: ask(attacker, f"You are challenging {names[defender]} for {city.name}."),
        defender: ask(defender, f"{names[attacker]} is challenging you for {city.name}."),
    }


def _discard(state: State) -> Prompt:
    hand = state.bands[state.mover].hand
    offered = discard_choices(hand)
    if len(hand) <= HAND_LIMIT:
        offered.insert(0, Choice(hands.KEEP, "Keep what I have", aliases=("none",)))
    return Prompt(
        kind=Decision.DISCARD.value,
        topic="Discard a Power Up",
        question="Which Power Up do you discard?",
        help=f"You may end your turn with {HAND_LIMIT} at most, armed ones included.",
        choices=tuple(offered),
        default=offered[0].id,
    )


def discard_choices(hand: Iterable[Held]) -> list[Choice]:
    return [
        Choice(
            hands.discard_id(held),
            f"Discard {title(held.card)}{' (armed)' if held.armed else ''}",
            choices.DiscardChoice(held.card, held.armed),
        )
        for held in dict.fromkeys(hand)
    ]
