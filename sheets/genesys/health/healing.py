"""Autohealers, and what healing checks do."""

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from rules.genesys.health import autohealer_heals
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.health import injuries, vitals
from sheets.genesys.models import Check, CriticalInjury, Sheet
from sheets.genesys.sheet import limits

Purpose = Check.Purpose


def use_autohealer(change: Change, user: Sheet, patient: Sheet) -> None:
    require_in_play(user.character)
    item = next((each for each in user.items.all() if each.autohealer and each.belonging.at_hand), None)
    if item is None:
        raise Refused(f"{user.name} has no autohealer at hand.")
    if not patient.wounds:
        raise Refused(f"{patient.name} has no wounds to heal.")
    party = party_of(change.campaign)
    doses = limits.times_used(patient, party, limits.AUTOHEALER)
    heals = autohealer_heals(doses)
    change.update(item, quantity=item.quantity - 1)
    limits.count_use(change, patient, party, limits.AUTOHEALER)
    on = "" if user == patient else f" on {patient.name}"
    user.tell(
        change,
        f"{user.name} uses {item.name}{on}: dose {doses + 1} today heals {heals}, and {item.quantity} left",
    )
    vitals.take_wounds(change, patient, -heals)


def settle(change: Change, check: Check) -> None:
    """Bring the patient from what this check has healed so far to what its result heals."""
    patient, net = check.patient, check.net
    if patient is None:
        return
    successes = max(net.successes, 0)
    wounds = {Purpose.WOUNDS.value: successes, Purpose.REST.value: int(not net.passed)}.get(check.purpose, 0)
    why = {Purpose.REST.value: "a week's rest", Purpose.RECOVERY.value: "recovery"}.get(
        check.purpose, "Medicine"
    )
    if wounds != check.wounds_healed:
        moved = vitals.take_wounds(change, patient, check.wounds_healed - wounds, why, injures=False)
        change.update(check, wounds_healed=check.wounds_healed - moved)

    advantage = max(net.advantage - check.advantage_spent, 0) if net.passed else 0
    symbols = {Purpose.WOUNDS.value: advantage, Purpose.RECOVERY.value: successes}.get(check.purpose, 0)
    moved = vitals.take_strain(change, patient, check.strain_healed - symbols * check.strain_factor, why)
    change.update(check, strain_healed=check.strain_healed - moved)
    if check.purpose == Purpose.WOUNDS:  # advantage that the patient had no strain for is left to spend
        change.update(check, advantage_used=-(-check.strain_healed // check.strain_factor))
    if check.injury:
        _settle_injury(change, check, patient, check.injury)


def _settle_injury(change: Change, check: Check, patient: Sheet, injury: CriticalInjury) -> None:
    if check.net.passed and not injury.healed:
        change.update(check, cured_from=injury.state)
        injuries.set_state(change, patient, injury, CriticalInjury.State.HEALED)
    elif not check.net.passed and check.cured_from:
        injuries.set_state(change, patient, injury, check.cured_from)
        change.update(check, cured_from="")
    elif not check.net.passed:
        patient.tell(change, f"{patient.name}'s {injury.name} is not healed")
