import gzip
import json

import pytest

from campaign.accounts.actions import create_campaign, start_with
from campaign.improvising.lookup import tables_in
from campaign.packs.writing import own_pack
from campaign.people.models import GAMES
from rules.random_tables import TablePart, read_parts
from tests.cast import Person, words

pytestmark = pytest.mark.parametrize("game_id", GAMES)
RUMOURS = {"name": "Rumours", "parts": "A wreck\r\n\r\n  A  plague\n", "makes": "other"}


def table(person, name):
    return next(each for each in tables_in(person.campaign) if each.name == name)


def test_the_dashboard_rolls_each_shipped_table_in_one_tap_and_tells_nobody(gm):
    version = gm.version()
    assert "Improvise NPC Job Complication Devil's bargain" in gm.sees("dashboard")
    for each in tables_in(gm.campaign):
        rolled = gm.sees("table-roll", each.id)
        assert all(any(result in rolled for result in part.results) for part in each.parts)
        assert read_parts(each.as_typed) == list(each.parts)
    assert gm.version() == version


def test_a_line_is_rerolled_alone_and_never_to_itself(gm, dice):
    first, second = table(gm, "NPC").parts[1].results[:2]
    dice.append(1)
    answer = gm.get("table-reroll", "npc", 1, result=first)
    assert (words(answer), 'id="result-1"' in answer.text) == (second, True)
    assert gm.get("table-reroll", "npc", 4).status_code == 404


def test_an_npc_is_kept_as_a_hidden_note_with_their_want_among_its_secrets(gm, sam):
    lines = {"label": ["Name", "Look", "Manner", "Want"], "result": ["Wick", "A *star*", "", "To leave"]}
    gm.does("table-keep", "npc", **lines)
    note = gm.campaign.notes.get()
    assert (note.name, note.kind, note.hidden) == ("Wick", "person", True)
    assert (note.text, note.secrets) == ("**Look:** A \\*star\\*", "**Want:** To leave")
    assert "Wick" not in sam.sees("history")
    assert "Fill in" in gm.is_refused("table-keep", "npc", label="Name", result=" ")


def test_a_bargain_can_be_shown_to_everyone(gm, sam):
    gm.does("table-show", "bargain", label="", result="You owe me")
    assert "Morgan draws from Devil's bargain You owe me" in sam.sees("party")


def test_a_gms_table_is_rolled_from_the_chat_and_by_players_only_once_it_is_open(gm, sam, dice):
    gm.does("table-add", **RUMOURS)
    assert "no table that you can roll" in sam.is_refused("chat", text="/table Rumours")
    assert "Rumours" not in sam.sees("chat-dice") + sam.sees("history")
    dice += [2, 1]
    gm.does("chat", text="/table rum", to="gm")
    assert ("A plague" in gm.sees("party"), "A plague" in sam.sees("party")) == (True, False)
    gm.does("table-edit", table(gm, "Rumours").id, **RUMOURS, open=1)
    sam.does("chat", text="/table rumours")
    assert "Sam draws from Rumours A wreck" in gm.sees("party")
    assert sam.is_refused("chat", text="/table NPC") == "Name one table after /table. You can roll Rumours."
    assert "Complication and Devil's bargain" in gm.is_refused("chat", text="/table i")
    assert b"A plague" not in gzip.decompress(sam.get("campaign-export").getvalue())


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        ("\n \n", "one result on each line"),
        ("# Look\n# Want\nGold", "Look has 0 results"),
        ("Fine\n" + "x" * 301, "Line 2 is over 300"),
        ("x\n" * 201, "The table has 201 results"),
        ("# a\nb\n" * 9, "at most 8 headings"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_the_cause(gm, parts, why):
    assert why in gm.is_refused("table-add", **RUMOURS | {"parts": parts})


def test_a_shipped_table_is_edited_restored_removed_and_brought_back(gm):
    assert "already a table called NPC" in gm.is_refused("table-add", **RUMOURS | {"name": "npc"})
    gm.does("table-edit", "npc", name="NPC", parts="# Name\n#1 fan", makes="person")
    assert "#1 fan" in gm.sees("table-roll", "npc")
    gm.does("table-restore", "npc")
    assert len(table(gm, "NPC").parts) == 4
    gm.does("table-offered", "npc", value=0)
    assert "Removed NPC Bring back" in gm.sees("tables")
    gm.undoes()
    assert "Removed" not in gm.sees("tables")


def test_a_table_travels_in_a_pack(gm, game_id, dice):
    gm.does("table-add", **RUMOURS | {"parts": "# Who\nA cook\n# Says\nRun"})
    pack = own_pack(gm.campaign, "Gossip", "Morgan")
    (written,) = json.loads(json.dumps(pack.document()))["entries"]["table"]
    assert written["parts"] == [
        {"label": "Who", "results": ["A cook"]},
        {"label": "Says", "results": ["Run"]},
    ]
    other = Person(create_campaign("Another", GAMES[game_id], "Morgan", gm.seat.user))
    start_with(other.seat, [pack])
    dice += [1, 1]
    other.does("chat", text="/table Rumours")
    assert "Who: A cook Says: Run" in other.sees("party")
    assert other.campaign.entries.earliest("version").audience == "gm"


def test_a_want_never_becomes_the_name(gm):
    gm.does("table-keep", "npc", label=["Name", "Want"], result=["", "To leave"])
    note = gm.campaign.notes.get()
    assert (note.name, note.secrets) == ("Unnamed", "**Want:** To leave")


def test_a_pack_cannot_hold_a_result_that_would_pass_for_a_heading(game_id):
    with pytest.raises(ValueError, match="starts a part"):
        TablePart(results=("# Hash", "b"))
