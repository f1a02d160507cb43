"""Checks being built, and the next steps on a check's card."""

from collections.abc import Iterator
from functools import partial

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CATALOGUE, POINTS, TIME
from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.state.reading import kept_briefly
from rules.dice import MAX_POOL
from rules.genesys.odds import odds
from rules.genesys.pool import Pool
from sheets.characters import rolls
from sheets.characters.models import topics_for
from sheets.genesys.attacks.panels import attack_steps, is_defending
from sheets.genesys.checks.build import Build
from sheets.genesys.checks.objections import objections, overrulable
from sheets.genesys.checks.spending import affordable
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.encounters.panels import fight_topics
from sheets.genesys.health.panels import waiting_panel
from sheets.genesys.models import Check, Draft
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.models.parts import SIDES
from sheets.genesys.sheet.lookup import party_sheets
from sheets.genesys.sheet.panels import skills_on

_NEVER_AMENDED = (Check.Purpose.INITIATIVE, Check.Purpose.ESCAPE, Check.Purpose.REPAIR)
_INVOLVED = ("sheet", "helper", "opponent", "patient")


_newest_check = rolls.newest_of(lambda table: Check.objects.filter(campaign=table))


@kept_briefly
def _build(draft: Draft) -> Build:
    return Build.now(draft)


def _building(screen: Screen, draft: Draft) -> dict[str, object]:
    """What the builder's macros need."""
    build, party = _build(draft), party_sheets(screen.campaign)
    scene, catalogue = build.scene, build.catalogue
    allies = [sheet for sheet in party if sheet.pk != draft.sheet_id and not draft.for_gm]
    pool = Pool(build.check.pool.letters[:MAX_POOL])
    return {
        "draft": draft,
        "build": build,
        "title": build.title,
        "whose": draft.sheet.name if draft.sheet else "",
        "size": len(pool.letters),
        "pool": pool,
        "odds": odds(pool, build.check.automatic),
        "party": party,
        "allies": allies,
        "opponents": [sheet for sheet in scene.sheets.values() if sheet.pk != draft.sheet_id],
        "objections": objections(build),
        "overrulable": overrulable(build),
        "own_allies": [sheet for sheet in allies if sheet.character.owner_id == screen.seat.id],
        "skills": skills_on(draft.sheet, catalogue) if draft.sheet else catalogue.skills,
        "steers": access.may_act_for(screen.seat, draft.owner_id),
    }


def _draft_topics(draft: Draft) -> Iterator[str]:
    yield from (POINTS, TIME, CATALOGUE, SIDES, FIGHT)
    for name in _INVOLVED:
        if character_id := getattr(draft, f"{name}_id"):
            yield from topics_for(character_id)


def next_steps(screen: Screen, check: Check) -> dict[str, object]:
    """What the `next_steps` macro needs."""
    attack = attack_steps(screen, check) if check.purpose == Check.Purpose.ATTACK else None
    open_attack = attack["rolled_attack"] if attack else None
    check = attack["check"] if attack else check
    mine = access.may_act_for(screen.seat, check.owner_id)
    return {
        "attack": attack,
        "check": check,
        "may_amend": mine and check.purpose not in _NEVER_AMENDED and (not attack or bool(open_attack)),
        # The GM can spend a player's advantage for them, but it is not the GM's first concern.
        "spends_next": check.owner_id == screen.seat.id and not (open_attack and open_attack.affordable),
        "options": affordable(
            screen.seat, check, catalogue_of(screen.campaign), fighting=bool(fight_of(screen.campaign))
        ),
    }


def check_panels(screen: Screen) -> Iterator[Panel]:
    yield from rolls.builder_panels(screen, rolls.drafts_seen(Draft, screen.seat), _draft_topics, _building)
    latest = _newest_check(screen)
    yield waiting_panel(screen, latest)
    if latest:
        attack = latest.purpose == Check.Purpose.ATTACK
        topics = {TIME, *fight_topics(screen.campaign)} if attack else {FIGHT}
        topics.update(topics_for(latest.sheet_id) if latest.sheet_id else ())
        steps = partial(next_steps, screen, latest)
        mine = access.may_act_for(screen.seat, latest.owner_id)
        defends = attack and is_defending(screen, latest)
        yield from rolls.newest_card(screen, latest.entry, topics, steps, has_a_part=mine or defends)
