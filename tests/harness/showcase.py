"""One server with every kind of page on it, for the browser's checks and for screenshots."""

from functools import partial

from backline_matches.auth.credentials import Creator
from backline_matches.core.service import add_match, change_match
from backline_matches.model import journal
from backline_matches.orders.rules import book
from backline_matches.people.service import pairing
from backline_matches.seats import service as seats
from backline_matches.seats.rules.creation import MatchRequest, new_match
from backline_matches.seats.rules.seating import SeatRequest
from backline_matches.talk.rules import lines
from tests.harness.scenes import say
from tests.harness.seasons import people_of_a_club, start_season
from tests.harness.smtp import free_port
from tests.harness.visitors import Visitor, asked, confirmation, play_on, signed_in
from tests.harness.world import ADA, BEN, CLEO, local

BANDS = ("The Paper Cuts", "Second Class Post", "Return to Sender")
MANAGER, LEGEND = "rockband-manager", "rock-star-legend"
WEIGHT = """
performance.getEntries().reduce((bytes, entry) => bytes + (entry.decodedBodySize ?? 0), 0)
"""
"""A script that adds up the page and all that it fetched, uncompressed."""


def on_loopback():
    return {"BACKLINE_BASE_URL": f"http://127.0.0.1:{free_port()}", "BACKLINE_LOBBY": "on"}


def played(world, game, until=lambda match: False, ada=ADA["name"], **options):
    """The same match of three people and a bot each time, played up to some moment."""
    host = world.host
    seats = [*_people(ada), SeatRequest(name="Roadie", bot="sensible")]
    request = MatchRequest(
        game=game, seats=seats, options=options, invite=False, organiser=ADA["email"]
    )
    match = new_match(request, Creator(None), host.now(), host.heartbeats.read(), secret="showcase")
    for number, band in enumerate(BANDS):
        lines.name_band(match, number, band)
    add_match(host, match)
    return play_on(world, match.id, until)


def every_page(world, ada=ADA["name"]):
    """Each page's path by a name, and the signed-in visitor to whom some of them belong."""
    host, urls, people = world.host, world.host.urls, _people(ada)
    play = partial(played, world, ada=ada)

    def link(match, seat=0):
        return local(urls.play(match, seat, match.record.turn))

    auction = play(MANAGER, asked(0, "auction-bid", after=12))
    say(host, auction.id, 1, "Hands off that one, I saw them first")
    change_match(host, auction.id, lambda match: book.give(match, 0, "total-3-5", "pass"))
    career = play(MANAGER, asked(0, "select-card", after=80))
    tour = play(LEGEND, lambda match: asked(0, "move", after=12)(match) and _revealed(match))
    concert = play(LEGEND, asked(0, "concert", after=20))
    assert not any(match.over for match in (auction, career, tour, concert))
    ended = play(MANAGER)
    gathering, invited = (
        seats.create_match(
            host, MatchRequest(game=LEGEND, seats=wanted, listed=True), Creator(creator["email"])
        )
        for creator, wanted in (
            (ADA, [*people[:2], SeatRequest(open=True)]),
            (BEN, people),
        )
    )
    club = [ADA | {"name": ada}, BEN, CLEO, *people_of_a_club(4)]
    season = start_season(world, club, open=True, organiser=ADA["email"])
    season.post("start")
    season.play_round()
    new_season = start_season(world, club[1:], invite=True, open=True, organiser=ADA["email"])
    visitor = signed_in(world, ADA)
    Visitor(world).open("/sign-in").submit(email=BEN["email"])
    preselected = career.prompt(0).choices[1].id
    return visitor, {
        "auction": link(auction),
        "orders": f"{link(auction)}?order=all",
        "order": f"/matches/{auction.id}?order=total-3-5",
        "career": f"{link(career)}?choice={preselected}",
        "waiting": link(career, seat=1),
        "ahead": link(tour, seat=1),
        "tour": f"/matches/{tour.id}",
        "concert": link(concert),
        "old-link": local(urls.play(career, 0, 1)),
        "final-score": link(ended),
        "replay": f"/matches/{ended.id}/replay?turn=100",
        "invitation": f"{local(urls.play(invited, 0, 0))}?choice=accept",
        "gathering": f"/matches/{gathering.id}",
        "organiser": local(urls.organiser(gathering)),
        "talk": f"{link(auction)}/talk",
        "organiser-talk": f"{local(urls.organiser(auction))}/talk",
        "resign": local(urls.resign(career, 0)),
        "season": season.page,
        "season-gathering": new_season.page,
        "new-season": "/seasons/new",
        "stranger-season-invitation": local(urls.season_member(new_season.stored(), 0)),
        "stranger-season-join": local(urls.season_join(season.id)),
        "home": "/",
        "new": "/new",
        "account": "/account",
        "mail-settings": "/account/mail",
        "lobby": "/lobby",
        "pairing": f"/device/{pairing.begin(world.host, 'My phone', '').user_code}",
        "rules": f"/rules/{MANAGER}",
        "refusal": "/play/damaged",
        "confirm": local(confirmation(world, BEN)),
        "stranger-welcome": "/",
        "stranger-sign-in": "/sign-in",
        "stranger-join": local(urls.join(gathering.id)),
        "stranger-spectator": f"/matches/{tour.id}",
    }


def _people(ada):
    return [SeatRequest(**ADA | {"name": ada}), SeatRequest(**BEN), SeatRequest(**CLEO)]


def _revealed(match):
    since = match.seats[0].play.previous_asked_turn
    entries = [entry for entry in journal.entries(match.page) if entry.turn >= since]
    return any(event.reveal for entry in entries for event in entry.events)


def show(page, base, visitor, name, path):
    """Open one of them in a browser, as Ada unless it is a stranger's."""
    page.context.clear_cookies()
    if not name.startswith("stranger-"):
        session = visitor.http.get_cookie("backline-session")
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": base}])
    page.goto(base + path)
    page.evaluate("document.fonts.ready")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
