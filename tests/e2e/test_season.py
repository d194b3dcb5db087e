"""A club of 14 people and bots plays a season through its final, with a restart between rounds."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.harness.seasons import ApiSeason, bots, key_of, people_of_a_club, start_season
from tests.harness.showcase import scrolls_sideways
from tests.harness.visitors import AWKWARD
from tests.harness.world import ADA, Mail


def test_by_api(own_world):
    world, people = own_world, people_of_a_club(10)
    keys = [key_of(world, person) for person in people]
    season = start_season(world, people + bots(4), keys[0], rounds=3, table_size=4, final=True)
    for key in keys[1:]:
        assert season.post("join", key).status_code == 200

    for _ in range(3):
        season.play_round(work=False)
        world.restart()
        world.work()
    leaders = season.read()["standings"]
    season.play_round()

    read = season.get().json
    tables = [table["members"] for each in read["rounds"][:3] for table in each["tables"]]
    meetings = [pair for table in tables for pair in combinations(sorted(table), 2)]
    (final,) = season.matches()
    assert read["status"] == "finished"
    assert [len(table) for table in tables] == [4, 4, 3, 3] * 3
    assert len(meetings) == len(set(meetings))
    assert all(row["rank"] <= 4 for row in leaders if row["name"] in final.names)
    assert read["standings"][0]["name"] in [final.names[n] for n in final.record.outcome.winners]
    assert sum(row["points"] for row in read["standings"]) == pytest.approx(6 * 14 * 3, abs=0.1)
    for person in people:
        mails = [mail for mail in world.inbox(person) if season.page in mail.text]
        assert f" {person['name']}: " in mails[-1].text
        assert "is won by" in mails[-1].subject or "level at the top" in mails[-1].subject
        assert sum("Standings after" in mail.subject for mail in mails) == 3
        assert season.standing(person["name"])["rating"]


def test_going_back_or_reloading_does_not_tick_the_next_rounds_end(site, phone):
    season, page = start_season(site, people_of_a_club(2), organiser=ADA["email"]), phone()

    with site.serving() as base:
        page.goto(f"{base}/sign-in?next={season.page}")
        page.get_by_label("Your mail address").fill(ADA["email"])
        page.get_by_role("button", name="Mail me a link").click()
        page.goto(Mail(site.smtp.wait_for(lambda m: "Sign in" in m["Subject"])).url("/confirm/"))
        page.get_by_role("button", name="Sign in").click()
        page.get_by_text("End the round or the season").click()
        page.get_by_label("Stop what is unfinished of round 1").check()
        with page.expect_navigation():
            page.get_by_role("button", name="End round 1").click()
        site.smtp.wait_for(lambda m: "Standings after round 1" in m["Subject"])

        for go in (page.go_back, page.reload):
            go()
            expect(page.locator("[name=sure_stop_2]:checked")).to_have_count(0)
        expect(page.locator("[name=sure_stop_2]")).to_have_count(1)


def test_in_a_browser(site, phone):
    page, people = phone(), people_of_a_club(10)
    pasted = "\n".join(f"{n}. {p['name']} - {p['email']}" for n, p in enumerate(people, 1))

    def press(name, tab=page):
        with tab.expect_navigation():
            tab.get_by_role("button", name=name).click()
        assert not scrolls_sideways(tab)

    def mail(address, subject):
        return Mail(site.smtp.wait_for(lambda m: address in m["To"] and subject in m["Subject"]))

    with site.serving() as base:
        page.goto(f"{base}/seasons/new")
        page.get_by_label("Your mail address").fill(ADA["email"])
        press("Mail me a link")
        page.goto(mail(ADA["email"], "Sign in").url("/confirm/"))
        press("Sign in")
        page.get_by_label("A title").fill(AWKWARD)
        page.get_by_role("radio", name="Rock Star Legend").check()
        page.locator('[name="rock-star-legend.rounds"]').select_option("1")
        page.locator("#rounds").select_option("2")
        page.get_by_label("End with a final").check()
        page.get_by_text("Advanced").click()
        page.get_by_label("Bots to add").fill("4")
        page.get_by_label("People to invite").fill(f"{pasted}\n11. Zoë")
        press("Set up the season")
        expect(page.locator("#members-fault")).to_contain_text("“Zoë” has no mail address")
        page.get_by_label("People to invite").fill(pasted)
        press("Set up the season")
        expect(page.locator("#guests .name")).to_have_text([each["name"] for each in people])
        press("Send 10 invitations")

        links = [mail(person["email"], "An invitation").url("accept") for person in people]
        member = phone()
        member.goto(links[0])
        press("Confirm", member)
        for link in links[1:9]:
            site.open(link).submit(choice="accept")
        page.reload()
        press("Start now with 14")
        season = ApiSeason(site, {"id": page.url.partition("?")[0].rpartition("/")[2]})
        page.goto("about:blank")
        member.close()

    for _ in range(3):
        season.play_round(work=False)
        site.restart()
        site.work()

    with site.serving() as base:
        page.goto(base + season.page)
        expect(page.get_by_role("heading", level=1)).to_have_text(AWKWARD)
        expect(page.locator(".champion")).to_contain_text(season.read()["standings"][0]["name"])
        expect(page.locator(".standings tbody tr")).to_have_count(14)
        assert not scrolls_sideways(page)
        with page.expect_download() as saved:
            page.get_by_role("link", name="Download for a spreadsheet").click()
        assert len(saved.value.path().read_text("utf-8-sig").splitlines()) == 15
        page.get_by_role("link", name="Next season").click()
        press("Set up the season")
        press("Send 9 invitations")
        expect(page.get_by_role("heading", name="Waiting for 9 answers")).to_be_visible()
