import pytest

from campaign.accounts.actions import join
from sheets.genesys.models import Draft as GenesysDraft
from sheets.genesys.sheet.lookup import own_sheet
from sheets.scum.models import Draft
from tests.cast import Person
from tests.kept_state import queries_made
from tests.sheets.genesys.attacks.arena import Arena


def queries(request):
    with queries_made(cold=True) as captured:
        response = request()
    assert response.status_code == 200, response.text
    return len(captured)


def grow(gm, add_clock, names):
    """Each name is a player with a character, a clock, a roll and a consequence to answer."""
    for name in names:
        player = Person(join(gm.campaign, name))
        player.does("wizard-surprise")
        player.does("wizard-finish")
        character = player.seat.characters.get()
        add_clock(name)
        player.does("scum-start", character=character.id, what="helm")
        player.does("scum-roll", Draft.objects.get(seat=player.seat).id)
        gm.does("scum-consequence-give", character.id, kind="harm", level=1, text="Bruised")
        player.does("chat", text="Ouch")


@pytest.fixture(autouse=True)
def every_die_is_a_one(monkeypatch):
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: 1)


def test_pages_and_taps_take_no_more_queries_as_the_crew_and_journal_grow(gm, sam, juno, add_clock):
    stress = iter(range(1, 9))
    requests = {
        "sheet": lambda: sam.get("sheet", juno.pk),
        "dashboard": lambda: gm.get("dashboard"),
        "party": lambda: sam.get("party"),
        "history": lambda: gm.get("history"),
        "tap": lambda: sam.post(
            "scum-number", juno.pk, "stress", value=next(stress), page=f"sheet:{juno.pk}"
        ),
    }
    grow(gm, add_clock, "ABCDEFGH")  # enough to fill a page of history
    small = {name: queries(request) for name, request in requests.items()}
    grow(gm, add_clock, "IJKLM")
    assert {name: queries(request) for name, request in requests.items()} == small


def grow_party(gm, add_clock, names):
    """Each name is a player with a character, a clock, a check, an injury, a status and gear of their own."""
    for name in names:
        player = Person(join(gm.campaign, name))
        player.does("wizard-surprise")
        player.does("wizard-finish")
        character = player.seat.characters.get()
        add_clock(name)
        player.does("genesys-entry-add", "gear", name=f"{name}'s keepsake")
        player.does("genesys-start", character=character.id, skill="cool")
        player.does("genesys-roll", GenesysDraft.objects.get(seat=player.seat).id)
        player.does("genesys-injury-roll", character.id, d100=48)
        player.does("genesys-status-add", character.id, status="disoriented", turns=2)
    return player, character


@pytest.mark.parametrize("game_id", ["genesys"])
def test_pages_and_taps_take_no_more_queries_as_a_genesys_party_grows(gm, add_clock):
    player, hero = grow_party(gm, add_clock, "AB")
    strain = iter(range(1, 9))
    requests = {
        "sheet": lambda: player.get("sheet", hero.id),
        "advance": lambda: player.get("genesys-advance", hero.id),
        "dashboard": lambda: gm.get("dashboard"),
        "party": lambda: player.get("party"),
        "history": lambda: gm.get("history"),
        "tap": lambda: player.post(
            "genesys-number", hero.id, "strain", value=next(strain), page=f"sheet:{hero.id}"
        ),
    }
    small = {name: queries(request) for name, request in requests.items()}
    grow_party(gm, add_clock, "CDEF")
    assert [name for name, request in requests.items() if queries(request) > small[name]] == []


@pytest.mark.parametrize("game_id", ["genesys"])
def test_an_attack_takes_no_more_queries_as_a_fight_grows(gm, add_clock):
    player, hero = grow_party(gm, add_clock, "A")
    arena = Arena(gm, player, own_sheet(player.seat, hero.id))
    gun, target = arena.gun(), arena.foe()

    def applying():
        entry = arena.rolls(gun, target, "sa sa a").entry_id
        return queries(lambda: gm.post("genesys-apply", entry, page="dashboard"))

    arena.foe("A")
    small = applying()
    for name in "BCDEF":
        arena.foe(name)
    assert applying() == small
