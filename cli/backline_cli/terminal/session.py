"""The terminal client's loop: show events, prompt for a move, and wait for the others."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Thread
from typing import Literal, TextIO

import click

from backline_cli.terminal.api import Json, RefusedError, ServerError
from backline_cli.terminal.screen import Screen
from backline_cli.terminal.seat import Seat

_HELP = (
    "Type a choice's number or id. Or: table | plan | plan SLOT PICK... | say TEXT | name NAME | "
    "vacation DAYS | quit"
)
_ACTIONS = {"say": "say", "name": "name-band", "band": "name-band", "vacation": "vacation"}
_RECENT_EVENTS = 20
_KEYBOARD_SECONDS = 0.05

Outcome = Literal["done", "skip", "quit"]


@dataclass
class PlaySession:
    seat: Seat
    screen: Screen
    receipts: TextIO | None
    events_seen: int = 0
    _watching: set[str] = field(default_factory=set)
    _woken: Event = field(default_factory=Event)

    def play(self) -> None:
        """Until the match is over, or the player leaves."""
        match, etag = self._join(), self.seat.etag()
        answered, shown = 0, ""
        while match["status"] not in ("finished", "abandoned"):
            prompt = match["prompt"] if match["status"] == "active" else None
            if prompt and (prompt["answer"] is None or answered < match["turn"]):
                if self._ask(match) == "quit":
                    return
                answered, shown = match["turn"], ""
                self._take_back_seat()
            else:
                if (waiting := _waiting_message(match)) not in ("", shown):
                    self.screen.say(shown := waiting, "dim")
                typed = self._wait(etag)
                if typed is not None and not self._handle_idle_input(match, typed):
                    return
            match, etag = self.seat.read(), self.seat.etag()
            self.screen.events(self._new_events())
        self.screen.ending(match)

    def visit(self, ahead: Json | None) -> Outcome:
        """Ask for the move that is due, or else put this question asked ahead."""
        self.screen.events(self._new_events()[-_RECENT_EVENTS:])
        if ahead:
            return self._ask_ahead(ahead)
        match = self.seat.read()
        return self._ask(match) if self.seat.number in match["waiting_for"] else "done"

    def _ask_ahead(self, question: Json) -> Outcome:
        self.screen.ahead(question)
        while True:
            typed = _typed()
            if choice := _choice(question, typed) if typed not in ("", "later") else "later":
                self.seat.answer_ahead(question["id"], choice)
                return "done"
            if typed.lower() == "skip":
                return "skip"
            if not self._handle_command(typed):
                return "quit"

    def _wait(self, etag: str) -> str | None:
        """A line typed meanwhile, or None once the match may have changed."""
        watches = {
            "match": partial(self.seat.wait_for_change, etag),
            "events": partial(self.seat.wait_for_events, self.events_seen),
        }
        self._woken.clear()
        for name in watches.keys() - self._watching:
            self._watching.add(name)
            Thread(target=self._watch, args=(name, watches[name]), daemon=True).start()
        # Piped input is left for prompts, and Windows can't select on stdin.
        reads_keyboard = os.name != "nt" and sys.stdin.isatty()
        while not self._woken.wait(_KEYBOARD_SECONDS):
            if reads_keyboard and select.select([sys.stdin], [], [], 0)[0]:
                return (sys.stdin.readline() or "quit").strip()
        return None

    def _watch(self, name: str, wait: Callable[[], None]) -> None:
        # The next read reports a failure.
        with suppress(ServerError, RefusedError):
            wait()
        self._watching.remove(name)
        self._woken.set()

    def _join(self) -> Json:
        match = self.seat.read()
        if match["seat"] is None:
            raise RefusedError("This token lets you watch the match, but not play a seat in it.")
        self.seat.number = match["seat"]
        mine = match["seats"][match["seat"]]
        self.screen.say(f"You are {mine['name']}. Commitment: {match['commitment']}")
        if mine["standing"] == "invited":
            hint = "Type anything to mix into the deal, and press Enter to join"
            self.seat.act("join", click.prompt(hint, default="", show_default=False))
        self._take_back_seat()
        self.screen.events(self._new_events()[-_RECENT_EVENTS:])
        return self.seat.read()

    def _take_back_seat(self) -> None:
        """If a bot took over the seat, take it back: the player is present."""
        if _is_minded(self.seat.read()):
            self.seat.act("take-back")

    def _new_events(self) -> list[Json]:
        events: list[Json] = []
        while True:
            page = self.seat.read(f"/events?after={self.events_seen}")
            events += page["events"]
            self.events_seen += len(page["events"])
            if not page["more"]:
                return events

    def _ask(self, match: Json) -> Outcome:
        self.screen.table(self.seat.read("/panels"))
        self.screen.prompt(match)
        prompt = match["prompt"]
        while True:
            typed = _typed()
            choice = _choice(prompt, typed)
            if not typed and prompt["answer"]:
                return "done"
            if choice and self._move(match["turn"], choice):
                return "done"
            if not choice and typed.lower() == "skip":
                return "skip"
            if not choice and not self._handle_command(typed):
                return "quit"
            # A plan or the deadline may have answered meanwhile.
            now = self.seat.read()
            if (now["status"], now["turn"], now["prompt"]) != ("active", match["turn"], prompt):
                return "done"

    def _handle_idle_input(self, match: Json, typed: str) -> bool:
        """Act on a line typed while waiting. False if the player leaves."""
        if match["prompt"] and (choice := _choice(match["prompt"], typed)):
            if self._move(match["turn"], choice):
                self.screen.say(f"Your sealed answer is now {choice}.")
        elif typed and not self._handle_command(typed):
            return False
        self._take_back_seat()
        return True

    def _move(self, turn: int, choice: str) -> bool:
        try:
            accepted = self.seat.move(turn, choice)
        except RefusedError as refusal:
            self.screen.say(str(refusal), "red")
            return False
        if self.receipts:
            print(accepted["receipt"], file=self.receipts, flush=True)
        return True

    def _handle_command(self, typed: str) -> bool:
        """False if the player leaves."""
        if typed.lower() == "quit":
            return False
        try:
            self._run_command(typed)
        except RefusedError as refusal:
            self.screen.say(str(refusal), "red")
        return True

    def _run_command(self, typed: str) -> None:
        word, _, rest = typed.partition(" ")
        word, words = word.lower(), rest.lower().replace(",", " ").split()
        if word in _ACTIONS:
            self.seat.act(_ACTIONS[word], rest.strip())
            self.screen.events(self._new_events())
        elif word == "plan" and words:
            self.seat.plan(words[0], words[1:])
            self.screen.say("Your plan is stored.")
        elif word == "plan":
            self.screen.plan(self.seat.read("/plan"))
        elif word == "table":
            self.screen.table(self.seat.read("/panels"))
        else:
            self.screen.say(_HELP)


def _typed() -> str:
    return str(click.prompt("", default="", show_default=False, prompt_suffix="> ")).strip()


def _choice(prompt: Json, typed: str) -> str | None:
    ids: list[str] = [choice["id"] for choice in prompt["choices"]]
    by_number = {str(number): choice for number, choice in enumerate(ids, 1)}
    wanted = "-".join(typed.lower().split())
    return by_number.get(wanted) or (wanted if wanted in ids else None)


def _is_minded(match: Json) -> bool:
    if match["seat"] is None or match["status"] not in ("active", "paused"):
        return False
    return bool(match["seats"][match["seat"]]["standing"] == "minded")


def _waiting_message(match: Json) -> str:
    if _is_minded(match):
        return "A bot is minding your seat. Press Enter to take it back."
    if match["status"] != "active":
        return "The match is paused." if match["status"] == "paused" else "Waiting for the start."
    names = [match["seats"][seat]["name"] for seat in match["waiting_for"]]
    return (
        f"Waiting for {', '.join(names)}. You can plan or talk meanwhile: type help."
        if names
        else ""
    )
