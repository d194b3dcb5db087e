"""Redraw all that a reader may not know, and nothing that they are shown may change."""

import random
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from backline_games.game import Event, Prompt, hears
from backline_games.orders import Given
from backline_games.testing.matches import Match, Turn, dice, hurried, occasions


def redraws(match: Match) -> list[tuple[Turn, int | None, Any]]:
    """Turns and readers, each with a state that this reader can't tell from the turn's."""
    rng, redraw = random.Random(match.seed), match.kit.redraw
    assert redraw, "the secrecy suite needs a kit that can redraw"
    return [
        (turn, reader, redraw(turn.state, reader, rng))
        for turn in match.sample(3)
        for reader in match.readers
    ]


def a_redraw_is_another_legal_state(match: Match) -> None:
    redrawn = redraws(match)
    for _, _, other in redrawn:
        match.kit.check_invariants(other)
    assert any(other != turn.state for turn, _, other in redrawn), "redraw changes nothing"


def a_readers_view_prompt_panels_and_questions_ahead_hold_no_secrets(match: Match) -> None:
    def shown(state: object, reader: int | None) -> dict[str, object]:
        view = match.game.view(state, reader)
        prompts = match.game.prompts(state, match.names)
        ahead = occasions(match.game, state, reader, Given())
        prompt = None if reader is None else prompts.get(reader)
        return {
            "view": view,
            "prompt": prompt,
            "glance": match.game.glance and match.game.glance(view, match.names, prompt),
            "panels": match.game.panels(view, match.names),
            "ahead": [each.ask(view, match.names) for each in ahead],
            "playing": match.game.playing(state),
        }

    for turn, reader, other in redraws(match):
        assert shown(other, reader) == shown(turn.state, reader), f"a leak to reader {reader}"


def who_is_asked_and_the_subject_of_their_mail_hold_no_secrets(match: Match) -> None:
    def outline(prompts: Mapping[int, Prompt]) -> object:
        return {seat: (each.kind, each.topic, each.sealed) for seat, each in prompts.items()}

    for turn, _, other in redraws(match):
        assert outline(match.game.prompts(other, match.names)) == outline(turn.prompts)


def a_reader_hears_the_same_events_until_one_discloses_a_secret_on_purpose(match: Match) -> None:
    """Play the same answers on both states, and find the first event that differs.

    It must be a reveal, or meant for this reader alone, or one of the kit's `disclosures`. So a
    private fact that reaches another seat fails here. If none differs, the same people must be
    mailed and waited for.
    """

    def is_deliberate(event: Event, reader: int | None) -> bool:
        listed = type(event.fact) in match.kit.disclosures
        return event.reveal or event.audience == (reader,) or listed

    game, compared = match.game, 0
    for turn, reader, other in redraws(match):
        prompts = game.prompts(other, match.names)
        if not prompts or not all(prompts[seat].choice(id_) for seat, id_ in turn.answers.items()):
            continue
        steps = (
            match.turns[turn.number].step,
            game.resolve(other, turn.answers, dice(match.seed, turn.number)),
        )
        compared += 1
        heard = ([each for each in step.events if hears(each.audience, reader)] for step in steps)
        if differing := [pair for pair in zip_longest(*heard) if pair[0] != pair[1]]:
            events = [event for event in differing[0] if event]
            assert any(is_deliberate(event, reader) for event in events), events
        else:
            one, two = ([n for n in step.notices if hears(n.seats, reader)] for step in steps)
            assert one == two, f"reader {reader} would be mailed at another time"
            asked = [set(game.prompts(step.state, match.names)) for step in steps]
            assert asked[0] == asked[1], f"whom the table waits for next tells reader {reader}"
    assert compared, "no redrawn state took the same answers"


def what_tough_imagines_and_chooses_depends_on_its_view_alone(match: Match) -> None:
    game, imagine, searched = match.game, match.game.imagine, set()
    if imagine is None:
        return
    tough = hurried(game.bots["tough"])
    for turn, reader, other in redraws(match):
        if reader is None or not (prompt := turn.prompts.get(reader)):
            continue
        thoughts = []
        for state in (turn.state, other):
            view, luck = game.view(state, reader), dice(turn.number)
            imagined = imagine(view, match.content, luck)
            thoughts.append((imagined, prompt.kind in searched or tough(view, prompt, luck)))
        searched.add(prompt.kind)
        assert thoughts[0] == thoughts[1], f"a secret reaches the bot of seat {reader}"


SECRECY = (
    a_redraw_is_another_legal_state,
    a_readers_view_prompt_panels_and_questions_ahead_hold_no_secrets,
    who_is_asked_and_the_subject_of_their_mail_hold_no_secrets,
    a_reader_hears_the_same_events_until_one_discloses_a_secret_on_purpose,
    what_tough_imagines_and_chooses_depends_on_its_view_alone,
)
