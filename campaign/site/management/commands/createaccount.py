from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from campaign.accounts.forms import SignUpForm
from campaign.site.management.prompts import ask_password
from campaign.storage.prepare import prepare_data
from rules.refusal import Refused


class Command(BaseCommand):
    help = "Make an account, whether or not sign-up is open."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> str:
        prepare_data()
        form = SignUpForm({"username": name, "password": ask_password()})
        if form.is_valid() and (user := form.save()):
            return f"{user.username} can now sign in."
        raise Refused(f"Name: {form.errors['username'][0]}")
