"""Suffering critical injuries, and their passing."""

from typing import Any

from campaign.genesys.party import party_of, spend_points
from campaign.inputs import limits as size_limits
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.dice import pick
from rules.genesys import injuries as table
from rules.genesys.abilities import Held
from rules.genesys.effects import Characteristic, any_that
from rules.genesys.hero import Hero
from rules.genesys.injuries import Injury
from rules.genesys.items import Carry
from rules.genesys.words import Does
from rules.reasons import Total
from rules.refusal import Refused
from sheets.characters.actions import require_in_play, set_status
from sheets.characters.models import Character
from sheets.genesys.abilities import costs
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import queue, vitals
from sheets.genesys.models import CriticalInjury, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.sheet.numbers import set_number

State = CriticalInjury.State


def require_due(sheet: Sheet, number: int | None) -> None:
    """`number` names the due injury that a prompt was about."""
    if number and number != sheet.next_due:
        raise Refused(f"That critical injury of {sheet.subject.whose} has already been answered.")


def answer_one(change: Change, sheet: Sheet) -> None:
    if sheet.injuries_due:
        answered = sheet.injuries_answered + 1
        change.update(sheet, injuries_due=sheet.injuries_due - 1, injuries_answered=answered)
        change.update(sheet, due_vicious=0, due_other=0)


def roll_injury(
    change: Change,
    sheet: Sheet,
    d100: int | None = None,
    *,
    least: Held | None = None,
    **adds: int,
) -> CriticalInjury | None:
    """`d100` is a roll of real dice. `adds` are the extra activations, Vicious, and anything else."""
    if fells_a_minion(change, sheet):
        return None
    if least:
        costs.pay(change, sheet, least)
    total = roll_total(change, sheet, d100, least, adds)
    rolled = {"total": max(total.value, 1), "reasons": str(total), "typed": d100 is not None}
    injury = suffer(change, sheet, table.injury_for(total.value), rolled)
    # Whoever rolls real dice has a d10 in hand, and the limb is the GM's to pick.
    if injury and injury.rule.needs == "characteristic" and d100 is None:
        decide(change, sheet, injury)
    return injury


def fells_a_minion(change: Change, sheet: Sheet) -> bool:
    if grouped := hero_of(sheet).grouped:
        why = "a critical hit destroys one" if sheet.is_vehicle else "a critical injury fells one"
        vitals.take_wounds(change, sheet, sheet.wound_base + 1, why)
    return grouped


def softener(hero: Hero) -> Held | None:
    """Their ability that makes an injury roll 1."""
    return next((each for each in hero.held if any_that(Does.LEAST_INJURY, each.ability.effects)), None)


def roll_total(
    change: Change, sheet: Sheet, d100: int | None, least: Held | None, adds: dict[str, int]
) -> Total:
    if least:
        return Total.of((least.ability.name, 1))
    change.file_under(Kind.ROLL, sheet.character.audience)
    return _roll(change, hero_of(sheet), d100, adds)


def inflict_by_attack(
    change: Change, sheet: Sheet, rule: Injury, *, real_dice: bool
) -> CriticalInjury | None:
    """It is one line among the attack's, and leaves any injury that is due still due."""
    change.say(
        f"{sheet.name} suffers a critical injury: {rule.name}. {rule.summary}", tone="bad", rule=rule.name
    )
    injury = _inflict(change, sheet, rule)
    if injury and injury.rule.needs == "characteristic" and not real_dice:
        decide(change, sheet, injury)
    return injury


def _roll(change: Change, hero: Hero, d100: int | None, adds: dict[str, int]) -> Total:
    """A second Bleeding Out is rolled again."""
    while True:
        total = table.roll_total(d100 or change.dice.roll(100), hero.injury_roll, **adds)
        injury = table.injury_for(total.value)
        if not (hero.source_of(Does.BLEEDS) and any(effect.does is Does.BLEEDS for effect in injury.effects)):
            return total
        if d100:
            raise Refused(f"That makes {total.value}, a second {injury.name}. Roll again.")


def suffer(
    change: Change, sheet: Sheet, rule: Injury, rolled: dict[str, Any] | None = None
) -> CriticalInjury | None:
    require_in_play(sheet.character)
    card = {"title": f"{sheet.name}'s critical injury, {rule.name}", "name": sheet.name, "rolled": rolled}
    change.show(
        "genesys-injury",
        card | {"injury": rule.name, "severity": rule.severity, "summary": rule.summary},
        about=Kind.HARM,
    )
    change.paid_by(sheet.character.owner_id)
    answer_one(change, sheet)
    change.keep_to(sheet.character.audience)
    return _inflict(change, sheet, rule)


def _inflict(change: Change, sheet: Sheet, rule: Injury) -> CriticalInjury | None:
    change.highlight(Kind.HARM, f"{sheet.name} suffers {rule.name}", audience=sheet.character.audience)
    if rule.kills:
        set_status(change, sheet.character, Character.Status.DEAD)
        return None
    size_limits.check_list(sheet.injuries.exclude(state=State.HEALED).count())
    shipped = rule.id in table.INJURIES
    passing = rule.next_check or (rule.status and rule.status != "prone")
    injury = CriticalInjury(
        sheet=sheet, key=rule.id if shipped else "", name=rule.name, severity=rule.severity
    )
    injury.state = (
        State.ACTIVE if rule.lasting or rule.awaits or rule.needs or passing or not shipped else State.OVER
    )
    injury.since_rest = sheet.may_rest
    injury.unsettled = injury.dooms and fight_of(change.campaign) is None
    if not shipped:
        injury.summary, injury.effects = rule.summary, [each.model_dump(mode="json") for each in rule.effects]
    change.create(injury)
    _strike(change, sheet, injury, linked=bool(passing))
    return injury


def _strike(change: Change, sheet: Sheet, injury: CriticalInjury, *, linked: bool) -> None:
    """What an injury does at the moment it is suffered."""
    rule = injury.rule
    vitals.take_strain(change, sheet, rule.strain, rule.name)
    if rule.status:
        queue.add_status(change, sheet, rule.status, injury=injury if linked else None)
    if rule.next_check:
        queue.add_pending(change, sheet, rule.name, rule.next_check, injury=injury)
    if rule.drops_held:
        for item in sheet.items.filter(kind="weapon", carry=Carry.WORN):
            if not item.belonging.gear.natural:
                loadout.drop(change, sheet, item)
    npc = sheet.character.npc
    if rule.moves_story_point and (party := party_of(change.campaign)).points(gm=npc):
        spend_points(change, party, rule.name, players=not npc, gm=npc)


def decide(change: Change, sheet: Sheet, injury: CriticalInjury, choice: str = "") -> None:
    """Store an injury's limb or characteristic, once. With no `choice`, it is rolled."""
    rule = injury.rule
    if injury.choice:
        raise Refused(f"{injury.name} has already been settled: {injury.choice}.")
    if not injury.undecided:
        raise Refused(f"{injury.name} has nothing left to choose.")
    if rule.needs == "characteristic" and choice and choice not in tuple(Characteristic):
        raise Refused(f"There is no characteristic called “{choice}”.")
    how = ""
    if not choice:
        choice, how = pick(change.dice, table.LIMBS if rule.needs == "limb" else table.D10), " (rolled)"
        change.file_under(Kind.ROLL, sheet.character.audience)
    elif rule.needs == "limb":
        how = " (the GM's ruling)" if change.seat.is_gm else f" (picked by {change.seat.name}, not by the GM)"
    change.update(injury, choice=choice)
    sheet.tell(
        change,
        f"{sheet.name}'s {rule.name}: {choice if rule.needs == 'limb' else choice.capitalize()}{how}",
        tone="bad",
        rule=rule.name,
    )
    if rule.lowers_for_good:
        set_number(change, sheet, choice, max(getattr(sheet, choice) - 1, 1), rule.name)
        if not injury.healed:
            change.update(injury, state=State.OVER)


def set_state(change: Change, sheet: Sheet, injury: CriticalInjury, state: str) -> None:
    if state != State.ACTIVE:
        for row in (*injury.pending.all(), *injury.statuses.all()):
            change.delete(row)
    if change.update(injury, state=state):
        news = {
            State.ACTIVE.value: "is in effect again",
            State.OVER.value: "has no more effect, but is not healed",
        }
        sheet.tell(
            change,
            f"{sheet.name}'s {injury.name} {news.get(state, 'is healed')}",
            tone="good" if injury.healed else "",
            rule=injury.rule.name,
        )


def stop_counting_dooms(change: Change, sheet: Sheet) -> None:
    """The rounds of one encounter never run on into another."""
    for injury in sheet.injuries.filter(state=State.ACTIVE):
        if injury.dooms and change.update(injury, last_round=False, unsettled=True):
            change.say(f"{injury.name} was still running for {sheet.name}. The GM settles it", tone="bad")


def settle_doom(change: Change, sheet: Sheet, injury: CriticalInjury, *, dies: bool) -> None:
    """With no more rounds to count, the GM says how it ended."""
    if not (injury.dooms and sheet.character.in_play):
        raise Refused(f"{injury.name} has already been settled.")
    if not injury.unsettled:
        raise Refused(
            f"The rounds are counting for {injury.name}. It is settled if the encounter ends first."
        )
    if dies:
        change.rely_on(injury, "unsettled", "state")
        set_status(change, sheet.character, Character.Status.DEAD, injury.name)
    else:
        change.rely_on(injury, "unsettled")
        change.say(f"{sheet.name} was treated in time", tone="good")
        set_state(change, sheet, injury, State.OVER)


def replace_limb(change: Change, sheet: Sheet, injury: CriticalInjury) -> None:
    if not injury.limb_missing:
        raise Refused(f"{injury.name} has left no limb to replace.")
    change.update(injury, replaced=True)
    sheet.tell(change, f"{sheet.name} has a replacement {injury.choice}", tone="good")


def waive(change: Change, sheet: Sheet) -> None:
    if not sheet.injuries_due:
        raise Refused(f"{sheet.name} has no critical injury to roll.")
    answer_one(change, sheet)
    what = "hit" if sheet.is_vehicle else "injury"
    sheet.tell(change, f"{sheet.name}'s critical {what} is dismissed, unrolled")
