"""A vehicle as its card shows it, and the panels of what the party keeps."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.genesys.models import TIME
from campaign.live.screens import Panel, Screen
from campaign.packs.models import CATALOGUE
from campaign.state.reading import list_of
from rules.genesys.hero import Hero
from rules.genesys.vehicles import PACES, Pace
from sheets.characters.models import ROSTER, topics_for
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import CriticalHit, Place, Sheet, Vehicle
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.models.vehicles import ABOARD
from sheets.genesys.sheet.lookup import aboard, hero_of, party_side, pilot_of, vehicle_of
from sheets.genesys.tasks import crewing
from sheets.genesys.vehicles import piloting


class Move(NamedTuple):
    """A maneuver or an action, and why there is no call for it now, if there is none."""

    id: str
    name: str
    about: str
    hindrance: str


class VehicleView(NamedTuple):
    row: Vehicle
    hero: Hero
    pace: Pace
    places: list[Place]
    flies_itself: bool
    hits: list[CriticalHit]
    maneuvers: list[Move]
    actions: list[Move]


def vehicle_view(sheet: Sheet) -> VehicleView:
    hero = hero_of(sheet)
    listed = (each for each in crewing.TASKS if each not in (crewing.MendCriticalHit, crewing.PutOutFire))
    return VehicleView(
        vehicle_of(sheet),
        hero,
        PACES[hero.speed],
        aboard(sheet),
        pilot_of(sheet) == sheet,
        [each for each in list_of(sheet, "critical_hits") if not each.repaired],
        [Move(key, *words, piloting.hindrance(hero, key)) for key, words in piloting.MANEUVERS.items()],
        [Move(each.id, each.name, each.about, each.hindrance(hero)) for each in listed],
    )


def card_topics(sheets: Iterable[Sheet]) -> set[str]:
    """For a panel with the cards of companions and vehicles. A pilot's talents reach their vehicle."""
    shown = list(sheets)
    crews = (place.sheet for each in shown if each.is_vehicle for place in aboard(each))
    own = {topics_for(each.pk)[0] for each in (*shown, *crews)}
    return {ROSTER, ABOARD, *own, *((CATALOGUE, TIME, FIGHT) if shown else ())}


def fleet_panel(screen: Screen, *, beside_the_board: bool = False) -> Panel:
    """The GM's board has those that are in the encounter."""
    kept = [each for each in party_side(screen.campaign) if not each.character.played]
    fight = fight_of(screen.campaign) if beside_the_board else None
    return Panel(
        "fleet-away" if beside_the_board else "fleet",
        "genesys/blocks/kept.html:fleet",
        card_topics(kept),
        lambda: {
            "sheets": [each for each in kept if not (fight and fight.fighter(each.pk))],
            "has_any": bool(kept),
        },
        by_role=True,
    )
