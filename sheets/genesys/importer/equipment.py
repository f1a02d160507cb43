"""The stats of an item, which other tools describe in much the same words."""

from collections.abc import Iterable
from typing import Any

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from rules.genesys.entries import RANGES, VEHICLE_RANGES, Gear
from rules.genesys.qualities import QUALITIES, read_qualities, write_qualities
from rules.refusal import Refused
from sheets.genesys.importer.collector import Collector, one_of

_MOST_QUALITIES = 15
_QUALITIES = {folded(each.name): each for each in QUALITIES.values()}
_LEAST_WITHOUT_BRAWN = 5


def stocked(reader: Collector, kind: str, name: str) -> Gear | None:
    return reader.index.named(Gear, name, kind) or reader.index.named(Gear, f"{name} {kind}", kind)


def described(
    reader: Collector, kind: str, name: str, stats: LooseJson, text: str, known: Gear | None, **given: Any
) -> Gear:
    """The file's stats, over those of the catalogue's item if it is `known`. That keeps its own effects."""
    values = dict(known or Gear.model_validate({"id": reader.new_id(kind, name), "name": name, "kind": kind}))
    numbers = {"price": ("price", 10**9), "rarity": ("rarity", 10)}
    if kind == "armor":
        numbers |= {"soak": ("soak", 99), "defense": ("defense", 4)}
    if kind == "weapon":
        numbers["crit"] = ("critical", 9)
        values["range"] = one_of(stats["range"], VEHICLE_RANGES) or values["range"]
        if stats["range"] and not one_of(stats["range"], VEHICLE_RANGES):
            reader.warn(f"The range of {name} is not one of the five, and was set to {values['range']}.")
    for field, (key, high) in numbers.items():
        values[field] = reader.number(stats[key], f"the {key} of {name}", 0, high, values[field])
    least = -99 if kind == "gear" else 0  # a backpack's
    weight = reader.number(
        stats["encumbrance"], f"the encumbrance of {name}", least, 99, values["encumbrance"]
    )
    values |= {"encumbrance": weight} if weight >= 0 else {"encumbrance": 0, "capacity": -weight}
    if stats.has("qualities"):
        values["qualities"] = _qualities(reader, name, stats["qualities"])
    if values["effects"]:
        given.pop("effects", None)
    values |= reader.described(text, known) | given
    if kind == "weapon" and not values["skill"]:
        skill = reader.skill("Melee" if values["range"] == "engaged" else "Ranged")
        values |= {"skill": skill.id, "melee": values["range"] == "engaged"}
        reader.warn(f"{name} names no skill, so it uses {skill.name}.")
    return Gear.model_validate(values)


def wielded(
    reader: Collector, skill_name: str, reach: LooseJson, details: LooseJson | None = None
) -> dict[str, Any]:
    """A weapon's skill, and whether that makes it a melee weapon."""
    if not skill_name:
        return {}
    spelt = folded(skill_name)
    shot = spelt.startswith(("ranged", "gunnery")) or one_of(reach, RANGES[1:])
    return {
        "skill": reader.skill(skill_name, details).id,
        "melee": spelt.startswith(("melee", "brawl")) or not shot,
    }


def damage_of(reader: Collector, name: str, damage: LooseJson) -> dict[str, Any]:
    """As 6, or as "+2" or "Brawn + 2"."""
    written = damage.line().casefold().replace(" ", "").removeprefix("brawn").removeprefix("'")
    number = reader.required(LooseJson(written or damage.value), f"the damage of {name}", 0, 99, 0)
    return {"damage": number, "adds_brawn": written.startswith("+")}


def doubt_damage(reader: Collector, weapon: Gear) -> None:
    """For one that a character would wield, whose plus sign may have been lost."""
    if weapon.melee and not weapon.adds_brawn and weapon.damage < _LEAST_WITHOUT_BRAWN:
        reader.warn(
            f"{weapon.name} adds no Brawn to its damage of {weapon.damage}, as in the file. "
            "Check that it should not."
        )


def _pairs(qualities: LooseJson) -> Iterable[tuple[str, LooseJson]]:
    if isinstance(qualities.value, str):
        return (
            (part.strip(" .-–—"), LooseJson())
            for part in qualities.line(limits.LINE).replace(";", ",").split(",")
        )
    listed = ((each["name"].line() or each.line(), _rating(each)) for each in qualities)
    return qualities.items() or listed


def _rating(quality: LooseJson) -> LooseJson:
    unrated = quality.has("isRated") and not quality["isRated"].flag()
    if unrated and folded(quality["name"].line()) not in _QUALITIES:
        return LooseJson()
    return quality["rating"] or quality["value"] or quality["ranks"]


def _qualities(reader: Collector, item: str, qualities: LooseJson) -> str:
    texts = []
    for name, value in reader.few(_pairs(qualities), f"qualities of {item}", _MOST_QUALITIES):
        name = LooseJson(name).line(60)
        rating = reader.number(value, f"{name} on {item}", 0, 99)
        known = _QUALITIES.get(folded(name))
        if known and known.rated and not rating:
            rating = 1
            reader.warn(f"{known.name} on {item} has no rating, and was given 1.")
        try:
            text = write_qualities(read_qualities(f"{name} {rating or ''}")) if name else ""
            own = [each.quality.name for each in read_qualities(text) if not each.quality.id]
        except Refused as refusal:
            reader.warn(f"A quality of {item} is left out. {refusal}")
            continue
        texts.append(text)
        if own and folded(name) != "personalscale":
            reader.warn(f"The quality {own[0]} is only a name here: the table plays what it does.")
    return ", ".join(filter(None, texts))
