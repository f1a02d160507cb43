"""The fields of a weapon's or an adversary's form that can be read only beside the others."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpRequest, QueryDict

from campaign.inputs import fields
from rules.genesys.adversary import Adversary
from rules.genesys.entries import RANGES, Gear, Mode, shoots, usually_melee
from rules.refusal import Refused

Values = dict[str, Any]

MOST_MODES = 4
_MODE_PARTS = ("name", "skill", "damage", "crit", "range", "qualities", "leaves_hand")


def _adds_brawn(request: HttpRequest) -> bool:
    return request.POST.get("damage", "").strip().startswith("+")


def melee_as_drawn(weapon: Gear) -> str:
    """Blank while it follows from the skill and the range."""
    return "" if weapon.melee == usually_melee(weapon.skill, weapon.range) else str(int(weapon.melee))


def for_weapon(request: HttpRequest, was: Gear, typed: Values) -> Values:
    now = dict(was) | typed
    melee = typed.get("melee", melee_as_drawn(was))
    found = {
        "melee": fields.cleaned(fields.Flag(), melee) if melee else usually_melee(now["skill"], now["range"])
    }
    if "damage" in typed:
        found["adds_brawn"] = _adds_brawn(request) or fields.read_one(fields.Flag(), request, "adds_brawn")
    return found


def for_adversary(request: HttpRequest, was: Adversary, typed: Values) -> Values:
    now = dict(was) | typed
    if now["attack"]:
        if shoots(now["skill"]) and now["range"] == "engaged":
            raise Refused(
                f"Its range: {now['attack']} is a ranged attack, so give it a range beyond Engaged."
            )
        adds_brawn = "damage" in typed and _adds_brawn(request)
        return {"damage": min(now["damage"] + now["brawn"], 99)} if adds_brawn else {}
    # Clearing an attack's name removes it, and its numbers with it.
    gone = {
        name: blank for name, blank in (("damage", 0), ("qualities", "")) if now[name] == getattr(was, name)
    }
    new = now | gone
    if new["damage"] or (new["qualities"] and not now["weapon"]):
        raise Refused("Its own attack needs a name, or its damage and qualities would go unused.")
    return gone if was.attack else {}


def mode_fields(data: QueryDict) -> list[str]:
    rows = [row for row in range(MOST_MODES) if f"mode_name_{row}" in data] or [0]
    return [f"mode_{part}_{row}" for row in rows for part in _MODE_PARTS]


def read_modes(data: QueryDict, skills: Sequence[str]) -> Iterator[Mode]:
    """Clearing one's name removes it."""
    parts = {
        "name": fields.Name(label="Another way to attack"),
        "skill": fields.Choice(skills, label="Its skill"),
        "damage": fields.Number(0, 99, label="Its damage"),
        "crit": fields.Number(0, 9, label="Its crit rating"),
        "range": fields.Choice(RANGES, label="Its range"),
        "qualities": fields.Line(label="Its qualities", required=False),
        "leaves_hand": fields.Flag(),
    }
    for row in (each for each in range(MOST_MODES) if data.get(f"mode_name_{each}", "").strip()):
        values = {
            name: fields.cleaned(field, data.get(f"mode_{name}_{row}")) for name, field in parts.items()
        }
        yield Mode(adds_brawn=data.get(f"mode_damage_{row}", "").strip().startswith("+"), **values)
