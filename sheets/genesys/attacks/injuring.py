"""The critical injuries that an attack causes, and swapping one for another."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.state.reading import kept_rows
from rules.genesys import injuries as table
from rules.genesys.abilities import Held
from rules.genesys.attack import rating_of
from rules.genesys.effects import any_that
from rules.genesys.hits import NOBODY, Hit
from rules.genesys.injuries import INJURIES, Injury
from rules.genesys.vehicles import BRACED, BRACED_CRITICAL
from rules.genesys.words import Does
from rules.reasons import counted
from rules.refusal import Refused
from sheets.genesys.abilities import costs
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.health import injuries
from sheets.genesys.models import Attack, Sheet
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.vehicles import critical_hits


def injure_all(change: Change, rolled_attack: RolledAttack, d100s: Sequence[int]) -> None:
    strike = rolled_attack.strike
    bought = Counter(each.hit for each in strike.bought("critical"))
    first_on = {strike.direct_hits[place].on: place for place in reversed(bought)}
    softening = (each for each in strike.used if any_that(Does.LEAST_INJURY, each.effects))
    least = {first_on[each.use.who]: each.held for each in softening if each.use.who in first_on}
    minions = {place for place in bought if strike.hero(strike.direct_hits[place].on).grouped}
    rolled = [place for place in bought if place not in least.keys() | minions]
    if len(d100s) > len(rolled):
        raise Refused(
            f"Real d100: this attack makes {counted(len(rolled), 'injury roll')}, not {len(d100s)}."
        )
    typed = dict(zip(rolled, d100s, strict=False))
    for place, count in bought.items():
        _injure(
            change, rolled_attack, strike.direct_hits[place], count - 1, typed.get(place), least.get(place)
        )


def _injure(
    change: Change,
    rolled_attack: RolledAttack,
    hit: Hit,
    activations: int,
    d100: int | None,
    least: Held | None,
) -> None:
    attack, sheet = rolled_attack.attack, rolled_attack.sheets.get(hit.on)
    adds = {"activations": activations, "vicious": rating_of(hit.weapon, "vicious")}
    if sheet is None:
        total = table.roll_total(d100 or change.dice.roll(100), NOBODY.injury_roll, **adds)
        name = table.injury_for(total.value).name
        change.say(f"Critical injury: {name} ({total})", tone="bad", rule=name, kind=Kind.ROLL)
        return
    if sheet.is_vehicle:
        strike = rolled_attack.strike
        braced = strike.plan.braced_critical if hit is strike.direct_hits[0] else 0
        more = (("extra activations", table.WORSE_BY * activations), (BRACED.name, -BRACED_CRITICAL * braced))
        critical_hits.roll(change, sheet, d100, *more, by=attack.roll.roller)
        return
    if not sheet.character.in_play or injuries.fells_a_minion(
        change, sheet
    ):  # an earlier hit may have killed
        return
    total = injuries.roll_total(change, sheet, d100, least, adds)
    rule, picker = table.injury_for(total.value), rolled_attack.strike.injury_picker
    may_pick = picker and costs.can_pay(attack.roll.roller, party_of(change.campaign), picker)
    if picker and may_pick and others_like(rule) and not attack.unpicked:
        change.update(attack, unpicked=rule.id, unpicked_for=sheet)
        change.say(
            f"The injury rolled is {rule.name}, unless {picker.ability.name} picks another", rule=rule.name
        )
    else:
        _inflict(change, attack, sheet, rule, real_dice=d100 is not None)
    sheet.tell(
        change, f"The injury roll was {max(total.value, 1)}" + (f" ({total})" if total.changes else "")
    )


def _inflict(change: Change, attack: Attack, sheet: Sheet, rule: Injury, *, real_dice: bool) -> None:
    injury = injuries.inflict_by_attack(change, sheet, rule, real_dice=real_dice)
    if injury and injury.rule.awaits == "attack":
        change.update(attack, overpowers=injury)


def others_like(rule: Injury) -> list[Injury]:
    return [each for each in INJURIES.values() if each.severity == rule.severity and each != rule]


def picker_of(attack: Attack) -> Held | None:
    held = hero_of(attack.roll.roller).held
    return next((each for each in held if any_that(Does.PICK_INJURY, each.ability.effects)), None)


@kept_rows
def with_unpicked(campaign_id: int) -> QuerySet[Attack]:
    return Attack.objects.filter(campaign=campaign_id, state=Attack.State.APPLIED, unpicked_for__isnull=False)


def pick(change: Change, attack: Attack, key: str = "") -> None:
    """With no `key`, or the one that was rolled, it costs nothing."""
    sheet, picker = attack.unpicked_for, picker_of(attack)
    if sheet is None:
        raise Refused("That attack's injury has already been settled.")
    rule = INJURIES[attack.unpicked]
    if key not in ("", rule.id):
        wanted = next((each for each in others_like(rule) if each.id == key), None)
        if wanted is None or picker is None:
            raise Refused(f"Pick an injury of the same severity as {rule.name}.")
        costs.pay(change, attack.roll.roller, picker)
        rule = wanted
    change.update(attack, unpicked="", unpicked_for=None)
    if sheet.character.in_play:
        _inflict(change, attack, sheet, rule, real_dice=False)
    else:
        change.say(f"{sheet.name} is past injuring")


def settle(change: Change, attack: Attack, key: str) -> None:
    """From its prompt."""
    change.keep_to(attack.roll.audience)
    pick(change, attack, key)


def keep_unpicked(change: Change) -> None:
    """The table does not wait: as the turn ends, what was rolled stands."""
    for attack in with_unpicked(change.campaign.id):
        pick(change, attack)
