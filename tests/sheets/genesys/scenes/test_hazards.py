"""Each fear result and hazard. Tamsin has soak 3, and thresholds of 15 wounds and 9 strain."""

import pytest

from rules.genesys.hazards import FEAR_RESULTS
from sheets.characters.models import Call, Called
from sheets.genesys.models import Draft, Sheet
from tests.sheets.genesys.abilities.stage import Cases, lasting
from tests.sheets.genesys.attacks.arena import statuses
from tests.sheets.genesys.encounters.table import take_turns
from tests.sheets.genesys.play.taps import balance, hero, refused, roll_injury, tap, vitals
from tests.sheets.scum.play import fresh

case = Cases()


def call(t, what, *sheets, **form):
    tap(t.gm, "call", what=what, character=[each.pk for each in sheets or [t.tamsin]], **form)


def answer(t, faces, who=None, way=""):
    person = t.person((who or t.tamsin).pk)
    person.does(
        "call-answer", Called.objects.filter(character=(who or t.tamsin).pk).last().id, build=1, way=way
    )
    return t.roll(Draft.objects.get(seat=person.seat), faces)


def face(t, faces):
    call(t, "fear", t.tamsin, t.idris, source="The deep", fear=2)
    return answer(t, faces)


@case
def disoriented(t):
    face(t, "")
    t.begin()
    t.next_round()
    t.next_round()
    assert t.letters("cool") == "ggppk"
    tap(t.gm, "time", value="encounter")
    assert t.letters("cool") == "ggpp"


@case
def flees(t):
    assert balance(face(t, "hh")) == ""
    assert lasting(t.tamsin) == ["Fleeing"]
    t.begin()
    take_turns(t.gm, t.tamsin)
    assert lasting(t.tamsin) == []


@case
def frozen(t):
    face(t, "hh h")
    assert statuses(t.tamsin) == {"staggered": 1, "immobilized": 1}


@case
def adrenaline(t):
    face(t, "s h")
    assert (vitals(t.tamsin), t.letters("cool")) == ((0, 3), "ggbpp")


@case
def steadies(t):
    face(t, "s a")
    assert answer(t, "s", t.idris).pool == "ygbpp"


@case
def fearless(t):
    t.set(t.idris, fear="The deep")
    face(t, "T")
    answer(t, "T", t.idris)
    tap(t.gm, "time", value="encounter")
    call(t, "fear", t.tamsin, t.idris, source="the deep")
    assert [each.character_id for each in Call.objects.last().called.all()] == [t.idris.pk]


@pytest.mark.parametrize("result", FEAR_RESULTS)
def test_fear_result(stage, result):
    case[result](stage)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_fear_is_discipline_at_its_level_and_once_for_a_source_in_an_encounter(stage, level):
    call(stage, "fear", source="The deep", fear=level)
    assert answer(stage, "s").pool == "g" + "p" * level
    assert "once for each source" in refused(
        stage.gm, "call", what="fear", character=stage.tamsin, source="The Deep"
    )
    tap(stage.gm, "time", value="encounter")
    call(stage, "fear", source="The deep")
    assert Call.objects.count() == 2


@pytest.mark.parametrize(
    ("height", "taken"), [("short", (5, 7)), ("medium", (25, 17))], ids=["A short fall", "A medium fall"]
)
def test_a_check_breaks_a_fall_and_soak_counts_against_its_damage(stage, height, taken):
    stage.set(wound_base=40, strain_base=40)
    call(stage, "fall", height=height)
    check = answer(stage, "ss aa a", way="coordination")
    assert (check.pool, vitals(stage.tamsin), balance(check)) == ("gggpp", taken, "")
    stage.sam.undoes()
    assert (vitals(stage.tamsin), Called.objects.get().waiting) == ((0, 0), True)


@pytest.mark.parametrize(
    ("height", "strain", "injury"),
    [("long", 30, "Fearsome Wound"), ("extreme", 40, "Overpowered")],
    ids=["A long fall", "An extreme fall"],
)
def test_nothing_breaks_a_longer_fall(stage, height, strain, injury):
    stage.set(strain_base=40)
    call(stage, "fall", height=height)
    assert (vitals(stage.tamsin), Call.objects.count()) == ((16, strain), 0)
    assert roll_injury(stage.sam, stage.tamsin, 4).name == injury
    assert fresh(stage.tamsin).due_other == 0


@pytest.mark.parametrize("hazard", ["fire", "acid"])
def test_a_rating_in_wounds_lands_as_each_of_their_turns_starts_until_it_is_ended(stage, hazard):
    call(stage, hazard, rating=4)
    stage.begin()
    for _ in range(2):
        take_turns(stage.gm, stage.tamsin, stage.idris, stage.vex)
    assert vitals(stage.tamsin) == (8, 0)
    tap(stage.sam, "ongoing-end", stage.tamsin.ongoing.get().id)
    take_turns(stage.gm, stage.tamsin)
    assert vitals(stage.tamsin) == (8, 0)


def test_fire_stops_what_heals_unless_it_is_burning(stage):
    tap(stage.gm, "adversary-add", stage.encounter.id, key="hulking-brute")
    brute = Sheet.objects.latest("pk")
    stage.set(brute, wounds=10)
    call(stage, "fire", brute, rating=2)
    stage.begin()
    take_turns(stage.gm, stage.tamsin, stage.idris, brute)
    assert vitals(brute) == (12, 0)


def test_suffocation_is_3_strain_a_turn_and_then_an_injury_a_turn(stage):
    stage.set(strain=4)
    call(stage, "suffocation")
    stage.begin()
    taken = []
    for _ in range(4):
        stage.next_round()
        sheet = fresh(stage.tamsin)
        taken.append((hero(sheet).incapacitated, sheet.injuries_due + sheet.injuries.count()))
    assert taken == [(False, 0), (True, 0), (True, 1), (True, 2)]


def test_concealment_hinders_shots_and_searches_and_helps_stealth(stage):
    call(stage, "concealment", stage.vex, rating=2)
    assert stage.pool(stage.gun(), stage.vex, range="medium") == "ggppkk"
    assert stage.pool(stage.blade(), stage.vex) == "gggpp"
    assert stage.letters("perception", opposed=1, opponent=stage.vex) == "ygppkk"
    assert stage.letters("stealth", stage.vex) == "ggbbpp"
    assert "1 to 3" in refused(stage.gm, "call", what="concealment", character=stage.vex, rating=4)
