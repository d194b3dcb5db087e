"""Hosting a bot that searches: in a lane of its own, and with a bound on its work."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from backline_games.catalog import GAMES
from backline_games.search import Search
from backline_matches.auth.credentials import Creator
from backline_matches.backups import store as backups
from backline_matches.backups.service import restoring
from backline_matches.core.rules import turns
from backline_matches.core.service import change_match, load_match
from backline_matches.core.store import history
from backline_matches.model.addresses import person_id
from backline_matches.model.match import Move
from backline_matches.model.times import DAY, MINUTE
from backline_matches.notifications.rules import outbox
from backline_matches.ops.service import removal
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_move
from backline_matches.seasons.service.changes import load_season
from backline_matches.seats.service import ALL_TOUGH_SEATS, make_rematch
from backline_matches.store.lanes import BOTS, LANES, LEASE_SECONDS
from backline_schemas.errors import Refusal
from backline_worker.searches import MAX_ATTEMPTS, SearchHandler
from tests.harness.client import ApiMatch, bearer
from tests.harness.exports import verify
from tests.harness.operating import keys_holding
from tests.harness.seasons import SHORT, key_of, post_season, start_season
from tests.harness.visitors import match_at, signed_in
from tests.harness.world import ADA, BEN, BOT, clients

OTHER_LANES = [lane for lane in LANES if lane != BOTS]
REAL_SEARCH = Search.__call__


def tough(count):
    return [{"name": f"Bot {number}", "bot": "tough"} for number in range(count)]


@pytest.fixture(autouse=True)
def search(monkeypatch):
    """A quick stand-in, which notes its calls and runs `meanwhile` during each."""
    spy = SimpleNamespace(calls=0, meanwhile=lambda: None)

    def last_choice(bot, view, prompt, dice):
        spy.calls += 1
        spy.meanwhile()
        return prompt.choices[-1].id

    monkeypatch.setattr(Search, "__call__", last_choice)
    return spy


def thinking(world, seats, **more):
    """A match that waits for a search, with everything else done."""
    world_work = world.work
    world.work = lambda: world_work(OTHER_LANES)
    match = world.create(seats, **SHORT | more)
    match.play(until=lambda _: load_match(world.host, match.id).record.searching)
    del world.work
    match.work = world.work
    return match


def stored(world, match):
    return load_match(world.host, match.id)


def one_search(world):
    (item,) = world.host.lanes.claim(BOTS, world.now, 1)
    SearchHandler(world.host).handle(item)
    world.host.lanes.release(BOTS, item, world.now + LEASE_SECONDS)
    return item


def test_the_server_plays_what_the_seed_gives_and_the_export_verifies(world, monkeypatch, tmp_path):
    def brief(bot, *arguments):
        return REAL_SEARCH(Search(bot.game, bot.content, effort=40), *arguments)

    monkeypatch.setattr(Search, "__call__", brief)
    match = world.create(tough(2), **SHORT)

    ended = stored(world, match)
    game, names = ended.game, ended.names
    content = game.read_content(ended.content_text)
    state = game.start(2, ended.record.options, content, ended.dice("turn/0")).state
    entries = [each for each in history.entries(world.host.redis, ended) if each.answers]
    for entry in entries:
        answers = {
            seat: game.bot("tough", content)(
                game.view(state, seat), prompt, ended.dice(f"bot/{entry.turn}/{seat}")
            )
            for seat, prompt in game.prompts(state, names).items()
        }
        assert [(each.seat, each.choice) for each in entry.answers] == sorted(answers.items())
        state = game.resolve(state, answers, ended.dice(f"turn/{entry.turn}")).state
    assert game.outcome(state)
    assert verify(tmp_path, match.get("/export").json).exit_code == 0


def test_only_the_bots_lane_searches_and_no_clock_runs_meanwhile(world, search):
    match = thinking(world, [*clients(1), *tough(1)])
    before = match.read(0)
    world.now += 9 * DAY
    world.work(OTHER_LANES)

    assert search.calls == 0
    assert match.read(0) == before
    assert (before["waiting_for"], before["deadline"]) == ([], None)
    assert "A bot is thinking." in world.open(f"/matches/{match.id}").text
    world.work()
    assert match.play()["status"] == "finished"
    assert world.host.lanes.count(BOTS) == 0


def test_a_sealed_turn_is_open_to_people_until_their_last_answer(world, search):
    match = world.create([*clients(2), *tough(1)], SHORT["game"])
    match.play(
        until=lambda _: any(q.to_search for q in stored(world, match).record.questions.values())
    )
    calls, seat = search.calls, match.read()["waiting_for"][0]

    assert stored(world, match).record.questions[seat].sealed
    assert 2 not in match.read()["waiting_for"]
    world.work()
    assert search.calls == calls
    assert match.move(seat, match.choices(seat)[0]).status_code == 202


@pytest.mark.parametrize("control", ["pause", "end", "resign"])
def test_a_change_during_a_search_is_kept_and_the_search_is_not_repeated(world, search, control):
    match = thinking(world, [*clients(1), *tough(1)])
    if control == "resign":
        search.meanwhile = lambda: match.act(0, "resign")
    else:
        search.meanwhile = lambda: match.organise(control)
    turn = match.read()["turn"]

    one_search(world)

    search.meanwhile = lambda: None
    record = stored(world, match).record
    if control == "pause":
        assert (record.status, record.turn) == ("paused", turn)
        match.organise("resume")
        world.work(OTHER_LANES)
    if control == "end":
        world.work()
        assert (record.status, world.host.lanes.count(BOTS)) == ("abandoned", 0)
    else:
        assert match.read()["turn"] > turn
    assert search.calls == 1


def test_a_search_outlives_a_restore_and_leaves_no_trace_of_a_deleted_match(world):
    match = thinking(world, [*clients(1), *tough(1)])
    turn = match.read()["turn"]
    world.host.lanes.claim(BOTS, world.now, 0)
    *copies, end = backups.copy(world.host.redis, world.host.now)
    restoring.restore_all(world.host, end.taken_at, copies, replace=True)
    world.work()
    assert match.read()["turn"] > turn

    restoring.restore_all(world.host, end.taken_at, copies, replace=True)
    removal.delete_match(world.host, match.id)
    assert not any(BOTS.name in name for name in keys_holding(world, match.id))


def test_a_search_is_not_given_to_a_second_worker_when_the_match_changes(world, search):
    match, taken = thinking(world, [*clients(1), *tough(1)]), []

    def talk():
        assert match.act(0, "say", "Hurry up").status_code < 300
        taken.extend(world.host.lanes.claim(BOTS, world.now, 1))

    search.meanwhile = talk
    one_search(world)

    assert taken == []


def test_a_search_that_ends_its_worker_is_tried_only_a_few_times(world, search):
    match = thinking(world, [BOT, *tough(1)])
    turn = match.read()["turn"]

    def die():
        raise SystemExit

    search.meanwhile = die
    for _ in range(MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            one_search(world)
        world.now += LEASE_SECONDS
    one_search(world)

    assert (search.calls, match.read()["turn"] > turn) == (MAX_ATTEMPTS, True)


@pytest.mark.parametrize("answer", [lambda *_: 1 / 0, lambda *_: "no-such-choice"])
def test_a_match_finishes_though_every_search_fails(world, monkeypatch, answer):
    monkeypatch.setattr(Search, "__call__", answer)

    assert world.create(tough(2), **SHORT).read()["status"] == "finished"


def test_a_seat_searches_only_so_often(world, search, monkeypatch):
    monkeypatch.setattr(turns, "MAX_SEARCHES", 1)

    assert world.create(tough(2), **SHORT).read()["status"] == "finished"
    assert search.calls == 2


def test_people_go_before_bots_alone_and_a_light_organiser_before_a_heavy_one(world):
    def start(seats, organiser):
        world.now += 1
        return thinking(world, seats, organiser=organiser["email"], options={})

    for _ in range(100):
        world.host.lanes.tally(BOTS, person_id(ADA["email"]))
    heavy = start([*clients(1), *tough(1)], ADA)
    one_search(world)
    heavy.work = lambda: world.work(OTHER_LANES)
    heavy.play(until=lambda _: stored(world, heavy).record.searching)
    alone = start(tough(2), BEN)
    light = start([*clients(1), *tough(1)], BEN)

    assert world.host.lanes.claim(BOTS, world.now, 3) == [light.id, heavy.id, alone.id]


def test_a_receipt_waits_for_searching_bots_only_a_minute(world):
    match = world.create([ADA, *tough(2)], SHORT["game"])
    sent = len(world.inbox(ADA))

    def move(held):
        while not held.record.searching:
            make_move(held, Move(0, held.record.turn, held.prompt(0).default))
            advance(held)
        outbox.notify(held, 0, "receipt", headline="Got it", lines=[], links=[])

    change_match(world.host, match.id, move)
    world.work(OTHER_LANES)
    assert stored(world, match).record.searching
    assert len(world.inbox(ADA)) == sent
    world.now += MINUTE
    world.work(OTHER_LANES)
    assert "Got it" in world.inbox(ADA)[sent].subject


def test_a_player_who_has_moved_is_shown_that_a_bot_thinks_and_then_their_next_question(world):
    table = signed_in(world, ADA).start(**{"bot.rockband-manager": "tough"}).reload()
    while "A bot is thinking." not in table.text:
        table = table.submit(choice=table.choices[-1])
        world.work(OTHER_LANES)
        table = table.reload()

    assert "Nothing else is waiting" not in table.text
    world.work()
    assert "Your move, Ada" in table.reload().text


def test_every_way_to_seat_a_tough_bot_counts_against_one_limit(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on")
    ada = key_of(world, ADA)

    def create(seats, key=ada):
        body = {**SHORT, "seats": seats}
        return world.http.post("/v1/matches", json=body, headers=bearer(key))

    too_long = post_season(world, tough(4), ada, rounds=15, final=True, open=True)
    assert (too_long.status_code, world.stored()) == (429, {})
    assert "tough bots" in too_long.json["detail"]
    season = start_season(world, tough(3), ada, rounds=13, final=True, open=True)
    for _ in range(2):
        assert season.post("members", name="Late", bot="tough").status_code == 200
    ended = ApiMatch(world.http, create([ADA, BEN, *tough(3)]).json, world.work)
    assert ended.organise("seats/1/substitute", name="Sub", bot="Tough").status_code == 200
    ended.organise("end")

    with pytest.raises(Refusal, match="60 per day"):
        make_rematch(world.host, stored(world, ended), Creator(ADA["email"]))
    assert create([ADA, *tough(1)]).status_code == 429
    assert create([ADA, BOT]).status_code == 201
    assert create([BEN, *tough(1)], key_of(world, BEN)).status_code == 201


def test_the_server_has_a_limit_too_from_which_its_operator_is_free(make_world):
    world = make_world(BACKLINE_RATE_LIMITS="on")
    world.host.limits.spend(ALL_TOUGH_SEATS, "", ALL_TOUGH_SEATS.item.amount)

    refused = post_season(world, tough(2), key_of(world, ADA))

    assert "tough bots on this server" in refused.json["detail"]
    assert post_season(world, tough(2)).status_code == 201


def test_pages_offer_each_games_own_bots(world, monkeypatch):
    monkeypatch.setitem(GAMES, "plain", replace(GAMES[SHORT["game"]], id="plain", imagine=None))
    ada, field = signed_in(world, ADA), f"bot.{SHORT['game']}"
    form = {"game": SHORT["game"], "name": "Ada", "turn_seconds": 3600, "bots": 1, field: "tough"}

    offered = [
        each.attributes["value"] for each in ada.open("/new").tree.css('[id="bot.plain"] option')
    ]
    table = ada.start(**form, open=1)
    desk = ada.open(table.tree.css_first('[href*="/organise/"]').attributes["href"])
    desk.submit("/substitute", seat=1, bot="tough", **{"with": "bot"})
    season = ada.open("/seasons/new").submit(**form, rounds=2, open="on").submit(review="send")
    season.submit("/bot", bot="tough")

    assert offered == ["random", "sensible"]
    assert [seat.bot for seat in match_at(world, table).seats] == [None, "tough", "tough"]
    members = load_season(world.host, season.path.split("/")[2]).members
    assert [each.bot for each in members] == [None, "tough", "tough"]


def test_a_seat_names_its_bot(world):
    match = world.create([*clients(1), BOT, *tough(1)], **SHORT)

    assert [seat["bot"] for seat in match.get().json["seats"]] == [None, "random", "tough"]
