"""The news as each manager is told it."""

from backline_games.rockband_manager import GAME
from tests.games.rockband_manager.table import (
    ADA,
    BO,
    CLEO,
    band,
    card,
    concert,
    in_career,
    manager,
    recruiting,
)
from tests.games.telling import BY_ORDER, story


def test_an_auction_is_one_sentence_and_only_its_winner_hears_of_the_envelope():
    def told(reader):
        table = recruiting(manager(band=(), envelopes=(5000,)))
        return story(GAME, table, reader, "bass", "bid-3000", "pass", "bid-3000")

    assert list(map(told, (ADA, BO, CLEO))) == [
        ["*You signed Quiet Keith for $3,000. That cost your $5,000 envelope."],
        ["*Ada signed Quiet Keith for $3,000, after you bid $3,000."],
        ["Ada signed Quiet Keith for $3,000."],
    ]


def test_a_move_that_the_rules_forced_never_reads_as_the_readers_choice():
    table = recruiting(manager(band=()), manager(band=band(without=["drums"])))
    told = story(GAME, table, BO, "bass", "bid-9000", "pass")
    assert told[-1].startswith("*You opened the auction for ")
    assert told[-1].endswith(" (forced).")


def test_a_round_is_the_readers_duel_and_losses_and_then_what_the_others_took():
    table = in_career(manager(concerts=[4]), a=[concert(7), card("Sabotage")], b=[concert(3)])
    turns = ("vocals-a1", "bass-a1", "bass-a2", {ADA: "bid-2000", BO: "bid-5000"}, "b1")
    assert story(GAME, table, ADA, *turns, how=BY_ORDER) == [
        "*You sent Vocals 222 for Gig 7 (Concert 7) (played by your order). "
        "You lost the duel: Bo paid $5,000 against your $2,000 (played by your order). "
        "You took Gig 3 (Concert 3) instead (played by your order). "
        "You lost Gig 3 (Concert 3) to Cleo's Sabotage.",
        "Cleo took Sabotage. Bo lost Concert 7 to Sabotage.",
    ]
