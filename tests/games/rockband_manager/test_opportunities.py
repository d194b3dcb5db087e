"""The five immediate Opportunities, and the continuous ones that change reach."""

from backline_games.game import befalls
from backline_games.rockband_manager.cards import ENVELOPES
from backline_games.rockband_manager.state import Phase
from tests.games.rockband_manager.table import (
    ADA,
    BO,
    CLEO,
    album,
    card,
    concert,
    in_career,
    manager,
    star,
)


def ada_takes(name, *managers, bo=None, cleo=None, **fields):
    """Ada takes an Opportunity. Unless given a card, Bo and Cleo take an Album worth 1."""
    table = in_career(*managers, a=[card(name), bo or album(1)], b=[cleo or album(1)], **fields)
    return table.play("vocals-a1", "vocals-a2", "vocals-b1")


def test_sabotage_takes_each_rivals_top_concert_and_spares_a_rival_with_none():
    table = ada_takes("Sabotage", manager(concerts=[4]), manager(concerts=[8, 2]))
    assert [table[seat].concerts for seat in (ADA, BO, CLEO)] == [(concert(4),), (concert(8),), ()]


def test_piracy_takes_each_rivals_top_album_and_spares_a_rival_with_none():
    rivals = {"bo": concert(1), "cleo": concert(1)}
    table = ada_takes("Piracy", manager(albums=[4]), manager(albums=[8, 2]), **rivals)
    assert [table[seat].albums for seat in (ADA, BO, CLEO)] == [(album(4),), (album(8),), ()]


def test_note_stacks_keep_their_order_so_a_card_taken_in_the_same_round_is_the_one_hit():
    table = ada_takes("Sabotage", manager(), manager(concerts=[2]), bo=concert(8))
    assert table[BO].concerts == (concert(2),)


def test_note_an_immediate_card_is_discarded_and_a_continuous_one_stays():
    table = ada_takes("Sabotage", bo=card("Fans"))
    assert (table[ADA].opportunities, table[BO].opportunities) == ((), ("Fans",))
    assert table.state.box == (card("Sabotage"),)
    assert "Sabotage had no effect." in table.told()


def test_copies_cannot_be_hit_by_piracy_or_sabotage():
    copier = manager("Bootleg Records", "Private Concert")
    table = ada_takes("Piracy", manager(), copier, bo=concert(1), cleo=card("Sabotage"))
    assert table[BO].opportunities == ("Bootleg Records", "Private Concert")


def test_a_tax_audit_takes_an_envelope_from_each_rival_who_has_one_and_tells_only_its_victim():
    table = ada_takes("Tax Audit", manager(), manager(), manager(envelopes=()))
    (lost,) = table[BO].spent
    assert table[ADA].envelopes == ENVELOPES
    assert f"You lost your ${lost:,} envelope." in table.told(BO)
    assert "The Tax Audit took an envelope from Bo." in table.told(ADA)
    assert "$" not in " ".join(table.told(ADA) + table.told(CLEO))


def test_a_tax_audit_can_take_any_envelope():
    lost = set()
    for turn in range(60):
        table = in_career(a=[card("Tax Audit")])
        table.turn = turn
        lost.update(table.play("vocals-a1", "vocals-a2", "vocals-b1")[BO].spent)
    assert lost == set(ENVELOPES)


def test_golden_opportunity_keeps_one_of_five_whatever_the_reach_and_hides_the_rest():
    weak = manager(figures=(1, 1, 1))
    table = ada_takes("Golden Opportunity", weak, deck=tuple(map(concert, range(11, 21))))
    assert [each.value for each in table.view(ADA).own.drawn] == [11, 12, 13, 14, 15]
    assert table.view(BO).own.drawn == ()
    table.play("keep-5")
    assert table[ADA].concerts == (concert(15),)
    assert table.view(None).deck_size == 2
    assert "Gig 14" not in repr((table.told(BO), table.view(BO)))


def test_golden_opportunity_draws_what_a_short_deck_has():
    assert ada_takes("Golden Opportunity", deck=(album(5), album(6))).choices(ADA) == [
        "keep-1",
        "keep-2",
    ]
    assert ada_takes("Golden Opportunity", deck=(album(5),))[ADA].albums == (album(5),)
    assert "Golden Opportunity had no effect." in ada_takes("Golden Opportunity", deck=()).told()


def test_an_immediate_card_kept_from_golden_opportunity_resolves_before_the_next_players():
    deck = (card("Tax Audit"), concert(1))
    table = ada_takes("Golden Opportunity", bo=card("Piracy"), deck=deck).play("keep-1")
    kinds = [event.fact.kind for event in table.events]
    assert kinds.index("tax-audited") < kinds.index("top-card-lost")


def test_immediate_cards_resolve_in_turn_order():
    for first, kept in ((ADA, ()), (BO, (concert(9),))):
        row, deck = [card("Golden Opportunity"), card("Sabotage")], (concert(9),)
        table = in_career(a=row, deck=deck, first=first)
        picks = {ADA: "vocals-a1", BO: "vocals-a2", CLEO: "vocals-b1"}
        table.play(*(picks[seat] for seat in table.state.turn_order()))
        assert table[ADA].concerts == kept


def test_overdose_goes_left_and_the_replacement_inherits_used_or_unused():
    table = ada_takes("Overdose", phase=Phase.APEX)
    assert table.prompts[ADA].question == "Which Rockstar does Bo lose?"
    table.play("vocals", "drums")
    singer, drummer = table.view(None).bands[BO].rockstars[0], table[CLEO].rockstar("drums")
    assert table.state.overdosed == (star("vocals"), star("drums"))
    assert singer.name != star("vocals").name
    assert singer.used
    assert drummer != star("drums")
    assert table[CLEO].used == ("vocals",)


def test_overdose_starts_on_its_owners_left_wherever_they_sit():
    table = ada_takes("Fans", bo=card("Overdose"))
    assert table.prompts[BO].question == "Which Rockstar does Cleo lose?"
    assert table.play("bass").prompts[BO].question == "Which Rockstar does Ada lose?"


def test_any_spare_of_the_instrument_may_step_in_after_an_overdose():
    def replacement(turn):
        table = ada_takes("Overdose")
        table.turn = turn
        return table.play("bass")[BO].rockstar("bass")

    assert len({replacement(turn) for turn in range(60)}) == 8


def test_a_tax_audits_victim_is_told_the_envelopes_worth_with_contacts():
    table = ada_takes("Tax Audit", manager(), manager("Contacts", envelopes=(4000,)))
    assert "You lost your $5,000 envelope." in table.told(BO)


def test_overdose_needs_a_spare_for_each_victim_and_overdosed_rockstars_are_not_spares():
    spares = tuple(star(each, (1, 1, 1)) for each in ("bass", "drums", "keyboard"))
    table = ada_takes("Overdose", rockstars=spares)
    assert table.choices(ADA) == ["bass", "drums", "keyboard"]
    assert table.play("bass").choices(ADA) == ["drums", "keyboard"]


def test_overdose_stops_when_the_spares_run_out():
    spare = star("bass", (1, 1, 1))
    table = ada_takes("Overdose", rockstars=(spare,))
    assert (table[BO].rockstar("bass"), table[CLEO].rockstar("bass")) == (spare, star("bass"))
    assert "Overdose had no effect." in ada_takes("Overdose", rockstars=()).told()


def test_awards_already_given_survive_an_overdose():
    earned = in_career().state.recruitment_awards[2:]
    table = ada_takes("Overdose", manager(), manager(awards=earned)).play("bass", "bass")
    assert table.awards(BO) == [("Best Rockband", 8)]


def test_quality_gear_and_hardcore_extend_reach_and_totals_even_past_5():
    ada = manager("Quality Gear", "Hardcore!", figures=(2, 5, 1))
    table = in_career(ada)
    seen = table.view(BO).bands[ADA]
    assert (seen.rockstars[0].charisma, seen.rockstars[0].talent, seen.total) == (3, 6, 50)
    assert "vocals-a3" in table.choices(ADA)
    assert "vocals-a4" not in table.choices(ADA)


def test_a_concert_lost_to_sabotage_befalls_its_owner_and_no_bystander():
    table = ada_takes("Sabotage", manager(), manager(concerts=[8]))
    (lost,) = (event.fact for event in table.events if event.fact.kind == "top-card-lost")
    assert [befalls(lost, seat) for seat in (ADA, BO, CLEO)] == [False, True, False]
