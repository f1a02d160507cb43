"""The table of critical injuries."""

from typing import Annotated, Literal

from pydantic import Field

from rules.genesys.effects import Characteristic, Effect, Status
from rules.genesys.entries import Ability
from rules.reasons import Total
from rules.refusal import Refused
from rules.values import Frozen, read_data

WORSE_BY = 10  # on the roll, for each unhealed injury, extra activation and point of Vicious
LIMBS = ("left arm", "right arm", "left leg", "right leg")
D10 = (
    *[Characteristic.BRAWN] * 3,
    *[Characteristic.AGILITY] * 3,
    Characteristic.INTELLECT,
    Characteristic.CUNNING,
    Characteristic.PRESENCE,  # before Willpower, unlike on a sheet
    Characteristic.WILLPOWER,
)


class Injury(Frozen):
    id: str
    name: str
    summary: str = ""
    lowest: int = 0  # the lowest roll that gives it
    severity: Annotated[int, Field(ge=0, le=5)]
    needs: Literal["", "limb", "characteristic"] = ""
    # As it is suffered:
    strain: int = 0
    drops_held: bool = False
    moves_story_point: bool = False
    status: Status | None = None
    next_check: Effect | None = None
    lowers_for_good: bool = False
    loses_limb: bool = False
    kills: bool = False
    # Until it is healed:
    effects: tuple[Effect, ...] = ()
    with_limb: Effect | None = None  # on checks that use the limb
    lasting_status: Status | None = None
    # What ends it: the victim's next turn, the attacker's free attack, or the end of the next round.
    awaits: Literal["", "turn", "attack", "doom"] = ""

    @property
    def ability(self) -> Ability:
        return Ability(id=self.id, name=self.name, effects=self.effects)

    @property
    def lasting(self) -> bool:
        return bool(self.effects or self.with_limb or self.lasting_status or self.awaits == "doom")


INJURIES = {
    each["id"]: Injury.model_validate(each) for each in read_data("rules.genesys", "injuries")["injury"]
}


def injury_named(key: str) -> Injury:
    if key not in INJURIES:
        raise Refused(f"There is no critical injury called “{key[:40]}”.")
    return INJURIES[key]


def injury_for(total: int) -> Injury:
    return max(
        (each for each in INJURIES.values() if each.lowest <= max(total, 1)), key=lambda each: each.lowest
    )


def roll_total(d100: int, sheet: Total, *, activations: int = 0, vicious: int = 0, other: int = 0) -> Total:
    """`sheet` is what the victim's own injuries and talents add."""
    return Total.of(
        ("d100", d100),
        *sheet.changes,
        ("extra activations", WORSE_BY * activations),
        ("Vicious", WORSE_BY * vicious),
        ("other", other),
    )


def read_d100(text: str) -> int:
    """Percentile dice show 100 as 00."""
    digits = text.replace(" ", "")
    if digits.isascii() and digits.isdigit() and len(digits) <= 3 and int(digits) <= 100 and digits != "0":
        return int(digits) or 100
    raise Refused(f"“{text[:20]}” is not a d100 roll. Type a number from 1 to 100.")
