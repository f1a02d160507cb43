"""Matching what a sheet names against the catalogue of the campaign that it comes to."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from campaign.genesys.catalogue import catalogue_of
from campaign.inputs.loose import folded
from campaign.inputs.matching import unaccented
from campaign.people.models import Campaign
from rules.genesys.abilities import BETWEEN_CHOICES
from rules.genesys.catalogue import Catalogue, E
from rules.genesys.entries import GEAR_KINDS, Entry, Gear, MagicEffect, Talent
from rules.genesys.kinds import KINDS
from rules.genesys.packs import FORMAT, relinked_part
from rules.layers import NO_PACKS
from sheets.genesys.importer.portable import CUSTOM_KINDS, PortableSheet, PortableSkill, fault


def spelling(name: str) -> str:
    """A name with no letter or digit in it still differs from other such names."""
    return folded(unaccented(name)) or name.casefold()


def kind_of(entry: Entry) -> str:
    return (
        entry.kind if isinstance(entry, Gear) else next(kind for kind in KINDS if KINDS[kind] is type(entry))
    )


class CatalogueIndex:
    """A catalogue, indexed by name."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._named: dict[tuple[str, str], str] = {}
        self._added: dict[tuple[str, str], Entry] = {}
        for kind in KINDS:
            # Later ones win: a name over an id, a pack's over ours, and what is offered over what is not.
            keys = sorted(catalogue.ids(kind), key=lambda key: catalogue.offers(kind, key))
            self._named |= {(kind, spelling(key)): key for key in keys}
            self._named |= {(kind, spelling(catalogue.name_of(kind, key))): key for key in keys}

    def add(self, entry: Entry) -> None:
        """One that the catalogue does not have yet."""
        self._added[kind_of(entry), spelling(entry.name)] = entry

    def named(self, model: type[E], name: str, kind: str = "") -> E | None:
        key = (kind or model.__name__.lower(), spelling(name))
        entry = self._added.get(key) or self.catalogue.entry(key[0], self._named.get(key, ""))
        return entry if isinstance(entry, model) else None


def index_of(campaign: Campaign | None) -> CatalogueIndex:
    return CatalogueIndex(catalogue_of(campaign) if campaign else FORMAT.catalogue(NO_PACKS))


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
    return isinstance(entry, Talent) and catalogue.is_as_shipped("talent", entry.id)


def _check_references(sheet: PortableSheet, catalogue: Catalogue) -> None:
    brought = {(kind_of(each), each.id) for each in sheet.custom.entries}
    for kind, key in sorted(sheet.named() - brought):
        if catalogue.find(KINDS[kind], key) is None:
            field = next(name for name, kinds in CUSTOM_KINDS.items() if kind in kinds)
            raise fault((field,), f"“{key[:60]}” is neither in the catalogue nor in custom.{field}")


def _rekeyed(sheet: PortableSheet, keys: dict[tuple[str, str], str]) -> PortableSheet:
    if all(old == new for (_, old), new in keys.items()):
        return sheet

    def rename(kind: str, key: str) -> str:
        return keys.get((kind, key), key)

    def move(row: dict[str, Any], kind: str, *fields: str) -> None:
        row.update({field: keys.get((kind, row[field]), row[field]) for field in fields})

    def move_tagged(row: dict[str, Any], field: str) -> None:
        kind, _, key = row[field].partition(":")
        if (kind, key) in keys:
            row[field] = f"{kind}:{keys[kind, key]}"

    def chosen(picks: Iterable[str]) -> list[str]:
        return [keys.get(("skill", key)) or keys.get(("effect", key), key) for key in picks]

    data = sheet.model_dump(mode="json")
    data["power"] = " ".join(keys.get(("ability", key), key) for key in sheet.power.split())
    for row in data["talents"]:
        move(row, "talent", "key")
        row["choice"] = BETWEEN_CHOICES.join(chosen(row["choice"].split(BETWEEN_CHOICES)))
    for row in data["items"]:
        move(row["gear"], "gear", "id")
        row["choices"] = chosen(row["choices"])
    for row in data["spells"]:
        move(row, "action", "action")
        row["effects"] = [rename("effect", key) for key in row["effects"]]
        move(row, "skill", "skill")
    for row in data["items"]:
        row["gear"] = relinked_part(row["gear"], rename)
        row["attachments"] = [relinked_part(each, rename) for each in row["attachments"]]
    for row in (*data["injuries"], *data["ongoing"]):
        row["effects"] = [relinked_part(each, rename) for each in row["effects"]]
    data["custom"] = {
        name: [relinked_part(each, rename) for each in rows] for name, rows in data["custom"].items()
    }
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
