"""Going through all that waits for one person, most urgent first."""

from dataclasses import dataclass, field
from typing import TextIO

import click

from backline_cli.terminal.api import Api, Json, RefusedError
from backline_cli.terminal.screen import Screen
from backline_cli.terminal.seat import Seat
from backline_cli.terminal.session import PlaySession

_DECISIONS = "/v1/me/decisions"
_RESOLVE_SECONDS = 2
"""How long to wait after an answer, as the table may come straight back."""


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
        wait = 0
        while True:
            if decision := self._next() or (self._next(wait) if wait else None):
                if not self._answer(decision, me["signing_key"]):
                    return
                wait = _RESOLVE_SECONDS
                continue
            self.screen.say(f"Nothing {'else ' if self._skipped else ''}waits for you.", "bold")
            if not stays:
                return
            while not self._next():
                self.api.wait_for_change(self.api.etag(_DECISIONS), _DECISIONS)

    def _next(self, wait: int = 0) -> Json | None:
        page = self.api.read(_DECISIONS, wait)
        while True:
            due = sorted(
                page["decisions"] + page["invitations"], key=lambda d: d["deadline"] or "~"
            )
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
        try:
            if "invited_by" in decision:
                outcome = self._answer_invitation(decision)
            else:
                seat = Seat(self.api.url + path, self.api.token, signing_key, decision["seat"])
                table = self._tables.setdefault(path, PlaySession(seat, self.screen, self.receipts))
                outcome = table.visit(decision.get("question"))
        except RefusedError as refusal:
            self.screen.say(str(refusal), "red")
            outcome = "skip"
        if outcome == "skip":
            self._skipped.add(path)
        return outcome != "quit"

    def _answer_invitation(self, invitation: Json) -> str:
        kind = "match" if invitation["match_id"] else "season"
        inviter = invitation["invited_by"] or "An organiser"
        self.screen.say(f"{inviter} invites you to a {kind} of {invitation['game']}.")
        answers = click.Choice(["accept", "decline", "skip", "quit"], case_sensitive=False)
        typed: str = click.prompt("Your answer", type=answers)
        if route := {"accept": "join", "decline": "leave"}.get(typed):
            self.api.post(f"{_path(invitation)}/{route}", {})
        return typed


def _path(decision: Json) -> str:
    if decision["match_id"]:
        return f"/v1/matches/{decision['match_id']}"
    return f"/v1/seasons/{decision['season_id']}"
