"""An article for each entry that a campaign's catalogue offers to its players."""

from collections.abc import Iterable, Iterator, Sequence

from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import (
    GEAR_KINDS,
    Ability,
    Archetype,
    Attachment,
    Career,
    Entry,
    Gear,
    MagicAction,
    MagicEffect,
    Talent,
)
from rules.genesys.pool import difficulty_name
from rules.genesys.qualities import read_qualities
from rules.genesys.sentences import about, described, terms_of_use
from rules.reasons import counted
from rules.reference import Article, Block, Grid, listed


def _article(
    kind: str, entry: Entry, gist: str, facts: Iterable[object], see: Sequence[str], *body: Block
) -> Article:
    """The entry's own summary leads, if it has one, and otherwise the `gist` of its numbers."""
    tag = " · ".join(str(each) for each in (*facts, entry.page and f"page {entry.page}") if each)
    summary, *rest = [each for each in (entry.summary, gist) if each] or ["Nothing is written about it."]
    blocks = [each for each in (*rest, *body) if each]
    return Article(f"{kind}-{entry.id}", entry.name, summary, blocks, tag, see, written=entry.text)


def _by_name(entry: Entry) -> str:
    return entry.name.casefold()


def _skills(catalogue: Catalogue, keys: Iterable[str]) -> str:
    return listed(catalogue.skill(key).name for key in keys)


def origins(catalogue: Catalogue) -> Iterator[Article]:
    for each in catalogue.offered(Archetype):
        free = [
            _skills(catalogue, each.skills),
            f"{counted(each.picks, 'skill')} of your choice" if each.picks else "",
        ]
        yield _article(
            "archetype",
            each,
            f"Wounds {each.wounds} + Brawn, strain {each.strain} + Willpower, and {each.xp} XP.",
            ["Archetype"],
            ["creation"],
            ", ".join(f"{name.capitalize()} {getattr(each, name)}" for name in Characteristic) + ".",
            f"A free rank in {listed(filter(None, free))}." if any(free) else "",
            *(f"{own.name}: {about(own, catalogue.name_of)}" for own in catalogue.abilities(each.power)),
        )
    for career in catalogue.offered(Career):
        gist = f"Its skills are {_skills(catalogue, career.skills)}."
        yield _article("career", career, gist, ["Career"], ["creation", "xp"])


def skills(catalogue: Catalogue) -> Iterator[Article]:
    for each in catalogue.skills:
        against = f", usually against {catalogue.skill(each.opposed_by).name}" if each.opposed_by else ""
        see = {"combat": "attacks", "magic": "magic", "social": "opposed"}.get(each.group, "pool")
        gist = f"Rolled with {each.characteristic.capitalize()}{against}."
        yield _article("skill", each, gist, [f"{each.group.capitalize()} skill"], [see])


def talents(catalogue: Catalogue) -> Iterator[Article]:
    for each in sorted(catalogue.offered(Talent), key=lambda each: (each.tier, _by_name(each))):
        facts = (f"Tier {each.tier} talent", each.ranked and "ranked", terms_of_use(each))
        needs = each.requires and f"It needs {catalogue.name_of('talent', each.requires)}."
        yield _article("talent", each, _gist(each, catalogue), facts, [], needs)


def _gist(ability: Ability, catalogue: Catalogue) -> str:
    return "" if ability.summary else described(ability, catalogue.name_of)


def attachments(catalogue: Catalogue) -> Iterator[Article]:
    for each in sorted(catalogue.offered(Attachment), key=lambda each: (each.craftsmanship, _by_name(each))):
        cost = f"{counted(each.points, 'hard point')}, price {each.price}, rarity {each.rarity}."
        facts = ["Craftsmanship" if each.craftsmanship else f"{each.suits.capitalize()} attachment".strip()]
        price = f"The item costs {each.price_percent}% of its price." if each.craftsmanship else cost
        yield _article("attachment", each, _gist(each, catalogue), facts, ["attachments"], price)


def magic(catalogue: Catalogue) -> Iterator[Article]:
    for action in catalogue.offered(MagicAction):
        effects = (each for each in catalogue.offered(MagicEffect) if action.id in each.actions)
        rows = [
            (
                each.name + (f" ({_skills(catalogue, each.check_skills)})" if each.check_skills else ""),
                f"+{each.difficulty}",
                about(each, catalogue.name_of),
            )
            for each in effects
        ]
        facts = ("Magic action", difficulty_name(action.difficulty), _skills(catalogue, action.check_skills))
        grid = Grid.of(("Effect", "Difficulty", "Does"), rows) if rows else ""
        yield _article("action", action, _gist(action, catalogue), facts, ["magic"], grid)


def gear(catalogue: Catalogue) -> Iterator[Article]:
    for each in sorted(
        catalogue.offered(Gear), key=lambda each: (GEAR_KINDS.index(each.kind), _by_name(each))
    ):
        skill = each.skill and catalogue.skill(each.skill).name
        see = [f"quality-{rated.quality.id}" for rated in read_qualities(each.qualities)]
        bulk = f"Encumbrance {each.encumbrance}, price {each.price}, rarity {each.rarity}."
        gist = f"{each.stats}. {bulk}" if each.stats else bulk
        yield _article(
            each.kind,
            each,
            gist,
            [each.kind.capitalize(), skill],
            see + (["autohealer"] if each.autohealer else []),
            _gist(each, catalogue),
        )
