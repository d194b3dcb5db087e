from backline_matches.core.service import load_match
from tests.harness.scenes import duel
from tests.harness.visitors import fault_beside, match_at, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO


def desk(world, match):
    return world.open(f"/organise/{match.organiser_token}")


def test_the_organiser_extends_pauses_and_resumes(world):
    match = world.create([ADA, BEN, BOT])
    deadline = load_match(world.host, match.id).record.clock.deadline

    page = desk(world, match).submit("/extend", seconds=3600)
    assert load_match(world.host, match.id).record.clock.deadline == deadline + 3600
    page = page.submit("/pause")
    assert match.read()["status"] == "paused"
    page.submit("/resume")
    assert match.read()["status"] == "active"


def test_pressing_the_button_alone_does_not_end_a_match(world):
    match = world.create([ADA, BEN, BOT])

    assert "Tick the box" in fault_beside(desk(world, match).submit("/end"), "sure")
    assert match.read()["status"] == "active"
    desk(world, match).submit("/end", sure="on")
    assert match.read()["status_reason"] == "ended-by-organiser"


def test_the_signed_in_organiser_gives_seats_to_a_friend_and_a_bot(world):
    ada = signed_in(world, ADA)
    table = ada.start(friends=BEN["email"], open=1)
    page = ada.open(table.tree.css_first("[href*='/organise/']").attributes["href"])

    repeated = page.submit("/substitute", seat=2, guest="ADA@example.org")
    assert "already has a seat" in fault_beside(repeated, "guest")
    assert page.submit("/substitute", seat=0, guest=CLEO["email"]).status == 409
    page.submit("/substitute", seat=1, guest="Cleo <cleo@example.org>")
    page.submit("/substitute", seat=2, **{"with": "bot"})
    world.work()

    assert match_at(world, table).names == ["Ada", "Cleo", "Roadie"]
    assert "/organise/" not in signed_in(world, CLEO).open(table.path).response.text


def test_the_desk_is_the_same_whatever_was_bid(world):
    match = duel(world, [ADA, BEN, CLEO])
    link, seen = world.inbox(ADA)[-1].link, set()

    for choice in world.open(link).choices:
        world.post(link, choice=choice)
        seen.add(desk(world, match).source)

    assert len(seen) == 1


def test_a_damaged_organiser_link_controls_nothing(world):
    match = world.create([ADA, BEN, BOT])

    assert world.post(f"/organise/{match.organiser_token}a/pause").status == 404
    assert match.read()["status"] == "active"
