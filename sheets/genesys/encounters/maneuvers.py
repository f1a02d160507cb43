"""Recording a maneuver, and what it does."""

from django.db.models import QuerySet

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.people import access
from rules.genesys import turns as rules
from rules.genesys.abilities import Held
from rules.genesys.attack import rating_of
from rules.genesys.effects import Effect, Status
from rules.genesys.items import Carry, Condition
from rules.genesys.magic import COUNTERSPELL, magic_skills
from rules.genesys.turns import Maneuver, Price
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.abilities import costs, ongoing
from sheets.genesys.abilities.landing import Landing
from sheets.genesys.encounters import turns
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import healing, queue, vitals
from sheets.genesys.models import Item, Pending, Sheet
from sheets.genesys.sheet import limits, loadout
from sheets.genesys.sheet.lookup import audience_for, hero_of, kept_by, ongoing_at, place_of

_BOOST = Effect(does=Does.BOOST)
EARNED = (Does.FREE_MANEUVER, Does.ORDERED_MANEUVER)


def _use_earned(change: Change, sheet: Sheet, earned: Pending) -> None:
    strain = earned.amount if earned.does == Does.ORDERED_MANEUVER else 0
    if strain and (fault := hero_of(sheet).strain_objection):
        raise Refused(fault)
    vitals.take_strain(change, sheet, strain, earned.source)
    queue.use_pending(change, earned)


def quickened(sheet: Sheet, maneuver: str) -> Held | None:
    """An ability with which this takes no maneuver, if they have one left to use."""
    party = party_of(sheet.character.campaign)
    for held in hero_of(sheet).held:
        quick = any((each.does, each.what) == (Does.QUICK, maneuver) for each in held.ability.effects)
        if quick and costs.can_pay(sheet, party, held):
            return held
    return None


def pay_for_maneuver(
    change: Change,
    sheet: Sheet,
    *,
    give_up_action: bool = False,
    overrule: bool = False,
    strain_falls_on_them: bool = True,
) -> None:
    """Outside an encounter's rounds, maneuvers are not counted. The GM can `overrule` any limit on them."""
    fight = fight_of(change.campaign)
    fighter = fight.fighter(sheet.pk) if fight and fight.running else None
    if not (fight and fighter):
        return
    earned = sheet.pending.filter(does__in=EARNED).order_by("does", "id").first()
    if not overrule and (fault := rules.stopped(hero_of(fighter.sheet), Status.IMMOBILIZED)):
        raise Refused(fault)
    if fight.claim_objection(fighter) and (overrule or earned):  # out of turn, and so outside its count
        if earned:
            _use_earned(change, sheet, earned)
        return
    turns.claim(change, fight, fighter)
    encounter = fight.encounter
    try:
        hero = hero_of(sheet)
        price = rules.price_of_maneuver(
            hero, encounter.turn, earned=bool(earned), give_up_action=give_up_action
        )
    except Refused:
        if overrule:
            return
        raise
    acted = encounter.acted or price is Price.ACTION
    change.rely_on(encounter, "actor")
    change.update(encounter, maneuvers=encounter.maneuvers + 1, free_maneuver=False, acted=acted)
    change.say(f"{sheet.subject.whose} {'second' if encounter.maneuvers > 1 else 'first'} maneuver, {price}")
    if price is Price.STRAIN and strain_falls_on_them:
        vitals.take_strain(change, sheet, rules.MANEUVER_STRAIN, "maneuver")
    if price is Price.EARNED and earned:
        _use_earned(change, sheet, earned)


def commanded_by(sheet: Sheet) -> list[Sheet]:
    rows = ongoing_at(sheet.character.campaign_id)
    return [each.sheet for each in rows if each.by_id == sheet.pk and each.does(Does.OBEYS)]


def directed_by(sheet: Sheet) -> list[Sheet]:
    """The companions that act for their maneuver."""
    companions = (each for each in kept_by(sheet) if each.is_companion and each.directed)
    return [each for each in companions if not hero_of(each).defeated]


def _direct(change: Change, sheet: Sheet, companion: Sheet) -> None:
    party = party_of(change.campaign)
    if companion not in directed_by(sheet):
        raise Refused(f"{companion.name} is not a companion that {sheet.name} can direct.")
    if limits.times_used(companion, party, limits.DIRECTION):
        raise Refused(f"{companion.name} has already been directed this round.")
    limits.count_use(change, companion, party, limits.DIRECTION)
    change.say(f"{sheet.subject.does('directs')} {companion.name}")
    fight = fight_of(change.campaign)
    for does in (Does.EXTRA_ACTION, Does.FREE_MANEUVER) if fight and fight.running else ():
        source = "Directed" if does is Does.EXTRA_ACTION else "Directed: a maneuver"
        queue.add_pending(change, companion, source, Effect(does=does))


def preparation_of(sheet: Sheet, item: Item) -> int:
    """The maneuvers that a weapon takes them to prepare."""
    hero = hero_of(sheet)
    return rating_of(hero.wielded(hero_of(item.sheet).belonging(item.id) or item.belonging), "prepare")


def items_for(sheet: Sheet, maneuver: Maneuver) -> QuerySet[Item]:
    """Whoever is aboard a vehicle can prepare and reload its weapons too."""
    place = place_of(sheet) if maneuver in (Maneuver.PREPARE, Maneuver.RELOAD) else None
    return Item.objects.filter(sheet__in=[sheet.pk, place.vehicle_id] if place else [sheet.pk])


def can_draw(item: Item) -> bool:
    usable = item.kind == "weapon" and item.quantity > 0 and item.condition < Condition.MAJOR
    return usable and item.carry in (Carry.CARRIED, Carry.DROPPED)


def make(
    change: Change,
    sheet: Sheet,
    maneuver: Maneuver,
    ally: Sheet | None,
    item: Item | None,
    *,
    spell: str = "",
    give_up_action: bool,
    overrule: bool,
) -> None:
    audience = audience_for(sheet)
    if ally and audience != access.EVERYONE:  # the ally's sheet would name them
        raise Refused(f"{sheet.subject.does('is')} not in the fight.")
    if maneuver is Maneuver.MOVE and not overrule and (source := hero_of(sheet).source_of(Does.CANNOT_MOVE)):
        raise Refused(f"{sheet.name} cannot move: {source}. End that first.")
    if quick := quickened(sheet, maneuver):
        costs.pay(change, sheet, quick)
    else:
        pay_for_maneuver(change, sheet, give_up_action=give_up_action, overrule=overrule)
    if maneuver is Maneuver.CONCENTRATE:
        ongoing.concentrate(change, sheet, spell)
    else:
        _perform(change, sheet, maneuver, ally, item)
    change.keep_to(audience)


def _perform(change: Change, sheet: Sheet, maneuver: Maneuver, ally: Sheet | None, item: Item | None) -> None:
    match maneuver:
        case Maneuver.MOVE:
            change.say(sheet.subject.does("moves"))
            for cover in sheet.statuses.filter(kind=Status.COVER):
                queue.end_status(change, sheet, cover)
        case Maneuver.AIM:
            queue.aim(change, sheet)
        case Maneuver.COVER | Maneuver.GUARD:
            queue.add_status(change, sheet, Status.COVER if maneuver is Maneuver.COVER else Status.GUARDED)
        case Maneuver.ASSIST:
            if ally is None or ally == sheet:
                raise Refused("Pick an ally to assist.")
            queue.add_pending(change, ally, sheet.subject.does("assists"), _BOOST)
        case Maneuver.STAND:
            prone = sheet.statuses.filter(kind=Status.PRONE).first()
            if prone is None:
                raise Refused(f"{sheet.subject.does('is')} not prone.")
            queue.end_status(change, sheet, prone)
        case Maneuver.AUTOHEALER:
            healing.use_autohealer(change, sheet, ally or sheet, item)
        case Maneuver.MOUNT:
            change.say(f"{sheet.subject.does('mounts')}, dismounts or changes station")
        case Maneuver.COUNTERSPELL:
            if not magic_skills(hero_of(sheet), catalogue_of(change.campaign).skills):
                raise Refused("Counterspell takes a rank in a magic skill.")
            Landing(change, sheet).land(COUNTERSPELL, ())
        case Maneuver.COMMAND if ally:
            _direct(change, sheet, ally)
        case Maneuver.COMMAND:
            if not (obedient := commanded_by(sheet)):
                raise Refused(f"{sheet.subject.does('has')} no summoned ally.")
            change.say(f"{sheet.subject.does('commands')} {' and '.join(each.name for each in obedient)}")
        case _:
            if item is None:
                raise Refused(f"Pick a weapon to {maneuver}.")
            handle = {Maneuver.DRAW: _draw, Maneuver.RELOAD: _reload, Maneuver.PREPARE: _prepare}[maneuver]
            handle(change, sheet, item)


def _draw(change: Change, sheet: Sheet, item: Item) -> None:
    if not can_draw(item):
        raise Refused(f"{item.name} is not a weapon that {sheet.name} can draw now.")
    loadout.set_carry(change, sheet, item, Carry.WORN)


def _reload(change: Change, sheet: Sheet, item: Item) -> None:
    if not change.update(item, shots=0, other_shots={}):
        raise Refused(f"{item.name} is fully loaded.")
    change.say(f"{sheet.subject.does('reloads')} {item.name}")


def _prepare(change: Change, sheet: Sheet, item: Item) -> None:
    needed = preparation_of(sheet, item)
    if item.prepared >= needed:
        raise Refused(f"{item.name} needs no more preparing.")
    loadout.single_out(change, item.sheet, item)
    change.update(item, prepared=item.prepared + 1)
    ready = ", and it is ready" if item.prepared == needed else ""
    change.say(f"{sheet.subject.does('prepares')} {item.name}{ready}")
