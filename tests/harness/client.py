"""A client written from the spec's words, sharing no code with the server."""

import hashlib
import hmac
import itertools
import random

OPERATOR_KEY = "the-operator-key-of-these-tests-0123456789"

# Starts above the nonces that the frozen samples have used.
_counter = itertools.count(1_000_000)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def signature(key, *lines):
    message = "\n".join(str(line) for line in lines)
    return hmac.new(key.encode(), message.encode(), hashlib.sha256).hexdigest()


def body_of(response):
    """From Flask's test client or from httpx."""
    return response.json() if callable(response.json) else response.json


class ApiMatch:
    """A match with the credentials that its creator was given. `work` lets the server catch up."""

    def __init__(self, http, created, work):
        self.http = http
        self.work = work
        self.id = created["id"]
        self.seats = created["seats"]
        self.organiser_token = created["organiser_token"]
        self.path = f"/v1/matches/{self.id}"

    def get(self, suffix="", seat=None):
        headers = {} if seat is None else bearer(self.seats[seat]["token"])
        return self.http.get(self.path + suffix, headers=headers)

    def read(self, seat=None):
        response = self.get(seat=seat)
        assert response.status_code == 200, body_of(response)
        return body_of(response)

    def plan(self, seat):
        return body_of(self.get("/plan", seat))

    def orders(self, seat):
        return body_of(self.get("/orders", seat))

    def events(self, seat=None):
        events = []
        while True:
            page = body_of(self.get(f"/events?after={len(events)}", seat))
            events += page["events"]
            if not page["more"]:
                return events

    def kinds(self, seat=None):
        return [event["kind"] for event in self.events(seat)]

    def choices(self, seat):
        return [choice["id"] for choice in self.read(seat)["prompt"]["choices"]]

    def signed(self, seat, choice, turn=None, nonce=None):
        turn = self.read()["turn"] if turn is None else turn
        nonce = nonce or f"nonce-{next(_counter):04}"
        mac = signature(self.seats[seat]["signing_key"], "v1", self.id, seat, turn, choice, nonce)
        return {"seat": seat, "turn": turn, "choice": choice, "nonce": nonce, "signature": mac}

    def send(self, move):
        return self.http.post(f"{self.path}/moves", json=move)

    def move(self, seat, choice, turn=None, nonce=None):
        return self.send(self.signed(seat, choice, turn, nonce))

    def set_plan(self, seat, entries, revision=None):
        lines = [f"{slot}={','.join(picks)}" for slot, picks in entries.items()]
        body = {"entries": [{"slot": slot, "picks": picks} for slot, picks in entries.items()]}
        return self._revised("plan", "plan-v1", seat, revision, lines, body)

    def answer_ahead(self, seat, question, choice, revision=None):
        body = {"question": question, "choice": choice}
        return self._revised("ahead", "ahead-v1", seat, revision, [question, choice], body)

    def act(self, seat, action, value="", revision=None):
        body = {"action": action, "value": value}
        return self._revised("actions", "action-v1", seat, revision, [action, value], body)

    def organise(self, control, **body):
        headers = bearer(self.organiser_token)
        return self.http.post(f"{self.path}/{control}", json=body, headers=headers)

    def play(self, until=lambda match: False, pick=None, seed=0):
        """Answer for every client seat until the match ends or `until` holds, and return it."""
        rng = random.Random(seed)
        while (match := self.read())["status"] == "active" and not until(match):
            seats = [seat for seat in match["waiting_for"] if "token" in self.seats[seat]]
            assert seats, "the match waits for no client seat"
            for seat in seats:
                prompt = self.read(seat)["prompt"]
                choice = pick(prompt) if pick else rng.choice(prompt["choices"])["id"]
                response = self.move(seat, choice, match["turn"])
                assert response.status_code == 202, body_of(response)
            self.work()
        return match

    def _revised(self, route, prefix, seat, revision, lines, body):
        revision = revision or next(_counter)
        mac = signature(self.seats[seat]["signing_key"], prefix, self.id, seat, revision, *lines)
        signed = {"seat": seat, "revision": revision, "signature": mac}
        return self.http.post(f"{self.path}/{route}", json=body | signed)
