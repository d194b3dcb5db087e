"""The players of one match. They retry whatever fails, and give its twin what was acknowledged."""

import asyncio
import random
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from redis import RedisError

from backline_games.game import LATER
from backline_games.orders import NO
from backline_matches.auth.credentials import seat_credentials
from backline_matches.core.service import change_match, load_match
from backline_matches.host import Host
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead, sittings
from backline_matches.talk.service import read_lines
from backline_schemas.errors import Refusal
from benchmarks.faults.mailbox import Mailbox
from benchmarks.faults.relay import Relay
from benchmarks.faults.twin import Twin, orders_of
from benchmarks.http_client import CONNECTION_ERRORS, HttpClient, signed_move
from tests.harness.client import signature

SHORT_TURN_SECONDS = 20
_REQUEST_SECONDS = 20
_ORDER_SHARE = 0.3
_SHORT_REPLY_SHARE = 0.4
_TALK = "say Good luck, all"
"""In every reply, since a line that is taken twice shows, as a move or an order may not."""


class DivergedError(Exception):
    """The server did something other than the twin, so the players can't go on."""


@dataclass
class Venue:
    """What all players share. `host` reaches Redis with no proxy."""

    host: Host
    ports: list[int]
    relay: Relay
    mailbox: Mailbox | None
    reply_share: float
    """Of what mail players say, in matches with long turns. With 0 nobody replies."""
    think_seconds: float
    """The mean before a long turn. With none, play would keep the server short of CPU."""
    matches: list["MatchPlayers"] = field(default_factory=list)
    retries: Counter = field(default_factory=Counter)
    _idle: list[HttpClient] = field(default_factory=list)

    async def request(self, send):
        while True:
            client = self._idle.pop(0) if self._idle else HttpClient(random.choice(self.ports))
            try:
                async with asyncio.timeout(_REQUEST_SECONDS):
                    reply = await send(client)
            except CONNECTION_ERRORS:
                self.retries["a broken connection"] += 1
            else:
                self._idle.append(client)
                if reply.status != 503:
                    return reply
                self.retries["a 503"] += 1
            await asyncio.sleep(0.2)

    async def look(self, read, *arguments):
        """Call `read` with the host, as soon as Redis is there."""
        while True:
            with suppress(RedisError, Refusal):
                return read(self.host, *arguments)
            await asyncio.sleep(0.2)

    def close(self):
        for client in self._idle:
            client.close()


async def play_match(venue, number, game, options, is_short):
    seats = [{"name": f"Player {seat}"} for seat in range(3)]
    for seat in (2,) if number % 4 else (1, 2):
        seats[seat]["email"] = address = f"player-{number}-{seat}@example.org"
        if is_short:
            # Trouble with a player's own mailbox extends nothing.
            venue.relay.never_rejected.add(address)
    terms = {"options": options} | ({"turn_seconds": SHORT_TURN_SECONDS} if is_short else {})
    key = secrets.token_hex(16)
    created = await venue.request(lambda client: client.create(game, seats, key, **terms))
    await MatchPlayers(venue, created.json(201)["id"]).play()


class MatchPlayers:
    """Nobody lets a deadline pass, and mail players answer only from their mail.

    So a loss stalls a match with long turns, and costs a turn in one with short turns.
    """

    def __init__(self, venue, match_id):
        self.id, self._path, self._venue = match_id, f"/v1/matches/{match_id}", venue
        self.twin = self.export = None
        self.trouble = "it did not finish"
        self.moved_at = []
        self.replies = 0
        self.words = Counter()
        self.asked_again, self.replied_to = set(), set()
        self.outlasted = 0
        """The turns that went on for longer than a turn is given."""
        self._revision = 0

    async def play(self):
        self.twin = Twin(await self._venue.look(load_match, self.id))
        self._venue.matches.append(self)
        match = self.twin.match
        self.is_short = match.record.turn_seconds == SHORT_TURN_SECONDS
        try:
            while await self._until_resolved():
                began = time.monotonic()
                if not self.is_short:
                    await asyncio.sleep(random.uniform(0, 2 * self._venue.think_seconds))
                    await self._before_moving()
                async with asyncio.TaskGroup() as seats:
                    for seat in match.waiting_for:
                        seats.create_task(self._move(seat))
                self.outlasted += time.monotonic() - began > match.record.turn_seconds
                self.twin.resolve()
            exported = await self._venue.request(lambda client: client.get(f"{self._path}/export"))
            self.export, self.trouble = exported.body, None
        except* DivergedError as errors:
            self.trouble = str(errors.exceptions[0])

    async def _until_resolved(self):
        """False once the match is over."""
        match = self.twin.match
        self._note_wait("the turn to open")
        while True:
            seen = (await self._venue.request(lambda client: client.get(self._path))).json(200)
            if seen["waiting_for"] or seen["status"] != "active":
                break
            await asyncio.sleep(0.1)
        if (seen["turn"], seen["waiting_for"]) != (match.record.turn, match.waiting_for):
            raise DivergedError(f"it was at turn {seen['turn']}, and not {match.record.turn}")
        await self._compare_orders()
        return not match.over

    async def _compare_orders(self):
        if orders_of(await self._venue.look(load_match, self.id)) != orders_of(self.twin.match):
            raise DivergedError(f"its orders differed in turn {self.twin.match.record.turn}")

    async def _before_moving(self):
        """Orders, and a sealed answer that is then changed. None of these closes the turn."""
        match = self.twin.match
        first, *others = waiting = match.waiting_for
        for seat in waiting:
            if random.random() < _ORDER_SHARE:
                await self._order(seat)
                await self._compare_orders()
        if others and match.record.questions[first].sealed and not match.seats[first].address:
            await self._move(first)
            await self._move(first)

    async def _move(self, seat):
        match, nonce = self.twin.match, secrets.token_hex(8)
        turn, choice = match.record.turn, random.choice(match.record.questions[seat].choices)
        match self._way(seat):
            case "API":
                move = signed_move(self.id, seat, self._signing_key(seat), turn, choice)
                await self._send(202, lambda client: client.post(f"{self._path}/moves", move))
            case "link":
                link = (await self._question_mail(seat)).link
                await self._send(
                    303, lambda client: client.submit(link, choice=choice, nonce=nonce)
                )
            case "reply":
                await self._reply(seat, choice)
        self.twin.move(seat, choice)
        self.moved_at.append(time.time())

    async def _order(self, seat):
        """Give, change or stop one."""
        match, way, nonce = self.twin.match, self._way(seat), secrets.token_hex(8)
        key = sittings.private_key(match, seat) if way == "API" else nonce
        held = {id: choice for id, choice in orders_of(match)[seat].items() if choice != LATER}
        spent = match.record.questions[seat].spent
        offered = [e for e in ahead.answerable(match, seat, key) if e.occasion.id not in spent]
        again = [each for each in offered if each.occasion.id in held]
        if not offered:
            return
        question = random.choice(again if again and random.random() < 0.5 else offered)
        old = held.get(question.occasion.id)
        choices = [each.id for each in question.prompt.choices if each.id not in (NO, old)]
        choice = LATER if not choices or (old and random.random() < 0.5) else random.choice(choices)
        match way:
            case "API":
                self._revision += 1
                body = {"seat": seat, "revision": self._revision}
                body |= {"question": question.id, "choice": choice}
                mac = signature(self._signing_key(seat), "ahead-v1", self.id, *body.values())
                body["signature"] = mac
                await self._send(202, lambda client: client.post(f"{self._path}/ahead", body))
            case "link":
                path = f"{(await self._question_mail(seat)).link}/orders"
                form = {"order": question.id, "answer": choice, "nonce": nonce}
                await self._send(303, lambda client: client.submit(path, **form))
            case "reply":
                await self._reply(seat, f"{question.labels[0]}: {choice}")
        self.words[way, self.twin.give(seat, question.id, choice, key)] += 1

    def _way(self, seat):
        if not self.twin.match.seats[seat].address:
            return "API"
        share = self._venue.reply_share
        share = _SHORT_REPLY_SHARE if share and self.is_short else share
        return "reply" if random.random() < share else "link"

    def _signing_key(self, seat):
        return seat_credentials(self._venue.host.keyring, self.twin.match, seat, 1).signing_key

    async def _send(self, status, send):
        self._note_wait("an answer to a request")
        if (reply := await self._venue.request(send)).status != status:
            raise DivergedError(f"a request got {reply.status}: {reply.body[:200]!r}")

    async def _reply(self, seat, typed):
        def lines_said(host):
            lines = read_lines(host, load_match(host, self.id))
            return sum(line.fact.seat == seat for line in lines)

        match, question = self.twin.match, await self._question_mail(seat)
        said = await self._venue.look(lines_said)
        # IMAP dates a mail to the second, so it could seem older than the player's last word.
        await asyncio.sleep(1.05 - time.time() % 1)
        self.replied_to.add((seat, match.record.turn))
        self.replies += 1
        self._venue.mailbox.deliver(match.seats[seat].address, question, f"{typed}\n{_TALK}")
        self._note_wait(f"the reply {typed!r} to be read")
        while await self._venue.look(lines_said) == said:
            await asyncio.sleep(0.3)

    async def _question_mail(self, seat):
        relay, match = self._venue.relay, self.twin.match
        address, turn = match.seats[seat].address, match.record.turn
        self._note_wait(f"seat {seat}'s mail")
        while not (
            found := [mail for mail in relay.inboxes[self.id, address] if mail.turn == turn]
        ):
            # A permanently rejected mail is not retried, so the player asks for a new link.
            if address in relay.rejected:
                await asyncio.sleep(1)
                relay.rejected.discard(address)
                self.asked_again.add((seat, turn))
                await self._venue.look(
                    change_match, self.id, lambda match: outbox.notify(match, seat, "fresh-link")
                )
            await asyncio.sleep(0.05)
        return found[0]

    def _note_wait(self, what):
        self.trouble = f"it did not finish: turn {self.twin.match.record.turn} waits for {what}"
