"""Mail addresses as identities."""

import hashlib

_GMAIL = ("gmail.com", "googlemail.com")
_ICLOUD = ("icloud.com", "me.com", "mac.com")


def person_id(address: str) -> str:
    """Stands for an address in keys and tokens, so that no typed text gets into either."""
    return hashlib.sha256(address.lower().encode()).hexdigest()[:32]


def mailbox_id(address: str) -> str:
    """The same for every tag and known spelling of one mailbox."""
    return person_id(_mailbox(untagged(address)))


def untagged(address: str) -> str:
    """`ada@example.org` for `ada+games@example.org`: the mailbox that its mail goes to."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0] or local}@{domain}"


def may_send_for(sender: str, address: str) -> bool:
    """Whether mail from `sender` comes from the mailbox of `address`.

    People who give a tagged address seldom can send from it, so its tag may be left out.
    """
    return _mailbox(sender) in (_mailbox(address), _mailbox(untagged(address)))


def _mailbox(address: str) -> str:
    """Gmail ignores dots, and both it and Apple give one mailbox several domains."""
    local, _, domain = address.lower().rpartition("@")
    if domain in _GMAIL:
        return f"{local.replace('.', '')}@{_GMAIL[0]}"
    return f"{local}@{_ICLOUD[0] if domain in _ICLOUD else domain}"
