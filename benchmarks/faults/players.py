"""The players of one match. They retry whatever fails, and note what the server acknowledged."""

import asyncio
import random
import re
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from redis import RedisError

from backline_matches.core.service import change_match
from backline_matches.notifications.rules import outbox
from benchmarks.http_client import CONNECTION_ERRORS, HttpClient, signed_move

_REQUEST_SECONDS = 15
_CHOICE = re.compile(rb'<input[^>]* name="choice"[^>]* value="([^"]+)"')


@dataclass(frozen=True, slots=True)
class Acknowledged:
    seat: int
    turn: int
    choice: str


class MatchPlayers:
    """No deadline passes, and mail players move only from mail, so a loss stalls the match."""

    def __init__(self, ports, relay, host, number):
        self.addresses = {seat: f"player-{number}-{seat}@example.org" for seat in (1, 2)}
        if number % 4:
            del self.addresses[1]
        self.acknowledged = []
        self.asked_again = set()
        self.retries = Counter()
        self.went_back = False
        self.export = None
        self._clients = [HttpClient(port) for port in ports]
        self._relay = relay
        self._host = host

    async def play(self, game, options):
        seats = [{"name": f"Player {seat}"} for seat in range(3)]
        for seat, address in self.addresses.items():
            seats[seat]["email"] = address
        idempotency_key = secrets.token_hex(16)
        created = await self._retry(
            lambda client: client.create(game, seats, idempotency_key, options=options)
        )
        self.id, self._seats = (created.json(201)[name] for name in ("id", "seats"))
        self._path, answered = f"/v1/matches/{self.id}", 0
        while (seen := await self._read(0))["status"] == "active":
            self.went_back |= seen["turn"] < answered
            self.went_back |= seen["turn"] == answered and bool(seen["waiting_for"])
            for seat in seen["waiting_for"]:
                await (self._by_mail if seat in self.addresses else self._by_api)(seat, seen)
                answered = seen["turn"]
            await asyncio.sleep(0.02 if seen["waiting_for"] else 0.2)
        exported = await self._retry(lambda client: client.get(f"{self._path}/export"))
        self.export = exported.body if exported.status == 200 else None
        for client in self._clients:
            client.close()

    async def _by_api(self, seat, seen):
        turn, prompt = seen["turn"], (seen if seat == 0 else await self._read(seat))["prompt"]
        changes_mind = prompt["sealed"] and seat != seen["waiting_for"][-1]
        for _ in range(1 + changes_mind):
            choice = random.choice(prompt["choices"])["id"]
            move = signed_move(self.id, seat, self._seats[seat]["signing_key"], turn, choice)
            reply = await self._retry(lambda client, m=move: client.post(f"{self._path}/moves", m))
            reply.json(202)
            self.acknowledged.append(Acknowledged(seat, turn, choice))

    async def _by_mail(self, seat, seen):
        link = (await self._question_mail(seat, seen["turn"])).link
        page = await self._retry(lambda client: client.get(link))
        choice, nonce = random.choice(_CHOICE.findall(page.body)).decode(), secrets.token_hex(8)
        reply = await self._retry(lambda client: client.submit(link, choice=choice, nonce=nonce))
        if reply.status != 303:
            raise RuntimeError(f"A move by link was answered with {reply.status}.")
        self.acknowledged.append(Acknowledged(seat, seen["turn"], choice))

    async def _question_mail(self, seat, turn):
        address = self.addresses[seat]
        while not (found := [mail for mail in self._relay.inboxes[address] if mail.turn == turn]):
            # A permanently rejected mail is not retried, so the player asks for a new link.
            if address in self._relay.rejected:
                await asyncio.sleep(1)
                self._relay.rejected.discard(address)
                self.asked_again.add((seat, turn))
                await self._ask_for_fresh_link(seat)
            await asyncio.sleep(0.05)
        return found[0]

    async def _ask_for_fresh_link(self, seat):
        while True:
            with suppress(RedisError):
                return await asyncio.to_thread(
                    change_match,
                    self._host,
                    self.id,
                    lambda match: outbox.notify(match, seat, "fresh-link"),
                )
            await asyncio.sleep(0.2)

    async def _read(self, seat):
        token = self._seats[seat]["token"]
        return (await self._retry(lambda client: client.get(self._path, token))).json(200)

    async def _retry(self, request):
        while True:
            try:
                async with asyncio.timeout(_REQUEST_SECONDS):
                    reply = await request(random.choice(self._clients))
            except CONNECTION_ERRORS:
                self.retries["a broken connection"] += 1
            else:
                if reply.status != 503:
                    return reply
                self.retries["a 503"] += 1
            await asyncio.sleep(0.2)
