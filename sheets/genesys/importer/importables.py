"""A `PortableSheet` on its way to a table: as a character, or as an entry in the library of adversaries."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaign.journal.change import Change
from campaign.people import access
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Skill
from sheets.characters.actions import add_character
from sheets.characters.importing import Importable
from sheets.characters.models import Character
from sheets.genesys.importer.figures import entry_of, hero_of, report_of
from sheets.genesys.importer.fitting import CatalogueIndex, fit, index_of
from sheets.genesys.importer.kept import Arrival, PortableKept, arrival_of, land_kept
from sheets.genesys.importer.landing import stock, write_sheet
from sheets.genesys.importer.library import add_to_library, library_entry
from sheets.genesys.importer.portable import PortableSheet, fault


@dataclass(frozen=True)
class Story:
    look: str = ""
    notes: str = ""


def importable_of(
    name: str,
    sheet: PortableSheet,
    index: CatalogueIndex,
    story: Story | None = None,
    warnings: Iterable[str] = (),
    kept: Sequence[PortableKept] = (),
) -> Importable:
    if sheet.kind and kept:
        raise fault(("kept",), "only a player's character keeps companions and vehicles")
    kind = _ImportableAdversary if sheet.kind else _ImportableCharacter
    arrivals = [arrival_of(each, index) for each in kept]
    theirs = (warning for each in arrivals for warning in each.warnings)
    return kind(name, sheet, index, story or Story(), (*warnings, *theirs), arrivals)


class _ImportableSheet(Importable):
    """It is fitted again as it lands, since the catalogue may have changed since the preview."""

    game = "genesys"

    def __init__(
        self,
        name: str,
        sheet: PortableSheet,
        index: CatalogueIndex,
        story: Story,
        warnings: Iterable[str],
        kept: Sequence[Arrival],
    ) -> None:
        self._kept = kept
        self.name, self._source, self._story, self._catalogue = name, sheet, story, index.catalogue
        self._fitted = fit(sheet, index)
        self._sheet = self._fitted.sheet
        self._hero = hero_of(name, self._sheet, self._catalogue)
        self.warnings = list(dict.fromkeys((*warnings, *self._fitted.warnings, *self._losses())))

    def _losses(self) -> Sequence[str]:
        return ()

    def _skills(self) -> dict[str, int]:
        names = {key: entry_of(Skill, key, self._sheet, self._catalogue).name for key in self._hero.ranks}
        return dict(sorted((name, self._hero.ranks_in(key)) for key, name in names.items()))

    def _calling(self) -> str:
        return f"{self._sheet.archetype} {self._sheet.career}".strip() or "imported"

    def report(self) -> Mapping[str, object]:
        return report_of(self._hero, self._skills()) | {"xp": self._sheet.xp}

    def facts(self) -> Sequence[tuple[str, str]]:
        hero = self._hero
        lines = {
            "Who": self._calling(),
            "Characteristics": ", ".join(
                f"{each.capitalize()} {hero.rating(each)}" for each in Characteristic
            ),
            "Wounds": f"{hero.wounds} of {hero.wound_threshold.value}",
            "Strain": f"{hero.strain} of {hero.strain_threshold.value}" if hero.has_strain else "",
            "Soak": str(hero.soak.value),
            "Skills": ", ".join(f"{name} {ranks}" for name, ranks in self._skills().items()),
            "Talents": ", ".join(each.name for each in hero.talents),
            "Equipment": ", ".join(each.gear.name for each in hero.belongings),
            "Injuries": ", ".join(each.name for each in hero.injuries),
            **self._more_facts(),
        }
        return [(label, text) for label, text in lines.items() if text]

    def _more_facts(self) -> Mapping[str, str]:
        return {}


class _ImportableCharacter(_ImportableSheet):
    def _more_facts(self) -> Mapping[str, str]:
        return {
            "Unspent XP": str(self._sheet.xp),
            "Money": f"{self._sheet.money:,}",
            "Companions and vehicles": ", ".join(each.source.name for each in self._kept),
            "New in the catalogue": ", ".join(each.name for each in self._fitted.new),
        }

    def land(self, change: Change) -> Character:
        index = index_of(change.campaign)
        fitted = fit(self._source, index)
        character = add_character(change, self.name, self._story.look, self._calling())
        # Not journalled, so that a character who is brought back after an undo still has them.
        character.notes = self._story.notes
        character.save(update_fields=["notes"])
        stock(change, index.catalogue, fitted)
        sheet = write_sheet(character, fitted.sheet)
        for each in self._kept:
            land_kept(change, sheet, each)
        return character


class _ImportableAdversary(_ImportableSheet):
    whereabouts = "is among the catalogue's adversaries"

    def _losses(self) -> Sequence[str]:
        return library_entry(self._hero, self._sheet, self._catalogue, self._story.notes)[1]

    def _calling(self) -> str:
        kind = self._sheet.kind
        what = f"A group of {self._sheet.size} minions" if kind == "minion" else f"A {kind}"
        return f"{what}, for the GM's library of adversaries"

    def land(self, change: Change) -> None:
        access.require_gm(change.seat, "import an adversary")
        index = index_of(change.campaign)
        fitted = fit(self._source, index)
        hero = hero_of(self.name, fitted.sheet, index.catalogue)
        entry, _ = library_entry(hero, fitted.sheet, index.catalogue, self._story.notes)
        add_to_library(change, entry, fitted.new)
