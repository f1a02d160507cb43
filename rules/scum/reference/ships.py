"""The ship, and what can be fitted to it."""

from collections.abc import Iterator

from rules.reasons import counted
from rules.reference import Article, Grid, Link, listed
from rules.scum import advancement, tracks
from rules.scum import ship as rules
from rules.scum.catalogue import Catalogue
from rules.scum.perks import NO_PERKS
from rules.scum.ship import SHIPYARD, SYSTEMS, Feature, Ship
from rules.scum.ship_creation import IMPROVEMENTS, UPGRADES


def ship(catalogue: Catalogue) -> Iterator[Article]:
    yield Article(
        "ships",
        "Making a ship",
        f"Choose a ship, a name and a reputation. Then take {IMPROVEMENTS} improvements, one ability, "
        f"{UPGRADES} upgrades and a favourite contact.",
        (
            f"An improvement is +1 to a system, or to crew quality for {rules.QUALITY_AT_CREATION} cred.",
            Grid.of(
                ("Ship", "Gambits", "Crew xp for"),
                (
                    (Link(each.name, f"ship-{each.id}"), each.gambits, each.xp_trigger)
                    for each in catalogue.ships
                ),
            ),
            f"Reputations: {', '.join(SHIPYARD.reputations)}.",
        ),
    )
    yield Article(
        "systems",
        "Ship systems",
        "A system rolls its rating less its damage, and holds as many modules as its rating. "
        "Auxiliary modules need no room.",
        (Grid.of(("System", "Covers"), ((each.name, each.summary) for each in SHIPYARD.systems)),),
        see=("activity-repair", "upkeep"),
    )
    yield Article(
        "crew-quality",
        "Crew quality, cred and debt",
        f"Crew quality starts at 0 and rises to {tracks.MAX_CREW_QUALITY}. The ship starts with "
        f"{rules.STARTING_CRED} cred, holds {rules.hold(NO_PERKS).value}, and can owe {rules.MAX_DEBT}.",
        see=("action-roll", "feature-vault", "crew-xp"),
    )
    yield Article(
        "crew-xp",
        "Crew xp",
        f"A track of {rules.CREW_XP} buys an ability, {rules.BOXES_PER_ADVANCE} upgrade boxes, +1 to a "
        f"system, or +1 crew quality, which also costs {rules.quality_price(1)} cred times the new rating.",
        (
            f"Everyone then adds crew quality + {rules.stash_from_advance(0)} to their stash.",
            f"As a session ends, each of these is worth 1 xp, or {advancement.MOST_PER_QUESTION}:",
            *advancement.crew_questions("", ""),
        ),
        also="advancement",
    )
    yield from (_ship(each, catalogue.starts_with(each)) for each in catalogue.ships)


def _ship(each: Ship, fitted: list[Feature]) -> Article:
    return Article(
        f"ship-{each.id}",
        each.name,
        each.summary,
        (
            Grid.of(
                ("System", "Starts at", "At most"),
                ((kind.capitalize(), each.ratings[kind], each.caps[kind]) for kind in SYSTEMS),
            ),
            f"It comes with {listed(one.name for one in fitted) or 'nothing fitted'}.",
        ),
        f"Ship · {counted(each.gambits, 'gambit')}",
        see=[f"feature-{feature.id}" for feature in each.features],
    )


def _feature(each: Feature, owner: Ship | None = None) -> Article:
    kind = f"{each.kind} module" if each.kind.is_module else each.kind
    tag = f"{owner.name} {kind}" if owner else kind.capitalize()
    if each.boxes > 1:
        tag += f" · takes {each.boxes} boxes"
    see = [f"ship-{owner.id}"] if owner else (["systems"] if each.kind.is_module else [])
    return Article(f"feature-{each.id}", each.name, each.summary, tag=tag, see=see)


def features(catalogue: Catalogue) -> Iterator[Article]:
    yield from map(_feature, catalogue.listed("upgrade"))
    yield from (_feature(each, owner) for owner in catalogue.ships for each in owner.features)
