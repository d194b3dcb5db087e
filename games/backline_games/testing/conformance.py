"""What the host relies on, checked on a finished match."""

import itertools
from collections.abc import Callable, Iterable

import msgspec

from backline_games.game import EVERYONE, LATER, Prompt, hears
from backline_games.orders import NO, Ahead, Given, Moment, Order, follow
from backline_games.story import OwnAnswer, Teller
from backline_games.testing.matches import Match, Turn, dice, hurried, occasions, recorded, sitting
from backline_games.validation import ID
from backline_games.words import MAIL_COMMANDS, slug


def _reloaded(value: object, value_type: type) -> object:
    return msgspec.json.decode(msgspec.json.encode(value), type=value_type)


def _questions(turns: Iterable[Turn]) -> list[tuple[Turn, int, Prompt]]:
    return [(turn, seat, prompt) for turn in turns for seat, prompt in turn.prompts.items()]


def a_match_ends_with_winners_and_scores_that_add_up(match: Match) -> None:
    state = match.turns[-1].state
    outcome = match.game.outcome(state)
    assert outcome is not None
    assert outcome.winners
    assert set(outcome.winners) <= set(match.game.playing(state))
    assert outcome.scores == match.game.scores(state)
    assert [score.seat for score in outcome.scores] == list(range(match.seats))
    for score in outcome.scores:
        assert score.total == sum(part.points for part in score.breakdown)


def somebody_still_playing_is_asked_exactly_until_there_is_an_outcome(match: Match) -> None:
    for turn in match.turns:
        assert bool(turn.prompts) == (match.game.outcome(turn.state) is None)
        assert set(turn.prompts) <= set(match.game.playing(turn.state))


def nothing_is_lost_or_made_up(match: Match) -> None:
    for turn in match.sample(150):
        match.kit.check_invariants(turn.state)


def choices_can_be_typed_and_told_apart_and_include_the_default(match: Match) -> None:
    for _, _, prompt in _questions(match.turns):
        ids = [choice.id for choice in prompt.choices]
        assert prompt.default in ids
        assert len(set(ids)) == len(ids)
        assert all(map(ID.fullmatch, ids))
        assert MAIL_COMMANDS.isdisjoint(ids)
        assert all([prompt.topic, prompt.question, *(choice.label for choice in prompt.choices)])


def questions_put_to_several_seats_at_once_are_sealed(match: Match) -> None:
    together = [turn for turn in match.turns if len(turn.prompts) > 1]
    assert [prompt for _, _, prompt in _questions(together) if not prompt.sealed] == []


def every_offered_choice_resolves(match: Match) -> None:
    game, check_invariants = match.game, match.kit.check_invariants
    for turn, seat, prompt in _questions(match.sample(1)):
        for choice in prompt.choices:
            state = game.resolve(turn.state, turn.answers | {seat: choice.id}, dice(1)).state
            check_invariants(state)
            assert bool(game.prompts(state, match.names)) == (game.outcome(state) is None)


def a_saved_state_loads_and_plays_on_the_same(match: Match) -> None:
    for turn in match.sample(3):
        state = _reloaded(turn.state, match.game.state_type)
        assert state == turn.state
        if turn.prompts:
            step = match.game.resolve(state, turn.answers, dice(match.seed, turn.number))
            assert step == match.turns[turn.number].step


def views_survive_json_and_can_be_put_in_words(match: Match) -> None:
    game = match.game
    for turn in match.sample(1):
        for reader in match.readers:
            view = game.view(turn.state, reader)
            assert _reloaded(view, game.view_type) == view
            assert game.stage(view)
            panels = game.panels(view, match.names)
            assert panels
            assert all(panel.title for panel in panels)


def facts_are_declared_survive_json_and_can_be_told(match: Match) -> None:
    seats = set(range(match.seats))
    for turn in match.turns:
        for event in turn.step.events:
            assert type(event.fact) in match.game.fact_types
            assert _reloaded(event.fact, type(event.fact)) == event.fact
            assert event.fact.tell(match.names)
            assert event.audience == EVERYONE or set(event.audience) <= seats
        for notice in turn.step.notices:
            assert notice.headline
            assert notice.seats == EVERYONE or set(notice.seats) <= seats


def a_readers_story_can_be_told_from_any_turn_on(match: Match) -> None:
    story = match.game.story
    if story is None:
        return
    ends = sorted({0, *(turn.number for turn in match.sample(3))})
    answers = [{}, *(turn.answers for turn in match.turns)]
    for reader in match.readers:
        for start, end in itertools.pairwise(ends):
            heard: list[object] = []
            for given, turn in zip(answers[start:end], match.turns[start:end], strict=True):
                heard += [OwnAnswer(given[reader])] if reader in given else []
                heard += [each.fact for each in turn.step.events if hears(each.audience, reader)]
            teller = Teller(heard, match.names, reader)
            story(teller, match.game.view(match.turns[end - 1].state, reader))
            assert all(passage.text for passage in teller.passages)


def two_lists_lead_to_offered_choices(match: Match) -> None:
    game = match.game
    for turn, seat, prompt in _questions(match.sample(1)):
        glance = game.glance and game.glance(game.view(turn.state, seat), match.names, prompt)
        if lists := glance and glance.lists:
            assert all(prompt.choice(part.choice) for part in (*lists.first, *lists.second))


def details_are_declared_and_survive_json(match: Match) -> None:
    for _, _, prompt in _questions(match.sample(3)):
        for details in filter(None, (choice.details for choice in prompt.choices)):
            assert type(details) in match.game.details_types
            assert _reloaded(details, type(details)) == details


def a_seed_repeats_its_match(match: Match) -> None:
    assert recorded(match.game, match.seats, match.options, match.seed).turns == match.turns


def every_bot_gives_an_offered_choice(match: Match) -> None:
    game = match.game
    for name, bot in game.bots.items():
        for turn, seat, prompt in _questions(match.sample(1 if game.searches(name) else 4)):
            view = game.view(turn.state, seat)
            assert prompt.choice(hurried(bot)(view, prompt, dice(turn.number)))


def an_imagined_state_is_legal_and_looks_the_same_to_its_reader(match: Match) -> None:
    game, varied = match.game, False
    if game.imagine is None:
        return
    for turn in match.sample(2):
        views = {reader: game.view(turn.state, reader) for reader in match.readers}
        for reader, view in views.items():
            state = game.imagine(view, match.content, dice(turn.number, reader))
            match.kit.check_invariants(state)
            assert game.view(state, reader) == view, f"reader {reader} would see another table"
            if reader in turn.prompts:
                assert game.prompts(state, match.names).get(reader) == turn.prompts[reader]
                assert [*views.values()].count(view) == 1, "a view must say whose it is"
            varied = varied or state != game.imagine(view, match.content, dice("again", reader))
    assert varied or not match.kit.redraw, "imagine always gives the same state"


def questions_asked_ahead_can_be_typed_told_apart_and_refused(match: Match) -> None:
    game = match.game
    for turn, seat in itertools.product(match.sample(2), range(match.seats)):
        view, asked = game.view(turn.state, seat), sitting(match, turn, seat)
        assert len({slug(question.labels[0]) for question, _ in asked}) == len(asked)
        for question, given in asked:
            prompt, occasion = question.prompt, question.occasion
            ids = [choice.id for choice in prompt.choices]
            assert len(set(ids)) == len(ids) > 1
            assert all(map(ID.fullmatch, (question.id, *ids)))
            assert LATER not in ids
            assert any(NO in (choice.id, *choice.aliases) for choice in prompt.choices)
            assert all(slug(each) not in ("", *MAIL_COMMANDS) for each in question.labels)
            assert all([prompt.question, *(choice.label for choice in prompt.choices)])
            assert game.orders is not None
            assert type(occasion) in game.orders.kinds
            assert _reloaded(occasion, type(occasion)) == occasion
            assert not any(occasion.check(view, each) for each in (LATER, *ids) if each != NO)
            assert game.orders.bot(view, question, given, dice(seat)) in (LATER, *ids)


def what_is_built_on_a_secret_is_named_as_if_it_were_not(match: Match) -> None:
    """Links and mail list orders by their first label."""
    for turn, seat in itertools.product(match.sample(2), range(match.seats)):
        view = match.game.view(turn.state, seat)
        blind = {each.id: each for each in occasions(match.game, turn.state, seat, Given())}
        for question, _ in sitting(match, turn, seat):
            if same := blind.get(question.occasion.id):
                assert same.ask(view, match.names).labels[0] == question.labels[0]
                assert same == question.occasion or question.occasion.built_on


def orders_can_be_worded_and_play_offered_choices_for_as_long_as_they_hold(match: Match) -> None:
    game = match.game
    for given_in, seat in itertools.product(match.sample(1), range(match.seats)):
        asked = sitting(match, given_in, seat)
        orders = _orders_of(asked)
        for turn in match.turns[given_in.number : given_in.number + 15]:
            if not (orders and turn.prompts and seat in game.playing(turn.state)):
                break
            view = game.view(turn.state, seat)
            orders = [each for each in orders if not each.occasion.check(view, each.choice)]
            assert all(each.occasion.ask(view, match.names).labels for each in orders)
            if prompt := turn.prompts.get(seat):
                followed = follow(Moment(view, prompt, Given(None, tuple(orders)), dice(seat)))
                assert followed.choice is None or prompt.choice(followed.choice)
                orders = [each for each in orders if each.id not in followed.spent]


def _orders_of(asked: list[tuple[Ahead, Given]]) -> list[Order]:
    """A sitting's orders. Its last question, which nothing was built on, gets its first choice."""
    if not asked:
        return []
    last, given = asked[-1]
    return [*given.orders, Order(last.occasion, last.prompt.choices[0].id)]


def a_game_with_orders_counts_its_rounds(match: Match) -> None:
    rounds = [match.game.round(turn.state) for turn in match.turns]
    assert rounds == sorted(rounds)
    assert match.game.orders is None or rounds[-1] > rounds[0], "its links would never expire"


CONFORMANCE: tuple[Callable[[Match], None], ...] = (
    a_match_ends_with_winners_and_scores_that_add_up,
    somebody_still_playing_is_asked_exactly_until_there_is_an_outcome,
    nothing_is_lost_or_made_up,
    choices_can_be_typed_and_told_apart_and_include_the_default,
    questions_put_to_several_seats_at_once_are_sealed,
    every_offered_choice_resolves,
    a_saved_state_loads_and_plays_on_the_same,
    views_survive_json_and_can_be_put_in_words,
    facts_are_declared_survive_json_and_can_be_told,
    a_readers_story_can_be_told_from_any_turn_on,
    two_lists_lead_to_offered_choices,
    details_are_declared_and_survive_json,
    a_seed_repeats_its_match,
    an_imagined_state_is_legal_and_looks_the_same_to_its_reader,
    every_bot_gives_an_offered_choice,
    questions_asked_ahead_can_be_typed_told_apart_and_refused,
    what_is_built_on_a_secret_is_named_as_if_it_were_not,
    orders_can_be_worded_and_play_offered_choices_for_as_long_as_they_hold,
    a_game_with_orders_counts_its_rounds,
)
