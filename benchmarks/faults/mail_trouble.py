"""Relays that behave as real ones do, against real processes in real time, with 15-second turns."""

import threading
import time
from collections import Counter
from contextlib import contextmanager

import httpx

from backline_cli.local.redis_server import PrivateRedis
from backline_matches.core.service import load_match
from backline_matches.ops.service.health import read_health
from backline_matches.replies.service import inbox
from backline_matches.store.lanes import MAIL
from benchmarks.faults import audit
from benchmarks.rig import Rig
from tests.harness.client import OPERATOR_KEY, ApiMatch, bearer
from tests.harness.processes import eventually
from tests.harness.replying import report
from tests.harness.smtp import TroubledRelay
from tests.harness.world import BOT, Mail, clients, local

TURN_SECONDS = 15


class Club:
    """Each match has one mail player, in seat 0."""

    def __init__(self, host, relay, http):
        self.host, self.relay, self.http = host, relay, http
        self.matches = {}

    def start(self, count, others=(BOT, BOT), turn_seconds=TURN_SECONDS):
        for _ in range(count):
            address = address_of(len(self.matches))
            seats = [{"name": "Fan", "email": address}, *others]
            body = {"game": "rock-star-legend", "seats": seats, "invite": False}
            body["turn_seconds"] = turn_seconds
            created = self.http.post("/v1/matches", json=body, headers=bearer(OPERATOR_KEY)).json()
            self.matches[address] = ApiMatch(self.http, created, lambda: None)

    def missed(self):
        """The addresses on which a deadline has fallen."""
        loaded = {to: load_match(self.host, match.id) for to, match in self.matches.items()}
        return {address for address, match in loaded.items() if match.seats[0].attendance.misses}

    def asked_at(self):
        questions = (each for each in self.relay.messages[::-1] if each["X-Backline-Turn"])
        return {each.envelope_to[0]: each.arrived for each in questions}

    def status(self):
        return " ".join(read_health(self.host).troubles)


def address_of(number):
    return f"fan{number}@example.org"


def require(holds, fault):
    if not holds:
        raise SystemExit(f"Mail trouble: {fault}.")


def a_slow_relay(club):
    club.relay.seconds, missed_at = 0.3, {}
    club.start(200)

    def all_missed():
        missed_at.update(dict.fromkeys(club.missed() - set(missed_at), time.time()))
        time.sleep(0.25)
        return len(missed_at) == 200

    eventually(all_missed, 180)
    asked_at = club.asked_at()
    least = min(at - asked_at.get(address, at) for address, at in missed_at.items())
    require(least > TURN_SECONDS - 1.5, f"a player had only {least:.1f} s to answer")
    return f"all 200 were asked, and had at least {least:.1f} s"


def a_mail_that_drops_the_connection(club):
    club.relay.drops.add(address_of(1))
    club.start(3)
    time.sleep(50)
    tries, named = club.relay.attempts[address_of(1)], read_health(club.host).bad_mail
    require(len(club.missed()) == 3, "one bad mail stopped a deadline")
    require(tries <= 8, f"one bad mail was tried {tries} times")
    require(named and club.matches[address_of(1)].id in named[0].mail, "a bad mail is not named")
    return f"tried {tries} times in 50 s and named; every deadline fell"


def our_account_is_refused(club):
    club.relay.reply_to_data = "554 5.2.252 SendAsDenied"
    club.start(6)
    time.sleep(35)
    require("SendAsDenied" in club.status(), "status doesn't quote the relay")
    club.relay.reply_to_data, mended_at = None, time.time()
    eventually(lambda: len(club.asked_at()) == 6, 180)
    require(not club.missed(), "a refusal of our account cost a turn")
    return f"no turn lost; all were asked {time.time() - mended_at:.0f} s after it was mended"


def all_mail_bounces(club):
    club.start(6)
    fields, bounced, until = "Action: failed\nStatus: 5.7.26", 0, time.time() + 35
    while time.time() < until:
        for message in club.relay.messages[bounced:]:
            inbox.receive(club.host, report(Mail(message), "delivery-status", fields), sender="")
            bounced += 1
        time.sleep(0.1)
    require("5.7.26" in club.status(), "status doesn't quote the bounce")
    eventually(lambda: len({each["To"] for each in club.relay.messages[bounced:]}) == 6, 240)
    require(not club.missed(), "bounces of all mail cost a turn")
    return f"{bounced} bounced, no turn lost; all were asked {time.time() - until:.0f} s after"


def the_daily_limit(club):
    club.relay.reply_to_data, club.relay.hangs_up = "550 5.4.5 Daily sending limit exceeded", True
    club.start(9)
    time.sleep(300)
    require(club.relay.sessions <= 15, f"{club.relay.sessions} logins were made")
    require(not club.missed(), "the daily limit cost a turn")
    return f"{club.relay.sessions} logins in five minutes for nine seats"


def quick_programs_and_three_workers(club):
    club.relay.seconds, done = 0.5, threading.Event()
    club.start(1, clients(2), turn_seconds=3600)
    match = club.matches[address_of(0)]

    def play_programs():
        while not done.wait(0.02):
            for seat in set(match.read()["waiting_for"]) - {0}:
                seen = match.read(seat)
                if seen["prompt"]:
                    match.move(seat, seen["prompt"]["default"], seen["turn"])

    programs = threading.Thread(target=play_programs)
    programs.start()
    until = time.time() + 40
    while (
        time.time() < until and (held := load_match(club.host, match.id)).record.status == "active"
    ):
        # The player is on the page, so turns go by while mail is on its way.
        if 0 in held.waiting_for:
            link = local(club.host.urls.play(held, 0, held.record.turn))
            club.http.post(link, data={"choice": held.record.questions[0].default})
        time.sleep(0.6)
    done.set()
    programs.join()
    eventually(lambda: not club.host.lanes.count(MAIL, time.time() + 10))
    sent = club.relay.messages
    ids, turns = (
        Counter(each[name] for each in sent) for name in ("Message-ID", "X-Backline-Turn")
    )
    require(len(sent) > 5, "too few mails were sent to tell")
    require(len(ids) == len(sent), "a Message-ID was used twice")
    require(all(count == 1 for turn, count in turns.items() if turn), "a question went twice")
    return f"no duplicate in {len(sent)} mails"


def a_long_wait_after_data(club):
    club.relay.seconds = 21
    club.start(3)
    eventually(lambda: len(club.asked_at()) == 3)
    time.sleep(2)
    require(club.relay.attempts.total() == 3, "a mail was sent again")
    require(not (club.missed() or read_health(club.host).outage), "the relay counted as down")
    return "three mails went once each, and no deadline fell"


SCENES = {
    a_slow_relay: 1,
    a_mail_that_drops_the_connection: 1,
    our_account_is_refused: 1,
    all_mail_bounces: 1,
    quick_programs_and_three_workers: 3,
    a_long_wait_after_data: 1,
    the_daily_limit: 2,
}
"""With the number of workers for each."""


def run(directory):
    """A line for each scene. It exits at the first that fails."""
    for scene, workers in SCENES.items():
        (home := directory / scene.__name__).mkdir()
        with _club(home, workers) as club:
            outcome = scene(club)
        for fault in audit.faults_in_log(home / "worker.log"):
            require(False, fault)
        yield f"{scene.__name__.replace('_', ' ').capitalize()}: {outcome}."


@contextmanager
def _club(home, workers):
    with (
        PrivateRedis(home / "redis") as redis,
        TroubledRelay() as relay,
        Rig(home, redis.url, relay.port, BACKLINE_REPLY_ADDRESS="play@example.org") as rig,
    ):
        for _ in range(workers):
            rig.worker()
        base = f"http://127.0.0.1:{rig.serve()}"
        eventually(lambda: (home / "worker.log").read_text().count("is at work") == workers)
        with httpx.Client(base_url=base, timeout=30, trust_env=False) as http:
            yield Club(rig.host, relay, http)
