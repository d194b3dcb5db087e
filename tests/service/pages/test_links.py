import pytest

from backline_matches.core.service import change_match, load_match
from backline_matches.core.store import history
from tests.harness.scenes import concert, duel
from tests.harness.visitors import play_on, signed_in
from tests.harness.world import ADA, BEN, BOT, CLEO, local

PEOPLE = [ADA, BEN, CLEO]


def pending(world, match, seat):
    answer = load_match(world.host, match.id).record.questions[seat].answer
    return answer and answer.choice


def said(world, match):
    events = history.events(world.host.redis, load_match(world.host, match.id), None, 0, 1000)
    return [event.fact.line for event in events if event.fact.kind == "said"]


def test_fetching_a_link_changes_nothing_and_only_preselects(world):
    match = world.create([ADA, BOT, BOT])
    mail = world.inbox(ADA)[-1]
    url = mail.url("?choice=")
    before = world.stored()

    assert world.http.head(local(url)).status_code == 200
    page = world.open(url)

    assert world.stored() == before
    offered = load_match(world.host, match.id).record.questions[0].choices
    assert sorted(page.choices) == sorted(offered)
    checked = page.tree.css("input[name=choice][checked]")
    assert [node.attributes["value"] for node in checked] == [url.rpartition("=")[2]]
    assert page.response.headers["Referrer-Policy"] == "no-referrer"
    assert "no-store" in page.response.headers["Cache-Control"]


def test_the_token_and_a_choice_are_all_that_a_move_needs(world):
    match = concert(world, PEOPLE)

    response = world.http.post(local(world.inbox(BEN)[-1].link), data={"choice": "skill"})

    assert response.status_code == 303
    assert pending(world, match, 1) == "skill"


def test_a_player_who_is_asked_again_at_once_is_led_to_that_question(world):
    match = world.create([ADA, BOT, BOT])
    page = world.open(world.inbox(ADA)[-1].link)
    turn = match.read()["turn"]

    waiting = page.submit(choice=page.choices[0])
    world.work()
    page = world.open(waiting.path)

    assert waiting.choices == []
    assert page.submit(choice=page.choices[0]).status == 200
    world.work()
    assert match.read()["turn"] > turn + 1


def test_only_the_first_move_through_a_link_leads_on(world):
    match = concert(world, [ADA, BEN, BOT])
    link = world.inbox(ADA)[-1].link
    first = world.post(link, choice="skill")
    forwarded = world.post(link, choice="creativity")

    assert first.path.startswith("/next/")
    assert forwarded.path == local(link)
    assert pending(world, match, 0) == "creativity"


def test_the_way_on_reaches_one_question_only_and_not_for_long(world):
    world.create([ADA, BOT, BOT])
    page = world.open(world.inbox(ADA)[-1].link)
    onward = page.submit(choice=page.choices[0]).path
    world.work()
    second = world.open(onward)
    later = second.submit(choice=second.choices[0]).path
    world.work()

    assert world.open(onward).choices == []
    assert world.open(later).choices != []
    world.wait(16 * 60)
    assert world.open(later).choices == []


def test_a_link_never_shows_the_bid_that_was_placed(world):
    duel(world, PEOPLE)
    link = world.inbox(ADA)[-1].link

    def page_after(choice):
        world.post(link, choice=choice)
        page = world.open(link)
        nonce = page.tree.css_first("[name=nonce]").attributes["value"]
        return page.response.text.replace(nonce, "")

    assert page_after("bid-0") == page_after(max(world.open(link).choices))


def test_sending_an_old_form_again_cannot_restore_its_bid(world):
    match = concert(world, PEOPLE)
    link = world.inbox(ADA)[-1].link
    old_form = world.open(link)
    old_form.submit(choice="skill")
    world.open(link).submit(choice="popularity")

    assert old_form.submit(choice="skill").status == 200
    assert old_form.submit(choice="creativity").status == 409
    assert pending(world, match, 0) == "popularity"


def test_a_page_sent_again_on_a_slow_line_corrects_its_own_sealed_answer_and_still_leads_on(world):
    match = concert(world, PEOPLE)
    form = world.open(world.inbox(ADA)[-1].link)

    for card in ("skill", "creativity", "skill"):
        page = form.submit(choice=card, say="Hm")
        assert (page.path[:6], pending(world, match, 0)) == ("/next/", card)
    assert said(world, match) == ["Hm"]


def test_a_correction_that_comes_after_the_reveal_is_told_so(world):
    concert(world, [ADA, BOT, BOT])
    form = world.open(world.inbox(ADA)[-1].link)
    form.submit(choice="skill")

    assert "Your first answer had already been played" in form.submit(choice="creativity").text


def test_talk_is_posted_once_however_often_its_form_is_sent(world):
    match = concert(world, PEOPLE)
    link = world.inbox(ADA)[-1].link
    form = world.open(link)

    for line in ("Ha", "Ha", "Ho", "Ha"):
        form.submit(say=line)
    world.open(link).submit(say="Ha")

    assert said(world, match) == ["Ha", "Ho", "Ha"]


def test_talk_from_a_page_that_the_next_question_overtook_is_kept(world):
    match = concert(world, PEOPLE)
    link, ada = world.inbox(ADA)[-1].link, signed_in(world, ADA)
    by_link, at_the_table = world.open(link), ada.open(f"/matches/{match.id}")

    def ask_ada_again():
        turn = match.read()["turn"]
        play_on(world, match.id, lambda now: now.seats[0].play.asked_turn > turn)

    ask_ada_again()
    by_link.submit(say="One")
    assert world.post(link, say="Forwarded").status == 409
    ask_ada_again()
    at_the_table.submit(say="Two")
    too_late = by_link.submit(say="Three")

    assert said(world, match) == ["One", "Two"]
    assert (too_late.status, "Not sent: “Three”" in too_late.text) == (409, True)


@pytest.mark.parametrize("by_orders", [False, True], ids=["two-questions-on", "a-round-on"])
def test_a_form_that_made_a_move_carries_no_new_talk_once_its_link_is_stale(world, by_orders):
    match = concert(world, PEOPLE)
    form = world.open(world.inbox(ADA)[-1].link)
    form.submit(choice="skill", say="One")
    turn = match.read()["turn"]
    play_on(world, match.id, lambda now: now.record.rounds_began[0] > turn)

    def never_asked(now):
        """As if orders had made all her moves since."""
        now.seats[0].play.asked_turn = now.seats[0].play.previous_asked_turn = turn

    if by_orders:
        change_match(world.host, match.id, never_asked)

    assert form.submit(choice="skill", say="One").status == 200
    assert form.submit(choice="skill", say="Two").status == 409
    assert form.submit(say="Three").status == 409
    assert said(world, match) == ["One"]


def test_an_old_link_answers_nothing_shows_no_secret_and_offers_a_fresh_one(world):
    match = world.create([ADA, BOT, BOT])
    link = world.inbox(ADA)[-1].link
    world.post(link, choice=world.open(link).choices[0])
    world.work()
    before, mails = world.stored(), len(world.inbox(ADA))
    offered = load_match(world.host, match.id).record.questions[0].choices[0]

    page = world.open(link)

    assert (page.status, page.choices) == (200, [])
    assert "$9,000" not in page.text
    assert world.post(link, choice=offered).status == 409
    assert world.post(link, **{"plan-outbid": "pass"}).status == 409
    assert world.stored() == before
    page.submit("/resend")
    world.work()
    assert [mail.turn for mail in world.inbox(ADA)[mails:]] == [match.read()["turn"]]


@pytest.mark.parametrize(("form", "cause"), [({"choice": "tuba"}, "not offered"), ({}, "Nothing")])
def test_a_refused_move_shows_the_question_again_with_the_cause(world, form, cause):
    world.create([ADA, BOT, BOT])
    before = world.stored()

    page = world.post(world.inbox(ADA)[-1].link, **form)

    assert (page.status, cause in page.text, bool(page.choices)) == (422, True, True)
    assert world.stored() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda link: link[:-1],
        lambda link: link + "a",
        lambda link: link + "é",
        lambda link: link.replace("-0-1-", "-1-1-"),
        lambda link: link.replace("/p1-", "/n1-"),
        lambda link: link.rpartition("/")[0] + "/nonsense",
    ],
)
def test_a_damaged_link_says_so_and_changes_nothing(world, damage):
    world.create([ADA, BOT, BOT])
    link = world.inbox(ADA)[-1].link
    choice, before = world.open(link).choices[0], world.stored()

    for page in (world.open(damage(link)), world.post(damage(link), choice=choice)):
        assert (page.status, "damaged" in page.text) == (404, True)
    assert world.stored() == before


def test_a_band_can_be_named_from_a_link(world):
    match = world.create([ADA, BOT, BOT])
    name = '<b>Motörhead & "Co"</b>'

    page = world.open(world.inbox(ADA)[-1].link).submit("/band", band=name)

    assert match.read()["seats"][0]["band"] == name
    assert name in page.text
    assert "<b>Motörhead" not in page.response.text


def test_resigning_from_a_link_takes_a_confirmation_by_mail(world):
    match = world.create([ADA, BEN, BOT])
    world.post(world.inbox(ADA)[-1].link + "/resign")
    world.work()
    confirmation = world.open(world.inbox(ADA)[-1].url("/resign/"))
    assert match.read()["seats"][0]["standing"] == "playing"

    confirmation.submit()

    assert match.read()["seats"][0]["standing"] == "resigned"


def test_an_order_that_is_not_offered_is_refused_with_its_move(world):
    concert(world, PEOPLE)
    before = world.stored()

    page = world.post(world.inbox(ADA)[-1].link, choice="skill", question="card-1", ahead="kazoo")

    assert (page.status, "kazoo" in page.text) == (422, True)
    assert world.stored() == before
