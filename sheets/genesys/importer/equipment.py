"""The stats of an item, which both tools describe in much the same words."""

from collections.abc import Iterable
from typing import Any

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.entries import RANGES, Gear
from rules.genesys.qualities import QUALITIES, read_qualities, write_qualities
from rules.refusal import Refused
from sheets.genesys.importer.draft import Draft, one_of, own_id

_MOST_QUALITIES = 15
_QUALITIES = {folded(each.name): each for each in QUALITIES.values()}


def stocked(draft: Draft, kind: str, name: str) -> Gear | None:
    return draft.index.named(Gear, name, kind) or draft.index.named(Gear, f"{name} {kind}", kind)


def described(draft: Draft, kind: str, name: str, stats: LooseJson, warning: str = "", **weapon: Any) -> Gear:
    """The file's stats, over those of the catalogue's item. An unknown item joins the catalogue."""
    known = stocked(draft, kind, name)
    values = dict(known or Gear.model_validate({"id": own_id(kind, name), "name": name, "kind": kind}))
    numbers = {"price": ("price", 10**9), "encumbrance": ("encumbrance", 99)}
    if kind == "armor":
        numbers |= {"soak": ("soak", 99), "defense": ("defense", 4)}
    if kind == "weapon":
        numbers["crit"] = ("critical", 9)
        values["range"] = one_of(stats["range"], RANGES) or values["range"]
        if stats["range"] and not one_of(stats["range"], RANGES):
            draft.warn(f"The range of {name} is not one of the five, and was set to {values['range']}.")
    for field, (key, high) in numbers.items():
        values[field] = draft.number(stats[key], f"the {key} of {name}", 0, high, values[field])
    if stats.has("qualities"):
        values["qualities"] = _qualities(draft, name, stats["qualities"])
    values |= {"summary": draft.summary(stats["description"]) or values["summary"], **weapon}
    if kind == "weapon" and not values["skill"]:
        skill = draft.skill("Melee" if values["range"] == "engaged" else "Ranged")
        values |= {"skill": skill.id, "melee": values["range"] == "engaged"}
        draft.warn(f"{name} names no skill, so it uses {skill.name}.")
    gear = Gear.model_validate(values)
    return gear if known else draft.keep(gear, warning)


def wielded(
    draft: Draft, skill_name: str, reach: LooseJson, details: LooseJson | None = None
) -> dict[str, Any]:
    """A weapon's skill, and whether that makes it a melee weapon."""
    if not skill_name:
        return {}
    spelt = folded(skill_name)
    shot = spelt.startswith(("ranged", "gunnery")) or one_of(reach, RANGES[1:])
    return {
        "skill": draft.skill(skill_name, details).id,
        "melee": spelt.startswith(("melee", "brawl")) or not shot,
    }


def _pairs(qualities: LooseJson) -> Iterable[tuple[str, LooseJson]]:
    if isinstance(qualities.value, str):
        return ((part.strip(), LooseJson()) for part in qualities.line(limits.LINE).split(","))
    listed = ((each["name"].line() or each.line(), _rating(each)) for each in qualities)
    return qualities.items() or listed


def _rating(quality: LooseJson) -> LooseJson:
    unrated = quality.has("isRated") and not quality["isRated"].flag()
    return LooseJson() if unrated and folded(quality["name"].line()) not in _QUALITIES else quality["rating"]


def _qualities(draft: Draft, item: str, qualities: LooseJson) -> str:
    texts = []
    for name, value in draft.few(_pairs(qualities), f"qualities of {item}", _MOST_QUALITIES):
        name = LooseJson(name).line(60)
        rating = draft.number(value, f"{name} on {item}", 0, 99)
        known = _QUALITIES.get(folded(name))
        if known and known.rated and not rating:
            rating = 1
            draft.warn(f"{known.name} on {item} has no rating, and was given 1.")
        try:
            text = write_qualities(read_qualities(f"{name} {rating or ''}")) if name else ""
            read_qualities(text)
        except Refused as refusal:
            draft.warn(f"A quality of {item} is left out. {refusal}")
        else:
            texts.append(text)
    return ", ".join(filter(None, texts))
