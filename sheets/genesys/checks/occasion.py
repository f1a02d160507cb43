"""A check as abilities ask about it, and whose abilities it concerns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.genesys.abilities import Occasion, kinds_of
from rules.genesys.check import CheckChoices
from rules.genesys.entries import Gear, Skill
from rules.genesys.modifiers import Modifier, Standpoint, from_abilities
from rules.genesys.words import Checks, If, Who
from sheets.genesys.abilities import holders
from sheets.genesys.models import Check, Sheet
from sheets.genesys.models.checks import CheckSetup
from sheets.genesys.scene import Scene

_KINDS = {
    Check.Purpose.INITIATIVE.value: Checks.INITIATIVE,
    Check.Purpose.RECOVERY.value: Checks.RECOVERY,
    Check.Purpose.WOUNDS.value: Checks.MEDICINE,
}


def occasion_of(
    setup: CheckSetup,
    choices: CheckChoices,
    scene: Scene,
    item: int,
    weapon: Gear | None,
    target: Sheet | None,
) -> Occasion:
    skill = scene.catalogue.find(Skill, choices.skill)
    two_weapons = Checks.TWO_WEAPONS if choices.second else ""
    kinds = kinds_of(skill, weapon, _KINDS.get(setup.purpose, ""), two_weapons, choices.ability, choices.task)
    facts = {If.FAR: choices.range in ("long", "extreme"), If.PERSON: not target or target.kind != "vehicle"}
    return Occasion(
        choices.skill,
        choices.characteristic or (skill.characteristic if skill else ""),
        kinds,
        facts | _in_the_fight(setup.sheet, scene, target, closing=bool(weapon and weapon.melee)),
        item,
        choices.ability.partition("-")[2],
        weapon,
    )


def _in_the_fight(
    roller: Sheet | None, scene: Scene, target: Sheet | None, *, closing: bool
) -> dict[If, bool]:
    """Someone who is `closing` with their target meets all who are engaged with it."""
    fight = scene.fight
    if not (fight and roller and fight.fighter(roller.pk)):
        return {}
    aimed_at = fight.fighter(target.pk) if target else None
    near = (
        [aimed_at, *fight.engaged_with(aimed_at.sheet_id)]
        if aimed_at and closing
        else fight.engaged_with(roller.pk)
    )
    enemies = sum(scene.read(each.sheet).standing for each in near if each.sheet.hostile != roller.hostile)
    facts = {If.DUEL: enemies == 1, If.OUTNUMBERED: enemies >= 3} if aimed_at or not closing else {}
    return facts | ({If.FIRST: not aimed_at.acted_round} if aimed_at else {})


def standpoints(
    setup: CheckSetup, scene: Scene, targets: Sequence[Sheet]
) -> Iterator[tuple[Sheet, Standpoint, str]]:
    """Everyone else whose abilities could bear on a check, and the prefix that names those."""
    roller, fight = setup.sheet, scene.fight
    hostile = roller.hostile if roller else setup.for_gm
    onlookers = map(scene.sheets.get, holders.holders(setup.campaign, holders.reaches_others))
    beside = {each.sheet_id for each in fight.engaged_with(setup.sheet_id)} if fight else set()
    for sheet in dict.fromkeys((*targets, *filter(None, onlookers))):
        if sheet not in targets and (sheet == roller or scene.read(sheet).incapacitated):
            continue
        side = None if sheet == roller else Who.ALLIES if sheet.hostile == hostile else Who.ENEMIES
        placed = fight and fight.fighter(sheet.pk) and fight.fighter(setup.sheet_id)
        standpoint = Standpoint(sheet.pk, sheet in targets, side, sheet.pk in beside if placed else None)
        yield sheet, standpoint, "target-" if [sheet] == list(targets[:1]) else f"other-{sheet.pk}-"


def from_others(
    setup: CheckSetup,
    scene: Scene,
    occasion: Occasion,
    targets: Sequence[Sheet],
    *,
    only: Sheet | None = None,
) -> Iterator[Modifier]:
    """Of several targets, `only` one is the pool's. What a hidden sheet brings is named as anyone could."""
    for sheet, standpoint, prefix in standpoints(setup, scene, targets):
        standpoint = standpoint._replace(targeted=sheet == only) if only else standpoint
        for each in from_abilities(scene.read(sheet), occasion, standpoint, prefix):
            maker = scene.sheets.get(each.held.by) if each.held else None  # of what was seen to land
            source = f"{sheet.subject.whose} {each.source if maker or not sheet.hidden else 'ability'}"
            yield replace(each, source=source, veiled=sheet.hidden and (maker or sheet).hidden)
