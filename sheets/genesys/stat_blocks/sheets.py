"""Making a sheet from a stat block, reading one back, and changing a sheet to match one."""

from collections import Counter
from typing import Any

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.state.reading import list_of
from rules.genesys import stat_blocks
from rules.genesys.adversary import Adversary, Kit, KnownSpell, KnownTalent
from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability
from rules.genesys.items import Carry
from rules.refusal import Refused
from sheets.characters.models import Character
from sheets.genesys.models import Item, Sheet, SkillRank, Spell, TalentRank, Vehicle
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import vehicle_of
from sheets.genesys.sheet.numbers import skill_row

_COPIED = (
    *(*Characteristic, "kind", "silhouette", "adversary", "directed", "money"),
    *(*SHIPPED.motivations, "goal"),
)
_OF_A_VEHICLE = (*stat_blocks.CRAFT_FIELDS, "crew", "passengers")


def _columns(entry: Adversary, catalogue: Catalogue) -> dict[str, Any]:
    return {
        **{str(name): getattr(entry, name) for name in _COPIED},
        **stat_blocks.bases_of(entry, catalogue),
        "size": entry.size if entry.grouped else 1,
        "two_turns": entry.two_turns and entry.kind == "nemesis",
        "abilities": [each.stored() for each in entry.abilities],
    }


def _item(sheet: Sheet, kit: Kit, carry: Carry) -> Item:
    item = Item(
        sheet=sheet, key=kit.gear.id, carry=carry, quantity=kit.quantity, **loadout.stats_of(kit.gear)
    )
    item.attachments = [each.stored() for each in kit.attachments]
    item.choices = list(kit.choices)
    return item


def _placed(entry: Adversary) -> list[tuple[Kit, Carry]]:
    return list(zip(entry.kit, stat_blocks.places(entry.kit, vehicle=entry.kind == "vehicle"), strict=True))


def make_sheet(character: Character, entry: Adversary, catalogue: Catalogue, **more: object) -> Sheet:
    """The rows are not journalled: undo only takes their character away."""
    entry = stat_blocks.with_one_list(entry, catalogue)
    archetype = "Companion" if character.keeper_id and entry.kind != "vehicle" else entry.kind.capitalize()
    sheet = Sheet.objects.create(
        character=character, archetype=archetype, origin=entry.id, **_columns(entry, catalogue), **more
    )
    if sheet.is_vehicle:
        Vehicle.objects.create(sheet=sheet, **entry.model_dump(include=set(_OF_A_VEHICLE)))
    for key, ranks in entry.ranks.items():
        SkillRank.objects.create(sheet=sheet, key=key, ranks=ranks)
    for talent in (each for each in entry.talents if catalogue.talent(each.key)):
        TalentRank.objects.create(sheet=sheet, **talent.model_dump())
    for spell in entry.spells:
        Spell.objects.create(sheet=sheet, **spell.model_dump(mode="json"))
    for kit, carry in _placed(entry):
        _item(sheet, kit, carry).save()
    return sheet


def _kit(item: Item) -> Kit:
    own = item.belonging
    return Kit(gear=own.plain, quantity=own.quantity, attachments=own.attachments, choices=own.choices)


def _in_its_block(sheet: Sheet) -> list[Item]:
    """Not what has run out, nor a vehicle's cargo."""
    items = (each for each in list_of(sheet, "items") if each.quantity)
    return [each for each in items if each.carry == Carry.WORN or not sheet.is_vehicle]


def _spell(row: Spell) -> KnownSpell:
    return KnownSpell(**{name: getattr(row, name) for name in KnownSpell.model_fields})


def block_of(sheet: Sheet) -> Adversary:
    """As it would be unhurt."""
    catalogue = catalogue_of(sheet.character.campaign)
    vehicle = vehicle_of(sheet) if sheet.is_vehicle else None
    entry = Adversary(
        id=sheet.origin or "custom",
        name=sheet.name,
        summary=sheet.character.look,
        size=sheet.size,
        two_turns=sheet.two_turns,
        ranks={each.key: each.ranks for each in list_of(sheet, "skills") if each.ranks},
        kit=tuple(map(_kit, _in_its_block(sheet))),
        talents=tuple(KnownTalent(key=each.key, choice=each.choice) for each in list_of(sheet, "talents")),
        abilities=(*catalogue.abilities(sheet.power), *map(Ability.model_validate, sheet.abilities)),
        spells=tuple(map(_spell, list_of(sheet, "spells"))),
        **{name: getattr(sheet, name) for name in _COPIED},
        **{name: getattr(vehicle, name) for name in _OF_A_VEHICLE if vehicle},
    )
    return stat_blocks.with_totals(
        entry, {name: getattr(sheet, name) for name in stat_blocks.BASES}, catalogue
    )


def rewrite(change: Change, sheet: Sheet, entry: Adversary) -> None:
    """Wounds, statuses and the state of what it keeps stay as they are."""
    catalogue, was = catalogue_of(change.campaign), block_of(sheet)
    if (entry.kind == "vehicle") != sheet.is_vehicle:
        raise Refused("Kind: a vehicle cannot become a creature, nor a creature a vehicle.")
    before, after = _columns(was, catalogue), _columns(entry, catalogue)
    changed = {name: value for name, value in after.items() if value != before[name]}
    if "abilities" in changed:
        changed["power"] = ""
    if "kind" in changed:
        changed["archetype"] = entry.kind.capitalize()
    change.update(sheet, **changed)
    change.update(sheet.character, name=entry.name, look=entry.summary)
    if sheet.is_vehicle:
        change.update(vehicle_of(sheet), **entry.model_dump(include=set(_OF_A_VEHICLE)))
    for key in was.ranks | entry.ranks:
        change.update(skill_row(sheet, key), ranks=entry.ranks.get(key, 0))
    _match_talents(change, sheet, entry)
    _match_spells(change, sheet, entry)
    _match_kit(change, sheet, entry)


def _match_talents(change: Change, sheet: Sheet, entry: Adversary) -> None:
    wanted = Counter((each.key, each.choice) for each in entry.talents)
    for row in list_of(sheet, "talents"):
        if wanted[row.key, row.choice]:
            wanted[row.key, row.choice] -= 1
        else:
            change.delete(row)
    for key, choice in wanted.elements():
        change.create(TalentRank(sheet=sheet, key=key, choice=choice))


def _match_spells(change: Change, sheet: Sheet, entry: Adversary) -> None:
    wanted = list(entry.spells)
    for row in list_of(sheet, "spells"):
        if _spell(row) in wanted:
            wanted.remove(_spell(row))
        else:
            change.delete(row)
    for spell in wanted:
        change.create(Spell(sheet=sheet, **spell.model_dump(mode="json")))


def _match_kit(change: Change, sheet: Sheet, entry: Adversary) -> None:
    """A row goes on standing for the thing of its name."""
    rows, new = _in_its_block(sheet), []
    for kit, carry in _placed(entry):
        named = (each for each in rows if (each.name, each.kind) == (kit.gear.name, kit.gear.kind))
        if (row := next(named, None)) is None:
            new.append((kit, carry))
            continue
        rows.remove(row)
        if _kit(row) != kit:
            change.update(row, quantity=kit.quantity, **loadout.stats_of(kit.gear))
    for row in rows:
        loadout.take_out(change, row, row.quantity)
    for kit, carry in new:
        limits.check_list(sheet.items.count())
        item = change.create(_item(sheet, kit, Carry.CARRIED if carry is Carry.WORN else carry))
        if carry is Carry.WORN:
            loadout.set_carry(change, sheet, item, carry)
