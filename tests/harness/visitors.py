"""People at the pages, through Flask's client, and matches brought to a moment worth seeing."""

from backline_games.dice import Dice
from backline_matches.core.service import change_match, load_match
from backline_matches.model.match import Move
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from tests.harness.world import Page, local

AWKWARD = '<b>Motörhead & "Co"</b>'


class Visitor:
    """A browser of their own, with its cookies."""

    def __init__(self, world):
        self.world = world
        self.http = world.app.test_client()

    def open(self, url):
        return Page(self.http, self.http.get(local(url), follow_redirects=True))

    def post(self, url, **form):
        return Page(self.http, self.http.post(local(url), data=form, follow_redirects=True))

    def start(self, **form):
        usual = {"game": "rockband-manager", "name": "Ada", "turn_seconds": 86400}
        page = self.open("/new").submit(**usual | form)
        if page.tree.css_first("[name=review]"):
            page = page.submit(review="send")
        self.world.work()
        return page


def confirmation(world, person):
    world.work()
    return [url for mail in world.inbox(person) for url in mail.urls if "/confirm/" in url][-1]


def signed_in(world, person):
    visitor = Visitor(world)
    visitor.open("/sign-in").submit(email=person["email"])
    assert visitor.open(confirmation(world, person)).submit().path == "/"
    return visitor


def match_at(world, page):
    return load_match(world.host, page.path.split("/")[2])


def fault_beside(page, field):
    """The cause that is tied to a field for a screen reader, as it stands beside it for the eye."""
    cause = page.tree.css_first(f'[name="{field}"][aria-invalid]').attributes["aria-describedby"]
    return page.tree.css_first(f'[id="{cause}"]').text()


def play_on(world, match_id, until=lambda match: False, *, work=True):
    """Answer sensibly for everyone, with no mail on the way, to the end or until told to stop."""

    def play(match):
        while not (match.over or (match.waiting_for and until(match))):
            for seat in match.waiting_for:
                dice = Dice(b"tests", f"{match.record.turn}/{seat}")
                choice = match.game.bots["sensible"](match.view(seat), match.prompt(seat), dice)
                make_move(match, Move(seat, match.record.turn, choice))
            advance(match)
        return match

    match = change_match(world.host, match_id, play)
    if work:
        world.work()
    return match


def asked(seat, kind, after=0):
    def reached(match):
        prompt = match.prompt(seat) if seat in match.waiting_for else None
        return prompt is not None and prompt.kind == kind and match.record.turn > after

    return reached
