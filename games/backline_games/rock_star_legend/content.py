"""Reading the maps and the Power Up deck from TOML."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

from backline_games.content import MAX_NAME_LENGTH, Table, open_content
from backline_games.rock_star_legend.cards import Genre, PowerUp
from backline_games.rock_star_legend.state import Ending
from backline_games.rock_star_legend.world import (
    EARLY_SAFETY,
    STAY,
    City,
    Safety,
    World,
    steps_from,
)
from backline_games.words import listed, slug

GAME_ID = "rock-star-legend"
MIN_BANDS = 2
MAX_BANDS = 6
SEATS = range(MIN_BANDS, MAX_BANDS + 1)
MIN_CITIES = MAX_BANDS
MAX_CITIES = 48
MAX_LINKS = 8
MAX_COPIES = 9
MAX_ROUNDS = 60

_RESERVED_NAMES = (STAY, "none")


@dataclass(frozen=True, slots=True)
class Map:
    bands: range
    tour_bands: range
    cities: World


@dataclass(frozen=True, slots=True)
class Content:
    deck: tuple[PowerUp, ...]
    maps: tuple[Map, ...]
    safety: Safety

    def world_for(self, bands: int, ending: Ending = Ending.TOUR) -> World:
        for_tours = [each for each in self.maps if bands in each.tour_bands]
        usual = [each for each in self.maps if bands in each.bands]
        if not usual:
            raise ValueError(f"there is no map for {bands} bands")
        return (for_tours if for_tours and ending is Ending.TOUR else usual)[0].cities


def seat_counts(content: Content) -> tuple[int, ...]:
    return tuple(sorted(count for each in content.maps for count in each.bands))


def read_content(text: str) -> Content:
    top = open_content(text, GAME_ID, "power-ups", "tour", "map")
    deck = _read_deck(top.table("power-ups"))
    tables = top.tables("map")
    if top.values.get("map", []) == []:
        top.fault("there is no map; begin one with [[map]]")
    maps: list[Map] = []
    for table in tables:
        new = Map(*_read_bands(table), _read_world(table))
        for number, earlier in enumerate(maps, 1):
            if shared := [str(count) for count in new.bands if count in earlier.bands]:
                table.fault(
                    f"map {number} already serves {listed(shared)} bands; "
                    "tell them apart with min-bands and max-bands"
                )
                break
        maps.append(new)
    safety = _read_safety(top.table("tour")) if "tour" in top.values else EARLY_SAFETY
    top.check()
    content = Content(deck, tuple(maps), safety)
    if "tour" in top.values:
        _check_room(top, content)
    return content


def _read_safety(table: Table) -> Safety:
    table.only("safe-cities", "safe-rounds")
    cities = table.whole("safe-cities", 0, MAX_CITIES)
    limited = "safe-rounds" in table.values
    return Safety(cities, table.whole("safe-rounds", 0, MAX_ROUNDS) if limited else MAX_ROUNDS)


def _check_room(top: Table, content: Content) -> None:
    """If safe bands could hold every city, nobody would have a move left."""
    for bands in seat_counts(content):
        if len(content.world_for(bands)) <= (safe := bands * content.safety.cities):
            top.fault(
                f"tour: {bands} bands need a map of more than {safe} cities, or all could be "
                "safe from attack; lower safe-cities or max-bands"
            )
            top.check()


def _read_deck(table: Table) -> tuple[PowerUp, ...]:
    table.only(*PowerUp)
    copies = {
        card: table.whole(card.value, 0, MAX_COPIES) for card in PowerUp if card in table.values
    }
    return tuple(card for card, count in copies.items() for _ in range(count))


def _read_bands(table: Table) -> tuple[range, range]:
    """The numbers of bands that a map serves, and the smaller ones whose tours it takes over."""
    table.only("min-bands", "max-bands", "tour-min-bands", "cities")
    fewest, most = (
        table.whole(key, MIN_BANDS, MAX_BANDS) if key in table.values else default
        for key, default in (("min-bands", MIN_BANDS), ("max-bands", MAX_BANDS))
    )
    if fewest > most and not table.faults:
        table.fault("min-bands is more than max-bands")
    given = "tour-min-bands" in table.values
    on_tour = table.whole("tour-min-bands", MIN_BANDS, fewest) if given else fewest
    return range(fewest, most + 1), range(on_tour, fewest)


def _read_world(table: Table) -> World:
    entries = table.tables("cities")
    if not MIN_CITIES <= len(entries) <= MAX_CITIES:
        table.fault(f"a map needs {MIN_CITIES} to {MAX_CITIES} cities, not {len(entries)}")
        return ()
    faults_before = len(table.faults)
    cities = [_read_city(entry) for entry in entries]
    if len(table.faults) == faults_before:
        _check_duplicates(entries, cities)
    links = _read_links(entries, cities)
    # A misspelt link would also be reported as a gap in the map.
    if len(table.faults) > faults_before:
        return ()
    world = tuple(
        replace(city, links=tuple(sorted(links[city.id])))
        for city in sorted(cities, key=lambda city: city.id)
    )
    _check_connected(table, world)
    return world


def _read_city(entry: Table) -> City:
    entry.only("name", "genre", "lat", "lon", "links")
    name = entry.name()
    if slug(name) in _RESERVED_NAMES or slug(name).isdigit():
        entry.fault(f"name {name!r} would be taken for another answer; choose another")
    lat, lon = entry.number("lat", -90, 90), entry.number("lon", -180, 180)
    return City(slug(name), name, round(lat, 2), round(lon, 2), entry.word("genre", Genre), ())


def _check_duplicates(entries: list[Table], cities: list[City]) -> None:
    for index, (entry, city) in enumerate(zip(entries, cities, strict=True)):
        for number, earlier in enumerate(cities[:index], 1):
            if earlier.id == city.id:
                entry.fault(f"name is a duplicate of city {number}, {earlier.name!r}")
            elif (earlier.lat, earlier.lon) == (city.lat, city.lon):
                entry.fault(f"lat and lon are a duplicate of city {number}, {earlier.name!r}")


def _read_links(entries: list[Table], cities: list[City]) -> dict[str, set[str]]:
    links: dict[str, set[str]] = {city.id: set() for city in cities}
    for entry, city in zip(entries, cities, strict=True):
        named: set[str] = set()
        for name in entry.texts("links"):
            other = slug(name)
            if other not in links:
                hint = "" if entry.faults else _nearest_name(name, cities)
                entry.fault(f"links names {name!r:.40}, which is not a city on this map{hint}")
            elif other == city.id:
                entry.fault("links names the city itself")
            elif other in named:
                entry.fault(f"links names {name!r:.40} twice")
            else:
                named.add(other)
                links[city.id].add(other)
                links[other].add(city.id)
    for entry, city in zip(entries, cities, strict=True):
        if (count := len(links[city.id])) > MAX_LINKS:
            entry.fault(f"it has {count} links, counting both ends; the limit is {MAX_LINKS}")
    return links


def _nearest_name(name: str, cities: list[City]) -> str:
    """The search is slow, so it is made for a file's first fault only."""
    alike = get_close_matches(name[:MAX_NAME_LENGTH], [city.name for city in cities], n=1)
    return f"; did you mean {alike[0]!r}?" if alike else ""


def _check_connected(table: Table, world: World) -> None:
    largest = max((steps_from(world, city.id) for city in world), key=len)
    if cut_off := [city.name for city in world if city.id not in largest]:
        table.fault(f"the map is disconnected: no links join {listed(cut_off)} to the rest")
