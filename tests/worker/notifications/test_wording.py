"""Mail is worded as it is sent, so names and links are those of that moment."""

from backline_matches.core.service import change_match
from backline_matches.people.service import address_change
from backline_matches.seats.rules import attendance, seating
from backline_matches.store import keys
from tests.harness.scenes import concert
from tests.harness.visitors import Visitor, confirmation
from tests.harness.world import ADA, BEN, BOT

OLGA = "olga@example.org"


def test_the_organiser_is_told_of_the_player_and_not_of_their_substitute(world):
    match = concert(world, [ADA, BEN, BOT], organiser=OLGA)

    def replace_ben(held):
        attendance.resign(held, 1)
        seating.substitute(held, 1, seating.SeatRequest(name="Zed", bot="sensible"), vouched=False)

    change_match(world.host, match.id, replace_ben)
    world.work()

    assert world.inbox(OLGA)[-1].text.startswith("Ben has resigned.")


def test_an_address_that_no_longer_organises_gets_no_organisers_link(world):
    match = concert(world, [ADA, BEN, BOT], organiser=OLGA)
    change_match(world.host, match.id, lambda held: attendance.resign(held, 1))

    address_change.complete(world.host, world.host.people.get(OLGA), "olga@example.net")
    world.work()

    text = world.inbox(OLGA)[-1].text
    assert ("Ben has resigned" in text, "/organise/" in text) == (True, False)


def test_a_queued_sign_in_link_is_not_stored(world):
    world.smtp.reply_with = "451 4.3.0 Try again later"
    Visitor(world).open("/sign-in").submit(email=ADA["email"])
    (stored,) = world.host.redis.hvals(keys.NOTES)

    world.smtp.reply_with = None
    world.wait(60)

    assert confirmation(world, ADA).rpartition("/")[2].encode() not in stored
