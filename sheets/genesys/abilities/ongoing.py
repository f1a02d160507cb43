"""Putting what lasts on a sheet, counting it down, and ending it."""

from collections.abc import Iterable, Sequence

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys.effects import Effect
from rules.genesys.entries import Ability
from rules.genesys.items import Condition
from rules.genesys.using import as_ongoing
from rules.genesys.words import Does, Lasts, When
from rules.refusal import Refused
from sheets.genesys.abilities import deeds
from sheets.genesys.encounters import roster
from sheets.genesys.health import vitals
from sheets.genesys.models import Item, Ongoing, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import audience_for, hero_of, ongoing_at, place_of

_COUNTED = (Lasts.TURNS, Lasts.TARGET_TURNS, Lasts.CONCENTRATION)


def _stored(effects: Iterable[Effect]) -> list[dict[str, object]]:
    return [each.stored() for each in as_ongoing(effects)]


def _tell(change: Change, row: Ongoing, news: str, details: str = "") -> None:
    """Anyone can see that something has hold of an adversary, but not by how much."""
    sheet = row.sheet
    if not (sheet.hidden and details):
        change.say(": ".join(filter(None, (news, details))), audience=audience_for(sheet))
        return
    change.say(news, audience=audience_for(sheet))
    if not row.does(Does.SUMMON):
        sheet.tell(change, f"Its effect: {details}")


def give(
    change: Change,
    sheet: Sheet,
    by: Sheet,
    ability: Ability,
    effects: Sequence[Effect],
    *,
    item: Item | None = None,
    spell: bool = False,
) -> Ongoing:
    limits.check_list(len(list_of(sheet, "ongoing")))
    before = hero_of(sheet)
    row = Ongoing(sheet=sheet, by=by, item=item, key=ability.id, name=ability.name, spell=spell)
    row.effects, row.lasts, row.ends_if = _stored(effects), ability.lasts.value, ability.ends_if
    row.turns = ability.turns if ability.lasts in _COUNTED else 0
    change.create(row)
    _tell(change, row, f"{row.name} is on {sheet.name}, {row.length}", row.does_what)
    vitals.tell_of_incapacity(change, sheet, before)
    return row


def renew(change: Change, sheet: Sheet, by: Sheet, ability: Ability) -> None:
    """Put all of its effects on a sheet, in place of any like it."""
    for row in (each for each in list_of(sheet, "ongoing") if each.key == ability.id):
        change.delete(row)
    give(change, sheet, by, ability, ability.effects)


def add_to(change: Change, row: Ongoing, effect: Effect) -> None:
    if effect.does is Does.MORE_TURNS:
        change.update(row, turns=min(row.turns + max(effect.amount, 0), 99))
        _tell(change, row, f"{row.name} on {row.sheet.name} now lasts {row.length}")
    else:
        change.update(row, effects=[*row.effects, *_stored([effect])])
        _tell(change, row, f"{row.name} on {row.sheet.name} grows", row.does_what)


def from_one_use(by: Sheet, key: str) -> list[Ongoing]:
    return [each for each in ongoing_at(by.character.campaign_id) if (each.by_id, each.key) == (by.pk, key)]


def end(change: Change, row: Ongoing) -> None:
    """Ending one can end others, so it may have gone already."""
    if row.pk is None:
        return
    sheet, item, before, ability = row.sheet, row.item, hero_of(row.sheet), row.ability
    conjured, shorts_out = row.does(Does.SUMMON), row.does(Does.SHORT_OUT)
    _tell(change, row, f"{row.name} ends on {sheet.name}")
    change.delete(row)
    vitals.tell_of_incapacity(change, sheet, before)
    deeds.do(deeds.Deed(change, sheet, ability.name), ability.at(When.ENDS))
    if item and shorts_out and item.condition < Condition.MAJOR:
        loadout.damage_item(change, sheet, item, Condition.MAJOR - item.condition)
    if item and conjured:
        loadout.remove_item(change, sheet, item)
    elif conjured:
        roster.send_away(change, sheet)


def end_all(change: Change, rows: Iterable[Ongoing]) -> None:
    for row in list(rows):
        end(change, row)


def start_turn(change: Change, sheet: Sheet) -> None:
    rows = ongoing_at(change.campaign.id)
    for row in rows:
        if row.turns and row.counted_by == sheet.pk:
            change.update(row, counting=True)
    end_all(change, (each for each in rows if each.lasts == Lasts.NEXT_TURN and each.by_id == sheet.pk))
    suffer_a_turn(change, sheet)


def suffer_a_turn(change: Change, sheet: Sheet) -> None:
    """What happens to them as each of their turns starts, such as a fire's wounds or regeneration."""
    place = place_of(sheet)
    for hit in list_of(place.vehicle, "critical_hits") if place else ():
        if hit.burning and hit.rating:
            vitals.take_wounds(change, sheet, hit.rating, "the fire aboard")
    hero = hero_of(sheet)
    for held in (each for each in hero.held if each.ability.passive):
        effects = hero.resolved(held, held.ability.at(When.TURN))
        deeds.do(
            deeds.Deed(change, sheet, held.name), (each for each in effects if hero.holds(each.condition))
        )


def count_down(change: Change, rows: Iterable[Ongoing]) -> None:
    for row in list(rows):
        if row.turns > 1:
            change.update(row, turns=row.turns - 1, counting=False)
        else:
            end(change, row)


def end_turn(change: Change, sheet: Sheet) -> None:
    rows = ongoing_at(change.campaign.id)
    count_down(change, (each for each in rows if each.counting and each.counted_by == sheet.pk))


def sustained_by(sheet: Sheet) -> dict[str, list[Ongoing]]:
    """The spells that they concentrate on, by action."""
    spells: dict[str, list[Ongoing]] = {}
    for row in ongoing_at(sheet.character.campaign_id):
        if row.by_id == sheet.pk and row.lasts == Lasts.CONCENTRATION:
            spells.setdefault(row.key, []).append(row)
    return spells


def concentrate(change: Change, sheet: Sheet, key: str) -> None:
    """With no `key`, it is the oldest that would lapse."""
    due = {its: rows for its, rows in sustained_by(sheet).items() if any(each.counting for each in rows)}
    rows = due.get(key or next(iter(due), ""))
    if not rows:
        raise Refused(f"{sheet.subject.does('has')} no such spell that would lapse with this turn.")
    for row in rows:
        change.update(row, counting=False)
    change.say(f"{sheet.subject.does('concentrates')} on {rows[0].name}, which lasts through their next turn")


def after_a_fall(change: Change, sheet: Sheet, **_: object) -> None:
    own = (each for each in list_of(sheet, "ongoing") if each.ends_if == "incapacitated")
    end_all(change, (*own, *(row for rows in sustained_by(sheet).values() for row in rows)))
