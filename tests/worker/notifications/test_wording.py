"""Mail is worded as it is sent, so names and links are those of that moment."""

import pytest

from backline_matches.core.service import change_match, load_match
from backline_matches.model.references import to_player
from backline_matches.notifications.rules.kinds import KINDS
from backline_matches.people.service import address_change
from backline_matches.seasons.service.changes import load_season
from backline_matches.seats.rules import attendance, seating
from backline_matches.store import keys
from backline_schemas.records.notifications import Notification
from backline_worker.notifications.wording import Fields, word
from tests.harness.scenes import concert
from tests.harness.seasons import start_season
from tests.harness.visitors import Visitor, confirmation
from tests.harness.world import ADA, BEN, BOT, clients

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

    change_match(world.host, match.id, lambda m: address_change.move_in(m, OLGA, "o@example.net"))
    world.work()

    text = world.inbox(OLGA)[-1].text
    assert ("Ben has resigned" in text, "/organise/" in text) == (True, False)


def test_every_field_in_the_table_can_be_filled(world):
    host = world.host
    match = load_match(host, concert(world, [ADA, BEN, BOT], organiser=ADA["email"]).id)
    season = load_season(host, start_season(world, [ADA, BEN]).id)
    texts = "headline label topic line service fault sender reply confirmation match_id cause"
    params = dict.fromkeys(texts.split(), "{typed}")
    params |= {"time": 0, "zone": "UTC", "reason": "everyone-quiet", "count": 2}
    params |= {"step": "to", "change": ["a", "b", 1]}

    for name, kind in KINDS.items():
        about = season if name.startswith("season-") else match
        notification = Notification(name, world.now, params, ((1, 0),))
        worded = word(Fields(host, notification, ADA["email"], about))

        assert bool(worded.headline) == bool(kind.headline), name
        assert all(each.url.startswith(host.urls.base) for each in worded.actions), name


@pytest.mark.parametrize("action", ["say", "name-band"])
def test_typed_text_cannot_hold_a_reference_to_a_seat(world, action):
    assert world.create(clients(3)).act(0, action, to_player(1)).status_code == 422


def test_a_queued_sign_in_link_is_not_stored(world):
    world.smtp.reply_with = "451 4.3.0 Try again later"
    Visitor(world).open("/sign-in").submit(email=ADA["email"])
    (stored,) = world.host.redis.hvals(keys.NOTES)

    world.smtp.reply_with = None
    world.wait(60)

    assert confirmation(world, ADA).rpartition("/")[2].encode() not in stored
