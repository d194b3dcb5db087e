"""What a restore does to a match: its random mark, and what its players are told."""

import secrets

from backline_matches.model.match import Alert, Match
from backline_matches.model.restores import MIN_MARK
from backline_matches.model.times import in_words
from backline_matches.notifications.rules import outbox
from backline_schemas.records.match import MatchRecord, Restore

_MAX_MARK = 10_000_000
LOST_SUBJECT = "A match of yours has been lost"


def note_restore(record: MatchRecord, backup_at: float, now: float) -> None:
    mark = MIN_MARK + secrets.randbelow(_MAX_MARK - MIN_MARK)
    sequences = () if record.over else tuple(seat.play.sequence for seat in record.seats)
    record.restores += (Restore(mark, backup_at, now, record.turn, sequences),)
    for seat in record.seats:
        seat.auth.keys_minted += mark
        # A mail program hides a mail whose Message-ID it has seen.
        seat.mail.serial += mark


def tell_players(match: Match) -> bool:
    """Mail every player, as it is not known who had moved. False if there is nobody to mail."""
    record = match.record
    if match.over or not (record.organiser or any(seat.address for seat in match.seats)):
        return False
    headline, backup_at = "The match went back to a backup", record.restores[-1].backup_at
    undone = (
        "If you have moved, answered ahead or changed anything since then, that is undone, and "
        "you need to do it again. Links in mail sent since then may no longer work."
    )
    seen = "Players may have seen cards or bids that are now secret again."
    for number, seat in enumerate(match.seats):
        first = went_back("match", backup_at, seat.time_zone or record.time_zone)
        lines = (first, undone, seen) if match.started else (first, undone)
        if seat.standing == "invited":
            again = "If you have answered this invitation since then, answer it again."
            outbox.queue_mail(match, number, "invitation", lines=(first, again))
        elif record.status == "active" and number in match.waiting_for:
            # Sending it starts the turn's time afresh.
            outbox.queue_mail(match, number, "question")
        outbox.queue_mail(match, number, "news", headline, lines=lines)
    if all(seat.address != record.organiser for seat in match.seats):
        first = went_back("match", backup_at, record.time_zone)
        match.alerts.append(Alert(headline, f"{first} {undone}"))
    return True


def match_is_lost(backup_at: float, zone: str) -> str:
    return (
        f"{went_back('server', backup_at, zone)} A match of yours was created after that, so it is "
        "gone, and its links no longer work. Its organiser can create it again."
    )


def went_back(what: str, backup_at: float, zone: str) -> str:
    return (
        f"This {what} has been restored from a backup, as it stood on {in_words(backup_at, zone)}."
    )
