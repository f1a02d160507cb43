"""Checks being built, and the next steps on a check's card."""

from collections.abc import Iterator
from functools import partial

from campaign.clocks.panels import running_clocks
from campaign.genesys.models import POINTS, TIME
from campaign.live.screens import Panel, Screen
from campaign.packs.models import CATALOGUE
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept_briefly
from rules.dice import MAX_POOL
from rules.genesys.entries import Gear, MagicAction, MagicEffect
from rules.genesys.magic import can_use, magic_skills
from rules.genesys.modifiers import Modifier
from rules.genesys.odds import odds
from rules.genesys.pool import Pool
from rules.genesys.words import Does
from sheets.characters import rolls
from sheets.characters.models import topics_for
from sheets.genesys.abilities import holders
from sheets.genesys.attacks.panels import attack_steps, is_defending
from sheets.genesys.checks import starting, ticking
from sheets.genesys.checks.build import Build
from sheets.genesys.checks.objections import objections, overrulable
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.checks.reactions import Reaction, has_had_its_effect, reactions_to
from sheets.genesys.checks.spending import affordable
from sheets.genesys.encounters.panels import fight_topics
from sheets.genesys.health.panels import waiting_panel
from sheets.genesys.models import Check, Draft
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.models.parts import SIDES
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import all_places, party_and_companions
from sheets.genesys.sheet.panels import skills_on
from sheets.genesys.tasks.talk import Talk
from sheets.genesys.vehicles.crew import hands_of

_TICKING = (Check.Purpose.PLAIN, Check.Purpose.TASK, Check.Purpose.ABILITY)
_INVOLVED = ("sheet", "helper", "opponent", "patient", "vehicle")


_newest_check = rolls.newest_of(lambda table: Check.objects.filter(campaign=table))


@kept_briefly
def _build(draft: Draft) -> Build:
    return Build.now(draft)


def _building(screen: Screen, draft: Draft) -> dict[str, object]:
    """What the builder's macros need."""
    build, party = _build(draft), party_and_companions(screen.campaign)
    scene, catalogue = build.scene, build.catalogue
    allies = [sheet for sheet in party if sheet.pk != draft.sheet_id and not draft.for_gm]
    pool = Pool(build.check.pool.letters[:MAX_POOL])
    shown = [each for each in build.check.modifiers if _is_shown(screen, build, each)]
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
        "healing_skills": {"medicine", *(scene.read(each).mended_with for each in party if each.power)},
        "opponents": [sheet for sheet in scene.sheets.values() if sheet.pk != draft.sheet_id],
        "objections": objections(build),
        "overrulable": overrulable(build),
        "own_allies": [sheet for sheet in allies if sheet.character.owner_id == screen.seat.id],
        "skills": skills_on(draft.sheet, catalogue) if draft.sheet else catalogue.skills,
        "steers": access.may_act_for(screen.seat, draft.owner_id),
        "switches": [each for each in shown if not (each.holder and each.paid_for)],
        "answers": [
            each for each in shown if each.holder and each.paid_for and _is_theirs(screen, build, each)
        ],
        "wanted": _wanted(screen, build),
        "magic": _magic(screen, build),
        "clocks": running_clocks(screen),
        "motives": build.task.motives(for_gm=screen.seat.is_gm) if isinstance(build.task, Talk) else {},
        "hands": hands_of(screen.seat, draft.vehicle) if draft.vehicle and not draft.follows_id else [],
    }


def _is_shown(screen: Screen, build: Build, modifier: Modifier) -> bool:
    """One that is spent stays in view while it is on, so that it can be switched off."""
    if not modifier.id or modifier.fixed:
        return False
    return screen.seat.is_gm or not (modifier.veiled or (not modifier.on and build.spent(modifier)))


def _is_theirs(screen: Screen, build: Build, modifier: Modifier) -> bool:
    return access.may_act_for(screen.seat, build.holder_of(modifier).character.owner_id)


def _wanted(screen: Screen, build: Build) -> list[tuple[str, str]]:
    """What it could conjure or make."""
    intent, spell = build.intent, build.spell
    if intent and spell and intent.does(Does.SUMMON):
        known = starting.conjurable(intent, for_gm=screen.seat.is_gm)
        return [
            (
                f"{each.kind if isinstance(each, Gear) else 'adversary'}:{each.id}",
                each.name + ("" if spell.can_conjure(each) else " (needs a larger summon)"),
            )
            for each in sorted(known, key=lambda each: not spell.can_conjure(each))
        ]
    stock = build.catalogue.offered(Gear) if intent and intent.does(Does.IMPROVISE) else ()
    return [(f"{each.kind}:{each.id}", f"{each.name}, rarity {each.rarity}") for each in stock]


def _magic(screen: Screen, build: Build) -> dict[str, object]:
    """A player is shown what their skill can cast, and a GM the rest after it."""
    spell, catalogue = build.spell, build.catalogue
    if spell is None:
        return {}
    free = screen.seat.is_gm or build.choices.overrule
    effects = [each for each in catalogue.offered(MagicEffect) if spell.action.id in each.actions]
    shown = [
        each
        for each in dict.fromkeys((*effects, *spell.effects))
        if free or each in spell.effects or can_use(spell.skill, each)
    ]
    return {
        "skills": magic_skills(spell.caster, catalogue.skills),
        "actions": [each for each in catalogue.offered(MagicAction) if free or can_use(spell.skill, each)],
        "effects": sorted(shown, key=lambda each: not can_use(spell.skill, each)),
        "implements": starting.implements_of(build.draft.roller),
    }


def _draft_topics(draft: Draft) -> Iterator[str]:
    yield from (POINTS, TIME, CATALOGUE, SIDES, FIGHT, "clocks")
    involved = [getattr(draft, f"{name}_id") for name in _INVOLVED]
    places = all_places(draft.campaign_id)
    involved += [each.vehicle_id for each in places if each.sheet_id in involved]
    involved += [each.sheet_id for each in places if each.vehicle_id in involved]
    for character_id in filter(
        None, (*involved, *draft.choices.get("more_targets", ()), *_onlookers(draft.campaign))
    ):
        yield from topics_for(character_id)


def _onlookers(campaign: Campaign) -> list[int]:
    return holders.holders(campaign, holders.reaches_others)


@kept_briefly
def _reactions(check: Check) -> list[Reaction]:
    return reactions_to(check, scene_of(check.campaign))


def reactions_for(screen: Screen, check: Check) -> list[Reaction]:
    return [
        each for each in _reactions(check) if access.may_act_for(screen.seat, each.sheet.character.owner_id)
    ]


def next_steps(screen: Screen, check: Check) -> dict[str, object]:
    """What the `next_steps` macro needs."""
    attack = attack_steps(screen, check) if check.purpose == Check.Purpose.ATTACK else None
    open_attack = attack["rolled_attack"] if attack else None
    scene, reactions = scene_of(screen.campaign), reactions_for(screen, check)
    check = attack["check"] if attack else check
    mine = access.may_act_for(screen.seat, check.owner_id)
    return {
        "attack": attack,
        "check": check,
        "may_amend": mine and bool(check.pool) and not has_had_its_effect(check),
        "reactions": reactions,
        "outcome": Outcome(check, scene) if check.abilities else None,
        "mine": mine,
        "may_tick": mine
        and bool(ticking.link_of(check) and running_clocks(screen))
        and check.purpose in _TICKING,
        # The GM can spend a player's advantage for them, but it is not the GM's first concern.
        "spends_next": check.owner_id == screen.seat.id and not (open_attack and open_attack.affordable),
        "options": affordable(screen.seat, check, scene),
    }


def _could_be_answered(check: Check) -> bool:
    """Most tables have no such ability, and need not look again after each tap."""
    return bool(holders.holders(check.campaign, holders.answers_a_roll))


def check_panels(screen: Screen) -> Iterator[Panel]:
    yield from rolls.builder_panels(screen, rolls.drafts_seen(Draft, screen.seat), _draft_topics, _building)
    latest = _newest_check(screen)
    yield waiting_panel(screen, latest)
    if latest:
        attack = latest.purpose == Check.Purpose.ATTACK
        topics = {TIME, *fight_topics(screen.campaign)} if attack else {FIGHT, TIME, "clocks"}
        topics.update(topics_for(latest.sheet_id) if latest.sheet_id else ())
        topics.update([POINTS] if _could_be_answered(latest) else [])
        steps = partial(next_steps, screen, latest)
        mine = access.may_act_for(screen.seat, latest.owner_id)
        defends = attack and is_defending(screen, latest)
        could_answer = bool(_could_be_answered(latest) and reactions_for(screen, latest))
        topics.update(topics_for(each)[0] for each in (*_onlookers(screen.campaign), *latest.targets))
        topics.update(topics_for(latest.opponent_id) if latest.opponent_id else ())
        yield from rolls.newest_card(
            screen, latest.entry, topics, steps, has_a_part=mine or defends or could_answer
        )
