"""Deleting an account. It takes nothing away from anyone else."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from campaign.accounts.erasing import clear_rows, hide_for_good, take_turn
from campaign.accounts.links import new_personal_link
from campaign.journal.change import Change, changing
from campaign.people.models import Seat, User
from rules.refusal import Refused


@dataclass(frozen=True)
class SeatOutcome:
    """What becomes of one of an account's seats."""

    seat: Seat
    heirs: list[Seat]  # who could take over a campaign that it created, likeliest first

    @property
    def ends_campaign(self) -> bool:
        return self.seat.is_creator and not self.heirs


def seat_outcomes(user: User) -> list[SeatOutcome]:
    seats = user.seats.filter(removed=False).select_related("campaign").order_by("campaign_id")
    return [SeatOutcome(seat, _heirs(seat) if seat.is_creator else []) for seat in seats]


def _heirs(creator: Seat) -> list[Seat]:
    others = creator.campaign.seats.filter(removed=False).exclude(id=creator.id)
    return sorted(others, key=lambda seat: (not seat.is_gm, seat.user_id is None, seat.id))


def link_heirs(user: User, heir_ids: Collection[int], unlinked: Collection[int]) -> list[tuple[Seat, str]]:
    """Give a personal link to each chosen heir who has neither one nor an account.

    The `unlinked` had none when the form was drawn, so theirs is from a tap whose answer was never seen.
    """
    chosen = (heir for outcome in seat_outcomes(user) for heir in outcome.heirs if heir.id in heir_ids)
    guests = (heir for heir in chosen if not heir.user_id)
    return [(heir, new_personal_link(heir)) for heir in guests if heir.id in unlinked or not heir.link_hash]


def delete_account(user: User, heir_ids: Collection[int], ending_ids: Collection[int]) -> None:
    """The ids are what the person agreed to: the seats that take over, and the campaigns that go."""
    for campaign_id in _part_with_everything(user, heir_ids, ending_ids):
        clear_rows(campaign_id)


@transaction.atomic
def _part_with_everything(user: User, heir_ids: Collection[int], ending_ids: Collection[int]) -> list[int]:
    """Gives the campaigns that have ended."""
    ended = []
    for campaign_id in user.seats.order_by("campaign_id").values_list("campaign_id", flat=True):
        take_turn(campaign_id)
    for outcome in seat_outcomes(user):
        seat, heir = outcome.seat, next((each for each in outcome.heirs if each.id in heir_ids), None)
        if outcome.ends_campaign and seat.campaign_id in ending_ids:
            hide_for_good(seat.campaign_id)
            ended.append(seat.campaign_id)
        elif heir or not seat.is_creator:
            _leave(seat, heir)
        else:
            raise Refused(
                f"Nothing was deleted, because the people at {seat.campaign.name} have changed. "
                "Read this page again, then confirm."
            )
    user.seats.update(user=None, link_hash="")
    User.objects.filter(id=user.id).delete()
    return ended


def _leave(seat: Seat, heir: Seat | None) -> None:
    """These saves go round the journal's records, so that no undo can take them back."""
    with changing(seat) as change:
        Seat.objects.filter(id=seat.id).update(
            removed=True, is_gm=False, is_creator=False, epoch=seat.epoch + 1
        )
        change.stamp("seats")
        change.say(f"{seat.name} deleted their account and left the table. Their characters stay")
        if heir:
            _hand_over(change, heir)


def _hand_over(change: Change, heir: Seat) -> None:
    Seat.objects.filter(id=heir.id).update(is_gm=True, is_creator=True)
    # Undoing an old change to this seat could leave the table without a GM.
    about_heir = change.campaign.entries.filter(rows__model=Seat._meta.label_lower, rows__row_id=heir.id)
    for entry in set(about_heir):
        entry.undoable = False
        change.touch(entry, "undoable")
    change.say(f"{heir.name} now runs the campaign")
