from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from campaign.accounts import actions
from campaign.journal.change import changing
from campaign.people.models import Seat
from campaign.storage.prepare import prepare_data
from rules.refusal import Refused


class Command(BaseCommand):
    help = "Give a guest a new personal link, and print its path. It is for a GM whom no other GM can help."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", type=int, help="the number after /t/ in its address")
        parser.add_argument("name")

    def handle(self, *args: Any, campaign: int, name: str, **options: Any) -> str:
        prepare_data()
        guests = Seat.objects.filter(campaign=campaign, campaign__hidden_at=None, user=None, removed=False)
        seat = next((each for each in guests if each.name.casefold() == name.casefold()), None)
        if seat is None:
            raise Refused(f"Campaign {campaign} has no guest called “{name}”.")
        with changing(seat) as change:
            return actions.reissue_link(change, seat)
