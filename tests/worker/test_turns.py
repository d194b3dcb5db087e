from backline_matches.core.service import load_match
from backline_matches.play.rules.advance import MAX_UNATTENDED_TURNS
from backline_matches.store.lanes import TURNS
from backline_worker.turns import TurnHandler
from tests.harness.scenes import awaited
from tests.harness.world import BOT, clients


def test_a_persons_turn_goes_before_any_number_of_bot_matches(world):
    match = world.create(clients(3))
    bots = [world.post_match([BOT] * 3).json["id"] for _ in range(20)]
    world.now += 1
    match.move(awaited(match), match.choices(awaited(match))[0])

    def turns():
        return sum(load_match(world.host, each).record.turn for each in bots)

    before, claimed = turns(), world.host.lanes.claim(TURNS, world.now, TurnHandler.batch)
    TurnHandler(world.host).handle_batch(claimed)

    assert (claimed[0], len(claimed), match.read()["turn"]) == (match.id, 2, 2)
    assert turns() == before + MAX_UNATTENDED_TURNS
    world.work()
    assert all(load_match(world.host, each).over for each in bots)
