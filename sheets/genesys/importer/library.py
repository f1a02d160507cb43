"""An imported adversary's sheet, as a stat block in the GM's library."""

from collections.abc import Iterable

from campaign.genesys.models import CatalogueEntry
from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.packs.own_entries import keep_unoffered
from rules.genesys.abilities import Held
from rules.genesys.adversary import Adversary, Kit, KnownSpell, KnownTalent
from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Entry, MagicEffect, Skill
from rules.genesys.hero import Hero
from rules.genesys.items import Carry
from rules.genesys.stat_blocks import BASES, with_totals
from sheets.genesys.importer.portable import PortableSheet
from sheets.genesys.stat_blocks.library import add_as_new


def _as_its_own(hero: Hero, held: Held) -> Ability:
    """A talent that the catalogue lacks, which no player is to be offered."""
    values = {name: getattr(held.ability, name) for name in Ability.model_fields}
    effects = tuple(hero.resolved(held, held.ability.effects))
    return Ability.model_validate(values | {"name": held.name, "effects": effects, "requires": ""})


def library_entry(
    hero: Hero, sheet: PortableSheet, catalogue: Catalogue, notes: str
) -> tuple[Adversary, list[str]]:
    """The entry, and a warning for each thing that it has no place for."""
    warnings = []
    ratings = {each.value: min(max(hero.bases[each], 1), 6) for each in Characteristic}
    if any(hero.bases[each] != rating for each, rating in ratings.items()):
        warnings.append("An adversary's characteristics run from 1 to 6, so one was brought into that range.")
    summary = " ".join(notes.split())
    if len(summary) > limits.LINE:
        warnings.append(f"The description was cut to {limits.LINE:,} characters.")
    if sheet.wounds or sheet.strain or hero.injuries:
        warnings.append(
            "Wounds, strain and injuries already taken are left out: each copy from the library starts fresh."
        )
    spells = [each for each in sheet.spells if all(catalogue.find(MagicEffect, key) for key in each.effects)]
    if lost := [each.name for each in sheet.spells if each not in spells]:
        warnings.append(f"Left out, since the catalogue lacks their effects: {', '.join(lost)}.")
    items = sorted(
        (each for each in sheet.items if each.quantity), key=lambda each: each.carry is not Carry.WORN
    )
    unlisted = (each.held for each in hero.talents if catalogue.talent(each.talent.id) is None)
    entry = Adversary(
        id="custom",
        name=hero.name,
        summary=summary[: limits.LINE],
        ranks=dict(hero.ranks),
        kit=tuple(
            Kit(
                gear=each.gear,
                quantity=min(each.quantity, 999),
                attachments=each.attachments,
                choices=each.choices,
            )
            for each in items
        ),
        talents=tuple(
            KnownTalent(**each.model_dump()) for each in sheet.talents if catalogue.talent(each.key)
        ),
        abilities=(*hero.abilities, *(_as_its_own(hero, each) for each in unlisted)),
        spells=tuple(KnownSpell(**each.model_dump()) for each in spells),
        **sheet.model_dump(
            include={"kind", "size", "silhouette", "adversary", "money", *SHIPPED.motivations}
        ),
        **ratings,
    )
    return with_totals(entry, sheet.model_dump(include=set(BASES)), catalogue), warnings


def add_to_library(change: Change, entry: Adversary, new: Iterable[Entry]) -> None:
    """Its own skills are stored but not offered, so that no player's sheet or feed gives it away."""
    for skill in (each for each in new if isinstance(each, Skill)):
        keep_unoffered(change, CatalogueEntry, "skill", skill, author=change.seat)
    add_as_new(change, entry)
