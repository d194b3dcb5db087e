from backline_matches.model.times import DAY
from tests.harness.scenes import concert
from tests.harness.seasons import SHORT, start_season
from tests.harness.visitors import Visitor, signed_in
from tests.harness.world import ADA, BEN, CLEO


def onward(page):
    link = page.tree.css_first("a[rel=next]")
    return link and link.attributes["href"]


def finish(page):
    """Move, and put off each question asked ahead."""
    assert onward(page) is None
    page = page.submit(choice=page.choices[0])
    while page.ahead:
        page = page.submit(ahead="later")
    return page


def test_three_matches_and_an_invitation_take_one_visit_most_urgent_first(world):
    ada = signed_in(world, ADA)
    assert "Nothing is waiting for you" in ada.open("/next").text
    ids = {n: concert(world, [ADA, BEN, CLEO], turn_seconds=n * DAY).id for n in (2, 3, 1)}
    season = start_season(world, [ADA, BEN], invite=True)

    page = ada.open("/next")
    for days in (1, 2, 3):
        assert page.path == f"/matches/{ids[days]}"
        page = ada.open(onward(finish(page)))

    assert page.path == season.page
    assert "Nothing else is waiting for you" in page.submit("/answer", choice="accept").text
    assert "Nothing is waiting for you" in ada.open("/next").text


def test_a_link_leads_on_only_beside_its_own_players_session(world):
    concert(world, [ADA, BEN, CLEO])
    link = world.inbox(ADA)[-1].link
    other = world.create([ADA, BEN], invite=True, **SHORT)
    ada, ben, stranger = signed_in(world, ADA), signed_in(world, BEN), Visitor(world)

    page = finish(ada.open(link))

    assert onward(page) == f"/matches/{other.id}"
    for visitor in (ben, stranger):
        assert visitor.open(page.response.request.full_path).tree.css(".next") == []
    assert stranger.open("/next").path == "/sign-in"
