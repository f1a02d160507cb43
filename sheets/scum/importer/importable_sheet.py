"""Previewing a portable sheet, and bringing it to a table."""

from collections.abc import Mapping, Sequence

from campaign.journal.change import Change
from campaign.people.models import Campaign
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import crew_of
from campaign.scum.models import Crew
from campaign.scum.models.crew import CREW
from rules.scum import tracks
from rules.scum.catalogue import SHIPPED, Catalogue
from rules.scum.perks import Perks, held_from
from sheets.characters.actions import add_character
from sheets.characters.importing import Importable
from sheets.characters.models import Character
from sheets.scum.importer.portable import LISTS, PortableSheet
from sheets.scum.models import Ability, Sheet

GAME = "scum"


def crew_at(campaign: Campaign | None) -> Crew | None:
    """A file can be read with no table, or at another game's."""
    return crew_of(campaign) if campaign and campaign.game_id == GAME else None


def catalogue_at(campaign: Campaign | None) -> Catalogue:
    return catalogue_of(campaign) if campaign and crew_at(campaign) else SHIPPED


class ImportableSheet(Importable):
    game = GAME

    def __init__(
        self,
        name: str,
        sheet: PortableSheet,
        warnings: Sequence[str],
        campaign: Campaign | None,
        *,
        look: str = "",
        notes: str = "",
    ) -> None:
        self.name, self.sheet, self.look, self.notes = name, sheet, look, notes
        self.warnings = list(warnings)
        if sheet.stress >= self._stress_boxes(crew_at(campaign)):
            self.warnings.append("The stress track is full, so the sheet will ask for a trauma.")

    def _stress_boxes(self, crew: Crew | None) -> int:
        own = (
            held
            for each in self.sheet.abilities
            for held in held_from(
                each.name, Ability.perks_for(each.content_id, each.custom_perks, each.own_perks)
            )
            if held.perk.reach in ("self", "all")
        )
        perks = Perks((*own, *(crew.perks.held if crew else ())))
        return tracks.stress_boxes(self.sheet.stress_adjustment, perks).value

    def report(self) -> Mapping[str, object]:
        sheet = self.sheet
        return {
            "kind": "character",
            "ratings": sheet.ratings,
            "stress": sheet.stress,
            "ticked": [each.name for each in sheet.items if each.ticked],
            "custom_items": [each.name for each in sheet.items if not each.content_id],
        }

    def facts(self) -> Sequence[tuple[str, str]]:
        sheet = self.sheet
        lines = {
            "Playbook": [sheet.playbook],
            "Actions": [f"{action.capitalize()} {dots}" for action, dots in sheet.ratings.items() if dots],
            "Stress": [str(sheet.stress)],
            "Trauma": [each.name for each in sheet.traumas],
            "Harm": [f"{each.name} (level {each.level})" for each in sheet.harms],
            "Abilities": [each.name for each in sheet.abilities],
            "Carrying": [each.name for each in sheet.items if each.ticked],
            "Friends and rivals": [f"{each.name} ({each.bond.value})" for each in sheet.friends],
            "Money": [f"{sheet.cred} cred", f"{sheet.stash} stash"],
        }
        return [(label, ", ".join(parts)) for label, parts in lines.items() if parts]

    def land(self, change: Change) -> Character:
        crew_of(change.campaign)  # refuses at another game's table
        character = add_character(change, self.name, self.look, self.sheet.playbook)
        # Not through the change: a character who is undone and brought back comes back whole.
        character.notes = self.notes
        character.save(update_fields=["notes"])
        values = self.sheet.model_dump(mode="json")
        ratings, lists = values.pop("ratings"), {field: values.pop(field) for field in LISTS}
        sheet = Sheet.objects.create(character=character, **ratings, **values)
        for field, entries in lists.items():
            rows = getattr(sheet, field)
            rows.bulk_create(rows.model(sheet=sheet, **entry) for entry in entries)
        change.stamp(CREW)  # their abilities may reach the others
        return character
