from campaign.live.screens import Panel, Screen, TableState
from campaign.people import access
from rules.scum.perks import Does
from sheets.characters.models import ROSTER
from sheets.scum.models import Group, Roll
from sheets.scum.models.rolls import GROUP
from sheets.scum.sheet.lookup import load_crew_sheets
from sheets.scum.teamwork.actions import open_group


def _load(table: TableState) -> tuple[Group | None, list[Roll]]:
    group = open_group(table.campaign)
    return group, list(group.rolls.select_related("sheet__character").order_by("id")) if group else []


def group_panel(screen: Screen) -> Panel:
    def context() -> dict[str, object]:
        group, rolls = screen.table.load(_load)
        if group is None or not group.running:
            return {"group": None}
        sheets, rolled = screen.table.load(load_crew_sheets), {each.sheet_id for each in rolls}
        free = (each for each in sheets.values() if each.pk not in rolled and not each.away)
        leader = sheets.get(group.leader_id, group.leader)
        return {
            "group": group,
            "rolls": rolls,
            "joiners": [each for each in free if access.may_act_for(screen.seat, each.character.owner_id)],
            "leads": access.may_act_for(screen.seat, leader.character.owner_id),
            "toggles": leader.perks.at(group.action).offered(Does.SHARED_SIXES),
        }

    return Panel("group", "scum/group.html:group", {GROUP, ROSTER}, context)
