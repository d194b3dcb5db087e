from backline_matches.model.times import DAY, HOUR
from tests.harness.visitors import signed_in
from tests.harness.world import ADA, BOT


def listed(page):
    return [link.attributes["href"].split("/")[2] for link in page.tree.css(".tickets a")]


def test_the_most_urgent_matches_come_first_and_every_one_is_on_some_page(world):
    ada = signed_in(world, ADA)

    def create(seconds):
        world.now += 1
        return world.post_match([ADA, BOT, BOT], turn_seconds=seconds).json["id"]

    world.host.people.change(ADA["email"], lambda person: setattr(person, "unsubscribed", True))
    urgent = [create(HOUR) for _ in range(3)]
    others = [create(2 * DAY) for _ in range(102)]
    world.wait(0)

    pages = [ada.open("/")]
    while onward := pages[-1].tree.css_first("[rel=next]"):
        pages.append(ada.open(onward.attributes["href"]))

    assert sorted(listed(pages[0])[:3]) == sorted(urgent)
    assert sorted(found for page in pages for found in listed(page)) == sorted(urgent + others)
    assert [len(listed(page)) for page in pages] == [50, 50, 5]
    assert pages[0].tree.css_first("title").text().startswith("(105)")
    for odd, page in {"0": 0, "-1": 0, "two": 0, "99": 2}.items():
        assert listed(ada.open(f"/?page={odd}")) == listed(pages[page])
