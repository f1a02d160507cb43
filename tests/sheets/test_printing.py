"""What the pages for paper hold, and for whom."""

import html
import re

import pytest

from campaign.people import access
from sheets.characters.models import Portrait
from tests.sheets.genesys.encounters.table import add, prepare
from tests.sheets.genesys.play.conftest import idris, tamsin
from tests.sheets.scum.crew.aboard import crew, launch, put, system

__all__ = ["idris", "tamsin"]

genesys = pytest.mark.parametrize("game_id", ["genesys"])
MARKUP = "<b>bold</b> & <script>alert(1)</script>"


def drawn(person, route, *args, **query):
    """What each row of marks or dice is called."""
    page = person.get(route, *args, **query).content.decode()
    return {html.unescape(label) for label in re.findall(r'role="img" aria-label="([^"]*)"', page)}


@pytest.fixture(params=["scum", "genesys"])
def game_id(request):
    return request.param


@pytest.fixture
def character(request, game_id):
    """Sam's, in either game."""
    return request.getfixturevalue({"scum": "juno", "genesys": "tamsin"}[game_id]).character


@pytest.mark.parametrize("game_id", ["scum"])
class TestScum:
    @pytest.fixture
    def worn(self, juno):
        put(juno, stress=4, insight_xp=2, playbook_xp=10, healing=3, cred=2, stash=13, load="light")
        put(juno.items.get(name="Armor"), ticked=True)
        juno.harms.create(name="Cracked ribs", level=2, slot=0)
        juno.traumas.create(name="Haunted")
        return juno

    def test_a_sheet_prints_as_it_stands(self, sam, worn):
        text = sam.sees("sheet-print", worn.pk)
        for expected in ("Juno", "Pilot", "Keen Eye", "Ansa", "Cracked ribs", "Haunted", "Carried 2", "+2"):
            assert expected in text
        assert drawn(sam, "sheet-print", worn.pk) >= {
            *("Helm: 2 of 3", "Stress: 4 of 9", "Insight xp: 2 of 6", "Healing: 3 of 6"),
            *("Cred: 2 of 4", "Stash: 13 of 40", "Armor: 2 of 2", "Light load: 1 of 1"),
        }

    def test_a_blank_sheet_keeps_only_what_lasts(self, sam, worn):
        text = sam.sees("sheet-print", worn.pk, blank=1)
        assert "Haunted" in text
        assert "Keen Eye" in text
        assert "Cracked ribs" not in text
        assert "Carried 2" not in text
        marked = {
            each.split(":")[0] for each in drawn(sam, "sheet-print", worn.pk, blank=1) if ": 0 " not in each
        }
        assert marked == {"Helm", "Rig", "Study", "Scramble", "Skulk", "Sway", "Trauma"}

    def test_the_ship_prints_filled_in_or_blank(self, gm, sam):
        launch(gm)
        put(crew(), debt=3, xp=5, notes=MARKUP)
        put(system("engines"), damage=1, dead=True)
        assert sam.url("ship-print") in sam.get("ship").content.decode()
        text = sam.sees("ship-print")
        for expected in ("Bad Penny", "Stardancer", "Shuttle", "Marlo", "Dead", MARKUP):
            assert expected in text
        assert {"Engines damage: 1 of 2", "Crew xp: 5 of 8"} <= drawn(sam, "ship-print")
        assert "Dead" not in sam.sees("ship-print", blank=1)
        marked = {each.split(":")[0] for each in drawn(sam, "ship-print", blank=1) if ": 0 " not in each}
        assert marked - {"Crew quality"} == {"Hull", "Engines", "Comms"}

    def test_a_crew_with_no_ship_is_sent_to_make_one(self, sam):
        assert sam.get("ship-print").url == sam.url("ship-wizard")


@genesys
class TestGenesys:
    @pytest.fixture
    def hurt(self, idris):
        put(idris, wounds=7, strain=3, money=12345, xp=35)
        put(idris.items.get(), condition=2)
        idris.injuries.create(name="Bent", severity=2, effects=[{"does": "soak", "amount": -1}])
        idris.statuses.create(kind="staggered", turns=0)
        return idris

    def test_a_sheet_prints_as_it_stands(self, priya, hurt):
        text = priya.sees("sheet-print", hurt.pk)
        for expected in ("Healer", "3 Intellect", "1 Soak", "Medicine 1", "Money 12,345", "XP to spend 35"):
            assert expected in text
        assert "Bent" in text
        assert "Staggered" in text
        assert "moderate damage" in text
        dice_and_tracks = {"Wounds: 7 of 10", "Strain: 3 of 14", "1 Proficiency, 2 Ability"}
        assert dice_and_tracks <= drawn(priya, "sheet-print", hurt.pk)

    def test_a_blank_sheet_is_that_of_someone_unhurt(self, priya, hurt):
        text = priya.sees("sheet-print", hurt.pk, blank=1)
        assert "2 Soak" in text
        assert "Medicine 1" in text
        for passing in ("12,345", "spend 35", "Bent", "Staggered", "moderate damage", "next roll"):
            assert passing not in text
        assert {"Wounds: 0 of 10", "Strain: 0 of 14"} <= drawn(priya, "sheet-print", hurt.pk, blank=1)

    @pytest.mark.parametrize(("skill", "shown"), [("melee", "Melee "), ("no-such-skill", "")])
    def test_weapons_and_spells_print(self, priya, idris, skill, shown):
        put(idris.items.get(), kind="weapon", name="Scalpel", skill=skill, damage=1, adds_brawn=True, crit=3)
        idris.spells.create(name="Mend", skill="medicine", difficulty=3)
        text = priya.sees("sheet-print", idris.pk)
        assert f"Scalpel enc. 1 {shown}Brawn +1 3 Engaged" in text
        assert "Spells Mend Medicine" in text
        assert "3 Difficulty" in drawn(priya, "sheet-print", idris.pk)

    def test_an_adversary_prints_for_those_who_may_see_its_sheet(self, gm, sam):
        thugs = add(gm, prepare(gm), "Thugs", kind="minion", size=3)
        put(thugs.character, notes="They run at half strength")
        text = gm.sees("sheet-print", thugs.pk)
        assert "Group of 3 minions" in text
        assert "half strength" in text
        assert "Strain" not in text
        refusal = sam.get("sheet-print", thugs.pk)
        assert refusal.status_code == 404
        assert b"Thugs" not in refusal.content
        put(thugs.character, audience=access.EVERYONE)
        text = sam.sees("sheet-print", thugs.pk)
        assert "Thugs" in text
        assert "half strength" not in text


@pytest.mark.parametrize("blank", [0, 1])
def test_notes_print_only_for_the_owner_and_gms(gm, sam, priya, character, blank):
    put(character, notes="I am the informant")
    told = ["informant" in each.sees("sheet-print", character.id, blank=blank) for each in (gm, sam, priya)]
    assert told == [True, True, False]


def test_what_people_typed_stays_text(sam, character):
    put(character, name=MARKUP, look=MARKUP, notes=MARKUP)
    assert b"<script>alert" not in sam.get("sheet-print", character.id).content
    assert sam.sees("sheet-print", character.id).count(MARKUP) == 4  # with the title


def test_the_portrait_prints(sam, character):
    portrait = Portrait.objects.create(campaign=sam.campaign, webp=b"")
    put(character, portrait=portrait)
    assert sam.url("portrait", portrait.id) in sam.get("sheet-print", character.id).content.decode()


def test_a_character_out_of_play_still_prints(sam, character):
    put(character, status="retired")
    assert "Retired" in sam.sees("sheet-print", character.id)
