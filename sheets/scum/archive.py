"""A Scum and Villainy campaign's tables, in its archive."""

from functools import partial

from django.db.models import Q

from campaign.archive.tables import ArchiveTable, Row, by_audience, to_all
from campaign.packs.secrecy import own_entries_seen
from campaign.packs.staging import MOST_ROWS
from campaign.people.models import Seat
from campaign.scum import models as crew
from sheets.characters.archive import CHARACTERS, PART, SHEET
from sheets.scum import models

_CREW = "crew__campaign"
_JOB = f"job__{_CREW}"


def _known_to(seat: Seat) -> Q:
    return by_audience(seat) & Q(deleted=False)


def _without_notes(row: Row, seat: Seat) -> None:
    row.update(notes="", content_id="")
    if row.get("goal_secret"):
        row.update(goal="", filled=0, segments=8, goal_secret=False)
    if "hegemony" in row:
        row["hegemony"] = False


def _only_the_brief(row: Row, seat: Seat) -> None:
    row.update(twist="", notes="", clocks=[])


def _without_choices(row: Row, seat: Seat) -> None:
    row["choices"] = {}


TABLES = (
    *CHARACTERS,
    # A job in the log may have been in a system that was since removed.
    ArchiveTable("star_systems", crew.StarSystem, seen=by_audience, redact=_without_notes),
    ArchiveTable("factions", crew.Faction, seen=_known_to, redact=_without_notes),
    ArchiveTable("faction_links", crew.FactionLink, "note__campaign", to_all),
    ArchiveTable(
        "catalogue", crew.CatalogueEntry, seen=partial(own_entries_seen, crew.CatalogueEntry), most=MOST_ROWS
    ),
    ArchiveTable("crew", crew.Crew, seen=to_all),
    ArchiveTable("ship_systems", crew.System, _CREW, to_all),
    ArchiveTable("ship_features", crew.Feature, _CREW, to_all),
    ArchiveTable("contacts", crew.Contact, _CREW, to_all),
    ArchiveTable("assets", crew.Asset, _CREW, to_all),
    ArchiveTable("prepared_jobs", crew.PreparedJob, seen=_known_to, redact=_only_the_brief),
    ArchiveTable("jobs", crew.Job, _CREW, to_all, _without_choices),
    ArchiveTable("job_steps", crew.JobStep, _JOB, to_all),
    ArchiveTable("sheets", models.Sheet, SHEET, to_all),
    ArchiveTable("abilities", models.Ability, PART, to_all),
    ArchiveTable("boons", models.Boon, PART, to_all),
    ArchiveTable("catastrophes", models.Catastrophe, PART, to_all),
    ArchiveTable("friends", models.Friend, PART, to_all),
    ArchiveTable("harms", models.Harm, PART, to_all),
    ArchiveTable("items", models.Item, PART, to_all),
    ArchiveTable("traumas", models.Trauma, PART, to_all),
    ArchiveTable("marks", models.Mark, _JOB, to_all),
    ArchiveTable("shares", models.Share, _JOB, to_all),
    ArchiveTable("sessions", models.Session, seen=to_all),
    ArchiveTable("questions", models.Question, "session__campaign"),
    ArchiveTable("answers", models.Answer, "session__campaign"),
    ArchiveTable("groups", models.Group),
    ArchiveTable("rolls", models.Roll),
    ArchiveTable("activities", models.Activity, _JOB),
    ArchiveTable("consequences", models.Consequence),
)
