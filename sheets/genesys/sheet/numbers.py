"""The numbers on a sheet, set by a tap or moved by a rule."""

from campaign.fields import Range
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys.effects import Characteristic
from rules.genesys.hero import VEHICLE_TRACKS
from sheets.genesys.models import Sheet, SkillRank

CHARACTERISTICS = {each.value: Range(each.capitalize(), 1, 6) for each in Characteristic}
BY_HAND = {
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
NUMBERS = {**CHARACTERISTICS, **BY_HAND, "money": Range("money", 0, 10**12)}


def set_number(change: Change, sheet: Sheet, field: str, value: int, why: str = "") -> None:
    was = getattr(sheet, field)
    if change.update(sheet, **{field: value}):
        if field == "wounds":
            change.file_under(Kind.HARM, sheet.character.audience)
        label = (VEHICLE_TRACKS if sheet.kind == "vehicle" else {}).get(field, NUMBERS[field].label)
        sheet.tell(change, f"{sheet.name}: {label} {was} → {value}" + (f" ({why})" if why else ""))


def skill_row(sheet: Sheet, key: str) -> SkillRank:
    """A row with no ranks says the same as no row, so making one is no change."""
    return SkillRank.objects.get_or_create(sheet=sheet, key=key)[0]
