from campaign.live.screens import Panel, Screen
from campaign.people import access
from rules.scum.perks import Does
from sheets.characters.models import ROSTER
from sheets.scum.models.rolls import GROUP
from sheets.scum.sheet.lookup import crew_sheets
from sheets.scum.teamwork.actions import open_group, rolls_of


def group_panel(screen: Screen) -> Panel:
    def context() -> dict[str, object]:
        group = open_group(screen.campaign)
        if group is None or not group.running:
            return {"group": None}
        rolls, leader = rolls_of(group.id), group.leader
        rolled = {each.sheet_id for each in rolls}
        free = (each for each in crew_sheets(screen.campaign) if each.pk not in rolled and not each.away)
        return {
            "group": group,
            "rolls": rolls,
            "joiners": [each for each in free if access.may_act_for(screen.seat, each.character.owner_id)],
            "leads": access.may_act_for(screen.seat, leader.character.owner_id),
            "toggles": leader.perks.at(group.action).offered(Does.SHARED_SIXES),
        }

    return Panel("group", "scum/group.html:group", {GROUP, ROSTER}, context)
