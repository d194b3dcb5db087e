"""Freeze what a busy server holds, for a new version of the match format.

Run `python -m tests.compat.freeze_server` once after raising the version.
Never remake an older sample.
"""

import json
import tempfile
from itertools import chain
from pathlib import Path

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.auth import purposes
from backline_matches.chats import service as chats
from backline_matches.model.addresses import person_id
from backline_matches.model.times import DAY, HOUR
from backline_matches.ops.service import players
from backline_matches.people.service import address_change, keys, sign_in
from backline_matches.people.service.practice import start_practice
from backline_matches.relay import service as relay
from backline_matches.seasons.service import names
from backline_matches.seats import service as seats
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.records.match import MATCH
from backline_schemas.records.relay import Failure
from tests.harness.client import ApiMatch
from tests.harness.scenes import concert, duel
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.smtp import MailCatcher
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, World, clients

FOLDER = Path(__file__).with_name("servers")
CHAT = "http://127.0.0.1:9/api/webhooks/1/frozen"
"""Never called: the sample stops before its first post, and only private webhooks allow it."""


def freeze(world):
    season = freeze_season(world)
    account = freeze_account(world)
    paused = world.create(clients(3), turn_seconds=DAY)
    paused.organise("pause")
    paused.organise("extend", seconds=HOUR)
    reopened = freeze_open_seats(world)
    practising = freeze_practice(world)
    invited = world.create([CLEO, BOT, BOT], invite=True)
    bidding = duel(world, [ADA, *clients(2)], organiser="olga@example.org")
    bid = bidding.signed(1, bidding.choices(1)[-1])
    bidding.send(bid)
    for seat, action, value in ((2, "say", "Boo"), (1, "report", "1"), (1, "mute", "2")):
        bidding.act(seat, action, value)
    touring = concert(world, [BEN, *clients(1), BOT], options={"rounds": 3})
    touring.set_plan(1, {"cards": ["creativity", "popularity"]}, revision=1)
    world.post(world.inbox(BEN)[-1].link + "/resign")
    world.work()
    links = {
        "invitation": world.inbox(CLEO)[-1].link,
        "duel": world.inbox(ADA)[-1].link,
        "practice": practising,
        "resign": world.inbox(BEN)[-1].url("/resign/"),
    }
    players.ban(world.host, "eve@example.org")
    # The last answer, so that its job is still in RQ's queue.
    world.post(world.inbox(BEN)[-2].link, choice="skill")
    over_limit = Failure("note", "sender", "550 5.4.5 Daily limit exceeded", over_limit=True)
    relay.record_refusal(world.host, "fay@example.org", over_limit)
    chats.set_chat(world.host, "match", paused.id, CHAT)
    named = {"invited": invited, "bidding": bidding, "touring": touring}
    named |= {"paused": paused, "reopened": reopened, "thinking": freeze_search(world)}
    return {
        "now": world.now,
        "links": links,
        "bid": bid,
        "season": season.created,
        "account": account,
        "matches": {
            name: {"id": m.id, "seats": m.seats, "organiser_token": m.organiser_token}
            for name, m in named.items()
        },
        "events": [event["details"] for event in bidding.events(1)],
        "redis": dump(world.host.redis),
    }


def freeze_season(world):
    """In the second of two rounds, so that its members have ratings."""
    season = start_season(world, people_of_a_club(2))
    season.play_round()
    return season


def freeze_practice(world):
    """The link of a newcomer who has answered once, so that the bots wait for an answer ahead."""
    start_practice(world.host, "gus@example.org")
    world.work()
    link = world.inbox("gus@example.org")[-1].link
    world.post(link, choice="pass")
    world.work()
    return link


def freeze_search(world):
    """A first turn that waits for a search."""
    seats = [{"name": name, "bot": "tough"} for name in ("Tough", "Tougher")]
    created = world.post_match(seats, "rock-star-legend", options={"rounds": 1})
    return ApiMatch(world.http, created.json, world.work)


def freeze_account(world):
    """A key that has moved to a new address, and two sign-ins of the first release, one ended."""
    host, new = world.host, "new@example.org"
    key = keys.mint_api_key(host, "old@example.org", "App")
    address_change.complete(host, host.people.get("old@example.org"), new)
    current = sign_in.begin_session(host, new)
    fields = person_id(new), host.people.get(new).session_key
    ended, kept = (
        host.keyring.sign(purposes.SESSION, purposes.Session(*fields, int(world.now) + days * DAY))
        for days in (8, 9)
    )
    sign_in.end_session(host, new, ended)
    return {"key": key, "sessions": {"current": current, "kept": kept, "ended": ended}}


def freeze_open_seats(world):
    """Dan holds an open seat. Another has opened again, as Rude left it after a reset."""
    match = world.create([BOT, *[{"open": True}] * 3])
    for name in ("Dan", "Rude"):
        wanted = SeatRequest(name=name, email=f"{name.lower()}@example.org")
        seats.take_open_seat(world.host, match.id, wanted, "", has_link=True)
    names.reset(world.host, match.id, "name", 2, by_operator=False)
    rude = signed_in(world, {"email": "rude@example.org"})
    rude.open(f"/matches/{match.id}").submit("/leave", sure="on")
    return match


def dump(redis):
    """Commands that put back every key of lasting worth, with Latin-1 standing for bytes."""
    readers = {
        b"hash": lambda key: ["HSET", key, *chain(*redis.hgetall(key).items())],
        b"list": lambda key: ["RPUSH", key, *redis.lrange(key, 0, -1)],
        b"set": lambda key: ["SADD", key, *redis.smembers(key)],
        b"zset": lambda key: [
            "ZADD",
            key,
            *chain(*((at, item) for item, at in redis.zrange(key, 0, -1, withscores=True))),
        ],
    }
    keys = (key for key in sorted(redis.keys()) if not key.startswith(b"rq:worker"))
    commands = (readers[kind](key) for key in keys if (kind := redis.type(key)) != b"string")
    return [[w.decode("latin-1") if isinstance(w, bytes) else w for w in c] for c in commands]


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateRedis(Path(folder)) as server,
        MailCatcher() as smtp,
    ):
        sample = freeze(World(server, smtp, BACKLINE_PRIVATE_WEBHOOKS="on"))
    with (FOLDER / f"server-{MATCH.version}.json").open("x") as file:
        json.dump(sample, file)
