"""What waits for an answer."""

from campaign.live.screens import Panel, Screen, Table
from campaign.people import access
from sheets.characters.models import ROSTER, topics_for
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.scum.consequences.actions import UNANSWERED, State
from sheets.scum.models import Consequence, Roll
from sheets.scum.models.sheet import STRESS
from sheets.scum.sheet.lookup import load_crew_sheets, load_sheet


def load_unanswered(table: Table) -> list[Consequence]:
    open_ones = Consequence.objects.filter(campaign=table.campaign, state__in=UNANSWERED)
    return list(open_ones.select_related("roll", "clock"))


def prompt(screen: Screen, consequence: Consequence) -> dict[str, object]:
    """What the `prompt` macro needs."""
    sheet = screen.table.load(load_sheet, consequence.sheet_id)
    clock = consequence.clock
    return {
        "consequence": consequence,
        "sheet": sheet,
        "mine": access.may_act_for(screen.seat, sheet.character.owner_id),
        "clock": clock if clock and access.may_see(screen.seat, clock.audience) else None,
    }


def waiting_panel(screen: Screen, latest: Roll | None) -> Panel:
    """Each of the seat's characters shows one prompt at a time, so prompts never fill the screen."""
    asking = [each for each in screen.table.load(load_unanswered) if not each.automatic]

    def context() -> dict[str, object]:
        sheets = screen.table.load(load_crew_sheets).values()
        mine = [sheet for sheet in sheets if access.may_act_for(screen.seat, sheet.character.owner_id)]
        queues = ([each for each in asking if each.sheet_id == sheet.pk] for sheet in mine)
        return {
            "traumas": [sheet for sheet in mine if sheet.trauma_due],
            "prompts": [
                (prompt(screen, first), len(rest), _is_on_card(first, latest))
                for first, *rest in filter(None, queues)
            ],
        }

    topics = {PROMPTS, ROLLS, STRESS, ROSTER, *(topics_for(each.sheet_id)[0] for each in asking)}
    return Panel("waiting", "scum/prompts.html:waiting", topics, context)


def _is_on_card(consequence: Consequence, latest: Roll | None) -> bool:
    return latest is not None and consequence.roll_id == latest.id and consequence.state == State.WAITING
