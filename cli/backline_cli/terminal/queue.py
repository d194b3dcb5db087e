"""Going through all that waits for one person, most urgent first."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TextIO

import click

from backline_cli.terminal.api import Api, Json, RefusedError
from backline_cli.terminal.screen import Screen
from backline_cli.terminal.seat import Seat
from backline_cli.terminal.session import PlaySession

_DECISIONS = "/v1/me/decisions"
_RESOLVE_SECONDS, _POLL_SECONDS = 20, 0.1


@dataclass
class QueueSession:
    """`api` has the server's address and an API key."""

    api: Api
    screen: Screen
    receipts: TextIO | None
    _tables: dict[str, PlaySession] = field(default_factory=dict)
    _skipped: set[str] = field(default_factory=set)

    def play(self, *, stays: bool) -> None:
        """Until nothing waits, or with `stays` until the player leaves."""
        me = self.api.read("/v1/me")
        self.screen.say(f"You are {me['address']}. Type skip to pass over a match, or quit.")
        while True:
            if decision := self._next() or self._next_once_resolved():
                if not self._answer(decision, me["signing_key"]):
                    return
                continue
            self.screen.say(f"Nothing {'else ' if self._skipped else ''}waits for you.", "bold")
            if not stays:
                return
            while not self._next():
                self.api.wait_for_change(self.api.etag(_DECISIONS), _DECISIONS)

    def _next_once_resolved(self) -> Json | None:
        """A table whose turn has just closed may come straight back to this player."""
        give_up = time.monotonic() + _RESOLVE_SECONDS
        for path, table in list(self._tables.items()):
            with suppress(RefusedError):
                while _is_resolving(table.seat.read()) and time.monotonic() < give_up:
                    time.sleep(_POLL_SECONDS)
                if (match := table.seat.read())["outcome"]:
                    self.screen.heading(match["title"])
                    self.screen.ending(match)
                    del self._tables[path]
        return self._next()

    def _next(self) -> Json | None:
        page = self.api.read(_DECISIONS)
        while True:
            due = page["decisions"] + page["invitations"] + page["minded"]
            due.sort(key=lambda each: each["deadline"] or "~")
            for decision in (*due, *page["ahead"]):
                if _path(decision) not in self._skipped:
                    return dict(decision)
            if not page["next_cursor"]:
                return None
            page = self.api.read(f"{_DECISIONS}?cursor={page['next_cursor']}")

    def _answer(self, decision: Json, signing_key: str) -> bool:
        """False if the player leaves."""
        path = _path(decision)
        self.screen.heading(decision["title"])
        if decision["match_id"] and path not in self._tables:
            seat = Seat(self.api.url + path, self.api.token, signing_key, decision["seat"])
            self._tables[path] = PlaySession(seat, self.screen, self.receipts)
        try:
            if "invited_by" in decision:
                outcome = self._answer_invitation(decision)
            elif "prompt" in decision or "question" in decision:
                outcome = self._tables[path].visit(decision.get("question"))
            else:
                outcome = self._offer_seat_back(self._tables[path].seat)
        except RefusedError as refusal:
            self.screen.say(str(refusal), "red")
            outcome = "skip"
        if outcome == "skip":
            self._skipped.add(path)
        return outcome != "quit"

    def _offer_seat_back(self, seat: Seat) -> str:
        self.screen.say("A bot is minding your seat.")
        answers = click.Choice(["yes", "skip", "quit"], case_sensitive=False)
        typed: str = click.prompt("Take it back", type=answers)
        if typed == "yes":
            seat.act("take-back")
        return typed

    def _answer_invitation(self, invitation: Json) -> str:
        kind = "match" if invitation["match_id"] else "season"
        inviter = invitation["invited_by"] or "An organiser"
        self.screen.say(f"{inviter} invites you to a {kind} of {invitation['game']}.")
        answers = click.Choice(["accept", "decline", "skip", "quit"], case_sensitive=False)
        typed: str = click.prompt("Your answer", type=answers)
        if route := {"accept": "join", "decline": "leave"}.get(typed):
            self.api.post(f"{_path(invitation)}/{route}", {})
        return typed


def _is_resolving(match: Json) -> bool:
    return match["status"] == "active" and not match["waiting_for"]


def _path(decision: Json) -> str:
    if decision["match_id"]:
        return f"/v1/matches/{decision['match_id']}"
    return f"/v1/seasons/{decision['season_id']}"
