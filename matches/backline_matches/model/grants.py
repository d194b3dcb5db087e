"""What a record lets others do, as short names. A change that takes one away is a revocation.

No name holds a secret or an address.
"""

import hashlib

from backline_schemas.records.hooks import Chat
from backline_schemas.records.match import MatchRecord
from backline_schemas.records.people import ApiKey, Person
from backline_schemas.records.season import SeasonRecord
from backline_schemas.records.seat import Seat

MAIL_SWITCHES = ("unsubscribed", "refuses_invitations", "complained", "summaries", "plain_receipts")
"""Each counts in both positions, so that mail that was turned on again stays on."""
MAIL_CHOICES = frozenset(f"{switch}:{on}" for switch in MAIL_SWITCHES for on in (True, False))
HELD_BY_PERSON = ("sessions", "address_links", "other_senders")


def name(kind: str, *parts: object) -> str:
    return ":".join(map(str, (kind, *parts)))


def hashed(kind: str, text: str) -> str:
    return name(kind, hashlib.sha256(text.encode()).hexdigest()[:16])


def of_person(person: Person) -> frozenset[str]:
    found = {name(switch, getattr(person, switch)) for switch in MAIL_SWITCHES}
    found |= {hashed(field, each) for field in HELD_BY_PERSON for each in getattr(person, field)}
    found |= {name("api-key", key.id) for key in person.api_keys}
    found |= {of_key_webhook(key) for key in person.api_keys if key.webhook}
    found.update(of_chat(person.chat))
    if person.session_key:
        found.add(hashed("session-key", person.session_key))
    return frozenset(found)


def of_key_webhook(key: ApiKey) -> str:
    return hashed(f"webhook:{key.id}", key.webhook.url if key.webhook else "")


def of_match(record: MatchRecord) -> frozenset[str]:
    found = of_chat(record.chat)
    for number, seat in enumerate(record.seats):
        found.append(of_holder(number, seat))
        found += [of_key(number, seat, key) for key in seat.auth.keys]
        found += [of_webhook(number, seat, key) for key in seat.auth.webhooks]
    return frozenset(found)


def of_holder(number: int, seat: Seat) -> str:
    return f"holder:{number}:{len(seat.seating.predecessors)}"


def of_key(number: int, seat: Seat, key: int) -> str:
    return f"key:{number}:{seat.auth.generation}:{key}"


def of_webhook(number: int, seat: Seat, key: int) -> str:
    return hashed(f"webhook:{number}:{key}", seat.auth.webhooks[key].url)


def of_season(record: SeasonRecord) -> frozenset[str]:
    members = (f"member:{n}" for n, each in enumerate(record.members) if each.status != "removed")
    return frozenset([*members, *of_chat(record.chat), *(["open"] if record.open else [])])


def of_chat(chat: Chat | None) -> list[str]:
    return [hashed("chat", chat.url)] if chat else []
