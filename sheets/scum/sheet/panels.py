from collections.abc import Iterator

from campaign.accounts.panels import online
from campaign.live.screens import PRESENCE, Panel, Screen
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.models.crew import CREW
from campaign.scum.models.job import JOB
from campaign.scum.panels import crew_panel
from rules.scum.content import CONTENT
from sheets.characters.at_hand import at_hand_panel
from sheets.characters.models import Character, part_topic, topics_for
from sheets.scum.sheet.lookup import sheet_of
from sheets.scum.sheet.numbers import ADJUSTMENTS, AMOUNTS


def sheet_panels(screen: Screen, character: Character, *, editing: bool) -> Iterator[Panel]:
    def panel(part: str, macro: str, *topics: str, **more: object) -> Panel:
        def context() -> dict[str, object]:
            return {"sheet": sheet_of(screen.campaign, character.id), "editing": editing, **more}

        return Panel(part, f"scum/sheet/{macro}", {part_topic(character.id, part), *topics}, context)

    mine = access.may_act_for(screen.seat, character.owner_id)
    yield panel("identity", "identity.html:identity", mine=mine)
    yield panel("due", "advance.html:due", CREW, *topics_for(character.id), mine=mine)
    yield crew_panel(screen, "job-bar", "job/frame.html:bar", JOB)
    for attribute in CONTENT.attributes:
        yield panel(attribute.id, "actions.html:attribute", CREW, attribute=attribute)
    yield panel("stress", "condition.html:stress", CREW, part_topic(character.id, "armor"))
    yield panel("harm", "condition.html:harm", CREW)
    yield panel("load", "gear.html:load", CREW, crew=crew_of(screen.campaign))
    yield panel("abilities", "gear.html:abilities", CREW)
    yield panel("ties", "gear.html:ties", part_topic(character.id, "identity"))
    if not editing:
        attributes = (each.id for each in CONTENT.attributes)
        yield from at_hand_panel(screen, character, "load", "abilities", *attributes)
    else:
        yield panel(
            "by-hand", "by_hand.html:by_hand", *topics_for(character.id), numbers=AMOUNTS | ADJUSTMENTS
        )


def summary_panel(screen: Screen, character: Character) -> Panel:
    def context() -> dict[str, object]:
        return {
            "sheet": sheet_of(screen.campaign, character.id),
            "crew": crew_of(screen.campaign),
            "player": screen.table.seats[character.owner_id],
            "here": character.owner_id in online(screen),
        }

    topics = {*topics_for(character.id), CREW, PRESENCE}
    return Panel(f"summary-{character.id}", "scum/sheet/summary.html:summary", topics, context, by_role=True)
