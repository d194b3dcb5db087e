import pytest

from backline_matches.auth import purposes
from backline_matches.people.service import sign_in
from tests.harness.visitors import Visitor, confirmation, fault_beside, signed_in
from tests.harness.world import ADA, BEN, BOT, local


def is_signed_in(visitor):
    return visitor.open("/account").path == "/account"


def ask(world, email=ADA["email"], start="/sign-in"):
    visitor = Visitor(world)
    visitor.open(start).submit(email=email)
    return visitor, confirmation(world, ADA)


@pytest.mark.parametrize("email", ["ada@example.org", " ADA@Example.org ", "Ada <ada@example.org>"])
def test_a_mailed_link_signs_in_and_goes_on_to_the_page_wanted(world, email):
    visitor, link = ask(world, email, "/new")

    assert visitor.open(link).submit().path == "/new"


def test_a_scanner_that_fetches_the_link_and_presses_its_button_gains_and_spoils_nothing(world):
    visitor, link = ask(world)
    scanner = Visitor(world)

    assert scanner.http.head(local(link)).status_code == 200
    page = scanner.open(link)
    assert page.submit().status == 422

    assert "ada@" not in page.response.text
    assert not is_signed_in(scanner)
    assert visitor.open(link).submit().path == "/"
    assert is_signed_in(visitor)


def test_in_another_browser_the_link_works_with_the_address_typed(world):
    _, link = ask(world)
    phone = Visitor(world)

    assert "Type the address" in fault_beside(phone.open(link).submit(email=BEN["email"]), "email")
    phone.open(link).submit(email="Ada@example.org")

    assert is_signed_in(phone)


def test_a_link_works_once_and_not_for_long(world):
    visitor, link = ask(world)
    form, other_tab = visitor.open(link), visitor.open(link)
    form.submit()
    assert (other_tab.submit().status, visitor.open(link).status) == (404, 404)

    visitor, link = ask(world)
    world.now += sign_in.CONFIRMATION_SECONDS + 1
    page = visitor.open(link)
    assert (page.status, "expired" in page.text) == (404, True)


def test_asking_for_a_link_tells_nothing_of_who_has_an_account(world):
    signed_in(world, ADA)
    world.create([ADA, BOT, BOT])

    known, unknown = (
        Visitor(world).open("/sign-in").submit(email=person["email"]) for person in (ADA, BEN)
    )

    assert known.status == unknown.status == 200
    assert known.source.replace("ada@", "ben@") == unknown.source


def test_a_faulty_address_comes_back_with_its_cause(world):
    page = Visitor(world).open("/sign-in").submit(email="ada at home")

    assert (page.status, "not a mail address" in fault_beside(page, "email")) == (422, True)
    assert page.tree.css_first("[name=email]").attributes["value"] == "ada at home"


@pytest.mark.parametrize(
    "away", ["https://example.org/", "//example.org", "/\\example.org", "/a\n"]
)
def test_signing_in_never_leads_off_the_site(world, away):
    visitor = Visitor(world)
    visitor.open("/sign-in").submit(email=ADA["email"], next=away)

    assert visitor.open(confirmation(world, ADA)).submit().response.request.url.endswith("host/")


def test_one_address_can_be_sent_only_so_many_links(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on")

    pages = [Visitor(world).open("/sign-in").submit(email=ADA["email"]) for _ in range(7)]
    world.work()

    assert [page.status for page in pages] == [200] * 6 + [429]
    assert pages[-1].response.headers["Retry-After"]
    assert len(world.inbox(ADA)) == 6


def test_signing_out_ends_one_sign_in_or_all_of_them(world):
    laptop, phone, tablet = (signed_in(world, ADA) for _ in range(3))

    laptop.open("/account").submit("/sign-out")
    assert [is_signed_in(each) for each in (laptop, phone, tablet)] == [False, True, True]

    phone.open("/account").submit("/sign-out", everywhere="yes")
    assert not is_signed_in(tablet)


def test_signing_out_ends_a_copy_of_the_cookie_too(world):
    ada, copier = signed_in(world, ADA), Visitor(world)
    copier.http.set_cookie("backline-session", ada.http.get_cookie("backline-session").value)
    assert is_signed_in(copier)

    page = ada.open("/account")

    assert ["You are signed out" in page.submit("/sign-out").text for _ in range(2)] == [True] * 2
    assert not is_signed_in(copier)


def test_a_sign_in_lapses(world):
    visitor = signed_in(world, ADA)

    world.now += purposes.SESSION.seconds + 1

    assert not is_signed_in(visitor)


def test_cookies_are_secure_when_the_site_is(make_world):
    world = make_world(BACKLINE_BASE_URL="https://backline.test")
    visitor = signed_in(world, ADA)

    for name in ("__Host-backline-session", "__Host-backline-browser"):
        cookie = visitor.http.get_cookie(name)
        assert (cookie.secure, cookie.http_only, cookie.same_site) == (True, True, "Lax")


def test_the_browser_s_time_zone_is_kept_unless_one_is_set(world):
    for zone in ("Nowhere/Land", "Asia/Tokyo", "Europe/Oslo"):
        visitor, link = ask(world)
        visitor.open(link).submit(time_zone=zone)

    assert world.host.people.get(ADA["email"]).time_zone == "Asia/Tokyo"
