"""What a restore does to a match: its random mark, and what its players are told."""

import secrets

from backline_matches.model.match import Match
from backline_matches.model.restores import MIN_MARK
from backline_matches.notifications.rules import outbox
from backline_schemas.records.match import MatchRecord, Restore

_MAX_MARK = 10_000_000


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
    time = record.restores[-1].backup_at
    for number, seat in enumerate(match.seats):
        zone = seat.time_zone or record.time_zone
        if seat.standing == "invited":
            outbox.notify(match, number, "restored-invitation", time=time, zone=zone)
        elif record.status == "active" and number in match.waiting_for:
            # Sending it starts the turn's time afresh.
            outbox.notify(match, number, "question")
        kind = "restored-in-play" if match.started else "restored"
        outbox.notify(match, number, kind, time=time, zone=zone)
    if all(seat.address != record.organiser for seat in match.seats):
        outbox.notify_organiser(match, "organiser-restored", time=time, zone=record.time_zone)
    return True
