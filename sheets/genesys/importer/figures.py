"""A `PortableSheet` as the rules see it, before it has any rows."""

from rules.genesys.abilities import HeroTalent
from rules.genesys.catalogue import Catalogue, E
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Talent
from rules.genesys.hero import Hero
from rules.genesys.items import Belonging, Condition
from sheets.genesys.importer.portable import PortableSheet
from sheets.genesys.models import CriticalInjury
from sheets.genesys.models.sheet import ADJUSTABLE


def entry_of(model: type[E], key: str, sheet: PortableSheet, catalogue: Catalogue) -> E:
    brought = (each for each in sheet.custom.entries if type(each) is model and each.id == key)
    return catalogue.find(model, key) or next(brought)


def hero_of(name: str, sheet: PortableSheet, catalogue: Catalogue) -> Hero:
    choices: dict[str, list[str]] = {}
    for rank in sheet.talents:
        choices.setdefault(rank.key, []).append(rank.choice)
    injuries = (CriticalInjury(**each.model_dump()) for each in sheet.injuries if each.state != "healed")
    return Hero(
        name=name,
        bases={each: getattr(sheet, each) for each in Characteristic},
        ranks={each.key: each.ranks for each in sheet.skills if each.ranks},
        talents=tuple(
            HeroTalent(entry_of(Talent, key, sheet, catalogue), tuple(each)) for key, each in choices.items()
        ),
        abilities=tuple(entry_of(Ability, key, sheet, catalogue) for key in sheet.power.split()),
        find_talent=catalogue.talent,
        injuries=tuple(each.suffered for each in injuries),
        belongings=tuple(
            Belonging(
                place,
                each.gear,
                each.carry,
                each.quantity,
                Condition(each.condition),
                attachments=each.attachments,
                choices=each.choices,
            )
            for place, each in enumerate(sheet.items)
        ),
        adjustments={does: getattr(sheet, f"{does}_adjustment") for does in ADJUSTABLE},
        **sheet.model_dump(
            include={
                "wound_base",
                "strain_base",
                "wounds",
                "strain",
                "kind",
                "size",
                "silhouette",
                "adversary",
            }
        ),
    )
