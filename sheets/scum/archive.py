"""A Scum and Villainy campaign's tables, in its archive."""

from django.db.models import Q

from campaign.archive.tables import Row, Table, by_audience, to_all
from campaign.people.models import Seat
from campaign.scum import models as crew
from sheets.characters.archive import CHARACTERS, PART, SHEET
from sheets.scum import models

_ABOARD = "crew__campaign"
_JOB = f"job__{_ABOARD}"


def _charted(seat: Seat) -> Q:
    return by_audience(seat) & Q(deleted=False)


def _without_notes(row: Row, seat: Seat) -> None:
    row["notes"] = ""
    if row.get("goal_secret"):
        row.update(goal="", filled=0, segments=8, goal_secret=False)
    if "hegemony" in row:
        row["hegemony"] = False


def _without_choices(row: Row, seat: Seat) -> None:
    row["choices"] = {}


TABLES = (
    *CHARACTERS,
    # A job in the log may have been in a system that was since removed.
    Table("star_systems", crew.StarSystem, seen=by_audience, redact=_without_notes),
    Table("factions", crew.Faction, seen=_charted, redact=_without_notes),
    Table("faction_links", crew.FactionLink, "note__campaign", to_all),
    Table("crew", crew.Crew, seen=to_all),
    Table("ship_systems", crew.System, _ABOARD, to_all),
    Table("ship_features", crew.Feature, _ABOARD, to_all),
    Table("contacts", crew.Contact, _ABOARD, to_all),
    Table("assets", crew.Asset, _ABOARD, to_all),
    Table("jobs", crew.Job, _ABOARD, to_all, _without_choices),
    Table("job_steps", crew.JobStep, _JOB, to_all),
    Table("sheets", models.Sheet, SHEET, to_all),
    Table("abilities", models.Ability, PART, to_all),
    Table("boons", models.Boon, PART, to_all),
    Table("catastrophes", models.Catastrophe, PART, to_all),
    Table("friends", models.Friend, PART, to_all),
    Table("harms", models.Harm, PART, to_all),
    Table("items", models.Item, PART, to_all),
    Table("traumas", models.Trauma, PART, to_all),
    Table("marks", models.Mark, _JOB, to_all),
    Table("shares", models.Share, _JOB, to_all),
    Table("sessions", models.Session, seen=to_all),
    Table("questions", models.Question, "session__campaign"),
    Table("answers", models.Answer, "session__campaign"),
    Table("groups", models.Group),
    Table("rolls", models.Roll),
    Table("activities", models.Activity, _JOB),
    Table("consequences", models.Consequence),
)
