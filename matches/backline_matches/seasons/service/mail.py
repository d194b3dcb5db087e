"""A season's mail: invitations, and its news with the standings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from typing import Any

import msgspec

from backline_games.words import counted, listed
from backline_matches.core.rules.results import ordinal
from backline_matches.host import Host
from backline_matches.invitations.rules import (
    answer_buttons,
    invitation_heading,
    inviter_name,
    no_more_mail,
    usual_length,
    with_sender,
)
from backline_matches.invitations.service import knows_inviter
from backline_matches.notifications.store import notify_address, queue_note
from backline_matches.seasons.rules.creation import GATHERING_SECONDS
from backline_matches.seasons.rules.season import News, Season
from backline_matches.seasons.rules.standings import (
    FINAL_TIE,
    Ranking,
    champions,
    rounded,
    split_by_opponents,
    standings,
    was_final_tied,
)
from backline_matches.store.transaction import Transaction
from backline_schemas.events import span
from backline_schemas.records.notifications import Action, Wording
from backline_schemas.records.season import SEASON

MAX_ROWS = 20


@dataclass(frozen=True, slots=True)
class Bulletin:
    """A change's news in words. It holds only what anyone who may see the season may know."""

    headline: str
    paragraphs: tuple[str, ...]
    standings: list[Ranking]


def queue_mail(tx: Transaction, season: Season) -> None:
    """All that a change to the season has caused."""
    for address, notification in season.mail:
        queue_note(tx, address, notification, season=season.id)
    for address in season.invited_addresses:
        notify_address(tx, address, "season-invitation", season=season.id)
    if season.news:
        # The first round's own matches tell the members that it has begun.
        to_members = season.over or any(news.kind == "round-ended" for news in season.news)
        # A champion may have withdrawn.
        numbers = [*season.playing, *champions(season.record)] if to_members else []
        members = [season.members[number].address for number in numbers]
        news = [astuple(each) for each in season.news]
        for address in dict.fromkeys(filter(None, [season.record.organiser, *members])):
            notify_address(tx, address, "season-news", season=season.id, news=news)


def bulletin_of(season: Season) -> Bulletin | None:
    """All of a change's news as one bulletin: a round's end usually starts the next."""
    if not season.news:
        return None
    # Later rounds may have results by the time that it is told.
    last = max((news.round for news in season.news if news.kind == "round-ended"), default=0)
    rounds = season.record.rounds[:last]
    then = SEASON.encode(msgspec.structs.replace(season.record, rounds=rounds))
    table = _standings_of(then) if last else []
    sentences = [_sentence(season, news) for news in season.news]
    ended = season.news[-1].kind in ("finished", "abandoned") or not last
    headline = sentences[-1] if ended else f"Standings after round {season.news[0].round}"
    sentences += _explanations(season)
    if was_final_tied(table):
        sentences.append(FINAL_TIE)
    if split_by_opponents(table):
        sentences.append("Ties go to whoever met the stronger opponents.")
    return Bulletin(headline.rstrip("."), tuple(sentences), table)


@lru_cache(maxsize=8)
def _standings_of(saved: bytes) -> list[Ranking]:
    """Worked out once for all the members' mails, whose cost would otherwise grow as a square."""
    return standings(SEASON.decode(saved))


def _explanations(season: Season) -> Iterator[str]:
    record = season.record
    for news in season.news:
        about = record.rounds[news.round - 1] if news.round else None
        if about and news.kind == "round-started":
            yield from filter(None, [season.draw_in_words(about)])
        elif about and about.final and not about.tables[0].result:
            yield "The organiser voided the final."
        elif about and (void := sum(not table.result for table in about.tables)):
            yield f"The organiser voided {counted(void, 'table')}, where nobody gets points."
        elif news.kind == "abandoned" and not record.rounds and season.uptime >= record.expires_at:
            yield f"It had not started after {span(GATHERING_SECONDS)}. It can be set up anew."
        elif news.kind == "finished" and len(record.rounds) < record.round_count + record.final:
            yield "It ends early, as fewer than two members are left."


def _sentence(season: Season, news: News) -> str:
    if news.kind == "round-started" and (begun := season.record.rounds[news.round - 1]).final:
        finalists = listed(map(season.name_of, begun.tables[0].members))
        return f"The final has begun, between {finalists}."
    if news.kind == "round-started":
        return f"{season.round_name(news.round).capitalize()} has begun."
    if news.kind == "round-ended":
        return f"{season.round_name(news.round).capitalize()} is over."
    if news.kind == "abandoned":
        return "The season is called off."
    return title_in_words(season)


def title_in_words(season: Season) -> str:
    names = [season.name_of(member) for member in champions(season.record)]
    if len(names) > 3:
        return f"The season ends with {len(names)} members level at the top."
    return (
        f"The season is won by {listed(names)}." if names else "The season ends with no champion."
    )


def word_invitation(host: Host, season: Season, number: int) -> Wording:
    record, game, member = season.record, season.game, season.members[number]
    address, link = member.address or "", host.urls.season_member(season.record, number)
    actions = answer_buttons("season", link, preselect=host.people.get(address).preselect)
    called = f", “{season.title}”" if knows_inviter(host, record, address) else ""
    length = usual_length(game, record.options, record.turn_seconds)
    days = record.round_days
    lines = (
        f"{inviter_name(record)} invites you to a season of {game.title}{called}. {game.blurb}",
        f"It has {season.length}, with one match for you in each round. Matches are played by "
        f"mail, with {span(record.turn_seconds)} for each turn."
        + (f" A match usually takes {length}." if length else "")
        + (f" A round is stopped after {counted(days, 'day')}." if days else ""),
        f"You accept once, and can withdraw at any time. {no_more_mail(member.invitation)}",
    )
    heading = invitation_heading(f"to a season of {game.title}", member.invitation)
    reply_to = host.reply_addresses.for_member(record, number)
    return Wording(with_sender(heading, record), lines, actions=actions, reply_to=reply_to)


def word_news(host: Host, season: Season, address: str, news: Iterable[Sequence[Any]]) -> Wording:
    """The link is no credential, since standings get forwarded."""
    season = replace(season, news=[News(*each) for each in news])
    bulletin = bulletin_of(season)
    assert bulletin
    number = season.member_at(address)
    shown = [r for at, r in enumerate(bulletin.standings) if at < MAX_ROWS or r.member == number]
    return Wording(
        f"{season.full_title}: {bulletin.headline}",
        (" ".join(bulletin.paragraphs), *_own_part(season, bulletin, number)),
        tuple(standing_line(season, row) for row in shown),
        (Action("See the season", host.urls.season(season.id)),),
    )


def _own_part(season: Season, bulletin: Bulletin, number: int | None) -> Iterator[str]:
    for row in bulletin.standings:
        if row.member == number and row.played:
            is_shared = sum(each.rank == row.rank for each in bulletin.standings) > 1
            yield f"You are {'joint ' * is_shared}{ordinal(row.rank)} of {len(bulletin.standings)}."
    # By the time that it is sent, the round that it announces may be over.
    if News("round-started", len(season.record.rounds)) not in season.news:
        return
    table = season.table_of(number)
    if number in season.record.rounds[-1].drawn:
        yield f"You {'won' if table else 'lost'} that lot."
    if table and table.result is None:
        others = [season.name_of(each) for each in table.members if each != number]
        yield f"You play {listed(others)}. That match sends its own mail."


def standing_line(season: Season, row: Ranking) -> str:
    score = f"{rounded(row.points):g} points, {counted(row.wins, 'win')}"
    final = f", {ordinal(row.final_rank)} in the final" if row.final_rank else ""
    notes = " (forfeit)" * row.forfeited_final + ", taken out" * row.barred
    return f"{ordinal(row.rank)} {season.members[row.member].name}: {score}{final}{notes}"
