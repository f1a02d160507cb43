"""Lists of talents, items and adversaries: as fans share them in JSON, and in spreadsheets."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from campaign.genesys.block_lists import attacks_in, gear_line, talents_line
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.spreadsheets import Column, Layout, Table
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Entry, Gear, Talent
from rules.genesys.stat_blocks import hero_from, with_one_list
from rules.genesys.words import Activation
from rules.packs import Pack
from rules.refusal import Refused
from sheets.genesys.importer import equipment
from sheets.genesys.importer.collector import as_markdown
from sheets.genesys.packs.draft import GenesysDraft
from sheets.genesys.packs.stat_blocks import StatBlocks

_LOOKED_AT = 20
_TEXT = "Description,Notes,Effect,Summary,Desc"

TALENTS = Layout(
    "genesys",
    "talents",
    (
        Column("Name", "Sea Legs", "Talent,Talent name"),
        Column("Tier", "1"),
        Column("Activation", "Passive", "Active"),
        Column("Ranked", "No", "Ranks"),
        Column("Text", "Remove [setback] from checks made on a moving deck.", _TEXT),
        Column("Source", "", "Book,From"),
        Column("Depreciated", "", "Deprecated"),
    ),
)
ITEMS = Layout(
    "genesys",
    "items",
    (
        Column("Name", "Boat Hook", "Item,Item name,Weapon,Armor,Armour,Gear"),
        Column("Type", "Weapon", "Kind,Category"),
        Column("Skill", "Melee (Heavy)"),
        Column("Damage", "+2", "Dam,Dmg"),
        Column("Critical", "4", "Crit,Crit rating"),
        Column("Range", "Engaged"),
        Column("Soak"),
        Column("Defense", "", "Defence,Def"),
        Column("Encumbrance", "3", "Encum,Enc"),
        Column("Price", "20", "Cost"),
        Column("Rarity", "2"),
        Column("Qualities", "Ensnare 1", "Special"),
        Column("Text", "A long pole with an iron hook.", _TEXT),
    ),
)
ADVERSARIES = Layout(
    "genesys",
    "adversaries",
    (
        Column("Name", "Reef Pirate", "Adversary,NPC"),
        Column("Type", "Rival", "Kind"),
        *(Column(each.capitalize(), "2", f"{each[:2]},{each[:3]},{each[:4]}") for each in Characteristic),
        Column("Soak", "3"),
        Column("Wounds", "12", "Wound threshold,WT"),
        Column("Strain", "", "Strain threshold,ST"),
        Column("Melee defense", "0", "Melee defence,Melee def,M def,M/R defense,M/R defence"),
        Column("Ranged defense", "0", "Ranged defence,Ranged def,R def"),
        Column("Group size", "", "Size,Number"),
        Column("Skills", "Melee (Light) 2, Coercion 1"),
        Column("Talents", "Adversary 1"),
        Column("Abilities", "Terrifying 2"),
        Column(
            "Weapons", "Cutlass (Melee (Light); Damage 5; Critical 3; Range Engaged; Vicious 1)", "Attacks"
        ),
        Column("Gear", "Leather coat: +1 soak", "Equipment"),
        Column("Text", "", _TEXT),
    ),
)
LAYOUTS = (TALENTS, ITEMS, ADVERSARIES)


def _plain(value: LooseJson) -> str:
    return as_markdown(value.text() or "\n".join(each.text() for each in islice(value, 60)))


def read_json(document: LooseJson) -> Pack | None:
    first = list(islice(document, _LOOKED_AT)) if isinstance(document.value, list) else [document]
    rows = document if isinstance(document.value, list) else first
    draft = (
        GenesysDraft()
        if any(each["name"] and (each["derived"] or (each["tier"] and each.has("ranked"))) for each in first)
        else None
    )
    if draft is None:
        return None
    for where, name, each in draft.each_in("Entry", rows):
        with draft.reading(where, name):
            if each["derived"] or each["characteristics"]:
                StatBlocks(draft, _plain).adversary(name, each)
            else:
                _talent(draft, name, each)
    return draft.pack


def read_tables(tables: Sequence[Table]) -> Pack:
    draft, readers = GenesysDraft(), {TALENTS: _talent, ITEMS: _item, ADVERSARIES: _adversary}
    for table in sorted(tables, key=lambda each: LAYOUTS.index(each.layout)):
        for where, cells in table.rows:
            with draft.reading(where, name := cells["Name"].line()):
                readers[table.layout](draft, name, cells)
    return draft.pack


def _talent(draft: GenesysDraft, name: str, row: LooseJson) -> None:
    if (why := row["Depreciated"].line(60)) and folded(why) not in ("no", "false", ""):
        raise Refused(f"the list marks it as out of date (“{why}”)")
    tier = LooseJson(re.sub(r"^(tier|t)\s*", "", row["Tier"].line().lower()))
    if tier and not 1 <= (tier.number() or 0) <= 5:
        raise Refused(f"its tier should be from 1 to 5, and is “{row['Tier'].line(20)}”")
    source = row["Source"].line()
    text = "\n\n".join(
        filter(None, (_plain(row["Text"] or row["Description"]), source and as_markdown(f"From {source}.")))
    )
    draft.add(
        draft.talent(
            name,
            text,
            draft.required(tier, "the tier", 1, 5, 1),
            ranked=draft.flag(row["Ranked"], "Ranked"),
            activation=row["Activation"].line(),
        )
    )


def _item(draft: GenesysDraft, name: str, row: LooseJson) -> None:
    """With no type, its numbers tell."""
    stated = folded(row["Type"].line()).replace("armour", "armor")
    has = {title: row[title].line() not in ("", "-", "–", "—") for title in ("Damage", "Soak", "Defense")}
    kind = (
        "weapon" if has["Damage"] else "armor" if row["Soak"].number() or row["Defense"].number() else "gear"
    )
    kind = next((each for each in ("weapon", "armor") if each in stated), kind)
    given = {}
    if kind == "weapon":
        given = equipment.damage_of(draft, name, row["Damage"]) | equipment.wielded(
            draft, row["Skill"].line(), row["Range"]
        )
    if kind != "armor" and (row["Soak"].number() or row["Defense"].number()):
        draft.warn("Only armor has soak and defense, so those are left out.")
    gear = equipment.described(
        draft, kind, name, row, _plain(row["Text"]), equipment.stocked(draft, kind, name), **given
    )
    equipment.doubt_damage(draft, gear)
    draft.add(gear)


def _adversary(draft: GenesysDraft, name: str, row: LooseJson) -> None:
    source = {title: value.value for title, value in row.items()} | {
        "characteristics": {each: row[each].value for each in Characteristic if row[each]},
        "defense": [*re.split(r"[/|]", row["Melee defense"].text()), row["Ranged defense"].value],
        "size": row["Group size"].value,
        "description": row["Text"].value,
    }
    StatBlocks(draft, _plain).adversary(name, LooseJson(source))


def rows(layout: Layout, entries: Sequence[Entry], catalogue: Catalogue) -> Iterator[Sequence[object]]:
    """As `read_tables` reads them. Effects have no column."""
    for each in entries:
        text = each.text or each.summary
        if layout is TALENTS and isinstance(each, Talent):
            use = (
                "Incidental, out of turn" if each.activation is Activation.REACTION else each.activation.label
            )
            yield each.name, each.tier, use, "Yes" if each.ranked else "No", text
        elif layout is ITEMS and isinstance(each, Gear):
            attack = _attack(each, catalogue) if each.kind == "weapon" else [""] * 4
            armor = (each.soak, each.defense) if each.kind == "armor" else ("", "")
            weight = -each.capacity or each.encumbrance
            yield (
                each.name,
                each.kind.capitalize(),
                *attack,
                *armor,
                weight,
                each.price,
                each.rarity,
                each.qualities,
                text,
            )
        elif layout is ADVERSARIES and isinstance(each, Adversary) and each.kind != "vehicle":
            yield *_adversary_row(with_one_list(each, catalogue), catalogue), text


def _attack(weapon: Gear, catalogue: Catalogue) -> Sequence[object]:
    damage = f"{'+' if weapon.adds_brawn else ''}{weapon.damage}"
    return catalogue.name_of("skill", weapon.skill), damage, weapon.crit, weapon.range.capitalize()


def _adversary_row(entry: Adversary, catalogue: Catalogue) -> Sequence[object]:
    hero = hero_from(entry, catalogue)
    attacks = (
        "{} ({}; Damage {}; Critical {}; Range {}; {})".format(
            each.gear.name, *_attack(each.gear, catalogue), each.gear.qualities
        )
        for each in attacks_in(entry)
    )
    return (
        entry.name,
        entry.kind.capitalize(),
        *(getattr(entry, each) for each in (*Characteristic, "soak", "wounds")),
        entry.strain if entry.kind == "nemesis" else "",
        *(hero.defense(melee=melee).value for melee in (True, False)),
        entry.size if entry.grouped else "",
        ", ".join(f"{catalogue.name_of('skill', key)} {ranks}" for key, ranks in entry.ranks.items()),
        ", ".join(
            filter(
                None,
                (f"Adversary {entry.adversary}" if entry.adversary else "", talents_line(entry, catalogue)),
            )
        ),
        "\n".join((f"Silhouette {entry.silhouette}", *(each.name for each in entry.abilities))),
        "\n".join(each.replace("; )", ")") for each in attacks),
        gear_line(entry),
    )
