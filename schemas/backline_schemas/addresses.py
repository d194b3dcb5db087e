"""Reading mail addresses: in settings, in typed text, and in mail that comes in or goes out."""

from contextlib import suppress
from email.utils import getaddresses, unquote

from email_validator import SPECIAL_USE_DOMAIN_NAMES, validate_email

MAX_LENGTH = 254

# The library's documented switch. Only syntax is checked, and a club's own relay may serve .local.
SPECIAL_USE_DOMAIN_NAMES.clear()


def ascii_address(text: str, *, any_host: bool = True) -> str:
    """The address as it goes to a relay, or a `ValueError` that says what is wrong with it.

    `any_host` also allows a domain with no dot, such as `localhost`.
    """
    if len(text) > MAX_LENGTH:
        raise ValueError("The address is too long.")
    checked = validate_email(
        text,
        check_deliverability=False,
        allow_smtputf8=False,
        globally_deliverable=not any_host,
        test_environment=True,
    )
    return str(checked.ascii_email)


def split_mailbox(text: str) -> tuple[str, str]:
    """The name, which may be empty, and the unchecked address of `Ada <ada@example.org>`.

    The standard library would take an unquoted comma in the name for the start of another address.
    """
    name, _, address = text.strip().removesuffix(">").rpartition("<")
    return unquote(name.strip()), address.strip().removeprefix("mailto:")


def read_mailbox(text: str) -> tuple[str, str]:
    """Like `split_mailbox`, with the address checked by `ascii_address`."""
    name, address = split_mailbox(text)
    return name, ascii_address(address)


def addresses_in(header: str) -> list[str]:
    """Those that a received mail's header lists, in lower case. They are not checked."""
    # The library recurses into nested comments and groups.
    with suppress(RecursionError):
        return [address.lower() for _, address in getaddresses([header]) if "@" in address]
    return []
