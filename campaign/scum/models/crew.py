"""The crew and its ship."""

from collections.abc import Collection, Iterable

from django.db import models

from campaign.inputs import limits
from campaign.people import access
from campaign.people.models import Campaign, Journalled
from campaign.scum.models.galaxy import Faction, StarSystem
from campaign.scum.models.has_perks import HasPerks
from campaign.scum.models.job import Job
from campaign.state.reading import kept, kept_row, list_of
from rules.reasons import Total
from rules.scum import factions, ship, tracks
from rules.scum.catalogue import SHIPPED
from rules.scum.job import CALM
from rules.scum.perks import Does, Perks
from rules.scum.ship import Kind

GAMBITS = "gambits"
SHIP = "ship"
CREW = "crew"
"""The topic of whatever the crew and its ship give to the characters."""


@kept_row
def _newest_job(crew_id: int) -> models.QuerySet[Job]:
    return Job.objects.filter(crew=crew_id).order_by("-number")[:1]


@kept
def _at_war(campaign_id: int) -> list[bool]:
    """Whether each faction that is known to be at war with the crew is the Hegemony's."""
    known = Faction.objects.filter(campaign=campaign_id, deleted=False, audience=access.EVERYONE)
    return list(known.filter(status=factions.WAR).values_list("hegemony", flat=True))


class Crew(Journalled):
    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="scum_crew")
    location = models.ForeignKey(StarSystem, models.PROTECT, related_name="crews")
    ship_id = models.CharField(max_length=40, blank=True, help_text="Blank until the ship is made.")
    model = models.CharField(max_length=limits.NAME, blank=True)
    name = models.CharField(max_length=limits.NAME, blank=True)
    reputation = models.CharField(max_length=limits.NAME, blank=True)
    xp_trigger = models.CharField(max_length=limits.NAME, blank=True)
    notes = models.TextField(blank=True)

    quality = models.PositiveSmallIntegerField(default=0)
    gambits = models.PositiveSmallIntegerField(default=2)
    gambits_per_job = models.PositiveSmallIntegerField(default=2, help_text="Before any bonus.")
    cred = models.PositiveSmallIntegerField(default=0)
    debt = models.PositiveSmallIntegerField(default=0)
    xp = models.PositiveSmallIntegerField(default=0)
    boxes = models.PositiveSmallIntegerField(default=0, help_text="Upgrade boxes earned and not yet spent.")
    skipped = models.PositiveSmallIntegerField(default=0, help_text="Upkeeps unpaid in a row.")

    heavy_load = models.PositiveSmallIntegerField(default=tracks.HEAVY_LOAD)
    heat_carries = models.BooleanField(default=False)

    counters = ("gambits", "cred", "debt", "xp", "boxes")

    @property
    def fittings(self) -> list["Feature"]:
        return list_of(self, "features")

    @property
    def systems(self) -> dict[str, "System"]:
        return {each.kind: each for each in list_of(self, "system_set")}

    @property
    @kept
    def perks(self) -> Perks:
        working = (each for each in self.fittings if each.complete)
        return Perks(tuple(held for each in working for held in each.held))

    @property
    def job(self) -> Job | None:
        """The one under way, or else the last."""
        return _newest_job(self.pk)

    @property
    @kept
    def conditions(self) -> tuple[str, ...]:
        """Those of `rules.scum.perks.CONDITIONS` that hold for everyone. A hidden faction's war is none."""
        wars = _at_war(self.pk)
        facts = {
            "calm": self.location.heat <= CALM,
            "war": bool(wars),
            "hegemony-war": any(wars),
            "covert": bool(self.job and self.job.covert),
        }
        bought = (f"bought:{origin}" for origin in (self.job.bought if self.job else ()))
        return (*(name for name in facts if facts[name]), *bought)

    @property
    def hold(self) -> Total:
        return ship.hold(self.perks)

    @property
    def upkeep(self) -> int:
        return ship.upkeep((each.rating for each in self.systems.values()), self.quality)

    @property
    @kept
    def armor_left(self) -> list["Feature"]:
        return [each for each in self.fittings if each.armor_used < each.armor_boxes]

    def ceiling(self, counter: str) -> int | None:
        return self.hold.value if counter == "cred" else {"debt": ship.MAX_DEBT}.get(counter)

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        if set(fields) == {"gambits"}:
            return (GAMBITS,)
        if set(fields) <= {"cred", "debt", "xp", "boxes", "skipped", "notes"}:
            return (SHIP,)
        return (GAMBITS, SHIP, CREW)


class ShipPart(Journalled):
    class Meta:
        abstract = True
        ordering = ["id"]

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (SHIP,)


class System(ShipPart):
    crew = models.ForeignKey(Crew, models.PROTECT)
    kind = models.CharField(max_length=10)
    rating = models.PositiveSmallIntegerField(default=0)
    cap = models.PositiveSmallIntegerField(default=ship.MAX_SYSTEM)
    damage = models.PositiveSmallIntegerField(default=0)
    boost = models.PositiveSmallIntegerField(default=0, help_text="Until the next job.")
    dead = models.BooleanField(default=False)

    counters = ("damage", "boost")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["crew", "kind"], name="one_system_of_a_kind")]

    @property
    def name(self) -> str:
        return self.kind.capitalize()

    @property
    def dice(self) -> Total:
        return ship.system_dice(self.name, self.rating, self.damage, self.boost, dead=self.dead)

    @property
    def damage_boxes(self) -> int:
        return max(self.rating, 1)

    def ceiling(self, counter: str) -> int | None:
        return self.damage_boxes if counter == "damage" else None


class Feature(ShipPart, HasPerks):
    """A module, an upgrade or a crew ability."""

    crew = models.ForeignKey(Crew, models.PROTECT, related_name="features")
    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=10)
    boxes = models.PositiveSmallIntegerField(default=1)
    paid = models.PositiveSmallIntegerField(default=1, help_text="It works once every box is paid.")
    armor_used = models.PositiveSmallIntegerField(default=0)

    shipped = {each.id: each.perks for each in SHIPPED.features.values()}

    @property
    def complete(self) -> bool:
        return self.paid >= self.boxes

    @property
    def is_module(self) -> bool:
        return Kind(self.kind).is_module

    @property
    def armor_boxes(self) -> int:
        return Perks(self.held).total(Does.SHIP_ARMOR) if self.complete else 0

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (GAMBITS, SHIP, CREW)


class Contact(ShipPart):
    crew = models.ForeignKey(Crew, models.PROTECT, related_name="contacts")
    name = models.CharField(max_length=limits.NAME)
    favourite = models.BooleanField(default=False)


class Asset(ShipPart):
    """Something acquired or crafted."""

    crew = models.ForeignKey(Crew, models.PROTECT, related_name="assets")
    name = models.CharField(max_length=limits.NAME)
    quality = models.SmallIntegerField(default=0)
    count = models.PositiveSmallIntegerField(default=1)
    origin = models.TextField(blank=True)
    gone = models.BooleanField(default=False)
