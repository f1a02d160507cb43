"""Asking for a new password on the command line."""

import sys
from getpass import getpass

from django.core.exceptions import ValidationError

from campaign.accounts.forms import NewPassword
from rules.refusal import Refused


def ask_password() -> str:
    """Twice on a terminal. A script gives it once, as a line of standard input."""
    password = _from_terminal() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    try:
        return str(NewPassword().clean(password))
    except ValidationError as error:
        raise Refused(f"Password: {error.messages[0]}") from None


def _from_terminal() -> str:
    try:
        password, again = getpass("New password: "), getpass("Again: ")
    except (EOFError, KeyboardInterrupt):
        raise Refused("Stopped. Nothing was changed.") from None
    if password != again:
        raise Refused("The two passwords differ. Nothing was changed.")
    return password
