"""A control does what its page said, and whoever is turned away is told why."""

import pytest

from backline_matches.core.service import load_match
from backline_matches.model.times import DAY
from backline_matches.people.service import address_change, mail_settings, sign_in
from tests.harness.visitors import fault_beside, match_at, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO

NEW = "ada@example.net"
FORM = {"game": "rockband-manager", "name": "Ada", "turn_seconds": DAY}
WITH_BOT = {"with": "bot"}


def desk(world, match):
    return world.open(world.host.urls.organiser(load_match(world.host, match.id)))


def preselected(page):
    return [each.attributes["value"] for each in page.tree.css("#seat [selected]")]


def move_ada(world):
    return address_change.complete(world.host, world.host.people.get(ADA["email"]), NEW)


def test_a_control_does_not_act_on_someone_who_came_after_its_page(world):
    match = world.create([ADA, BEN, CLEO], invite=True)
    world.post(world.inbox(ADA)[0].link, choice="accept")
    page, talk = desk(world, match), world.open(world.inbox(ADA)[0].link + "/talk")
    names = world.open(page.path + "/talk")
    match.organise("seats/1/substitute", name="Dee", email="dee@example.org")
    before = world.stored()

    answers = [
        page.submit("/substitute", seat=1, **WITH_BOT),
        names.submit("/reset", name="name-1"),
        talk.submit("/mute", mute=1),
    ]

    assert ["has gone to Dee since" in each.text for each in answers] == [True] * 3
    assert world.stored() == before


def test_pause_from_an_earlier_page_pauses_and_twice_is_once(world):
    match = world.create([ADA, BEN, BOT])
    first = desk(world, match)
    first.submit("/pause").submit("/resume")

    assert [first.submit("/pause").status for _ in range(2)] == [200, 200]
    assert (match.read()["status"], match.kinds().count("match-paused")) == ("paused", 2)


def test_the_form_asks_which_column_and_seats_no_organiser_who_only_organises(world):
    pasted = "\tKing\tAda\tada@example.org\n2\tOkri\tBen\tben@example.org"
    form = FORM | {"friends": pasted, "watching": "on"}

    asked = signed_in(world, ADA).open("/new").submit(**form)
    answer = asked.tree.css("[name=which_names]")[1].attributes["value"]
    review = asked.submit(**form, which_names=answer)

    assert "1 friend and 2 bots. You take no seat." in review.text
    assert match_at(world, review.submit(review="send")).names == ["Ben Okri", "Roadie", "Feedback"]


@pytest.mark.parametrize(
    ("how", "reason"),
    [("expired", "in time"), ("ended", "organiser ended"), ("given", "has given them to others")],
)
def test_a_dead_join_link_says_why(world, how, reason):
    match = match_at(world, signed_in(world, ADA).start(friends=BEN["email"], open=1))
    if how == "expired":
        world.wait(8 * DAY)
    elif how == "ended":
        desk(world, match).submit("/end", sure="on")
    else:
        desk(world, match).submit("/substitute", seat=2, **WITH_BOT)

    text = world.open(world.host.urls.join(match.id)).text

    assert (reason in text, "Every seat is taken" in text) == (True, False)


def test_a_seat_moves_to_an_address_that_had_declined_its_match(world):
    match = world.create([ADA, {"name": "Ada again", "email": NEW}, BEN], invite=True)
    world.post(world.inbox(ADA)[0].link, choice="accept")
    world.post(world.inbox(NEW)[0].link, choice="decline")

    assert move_ada(world) == 0

    seats = load_match(world.host, match.id).seats
    assert [seat.address for seat in seats] == [NEW, None, BEN["email"]]


def test_a_settings_link_from_before_a_move_says_so_and_still_opts_out(world):
    world.create([ADA, BEN, BOT])
    page = world.open(mail_settings.settings_url(world.host, ADA["email"]))
    move_ada(world)

    saved = page.submit(page.path, time_zone="Tokyo")
    world.post(page.path + "/unsubscribe")

    assert (saved.status, "This address has moved" in saved.text) == (409, True)
    assert NEW not in saved.text
    old, new = map(world.host.people.get, (ADA["email"], NEW))
    assert (old.time_zone, old.unsubscribed, new.unsubscribed) == (None, True, False)
    signed_in(world, ADA)
    assert "has moved" not in page.reload().text


def test_a_page_offers_to_sign_in_once_the_session_has_ended(world):
    table = f"/matches/{world.create([ADA, BEN, BOT]).id}"
    ada = signed_in(world, ADA)
    before = ada.open(table)
    sign_in.end_all_sessions(world.host, ADA["email"])

    refused = [before.submit(say="Hello"), ada.open(f"{table}/talk")]

    assert all("You are signed out" in page.text for page in refused)
    for page in (ada.open(table), *refused):
        assert page.tree.css(f"main [href='/sign-in?next={table}']")
        assert page.tree.css("header [href='/sign-in']")


def test_a_zone_is_a_place_and_one_that_is_stored_still_opens(world):
    page = world.open(mail_settings.settings_url(world.host, ADA["email"]))

    for zone in ("EST", "gmt", "Etc/GMT+5"):
        refused = page.submit(page.path, time_zone=zone)
        assert "Type a big city" in fault_beside(refused, "time_zone")
    assert "It is 07:00 there now" in page.submit(page.path, time_zone="new york").text
    assert world.host.people.get(ADA["email"]).time_zone == "America/New_York"

    world.host.people.change(ADA["email"], lambda person: setattr(person, "time_zone", "EST"))
    assert "EST is not a place" in page.submit(page.path, time_zone="EST").text
    assert match_at(world, signed_in(world, ADA).start(time_zone="EST")).record.time_zone == "EST"


def test_replace_offers_the_empty_seat_and_tells_anyone_who_is_dropped(world):
    match = world.create([ADA, BEN, CLEO], invite=True, title="Typed title")
    assert "Choose the seat" in fault_beside(desk(world, match).submit("/substitute"), "seat")
    assert preselected(desk(world, match)) == []
    world.post(world.inbox(CLEO)[0].link, choice="decline")
    assert preselected(desk(world, match)) == ["2"]

    desk(world, match).submit("/substitute", seat=1, **WITH_BOT)
    world.work()

    told = world.inbox(BEN)[-1]
    assert told.subject == "Rockband Manager: your invitation was withdrawn"
    assert "Typed title" not in told.text


def test_join_the_rematch_joins_it_and_never_makes_another(world):
    match = world.create([ADA, BEN, CLEO])
    match.organise("end")
    ada, ben, cleo = (signed_in(world, each) for each in (ADA, BEN, CLEO))
    rematch = match_at(world, ada.open(f"/matches/{match.id}").submit("/again"))
    bens, cleos = (each.open(f"/matches/{match.id}") for each in (ben, cleo))

    assert "Join the rematch" in bens.text
    assert match_at(world, bens.submit("/again")).seats[1].standing == "playing"
    assert "See the rematch" in bens.reload().text
    desk(world, rematch).submit("/end", sure="on")
    assert "That rematch has ended" in cleos.submit("/again").text
    assert len(world.host.people.match_ids(CLEO["email"])) == 2


def test_a_form_sent_again_from_an_earlier_page_sets_its_value_again(world):
    match, ada = world.create([ADA, BEN, BOT]), signed_in(world, ADA)
    chat = {"url": "https://discord.com/api/webhooks/1/abc"}

    for first, form, value, other in [
        (ada.open(f"/matches/{match.id}"), "/band", {"band": "Loud"}, {"band": "Soft"}),
        (ada.open("/account"), "/vacation", {"days": 3}, {"days": 0}),
        (desk(world, match), "/chat", chat, {"remove": "yes"}),
    ]:
        first.submit(form, **value).submit(form, **other)
        assert [first.submit(form, **value).status for _ in range(2)] == [200, 200]

    held = load_match(world.host, match.id)
    assert (held.seats[0].band, held.record.chat.url) == ("Loud", chat["url"])
    assert held.seats[0].attendance.away_until == world.now + 3 * DAY
    assert [match.kinds().count(each) for each in ("band-named", "vacation-taken")] == [3, 3]
