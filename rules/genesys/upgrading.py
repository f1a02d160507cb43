"""Talents, and the choices made with them, as release 0.1 wrote them in rows, undo records, files and forms.

They are read into today's shape wherever they turn up, so nothing that was stored needs rewriting.
"""

from typing import Any

from rules.genesys.words import Does, Family

Data = dict[str, Any]

_PARRY: Data = {"does": "damage", "when": "hit", "against": True, "checks": "melee", "condition": "armed"}
_DODGE: Data = {"does": "upgrade_difficulty", "when": "roll", "against": True, "checks": "attack"}
# These two were words, and are now talents of the same ids.
_REACTIONS: dict[str, Data] = {
    "parry": {"strain": 3, "effects": [_PARRY | {"amount": -2, "per": "once"}, _PARRY | {"amount": -1}]},
    "dodge": {"strain": 1, "up_to": 1, "effects": [_DODGE | {"per": "paid"}]},
}
FORMER_WORDS = tuple(_REACTIONS)
_ON_CHECKS = {each.value for each in Does if each.family is Family.CHECK}


def upgraded_effect(effect: Any) -> Any:
    """Parrying or dodging, from anything but its own talent, is ranks of that talent."""
    if isinstance(effect, dict) and isinstance(effect.get("does"), str) and effect["does"] in _REACTIONS:
        return effect | {"does": "talent", "what": effect["does"]}
    return effect


def upgraded_talent(data: Data) -> Data:
    effects = data.get("effects", [])
    written = isinstance(effects, list | tuple) and all(
        isinstance(each, dict) and isinstance(each.get("does"), str) and "when" not in each
        for each in effects
    )
    if "activation" in data or not written:
        return data
    data = dict(data)
    paid_for = bool(data.pop("optional", False) or data.get("strain") or data.get("limit"))
    if own := [each for each in effects if each["does"] == data.get("id") and each["does"] in _REACTIONS]:
        reaction = _REACTIONS[data["id"]]
        rest = [each for each in effects if each not in own]
        return data | reaction | {"activation": "reaction", "effects": [*reaction["effects"], *rest]}
    effects = [each | {"when": _moment(each["does"], paid_for=paid_for)} for each in effects]
    if paid_for or any(each["when"] != "always" for each in effects):
        data["activation"] = "incidental"
    if any(each["when"] == "used" and each["does"] != Does.HEAL_STRAIN for each in effects):
        data["lasts"] = "encounter"
    if any(each["does"] == Does.CHARACTERISTIC for each in effects):
        data["choice"] = "characteristic"
    return data | {"effects": effects}


def _moment(does: str, *, paid_for: bool) -> str:
    if does == Does.HEAL_STRAIN:
        return "used"
    if not paid_for:
        return "always"
    return "roll" if does in _ON_CHECKS else "used"


def upgraded_choices(data: Data) -> Data:
    """A check's. Dodge and the archetype's ability had fields of their own."""
    if "power" not in data and "dodge" not in data:
        return data
    data = dict(data)
    if data.pop("power", False):
        data["switches"] = data.get("switches", {}) | {"power": True}
    if strain := data.pop("dodge", 0):
        data["points"] = data.get("points", {}) | {"target-talent-dodge": strain}
    return data


def upgraded_plan(data: Data) -> Data:
    """An attack's. So had Parry and Tough as Nails."""
    old = {"parrying": "talent-parry", "tough": "power"}
    uses = [{"who": who, "ability": ability} for name, ability in old.items() for who in data.get(name, ())]
    return {name: value for name, value in data.items() if name not in old} | ({"uses": uses} if uses else {})
