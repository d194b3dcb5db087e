"""A person's API keys. One creates matches in their name, and reads and mints for their seats."""

from backline_matches import keys
from backline_matches.creating import new_id
from backline_matches.host import Host
from backline_matches.tokens import Purpose
from backline_schemas import typed_text
from backline_schemas.person_record import ApiKey, Person
from backline_schemas.refusals import Refusal

MOST_KEYS = 10
_API_KEY = Purpose("k")


def mint(host: Host, address: str, label: str) -> str:
    """The key's text, which is shown this once. The caller has had a fresh confirmation by mail."""
    key = ApiKey(new_id(), typed_text.one_line(label, typed_text.MAX_NAME, "label"), host.now())

    def add(person: Person) -> None:
        if len(person.api_keys) >= MOST_KEYS:
            detail = f"You can have {MOST_KEYS} keys. Revoke one first."
            raise Refusal("invalid", detail, field="label")
        person.api_keys += (key,)

    host.people.change(address, add)
    return host.keyring.seal(_API_KEY, keys.person_id(address), key.id)


def revoke(host: Host, address: str, key_id: str) -> None:
    def remove(person: Person) -> None:
        person.api_keys = tuple(key for key in person.api_keys if key.id != key_id)

    host.people.change(address, remove)


def owner(host: Host, token: str) -> Person | None:
    fields = host.keyring.open(_API_KEY, token)
    person = host.people.find(fields[0]) if fields else None
    if fields and person and any(key.id == fields[1] for key in person.api_keys):
        return person
    return None
