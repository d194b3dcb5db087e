"""Writing a person's daily digest: a line and a link for each match that has something for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from backline_games.words import counted, listed
from backline_matches.core.rules.clock import answer_by
from backline_matches.host import Host
from backline_matches.model import addresses
from backline_matches.model.match import Match
from backline_matches.model.times import DAY, in_words
from backline_matches.orders.rules import ahead
from backline_matches.play.service.briefing import last_day, situation, zone_of
from backline_schemas.records.people import Person
from backline_worker.notifications.rendering import Draft
from backline_worker.notifications.seat_mail import news_for

MAX_MATCHES = 25


@dataclass(frozen=True, slots=True)
class Item:
    title: str
    others: str
    news: str
    deadline: str | None
    """Set if the match waits for this person."""
    url: str


def is_awaited(match: Match, number: int) -> bool:
    return match.record.status == "active" and number in match.waiting_for


def seats_to_list(seats: Sequence[tuple[Match, int]]) -> list[tuple[Match, int]]:
    """Those with a question or news, the nearest deadline first."""

    def urgency(seat: tuple[Match, int]) -> tuple[bool, float]:
        return not is_awaited(*seat), answer_by(seat[0]) or 0

    due = [(m, n) for m, n in seats if is_awaited(m, n) or m.seats[n].mail.queued]
    return sorted(due, key=urgency)[:MAX_MATCHES]


def digest_draft(host: Host, person: Person, seats: Sequence[tuple[Match, int]]) -> Draft:
    items = [_item(host, match, number) for match, number in seats]
    waiting = sum(item.deadline is not None for item in items)
    summary = f"{counted(waiting, 'turn')} waiting" if waiting else "no turn is waiting"
    today = in_words(host.now(), person.time_zone or "UTC").partition(",")[0]
    serials = sum(match.seats[number].mail.serial for match, number in seats)
    return Draft(
        id=f"digest.{addresses.person_id(person.address)}.{int(host.now() // DAY)}.{serials}",
        subject=f"Your matches on {today}: {summary}",
        template="digest",
        values={"heading": summary.capitalize(), "today": today, "items": items},
    )


def _item(host: Host, match: Match, number: int) -> Item:
    seat, deadline = match.seats[number], answer_by(match)
    prompt = match.prompt(number) if is_awaited(match, number) else None
    queued = news_for(host, match, number)
    news = [f"{queued.headline}."] if queued.headline else []
    news += queued.lines
    upcoming = ahead.next_question(match, number)
    news.append(prompt.question if prompt else situation(match))
    if upcoming:
        news.append(f"You can answer ahead: {upcoming.prompt.question}")
    zone = zone_of(host, match, number)
    news += filter(None, [last_day(match, zone)])
    link = host.urls.play(match, number, match.record.turn)
    return Item(
        title=match.full_title,
        others=listed(other.name for other in match.seats if other is not seat),
        news=" ".join(news),
        deadline=in_words(deadline, zone) if prompt and deadline else None,
        url=f"{link}?question={upcoming.id}" if upcoming else link,
    )
