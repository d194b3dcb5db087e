"""The RQ jobs, one for each lane. Each is harmless to run twice, or when nothing is due."""

from backline_matches.lanes import MAIL, TURNS
from backline_worker import advancing, shift
from backline_worker.mail import delivery


def advance_matches() -> None:
    work = shift.current.get()
    for match_id in work.due(TURNS, batch=16):
        advancing.advance_match(work.host, match_id)


def send_mail() -> None:
    work = shift.current.get()
    # One at a time, as a slow relay could outlast the lease on the rest of a batch.
    for item in work.due(MAIL, batch=1):
        delivery.deliver(work.host, work.relay, item)
