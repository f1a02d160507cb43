"""Spending a check's advantage, Triumph, threat and Despair."""

from campaign.journal.blockers import setting, standing_after
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import list_of
from rules.genesys.attack import rating_of
from rules.genesys.effects import Effect, Status
from rules.genesys.entries import Gear, Skill
from rules.genesys.items import Carry, Condition
from rules.genesys.social import TALK
from rules.genesys.spending import OPTIONS, Option, option_named
from rules.genesys.symbols import NAMES, in_words
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.abilities.landing import Landing
from sheets.genesys.attacks.planning import bystanders, send_astray
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.health import injuries, offers, queue, vitals
from sheets.genesys.models import Attack, Check, CriticalInjury, Item, Sheet
from sheets.genesys.models.checks import SPENT
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import played_by
from sheets.genesys.tasks.kinds import task_of
from sheets.genesys.tasks.task import Details


def may_spend(seat: Seat, check: Check, option: Option) -> bool:
    return seat.is_gm if option.bad else access.may_act_for(seat, check.owner_id)


def rollers(check: Check) -> list[Sheet]:
    """Whose roll it might be. A player with several characters does not say, when they type a pool."""
    if check.sheet or check.for_gm:
        return [check.sheet] if check.sheet else []
    return played_by(check.seat)


def _whose(check: Check, named: Sheet | None) -> Sheet | None:
    could_be = rollers(check)
    if len(could_be) < 2:
        return next(iter(could_be), None)
    if named not in could_be:
        raise Refused(f"Say whose roll it was: {' or '.join(each.name for each in could_be)}.")
    return named


def require_seen(change: Change, check: Check, option: Option, shown: int | None) -> None:
    """`shown` is how many symbols the screen showed that side as having spent. One's own taps all count."""
    if shown in (None, check.spent(option.side)):
        return
    spends = standing_after(check.entry).filter(model=Check._meta.label_lower, row_id=check.id)
    last = spends.filter(setting([SPENT[each] for each in option.side])).order_by("id").last()
    if last and last.entry.seat != change.seat:
        raise Refused(f"{last.entry.seat.name} has just spent from this roll. Look at what is left.")


def option_of(check: Check, scene: Scene, key: str) -> Option:
    return (Outcome(check, scene).extras.get(key) if check.abilities else None) or option_named(key)


def _is_for_its_ability(option: Option) -> bool:
    return bool(option.steers) or option.id not in OPTIONS


def _is_open(option: Option, check: Check, scene: Scene) -> bool:
    """For those that only some checks have."""
    task = task_of(check, scene)
    if not (task.offers(option) if task else not option.task):
        return False
    if option.on == "bystander":
        return bool(bystanders(check, scene))
    if option.scene and not option.suits(
        scene.catalogue.find(Skill, check.choices.get("skill", "")), fighting=True
    ):
        return False
    if _is_for_its_ability(option):
        return bool(check.abilities) and Outcome(check, scene).allows(option)
    if option.implement:
        return _implement_of(check, option) is not None
    return not option.effects or check.sheet is not None


def _implement_of(check: Check, option: Option) -> Item | None:
    held = items_for(option, check.sheet) if check.sheet else ()
    item = next(
        (each for each in held if each.id == check.choices.get("item") and each.belonging.plain.implement),
        None,
    )
    return (
        None
        if item is None or (option.item == "destroy" and rating_of(item.belonging.gear, "reinforced"))
        else item
    )


def affordable(seat: Seat, check: Check, scene: Scene) -> list[Option]:
    """What this seat could buy now. A Triumph or Despair stands in for any one cheaper option."""
    attack, balance = check.purpose == Check.Purpose.ATTACK, check.balance
    skill = scene.catalogue.find(Skill, check.choices.get("skill", ""))
    own = Outcome(check, scene).extras.values() if check.abilities else ()
    return [
        each
        for each in (
            *own,
            *sorted(
                OPTIONS.values(), key=lambda each: not (each.scene or each.task or each.on == "bystander")
            ),
        )
        if may_spend(seat, check, each)
        and each.payments(balance)
        # An attack's disabling is chosen with its own purchases.
        and (each.needs != "damage" if attack else each.suits(skill, fighting=scene.fight is not None))
        and _is_open(each, check, scene)
        and (_is_for_its_ability(each) or not _is_pointless(each, check))
    ]


def _is_pointless(option: Option, check: Check) -> bool:
    """There is nothing on the roller's sheet that this could change."""
    roller = check.sheet
    if roller is None or option.on != "roller":
        return option.heals_injury
    if option.heals_injury:
        others = (each for each in offers.rested_injuries(roller) if each.id != check.injury_id)
        return check.purpose != Check.Purpose.REST or not any(others)
    if option.status:
        return any(each.kind == option.status for each in list_of(roller, "statuses"))
    if option.item == "empty" and check.purpose == Check.Purpose.ATTACK and _all_melee(check.attack):
        return True
    if option.strain < 0:
        return roller.is_vehicle or not (roller.strain or (roller.kind and check.choices.get("task") == TALK))
    return bool(option.item and not items_for(option, check.bearer))


def _all_melee(attack: Attack) -> bool:
    return all(Gear.model_validate(each).melee for each in (attack.weapon, attack.second) if each)


def items_for(option: Option, sheet: Sheet) -> list[Item]:
    """The items on a sheet that an option could act on."""
    present = [each for each in list_of(sheet, "items") if each.belonging.carry.with_them and each.quantity]
    present = [each for each in present if not each.belonging.gear.natural]
    if sheet.hidden:  # only what is in plain sight
        present = [each for each in present if each.carry == Carry.WORN]
    if option.item == "empty":
        return [each for each in present if each.kind == "weapon" and not (each.melee or each.out_of_ammo)]
    if option.item == "drop":
        return [each for each in present if each.kind == "weapon"]
    return [each for each in present if each.condition < Condition.DESTROYED]


def spend(
    change: Change,
    check: Check,
    option: Option,
    *,
    pay: str = "",
    who: Sheet | None = None,
    item_id: int | None = None,
    injury_id: int | None = None,
    story: str = "",
    which: str = "",
) -> None:
    """`who` is the ally or target. Without one, an ally is the roller and a target is the other side."""
    if not may_spend(change.seat, check, option):
        raise access.Denied("The GM spends threat and Despair.")
    scene = scene_of(change.campaign)
    if not _is_open(option, check, scene):
        raise Refused("This roll cannot buy that now.")
    if option.on == "bystander" and who not in bystanders(check, scene):
        raise Refused("Pick someone who is engaged with its target.")
    price = option.payment(check.balance, pay)
    field = SPENT[price[0]]
    change.update(check, **{field: getattr(check, field) + len(price)})
    change.keep_to(check.audience)
    name = option.name if option.id not in OPTIONS else option.name[0].lower() + option.name[1:]
    line, told = f"{in_words(price[0], len(price))} spent", "" if option.falsely else story
    line += "" if option.falsely else f": {name}"
    change.say(line + (f", {told}" if told else ""), tone="bad" if option.bad else "good", kind=Kind.OUTCOME)
    if told and price[0] in "TD":
        change.highlight(Kind.STORY, f"{NAMES[price[0]]}: {told}")

    if (task := task_of(check, scene)) and task.sells(option):
        change.rely_on(check, "landing")
        task.buy(change, option, Details(who, which, story))
        if option.task:
            change.update(check, answered=[*check.answered, option.id])
        return
    if option.on == "bystander" and who:
        send_astray(change, check, who)
        return
    if _is_for_its_ability(option):
        Outcome(check, scene).buy(change, option, who)
        return
    if option.implement and (implement := _implement_of(check, option)):
        item_id = implement.id
    if option.on == "roller":
        sheet = check.vehicle if option.item and check.vehicle else _whose(check, who)
    else:
        sheet = {"ally": who or check.sheet, "target": who, "foes": who}.get(option.on)
    if option.heals_injury:
        _heal_injury(change, check, injury_id)
    elif sheet and not option.pending:
        _on_sheet(change, check, option, sheet, item_id)
    elif option.pending or (option.item and option.on == "target"):
        _queue(change, check, option, sheet, NAMES[price[0]].capitalize(), story)


def _queue(
    change: Change, check: Check, option: Option, sheet: Sheet | None, symbol: str, story: str
) -> None:
    effect = option.pending or Effect(does=Does.NOTE)
    # Everyone sees the queues, so the story of a secret check stays in its journal entry.
    source = story if story and not check.secret else symbol if str(effect) else option.name
    own_side = option.on in ("roller", "ally", "next_ally")
    not_for = check.sheet if option.on == "next_ally" else None
    for_gm = sheet is None and check.for_gm == own_side
    queue.add_pending(change, sheet, source, effect, for_gm=for_gm, not_for=not_for)


def _on_sheet(change: Change, check: Check, option: Option, sheet: Sheet, item_id: int | None) -> None:
    if option.strain < 0 and sheet.is_vehicle:
        raise Refused("Advantage never heals system strain.")
    if option.strain < 0 and not sheet.strain:
        raise Refused(f"{sheet.subject.does('has')} no strain to heal.")
    doubled = check.doubled if option.strain < 0 else ""
    vitals.take_strain(change, sheet, option.strain * (2 if doubled else 1), doubled)
    Landing(change, sheet).land(option.ability, ())
    if option.status:
        queue.add_status(change, sheet, option.status)
    # A maneuver that left nothing in the queue loses its benefit in the story.
    if option.loses_maneuver:
        if benefit := sheet.pending.filter(maneuver=True).last():
            queue.clear_pending(change, benefit)
        elif stance := sheet.statuses.filter(kind__in=(Status.COVER, Status.GUARDED)).last():
            queue.end_status(change, sheet, stance)
    if not option.item:
        return
    item = next((each for each in items_for(option, sheet) if each.id == item_id), None)
    if item is None:
        raise Refused(f"Pick one of {sheet.subject.whose} items that this can happen to.")
    if option.item == "empty":
        loadout.set_out_of_ammo(change, sheet, item, empty=True)
    elif option.item == "drop":
        loadout.drop(change, sheet, item)
    else:
        loadout.damage_item(change, sheet, item, Condition.DESTROYED if option.item == "destroy" else 1)


def _heal_injury(change: Change, check: Check, injury_id: int | None) -> None:
    if check.purpose != Check.Purpose.REST or check.sheet is None:
        raise Refused("A Triumph heals another injury only after a week's rest.")
    others = check.sheet.injuries.exclude(state=CriticalInjury.State.HEALED).exclude(id=check.injury_id or 0)
    injury = others.filter(id=injury_id or 0, since_rest=False).first()
    if injury is None:
        raise Refused(f"Pick another of {check.sheet.subject.whose} unhealed injuries.")
    injuries.set_state(change, check.sheet, injury, CriticalInjury.State.HEALED)


def healable(check: Check) -> list[CriticalInjury]:
    """The injuries that a Triumph on a week's rest could heal as well."""
    held = list_of(check.sheet, "injuries") if check.sheet else ()
    return [each for each in held if not (each.healed or each.since_rest or each.id == check.injury_id)]
