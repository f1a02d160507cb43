"""What rolling a check costs, and what it uses up."""

from campaign.genesys.party import spend_points
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.state.reading import list_of
from rules.genesys import pool as pools
from rules.genesys import using
from rules.genesys.check import CheckChoices
from rules.genesys.symbols import NetSymbols
from rules.genesys.words import Lasts, When
from sheets.genesys.abilities.landing import BESIDES_THE_ROLL, Landing
from sheets.genesys.checks.build import Build
from sheets.genesys.encounters import maneuvers
from sheets.genesys.health import offers, queue, vitals
from sheets.genesys.models import Draft, Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import item_of, ongoing_at, vehicle_of
from sheets.genesys.sheet.numbers import set_number
from sheets.genesys.vehicles.modifiers import DISCIPLINED


def pay(change: Change, build: Build) -> None:
    draft, plan, points, money = build.draft, build.check, build.points, build.money
    for sheet, limit in list(build.uses):
        limits.count_use(change, sheet, build.party, limit)
    spend_points(change, build.party, "spent on the check", **points)
    _use_up(change, build)
    if build.task:
        build.task.pay(change)
    if draft.sheet:
        for _ in range(build.maneuvers):
            maneuvers.pay_for_maneuver(change, draft.sheet, overrule=build.choices.overrule)
        why = " and ".join(each.source for each in plan.applied if each.strain and not each.holder)
        vitals.take_strain(change, draft.sheet, plan.strain, why)
        set_number(change, draft.sheet, "money", draft.sheet.money - money, "for the check")
        if offer := offers.FOR_PURPOSE.get(draft.purpose):
            change.update(draft.sheet, **{offer: False})
    _use_abilities(change, build)


def _use_up(change: Change, build: Build) -> None:
    """What waited for this check has had it. What goes on cannot be undone from under it."""
    applied, sheet = build.check.applied, build.draft.sheet
    ids = {each.id for each in applied} | {each.held.id for each in applied if each.held}
    holders = dict.fromkeys(filter(None, (sheet, build.draft.vehicle)))
    if sheet and DISCIPLINED in ids:
        vehicle = vehicle_of(build.draft.bearer)
        change.update(vehicle, gunners_ready=vehicle.gunners_ready - 1)
    for pending in (*(one for each in holders for one in list_of(each, "pending")), *build.side_queue):
        if f"pending-{pending.id}" in ids:
            queue.use_pending(change, pending)
    for row in (each for each in ongoing_at(change.campaign.id) if f"ongoing-{each.id}" in ids):
        if row.lasts == Lasts.CHECK:
            change.delete(row)
        else:
            change.rely_on(row)


def _use_abilities(change: Change, build: Build) -> None:
    for modifier in build.paid_for:
        sheet, held = build.holder_of(modifier), modifier.held
        assert held
        limits.count_use(change, sheet, build.party, limits.of_ability(held))
        if modifier.holder:
            change.paid_by(sheet.character.owner_id)
            vitals.take_strain(change, sheet, modifier.strain, held.ability.name)
        if held.ability.trigger is When.ROLL:
            used = using.as_used(build.scene.read(sheet), held, modifier.points)
            item = item_of(sheet, held)
            Landing(change, sheet, item).land(used, (), BESIDES_THE_ROLL)


def roll_aside(change: Change, sheet: Sheet, purpose: str, choices: CheckChoices) -> NetSymbols:
    """A check that is one line of some other change, with no card. It has all that their sheet brings."""
    draft = Draft(campaign=change.campaign, seat=change.seat, sheet=sheet, purpose=purpose)
    draft.for_gm = sheet.character.npc
    draft.keep(choices)
    build = Build.now(draft)
    faces = pools.roll(build.check.pool.dice, change.dice)
    change.file_under(Kind.ROLL)
    pay(change, build)
    return NetSymbols.of([*faces, build.check.automatic])
