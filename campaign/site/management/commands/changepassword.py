from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from campaign.accounts import passwords
from campaign.people.models import User
from campaign.site.management.prompts import ask_password
from campaign.storage.prepare import prepare_data
from rules.refusal import Refused


class Command(BaseCommand):
    help = "Set an account's password, sign it out everywhere, and lift any lock on signing in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> str:
        prepare_data()
        try:
            user = User.objects.get_by_natural_key(User.normalize_username(" ".join(name.split())))
        except User.DoesNotExist:
            raise Refused(f"No account is called “{name}” on the site in {settings.DATA_DIR}.") from None
        passwords.replace(user, ask_password())
        return f"{user.username} has a new password, and is signed out everywhere."
