from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts.erasing import erase_campaign
from campaign.games import Game
from campaign.inputs import limits
from campaign.journal.change import Change, changing
from campaign.packs.actions import land
from campaign.packs.planning import Plan
from campaign.packs.staging import staged
from campaign.people import access
from campaign.people.models import Campaign, Seat, User, new_token
from rules.packs import Pack
from rules.refusal import Refused

REMOVED = "You were removed from this table. A GM can bring you back from the People page."


@transaction.atomic
def create_campaign(
    name: str,
    game: Game,
    gm_name: str,
    user: User | None = None,
    rulebook: Collection[str] = (),
    options: Mapping[str, str] | None = None,
) -> Seat:
    """A new table, and its creator's seat. Only a sample table has no account behind it."""
    expires = None if user else timezone.now() + timedelta(hours=limits.SAMPLE_HOURS)
    campaign = Campaign.objects.create(
        name=name, game_id=game.id, rulebook=sorted(rulebook), is_sample=user is None, expires=expires
    )
    game.set_up(campaign, {each.id: next(iter(each.choices)) for each in game.options} | dict(options or {}))
    return Seat.objects.create(campaign=campaign, user=user, name=gm_name, is_gm=True, is_creator=True)


def start_with(creator: Seat, packs: Iterable[Pack]) -> None:
    """A new campaign has all of its packs, or is not made."""
    try:
        for pack in packs:
            with staged(Plan(pack, creator.campaign)) as copy, changing(creator) as change:
                land(change, copy.id, None)
    except Refused:
        erase_campaign(creator.campaign_id)
        raise


def join(campaign: Campaign, name: str, user: User | None = None) -> Seat:
    seat = Seat(campaign=campaign, user=user, name=name)
    with changing(seat) as change:
        if namesake := seat.namesake():
            way_back = (
                "sign in" if namesake.user_id else "open your personal link, or ask the GM for a new one"
            )
            raise Refused(
                f"Someone at this table is already called {name}. If that is you, {way_back}. "
                "Otherwise choose another name."
            )
        seat.check_limits({"removed"})
        if user and campaign.seats.filter(user=user).exists():
            raise Refused(REMOVED)
        seat.save()
        change.stamp("seats")
        change.say(f"{name} joined the table")
    return seat


def attach(seat: Seat, user: User) -> None:
    with changing(seat) as change:
        Seat.objects.filter(id=seat.id, user=None).update(user=user)
        change.stamp("seats")


def rename(change: Change, seat: Seat, name: str) -> None:
    was = seat.name
    if change.update(seat, name=name):
        change.say(f"{was} is now called {name}")


def set_role(change: Change, seat: Seat, *, is_gm: bool) -> None:
    if change.update(seat, is_gm=is_gm):
        change.say(f"{seat.name} is now {'a GM' if is_gm else 'a player'}")


def set_removed(change: Change, seat: Seat, *, removed: bool) -> None:
    """A removed player's characters stay at the table."""
    if change.update(seat, removed=removed):
        change.say(f"{seat.name} {'was removed from' if removed else 'is back at'} the table")


def replace_invite(change: Change) -> None:
    change.campaign.invite = new_token()
    change.campaign.save(update_fields=["invite"])


def reissue_link(change: Change, seat: Seat) -> str:
    """A new link for a guest who lost theirs. Every device that holds the seat loses it."""
    seat.epoch += 1
    seat.save(update_fields=["epoch"])
    change.stamp("seats")
    change.say(f"{seat.name} was given a new personal link", audience=access.with_gms(seat.id))
    return links.new_personal_link(seat)
