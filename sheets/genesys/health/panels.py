"""What waits for an answer."""

from campaign.genesys.models import TIME
from campaign.live.screens import Panel, Screen
from campaign.people import access
from sheets.characters.models import ROSTER
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.genesys.attacks.panels import waiting_attacks
from sheets.genesys.models import Check, CriticalInjury
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.sheet.lookup import load_sheet, load_table_sheets


def waiting_panel(screen: Screen, latest: Check | None) -> Panel:
    """Each of the seat's characters shows one prompt at a time, the most pressing first."""

    def context() -> dict[str, object]:
        prompts: list[tuple[str, object, CriticalInjury | None]] = []
        for character_id, listed in screen.table.load(load_table_sheets).items():
            if not access.may_act_for(screen.seat, listed.character.owner_id):
                continue
            sheet = screen.table.load(load_sheet, character_id)
            undecided = next((each for each in sheet.injuries.all() if each.undecided), None)
            injured = any(not each.healed for each in sheet.injuries.all())
            due = {
                "choice": undecided,
                "injury": sheet.injuries_due,
                "rest": sheet.may_rest and injured,
                "recovery": sheet.may_recover,
            }
            prompts += [(name, sheet, undecided) for name, waits in due.items() if waits][:1]
        return {"prompts": prompts, "attacks": waiting_attacks(screen, latest)}

    return Panel("waiting", "genesys/prompts.html:waiting", {PROMPTS, ROLLS, ROSTER, FIGHT, TIME}, context)
