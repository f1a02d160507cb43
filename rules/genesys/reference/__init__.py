"""The reference for Genesys. It leaves out the library of adversaries, which is the GM's secret."""

from functools import lru_cache

from rules.genesys.catalogue import Catalogue
from rules.genesys.readings import DIFFERENCES
from rules.genesys.reference import characters, checks, combat, entries, hurts, items, scenes
from rules.reference import Reference, Section, readings_articles


@lru_cache(32)
def reference(rulebook: frozenset[str], catalogue: Catalogue) -> Reference:
    readings = readings_articles(DIFFERENCES, rulebook)
    spells = list(entries.magic(catalogue))
    return Reference(
        Section.of("checks", "Dice and checks", (*checks.articles(catalogue), *readings)),
        Section.of("spending", "Spending symbols", checks.spending()),
        Section.of("encounters", "Encounters", combat.articles(catalogue)),
        Section.of("driving", "Vehicles", scenes.driving()),
        Section.of("scenes", "Talk and hazards", (*scenes.talk(), *scenes.dangers())),
        Section.of("qualities", "Item qualities", items.articles(rulebook)),
        Section.of("statuses", "Statuses", hurts.statuses(rulebook)),
        Section.of("healing", "Wounds and healing", hurts.healing()),
        Section.of("injuries", "Critical injuries", hurts.injuries()),
        Section.of("characters", "Characters", (*characters.articles(), *entries.origins(catalogue))),
        Section.of("skills", "Skills", entries.skills(catalogue)),
        Section.of("talents", "Talents", entries.talents(catalogue)),
        Section.of("gear", "Weapons, armor and gear", entries.gear(catalogue)),
        Section.of("fittings", "Attachments", (items.ATTACHMENTS, *entries.attachments(catalogue))),
        *([Section.of("spells", "Magic actions", spells)] if spells else []),
    )
