"""Our own cards, and sets that people type in."""

import json
import random
from collections import Counter

import pytest

from backline_games.content import ContentError
from backline_games.rockband_manager import GAME
from backline_games.rockband_manager.cards import IMMEDIATE, INSTRUMENTS, Opportunity
from backline_games.testing import conformance
from backline_games.testing.matches import Kit, Match, play
from tests.games.rockband_manager.kit import CARDS, check_invariants

TEXT = GAME.content_text


def faults(text):
    with pytest.raises(ContentError) as caught:
        GAME.read_content(text)
    return caught.value.faults


def without_lines(*words):
    return "\n".join(line for line in TEXT.splitlines() if not any(each in line for each in words))


def test_each_instrument_has_two_superstars_among_eight_rockstars():
    for instrument in INSTRUMENTS:
        totals = [each.total for each in CARDS.rockstars if each.instrument is instrument]
        assert sorted(totals) in ([3, 4, 4, 5, 5, solid, 10, 10] for solid in (6, 7))


def test_each_deck_has_13_concerts_13_albums_and_nine_opportunities():
    for deck in (CARDS.debut, CARDS.apex):
        assert Counter(card.type for card in deck) == {"concert": 13, "album": 13, "opportunity": 9}
    debut, apex = (
        {card.opportunity for card in deck} - {None} for deck in (CARDS.debut, CARDS.apex)
    )
    assert debut | apex == set(Opportunity)
    assert debut & apex == {Opportunity.GOLDEN_OPPORTUNITY}


def test_a_file_as_people_save_it_reads_the_same():
    text = TEXT.replace('"vocals"', '" VOCALS "').replace("charisma", "Charisma")
    text = text.replace('"Hardcore!"', '"hardcore"').replace("Dot Matrix", " Dot\xa0 Matrix")
    text = text.replace("first-rockband", "First_Rockband")
    assert GAME.read_content("\ufeff" + text.replace("\n", "\r\n")) == CARDS


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Dot Matrix", "MÜMBLES mcgee", "rockstars 2 ('MÜMBLES mcgee'): an earlier Rockstar has"),
        ("Dot Matrix", "Resign", "rockstars 2 ('Resign'): name 'Resign' is also a mail command"),
        ("Dot Matrix", "Drums", "rockstars 2 ('Drums'): name 'Drums' already means something"),
        ('"vocals", charisma = 4', '"kazoo", charisma = 4', "rockstars 6 ('Sly Falsetto'): ins"),
        ('"vocals", charisma = 4', '"vocals", charisma = 6', "charisma is 6, but must be a whole"),
        (
            '"guitar", charisma = 4, talent = 4',
            '"guitar", charisma = 5, talent = 4',
            "add up to 11",
        ),
        ('Megadome", value', 'Megadome", valeu', "apex, concerts 12 ('Megadome'): unknown key"),
        ('"Piracy"', '"Payola"', "apex: opportunities: 'Payola' is not one of the 17"),
        (
            '"Piracy"',
            '"Contacts"',
            "apex: opportunities: Contacts may appear only once in the whole",
        ),
        ('"Piracy"', '"Golden Opportunity"', "Golden Opportunity may appear only once in a deck"),
        ("best-rockband = ", "best-rockband = -", "awards: best-rockband is -8, but must be"),
        ("[awards]", "[prizes]", "awards is missing"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, fault):
    assert fault in "\n".join(faults(TEXT.replace(old, new)))


def test_too_few_rockstars_and_too_short_a_deck_are_faults():
    assert faults(without_lines('instrument = "bass"')) == (
        "rockstars: too few Rockstars on bass (0); each instrument needs 3 to 12",
    )
    assert faults(without_lines("value ="))[0] == "debut: the deck has 9 cards, but needs 20 to 60"


def test_a_small_set_seats_fewer_players():
    four_bassists = without_lines("Keith", "Rumble", "Okafor", "Subby")
    assert GAME.content_seats(GAME.read_content(four_bassists)) == (3, 4)
    assert GAME.content_seats(GAME.read_content(without_lines("Megadome"))) == (3, 4, 5)


def test_concerts_and_albums_may_share_a_name_or_have_none():
    text = TEXT.replace("Megadome", "Mudfest").replace('name = "Hotel Damage", ', "")
    names = Counter(card.name for card in GAME.read_content(text).apex)
    assert (names["Mudfest"], names["Untitled"]) == (2, 1)


def awkward_set(rng):
    """A valid set near the limits: thin decks, no spares, many attacks, names like ids."""
    names = ["Pass", "bid 3000", "a1", "Match", "open", "total 8 10", "Highest", "0", "é" * 28]
    names += [f"Star {number}" for number in range(30)]
    rockstars = []
    for instrument in INSTRUMENTS:
        for _ in range(rng.choice([3, 3, 4, 6]) if rng.random() < 0.2 else 6):
            figures = rng.sample(rng.choice([(1, 1, 1), (1, 1, 1), (5, 4, 1), (2, 2, 3)]), 3)
            rockstars.append(
                '{{name="{}", instrument="{}", charisma={}, talent={}, opportunism={}}}'.format(
                    names.pop(0), instrument, *figures
                )
            )
    lines = [f'game = "{GAME.id}"', f"rockstars = [{', '.join(rockstars)}]", "[awards]"]
    lines += ["first-rockband = 0", "most-promising = 50", "best-rockband = 0"]
    lasting = rng.sample(sorted(set(Opportunity) - IMMEDIATE), 12)
    attacks = sorted(IMMEDIATE - {Opportunity.GOLDEN_OPPORTUNITY})
    size = rng.choice([20, 25, 30, 35])
    for deck, kept in (("debut", lasting[:6]), ("apex", lasting[6:])):
        numbered = rng.choice([0, 5, size - 7])
        opportunities = ["Golden Opportunity", *kept, *rng.choices(attacks, k=size - 7 - numbered)]
        cards = ["{value=50}", '{name="Pass", value=1}', '{name="a1", value=1}']
        lines += [f"[{deck}]", f"opportunities = {json.dumps(opportunities)}"]
        for key, count in (("concerts", numbered // 2), ("albums", numbered - numbered // 2)):
            lines.append(f"{key} = [{', '.join(rng.choices(cards, k=count))}]")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(16))
def test_a_set_that_passes_the_check_can_be_played_to_the_end(seed):
    cards = GAME.read_content(awkward_set(random.Random(seed)))
    seats, options = max(GAME.content_seats(cards)), {"pace": ("classic", "express")[seed % 2]}
    bots = (["random", "sensible"] * 3)[:seats]
    turns = list(play(GAME, seats, seed, options, bots, cards))
    kit = Kit(None, lambda state: check_invariants(state, cards))
    match = Match(GAME, seats, options, seed, turns, kit, cards)
    for turn in match.turns:
        check_invariants(turn.state, cards)
    conformance.an_imagined_state_is_legal_and_looks_the_same_to_its_reader(match)
    conformance.a_match_ends_with_winners_and_scores_that_add_up(match)
    conformance.choices_can_be_typed_and_told_apart_and_include_the_default(match)
    conformance.questions_asked_ahead_can_be_typed_told_apart_and_refused(match)
