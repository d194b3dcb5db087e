"""People's ratings: reading them, counting a match, and moving or erasing them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from backline_matches.core.rules import results
from backline_matches.host import Host
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Match
from backline_matches.ratings import rules, store
from backline_matches.store.transaction import Guarded, Transaction
from backline_schemas.records.people import RATINGS, Rating, Ratings


@dataclass(frozen=True, slots=True)
class ShownRating:
    game: str
    rating: int
    matches: int
    provisional: bool


def listed(host: Host, address: str) -> list[ShownRating]:
    return [
        ShownRating(game, rules.shown(each), each.matches, rules.is_provisional(each))
        for game, each in sorted(of_person(host, address).items())
    ]


def of_person(host: Host, address: str) -> dict[str, Rating]:
    """The person's rating in each game that they have one in."""
    (found,) = store.read(host.redis, [person_id(address)])
    return found.games if found else {}


def in_game(host: Host, game_id: str, addresses: Sequence[str]) -> dict[str, Rating]:
    """The ratings in one game, by address. People with none are left out."""
    found = zip(addresses, store.read(host.redis, list(map(person_id, addresses))), strict=True)
    return {who: each.games[game_id] for who, each in found if each and game_id in each.games}


def change(host: Host, write: Callable[[Transaction], None]) -> None:
    """`write` reads what it needs and adds to the transaction. It runs again after a conflict."""

    def attempt() -> tuple[None, Guarded]:
        guarded = store.guarded(host.redis, Transaction(host.now()))
        write(guarded.tx)
        return None, guarded

    host.writer.compare_and_set("table of ratings", attempt)


def count_match(host: Host, tx: Transaction, match: Match) -> None:
    """Update the players' ratings. Call it inside `change`."""
    ranks, game = results.rated_ranks(match.record), match.record.game
    if not ranks:
        return
    people = list(map(person_id, ranks))
    held = [each.games if each else {} for each in store.read(host.redis, people)]
    after = rules.rate([games.get(game, rules.UNRATED) for games in held], [*ranks.values()])
    for person, games, rating in zip(people, held, after, strict=True):
        store.save(tx, person, _record(games | {game: rating}, tx.now))


def move(host: Host, old: str, new: str) -> None:
    """Where both addresses are rated in a game, the rating from more matches is kept."""

    def write(tx: Transaction) -> None:
        moving, games = of_person(host, old), of_person(host, new)
        for game, rating in moving.items():
            games[game] = max(games.get(game, rating), rating, key=lambda each: each.matches)
        if moving:
            store.save(tx, person_id(new), _record(games, tx.now))
            store.delete(tx, person_id(old))

    change(host, write)


def erase(host: Host, address: str) -> None:
    change(host, lambda tx: store.delete(tx, person_id(address)))


def remove_unused(host: Host, before: float, limit: int) -> None:
    """Delete the ratings of people who have finished no rated match since `before`."""

    def write(tx: Transaction) -> None:
        for person in store.last_rated_before(host.redis, before, limit):
            store.delete(tx, person)

    if store.last_rated_before(host.redis, before, 1):
        change(host, write)


def _record(games: dict[str, Rating], now: float) -> Ratings:
    return Ratings(format=RATINGS.version, games=games, rated_at=now)
