"""Links, cookies and keys that are already in people's hands. These literals must never change."""

from backline_matches.auth import purposes
from backline_matches.auth.credentials import OPERATOR
from backline_matches.core.service import add_match
from backline_matches.people.service import keys as people_keys
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.store import keys
from backline_schemas.records.people import ApiKey
from tests.harness.visitors import Visitor
from tests.harness.world import ADA, BOT

PERSON = "cfe00dde46ef942601ffafb9e2825e80"
CONFIRMATION = (
    '{"format":1,"address":"ada@example.org","deed":"seat-key","about":"Phone",'
    '"match":"aaaaaaaaaaaaaaaaaaaa","browser":"bbbbbbbbbbbbbbbbbbbb","expires_at":1900000000.0}'
)
HEADINGS = {
    "/join/wj1-aaaaaaaaaaaaaaaaaaaa-qla3etbffku34fykw2rrwjr7hs": "Rockband Manager",
    "/organise/o1-aaaaaaaaaaaaaaaaaaaa-cw2hjib5ugxoyxumugqmv3alw2": "Organiser's desk",
    "/confirm/wt1-bbbbbbbbbbbbbbbbbbbb-pokwl43gmwpgf4i22vjaniksnx": "A key to your seat",
    "/matches/aaaaaaaaaaaaaaaaaaaa": "Gathering players",
    "/rules/rock-star-legend": "Rock Star Legend",
}


def test_links_of_the_first_release_still_open_their_pages(world):
    seats = [SeatRequest(open=True), SeatRequest(**BOT), SeatRequest(**BOT)]
    request = MatchRequest(game="rockband-manager", seats=seats)
    match = new_match(request, OPERATOR, world.now, world.host.heartbeats.read())
    match.record.id = "a" * 20
    add_match(world.host, match)
    world.host.redis.set(f"{keys.PREFIX}confirmation:{'b' * 20}", CONFIRMATION)

    found = {path: world.open(path).tree.css_first("h1").text() for path in HEADINGS}

    assert found == HEADINGS


def test_a_held_reply_still_opens(world):
    stored = (
        '{"format":1,"sender":"ada@work.example.net","recipient":"play@example.org",'
        '"lines":["I pass"],"raw":"From: ada@example.org\\n\\nI pass\\n","expires_at":1900000000.0}'
    )
    world.host.people.remember(ADA["email"])
    world.host.redis.hset(f"{keys.PREFIX}held-replies:{PERSON}", "e" * 20, stored)

    page = world.open(f"/mail/reply/mh1-{PERSON}-{'e' * 20}-5fioeqaz2r4t2zypmrfyhayxga")

    assert page.tree.css_first(".card").text().strip() == "I pass"


def test_a_cookie_and_an_api_key_of_the_first_release_still_work(world):
    def set_up(person):
        person.session_key, person.api_keys = "c" * 20, (ApiKey("d" * 20, "Bot", 0),)

    world.host.people.change(ADA["email"], set_up)
    ada = Visitor(world)
    cookie = f"ws1-{PERSON}-cccccccccccccccccccc-1900000000-tedzdtjagvoqvs66b6vstjb76l"
    ada.http.set_cookie("backline-session", cookie)
    key = f"k1-{PERSON}-dddddddddddddddddddd-dvs7hu6sunbr43pnypdkfpgepz"

    assert ada.open("/account").path == "/account"
    assert people_keys.api_key_owner(world.host, key).address == ADA["email"]

    ada.open("/account").submit("/sign-out")
    ada.http.set_cookie("backline-session", cookie)
    assert ada.open("/account").path == "/sign-in"


def test_a_page_s_talk_token_still_opens(world):
    token = "t1-aaaaaaaaaaaaaaaaaaaa-0-1-7-3izyeisqpurmmuydrmsho7payx"

    assert world.host.keyring.open_link(purposes.TALK, token) == purposes.Link("a" * 20, 0, 1, 7)
