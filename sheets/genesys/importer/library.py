"""An adversary's sheet as an entry in the GM's library, which holds less than a sheet does."""

import secrets
from collections.abc import Iterable
from itertools import count
from typing import Any

from campaign.genesys.catalogue import MOST_ENTRIES, add_entry
from campaign.genesys.models import CatalogueEntry
from campaign.inputs import limits
from campaign.journal.change import Change
from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Adversary, Entry, Gear, Skill
from rules.genesys.hero import Hero
from rules.genesys.items import Belonging, Carry
from rules.refusal import Refused
from sheets.genesys.importer.portable import PortableSheet


def library_entry(
    hero: Hero, sheet: PortableSheet, catalogue: Catalogue, notes: str
) -> tuple[Adversary, list[str]]:
    """The entry, and a warning for each thing that it has no place for."""
    warnings = []
    ratings = {each: min(max(hero.rating(each), 1), 5) for each in Characteristic}
    if any(hero.rating(each) != rating for each, rating in ratings.items()):
        warnings.append("An adversary's characteristics run from 1 to 5, so one was brought into that range.")
    rest = [
        Belonging(0, each.gear, attachments=each.attachments).gear
        for each in sorted(sheet.items, key=lambda each: each.carry is not Carry.WORN)
    ]
    arms = _take_weapons(rest, ratings[Characteristic.BRAWN], catalogue)
    listed = {
        "Talents": [each.name for each in hero.talents],
        "Equipment": [f"{each.name} ({each.stats})" if each.stats else each.name for each in rest],
        "Spells": [each.name for each in sheet.spells],
        "Injuries": [each.name for each in hero.injuries],
        **{each.capitalize(): [text] for each in SHIPPED.motivations if (text := getattr(sheet, each))},
    }
    listed = {label: names for label, names in listed.items() if names}
    if listed:
        warnings.append(f"Kept only as text in the description: {', '.join(listed).lower()}.")
    summary = " ".join(
        [*notes.split(), *(f"{label}: {', '.join(names)}." for label, names in listed.items())]
    )
    if len(summary) > limits.LINE:
        warnings.append(f"The description was cut to {limits.LINE:,} characters.")
    if sheet.wounds or sheet.strain:
        warnings.append(
            "Wounds and strain already taken are left out: each copy from the library starts fresh."
        )
    entry = Adversary.model_validate(
        {
            "id": "custom",
            "name": hero.name,
            "summary": summary[: limits.LINE],
            "soak": min(max(hero.soak.value, 0), 99),
            "wounds": min(max(hero.wound_threshold.value // hero.size, 1), 99),
            "strain": min(max(hero.strain_threshold.value, 1), 99),
            "melee_defense": hero.defense(melee=True).value,
            "ranged_defense": hero.defense(melee=False).value,
            "ranks": hero.ranks,
            **sheet.model_dump(include={"kind", "size", "silhouette", "adversary"}),
            **{each.value: rating for each, rating in ratings.items()},
            **arms,
        }
    )
    return entry, warnings


def _take_weapons(gear: list[Gear], brawn: int, catalogue: Catalogue) -> dict[str, Any]:
    """Removes the two that an entry can hold: an attack of its own, and a weapon that the catalogue has."""
    weapons = [each for each in gear if each.kind == "weapon"]
    arms: dict[str, Any] = {}
    for each in weapons:
        stocked = catalogue.find(Gear, each.id)
        if stocked and (stocked.stats, stocked.skill) == (each.stats, each.skill):
            arms["weapon"] = each.id
            weapons.remove(each)
            gear.remove(each)
            break
    if weapons:
        first = weapons[0]
        arms |= first.model_dump(include={"skill", "crit", "range", "qualities"})
        arms |= {"attack": first.name, "damage": min(first.damage + (brawn if first.adds_brawn else 0), 99)}
        gear.remove(first)
    return arms


def add_to_library(change: Change, catalogue: Catalogue, entry: Adversary, new: Iterable[Entry]) -> None:
    """Its own skills are stored but not offered, so that no player's sheet or feed gives it away."""
    skills = [each for each in new if isinstance(each, Skill)]
    if CatalogueEntry.objects.filter(campaign=change.campaign).count() + len(skills) >= MOST_ENTRIES:
        raise Refused(f"A catalogue holds at most {MOST_ENTRIES:,} entries of the campaign's own.")
    CatalogueEntry.objects.bulk_create(
        CatalogueEntry(
            campaign=change.campaign,
            kind="skill",
            key=each.id,
            data=each.model_dump(mode="json", exclude_defaults=True),
            author=change.seat,
            offered=False,
        )
        for each in skills
    )
    taken = {each.name.casefold() for each in catalogue.offered(Adversary)}
    names = (f"{entry.name[:115]} {number}" if number > 1 else entry.name for number in count(1))
    name = next(each for each in names if each.casefold() not in taken)
    entry = entry.model_copy(update={"id": f"own-{secrets.token_hex(6)}", "name": name})
    add_entry(change, catalogue, "adversary", entry)
