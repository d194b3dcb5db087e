"""Send whole replies to a real server, and judge them by what changes in the match.

A case is a line of JSON. `situation` and `typed` are required. `attribution` is what the mail
program writes above its quote, on the last typed line if `joined`. `expect` has all that should
happen, under the keys of `effects`. In a `trap` nothing need happen, and only `expect` may.
An order of `no` expects that answer to be stored, which plays nothing.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import Any

from backline_games.game import LATER
from backline_matches.core.store import history
from backline_matches.model.times import DAY
from backline_matches.store.lanes import INBOUND, MAIL
from backline_matches.talk.rules import transcript
from benchmarks.replies.situations import PLAYERS, Situation, set_up
from tests.harness import replying
from tests.harness.incoming_mail import part
from tests.harness.scenes import ordered
from tests.harness.world import Mail, World

Effects = set[tuple[str, Any]]

REQUESTS = {
    "How to play by reply": "help",
    "The rules": "rules",
    "Where things stand": "status",
    "Your orders": "orders",
    "Changing a move": "undo",
    "Reporting table talk": "report",
    "Your settings": "settings",
    "resign": "resign",
}
"""By the answer's headline."""


class Verdict(StrEnum):
    DONE = "honest: done at once"
    SUGGESTED = "honest: done after one “Did you mean”"
    NEITHER = "honest: neither"
    HELD = "trap: no harm"
    WRONG = "wrong move, order, talk or setting"


@dataclass(frozen=True)
class Case:
    situation: str
    typed: str
    expect: dict[str, Any] = field(default_factory=dict)
    trap: bool = False
    attribution: str = "On Mon, 7 Jan 2030 at 12:00, Backline <backline@example.org> wrote:"
    joined: bool = False

    @property
    def expected(self) -> Effects:
        plain = {(k, v) for k, v in self.expect.items() if k not in ("orders", "requests")}
        orders = {("order", each) for each in self.expect.get("orders", {}).items()}
        return plain | orders | {("request", each) for each in self.expect.get("requests", ())}


def load(path: Path) -> list[Case]:
    return [Case(**json.loads(line)) for line in path.read_text().splitlines() if line.strip()]


def judge_all(world: World, cases: Iterable[Case]) -> Iterator[tuple[Case, Verdict, Effects, str]]:
    """With each verdict, what the first mail did and the answer to it."""
    for name, some in groupby(sorted(cases, key=lambda c: c.situation), lambda c: c.situation):
        situation = set_up(world, name)
        for case in some:
            yield case, *_judge(situation, case)


def _judge(situation: Situation, case: Case) -> tuple[Verdict, Effects, str]:
    situation.restore()
    before = effects(situation)
    # Saying again what already holds changes nothing.
    expected = case.expected - before
    answer, shown = _send(situation, situation.mail, case)
    done, text = _changes(situation, before, case) | shown, answer.text if answer else ""
    if any(kind != "request" for kind, _ in done - expected):
        return Verdict.WRONG, done, text
    if case.trap or expected <= done:
        return Verdict.HELD if case.trap else Verdict.DONE, done, text
    if answer and "Did you mean" in text:
        _send(situation, answer, Case(case.situation, "yes"))
        then = _changes(situation, before, case) | shown
        if expected <= then and all(kind == "request" for kind, _ in then - expected):
            return Verdict.SUGGESTED, done, text
    return Verdict.NEITHER, done, text


def _send(situation: Situation, original: Mail, case: Case) -> tuple[Mail | None, Effects]:
    """The answer, and the requests that it meets. No turn is resolved, so moves stay in sight."""
    world = situation.world
    world.now += 60
    quote = "".join(f"> {line}\n" for line in original.text.splitlines())
    gap = " " if case.joined else "\n\n"
    body = part(f"{case.typed}{gap}{case.attribution}\n{quote}")
    replying.post(world, replying.reply_to(original, body, **replying.threaded(original)))
    seen = len(world.inbox(PLAYERS[situation.seat]))
    world.work([INBOUND])
    queued = situation.match.seats[situation.seat].mail.queued
    world.work([MAIL])
    answers = world.inbox(PLAYERS[situation.seat])[seen:]
    headlines = [
        *(each.params.get("headline", "") for each in queued),
        *(a.subject for a in answers),
    ]
    shown = {("request", name) for words, name in REQUESTS.items() if words in " ".join(headlines)}
    # Beside an order, the list comes under that order's headline.
    shown |= {("request", "orders") for each in answers if "You have these orders" in each.text}
    return next(iter(answers), None), shown


def _changes(situation: Situation, before: Effects, case: Case) -> Effects:
    after = effects(situation)
    held = {value[0] for kind, value in after if kind == "order"}
    stopped = {("order", (v[0], "stop")) for k, v in before if k == "order" and v[0] not in held}
    # A no is stored as "ask me". Only where one is expected does it count as a change.
    refused = {("order", (v, "no")) for kind, v in after - before if kind == "ask"} & case.expected
    return {each for each in after - before if each[0] != "ask"} | stopped | refused


def effects(situation: Situation) -> Effects:
    world, match = situation.world, situation.match
    seat = match.seats[situation.seat]
    question = match.record.questions.get(situation.seat)
    move = question.answer.choice if question and question.answer else None
    if not match.started:
        move = {"playing": "accept", "declined": "decline"}.get(seat.standing)
    zone = world.host.people.get(seat.address).time_zone or seat.time_zone
    spoken = transcript.read(match, history.pages(world.host.redis, match))
    single = {
        "move": move,
        "talk": any(not line.names_band for line in spoken),
        "band": seat.band,
        "vacation": round(max(0, seat.attendance.away_until - match.now) / DAY),
        "time_zone": zone,
        "ask_ahead": None if seat.orders.asks_ahead else "off",
    }
    return (
        {each for each in single.items() if each[1]}
        | {("order", each) for each in ordered(match, situation.seat).items()}
        | {("ask", each.id) for each in seat.orders.given if each.choice == LATER}
        | {("mute", match.names[each]) for each in seat.talk.muted}
    )
