"""One seat of one match, and its signed requests."""

import hmac
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass

from backline_cli.terminal.api import Api, Json, RefusedError


@dataclass
class Seat(Api):
    """`url` is the match's API URL. `token` is the seat's own, or its player's API key."""

    signing_key: str = ""
    number: int = 0

    def move(self, turn: int, choice: str) -> Json:
        nonce = secrets.token_urlsafe(12)
        body = {"turn": turn, "choice": choice, "nonce": nonce}
        return self._sign("/moves", "v1", [turn, choice, nonce], body)

    def act(self, action: str, value: str = "") -> None:
        revision = self._revision()
        body = {"revision": revision, "action": action, "value": value}
        self._sign("/actions", "action-v1", [revision, action, value], body)

    def plan(self, slot: str, picks: list[str]) -> None:
        revision = self._revision()
        body = {"revision": revision, "entries": [{"slot": slot, "picks": picks}]}
        self._sign("/plan", "plan-v1", [revision, f"{slot}={','.join(picks)}"], body)

    def answer_ahead(self, question: str, choice: str) -> None:
        revision = self._revision()
        body = {"revision": revision, "question": question, "choice": choice}
        self._sign("/ahead", "ahead-v1", [revision, question, choice], body)

    def _revision(self) -> int:
        try:
            # The plan has it too, but can't be read by a substitute who has yet to join.
            return int(self.read("/webhook")["revision"]) + 1
        except RefusedError:
            # An API key can't read that.
            return time.time_ns() // 10**6

    def _sign(
        self, suffix: str, prefix: str, lines: list[str | int], body: Mapping[str, object]
    ) -> Json:
        match_id = self.url.rpartition("/")[2]
        message = "\n".join(map(str, [prefix, match_id, self.number, *lines]))
        mac = hmac.new(self.signing_key.encode(), message.encode(errors="replace"), "sha256")
        return self.post(suffix, {"seat": self.number, **body, "signature": mac.hexdigest()})
