"""The simulator's guided players, at a real server: reading real mail, and posting real forms.

With the same seed they read mail at the same moments and want the same things, so any difference
from `simulate` is one between the simulator and the product.
"""

from unittest.mock import patch

from backline_matches.core.rules.turns import due_at
from backline_matches.core.service import load_match
from backline_matches.model.times import DAY
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead, sittings
from backline_matches.play.rules.simulation import START, Played, inbox_checks, peoples_dice
from backline_matches.seats.rules import creation
from backline_matches.settings import DEFAULT_MAIL_HOLD_SECONDS

SETTINGS = {"BACKLINE_MAIL_HOLD_SECONDS": str(DEFAULT_MAIL_HOLD_SECONDS)}


def play_by_pages(world, trial, seed):
    """`world` is empty, and has `SETTINGS`. Gives the days, mails, winners and sittings."""
    people = [{"name": f"P{n}", "email": f"p{n}@example.org"} for n in range(len(trial.habits))]
    world.now = START
    with patch.object(creation, "new_secret", lambda: seed):
        match_id = world.create(people, trial.game, options=trial.options).id
    played, dice, read = Played(), peoples_dice(seed), [0] * len(people)
    for moment, seat in inbox_checks(len(people), seed):
        _wait_until(world, match_id, moment)
        inbox = world.inbox(people[seat])
        if len(inbox) > read[seat]:
            read[seat] = len(inbox)
            played.sittings += _sit_down(world, match_id, seat, inbox[-1].link, dice)
        if outcome := load_match(world.host, match_id).record.outcome:
            break
    played.days, played.winners = (world.now - START) / DAY, outcome.winners
    played.mails = len(world.smtp.messages)
    return played


def _wait_until(world, match_id, moment):
    """Stop the clock at each thing that falls due, as time would."""
    while world.now < moment:
        record = load_match(world.host, match_id).record
        mail = (outbox.mail_due(record, seat, DEFAULT_MAIL_HOLD_SECONDS) for seat in record.seats)
        due = [at for at in (due_at(record, world.now), *mail) if at and at > world.now]
        world.wait(min([moment, *due]) - world.now)


def _sit_down(world, match_id, seat, link, dice):
    """Answer whatever the page asks. Gives how much was asked ahead, unless nothing was asked."""
    page, moves, asked_ahead = world.open(link), 0, 0
    # The page of a sealed turn that is already answered puts its question behind a link.
    if deferred := page.tree.css_first('a[href*="?question="]'):
        page = world.open(deferred.attributes["href"])
    while True:
        match = load_match(world.host, match_id)
        if offered := _values(page, "ahead"):
            key = "".join(_values(page, "sitting")[:1])
            question = ahead.next_question(match, seat, key)
            assert _values(page, "question") == [question.id]
            given = sittings.given(match, seat, key)
            field, choice = "ahead", match.game.orders.bot(match.view(seat), question, given, dice)
            asked_ahead += 1
        elif (offered := page.choices) and seat in match.waiting_for:
            bot = match.game.bots["sensible"]
            field, choice = "choice", bot(match.view(seat), match.prompt(seat), dice)
            moves += 1
        else:
            return [asked_ahead] if moves or asked_ahead else []
        assert choice in offered
        page = page.submit(**{field: choice})
        assert page.status == 200, page.text
        world.work()
        page = world.open(page.response.request.url)


def _values(page, name):
    return [node.attributes["value"] or "" for node in page.tree.css(f"input[name={name}]")]
