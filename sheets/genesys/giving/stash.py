"""The party's stash and purse: a sheet that holds only items and money, made when it is first needed."""

from django.db.models import QuerySet

from campaign.journal.change import Change
from campaign.live.screens import Panel, Screen
from campaign.people.models import Campaign
from campaign.state.reading import kept_row
from rules.genesys.effects import Characteristic
from rules.genesys.hero import STASH
from sheets.characters.lookup import sheets_at
from sheets.characters.models import ROSTER, topics_for
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import played_by


@kept_row
def _stash(campaign_id: int) -> QuerySet[Sheet]:
    return sheets_at(Sheet, campaign_id).filter(kind=STASH)


def stash_of(campaign: Campaign) -> Sheet | None:
    return _stash(campaign.id)


def needed_stash(change: Change) -> Sheet:
    """An empty one says the same as none, so making it is no change."""
    if stash := stash_of(change.campaign):
        return stash
    creator = change.campaign.seats.get(is_creator=True)
    character = change.campaign.characters.create(owner=creator, name="The party stash", shared=True)
    numbers = dict.fromkeys((*map(str, Characteristic), "wound_base", "strain_base"), 1)
    change.stamp(ROSTER)
    return Sheet.objects.create(character=character, kind=STASH, archetype="Stash", **numbers)


def stash_panel(screen: Screen) -> Panel:
    stash = stash_of(screen.campaign)

    def context() -> dict[str, object]:
        own = [] if screen.seat.is_gm else played_by(screen.seat)
        return {"stash": stash, "taker": own[0] if len(own) == 1 else None}

    return Panel(
        "stash", "genesys/giving.html:stash", {ROSTER, *(topics_for(stash.pk) if stash else ())}, context
    )
