"""Holding Undo, Redo and Amend to what each game says that play guarantees."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass

from django.db.models import Q

from campaign.journal.blockers import setting
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat


@dataclass(frozen=True)
class Breach:
    """One way in which a table is not as play could have left it.

    Edit mode can make any of them, so only a change that brings a new one, or a larger one, is at fault.
    """

    key: Hashable  # which guarantee, and whose: ("load", 7)
    reason: str  # a sentence on what would be wrong: "Juno would carry 6 load, with a limit of 3."
    rests_on: Collection[tuple[Journalled, Collection[str]]]  # rows and their fields; no fields means any
    size: int = 1
    audience: str = access.EVERYONE  # who may read the reason

    def reason_for(self, seat: Seat) -> str:
        return self.reason if access.may_see(seat, self.audience) else ""

    @property
    def records(self) -> Q:
        """Picks the journal's records of what it rests on."""
        picked = Q(pk__in=())
        for row, fields in self.rests_on:
            columns = row.columns(fields) or row.columns(each.name for each in row._meta.concrete_fields)
            picked |= Q(model=row._meta.label_lower, row_id=row.pk) & setting(columns)
        return picked


class GuaranteeCheck:
    """Made before a change, it tells afterwards what the change broke."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._sizes = {each.key: each.size for each in self._breaches()}

    def new_breaches(self) -> Iterator[Breach]:
        return (each for each in self._breaches() if each.size > self._sizes.get(each.key, 0))

    def _breaches(self) -> list[Breach]:
        campaign = Campaign.objects.get(id=self._campaign_id)
        return list(campaign.game.breaches(campaign))
