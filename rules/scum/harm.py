"""The harm table and the healing clock."""

from collections.abc import Collection, Iterable

from rules.scum.perks import NO_PERKS, Does, Perks

SLOTS = {1: 2, 2: 2, 3: 1}
PENALTIES = {1: "Less effect", 2: "−1 die", 3: "Need help"}
FATAL = 4
HEALING_SEGMENTS = 6

Place = tuple[int, int]  # level, slot


def place_for(level: int, taken: Collection[Place]) -> Place | None:
    """Where new harm goes: its own row, or the first above with room. None is off the top of the table."""
    places = ((row, slot) for row in range(level, FATAL) for slot in range(SLOTS[row]))
    return next((place for place in places if place not in taken), None)


def heal(ticks: int) -> tuple[int, int]:
    """The levels that each harm drops when the healing clock holds `ticks`, and the ticks carried over."""
    return divmod(ticks, HEALING_SEGMENTS)


def penalties(harms: Iterable[tuple[int, str]], perks: Perks = NO_PERKS) -> dict[int, str]:
    """The injuries, given by level and name, that bring each level of penalty."""
    lighter = perks.total(Does.LIGHTER_HARM)
    felt = [(min(level - lighter, max(SLOTS)), name) for level, name in harms]
    rows = {level: " and ".join(name for at, name in felt if at == level) for level in SLOTS}
    return {level: names for level, names in rows.items() if names}
