"""The table as a mail shows it: the standings, and only what the question turns on."""

from collections.abc import Iterable

from backline_games.game import Names, Options, Prompt
from backline_games.panels import Glance, Panel, Part, Row, TwoLists
from backline_games.rock_star_legend import battles, choices, concerts
from backline_games.rock_star_legend.cards import EFFECTS, Held, PowerUp, title
from backline_games.rock_star_legend.facts import fan_bases
from backline_games.rock_star_legend.panels import holder
from backline_games.rock_star_legend.state import Decision, Ending
from backline_games.rock_star_legend.view import BandOnTour, View
from backline_games.rock_star_legend.world import City
from backline_games.words import counted, listed, slug

_SETTING_UP = (Decision.GENRE, Decision.STARTING_CITY)
_MOVING = (Decision.POWER_UP, Decision.MOVE, Decision.ENCORE)
_MAX_IN_ONE_LIST = 6


def how_to_win(options: Options) -> str:
    goal = "The last band that holds a city wins."
    if options["ending"] == Ending.TOUR.value:
        goal = f"The band with the most fan bases after round {options['rounds']} wins."
    return (
        f"{goal} Each turn you move one link, to win a free city in a concert or a rival's in a "
        "battle. A city gives you one fan base, or two if it plays your genre."
    )


def glance(view: View, names: Names, prompt: Prompt | None) -> Glance:
    kind = prompt.kind if prompt else None
    lists = _power_up_lists(view, names, prompt) if prompt else None
    hand = _hand(view, prompt) if prompt and not lists else None
    panels = (_contest(view, names, kind), _standings(view, names), hand)
    around = _around(view, names, prompt) if prompt and kind in (*_SETTING_UP, *_MOVING) else None
    return Glance(
        tuple(panel for panel in panels if panel and panel.rows),
        (around,) if around and around.rows else (),
        lists,
    )


def _power_up_lists(view: View, names: Names, prompt: Prompt) -> TwoLists | None:
    cards: dict[str, Part] = {}
    targets: dict[str, tuple[str, list[str]]] = {}
    for choice in prompt.choices:
        use = choice.details
        if isinstance(use, choices.PowerUpChoice) and use.city:
            cards.setdefault(
                use.card, Part(use.card, title(use.card), choice.id, EFFECTS[use.card])
            )
            targets.setdefault(use.city, (choice.id, []))[1].append(title(use.card))
        else:
            label, _, note = choice.label.partition(". ")
            cards[choice.id] = Part(choice.id, label, choice.id, note)
    if not targets or len(prompt.choices) <= _MAX_IN_ONE_LIST:
        return None
    cities = []
    for city_id, (choice_id, by) in targets.items():
        city = view.city(city_id)
        owner = "" if city.owner in (None, view.seat) else f", {names[city.owner]}'s"
        cities.append(Part(city_id, city.name, choice_id, f"{listed(by, 'or')}{owner}"))
    first_city, (_, by) = next(iter(targets.items()))
    return TwoLists(
        tuple(cards.values()), "Where", tuple(cities), "", f"{slug(by[0])} {first_city}"
    )


def _contest(view: View, names: Names, kind: str | None) -> Panel | None:
    if not (contest := view.contest):
        return None
    city, mover = view.city(contest.city), _name(view, names, contest.mover)
    rows = [Row("Played", title(contest.power_up))] if contest.power_up else []
    if contest.defender is None:
        rivals = concerts.matches_needed(sum(not band.out for band in view.bands)) - 1
        rows.append(Row("Won by", mover, f"if matched by {counted(rivals, 'other band')}"))
        return Panel(f"Concert in {city.name}", tuple(rows))
    heckles = view.seat == contest.defender and Held(PowerUp.HECKLER, True) in view.held
    winner = battles.tie_winner(contest, city, heckles)
    if kind != Decision.BATTLE:
        rows.append(Row("Between", f"{mover} and {_name(view, names, contest.defender)}"))
    tie = "thrown again" if winner is None else f"won by {_name(view, names, winner)}"
    return Panel(f"Battle for {city.name}", (*rows, Row("A tie is", tie)))


def _standings(view: View, names: Names) -> Panel:
    bands = sorted((view.bands[seat] for seat in view.order_of_play), key=lambda band: band.place)
    rows = tuple(
        Row(
            "You" if band.seat == view.seat else names[band.seat],
            fan_bases(band.fans),
            _about(view, band),
        )
        for band in bands
        if band.genre
    )
    return Panel("Standings", rows)


def _about(view: View, band: BandOnTour) -> str:
    if band.out:
        return "out"
    if band.genre is None or band.city is None:
        return "yet to start"
    about = [title(band.genre), f"in {view.city(band.city).name}"]
    about.append(counted(band.cities, "city", "cities") + (", safe for now" if band.safe else ""))
    if band.seat == view.seat:
        about += [card.name + (" armed" if card.armed else " in hand") for card in view.hand]
    elif band.hand_size:
        about.append(counted(band.hand_size, "Power Up"))
    return ", ".join(about)


def _hand(view: View, prompt: Prompt) -> Panel:
    """The cards among the choices whose labels don't say what they do."""
    unexplained = {
        it.card
        for choice in prompt.choices
        if isinstance(it := choice.details, choices.PowerUpChoice | choices.DiscardChoice)
        and EFFECTS[it.card] not in choice.label
    }
    rows = (Row(title(card), note=EFFECTS[card]) for card in sorted(unexplained))
    return Panel("Your Power Ups", tuple(rows))


def _around(view: View, names: Names, prompt: Prompt) -> Panel:
    """Each city that could be chosen, with where it leads."""
    offered = [each.details for each in prompt.choices]
    if prompt.kind == Decision.GENRE:
        return Panel(
            "Where the free cities lead",
            tuple(
                Row(city.name, _onward(view, city, names))
                for city in view.cities
                if city.owner is None
            ),
        )
    if prompt.kind == Decision.POWER_UP:
        uses = [it for it in offered if isinstance(it, choices.PowerUpChoice)]
        stops = [view.city(it.city) for it in uses if it.card is PowerUp.TOUR_BUS]
        further = [Row(f"By bus to {stop.name}", _onward(view, stop, names)) for stop in stops]
        free = [city.name for city in view.cities if city.owner is None]
        if free and any(it.card is PowerUp.PRIVATE_JET for it in uses):
            further.append(Row("Free, by jet", ", ".join(free)))
        return Panel("In reach", (*_described(view, names, view.reachable), *further))
    cities = (view.city(it.city) for it in offered if isinstance(it, choices.CityChoice))
    if prompt.kind == Decision.STARTING_CITY:
        links = dict.fromkeys(link for city in cities for link in city.links)
        few = len(offered) <= _MAX_IN_ONE_LIST
        return Panel("Their neighbours", _described(view, names, links if few else ()))
    here = view.band.city if view.band else None
    rows = (Row(city.name, _onward(view, city, names)) for city in cities if city.id != here)
    return Panel("Where each leads", tuple(rows))


def _described(view: View, names: Names, city_ids: Iterable[str]) -> tuple[Row, ...]:
    cities = map(view.city, city_ids)
    return tuple(Row(city.name, title(city.genre), _holder(view, names, city)) for city in cities)


def _onward(view: View, city: City, names: Names) -> str:
    def described(link: City) -> str:
        if link.owner is None:
            return link.name
        return f"{link.name} ({'yours' if link.owner == view.seat else names[link.owner]})"

    here = view.band.city if view.band else None
    return ", ".join(described(view.city(link)) for link in city.links if link != here) or "back"


def _holder(view: View, names: Names, city: City) -> str:
    return "yours" if city.owner is not None and city.owner == view.seat else holder(city, names)


def _name(view: View, names: Names, seat: int) -> str:
    return "you" if seat == view.seat else names[seat]
