"""Suffering critical hits, settling what they leave open, and collisions."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import kept_rows, list_of
from rules.genesys import vehicles as rules
from rules.genesys.items import Carry
from rules.refusal import Refused
from sheets.characters.actions import require_in_play, set_status
from sheets.characters.models import Character
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import injuries, vitals
from sheets.genesys.models import CriticalHit, Item, Sheet
from sheets.genesys.sheet.lookup import aboard, audience_for, hero_of, vehicle_of
from sheets.genesys.tasks import calling


def roll(
    change: Change, sheet: Sheet, d100: int | None, *more: tuple[str, int], by: Sheet | None = None
) -> None:
    """`d100` is a roll of real dice, and `more` is whatever else moves it."""
    require_in_play(sheet.character)
    craft = hero_of(sheet).craft
    if craft is None:
        raise Refused(f"{sheet.name} is not a vehicle.")
    if injuries.fells_a_minion(change, sheet):
        return
    change.file_under(Kind.ROLL, audience_for(sheet))
    total = craft.critical_roll(d100 or change.dice.roll(100), *more)
    if rule := rules.critical_hit_for(total.value):
        suffer(change, sheet, rule, by)
    else:
        change.say(
            f"{sheet.subject.does('escapes')} a critical hit", audience=audience_for(sheet), tone="good"
        )
    sheet.tell(
        change, f"The critical hit's roll was {total.value}" + (f" ({total})" if total.changes else "")
    )


def by_hand(change: Change, sheet: Sheet, key: str, d100: int | None, other: int) -> None:
    """Rolled, or picked by its `key`. It answers one that is due."""
    injuries.answer_one(change, sheet)
    if key:
        suffer(change, sheet, rules.critical_hit_named(key))
    else:
        roll(change, sheet, d100, ("other", other))


def suffer(change: Change, sheet: Sheet, rule: rules.CriticalHit, by: Sheet | None = None) -> None:
    audience, fight = audience_for(sheet), fight_of(change.campaign)
    line = f"{sheet.subject.does('suffers')} a critical hit: {rule.name.rstrip('!')}. {rule.summary}"
    change.say(line, audience=audience, tone="bad")
    change.highlight(Kind.HARM, f"{sheet.subject.does('suffers')} {rule.name}", audience=audience)
    limits.check_list(sheet.critical_hits.filter(repaired=False).count())
    hit, weapons = CriticalHit(sheet=sheet, key=rule.id, by=by), working_weapons(sheet)
    if rule.does == "breaks-up" and fight and fight.running and fight.fighter(sheet.pk):
        hit.rounds = 2
    elif rule.does == "weapon" and len(weapons) < 2:
        hit.weapon = next(iter(weapons), None)
    else:
        hit.undecided = rule.does in ("weapon", "fire", "breaks-up", "vaporizes")
    change.create(hit)
    everyone = [each.sheet for each in aboard(sheet)]
    if hit.weapon:
        _tell_of_weapon(change, sheet, f"Its {hit.weapon.name} cannot be fired")
    for shaken in (sheet, *everyone) if rule.does == "rattles" else ():
        vitals.take_strain(change, shaken, rules.RATTLED_STRAIN, rule.name)
    if rule.does == "shrapnel" and everyone and audience == access.EVERYONE:
        calling.call_for_shrapnel(change, everyone, rule.name)


def _weapons_are_known(sheet: Sheet) -> bool:
    return not sheet.hidden or vehicle_of(sheet).scanned


def _tell_of_weapon(change: Change, sheet: Sheet, line: str) -> None:
    change.say(line, audience=audience_for(sheet) if _weapons_are_known(sheet) else access.GMS, tone="bad")


def working_weapons(sheet: Sheet) -> list[Item]:
    craft = hero_of(sheet).craft
    mounted = (each for each in list_of(sheet, "items") if each.kind == "weapon" and each.carry == Carry.WORN)
    return [each for each in mounted if craft and each.id not in craft.jammed]


@kept_rows
def undecided(campaign_id: int) -> QuerySet[CriticalHit]:
    return CriticalHit.objects.filter(sheet__character__campaign=campaign_id, undecided=True, repaired=False)


def may_decide(seat: Seat, hit: CriticalHit) -> bool:
    """An attacker picks the weapon, if they know what it carries. The rest are the GM's rulings."""
    known = _weapons_are_known(hit.sheet)
    picks = hit.rule.does == "weapon" and known and hit.by and hit.by.character.owner_id == seat.id
    return seat.is_gm or bool(picks)


def decide(change: Change, hit: CriticalHit, answer: str) -> None:
    """The answer is a weapon's id, a fire's rating, or "all", "vehicle" or "spared" for what is destroyed."""
    sheet, does = hit.sheet, hit.rule.does
    if hit.repaired or not hit.undecided:
        raise Refused(f"{hit.name} has already been settled.")
    change.update(hit, undecided=False)
    change.keep_to(audience_for(sheet))
    if does == "weapon":
        weapons = working_weapons(sheet)
        weapon = next((each for each in weapons if str(each.id) == answer), None)
        if weapons and weapon is None:
            raise Refused(f"Pick one of {sheet.subject.whose} working weapons.")
        change.update(hit, weapon=weapon)
        _tell_of_weapon(
            change, sheet, f"{sheet.subject.whose} {weapon.name if weapon else 'last weapon'} cannot be fired"
        )
    elif does == "fire":
        if answer not in map(str, range(1, 100)):
            raise Refused("The fire's rating is a number from 1 to 99.")
        change.update(hit, rating=int(answer))
        change.say(f"The fire aboard {sheet.name} has a rating of {answer}", tone="bad")
    elif answer == "spared":
        change.say(f"{sheet.subject.does('holds')} together", tone="good")
    elif answer in ("vehicle", "all"):
        lost = [each.sheet for each in aboard(sheet)] if answer == "all" else []
        destroy(change, sheet, hit.name)
        for each in lost:
            set_status(change, each.character, Character.Status.DEAD, hit.name)
    else:
        raise Refused("Say whether it is destroyed.")


def destroy(change: Change, sheet: Sheet, why: str) -> None:
    if change.update(vehicle_of(sheet), destroyed=True, speed=0):
        line = f"{sheet.subject.does('is')} destroyed ({why})"
        change.announce(Kind.HARM, line, audience=audience_for(sheet), tone="bad")
        for place in aboard(sheet):
            change.delete(place)


def repair(change: Change, hit: CriticalHit) -> None:
    if not change.update(hit, repaired=True):
        raise Refused(f"{hit.name} has already been repaired.")
    hit.sheet.tell(change, f"{hit.sheet.subject.whose} {hit.name.rstrip('!')} is repaired", tone="good")


def collide(change: Change, sheets: Sequence[tuple[Sheet, int]], how: str) -> None:
    """Each vehicle comes with the system strain that it takes, if braced, to lessen its critical hit."""
    names = " and ".join(sheet.name for sheet, _ in sheets)
    change.say(f"A {how} collision: {names}", tone="bad")
    for sheet, braced in sheets:
        hero = hero_of(sheet)
        change.keep_to(audience_for(sheet))
        is_braced = hero.is_under(rules.BRACED)
        if braced > (hero.silhouette if is_braced else 0):
            raise Refused(
                f"{sheet.name} can take at most {hero.silhouette} system strain for that."
                if is_braced
                else f"{sheet.subject.does('is')} not braced for impact."
            )
        more = (
            (f"speed {hero.speed}", rules.PACES[hero.speed].collision),
            ("defense", -rules.COLLISIONS[how] * hero.defense(melee=False).value),
            (rules.BRACED.name, -rules.BRACED_CRITICAL * braced),
        )
        vitals.take_strain(change, sheet, braced, rules.BRACED.name)
        roll(change, sheet, None, *more)
