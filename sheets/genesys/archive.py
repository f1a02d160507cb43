"""A Genesys campaign's tables, in its archive."""

from django.db.models import Q

from campaign.archive.tables import ArchiveTable, Renumber, Row, to_all
from campaign.genesys.catalogue import MOST_ENTRIES
from campaign.genesys.models import CatalogueEntry, Party
from campaign.people import access
from campaign.people.models import Seat
from sheets.characters.archive import CHARACTERS, PART, SHEET
from sheets.genesys import models

_FIGHT = "encounter__campaign"
_SWITCHED = {"injury": "injuries", "limb": "injuries", "pending": "pending"}


def _entries_seen(seat: Seat) -> Q:
    """An entry that is not offered shows only through a sheet that holds it."""
    sheets = models.Sheet.objects.filter(
        character__campaign=seat.campaign, character__audience=access.EVERYONE
    )
    held = Q()
    for path in ("skills__key", "talents__key", "spells__skill", "items__skill"):
        held |= Q(key__in=sheets.filter(**{f"{path}__isnull": False}).values(path))
    return ~Q(kind="adversary") & (Q(offered=True) | Q(offered=None) | Q(data__isnull=True) | held)


def _relink_use(row: Row, renumber: Renumber) -> None:
    kind, _, injury = row["what"].partition(":")
    if kind == "injury":
        row["what"] = f"injury:{renumber('injuries', int(injury))}"


def _relink_check(row: Row, renumber: Renumber) -> None:
    def switch(name: str) -> str:
        kind, _, pk = name.partition("-")
        return f"{kind}-{renumber(_SWITCHED[kind], int(pk))}" if kind in _SWITCHED else name

    choices = row["choices"]
    if "more_targets" in choices:
        choices["more_targets"] = [renumber("characters", each) for each in choices["more_targets"]]
    if "second" in choices:
        choices["second"] = renumber("items", choices["second"])
    if "switches" in choices:
        choices["switches"] = {switch(name): on for name, on in choices["switches"].items()}


def _relink_plan(row: Row, renumber: Renumber) -> None:
    plan = row["plan"]
    if plan.get("target"):
        plan["target"] = renumber("characters", plan["target"])
    for name in ("caught", "parrying", "tough"):
        if plan.get(name):
            plan[name] = [renumber("characters", each) for each in plan[name]]
    for purchase in plan.get("purchases", ()):
        for name, table in (("on", "characters"), ("item", "items")):
            if name in purchase:
                purchase[name] = renumber(table, purchase[name])


TABLES = (
    *CHARACTERS,
    ArchiveTable("party", Party, seen=to_all),
    ArchiveTable("catalogue", CatalogueEntry, seen=_entries_seen, most=2 * MOST_ENTRIES),
    ArchiveTable("sheets", models.Sheet, SHEET, to_all),
    ArchiveTable("skills", models.SkillRank, PART, to_all),
    ArchiveTable("talents", models.TalentRank, PART, to_all),
    ArchiveTable("spells", models.Spell, PART, to_all),
    ArchiveTable("ledger", models.XpEntry, PART, lambda seat: Q(sheet__character__owner=seat)),
    ArchiveTable("items", models.Item, PART, to_all),
    ArchiveTable("injuries", models.CriticalInjury, PART, to_all),
    ArchiveTable("statuses", models.TimedStatus, PART, to_all),
    ArchiveTable("pending", models.Pending),
    ArchiveTable("uses", models.Use, PART, to_all, relink=_relink_use),
    ArchiveTable("encounters", models.Encounter),
    ArchiveTable("fighters", models.Fighter, _FIGHT),
    ArchiveTable("slots", models.Slot, _FIGHT),
    ArchiveTable("checks", models.Check, relink=_relink_check),
    ArchiveTable("attacks", models.Attack),
    ArchiveTable("attack_plans", models.AttackPlan, "attack__campaign", relink=_relink_plan),
)
