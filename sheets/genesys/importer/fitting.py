"""Matching what a sheet names against the catalogue of the campaign that it comes to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs.loose import folded
from campaign.people.models import Campaign
from rules.genesys.abilities import BETWEEN_CHOICES
from rules.genesys.catalogue import SHIPPED, Amendment, Catalogue, E
from rules.genesys.entries import GEAR_KINDS, KINDS, Entry, Gear, MagicEffect, Talent
from rules.genesys.words import Does
from sheets.genesys.importer.portable import CUSTOM_KINDS, PortableSheet, PortableSkill, fault


def spelling(name: str) -> str:
    """A name with no letter or digit in it still differs from other such names."""
    return folded(name) or name.casefold()


def kind_of(entry: Entry) -> str:
    return (
        entry.kind if isinstance(entry, Gear) else next(kind for kind in KINDS if KINDS[kind] is type(entry))
    )


class CatalogueIndex:
    """A catalogue, indexed by name."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._named: dict[tuple[str, str], Entry] = {}
        for kind in KINDS:
            # Later ones win: a name over an id, and what is offered over what is not.
            entries = sorted(catalogue.of_kind(kind), key=lambda each: catalogue.offers(kind, each.id))
            self._named |= {(kind, spelling(each.id)): each for each in entries}
            self._named |= {(kind, spelling(each.name)): each for each in entries}

    def named(self, model: type[E], name: str, kind: str = "") -> E | None:
        entry = self._named.get((kind or model.__name__.lower(), spelling(name)))
        return entry if isinstance(entry, model) else None


def index_of(campaign: Campaign | None) -> CatalogueIndex:
    """With no campaign, every shipped skill is offered, so none stands in for another."""
    if campaign:
        return CatalogueIndex(catalogue_of(campaign))
    every_skill = (Amendment("skill", each.id, offered=True) for each in SHIPPED.skill)
    return CatalogueIndex(Catalogue("", magic=True, amendments=every_skill))


class Fitted(NamedTuple):
    sheet: PortableSheet  # with the campaign's keys
    new: list[Entry]  # what the catalogue lacks
    filled_in: list[Talent]  # talents from the book, which the campaign has left as shipped
    warnings: list[str]


def fit(sheet: PortableSheet, index: CatalogueIndex) -> Fitted:
    """Where the campaign has an entry of the same id or name, its own is used."""
    _check_references(sheet, index.catalogue)
    keys: dict[tuple[str, str], str] = {}
    missing: set[tuple[str, str]] = set()
    blank: set[str] = set()
    warnings = []
    for entry in sheet.custom.entries:
        kind = kind_of(entry)
        theirs = index.catalogue.find(type(entry), entry.id) or _namesake(entry, index)
        if theirs is None:
            missing.add((kind, entry.id))
            continue
        keys["gear" if kind in GEAR_KINDS else kind, entry.id] = theirs.id
        if kind in GEAR_KINDS or theirs == entry.for_skills(index.catalogue.forms).model_copy(
            update={"id": theirs.id}
        ):
            continue
        if _is_as_shipped(theirs, index.catalogue) and (theirs.id, theirs.name) == (entry.id, entry.name):
            blank.add(entry.id)
            warnings.append(
                f"If a GM imports this, {entry.name} is filled in for the whole campaign, as here."
            )
        else:
            warnings.append(f"This campaign has a different {theirs.name}, and that one is used.")
    sheet = _rekeyed(sheet, keys)
    new = [each for each in sheet.custom.entries if (kind_of(each), each.id) in missing]
    return Fitted(sheet, new, [each for each in sheet.custom.talents if each.id in blank], warnings)


def _namesake(entry: Entry, index: CatalogueIndex) -> Entry | None:
    """A character's own ability is no other's, and effects of different actions can share a name."""
    theirs = index.named(type(entry), entry.name, kind_of(entry))
    if isinstance(entry, MagicEffect) and set(entry.actions).isdisjoint(getattr(theirs, "actions", ())):
        return None
    return (
        None
        if theirs and kind_of(entry) == "ability" and not index.catalogue.offers("ability", theirs.id)
        else theirs
    )


def _is_as_shipped(entry: Entry, catalogue: Catalogue) -> bool:
    return isinstance(entry, Talent) and entry in (
        each.for_skills(catalogue.forms) for each in SHIPPED.talent
    )


def _check_references(sheet: PortableSheet, catalogue: Catalogue) -> None:
    brought = {(kind_of(each), each.id) for each in sheet.custom.entries}
    for kind, key in sorted(sheet.named() - brought):
        if catalogue.find(KINDS[kind], key) is None:
            field = next(name for name, kinds in CUSTOM_KINDS.items() if kind in kinds)
            raise fault((field,), f"“{key[:60]}” is neither in the catalogue nor in custom.{field}")


def _rekeyed(sheet: PortableSheet, keys: dict[tuple[str, str], str]) -> PortableSheet:
    if all(old == new for (_, old), new in keys.items()):
        return sheet

    def move(row: dict[str, Any], kind: str, *fields: str) -> None:
        row.update({field: keys.get((kind, row[field]), row[field]) for field in fields})

    def move_tagged(row: dict[str, Any], field: str) -> None:
        kind, _, key = row[field].partition(":")
        if (kind, key) in keys:
            row[field] = f"{kind}:{keys[kind, key]}"

    def move_each(row: dict[str, Any], kind: str, field: str) -> None:
        row[field] = [keys.get((kind, key), key) for key in row.get(field, ())]

    def chosen(picks: Iterable[str]) -> list[str]:
        return [keys.get(("skill", key)) or keys.get(("effect", key), key) for key in picks]

    data = sheet.model_dump(mode="json")
    custom = data["custom"]
    data["power"] = " ".join(keys.get(("ability", key), key) for key in sheet.power.split())
    for row in data["talents"]:
        move(row, "talent", "key")
        row["choice"] = BETWEEN_CHOICES.join(chosen(row["choice"].split(BETWEEN_CHOICES)))
    for row in data["items"]:
        move(row["gear"], "gear", "id")
        row["choices"] = chosen(row["choices"])
    for row in data["spells"]:
        move(row, "action", "action")
        move_each(row, "effect", "effects")
    for row in custom["effects"]:
        move_each(row, "action", "actions")
    for row in custom["skills"]:
        move(row, "skill", "opposed_by", "otherwise", "casts_as")
    abilities = [each for name in CUSTOM_KINDS if name != "skills" for each in custom[name]]
    abilities += [each for item in data["items"] for each in (item["gear"], *item["attachments"])]
    for row in abilities:
        move(row, "talent", "requires")
        move(row, "skill", "against_skill")
        move_each(row, "skill", "check_skills")
        move_tagged(row, "targets")
        move_tagged(row, "turns_per")
    for row in (*data["spells"], *abilities, *(mode for each in abilities for mode in each.get("modes", ()))):
        move(row, "skill", *(["skill"] if "skill" in row else []))
    for row in (
        effect for each in (*abilities, *data["injuries"], *data["ongoing"]) for effect in each["effects"]
    ):
        move(row, Does(row["does"]).names, "what")
        move_each(row, "skill", "skills")
        move_tagged(row, "per")
    for row in data["ledger"]:
        move_tagged(row, "bought")
    for row in data["uses"]:
        move_tagged(row, "what")
    data["uses"] = list({(row["what"], row["injury"]): row for row in data["uses"]}.values())
    skills: dict[str, PortableSkill] = {}
    for each in sheet.skills:
        key = keys.get(("skill", each.key), each.key)
        other = skills.get(key, each)
        skills[key] = PortableSkill(
            key=key, ranks=max(each.ranks, other.ranks), career=each.career or other.career
        )
    return PortableSheet.model_validate(data | {"skills": tuple(skills.values())})
