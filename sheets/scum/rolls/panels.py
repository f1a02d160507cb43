"""Rolls being built, and the next steps on a roll's card."""

from collections.abc import Iterator
from typing import Any

from campaign.clocks.models import Clock
from campaign.clocks.panels import running_clocks
from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.scum.models import StarSystem
from campaign.scum.models.crew import CREW, GAMBITS, SHIP
from campaign.scum.models.galaxy import GALAXY
from campaign.scum.models.job import JOB
from campaign.scum.panels import known
from campaign.state.reading import kept_briefly
from rules.dice import MAX_POOL
from rules.scum import pool
from rules.scum.consequences import suggested
from rules.scum.position import Position
from sheets.characters import rolls
from sheets.characters.models import ROSTER, topics_for
from sheets.scum.consequences.actions import State, unanswered_consequences
from sheets.scum.consequences.panels import answer_topics, prompt, waiting_panel
from sheets.scum.models import Consequence, Draft, Roll
from sheets.scum.rolls.action import why_not_withdraw
from sheets.scum.rolls.base import Build
from sheets.scum.rolls.drafts import build_of
from sheets.scum.rolls.progress import has_ticked, ticks_are_on_offer
from sheets.scum.rolls.resistance import ResistanceBuild
from sheets.scum.sheet.lookup import crew_by_id, crew_sheets

_TICKING = (Roll.Type.ACTION, Roll.Type.FORTUNE)


_newest_roll = rolls.newest_of(lambda table: Roll.objects.filter(campaign=table, type__in=_TICKING))


@kept_briefly
def _build(draft: Draft) -> Build[Any]:
    return build_of(draft)


def _building(screen: Screen, draft: Draft) -> dict[str, object]:
    """What the builder's macros need."""
    build = _build(draft)
    allies = [
        sheet for sheet in crew_sheets(screen.campaign) if sheet.pk != draft.sheet_id and not sheet.away
    ]
    doing = "group action" if draft.group_id else ""
    if draft.choices.get("gather"):
        doing = "gathering information"
    size = min(build.pool.value, MAX_POOL)
    faced = build.waiting if isinstance(build, ResistanceBuild) else []
    return {
        "faced": [each for each in faced if access.may_see(screen.seat, each.audience)],
        "draft": draft,
        "build": build,
        "title": f"Amend {build.title}" if draft.amends else build.title,
        "whose": " · ".join(filter(None, (draft.sheet.name if draft.sheet else "", doing))),
        "size": max(size, 0),
        "odds": pool.odds(size),
        "fresh_dice": max(pool.dice_to_roll(size) - (len(draft.amends.faces) if draft.amends else 0), 0),
        "allies": allies,
        "own_allies": [sheet for sheet in allies if sheet.character.owner_id == screen.seat.id],
        "clocks": running_clocks(screen),
        "stars": known(screen, StarSystem) if draft.choices.get("activity") == "lay-low" else [],
        "steers": access.may_act_for(screen.seat, draft.owner_id),
    }


def _waiting_on(roll: Roll) -> list[Consequence]:
    unanswered = unanswered_consequences(roll.campaign_id)
    return [each for each in unanswered if each.roll_id == roll.id and each.state == State.WAITING]


def next_steps(screen: Screen, roll: Roll) -> dict[str, object]:
    """What the `steps` macro needs."""
    in_play = crew_by_id(screen.campaign)
    waiting = _waiting_on(roll)
    mine, acted = access.may_act_for(screen.seat, roll.owner_id), roll.type == Roll.Type.ACTION
    given_up = roll.given_up or roll.in_group
    tickable = mine and not (has_ticked(roll, screen.seat) or given_up) and roll.type in _TICKING
    tickable = tickable and ticks_are_on_offer(roll, screen.seat)
    clocks = [each for each in running_clocks(screen) if tickable and each.filled < each.segments]
    advised = acted and screen.seat.is_gm and not given_up and roll.sheet_id in in_play
    likely = [each for each in clocks if each.kind == Clock.Kind.PROGRESS and acted][:2]
    unlisted = (each for each in clocks if each.kind == Clock.Kind.PROGRESS and each not in likely)
    slides = roll.facts["readings"]["position_slides"] if acted else False
    return {
        "roll": roll,
        "mine": mine,
        "prompts": [prompt(screen, each) for each in waiting if each.sheet_id in in_play],
        "clocks": clocks,
        "likely_clocks": likely,
        "other_clocks": bool(clocks) if screen.seat.is_gm else bool(roll.ticks_due) and any(unlisted),
        "advised": advised,
        "suggestions": suggested(Position(roll.position), roll.outcome, slides=slides) if advised else (),
        "may_withdraw": mine and not why_not_withdraw(screen.campaign, roll),
    }


def _sheet_topics(roll: Draft) -> tuple[str, ...]:
    return ("clocks", *(topics_for(roll.sheet_id) if roll.sheet_id else ()))


def roll_panels(screen: Screen) -> Iterator[Panel]:
    # Everyone rolls at once in downtime, and no ally has a part in it.
    drafts = [
        each
        for each in rolls.drafts_seen(Draft, screen.seat)
        if each.type != Draft.Type.DOWNTIME or access.may_act_for(screen.seat, each.seat_id)
    ]
    yield from rolls.builder_panels(
        screen, drafts, lambda draft: (GAMBITS, CREW, SHIP, JOB, GALAXY, *_sheet_topics(draft)), _building
    )
    latest = _newest_roll(screen)
    yield waiting_panel(screen, latest)
    if latest:
        waiting = _waiting_on(latest)
        asked = (topic for each in waiting for topic in answer_topics(each))
        protectable = any(not each.automatic for each in waiting)
        owners = {latest.owner_id, *(each.sheet.character.owner_id for each in waiting)}
        yield from rolls.newest_card(
            screen,
            latest.entry,
            (SHIP, JOB, ROSTER, "clocks", *asked),
            lambda: next_steps(screen, latest),
            has_a_part=protectable or any(access.may_act_for(screen.seat, each) for each in owners),
        )
