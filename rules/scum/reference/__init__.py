"""The reference for Scum and Villainy."""

from functools import lru_cache

from rules.reference import Reference, Section, readings_articles
from rules.scum.catalogue import Catalogue
from rules.scum.readings import DIFFERENCES
from rules.scum.reference import characters, jobs, rolls, ships, trouble


@lru_cache(32)
def reference(
    catalogue: Catalogue,
    rulebook: frozenset[str],
    clock_sizes: tuple[int, ...],
    heavy_load: int,
    *,
    heat_carries: bool,
) -> Reference:
    return Reference(
        Section.of("rolls", "Rolling", (*rolls.rolling(rulebook), *readings_articles(DIFFERENCES, rulebook))),
        Section.of("position", "Position and effect", rolls.position_and_effect(rulebook, clock_sizes)),
        Section.of("actions", "Actions and attributes", characters.actions()),
        Section.of("consequences", "Consequences, harm and stress", trouble.articles(rulebook)),
        Section.of("teamwork", "Teamwork", rolls.teamwork()),
        Section.of("characters", "Characters", characters.sheet(catalogue, heavy_load)),
        Section.of("job", "The job", jobs.cycle(heat_carries=heat_carries)),
        Section.of("entanglements", "Entanglements", jobs.entanglements()),
        Section.of("downtime", "Downtime", jobs.activities()),
        Section.of("ship", "The ship", ships.ship(catalogue)),
        Section.of("abilities", "Playbook abilities", characters.abilities(catalogue)),
        Section.of("upgrades", "Ship upgrades and abilities", ships.features(catalogue)),
    )
