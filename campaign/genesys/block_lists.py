"""The lists in a stat block's form: attacks, abilities, spells, talents and gear."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict

from campaign.genesys import offered
from campaign.inputs import fields
from rules.genesys.adversary import Adversary, Kit, KnownSpell, KnownTalent
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import (
    ARCS,
    MOST_LISTED,
    VEHICLE_RANGES,
    Ability,
    Entry,
    Gear,
    MagicAction,
    MagicEffect,
    Talent,
    shoots,
    usually_melee,
)
from rules.genesys.magic import can_use
from rules.genesys.stat_blocks import USUAL_EFFECTS
from rules.refusal import Refused

KEEP = "keep"
"""Of an ability's row: it goes on doing what it did."""
E = TypeVar("E", bound=Entry)
Row = Callable[[str, Any], Any]


def new_id() -> str:
    return f"own-{secrets.token_hex(6)}"


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _by_name(entries: Iterable[E]) -> dict[str, E]:
    return {_spelling(each.name): each for each in entries}


def attacks_in(entry: Adversary) -> list[Kit]:
    return [each for each in entry.kit if each.gear.kind == "weapon"]


def gear_line(entry: Adversary) -> str:
    rest = (each for each in entry.kit if each.gear.kind != "weapon")
    return "\n".join(each.gear.name + (f" × {each.quantity}" if each.quantity > 1 else "") for each in rest)


def talents_line(entry: Adversary, catalogue: Catalogue) -> str:
    ranks = Counter(each.key for each in entry.talents)
    return ", ".join(
        catalogue.name_of("talent", key) + (f" {n}" if n > 1 else "") for key, n in ranks.items()
    )


def _rows(data: QueryDict, prefix: str) -> Iterator[Row]:
    """Each gives a reader of its own fields. Clearing a row's name removes it."""
    numbers = [match[1] for name in data if (match := re.fullmatch(rf"{prefix}_name_([0-9]{{1,4}})", name))]
    if len(numbers) > 2 * MOST_LISTED:
        raise Refused(f"A stat block holds at most {MOST_LISTED} of each kind of thing.")
    for number in numbers:
        if data.get(f"{prefix}_name_{number}", "").strip():
            yield partial(_field, data, f"{prefix}_{{}}_{number}")
            continue
        typed = any(data.get(f"{prefix}_{part}_{number}", "").strip() for part in _TYPED[prefix])
        if typed and not data.get(f"{prefix}_was_{number}"):
            raise Refused(f"Give each {prefix} a name, or what you typed for it would go unused.")


def _field(data: QueryDict, name: str, part: str, field: forms.Field) -> Any:
    return fields.cleaned(field, data.get(name.format(part)))


_TYPED = {"attack": ("damage", "qualities"), "ability": ("summary",), "spell": ("effects",)}
_WAS = fields.Line(label="Its last name", required=False)


def _attack(row: Row, was: Adversary, catalogue: Catalogue, *, vehicle: bool) -> Kit:
    name, former = row("name", fields.Name(label="An attack's name")), row("was", _WAS)
    old = next((each for each in attacks_in(was) if each.gear.name == former), None)
    typed = row("damage", fields.Name(label=f"{name}'s damage", required=False))
    if not (old or typed) and (stocked := _by_name(catalogue.offered(Gear)).get(_spelling(name))):
        return Kit(gear=stocked.choose("personal_scale", vehicle and not stocked.arc))
    skill = row("skill", fields.Choice(dict(offered.skills(catalogue, was)), label=f"{name}'s skill"))
    band = row("range", fields.Choice(VEHICLE_RANGES, label=f"{name}'s range"))
    gear = old.gear if old else Gear(id="custom", name=name, kind="weapon")
    if (skill, band) != (gear.skill, gear.range):
        if shoots(skill) and band == "engaged":
            raise Refused(f"{name} is a ranged attack, so give it a range beyond Engaged.")
        gear = gear.choose("melee", usually_melee(skill, band))
    values = {
        "damage": row("damage", fields.Number(0, 99, label=f"{name}'s damage")),
        "adds_brawn": typed.startswith("+"),
        "crit": row("crit", fields.Number(0, 9, label=f"{name}'s crit rating", required=False)) or 0,
        "qualities": row("qualities", fields.Line(label=f"{name}'s qualities", required=False)),
    }
    if vehicle:
        values["arc"] = row("arc", fields.Choice(ARCS, label=f"{name}'s arc", required=False))
        values["personal_scale"] = row("personal", fields.Flag())
    gear = Gear.model_validate(dict(gear) | values | {"name": name, "skill": skill, "range": band})
    return old.model_copy(update={"gear": gear}) if old else Kit(gear=gear)


def _ability(row: Row, was: Adversary, catalogue: Catalogue) -> Ability:
    name, former = row("name", fields.Name(label="An ability's name")), row("was", _WAS)
    old = next((each for each in was.abilities if each.id == former), None)
    does = row("does", fields.Name(label=f"What {name} does", required=False))
    own = {"id": old.id if old else new_id(), "name": name}
    own["summary"] = row("summary", fields.Line(label=f"{name}'s description", required=False))
    if does in USUAL_EFFECTS:
        most = 5 if does == "fearsome" else 99
        amount = row("amount", fields.Number(1, most, label=f"N, for {name}"))
        return Ability.model_validate(own | {"effects": (USUAL_EFFECTS[does][1].times(amount),)})
    if does == KEEP or not does:
        return old.model_copy(update=own) if old and does else Ability.model_validate(own)
    return catalogue.take(Ability, does).model_copy(
        update=own | {"settings": (), "magic": False, "page": None}
    )


def _spell(row: Row, was: Adversary, catalogue: Catalogue) -> KnownSpell:
    name, former = row("name", fields.Name(label="A spell's name")), row("was", _WAS)
    old = next((each for each in was.spells if each.name == former), KnownSpell(name=name, skill=""))
    skill = catalogue.skill(row("skill", fields.Name(label=f"{name}'s skill")))
    key = row("action", fields.Name(label=f"{name}'s action", required=False))
    written = _parts(row("effects", fields.Line(label=f"{name}'s effects", required=False)), ())
    if skill.group != "magic":
        raise Refused(f"{name}: {skill.name} is not a magic skill.")
    if not key:
        if written:
            raise Refused(f"{name}: pick the magic action that its effects are added to.")
        return old.model_copy(update={"name": name, "skill": skill.id, "action": "", "effects": ()})
    action = catalogue.get(MagicAction, key)
    its = (each for each in catalogue.all(MagicEffect) if key in each.actions)
    known = _by_name(sorted(its, key=lambda each: can_use(skill, each)))
    if unknown := [each for each in written if _spelling(each) not in known]:
        names = ", ".join(each.name for each in known.values()) or "none"
        raise Refused(f"{name}: “{unknown[0][:40]}” is no effect of {action.name}, which has: {names}.")
    effects = [known[_spelling(each)] for each in written[:12]]
    difficulty = min(action.difficulty + sum(each.difficulty for each in effects), 10)
    values = {"action": key, "effects": tuple(each.id for each in effects), "difficulty": difficulty}
    return old.model_copy(update={"name": name, "skill": skill.id, **values})


def _parts(text: str, whole_names: Collection[str]) -> list[str]:
    """Between lines, commas or semicolons. A line that is a name with a comma in it stays whole."""
    lines = (
        [line] if _spelling(_counted(line)[0]) in whole_names else re.split(r"[,;](?![^(]*\))", line)
        for line in text.splitlines()
    )
    return [each.strip() for line in lines for each in line if each.strip(" .")]


def _counted(part: str) -> tuple[str, int]:
    """As in "Painkiller × 2", "Painkiller x2" or "2 × Painkiller"."""
    if match := re.fullmatch(r"(.*?\S)\s*(?:×|\sx)\s*([0-9]{1,3})", part.strip()):
        return match[1], int(match[2])
    match = re.fullmatch(r"([0-9]{1,3})\s*(?:×|x\s)\s*(.+)", part.strip())
    return (match[2], int(match[1])) if match else (part.strip(), 1)


def _gear(text: str, was: Adversary, catalogue: Catalogue) -> Iterator[Kit]:
    """A name that the catalogue lacks is kept as plain gear."""
    held = {_spelling(each.gear.name): each for each in was.kit if each.gear.kind != "weapon"}
    stock = {name: Kit(gear=gear) for name, gear in _by_name(catalogue.offered(Gear)).items()} | held
    for name, quantity in map(_counted, _parts(text, stock)):
        name = fields.cleaned(fields.Name(label="Gear"), name)
        kit = stock.get(_spelling(name)) or Kit(gear=Gear(id="custom", name=name))
        yield kit.model_copy(update={"quantity": max(quantity, 1)})


def _talents(text: str, was: Adversary, catalogue: Catalogue) -> dict[str, Any]:
    held = filter(None, (catalogue.talent(each.key) for each in was.talents))
    known, ranks, more = _by_name((*catalogue.offered(Talent), *held)), Counter[str](), {}
    for part in _parts(text, known):
        match = None if _spelling(part) in known else re.fullmatch(r"(.*?)[\s:]*([0-9]{1,2})", part)
        name, number = (match[1], int(match[2])) if match else (part, 1)
        if _spelling(name) == "adversary" and number <= 5:
            more["adversary"] = number
        elif (talent := known.get(_spelling(name))) is None:
            raise Refused(f"Talents: this campaign has none called “{name[:40]}”. Add it as an ability.")
        elif ranks[talent.id] + number > 1 and not talent.ranked:
            raise Refused(f"Talents: {talent.name} has no ranks.")
        else:
            ranks[talent.id] += number
    talents: list[KnownTalent] = []
    for key, number in ranks.items():
        had = [each for each in was.talents if each.key == key]
        talents += [*had, *[KnownTalent(key=key)] * number][:number]
    return {"talents": tuple(talents), **more}


def read_lists(
    data: QueryDict, left: Collection[str], was: Adversary, catalogue: Catalogue, *, vehicle: bool
) -> dict[str, Any]:
    """Those that the form has, unless they were `left` as they were drawn."""

    def is_changed(prefix: str) -> bool:
        own = (name for name in data if name.startswith(prefix) and "_was_" not in name)
        return any(name not in left for name in own)

    values: dict[str, Any] = {}
    attacks, gear = attacks_in(was), [each for each in was.kit if each.gear.kind != "weapon"]
    if is_changed("attack_"):
        attacks = [_attack(row, was, catalogue, vehicle=vehicle) for row in _rows(data, "attack")]
    if "gear" in data and "gear" not in left:
        gear = list(
            _gear(fields.cleaned(fields.Text(label="Gear", required=False), data["gear"]), was, catalogue)
        )
    if Counter(map(repr, (*attacks, *gear))) != Counter(map(repr, was.kit)):
        values["kit"] = (*attacks, *gear)
    if is_changed("ability_"):
        values["abilities"] = tuple(_ability(row, was, catalogue) for row in _rows(data, "ability"))
    if is_changed("spell_"):
        values["spells"] = tuple(_spell(row, was, catalogue) for row in _rows(data, "spell"))
    if "talents" in data and "talents" not in left:
        values |= _talents(
            fields.cleaned(fields.Line(label="Talents", required=False), data["talents"]), was, catalogue
        )
    for name, listed in values.items():
        if isinstance(listed, tuple) and len(listed) > MOST_LISTED:
            raise Refused(f"{name.capitalize()}: a stat block holds at most {MOST_LISTED}.")
    return values


def differences(was: Adversary, now: Adversary, catalogue: Catalogue) -> Iterator[str]:
    def in_words(entry: Adversary) -> dict[str, str]:
        return {
            "Attacks": "; ".join(f"{each.gear.name} ({each.gear.stats})" for each in attacks_in(entry)),
            "Gear": gear_line(entry).replace("\n", ", "),
            "Talents": talents_line(entry, catalogue),
            "Abilities": ", ".join(each.name for each in entry.abilities),
            "Spells": ", ".join(each.name for each in entry.spells),
        }

    before, after = in_words(was), in_words(now)
    changed = (label for label in before if before[label] != after[label])
    return (f"{label}: {before[label] or 'none'} → {after[label] or 'none'}" for label in changed)
