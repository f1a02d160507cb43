"""Everything that a check or an attack is read against."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import Party
from campaign.genesys.party import party_of
from campaign.people.models import Campaign
from rules.genesys.catalogue import Catalogue
from rules.genesys.hero import Hero
from sheets.genesys.encounters.fight import Fight, fight_of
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

    @property
    def talking(self) -> Fight | None:
        """The open encounter, if it is a social one."""
        return self.fight if self.fight and self.fight.encounter.social else None

    def has_moved_on_from(self, attack: Attack, again: str) -> bool:
        """What an attack offers lasts for the round of its roll. A free attack counts from its landing."""
        if not attack.encounter:
            return False
        still_free = again != "guided" and attack.gives_free_attack
        return attack.encounter != self.party.encounter or (attack.round != self.round and not still_free)


def scene_of(campaign: Campaign) -> Scene:
    """It keeps each hero as it first reads them, so that an attack lands on those whom it was planned on."""
    return Scene(
        party=party_of(campaign),
        catalogue=catalogue_of(campaign),
        rulebook=campaign.rulebook,
        queues=lookup.side_queues(campaign),
        fight=fight_of(campaign),
        sheets=lookup.table_sheets(campaign),
        read=cache(lookup.hero_of),
    )
