"""Client seats that play whole matches through the public API: read the question, then answer.

A move counts once its turn is seen to have resolved. A table plays until it is cancelled, and goes
on with the same match when it is run again.
"""

import asyncio
import random
from contextlib import closing

from benchmarks.http_client import HttpClient, signed_move

_SEATS = [{"name": f"Client {number}"} for number in range(4)]


class _Table:
    def __init__(self, port, game):
        self.moves = 0
        self._port, self._game = port, game
        self._match = None
        self._turn, self._movers, self._notes = 0, set(), {}

    async def play(self):
        while True:
            if self._match is None:
                with closing(HttpClient(self._port)) as client:
                    self._match = (await client.create(self._game, _SEATS)).json(201)
                self._turn, self._notes = 0, {}
            await self._play_match(f"/v1/matches/{self._match['id']}", self._match["seats"])
            self._match = None

    def _saw(self, match):
        if match["turn"] > self._turn:
            self.moves += len(self._movers)
            self._turn, self._movers = match["turn"], set()
        return match

    def _answer(self, match):
        seat, choice = match["seat"], random.choice(match["prompt"]["choices"])["id"]
        self._movers.add(seat)
        key = self._match["seats"][seat]["signing_key"]
        return signed_move(match["id"], seat, key, match["turn"], choice)


class WaitsWithMove(_Table):
    """Each seat is a client of its own, and knows only what its own requests tell it."""

    async def _play_match(self, path, seats):
        async with asyncio.TaskGroup() as group:
            for seat in seats:
                group.create_task(self._play_seat(path, seat["seat"], seat["token"]))

    async def _play_seat(self, path, seat, token):
        etag, last_moves = '""', self._notes
        with closing(HttpClient(self._port)) as client:
            while True:
                # A move whose wait was cut short by the last round's end is sent again.
                if move := last_moves.get(seat):
                    match = (await client.post(f"{path}/moves", move, token)).json(202)["match"]
                    del last_moves[seat]
                elif (reply := await client.get(path, token, unless=etag)).status != 304:
                    match, etag = reply.json(200), reply.etag
                else:
                    continue
                if self._saw(match)["status"] != "active":
                    return
                if seat in match["waiting_for"]:
                    last_moves[seat] = self._answer(match)


class WaitsWithGet(_Table):
    """One client for all four seats. It waits as the seat that is likely to be asked next."""

    async def _play_match(self, path, seats):
        etags, follows = {}, self._notes

        async def read(seat):
            reply = await client.get(path, seats[seat]["token"], unless=etags.get(seat, '""'))
            etags[seat] = reply.etag
            return self._saw(reply.json(200))

        with closing(HttpClient(self._port)) as client:
            seen = await read(0)
            while seen["status"] == "active":
                turn, awaited = seen["turn"], sorted(seen["waiting_for"], key=seen["seat"].__ne__)
                likely = last = seen["seat"]
                for seat in awaited:
                    own = seen if seen["seat"] == seat else await read(seat)
                    (await client.post(f"{path}/moves", self._answer(own))).json(202)
                    last = (seat, own["prompt"]["kind"])
                    likely = _next_in_order(seen["view"], seat, follows.get(last, seat))
                while seen["turn"] == turn:
                    seen = await read(likely)
                if seen["waiting_for"] and seen["seat"] not in seen["waiting_for"]:
                    follows[last] = seen["waiting_for"][0]


def _next_in_order(view, seat, otherwise):
    order = view.get("turn_order", ())
    return order[(order.index(seat) + 1) % len(order)] if seat in order else otherwise
