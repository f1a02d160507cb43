"""What waits for an answer."""

from collections import defaultdict
from typing import Any

from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.scum.crew import crew_of
from campaign.scum.models.crew import CREW
from rules.scum.content import CONTENT
from sheets.characters.lookup import character_ids_of
from sheets.characters.models import ROSTER, part_topic
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.scum.consequences.actions import State, unanswered_consequences
from sheets.scum.models import Consequence, Roll, Sheet
from sheets.scum.models.sheet import STRESS
from sheets.scum.sheet.load import has_load_for
from sheets.scum.sheet.lookup import crew_by_id, crew_sheets


def prompt(screen: Screen, consequence: Consequence) -> dict[str, Any]:
    """What the `prompt` macro needs."""
    sheet = consequence.sheet
    clock = consequence.clock
    crew = crew_sheets(screen.campaign)
    allies = [each for each in crew if each.pk != sheet.pk and not each.away and not consequence.automatic]
    mine = access.may_act_for(screen.seat, sheet.character.owner_id)
    expected = not consequence.automatic and sheet.character.owner_id == screen.seat.id
    return {
        "folded": mine and not expected and consequence.state != Consequence.State.OVERFLOWING,
        "ship_armor": crew_of(screen.campaign).armor_left,
        "protectors": [each for each in allies if access.may_act_for(screen.seat, each.character.owner_id)],
        "armor": [kind for kind in sheet.armor_left if has_load_for(sheet, kind)],
        "consequence": consequence,
        "sheet": sheet,
        "mine": mine,
        "clock": clock if clock and clock.running and access.may_see(screen.seat, clock.audience) else None,
    }


def answer_topics(consequence: Consequence) -> set[str]:
    """What the ways to answer it depend on. Stress and cred, which change most often, are not among them."""
    parts = ("identity", "harm", "load", "armor", "abilities", *(each.id for each in CONTENT.attributes))
    return {CREW, *(part_topic(consequence.sheet_id, part) for part in parts)}


def waiting_panel(screen: Screen, latest: Roll | None) -> Panel:
    """Each of the seat's characters shows one prompt at a time, so prompts never fill the screen."""
    asking = [each for each in unanswered_consequences(screen.campaign.id) if not each.automatic]

    def context() -> dict[str, object]:
        sheets = crew_by_id(screen.campaign)
        mine = [each for each in sheets.values() if access.may_act_for(screen.seat, each.character.owner_id)]
        by_sheet = defaultdict(list)
        for each in asking:
            by_sheet[each.sheet_id].append(each)
        queues = (by_sheet[sheet.pk] for sheet in mine)
        in_play = (each for each in asking if each.sheet_id in sheets)
        others = [each for each in in_play if _could_protect(screen, each, mine)]
        return {
            "others": [(prompt(screen, each), _is_on_card(each, latest)) for each in others[-1:]],
            "traumas": [sheet for sheet in mine if sheet.trauma_due],
            "prompts": [
                (prompt(screen, first), len(rest), _is_on_card(first, latest))
                for first, *rest in filter(None, queues)
            ],
        }

    topics = {PROMPTS, ROLLS, CREW, ROSTER}.union(*map(answer_topics, asking))
    if screen.seat.is_gm:
        topics.add(STRESS)
    else:
        topics.update(part_topic(each, "stress") for each in character_ids_of(screen.seat))
    if any(each.clock_id for each in asking):
        topics.add("clocks")
    return Panel("waiting", "scum/prompts.html:waiting", topics, context)


def _could_protect(screen: Screen, consequence: Consequence, mine: list[Sheet]) -> bool:
    """An ally's consequence, for a seat that has none of its own to answer first."""
    busy = {each.sheet_id for each in unanswered_consequences(screen.campaign.id) if not each.automatic}
    free = any(not sheet.away for sheet in mine) and busy.isdisjoint(sheet.pk for sheet in mine)
    return free and consequence.state == State.WAITING and not (consequence.roll and consequence.roll.secret)


def _is_on_card(consequence: Consequence, latest: Roll | None) -> bool:
    return latest is not None and consequence.roll_id == latest.id and consequence.state == State.WAITING
