"""Autohealers, and what healing checks do."""

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from rules.genesys.effects import amount_of
from rules.genesys.health import autohealer_heals
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.health import injuries, vitals
from sheets.genesys.models import Check, CriticalInjury, Item, Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import hero_of

Purpose = Check.Purpose


def use_autohealer(change: Change, user: Sheet, patient: Sheet, kind: Item | None = None) -> None:
    """With no `kind` named, it is the first that they have."""
    require_in_play(user.character)
    could_be = [kind] if kind else user.items.all()
    item = next((each for each in could_be if each.autohealer and each.belonging.at_hand), None)
    if item is None:
        raise Refused(f"{user.name} has no {kind.name if kind else 'autohealer'} at hand.")
    if not patient.wounds:
        raise Refused(f"{patient.name} has no wounds to heal.")
    if source := hero_of(patient).source_of(Does.MENDED_WITH):
        raise Refused(f"An autohealer does nothing for {patient.name}: {source}.")
    party = party_of(change.campaign)
    doses = limits.times_used(patient, party, limits.AUTOHEALER)
    heals = autohealer_heals(doses, hero_of(user))
    change.update(item, quantity=item.quantity - 1)
    limits.count_use(change, patient, party, limits.AUTOHEALER)
    on = "" if user == patient else f" on {patient.name}"
    user.tell(
        change,
        f"{user.name} uses {item.name}{on}: dose {doses + 1} today heals {heals}, and {item.quantity} left",
    )
    vitals.take_wounds(change, patient, -heals)


def examine(check: Check) -> None:
    """Note what there is to heal. No amendment reaches hurts that come later."""
    if patient := check.patient:
        check.wounds_found, check.strain_found = patient.wounds, patient.strain
        if check.purpose == Purpose.RECOVERY and patient.may_recover and patient.recoverable:
            check.strain_found = min(patient.strain, patient.recoverable)


def infer_wounds_found(change: Change, check: Check) -> None:
    """Release 0.1 did not note it. A check that healed less than it was worth had healed all there was."""
    if check.patient and check.wounds_found is None:
        wounds, strain = _worth(check)
        more_wounds = check.patient.wounds if wounds <= check.wounds_healed else 0
        more_strain = check.patient.strain if strain <= check.strain_healed else 0
        change.update(
            check,
            wounds_found=check.wounds_healed + more_wounds,
            strain_found=check.strain_healed + more_strain,
        )


def _worth(check: Check) -> tuple[int, int]:
    """The wounds and the strain that its result can heal."""
    net = check.net
    successes = max(net.successes, 0)
    if check.purpose == Purpose.WOUNDS and net.passed:
        advantage = max(net.advantage - check.advantage_spent, 0)
        strain = (advantage + _more(check, Does.MORE_STRAIN_HEALED)) * check.strain_factor
        return max(successes + _more(check, Does.MORE_WOUNDS_HEALED), 0), max(strain, 0)
    if check.purpose == Purpose.RECOVERY:
        return 0, max(successes + _more(check, Does.MORE_STRAIN_HEALED), 0) * check.strain_factor
    return int(check.purpose == Purpose.REST and not net.passed), 0


def _more(check: Check, does: Does) -> int:
    return amount_of(does, (effect for _, effect in check.carried))


def settle(change: Change, check: Check) -> None:
    """Bring the patient from what this check has healed so far to what its result heals."""
    patient = check.patient
    if patient is None:
        return
    wounds, strain = _worth(check)
    wounds, strain = min(wounds, check.wounds_found or 0), min(strain, check.strain_found or 0)
    why = {Purpose.REST.value: "a week's rest", Purpose.RECOVERY.value: "recovery"}.get(
        check.purpose, catalogue_of(change.campaign).name_of("skill", check.choices.get("skill", "medicine"))
    )
    if wounds != check.wounds_healed:
        # Someone who was found past the threshold has had the injury for passing it.
        injures = (check.wounds_found or 0) <= hero_of(patient).wound_threshold.value
        moved = vitals.take_wounds(change, patient, check.wounds_healed - wounds, why, injures=injures)
        change.update(check, wounds_healed=check.wounds_healed - moved)
    moved = vitals.take_strain(change, patient, check.strain_healed - strain, why, exactly=True)
    change.update(check, strain_healed=check.strain_healed - moved)
    if check.purpose == Purpose.WOUNDS:  # advantage that the patient had no strain for is left to spend
        used = -(-check.strain_healed // check.strain_factor) - _more(check, Does.MORE_STRAIN_HEALED)
        change.update(check, advantage_used=max(used, 0))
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
