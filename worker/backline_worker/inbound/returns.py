"""Bounces and complaints."""

from functools import partial

from backline_matches.host import Host
from backline_matches.mail import mail_settings, mail_timing
from backline_matches.play import outbox
from backline_schemas.person_record import Person
from backline_worker.reading import Kind


def record(host: Host, person_id: str, kind: Kind, at: float) -> None:
    """Harmless to repeat."""
    person = host.people.find(person_id)
    if person is None:
        return

    def score(person: Person) -> None:
        if kind is Kind.COMPLAINT:
            person.complained = True
        else:
            mail_timing.score_bounce(person, at)

    host.people.change(person.address, score)
    if kind is Kind.BOUNCE:
        tell_organiser = partial(outbox.mark_unreachable, cause="has bounced")
        mail_settings.change_seats(host, person.address, tell_organiser)


def forgive_bounces(host: Host, address: str) -> None:
    """A reply shows that the mailbox works."""

    def forget(person: Person) -> None:
        person.bounces = ()

    if host.people.get(address).bounces:
        host.people.change(address, forget)
