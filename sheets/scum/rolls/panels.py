"""Rolls being built, and the next steps on a roll's card."""

from collections.abc import Iterator

from campaign.clocks.models import Clock
from campaign.clocks.panels import running_clocks
from campaign.journal import feed
from campaign.live.screens import Panel, Screen, Table
from campaign.people import access
from campaign.scum.panels import load_crew
from rules.dice import MAX_POOL
from rules.scum import pool
from rules.scum.consequences import suggested
from rules.scum.position import Position
from sheets.characters.models import ROSTER, topics_for
from sheets.scum.consequences.actions import State
from sheets.scum.consequences.panels import load_unanswered, prompt, waiting_panel
from sheets.scum.models import Draft, Roll
from sheets.scum.models.rolls import DRAFTS, PROMPTS, ROLLS
from sheets.scum.rolls.action import may_withdraw
from sheets.scum.rolls.drafts import build_of
from sheets.scum.sheet.lookup import load_crew_sheets, load_sheet

_RECENT = 20


def _load_drafts(table: Table) -> list[Draft]:
    drafts = Draft.objects.filter(campaign=table.campaign, seat__removed=False)
    return list(drafts.select_related("amends", "consequence"))


def _load_recent_rolls(table: Table) -> list[Roll]:
    rolls = Roll.objects.filter(campaign=table.campaign, type__in=(Roll.Type.ACTION, Roll.Type.FORTUNE))
    return list(rolls.select_related("entry").order_by("-entry_id")[:_RECENT])


def steward(roll: Roll | Draft) -> int:
    """The seat whose roll it is: the character's player, or else whoever rolled."""
    return roll.sheet.character.owner_id if roll.sheet else roll.seat_id


def _building(screen: Screen, draft: Draft) -> dict[str, object]:
    """What the builder's macros need."""
    table = screen.table
    draft.campaign, draft.seat = table.campaign, table.seats[draft.seat_id]
    if draft.sheet_id:
        draft.sheet = table.load(load_sheet, draft.sheet_id)
    build = build_of(draft, table.load(load_crew))
    allies = [sheet for sheet in table.load(load_crew_sheets).values() if sheet.pk != draft.sheet_id]
    size = min(build.pool.value, MAX_POOL)
    return {
        "draft": draft,
        "build": build,
        "odds": pool.odds(size),
        "fresh_dice": max(pool.dice_to_roll(size) - (len(draft.amends.faces) if draft.amends else 0), 0),
        "allies": allies,
        "own_allies": [sheet for sheet in allies if sheet.character.owner_id == screen.seat.id],
        "clocks": running_clocks(screen),
        "steers": access.may_act_for(screen.seat, steward(draft)),
    }


def next_steps(screen: Screen, roll: Roll) -> dict[str, object]:
    """What the `steps` macro needs."""
    if roll.sheet_id:
        roll.sheet = screen.table.load(load_sheet, roll.sheet_id)
    unanswered = screen.table.load(load_unanswered)
    waiting = [each for each in unanswered if each.roll_id == roll.id and each.state == State.WAITING]
    mine, acted = access.may_act_for(screen.seat, steward(roll)), roll.type == Roll.Type.ACTION
    given_up = roll.withdrawn and roll.gave_up
    tickable = mine and not (roll.ticks or given_up) and roll.type in (Roll.Type.ACTION, Roll.Type.FORTUNE)
    clocks = [each for each in running_clocks(screen) if tickable and each.filled < each.segments]
    advised = acted and screen.seat.is_gm and not given_up
    slides = roll.facts["readings"]["position_slides"] if acted else False
    return {
        "roll": roll,
        "mine": mine,
        "prompts": [prompt(screen, each) for each in waiting],
        "clocks": clocks,
        "likely_clocks": [each for each in clocks if each.kind == Clock.Kind.PROGRESS and acted][:2],
        "suggestions": suggested(Position(roll.position), roll.outcome, slides=slides) if advised else (),
        "may_withdraw": mine and may_withdraw(roll, sliding=any(each.automatic for each in waiting)),
    }


def _latest_card(screen: Screen, roll: Roll) -> Panel:
    def context() -> dict[str, object]:
        return feed.card_context(screen, roll.entry) | {"steps": next_steps(screen, roll)}

    topics = {ROLLS, PROMPTS, "clocks", *(topics_for(roll.sheet_id) if roll.sheet_id else ())}
    return Panel(feed.card_name(roll.entry_id), "scum/cards.html:roll", topics, context)


def roll_panels(screen: Screen) -> Iterator[Panel]:
    seat = screen.seat
    drafts = [each for each in screen.table.load(_load_drafts) if access.may_see(seat, each.audience)]
    own = [each for each in drafts if each.seat_id == seat.id]
    others = [each for each in drafts if each.seat_id != seat.id]

    def panel(name: str, shown: list[Draft]) -> Panel:
        sheets = (topics_for(each.sheet_id)[0] for each in shown if each.sheet_id)
        # Undo removes the draft of an amendment or a resistance without stamping drafts.
        topics = {
            DRAFTS,
            ROLLS,
            PROMPTS,
            "seats",
            *(("gambits", "clocks", "campaign", ROSTER) if shown else ()),
            *sheets,
        }
        macro = f"scum/builder/frame.html:{name}"
        return Panel(name, macro, topics, lambda: {"builds": [_building(screen, each) for each in shown]})

    latest = next(
        (each for each in screen.table.load(_load_recent_rolls) if access.may_see(seat, each.audience)), None
    )
    yield panel("builder", own)
    yield panel("building", others)
    yield waiting_panel(screen, latest)
    if latest:
        yield _latest_card(screen, latest)
