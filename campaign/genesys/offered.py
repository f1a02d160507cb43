"""What an editor's lists offer. Whatever the entry already names stays in them, offered or not."""

from collections.abc import Collection, Iterable

from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Entry, Skill
from rules.genesys.sentences import measure_in_words
from rules.genesys.symbols import in_words
from rules.genesys.words import Labelled, Per

Options = list[tuple[str, str]]

_PRICES = (*(letter * count for letter in "ah" for count in range(1, 6)), "T", "TT", "D", "DD")
SYMBOLS = [("", "None"), *((each, in_words(each[0], len(each))) for each in _PRICES)]


def plain(values: Iterable[str]) -> Options:
    return [(value, value.capitalize()) for value in values]


def labelled(words: Iterable[Labelled]) -> Options:
    return [(each.value, each.label[0].upper() + each.label[1:]) for each in words]


def of_kind(catalogue: Catalogue, kind: str, named: Collection[str] = ()) -> Options:
    entries = (
        each for each in catalogue.of_kind(kind) if catalogue.offers(kind, each.id) or each.id in named
    )
    return [(each.id, each.name) for each in entries]


def skills(catalogue: Catalogue, entry: Entry | None) -> Options:
    named = {
        *(entry.skills_named if isinstance(entry, Ability | Adversary) else ()),
        *(key for name in ("skills", "pick_from", "ranks") for key in getattr(entry, name, ())),
        *(getattr(entry, name, "") for name in ("skill", "opposed_by", "casts_as")),
    }
    kept = (
        each for each in catalogue.all(Skill) if each.id in named and not catalogue.offers("skill", each.id)
    )
    return [(each.id, each.name) for each in (*catalogue.skills, *kept)]


def measures(catalogue: Catalogue, entry: Entry | None) -> Options:
    keys = (
        *(each.value for each in (*Per, *Characteristic)),
        *(f"skill:{key}" for key, _ in skills(catalogue, entry)),
    )
    return [(key, measure_in_words(key, catalogue.name_of)) for key in keys]
