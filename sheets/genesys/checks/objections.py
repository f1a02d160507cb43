"""Why a check cannot be rolled."""

from collections.abc import Iterator

from campaign.genesys.party import no_points
from rules.dice import MAX_POOL
from rules.genesys.effects import any_that
from rules.genesys.items import Condition
from rules.genesys.words import Does
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.encounters import turns
from sheets.genesys.health import offers
from sheets.genesys.sheet import limits


def hard_objections(build: Build) -> list[str]:
    """Why this check is not to be had at all."""
    used_up = (limits.objection(sheet, build.party, limit) for sheet, limit in build.uses)
    return [*filter(None, used_up), *_nothing_to_do(build), *_not_offered(build), *_unusable_item(build)]


def _nothing_to_do(build: Build) -> Iterator[str]:
    draft, fight = build.draft, build.scene.fight
    if draft.injury and draft.injury.healed:
        yield f"{draft.injury.name} is already healed."
    if (
        draft.patient
        and draft.purpose == Purpose.WOUNDS
        and not (draft.patient.wounds or draft.patient.strain)
    ):
        yield f"{draft.patient.name} has no wounds or strain to heal."
    if draft.purpose == Purpose.INITIATIVE and not (
        fight and fight.fighter(draft.sheet_id) in fight.unrolled
    ):
        yield f"{draft.roller.subject.does('has')} no initiative to roll."
    if draft.purpose == Purpose.ESCAPE and not (draft.status and draft.status.escape):
        yield "There is nothing that this check would end."
    if draft.purpose == Purpose.REPAIR and not (
        draft.item and Condition.SOUND < draft.item.condition < Condition.DESTROYED
    ):
        yield "Only an item that is damaged, and not destroyed, can be repaired."


def _not_offered(build: Build) -> Iterator[str]:
    draft = build.draft
    offer = offers.FOR_PURPOSE.get(draft.purpose)
    if offer is None or (draft.seat.is_gm and not draft.offer):
        return
    if offers.stands(draft.roller, build.party, offer, draft.offer):
        if draft.injury and draft.injury.since_rest:
            yield f"{draft.injury.name} was suffered since the week's rest, which does nothing for it."
    elif draft.offer:
        yield offers.GONE
    elif offer == offers.RECOVERY:
        yield "There is one recovery check as each encounter ends. A GM can roll another for you."
    else:
        yield "There is one such check after each week's rest. A GM can roll another for you."


def _unusable_item(build: Build) -> Iterator[str]:
    if item := build.tool:
        if item.condition >= Condition.MAJOR:
            yield f"{item.name} is too damaged to use."
        if item.out_of_ammo and not build.choices.mode:
            yield f"{item.name} is out of ammo."


def overrulable(build: Build) -> list[str]:
    """What stops it unless the GM says otherwise."""
    found = build.attack.objections if build.attack else []
    found += build.intent.objections if build.intent else ()
    found += build.task.objections if build.task else ()
    found += map(build.spent, build.paid_for)
    for each in build.check.applied:
        if any_that(Does.BARRED, each.effects):
            found.append(f"{each.source} rules this check out.")
    fight, fighter = build.scene.fight, build.fighter
    if fight and fighter and build.is_action:
        found += turns.action_objections(fight, fighter)
    return list(filter(None, found))


def objections(build: Build) -> list[str]:
    """Why it cannot be rolled as it stands."""
    found = hard_objections(build) + (build.attack.faults if build.attack else [])
    found += build.intent.faults if build.intent else ()
    found += build.task.faults if build.task else ()
    if not build.choices.overrule:
        found += overrulable(build)
    for side, spent in build.points.items():
        if spent > (held := build.party.points(gm=side == "gm")):
            found.append(
                f"That takes {spent} story points, and there is {held}."
                if held
                else no_points(gm=side == "gm")
            )
    for each in build.check.applied:
        if each.strain and each.by_choice and (each.holder or build.hero):
            found += filter(None, [build.scene.read(build.holder_of(each)).strain_objection])
    if build.draft.sheet and build.money > (money := build.draft.sheet.money):
        found.append(f"That costs {build.money}, and {build.draft.sheet.subject.does('has')} {money}.")
    if len(build.check.pool.letters) > MAX_POOL:
        found.append(f"A pool holds at most {MAX_POOL} dice.")
    return found
