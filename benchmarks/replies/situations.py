"""The fixed moments at which whole replies are tried, each on a real server with real mail."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from backline_cli.local.redis_server import PrivateRedis
from backline_games.game import Prompt
from backline_matches.core.service import load_match
from backline_matches.model.match import Match
from backline_matches.orders.rules import ahead, sittings
from backline_matches.replies import rules as replies_rules
from backline_matches.seats.rules import creation
from tests.harness import replying, scenes
from tests.harness.released import released_content
from tests.harness.smtp import MailCatcher
from tests.harness.world import ADA, BEN, CLEO, MONDAY_NOON, Mail, World

PLAYERS = (ADA, BEN, CLEO, {"name": "Quinn", "email": "quinn@example.org"})
MANAGER, LEGEND = "rockband-manager", "rock-star-legend"


@dataclass
class Situation:
    """One seat, and the mail that its player is looking at."""

    world: World
    match_id: str
    seat: int

    def __post_init__(self) -> None:
        self.mail: Mail = replying.last(self.world, PLAYERS[self.seat])
        redis = self.world.host.redis
        self._now = self.world.now
        self._stored = {key: redis.dump(key) for key in redis.keys("*")}

    @property
    def match(self) -> Match:
        return load_match(self.world.host, self.match_id)

    def after(self, typed: str) -> "Situation":
        """The player has replied, and is looking at the receipt."""
        self.world.now += 60
        replying.answer(self.world, self.mail, typed, **replying.threaded(self.mail))
        return replace(self)

    def restore(self) -> None:
        with self.world.host.redis.pipeline() as redis:
            redis.flushall()
            for key, value in self._stored.items():
                redis.restore(key, 0, value)
            redis.execute()
        self.world.now = self._now
        self.world.smtp.messages.clear()


def _at(world: World, game: str, kind: str, *, waiting: bool = False) -> Situation:
    """At the first question of a kind: a seat that is asked it, or the next, which is `waiting`."""
    match = world.create(list(PLAYERS), game, content=released_content(game))

    def pick(prompt: Prompt) -> str:
        wanted = {"select-card": "-a1", "move": "", "starting-city": ""}.get(prompt.kind)
        ids = (each.id for each in prompt.choices if wanted is not None)
        return next((each for each in ids if each.endswith(wanted or "")), prompt.default)

    scenes.skip_to(world, match, lambda prompt: prompt.kind == kind, pick)
    seat = (scenes.awaited(match) + waiting) % len(PLAYERS)
    if waiting:
        replying.answer(world, replying.last(world, PLAYERS[seat]), "status")
    return Situation(world, match.id, seat)


def _invited(world: World) -> Situation:
    match = world.create(list(PLAYERS), invite=True, content=released_content(MANAGER))
    return Situation(world, match.id, 1)


def _asked_a_price(world: World) -> Situation:
    return _at(world, MANAGER, "open-auction", waiting=True).after("Put up the strongest: yes")


def _with_price(world: World) -> Situation:
    before = _asked_a_price(world)
    price = next(e for e in ahead.answerable(before.match, before.seat) if e.id.startswith("price"))
    return before.after(f"{price.labels[0]}: 5000")


def _with_duel_bid(world: World) -> Situation:
    before = _at(world, MANAGER, "select-card")
    match = before.match
    pick, bid = match.prompt(before.seat).choices[0], match.view(before.seat).own.envelopes[-1]
    return before.after(f"{pick.id}\nDuel bid: {bid.worth}")


def _with_sealed_bid(world: World) -> Situation:
    before = _at(world, MANAGER, "duel-bid")
    return before.after(before.match.prompt(before.seat).choices[2].id)


SITUATIONS: dict[str, Callable[[World], Situation]] = {
    "invitation": _invited,
    "put-up": lambda world: _at(world, MANAGER, "open-auction"),
    "auction": lambda world: _at(world, MANAGER, "auction-bid"),
    "standing-ahead": lambda world: _at(world, MANAGER, "open-auction", waiting=True),
    "price-ahead": _asked_a_price,
    "price-receipt": _with_price,
    "card": lambda world: _at(world, MANAGER, "select-card"),
    "duel-order-receipt": _with_duel_bid,
    "duel": lambda world: _at(world, MANAGER, "duel-bid"),
    "duel-receipt": _with_sealed_bid,
    "start-ahead": lambda world: _at(world, LEGEND, "genre", waiting=True),
    "power-up": lambda world: _at(world, LEGEND, "power-up"),
    "move": lambda world: _at(world, LEGEND, "move"),
    "concert": lambda world: _at(world, LEGEND, "concert"),
    "concert-receipt": lambda world: _at(world, LEGEND, "concert").after("skill"),
    "random-receipt": lambda world: _at(world, LEGEND, "move", waiting=True).after(
        "Random concerts: yes"
    ),
}


def set_up(world: World, name: str) -> Situation:
    world.host.redis.flushall()
    world.smtp.messages.clear()
    world.now = MONDAY_NOON
    with patch.object(creation, "new_secret", lambda: "5" * 64):
        return SITUATIONS[name](world)


@contextmanager
def server() -> Iterator[World]:
    with TemporaryDirectory() as folder, PrivateRedis(Path(folder)) as redis, MailCatcher() as smtp:
        world = World(redis, smtp, **replying.SETTINGS)
        world.host.redis.config_set("appendfsync", "no")
        yield world


def describe(situation: Situation) -> str:
    """For whoever writes cases: the mail, and the ids that an expectation may use."""
    match, seat = situation.match, situation.seat
    prompt = replies_rules.question(match, seat)
    text = re.sub(r"https?://\S+", "(link)", situation.mail.text)
    lines = [f"The player is {match.names[seat]}.", "", "````", situation.mail.subject, "", text]
    lines += ["````", "", f"Moves: {_listed(prompt) if prompt else 'none is due.'}", ""]
    lines += [f"Orders held: {scenes.ordered(match, seat) or 'none'}", "", "Orders possible:"]
    questions: dict[str, dict[str, str]] = {}
    for move in (None, *(prompt.choices if prompt and match.started else ())):
        trial = replace(match, record=deepcopy(match.record))
        if move:
            sittings.note_move(trial, seat, "key", move.id)
        for each in ahead.answerable(trial, seat, "key" if move else "") if match.started else ():
            wordings = questions.setdefault(each.occasion.id, {})
            if each.prompt.question not in wordings and len(wordings) < 4:
                after = f"(after `{move.id}`) " if move else ""
                wordings[each.prompt.question] = (
                    f"{after}{each.prompt.question} {_listed(each.prompt)}"
                )
    lines += [f"- `{id}`: {each}" for id, worded in questions.items() for each in worded.values()]
    return "\n".join(lines)


def _listed(prompt: Prompt) -> str:
    return " · ".join(f"`{choice.id}` {choice.label}" for choice in prompt.choices)
