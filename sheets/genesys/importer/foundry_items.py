"""The items of Foundry VTT's Genesys system, on an actor or by themselves, and their active effects."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from campaign.inputs.foundry import body_of, type_of
from campaign.inputs.loose import LooseJson
from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Ability, Gear, Talent
from rules.genesys.words import Does
from sheets.genesys.importer import equipment
from sheets.genesys.importer.collector import Collector, as_markdown, one_of

GEAR_TYPES = ("weapon", "armor", "gear", "consumable", "container")

_ADDS = 2
_NUMBERS = {
    "wounds.max": Does.WOUND_THRESHOLD,
    "wounds.threshold": Does.WOUND_THRESHOLD,
    "strain.max": Does.STRAIN_THRESHOLD,
    "soak": Does.SOAK,
    "defense.melee": Does.MELEE_DEFENSE,
    "defense.ranged": Does.RANGED_DEFENSE,
    "encumbrance.threshold": Does.ENCUMBRANCE_THRESHOLD,
    "silhouette": Does.SILHOUETTE,
}


class Addition(NamedTuple):
    """What an active effect adds to one of an actor's numbers."""

    path: str
    effect: Effect
    item_id: str  # that it comes from


def additions(reader: Collector, holder: LooseJson) -> Iterator[Addition]:
    for active in reader.few(holder["effects"], "active effects"):
        name = active["name"].line() or active["label"].line() or "with no name"
        for change in () if active["disabled"].flag() else reader.few(active["changes"], "changes", 20):
            path, amount = change["key"].line().partition(".")[2], change["value"].number()
            rating = one_of(LooseJson(path.removeprefix("characteristics.")), Characteristic)
            if change["mode"].number() != _ADDS or amount is None or not (rating or path in _NUMBERS):
                reader.warn(f"What the active effect {name} does to “{change['key'].line(60)}” is left out.")
            elif amount := reader.clamp(amount, f"the active effect {name}", -50, 50):
                does, named = (
                    (Does.CHARACTERISTIC, (Characteristic(rating),)) if rating else (_NUMBERS[path], ())
                )
                effect = Effect(does=does, amount=amount, characteristics=named)
                yield Addition(path, effect, active["origin"].line(200).partition("Item.")[2])


def text_of(item: LooseJson) -> str:
    return as_markdown(body_of(item)["description"].prose())


def _activation(item: LooseJson) -> str:
    activation = body_of(item)["activation"]
    return (activation["detail"].line() or "incidental") if activation["type"].line() == "active" else ""


def talent(reader: Collector, name: str, item: LooseJson, effects: tuple[Effect, ...] = ()) -> Talent:
    stats = body_of(item)
    tier = reader.number(stats["tier"], f"the tier of {name}", 1, 5, 1)
    ranked = stats["ranked"].flag() or (stats["rank"].number() or 0) > 1
    return reader.talent(
        name, text_of(item), tier, ranked=ranked, activation=_activation(item), effects=effects
    )


def ability(reader: Collector, name: str, item: LooseJson, effects: tuple[Effect, ...] = ()) -> Ability:
    return reader.ability(name, text_of(item), _activation(item), effects)


def kind_of_gear(item: LooseJson) -> str:
    return type_of(item) if type_of(item) in ("weapon", "armor") else "gear"


def gear(
    reader: Collector,
    name: str,
    item: LooseJson,
    ratings: Mapping[str, int] | None = None,
    effects: tuple[Effect, ...] = (),
) -> Gear:
    """`ratings` are its holder's characteristics and ranks."""
    stats, kind, ratings = body_of(item), kind_of_gear(item), ratings or {}
    known = equipment.stocked(reader, kind, name)
    if kind != "weapon":
        return equipment.described(reader, kind, name, stats, text_of(item), known, effects=effects)
    skills = [each.line() for each in reader.few(stats["skills"], "skills", 9) if each.line()]

    def fluency(skill: str) -> tuple[int, bool]:
        found = reader.known_skill(skill)
        return (
            (ratings.get(found.id, 0), reader.index.catalogue.offers("skill", found.id))
            if found
            else (0, False)
        )

    use = equipment.wielded(reader, max(skills, key=fluency, default=stats["skills"].line()), stats["range"])
    damage = reader.number(stats["baseDamage"], f"the damage of {name}", 0, 99, known.damage if known else 0)
    added = one_of(stats["damageCharacteristic"], Characteristic)
    adds_brawn = added == "brawn" or bool(known and known.adds_brawn and not stats["damageCharacteristic"])
    if added and not adds_brawn:
        damage = min(damage + ratings.get(added, 0), 99)
        fate = "counted in" if ratings else "left out"
        reader.warn(f"Only Brawn adds to damage here, so {name} has its {added.capitalize()} {fate}.")
    return equipment.described(
        reader,
        kind,
        name,
        stats,
        text_of(item),
        known,
        damage=damage,
        adds_brawn=adds_brawn,
        effects=effects,
        **use,
    )
