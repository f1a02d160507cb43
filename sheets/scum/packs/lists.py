"""Factions in a spreadsheet."""

import re
from collections.abc import Sequence

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.remarks import Remarks
from campaign.inputs.spreadsheets import Column, Layout, Table
from campaign.packs.drafting import PackDraft
from rules.packs import Pack, id_for
from rules.refusal import Refused
from rules.scum.factions import ALLIES, STANDINGS, TIERS, WAR, Faction
from rules.scum.packs import FORMAT

FACTIONS = Layout(
    "scum",
    "factions",
    (
        Column("Name", "The Dock Union", "Faction,Faction name"),
        Column("Tier", "II"),
        Column("Status", "0", "Standing"),
        Column("Goal", "Take over the fuel trade", "Goals,Current goal"),
        Column("Clock", "8", "Segments,Goal clock"),
        Column("Hegemony", "No"),
        Column("Hidden", "Yes", "GM only,Secret"),
        Column("Secret goal", "No", "Hidden goal"),
        Column("Notes", "Runs every dock from here to the Reach.", "Description,Summary,Text"),
    ),
)
_STANDINGS = {folded(words.split()[1]): status for status, words in STANDINGS.items()}


def cut(remarks: Remarks, text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        remarks.warn(f"{what} was cut to {longest:,} characters.")
    return text[:longest].strip()


def tier_in(remarks: Remarks, cell: LooseJson) -> int:
    """From 2, "II" or "Tier II"."""
    written = re.sub(r"^(TIER|T)\s*", "", cell.line().upper())
    tier = TIERS.index(written) + 1 if written in TIERS else LooseJson(written).number()
    if written and tier is None:
        raise Refused(f"its tier should be from I to V, and is “{cell.line(20)}”")
    return remarks.required(LooseJson(tier), "the tier", 1, len(TIERS), 1)


def _faction(remarks: Remarks, name: str, row: LooseJson) -> Faction:
    named = (_STANDINGS.get(folded(word)) for word in row["Status"].line().split())
    status = next((LooseJson(each) for each in named if each is not None), row["Status"])
    return Faction(
        id=id_for(name),
        name=name,
        summary=cut(remarks, row["Notes"].text(), "Its note", limits.LINE),
        tier=tier_in(remarks, row["Tier"]),
        status=remarks.number(status, "the status", WAR, ALLIES),
        goal=cut(remarks, row["Goal"].line(limits.LINE), "Its goal", limits.NAME),
        segments=remarks.number(row["Clock"], "the clock", 2, 24, 8),
        hegemony=remarks.flag(row["Hegemony"], "Hegemony"),
        hidden=not row["Hidden"] or remarks.flag(row["Hidden"], "Hidden", unclear=True),
        goal_secret=remarks.flag(row["Secret goal"], "Secret goal", unclear=True),
    )


def read_tables(tables: Sequence[Table]) -> Pack:
    remarks = Remarks()
    draft = PackDraft(FORMAT, remarks)
    for where, cells in (row for table in tables for row in table.rows):
        with draft.reading(where, name := cells["Name"].line()):
            draft.add("faction", _faction(remarks, name, cells))
    return draft.pack


def row_of(faction: Faction) -> Sequence[object]:
    flags = ("Yes" if each else "No" for each in (faction.hegemony, faction.hidden, faction.goal_secret))
    return (
        faction.name,
        TIERS[faction.tier - 1],
        faction.status,
        faction.goal,
        faction.segments,
        *flags,
        faction.summary,
    )
