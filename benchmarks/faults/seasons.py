"""A season of mail players, which is played through its rounds and its final."""

import asyncio
import secrets

from benchmarks.faults.players import MatchPlayers

MEMBERS, TABLE_SIZE = 6, 3


class SeasonPlayers:
    def __init__(self, venue, number, rounds):
        self.addresses = [f"member-{number}-{each}@example.org" for each in range(MEMBERS)]
        self.round_count, self.rounds, self.body = rounds, [], None
        self._venue = venue

    async def play(self):
        players = [{"name": f"Member {n}", "email": at} for n, at in enumerate(self.addresses)]
        terms = {"rounds": self.round_count, "table_size": TABLE_SIZE, "final": True}
        terms |= {"game": "rock-star-legend", "options": {"rounds": 1}}
        key, request = secrets.token_hex(16), self._venue.request
        created = await request(lambda c: c.create_at("/v1/seasons", key, players=players, **terms))
        path = f"/v1/seasons/{created.json(201)['id']}"
        while (seen := (await request(lambda c: c.get(path))).json(200))["status"] == "active":
            if len(seen["rounds"]) > len(self.rounds):
                ids = seen["rounds"][len(self.rounds)]["matches"]
                self.rounds.append(tables := [MatchPlayers(self._venue, each) for each in ids])
                await asyncio.gather(*(table.play() for table in tables))
                if any(table.trouble for table in tables):
                    return
            await asyncio.sleep(0.2)
        self.body = seen
