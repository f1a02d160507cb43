"""The party's row, and its story points."""

from django.db.models import QuerySet

from campaign.genesys.models import Party
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept_rows
from rules.genesys.entries import SETTINGS, Skill
from rules.refusal import Refused

MOST_POINTS = 60


@kept_rows
def _party(campaign_id: int) -> QuerySet[Party]:
    return Party.objects.filter(pk=campaign_id)


def party_of(campaign: Campaign) -> Party:
    return access.one(_party(campaign.id), "party")


def no_points(*, gm: bool) -> str:
    return "The GM has no story points." if gm else "The players have no story points."


def set_points(change: Change, party: Party, players: int, gm: int, why: str) -> None:
    if change.update(party, player_points=players, gm_points=gm):
        change.say(f"Story points: players {players}, GM {gm} ({why})")


def spend_points(change: Change, party: Party, why: str, *, players: int = 0, gm: int = 0) -> None:
    """What one side spends crosses to the other."""
    for side_is_gm, spent in ((False, players), (True, gm)):
        if spent > party.points(gm=side_is_gm):
            raise Refused(no_points(gm=side_is_gm))
    if players and players == gm:
        change.say(f"Story points: {players} crosses each way ({why})")
    set_points(change, party, party.player_points - players + gm, party.gm_points - gm + players, why)


def set_setting(change: Change, party: Party, setting: str, *, magic: bool) -> None:
    if change.update(party, setting=setting, magic=magic):
        change.say(f"The setting is now {SETTINGS[setting].lower()}, {'with' if magic else 'without'} magic")


def set_knowledge(change: Change, party: Party, skill: Skill) -> None:
    if change.update(party, knowledge=skill.id):
        change.say(f"Spells now count ranks in {skill.name}")
