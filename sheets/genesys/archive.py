"""A Genesys campaign's tables, in its archive."""

import re
from functools import partial

from django.db.models import Q

from campaign.archive.tables import ArchiveTable, Renumber, Row, to_all
from campaign.genesys.models import CatalogueEntry, EntryPicture, Party
from campaign.packs.secrecy import own_entries_seen
from campaign.packs.staging import MOST_ROWS
from campaign.people import access
from campaign.people.models import Campaign, Seat
from rules.genesys.social import SECRETS
from sheets.characters.archive import CHARACTERS, PART, SHEET
from sheets.genesys import models

_FIGHT = "encounter__campaign"
_SWITCHED = {
    "injury": "injuries",
    "limb": "injuries",
    "pending": "pending",
    "item": "items",
    "ongoing": "ongoing",
    "other": "characters",
}
_NAMED_ROW = re.compile(rf"\b({'|'.join(_SWITCHED)})([-:])([0-9]+)")


def _renumbered(name: str, renumber: Renumber) -> str:
    """An ability's or a modifier's id, as in "other-3-item-7"."""
    prefix, talent, rest = name.partition("talent")
    return (
        _NAMED_ROW.sub(lambda row: f"{row[1]}{row[2]}{renumber(_SWITCHED[row[1]], int(row[3]))}", prefix)
        + talent
        + rest
    )


def _relink_use(row: Row, renumber: Renumber) -> None:
    row["what"] = _renumbered(row["what"], renumber)


def _relink_check(row: Row, renumber: Renumber) -> None:
    choices = row["choices"]
    for holder, name in ((choices, "more_targets"), (row, "targets")):
        if name in holder:
            holder[name] = [renumber("characters", each) for each in holder[name]]
    for name in choices.keys() & {"second", "item"}:
        choices[name] = renumber("items", choices[name])
    if "subject" in choices:
        choices["subject"] = renumber("critical_hits", choices["subject"])
    for name in choices.keys() & {"switches", "points"}:
        choices[name] = {_renumbered(key, renumber): value for key, value in choices[name].items()}
    if "ability" in choices:
        choices["ability"] = _renumbered(choices["ability"], renumber)
    if "answered" in row:
        row["answered"] = [_renumbered(each, renumber) for each in row["answered"]]


def _relink_plan(row: Row, renumber: Renumber) -> None:
    plan = row["plan"]
    if plan.get("target"):
        plan["target"] = renumber("characters", plan["target"])
    for name in ("caught", "parrying", "tough"):
        if plan.get(name):
            plan[name] = [renumber("characters", each) for each in plan[name]]
    for use in plan.get("uses", ()):
        use.update(who=renumber("characters", use["who"]), ability=_renumbered(use["ability"], renumber))
    for purchase in plan.get("purchases", ()):
        for name, table in (("on", "characters"), ("item", "items")):
            if name in purchase:
                purchase[name] = renumber(table, purchase[name])


def _keep_motivations_secret(row: Row, seat: Seat) -> None:
    """What has been learned of an adversary's is in the history."""
    if row["kind"]:
        row.update(dict.fromkeys(SECRETS, ""), origin="")


def _give_vehicles_their_rows(campaign: Campaign) -> None:
    """In release 0.1, a vehicle was only a sheet."""
    sheets = models.Sheet.objects.filter(character__campaign=campaign, kind="vehicle")
    bare = sheets.exclude(pk__in=models.Vehicle.objects.values("sheet"))
    models.Vehicle.objects.bulk_create(models.Vehicle(sheet=each) for each in bare)


TABLES = (
    *CHARACTERS,
    ArchiveTable("party", Party, seen=to_all),
    ArchiveTable("entry_pictures", EntryPicture, leave_out=("last_shown",)),
    ArchiveTable("catalogue", CatalogueEntry, seen=partial(own_entries_seen, CatalogueEntry), most=MOST_ROWS),
    ArchiveTable(
        "sheets",
        models.Sheet,
        SHEET,
        to_all,
        _keep_motivations_secret,
        upgrades={"origin": _give_vehicles_their_rows},
    ),
    ArchiveTable("vehicles", models.Vehicle, PART, to_all),
    ArchiveTable("places", models.Place, PART, lambda seat: Q(vehicle__character__audience=access.EVERYONE)),
    ArchiveTable("learned", models.Learned, PART),
    ArchiveTable("skills", models.SkillRank, PART, to_all),
    ArchiveTable("talents", models.TalentRank, PART, to_all),
    ArchiveTable("spells", models.Spell, PART, to_all),
    ArchiveTable("ledger", models.XpEntry, PART, lambda seat: Q(sheet__character__owner=seat)),
    ArchiveTable("items", models.Item, PART, to_all),
    ArchiveTable("critical_hits", models.CriticalHit, PART, to_all),
    ArchiveTable("injuries", models.CriticalInjury, PART, to_all),
    ArchiveTable("statuses", models.TimedStatus, PART, to_all),
    ArchiveTable("ongoing", models.Ongoing, PART, lambda seat: Q(by__character__audience=access.EVERYONE)),
    ArchiveTable("pending", models.Pending),
    ArchiveTable("uses", models.Use, PART, to_all, relink=_relink_use),
    ArchiveTable("encounters", models.Encounter),
    ArchiveTable("fighters", models.Fighter, _FIGHT),
    ArchiveTable("slots", models.Slot, _FIGHT),
    ArchiveTable("checks", models.Check, relink=_relink_check),
    ArchiveTable("attacks", models.Attack),
    ArchiveTable("attack_plans", models.AttackPlan, "attack__campaign", relink=_relink_plan),
)
