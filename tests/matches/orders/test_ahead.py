"""Questions asked ahead, on positions set out by hand."""

import pytest

from backline_games.game import LATER
from backline_games.rockband_manager.state import Pace
from backline_matches.model.match import Move
from backline_matches.model.times import DAY, HOUR
from backline_matches.notifications.rules import outbox
from backline_matches.orders.rules import ahead, book, plans, sittings
from backline_matches.play.rules.advance import advance
from backline_matches.play.rules.moves import make_mailed_move, make_move
from backline_schemas.errors import Refusal
from tests.games.rockband_manager.table import (
    ADA,
    BO,
    CLEO,
    in_career,
    recruiting,
)
from tests.matches.orders.hosting import (
    KEY,
    express,
    hosted,
    ids,
    legend,
    move,
    open_kind,
    plan,
    say,
    told,
)


class TestSittings:
    def put_off_all(self, match, seat):
        count = 0
        while question := ahead.next_question(match, seat, KEY):
            book.give(match, seat, question.id, LATER, KEY)
            count += 1
        return count

    def stars(self):
        position = recruiting(pace=Pace.EXPRESS)
        best_first = sorted(position.state.rockstars, key=lambda each: -each.total)
        return hosted(recruiting(pace=Pace.EXPRESS, rockstars=tuple(best_first)))

    def test_the_first_has_six_questions_and_later_ones_four(self):
        match = self.stars()
        assert self.put_off_all(match, CLEO) == 6
        assert ahead.next_question(match, CLEO, "another-key") is None

        move(match, ADA, "vocals")
        assert self.put_off_all(match, CLEO) == 4
        assert plan(match, CLEO) == {}

    def test_one_also_ends_after_an_hour(self):
        match = self.stars()
        self.put_off_all(match, CLEO)
        match.now += HOUR
        assert ahead.next_question(match, CLEO, KEY)

    def test_a_move_that_is_due_comes_first_but_its_mail_lists_what_follows(self):
        match = express()
        assert ahead.next_question(match, ADA, KEY) is None
        assert [q.prompt.kind for q in ahead.questions(match, ADA)] == ["duel-bid", "place-again"]

    def test_a_player_can_turn_them_off_along_with_the_invitations(self):
        match = self.stars()
        ahead.switch(match, BO, on=False)
        for seat in match.seats:
            seat.mail.queued = []
        ahead.invite(match)

        assert (ahead.next_question(match, BO), ahead.questions(match, BO)) == (None, ())
        assert [bool(seat.mail.queued) for seat in match.seats] == [False, False, True]
        ahead.switch(match, BO, on=True)
        assert ahead.next_question(match, BO)

    def test_mail_waits_for_someone_on_the_page_but_not_for_someone_who_replied(self):
        def delay(make):
            match = legend("accra", "eilat", hands=["encore"])
            match.seats[0].mail.queued = []
            make(match, Move(0, match.record.turn, "none"))
            advance(match)
            return outbox.mail_due(match.record, match.seats[0], 120) - match.now

        assert delay(make_move) == 120
        assert delay(lambda match, move: make_mailed_move(match, move, None, match.now)) == 0


class TestAnswers:
    def test_a_double_tap_counts_once_and_going_back_replaces_or_withdraws(self):
        match = express()
        move(match, ADA, "drums-a4")
        [duel] = say(match, ADA, "bid-3000")

        book.give(match, ADA, duel.id, "bid-3000", KEY)
        book.give(match, ADA, duel.id, "bid-5000", KEY)
        assert (plan(match, ADA), sittings.answered(match, ADA)) == (
            {"debut-1-duel": ("bid-5000",)},
            1,
        )
        book.give(match, ADA, duel.id, LATER, KEY)
        assert plan(match, ADA) == {}

    def test_putting_off_a_second_choice_keeps_the_first(self):
        match = hosted(in_career())
        say(match, CLEO, "bass-a2", LATER)
        assert plan(match, CLEO) == {"debut-1-picks": ("bass-a2",)}

    @pytest.mark.parametrize("key", [KEY, "another-visit"])
    def test_a_bid_for_one_card_is_not_played_for_the_card_that_replaces_it(self, key):
        match = express()
        move(match, ADA, "drums-a4")
        say(match, ADA, "bid-9000", "a3", "a2")

        move(match, ADA, "drums-a4")
        assert len(plan(match, ADA)) == 2
        move(match, ADA, "drums-a1", key)

        assert (plan(match, ADA), told(match, ADA)["debut-1-duel"]) == ({}, "changed")
        duel, *_ = say(match, ADA, "bid-0", "a4", "a3", key=key)
        assert "Gig 2" in duel.prompt.question

    def test_going_back_to_change_an_answer_asks_again_only_what_built_on_it(self):
        match = legend("accra", "eilat", hands=["", "private-jet"])
        power_up, *_ = say(match, 1, "private-jet", "bergen", "random")

        book.give(match, 1, power_up.id, "none", KEY)

        assert plan(match, 1) == {"power-up": ("no-power-up",), "cards": ("random",)}
        assert ahead.next_question(match, 1, KEY).prompt.question.startswith(
            "Where do you go from Eilat"
        )

    def test_an_answer_to_a_question_that_has_passed_changes_nothing(self):
        match = hosted(in_career())
        pick = ahead.next_question(match, BO, KEY)
        move(match, ADA, "bass-a1")

        assert book.give(match, BO, pick.id, "bass-a1", KEY).result == "stale"
        assert (match.waiting_for, plan(match, BO)) == ([BO], {})

    def test_a_choice_that_is_not_offered_is_refused(self):
        match = hosted(in_career())
        with pytest.raises(Refusal, match="'bass-a5' is not offered"):
            say(match, BO, "bass-a5")

    def test_a_short_label_counts_only_in_a_reply_to_this_turns_mail(self):
        match = express()
        assert ahead.find(match, ADA, "DUEL  bid", fresh=True).occasion.id == "debut-1-duel"
        assert ahead.find(match, ADA, "Duel bid", fresh=False) is None
        assert ahead.find(match, ADA, "debut 1 duel bid", fresh=False).occasion.id == "debut-1-duel"


class TestSecrecy:
    def test_only_the_sitting_that_made_a_sealed_pick_sees_questions_built_on_it(self):
        one, other = express(), express()
        move(one, ADA, "drums-a4")
        move(other, ADA, "bass-a1")

        for key in ("", "a-guess"):
            assert ahead.questions(one, ADA, key) == ahead.questions(other, ADA, key)
        assert "Gig 5" in ahead.next_question(one, ADA, KEY).prompt.question

    def test_a_forwarded_link_cannot_tell_one_answer_from_another_or_from_none(self):
        seen = []
        for answer in ("private-jet", "none", LATER):
            match = legend("accra", "eilat", hands=["", "private-jet"])
            say(match, 1, answer)
            for on in (False, True):
                ahead.switch(match, 1, on=on)
            seen.append(ahead.questions(match, 1, "a-guess"))
        assert seen[0] == seen[1] == seen[2] != ()

    def test_answering_through_a_forwarded_link_unlocks_nothing_said_before(self):
        match = express()
        move(match, ADA, "drums-a4")
        say(match, ADA, "bid-1000", key="a-guess")
        assert "a4" in ids(ahead.next_question(match, ADA, "a-guess"))

    def test_what_another_visit_wrote_is_not_read_back_to_an_earlier_one(self):
        match = hosted(in_career())
        say(match, CLEO, "bass-a2")
        plans.change_plan(match, CLEO, {"debut-1-picks": ("drums-b1",)})
        assert sittings.given(match, CLEO, KEY).orders == ()

    def test_rivals_mail_and_questions_do_not_depend_on_what_was_answered(self):
        def rivals_see(*answers):
            match = hosted(in_career())
            say(match, CLEO, *answers)
            match.now += 5 * HOUR
            advance(match)
            return [
                (match.seats[n].mail, ahead.questions(match, n), match.view(n)) for n in (ADA, BO)
            ], (match.record.clock, match.record.event_counts, match.waiting_for)

        assert rivals_see() == rivals_see(LATER) == rivals_see("bass-a2", "duel", "bid-9000")


class TestRockbandManager:
    def test_an_express_round_takes_one_visit(self):
        match = express()
        move(match, ADA, "drums-a1")
        say(match, ADA, "bid-1000", "a3", "a2")
        move(match, BO, "drums-a1")
        say(match, BO, "bid-2000", "a2", "b1")
        for choice in ("drums-a1", "bid-0", "b1"):
            move(match, CLEO, choice)

        view = match.view(None)
        assert (view.round, [each.top_concert.value for each in view.bands]) == (2, [4, 2, 1])

    def test_fallbacks_are_in_reach_of_the_rockstar_who_was_sent(self):
        match = express()
        move(match, ADA, "bass-a1")
        _, fallback = say(match, ADA, "bid-0", LATER)
        assert ids(fallback) == ["a2", "b1", "b2", "highest", "no"]


class TestRockStarLegend:
    def test_an_express_order_is_a_power_up_and_then_the_moves_that_it_allows(self):
        match = legend("accra", "eilat", hands=["private-jet", "heckler"], pace="express")
        move(match, 0, "private-jet")
        say(match, 0, "dublin")
        move(match, 1, "none")
        move(match, 1, "stay")
        assert match.view(None).city("dublin").owner == 0

    def test_naming_a_city_does_not_give_up_a_power_up_that_was_put_off(self):
        match = legend("accra", "eilat", hands=["", "radio-hit"])
        say(match, 1, LATER, "fez")
        move(match, 0, "stay")
        assert open_kind(match, 1) == "power-up"
        move(match, 1, "radio-hit")
        assert match.view(None).city("fez").owner == 1

    def encore(self, by_slot, defence):
        match = legend("accra", "bergen eilat", hands=["encore"])
        move(match, 0, "encore")
        move(match, 0, "bergen")
        if by_slot:
            plans.change_plan(match, 0, {"moves": ("cusco",)})
        move(match, 0, "skill")
        if not by_slot:
            say(match, 0, "cusco")
        move(match, 1, defence)
        return match

    def test_a_stop_for_an_encore_is_played_after_a_win(self):
        match = self.encore(by_slot=False, defence="creativity")
        assert match.view(None).city("cusco").owner == 0

    @pytest.mark.parametrize("by_slot", [False, True])
    def test_a_stop_for_an_encore_lapses_after_a_loss(self, by_slot):
        match = self.encore(by_slot, defence="popularity")
        assert plan(match, 0) == {}
        assert ahead.next_question(match, 0, KEY).prompt.question.startswith(
            "Where do you go from Accra"
        )

        move(match, 1, "stay")
        assert (open_kind(match, 0), match.record.questions[0].plan_fault) == ("move", None)

    def test_the_next_card_cannot_be_taken_for_the_one_that_is_due(self):
        match = legend("accra", "bergen eilat")
        move(match, 0, "bergen")
        assert ahead.find(match, 0, "Next card", KEY, fresh=True) is None
        move(match, 0, "skill")
        assert ahead.find(match, 0, "Next card", KEY, fresh=True)

    def test_a_band_that_is_out_is_asked_nothing(self):
        match = legend("accra", "bergen", "eilat")
        for seat, choice in ((0, "bergen"), (0, "skill"), (1, "creativity")):
            move(match, seat, choice)
        match.seats[1].mail.queued = []
        match.now += DAY
        ahead.invite(match)
        assert (ahead.questions(match, 1), match.seats[1].mail.queued) == ((), [])
