"""Initiative, slots and rounds, and what happens as they pass."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys.effects import Status
from rules.genesys.hits import VEHICLE_SCALE
from rules.genesys.symbols import NetSymbols
from rules.genesys.turns import stopped
from rules.genesys.words import Does, Lasts
from rules.refusal import Refused, refuse_with_first
from sheets.characters.actions import set_status
from sheets.characters.models import Character
from sheets.genesys.abilities import ongoing
from sheets.genesys.encounters.fight import Fight, fight_of, needed_fight
from sheets.genesys.health import injuries, queue, vitals
from sheets.genesys.models import CriticalInjury, Fighter, Pending, Sheet, Slot
from sheets.genesys.sheet.lookup import conjurer_of, hero_of, ongoing_at
from sheets.genesys.vehicles import time as vehicle_time

State = CriticalInjury.State
_FOR_NOW = (Does.ORDERED_MANEUVER, Does.EXTRA_ACTION)


def add_slot(change: Change, fight: Fight, fighter: Fighter, net: NetSymbols) -> None:
    if fighter not in fight.unrolled:
        raise Refused(f"{fighter.sheet.subject.does('has')} already rolled initiative.")
    slot = Slot(encounter=fight.encounter, rolled_by=fighter, for_gm=fighter.for_gm)
    slot.second = any(not each.second for each in fight.slots_of(fighter))
    slot.successes, slot.advantage = net.successes, net.advantage
    change.create(slot)
    fight.build_on(change, fighter.sheet_id)
    change.say(
        f"Initiative for {fighter.sheet.name}: {net}",
        listed=True,
    )
    conjured = (each for each in fight.unrolled if conjurer_of(each.sheet) == fighter.sheet_id)
    for creature in (each for each in conjured if not (slot.second or fight.slots_of(each))):
        follows = {"successes": slot.successes, "advantage": slot.advantage}
        change.create(Slot(encounter=fight.encounter, rolled_by=creature, for_gm=True, **follows))


def begin_if_ready(change: Change) -> None:
    """The first round begins with the last initiative roll, once both sides are there."""
    fight = needed_fight(change.campaign)
    if not fight.running and not fight.unrolled and len({slot.for_gm for slot in fight.slots}) == 2:
        next_turn(change, fight)


def claim(change: Change, fight: Fight, fighter: Fighter, *, overrule: bool = False) -> None:
    """Begin a fighter's turn, unless it has begun."""
    if fight.actor == fighter:
        return
    fault = fight.claim_objection(fighter)
    if fault and not (overrule and fight.slot and not fight.actor):
        raise Refused(fault)
    change.say(f"{fighter.sheet.subject.does('takes')} the turn")
    fight.build_on(change, fighter.sheet_id)
    change.rely_on(fight.encounter, "round", "slot")
    for initiative in fight.slots_of(fighter):
        change.rely_on(initiative)
    hero = hero_of(fighter.sheet)
    change.update(fight.encounter, actor=fighter, free_maneuver=not hero.no_free_maneuver)
    _start_turn(change, fight, fighter)


def action_objection(fight: Fight, fighter: Fighter) -> str:
    """Why the turn has no action for them, or blank."""
    acted = fight.actor == fighter and fight.encounter.acted
    used = f"{fighter.sheet.subject.does('has')} already used this turn's action." if acted else ""
    return fight.claim_objection(fighter) or used


def action_objections(fight: Fight, fighter: Fighter) -> list[str]:
    hero = hero_of(fighter.sheet)
    of_the_turn = "" if hero.source_of(Does.EXTRA_ACTION) else action_objection(fight, fighter)
    return list(filter(None, (of_the_turn, stopped(hero, Status.STAGGERED))))


def take_action(change: Change, fight: Fight, fighter: Fighter) -> None:
    """Acting claims the slot. An action that the GM allows out of turn takes no turn."""
    extra = fighter.sheet.pending.filter(does=Does.EXTRA_ACTION).first()
    if extra and action_objection(fight, fighter):
        queue.use_pending(change, extra)
    elif not fight.claim_objection(fighter):
        claim(change, fight, fighter)
        change.rely_on(fight.encounter, "actor")
        change.update(fight.encounter, acted=True)


def spend_action(change: Change, sheet: Sheet, *, overrule: bool) -> None:
    """On something that has no check. Outside an encounter's rounds, actions are not counted."""
    fight = fight_of(change.campaign)
    if fight and fight.running and (fighter := fight.fighter(sheet.pk)):
        refuse_with_first(() if overrule else action_objections(fight, fighter))
        take_action(change, fight, fighter)


def _start_turn(change: Change, fight: Fight, fighter: Fighter) -> None:
    now = fight.encounter.round
    second = fighter.sheet.two_turns and fighter.acted_round == now
    change.update(fighter, **{"second_round" if second else "acted_round": now})
    _turn_begins(change, fighter.sheet)


def _turn_begins(change: Change, sheet: Sheet) -> None:
    if source := hero_of(sheet).source_of(Does.BLEEDS):
        vitals.take_wounds(change, sheet, 1, source)
        vitals.take_strain(change, sheet, 1, source)
    if "burn" in change.campaign.rulebook:
        _burn(change, sheet)
    ongoing.start_turn(change, sheet)
    timed = sheet.statuses.filter(turns__gt=0).exclude(kind=Status.BURNING).order_by("-id")
    # Repeats add time whatever caused them, so only the oldest of each kind runs down.
    for status in {each.kind: each for each in timed}.values():
        change.update(status, counting=True)  # one that arrives during this turn lasts through the next
    for pending in sheet.pending.filter(does=Does.DEFENSE):
        queue.clear_pending(change, pending)
    for injury in sheet.injuries.filter(state=State.ACTIVE):
        if injury.rule.awaits == "turn" and injury.rule.effects:  # this is the turn that it waited for
            injuries.set_state(change, sheet, injury, State.OVER)


def _end_turn(change: Change, fighter: Fighter) -> None:
    for status in fighter.sheet.statuses.filter(counting=True):
        queue.count_down(change, fighter.sheet, status)
    for pending in fighter.sheet.pending.filter(does=Does.FREE_MANEUVER):
        queue.clear_pending(change, pending)
    ongoing.end_turn(change, fighter.sheet)


def _burn(change: Change, sheet: Sheet) -> None:
    for status in sheet.statuses.filter(kind=Status.BURNING):
        change.say(sheet.subject.does("burns"), tone="bad")
        damage = status.amount // (VEHICLE_SCALE if sheet.kind == "vehicle" else 1)
        vitals.take_damage(change, sheet, damage, to_strain=False, soaked=True)
        queue.count_down(change, sheet, status)


def next_turn(change: Change, fight: Fight) -> None:
    """End the turn, and move to the next slot that someone can use."""
    if fight.encounter.social:
        next_round_of_talk(change, fight)
        return
    if not fight.slots:
        raise Refused("Nobody has rolled initiative yet.")
    waiting = fight.could_take(fight.slot) if fight.slot else []
    if len(waiting) == 1 and not fight.claim_objection(waiting[0]):  # it can only have been theirs
        claim(change, fight, waiting[0])
    if fight.actor:
        _end_turn(change, fight.actor)
    _lapse_free_attacks(change, fight)
    for pending in Pending.objects.filter(campaign=change.campaign, does__in=_FOR_NOW):
        queue.clear_pending(change, pending)
    fight = needed_fight(change.campaign)
    later = fight.slots[fight.slots.index(fight.slot) + 1 :] if fight.slot else []
    slot = _first_usable(fight, later)
    if slot is None:
        _next_round(change, fight)
        fight = needed_fight(change.campaign)
        slot = _first_usable(fight, fight.slots) or fight.slots[0]
    change.update(fight.encounter, slot=slot, actor=None, acted=False, maneuvers=0, free_maneuver=True)
    whose = "the GM" if slot.for_gm else "the players"
    if not slot.for_gm and (waiting := fight.could_take(slot)):
        whose += f" ({' or '.join(each.sheet.name for each in waiting)})"
    change.say(f"Slot {fight.slots.index(slot) + 1} of {len(fight.slots)}: {whose}", kind=Kind.TURN)


def _first_usable(fight: Fight, slots: list[Slot]) -> Slot | None:
    return next((slot for slot in slots if fight.could_take(slot)), None)


def _active_injuries(fight: Fight, awaiting: str) -> list[tuple[Sheet, CriticalInjury]]:
    sheets = {each.sheet_id: each.sheet for each in fight.fighters if each.sheet.character.in_play}
    active = CriticalInjury.objects.filter(sheet__in=list(sheets), state=State.ACTIVE, unsettled=False)
    return [(sheets[each.sheet_id], each) for each in active if each.rule.awaits == awaiting]


def _lapse_free_attacks(change: Change, fight: Fight) -> None:
    for sheet, injury in _active_injuries(fight, "attack"):
        injuries.set_state(change, sheet, injury, State.OVER)


def _next_round(change: Change, fight: Fight) -> None:
    encounter = fight.encounter
    if fight.running:
        _end_round(change, fight)
    change.update(encounter, round=encounter.round + 1)
    change.rely_on(encounter, "state")  # so that its start cannot be undone from under its rounds
    change.say(f"Round {encounter.round} begins", kind=Kind.TURN)
    for _, injury in _active_injuries(fight, "doom"):
        change.update(injury, last_round=True)  # it was suffered before this round, so this is the next
    if "burn" not in change.campaign.rulebook:
        for fighter in fight.standing:
            _burn(change, fighter.sheet)
    vehicle_time.start_round(change, fight)


def next_round_of_talk(change: Change, fight: Fight) -> None:
    """Everyone's turn lasts the whole round."""
    for fighter in fight.standing:
        _end_turn(change, fighter)
    _end_dooms(change, fight)
    _next_round(change, fight)
    for fighter in fight.standing:
        _turn_begins(change, fighter.sheet)


def _end_round(change: Change, fight: Fight) -> None:
    """Time passes even for those who never claimed a slot."""
    for fighter in (*fight.yet_to_act(gm=False), *fight.yet_to_act(gm=True)):
        _start_turn(change, fight, fighter)
        _end_turn(change, fighter)
    for fighter in (each for each in fight.standing if not fight.has_turns(each)):
        _turn_begins(change, fighter.sheet)
        _end_turn(change, fighter)
    with_turns = {each.sheet_id for each in fight.standing}
    rows = ongoing_at(change.campaign.id)
    ongoing.count_down(change, (each for each in rows if each.turns and each.counted_by not in with_turns))
    waiting = (each for each in rows if each.lasts == Lasts.NEXT_TURN and each.by_id not in with_turns)
    ongoing.end_all(change, waiting)
    for fighter in fight.fighters:
        for pending in fighter.sheet.pending.filter(does=Does.NO_DEFENSE):
            queue.clear_pending(change, pending)
    _end_dooms(change, fight)
    vehicle_time.end_round(change, fight)


def _end_dooms(change: Change, fight: Fight) -> None:
    for sheet, injury in _active_injuries(fight, "doom"):
        if injury.last_round:
            set_status(change, sheet.character, Character.Status.DEAD, injury.name)
            if sheet.hidden:
                change.say(f"{sheet.name}: dead", tone="bad")
