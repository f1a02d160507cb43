from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.people.models import Journalled
from campaign.state.reading import kept, list_of
from rules.reasons import Total
from rules.scum import harm, tracks
from rules.scum.content import CONTENT
from rules.scum.perks import Perks
from rules.scum.tracks import Armor, Load
from sheets.characters.models import Character, topics_for
from sheets.scum.models.crew_abilities import crew_abilities_of

STRESS = "stress"
"""The topic of anyone's stress."""
CHORES = "chores"
"""The topic of what the job's steps and a session's end show of any sheet."""

_ARMOR_FIELDS = [f"{kind}_{suffix}" for kind in Armor for suffix in ("used", "adjustment")]
# The panel that shows each field. Fields not listed here are the heading's.
_PARTS = {
    **{action.id: each.id for each in CONTENT.attributes for action in each.actions},
    **{f"{each.id}_xp": each.id for each in CONTENT.attributes},
    **dict.fromkeys(("stress", "stress_adjustment", "trauma_adjustment"), "stress"),
    **dict.fromkeys(_ARMOR_FIELDS, "armor"),
    **dict.fromkeys(("load", "load_adjustment"), "load"),
    **dict.fromkeys(("playbook_xp", "xp_trigger"), "abilities"),
    **dict.fromkeys(("vice", "vice_detail", "cred", "stash"), "ties"),
    "healing": "harm",
    "unplaced_xp": "abilities",
}


def _count() -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(default=0)


def _adjustment() -> "models.SmallIntegerField[int, int]":
    return models.SmallIntegerField(default=0)


class Sheet(Journalled):
    character = models.OneToOneField(Character, models.PROTECT, primary_key=True, related_name="+")
    playbook_id = models.CharField(max_length=40, blank=True, help_text="Blank for a custom playbook.")
    playbook = models.CharField(max_length=limits.NAME)
    xp_trigger = models.CharField(max_length=limits.NAME, blank=True)
    alias = models.CharField(max_length=limits.NAME, blank=True)
    heritage = models.CharField(max_length=limits.NAME, blank=True)
    background = models.CharField(max_length=limits.NAME, blank=True)
    vice = models.CharField(max_length=limits.NAME, blank=True)
    vice_detail = models.TextField(blank=True)

    doctor = _count()
    hack = _count()
    rig = _count()
    study = _count()
    helm = _count()
    scramble = _count()
    scrap = _count()
    skulk = _count()
    attune = _count()
    command = _count()
    consort = _count()
    sway = _count()

    insight_xp = _count()
    prowess_xp = _count()
    resolve_xp = _count()
    playbook_xp = _count()
    stress = _count()
    healing = _count()
    cred = _count()
    stash = _count()
    unplaced_xp = _count()
    armor_used = _count()
    heavy_used = _count()
    special_used = _count()
    load = models.CharField(max_length=10, default=Load.NORMAL.value)

    stress_adjustment = _adjustment()
    trauma_adjustment = _adjustment()
    load_adjustment = _adjustment()
    armor_adjustment = _adjustment()
    heavy_adjustment = _adjustment()
    special_adjustment = _adjustment()

    next_position = models.CharField(
        max_length=10, blank=True, help_text="Where the next action roll starts."
    )
    next_position_why = models.CharField(max_length=limits.NAME, blank=True)
    away = models.BooleanField(default=False, help_text="Lost to a vice or under arrest, until played again.")
    away_since = models.PositiveBigIntegerField(default=0, help_text="The campaign's version when they left.")

    counters = (
        *("stress", "healing", "cred", "stash"),
        *("insight_xp", "prowess_xp", "resolve_xp", "playbook_xp", "unplaced_xp"),
    )
    mentions = ("character",)

    class Meta:
        ordering = ["character_id"]

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def ratings(self) -> dict[str, int]:
        return {action.id: getattr(self, action.id) for action in CONTENT.actions}

    @property
    def improvable(self) -> list[str]:
        return [action for action, dots in self.ratings.items() if dots < tracks.MAX_RATING]

    @property
    @kept
    def perks(self) -> Perks:
        """What their own abilities, their crewmates' and the ship give them."""
        return crew_abilities_of(self.character.campaign).perks_of(self.character)

    @property
    @kept
    def stress_boxes(self) -> Total:
        return tracks.stress_boxes(self.stress_adjustment, self.perks)

    @property
    def trauma_boxes(self) -> Total:
        return tracks.trauma_boxes(self.trauma_adjustment, self.perks)

    @property
    def trauma_due(self) -> bool:
        return self.stress >= self.stress_boxes.value

    @property
    def carried(self) -> int:
        return tracks.carried([item.load for item in list_of(self, "items") if item.ticked], self.perks)

    def load_limit(self, heavy: int) -> Total:
        return Load(self.load).limit(heavy, self.load_adjustment, self.perks)

    def armor_boxes(self, kind: Armor) -> Total:
        source = ""
        if kind == Armor.ARMOR:
            source = next((each.name for each in list_of(self, "items") if each.armor), "")
        elif kind == Armor.SPECIAL:
            source = next((each.name for each in list_of(self, "abilities") if each.special_armor), "")
        return tracks.armor_boxes(kind, source, getattr(self, f"{kind}_adjustment"), self.perks)

    def armor_marked(self, kind: Armor) -> int:
        return int(getattr(self, f"{kind}_used"))

    @property
    @kept
    def armor_left(self) -> list[Armor]:
        return [kind for kind in Armor if self.armor_marked(kind) < self.armor_boxes(kind).value]

    def place_for_harm(self, level: int) -> harm.Place | None:
        return harm.place_for(level, {(each.level, each.slot) for each in list_of(self, "harms")})

    @property
    def healing_state(self) -> str:
        """The clock's ticks and each harm's level, for a tap to say what it saw."""
        return "-".join(map(str, (self.healing, *(each.level for each in list_of(self, "harms")))))

    def ceiling(self, counter: str) -> int | None:
        if counter == "stress":
            return self.stress_boxes.value
        return {
            "healing": harm.HEALING_SEGMENTS - 1,
            "cred": tracks.CRED,
            "stash": tracks.STASH,
            **dict.fromkeys(self.ratings, tracks.MAX_RATING),
        }.get(counter)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        parts = {_PARTS.get(field, "identity") for field in fields}
        yield from topics_for(self.pk, *parts)
        if "stress" in parts:
            yield STRESS
        if {"load", "cred", "stash", "unplaced_xp", "away"}.intersection(fields):
            yield CHORES
