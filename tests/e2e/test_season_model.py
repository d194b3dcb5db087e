"""Seeded seasons in which people come and go, and every form is sent twice.

The model works out places, points and the title from the games' own scores and from what it did.
After each step the API, the pages, the spreadsheet, the mail and the chat must all say the same.
"""

import csv
import random
import re
import threading
from collections import Counter
from fractions import Fraction

import pytest

from backline_matches.core.rules.results import ordinal
from backline_matches.core.service import load_match
from backline_matches.model.times import HOUR
from backline_matches.people.service import mail_settings
from tests.harness.client import OPERATOR_KEY, bearer
from tests.harness.seasons import start_season
from tests.harness.visitors import play_on, signed_in
from tests.harness.webhooks import Receiver

OLGA = {"email": "olga@example.org"}
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Fay"]
STANDING = re.compile(r"^\W*(\d+)\w\w (\w+): ([\d.]+) points, (\d+) win", re.MULTILINE)


@pytest.fixture
def chat():
    receiver = Receiver(None)
    threading.Thread(target=receiver.serve_forever, args=(0.01,)).start()
    yield receiver
    receiver.shutdown()
    receiver.server_close()


class Club:
    def __init__(self, world, chat, seed):
        self.world, self.chat, self.rng = world, chat, random.Random(seed)
        self.address = {name: f"{name.lower()}@example.org" for name in NAMES}
        self.status = dict.fromkeys(NAMES, "playing")
        self.browsers, self.left_mailboxes = {}, {}
        self.forfeits, self.endings, self.places = set(), {}, {}
        self.announced = 0
        people = [{"name": name, "email": email} for name, email in self.address.items()]
        terms = {"rounds": 2, "table_size": 3, "final": True, "round_days": 30}
        self.season = start_season(world, people, organiser=OLGA["email"], **terms)
        self.olga = signed_in(world, OLGA)
        url = f"http://127.0.0.1:{chat.port}/services/T1/B2/secret"
        self.twice(self.olga.open(self.season.page), "/chat", url=url)

    def twice(self, page, action="", **fields):
        for _ in range(2):
            answer = page.submit(action, **fields)
            assert answer.status == 200, answer.text
            self.world.work()
        return answer

    def browser(self, name):
        if name not in self.browsers:
            self.browsers[name] = signed_in(self.world, {"email": self.address[name]})
        return self.browsers[name]

    def link(self, address, part):
        return [url for mail in self.world.inbox(address) for url in mail.urls if part in url][-1]

    def running(self):
        return [match for match in self.season.matches() if not match.over]

    def desk(self, match):
        return self.olga.open(self.world.host.urls.organiser(match))

    def playing(self):
        return [name for name, status in self.status.items() if status == "playing"]

    def pick_seat(self):
        """Of a member, at a table where someone else plays on."""
        match = self.rng.choice(self.running())
        seats = [
            number
            for number, seat in enumerate(match.seats)
            if seat.standing == "playing" and (match.id, number) not in self.forfeits
        ]
        return match, self.rng.choice(seats) if len(seats) > 1 else None

    # Steps

    def join_late(self):
        if len(self.season.read()["rounds"]) > 1:
            return
        name = f"Late{len(self.address)}"
        address = self.address[name] = f"{name.lower()}@example.org"
        review = self.twice(self.olga.open(self.season.page), "/invite", members=address)
        self.twice(review, review="send")
        self.twice(self.world.open(self.link(address, "accept")), choice="accept", name=name)
        self.status[name] = "playing"

    def withdraw(self):
        if len(self.playing()) > 3:
            name = self.rng.choice(self.playing())
            self.twice(self.browser(name).open(self.season.page), "/answer", choice="withdraw")
            self.status[name] = "withdrawn"

    def remove_the_leader(self):
        if len(self.playing()) > 3:
            row = self.season.read()["standings"][0]
            self.twice(self.olga.open(self.season.page), "/remove", member=row["member"])
            self.status[row["name"]] = "removed"

    def resign(self):
        match, number = self.pick_seat()
        if number is not None:
            name = match.names[number]
            self.twice(self.browser(name).open(f"/matches/{match.id}"), "/resign")
            self.twice(self.world.open(self.link(self.address[name], "/resign/")))
            self.forfeits.add((match.id, number))
        return match, number

    def replace(self):
        match, number = self.resign()
        if number is not None:
            name = f"Sub{len(self.forfeits)}"
            guest = {"seat": number, "guest": f"{name} {name.lower()}@example.org"}
            self.twice(self.desk(match), "/substitute", **guest, **{"with": "person"})
            invitation = self.world.open(self.link(f"{name.lower()}@example.org", "accept"))
            self.twice(invitation, choice="accept", name=name)
            assert f"{name} for {match.names[number]}" in self.olga.open(self.season.page).text

    def change_address(self):
        name, world = self.rng.choice(self.playing()), self.world
        old, new = self.address[name], f"{name.lower()}{len(self.left_mailboxes)}@example.net"
        browser = self.browser(name)
        self.twice(browser.open(mail_settings.settings_url(world.host, old)), "/move")
        self.twice(browser.open(self.link(old, "/mail/from/")), address=new)
        self.twice(browser.open(self.link(new, "/mail/to/")))
        self.address[name], self.left_mailboxes[old] = new, len(world.inbox(old))

    def take_vacation(self):
        match, number = self.pick_seat()
        if number is not None:
            page = self.browser(match.names[number]).open("/account")
            self.twice(page, "/vacation", days=3)

    def play_table(self):
        play_on(self.world, self.rng.choice(self.running()).id)

    def end_table(self):
        match, count = self.rng.choice(self.running()), self.rng.choice(["scores", "void"])
        play_on(self.world, match.id, lambda held: held.record.turn > 3)
        if not load_match(self.world.host, match.id).over:
            self.endings[match.id] = count
            self.twice(self.desk(match), "/end", sure="on", count=count)

    def end_round(self):
        number = len(self.season.read()["rounds"])
        self.twice(self.olga.open(self.season.page), "/stop", **{f"sure_stop_{number}": "on"})
        assert len(self.season.read()["rounds"]) == min(number + 1, 3)

    # What must be so

    def expected_places(self, match):
        """Each seat's place, and whether it forfeited."""
        if self.endings.get(match.id) == "void":
            return []
        outcome, merits = match.record.outcome, []
        for score in outcome.scores if outcome else match.game.scores(match.state):
            won = bool(outcome) and score.seat in outcome.winners
            merit = (2,) if won else (1, score.total, match.game.tie_break(score))
            merits.append((0,) if (match.id, score.seat) in self.forfeits else merit)
        return [(1 + sum(other > own for other in merits), own == (0,)) for own in merits]

    def check_table(self, match, table):
        places = self.places[match.id] = self.expected_places(match)
        assert (table["ranks"], table["void"]) == ([p for p, _ in places] or None, not places)
        said = [f"{ordinal(p)} {name}" for name, (p, _) in zip(match.names, places, strict=False)]
        said = said or ["counts for nothing"]
        read = self.world.http.get(f"/v1/matches/{match.id}", headers=bearer(OPERATOR_KEY)).json
        if outcome := read["outcome"]:
            assert [score["rank"] for score in outcome["scores"]] == table["ranks"]
            assert outcome["winners"] == [n for n, (place, _) in enumerate(places) if place == 1]
        texts = [self.olga.open(f"/matches/{match.id}").text]
        for seat in (seat for seat in match.seats if seat.in_play):
            texts.append([m.text for m in self.world.inbox(seat.address) if match.id in m.text][-1])
        assert all(each in text for text in texts for each in said)

    def check_results(self, read, names):
        """Returns each member's points, and their place in the final."""
        points, final = Counter(), {}
        for each in read["rounds"]:
            for table in each["tables"]:
                if table["match"] not in self.places:
                    match = load_match(self.world.host, table["match"])
                    if not match.over:
                        assert table["ranks"] is None
                        continue
                    self.check_table(match, table)
                places = self.places[table["match"]]
                for member, (place, forfeited) in zip(table["members"], places, strict=False):
                    level = sum(other == place for other, _ in places)
                    mean_place = place + Fraction(level - 1, 2)
                    if each["final"]:
                        final[names[member]] = place
                    elif not forfeited:
                        points[names[member]] += 10 - 8 * (mean_place - 1) / (len(places) - 1)
        return points, final

    def check(self):
        self.world.wait(HOUR)
        read, page = self.season.read(), self.olga.open(self.season.page)
        rows, names = read["standings"], [each["name"] for each in read["members"]]
        points, final = self.check_results(read, names)
        assert {each["name"]: each["status"] for each in read["members"]} == self.status
        assert all(row["points"] == round(float(points[row["name"]]), 2) for row in rows)
        merits = [
            (self.status[name] == "removed", final.get(name, 9), -points[name])
            for name in (row["name"] for row in rows)
        ]
        assert merits == sorted(merits)

        truth = [(str(r["rank"]), r["name"], f"{r['points']:g}", str(r["wins"])) for r in rows]
        sheet = self.olga.open(f"{self.season.page}/standings.csv").response.data
        lines = list(csv.DictReader(sheet.decode("utf-8-sig").splitlines()))
        assert [
            (r["rank"], r["name"], f"{float(r['points']):g}", r["wins"]) for r in lines
        ] == truth
        if any(row["played"] for row in rows):
            cells = [row.css("td, bdi") for row in page.tree.css(".standings tbody tr")]
            assert [tuple(cell.text() for cell in row[:4]) for row in cells] == truth
        champions = [row["name"] for row in rows if row["champion"]]
        leaders = [row["name"] for row in rows if row["rank"] == 1]
        assert champions == (leaders if final else [])
        assert [each["name"] for each in lines if each["champion"]] == champions
        assert [node.text() for node in page.tree.css(".champion bdi")] == champions

        closed = len(read["rounds"]) - (read["status"] == "active")
        if closed > self.announced:
            self.announced += 1
            self.check_news(truth, champions if read["status"] == "finished" else None)
        assert {old: len(self.world.inbox(old)) for old in self.left_mailboxes} == (
            self.left_mailboxes
        )

    def check_news(self, truth, champions):
        posts = [each.json["text"] for each in self.chat.deliveries]
        addresses = [OLGA["email"], *(self.address[name] for name in self.playing())]
        for texts in (posts, *([m.text for m in self.world.inbox(to)] for to in addresses)):
            news = [text for text in texts if STANDING.search(text)]
            assert STANDING.findall(news[-1]) == truth[: 10 if texts is posts else None]
            if champions is not None:
                title = f"won by {champions[0]}" if len(champions) == 1 else "The season "
                assert (title if champions else "no champion") in news[-1]
        assert sum(bool(STANDING.search(text)) for text in posts) == self.announced


COMINGS_AND_GOINGS = (
    *(Club.join_late, Club.withdraw, Club.remove_the_leader, Club.resign, Club.replace),
    *(Club.change_address, Club.take_vacation),
)


@pytest.mark.settings(BACKLINE_PRIVATE_WEBHOOKS="on")
@pytest.mark.parametrize("seed", [0])
def test_pages_mail_chat_spreadsheet_and_api_agree_throughout(world, chat, seed):
    club = Club(world, chat, seed)
    rng = club.rng
    to_come = rng.sample(COMINGS_AND_GOINGS, len(COMINGS_AND_GOINGS))
    # It can be done only in the first round.
    to_come.sort(key=lambda step: step is Club.join_late)

    while club.season.read()["status"] == "active":
        steps = [to_come.pop() if to_come else rng.choice(COMINGS_AND_GOINGS) for _ in range(3)]
        steps.append(rng.choice([Club.play_table, Club.play_table, Club.end_table, Club.end_round]))
        for step in steps:
            step(club)
            club.check()

    assert club.announced == 3
