"""Everything that a check or an attack is read against."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaign.genesys.catalogue import catalogue_of, load_catalogue
from campaign.genesys.models import Party
from campaign.genesys.party import load_party, party_of
from campaign.live.screens import TableState
from campaign.people.models import Campaign
from rules.genesys.catalogue import Catalogue
from rules.genesys.hero import Hero
from sheets.genesys.encounters.fight import Fight, fight_of, load_fight
from sheets.genesys.models import Attack, Pending, Sheet
from sheets.genesys.sheet import lookup


@dataclass(frozen=True)
class Scene:
    party: Party
    catalogue: Catalogue
    rulebook: list[str]
    queues: list[Pending]
    fight: Fight | None
    sheets: Mapping[int, Sheet]  # the party, and the open encounter's adversaries
    read: Callable[[Sheet], Hero]

    @property
    def round(self) -> int:
        return self.fight.encounter.round if self.fight else 0

    def has_moved_on_from(self, attack: Attack, again: str) -> bool:
        """What an attack offers lasts for the round of its roll. A free attack counts from its landing."""
        if not attack.encounter:
            return False
        still_free = again != "guided" and attack.gives_free_attack
        return attack.encounter != self.party.encounter or (attack.round != self.round and not still_free)


def scene_of(campaign: Campaign) -> Scene:
    """Read afresh, inside a change. Each sheet is read once, so read the scene again after changing one."""
    party = party_of(campaign)
    catalogue = catalogue_of(campaign, party)
    sheets = {sheet.pk: sheet for sheet in lookup.sheets_on_table(campaign.id)}
    read, queues = lookup.reader_of(sheets.values(), catalogue), lookup.side_queues(campaign.id)
    return Scene(party, catalogue, campaign.rulebook, queues, fight_of(campaign, read), sheets, read)


def load_scene(table: TableState) -> Scene:
    load = table.load
    return Scene(
        party=load(load_party),
        catalogue=load(load_catalogue),
        rulebook=table.campaign.rulebook,
        queues=load(lookup.load_side_queues),
        fight=load(load_fight),
        sheets=load(lookup.load_table_sheets),
        read=lambda sheet: load(lookup.load_hero, sheet.pk),
    )
