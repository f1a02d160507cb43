"""The numbers on a sheet, set by a tap or moved by a rule."""

import re

from campaign.inputs.fields import Range
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys.effects import Characteristic
from rules.genesys.hero import VEHICLE_TRACKS
from rules.refusal import Refused
from sheets.genesys.models import Sheet, SkillRank

CHARACTERISTICS = {each.value: Range(each.capitalize(), 1, 6) for each in Characteristic}
# Edit mode has a box for each. A label is written as it reads in the middle of a journal line.
AMOUNTS = {
    "wounds": Range("wounds", 0, 999),
    "strain": Range("strain", 0, 999),
    "wound_base": Range("base wound threshold", 1, 99),
    "strain_base": Range("base strain threshold", 1, 99),
    "soak_adjustment": Range("extra soak", -20, 20),
    "melee_defense_adjustment": Range("extra melee defense", -4, 4),
    "ranged_defense_adjustment": Range("extra ranged defense", -4, 4),
    "encumbrance_threshold_adjustment": Range("extra encumbrance threshold", -20, 99),
    "silhouette": Range("silhouette", 0, 10),
    "adversary": Range("Adversary rank", 0, 5),
    "xp": Range("unspent XP", 0, 100_000),
}
NUMBERS = {**CHARACTERISTICS, **AMOUNTS, "money": Range("money", 0, 10**12)}
_SUM = r"[0-9]{1,13}|[0-9]{1,3}(?:[, ][0-9]{3}){1,4}"


def set_number(change: Change, sheet: Sheet, field: str, value: int, why: str = "") -> None:
    was = getattr(sheet, field)
    if change.update(sheet, **{field: value}):
        if field == "wounds":
            change.file_under(Kind.HARM, sheet.character.audience)
        label = (VEHICLE_TRACKS if sheet.kind == "vehicle" else {}).get(field, NUMBERS[field].label)
        sheet.tell(change, f"{sheet.name}: {label} {was} → {value}" + (f" ({why})" if why else ""))


def read_sum(typed: str, label: str) -> int:
    if re.fullmatch(_SUM, typed) is None:
        raise Refused(f"{label}: type a whole sum, such as 250 or 1,250.")
    return int(re.sub("[, ]", "", typed))


def money_after(sheet: Sheet, typed: str) -> int:
    """A sum replaces what they have. With a sign before it, it is added or taken away."""
    match = re.fullmatch(rf"([-+−–]?) ?({_SUM})", typed)
    if match is None:
        raise Refused("Money: type a whole sum, such as 1,250, or a change, such as +250 or −40.")
    amount = read_sum(match[2], "Money")
    money = {"": amount, "+": sheet.money + amount}.get(match[1], sheet.money - amount)
    if money < 0:
        raise Refused(f"Money: {sheet.name} has only {sheet.money:,}.")
    if money > NUMBERS["money"].high:
        raise Refused(f"Money: a sheet holds at most {NUMBERS['money'].high:,}.")
    return money


def skill_row(sheet: Sheet, key: str) -> SkillRank:
    """A row with no ranks says the same as no row, so making one is no change."""
    return SkillRank.objects.get_or_create(sheet=sheet, key=key)[0]
