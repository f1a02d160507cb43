"""An article for each entry that a campaign's catalogue offers to its players."""

from collections.abc import Iterable, Iterator, Sequence

from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import GEAR_KINDS, Archetype, Career, Entry, Gear, Talent
from rules.genesys.qualities import read_qualities
from rules.reference import Article, Block, listed


def _article(
    kind: str, entry: Entry, gist: str, facts: Iterable[object], see: Sequence[str], *body: Block
) -> Article:
    """The entry's own summary leads, if it has one, and otherwise the `gist` of its numbers."""
    tag = " · ".join(str(each) for each in (*facts, entry.page and f"page {entry.page}") if each)
    summary, *rest = [each for each in (entry.summary, gist) if each] or ["Nothing is written about it."]
    blocks = [each for each in (*rest, *body) if each]
    return Article(f"{kind}-{entry.id}", entry.name, summary, blocks, tag, see)


def _by_name(entry: Entry) -> str:
    return entry.name.casefold()


def _skills(catalogue: Catalogue, keys: Iterable[str]) -> str:
    return listed(catalogue.skill(key).name for key in keys)


def origins(catalogue: Catalogue) -> Iterator[Article]:
    for each in catalogue.offered(Archetype):
        free = [
            _skills(catalogue, each.skills),
            f"{each.picks} skills outside your career" if each.picks else "",
        ]
        yield _article(
            "archetype",
            each,
            f"Wounds {each.wounds} + Brawn, strain {each.strain} + Willpower, and {each.xp} XP.",
            ["Archetype"],
            ["creation"],
            ", ".join(f"{name.capitalize()} {getattr(each, name)}" for name in Characteristic) + ".",
            f"A free rank in {listed(filter(None, free))}." if any(free) else "",
            f"{each.power.label}: {each.power.summary}" if each.power else "",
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
        gist = ""
        if not each.summary:
            does = listed(filter(None, map(str, each.effects)))
            gist = (
                f"Gives {does}."
                if does
                else "The book has its text. Anyone can fill it in, in the Catalogue."
            )
        facts = (
            f"Tier {each.tier} talent",
            each.ranked and "ranked",
            each.strain and f"{each.strain} strain",
            each.limit and f"once each {each.limit}",
        )
        yield _article("talent", each, gist, facts, [])


def gear(catalogue: Catalogue) -> Iterator[Article]:
    for each in sorted(
        catalogue.offered(Gear), key=lambda each: (GEAR_KINDS.index(each.kind), _by_name(each))
    ):
        skill = each.skill and catalogue.skill(each.skill).name
        see = [f"quality-{rated.quality.id}" for rated in read_qualities(each.qualities)]
        bulk = f"Encumbrance {each.encumbrance}, price {each.price}."
        gist = f"{each.stats}. {bulk}" if each.stats else bulk
        yield _article(
            each.kind,
            each,
            gist,
            [each.kind.capitalize(), skill],
            see + (["autohealer"] if each.autohealer else []),
        )
