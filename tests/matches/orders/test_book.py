"""The five rules of orders, on positions set out by hand."""

from dataclasses import replace

import pytest

from backline_games.game import LATER
from backline_games.orders import Lapse
from backline_games.rockband_manager.state import Manager
from backline_matches.auth import links, purposes
from backline_matches.core.rules import orders, turns
from backline_matches.model import journal
from backline_matches.orders.rules import ahead, book, plans, sittings
from backline_matches.play.rules.advance import advance
from backline_matches.seats.rules import seating
from backline_matches.seats.rules.seating import SeatRequest
from backline_schemas.errors import Refusal
from backline_schemas.records.orders import OldPlan
from tests.games.rockband_manager.table import ADA, BO, CLEO, in_career, recruiting
from tests.harness.scenes import ordered
from tests.matches.orders.hosting import (
    KEY,
    express,
    hosted,
    legend,
    move,
    open_kind,
    say,
    told,
)

PRICE = "price-mumbles-mcgee"


def give(match, seat, *words, key=KEY):
    """Each word is an order's id and a choice."""
    for order, choice in map(str.split, words):
        assert book.give(match, seat, order, choice, key).result != "stale"
    advance(match)


def auction(match, *bids):
    for seat, choice in zip((ADA, BO, CLEO), ("vocals", *bids), strict=False):
        move(match, seat, choice)


def city(match, seat):
    return match.view(None).bands[seat].city


class TestTheLatestWordWins:
    @pytest.mark.parametrize("duel_is_open", [False, True])
    @pytest.mark.parametrize("by_slot", [False, True])
    def test_a_duel_bid_that_is_withdrawn_is_asked_for(self, duel_is_open, by_slot):
        def withdraw():
            if by_slot:
                return plans.change_plan(match, ADA, {"debut-1-duel": ()})
            return give(match, ADA, "debut-1-duel later", key="another-visit")

        match = express()
        move(match, ADA, "drums-a1")
        say(match, ADA, "bid-9000")
        move(match, BO, "drums-a1")
        if not duel_is_open:
            withdraw()
        move(match, CLEO, "drums-b1")
        if duel_is_open:
            withdraw()

        assert (open_kind(match, ADA), match.waiting_for) == ("duel-bid", [ADA, BO])

    def test_a_price_replaces_an_older_limit(self):
        match = hosted(recruiting())
        plans.change_plan(match, ADA, {"match": ("bid-9000",)})
        give(match, ADA, f"{PRICE} bid-2000")
        auction(match, "bid-4000", "pass")
        assert [len(band.rockstars) for band in match.view(None).bands] == [0, 1, 0]
        assert ordered(match, ADA) == {}

    def test_a_reply_that_was_overtaken_changes_nothing(self):
        match = hosted(recruiting())
        give(match, BO, f"{PRICE} bid-2000")
        with pytest.raises(Refusal, match="newer answer stands"):
            book.give(match, BO, PRICE, "bid-9000", at=match.now - 1)

    def test_a_price_that_is_delivered_late_yields_to_a_limit_set_since(self):
        match = hosted(recruiting())
        plans.change_plan(match, ADA, {"match": ("bid-2000",)})
        book.give(match, ADA, PRICE, "bid-9000", at=match.now - 1)
        auction(match, "bid-4000", "pass")
        assert [len(band.rockstars) for band in match.view(None).bands] == [0, 1, 0]

    def test_an_older_limit_does_not_step_in_for_a_price_that_lapsed(self):
        match = hosted(recruiting(Manager(envelopes=(2000, 9000))))
        give(match, ADA, "match bid-9000", f"{PRICE} bid-2000")
        orders.lapse(match, ADA, orders.find(match, ADA, PRICE), Lapse.GONE)
        auction(match, "bid-4000", "pass")
        assert open_kind(match, ADA) == "match-bid"

    def test_a_substitutes_order_is_not_spent_by_what_the_last_players_played(self):
        match = legend("accra", "bergen", "fez")
        give(match, 1, "card-1 skill")
        move(match, 0, "hanoi")
        match.seats[1].standing = "minded"
        seating.substitute(match, 1, SeatRequest(name="New"), vouched=True)
        move(match, 1, "popularity")
        give(match, 1, "card-1 creativity")
        for seat in (0, 2):
            move(match, seat, "skill")
        assert ordered(match, 1) == {"card-1": "creativity"}

    def test_changing_one_order_leaves_the_fallback(self):
        match = express()
        move(match, ADA, "drums-a4")
        say(match, ADA, "bid-1000", "a3")
        plans.change_plan(match, ADA, {"debut-1-duel": ("bid-2000",)})
        assert ordered(match, ADA) == {"debut-1-fallbacks": "a3", "debut-1-duel": "bid-2000"}

    def test_no_stops_that_kind_of_question_until_they_are_turned_on_again(self):
        match = hosted(in_career())
        say(match, CLEO, "no")
        assert (ordered(match, CLEO), match.seats[CLEO].orders.declined) == ({}, ("pick",))
        ahead.switch(match, CLEO, on=True)
        assert match.seats[CLEO].orders.declined == ()


class TestStandingOrders:
    @pytest.mark.parametrize(
        "words",
        [("total-3-5 bid-2000", f"{PRICE} later"), (f"{PRICE} later", "total-3-5 bid-2000")],
    )
    def test_ask_me_for_one_rockstar_beats_a_standing_price(self, words):
        match = hosted(recruiting())
        give(match, BO, *words)
        auction(match)
        assert open_kind(match, BO) == "auction-bid"

    def test_none_steps_in_for_an_order_that_lapsed(self):
        match = hosted(recruiting())
        give(match, BO, "total-3-5 bid-2000", f"{PRICE} bid-1000", "price-quiet-keith bid-1000")
        give(match, BO, "open mumbles-mcgee", "open-strongest strongest")
        move(match, ADA, "vocals")
        move(match, CLEO, "pass")
        move(match, ADA, "pass")
        assert told(match, BO) == {"price-quiet-keith": "gone", "open": "gone"}
        move(match, BO, "bass")
        move(match, CLEO, "bid-1000")
        move(match, ADA, "pass")
        assert open_kind(match, BO) == "match-bid"

    @pytest.mark.parametrize(("more", "asked"), [((), "match-bid"), (("let-go pass",), None)])
    def test_a_price_passes_in_ones_own_auction_only_if_that_was_chosen(self, more, asked):
        match = hosted(recruiting())
        give(match, ADA, "total-3-5 bid-2000", *more)
        auction(match, "bid-4000", "pass")
        assert open_kind(match, ADA) == asked

    def test_one_given_while_a_move_is_due_is_for_later_but_a_programs_entry_plays_now(self):
        match = hosted(recruiting().play("vocals"))
        give(match, BO, "total-3-5 bid-5000")
        assert match.waiting_for == [BO]
        plans.change_plan(match, BO, {"total-3-5": ("bid-5000",)})
        assert match.record.questions[BO].answer.choice == "bid-5000"

    @pytest.mark.parametrize(
        ("order", "to", "waits"),
        [
            ("random-cards", "hanoi", False),
            ("random-cards", "bergen", True),
            ("random-throws", "bergen", False),
        ],
    )
    def test_random_concert_cards_throw_in_no_battle(self, order, to, waits):
        match = legend("accra", "bergen", "fez")
        give(match, 1, f"{order} random")
        move(match, 0, to)
        assert (1 in match.waiting_for) == waits


class TestPremises:
    def test_a_private_jet_is_not_spent_on_a_move_to_a_neighbour(self):
        match = legend("accra", "eilat", hands=["", "private-jet"])
        say(match, 1, LATER, "fez")
        move(match, 0, "stay")
        move(match, 1, "private-jet")
        turns.answer_or_wait(match)
        assert (open_kind(match, 1), [*told(match, 1).values()]) == ("move", ["changed"])

    def test_a_move_that_cannot_be_made_in_its_round_is_not_made_in_a_later_one(self):
        match = legend("accra", "bergen", "cusco", round=1)
        plans.change_plan(match, 1, {"moves": ("accra",)})
        while match.view(None).round < 4 or match.waiting_for != [1]:
            move(match, match.waiting_for[0], "stay")
        assert (open_kind(match, 1), told(match, 1)) == ("move", {"move-1": "unplayable"})

    def driven_out(self):
        match = legend("accra", "bergen eilat")
        [where] = say(match, 1, "stay")
        for seat, choice in ((0, "bergen"), (0, "skill"), (1, "creativity")):
            move(match, seat, choice)
        return match, where

    def test_a_band_that_is_driven_out_does_not_stay_somewhere_else(self):
        match, _ = self.driven_out()
        assert (open_kind(match, 1), [*told(match, 1).values()]) == ("move", ["moved"])
        assert told(match, 0) == told(match, None) == {}

    def test_nor_does_a_page_from_before_it_was(self):
        match = legend("accra", "goa", "bergen eilat")
        where = ahead.next_question(match, 2, KEY)
        for seat, choice in ((0, "bergen"), (0, "skill"), (2, "creativity")):
            move(match, seat, choice)
        assert book.give(match, 2, where.id, "stay", KEY).result == "stale"

    def test_a_pick_from_before_a_rival_came_to_the_card_starts_no_duel(self):
        match = hosted(in_career())
        move(match, ADA, "vocals-a1")
        with pytest.raises(Refusal, match="not offered"):
            give(match, CLEO, "debut-1-picks bass-a1")
        give(match, CLEO, "debut-1-picks bass-a1-duel")
        move(match, BO, "vocals-b1")
        assert match.waiting_for == [ADA, CLEO]

    def test_a_duel_bid_is_not_spent_on_the_second_pick(self):
        match = hosted(in_career())
        say(match, BO, "bass-a1", "bass-a2", "bid-9000")
        move(match, ADA, "vocals-a1")
        move(match, CLEO, "vocals-a2")
        assert (open_kind(match, BO), told(match, BO)) == ("duel-bid", {"debut-1-duel": "changed"})

    @pytest.mark.parametrize(
        ("defence", "goes_to"), [("creativity", "cusco"), ("popularity", "bergen")]
    )
    def test_a_route_tries_a_city_named_twice_again_only_after_a_failure(self, defence, goes_to):
        match = legend("accra", "eilat bergen cusco")
        plans.change_plan(match, 0, {"moves": ("bergen", "bergen", "cusco")})
        advance(match)
        for seat, choice in ((0, "skill"), (1, defence), (1, "stay")):
            move(match, seat, choice)
        assert match.view(None).contest.city == goes_to

    def test_a_keen_player_can_ask_for_a_whole_route(self):
        match = legend("accra", "eilat")
        for stop in ("fez", "goa", "hanoi"):
            asked = ahead.on_request(match, 1, KEY)
            question = next(each for each in asked if each.prompt.kind == "move")
            give(match, 1, f"{question.id} {stop}")
        for _ in range(3):
            move(match, 0, "stay")
            if open_kind(match, 1):
                move(match, 1, "none")
        assert city(match, 1) == "hanoi"

    def test_a_lapse_is_told_with_no_amount(self):
        match = hosted(recruiting(Manager(envelopes=(2000, 9000))))
        plans.change_plan(match, ADA, {"match": ("bid-5000",)})
        auction(match, "bid-4000", "pass")
        *_, event = journal.seen_events(match, match.page, ADA, 0)
        said = "Your order “Match up to” lapsed: what it needs is gone."
        assert event.fact.tell(match.names) == match.record.questions[ADA].plan_fault == said


class TestTheList:
    def listed(self, pick, bid, key):
        match = express()
        move(match, ADA, pick)
        say(match, ADA, bid)
        return book.listed(match, ADA, key or sittings.private_key(match, ADA))

    @pytest.mark.parametrize("key", [KEY, None], ids=["its-visit", "signed-in"])
    def test_its_player_reads_the_question_and_the_answer(self, key):
        [order] = self.listed("drums-a4", "bid-3000", key)
        assert order.question.prompt.question == "If a rival picks Gig 5 too, what do you bid?"
        assert (order.id, order.answer[:10]) == ("debut-1-duel", "Bid $3,000")

    def test_a_link_sees_only_that_it_exists(self):
        [order] = self.listed("drums-a4", "bid-3000", "a-guess")
        assert [order] == self.listed("bass-a1", "bid-0", "a-guess")
        assert (order.title, order.choice, order.answer) == ("Debut 1 duel bid", None, None)

    def test_a_link_cannot_test_a_guess_by_repeating_it(self):
        def left_after(guess):
            match = hosted(in_career())
            say(match, BO, "bass-a1", "bass-a2")
            give(match, BO, f"debut-1-picks {guess}", key="a-guess")
            return [each.id for each in book.listed(match, BO)]

        assert left_after("bass-a1") == left_after("bass-b1")


def test_a_link_lives_for_one_round_at_most_though_orders_go_on_answering():
    match = legend("accra", "eilat")
    say(match, 1, "stay")
    move(match, 0, "stay")
    link, live = purposes.Link(match.id, 1, 0, match.record.turn), []
    for _ in range(3):
        live.append(links.is_live(match, link))
        say(match, 1, "stay")
        move(match, 0, "stay")
    assert (live, match.seats[1].play.asked_turn < link.turn) == ([True, False, False], True)


class TestPlansOfEarlierReleases:
    def upgraded(self, match, seat, entries, answered=(), kind="mail"):
        entries = {slot: tuple(picks.split()) for slot, picks in entries.items()}
        match.seats[seat].kind, match.seats[seat].orders.old_plan = kind, OldPlan(entries, answered)
        turns.catch_up(match)
        return ordered(match, seat)

    def test_a_programs_means_what_its_slots_do(self):
        plan = {"cards": "skill random", "moves": "fez goa", "power-up": "radio-hit"}
        match = legend("accra", "eilat", hands=["", "radio-hit"])
        self.upgraded(match, 1, plan, kind="client")
        assert {slot: " ".join(picks) for slot, picks in plans.plan_of(match, 1).items()} == plan
        assert told(match, 1) == {}

    @pytest.mark.parametrize(
        ("route", "number", "was_asked", "kept"),
        [
            ("move-only: fez", 3, True, ["fez"]),
            ("fez goa", 3, False, []),
            ("fez goa", 5, False, ["fez", "goa"]),
            ("stay fez", 5, True, []),
            ("if-won-4: fez", 5, True, []),
        ],
    )
    def test_a_person_keeps_concerts_and_a_sure_route(self, route, number, was_asked, kept):
        match = legend("accra", "eilat", round=number)
        answered = (f"next-move-{number}",) * was_asked
        held = self.upgraded(match, 1, {"cards": "random", "moves": route}, answered)
        assert ([*held.values()], [*held][-1]) == ([*kept, "random"], "random-cards")
        assert told(match, 1)["random-throws"] == "uncertain"

    def test_a_persons_duel_bid_is_asked_for_again_and_their_picks_stay(self):
        match = hosted(in_career())
        plan = {
            "debut-1-picks": "bass-a2 bass-b1",
            "debut-1-duel": "bid-9000",
            "debut-1-fallbacks": "a1",
        }
        assert sorted(self.upgraded(match, BO, plan).values()) == ["a1", "bass-a2", "bass-b1"]
        assert told(match, BO) == {"debut-1-duel": "uncertain"}

    @pytest.mark.parametrize(
        "plan", [{"total-3-5": "bid-1000"}, {"match": "bid-9000", PRICE: "bid-1000"}]
    )
    def test_a_person_is_asked_in_their_own_auction_where_their_plan_is_in_doubt(self, plan):
        match = hosted(recruiting())
        self.upgraded(match, ADA, plan)
        auction(match, "bid-4000", "pass")
        assert open_kind(match, ADA) == "match-bid"

    def test_a_price_whose_envelope_is_spent_is_told_and_no_standing_one_steps_in(self):
        match = hosted(recruiting(Manager(), Manager(envelopes=(2000, 9000))))
        self.upgraded(match, BO, {"total-3-5": "bid-9000", PRICE: "bid-1000"})
        auction(match)
        assert (open_kind(match, BO), told(match, BO)) == ("auction-bid", {PRICE: "gone"})

    def test_a_player_is_told_when_the_game_can_no_longer_read_their_plan(self):
        match = hosted(recruiting())
        match.game = replace(match.game, orders=None)
        assert self.upgraded(match, BO, {"bids": "3"}) == {}
        assert (told(match, BO), told(match, ADA)) == ({"plan": "uncertain"}, {})

    def test_or_when_new_rules_end_their_orders(self):
        match = hosted(recruiting())
        give(match, BO, f"{PRICE} bid-2000")
        match.game = replace(match.game, rules_version=match.game.rules_version + 1)
        turns.catch_up(match)
        assert (ordered(match, BO), told(match, BO)) == ({}, {PRICE: "uncertain"})

    def test_a_rockstar_who_was_put_off_is_asked_about(self):
        match = hosted(recruiting())
        self.upgraded(match, BO, {"total-3-5": "bid-1000"}, (PRICE,))
        auction(match)
        assert open_kind(match, BO) == "auction-bid"
