"""The archetypes' abilities, and talents that are used."""

from campaign.genesys.models import CatalogueEntry
from tests.cast import words
from tests.sheets.genesys.play.taps import (
    balance,
    finish,
    hero,
    injure,
    invent,
    learn,
    letters,
    lift,
    mark,
    passes,
    points,
    pool,
    refused,
    roll,
    roll_injury,
    spend,
    start,
    switch,
    tap,
    vitals,
)


def test_ready_for_anything_takes_a_point_from_the_gm_once_a_session(gm, sam, tamsin):
    assert "does not have" in refused(sam, "power-use", tamsin.pk)
    tap(sam, "power", tamsin.pk, value="ready-for-anything")
    assert "no story points" in refused(sam, "power-use", tamsin.pk)
    for _ in range(2):
        passes(gm, "session")
        tap(sam, "power-use", tamsin.pk)
        assert points() == (2, 0)
        assert "next session" in refused(sam, "power-use", tamsin.pk)


def test_tough_as_nails_makes_an_injury_roll_one_for_a_point_once_a_session(gm, sam, priya, tamsin, idris):
    assert "no story points" in refused(sam, "injury-roll", tamsin.pk, tough=1)
    passes(gm, "session")
    refused(priya, "injury-roll", idris.pk, tough=1)
    injure(sam, tamsin, "hamstrung")
    assert (roll_injury(sam, tamsin, tough=1, vicious=5).name, points()) == ("Minor Nick", (1, 2))
    passes(gm, "week")
    assert "next session" in refused(sam, "injury-roll", tamsin.pk, tough=1)
    lift(gm, tamsin)
    assert (roll_injury(sam, tamsin, tough=1).name, points()) == ("Minor Nick", (0, 3))


def test_brilliant_makes_ranks_equal_intellect_for_a_point_once_a_session(gm, priya, idris):
    passes(gm, "session")
    assert (roll(priya, idris, "charm", power=1).pool, points()) == ("yygpp", (0, 2))
    draft = start(priya, idris, "charm")
    assert letters(draft) == "ggpp"
    assert "next session" in refused(priya, "choose", draft.id, "power", value=1)


def test_a_spent_ability_leaves_the_builder_until_the_next_session(gm, priya, idris):
    passes(gm, "session")
    roll(priya, idris, "charm", power=1)
    start(priya, idris, "charm")
    assert "/switch/power/" not in priya.get("party").text
    passes(gm, "session")
    assert "/switch/power/" in priya.get("party").text


def test_an_ability_spent_from_another_screen_can_still_be_switched_off(gm, priya, idris):
    passes(gm, "session")
    start(priya, idris, "charm", power=1)
    roll(gm, idris, "cool", power=1)
    assert "/switch/power/" in priya.get("party").text


def test_tough_as_nails_is_offered_for_an_injury_only_until_it_is_spent(gm, sam, tamsin):
    passes(gm, "session")
    assert "Tough as Nails makes" in sam.sees("genesys-injuries", tamsin.pk)
    roll_injury(sam, tamsin, tough=1)
    assert "Tough as Nails makes" not in sam.sees("genesys-injuries", tamsin.pk)


def test_an_open_sheet_follows_whether_its_ability_is_spent(gm, sam, tamsin):
    def redrawn(person, route, *args, **data):
        headers = {"X-Since": str(gm.version())}
        return words(person.does(route, *args, page=f"sheet:{tamsin.pk}", headers=headers, **data))

    tap(sam, "power", tamsin.pk, value="ready-for-anything")
    passes(gm, "session")
    assert "Ready for Anything Used this session" in redrawn(sam, "genesys-power-use", tamsin.pk)
    assert "Ready for Anything Use Take" in redrawn(gm, "genesys-time", value="session")


def test_an_ability_and_an_upgrade_take_a_point_each(gm, priya, idris):
    passes(gm, "session")
    draft = start(priya, idris, "charm", power=1)
    assert "2 story points" in refused(priya, "choose", draft.id, "own_point", value=1)


def test_forceful_personality_doubles_the_strain_that_a_check_heals(gm, priya, tamsin, idris):
    tap(priya, "power", idris.pk, value="forceful-personality")
    mark(gm, tamsin, wounds=3, strain=3)
    mark(gm, idris, strain=5)
    passes(gm, "session")
    check = roll(priya, idris, faces="aa s a -", purpose="wounds", patient=tamsin, power=1)
    assert (vitals(tamsin), balance(check), points()) == ((2, 0), "a", (1, 2))
    spend(priya, check, "heal-strain")
    assert vitals(idris) == (0, 3)
    assert "strain 5 → 3 (doubled by Forceful Personality)" in priya.sees("party")


def test_second_wind_heals_its_ranks_in_strain_once_an_encounter(gm, sam, tamsin):
    use = ("talent-use", tamsin.pk, "second-wind")
    refused(sam, *use)
    learn(sam, tamsin, "second-wind", 2)
    assert "no strain" in refused(sam, *use)
    mark(sam, tamsin, strain=7)
    tap(sam, *use)
    assert "when the encounter ends" in refused(sam, *use)
    assert "Use Second Wind" not in sam.get("sheet", tamsin.pk).text
    assert "Used this encounter" in sam.sees("sheet", tamsin.pk)
    passes(gm, "encounter")
    assert "Use Second Wind" in sam.get("sheet", tamsin.pk).text
    tap(sam, *use)
    lift(gm, tamsin)
    tap(sam, *use)
    assert vitals(tamsin) == (0, 1)


def test_a_passive_talent_is_in_the_pools_that_it_names_once_for_each_rank(gm, sam, tamsin):
    invent(gm, tamsin, 2, ranked=1, does_0="boost", amount_0=1, on_0="characteristic:cunning")
    assert (pool(sam, tamsin, "perception"), pool(sam, tamsin, "charm")) == ("ygbbpp", "ggpp")


def test_a_talent_with_a_cost_and_a_limit_is_off_until_switched_on_and_paid_at_the_roll(gm, sam, tamsin):
    invent(gm, tamsin, strain=2, limit="encounter", does_0="upgrade", amount_0=1)
    assert (roll(sam, tamsin, "athletics").pool, vitals(tamsin)) == ("yygpp", (0, 0))
    draft = switch(sam, start(sam, tamsin, "athletics"), "Surge", on=True)
    assert (finish(sam, draft).pool, vitals(tamsin)) == ("yyypp", (0, 2))
    draft = start(sam, tamsin, "athletics")
    modifier = f"talent-{CatalogueEntry.objects.get().key}"
    assert "when the encounter ends" in refused(sam, "switch", draft.id, modifier, value=1)
    passes(gm, "encounter")
    assert letters(switch(sam, draft, "Surge", on=True)) == "yyypp"


def test_a_used_talent_changes_the_sheet_until_the_encounter_ends_however_large_it_is(gm, sam, tamsin):
    key = invent(gm, tamsin, 3, ranked=1, strain=1, does_0="soak", amount_0=50)
    assert hero(tamsin).soak.value == 3
    tap(sam, "talent-use", tamsin.pk, key)
    assert (hero(tamsin).soak.value, vitals(tamsin)) == (153, (0, 1))
    passes(gm, "encounter")
    assert hero(tamsin).soak.value == 3


def test_a_withheld_talent_on_a_sheet_is_no_link_to_nowhere(gm, sam, tamsin):
    tap(sam, "talent-add", tamsin.pk, key="grit")
    link = sam.url("genesys-ability", tamsin.pk, "talent-grit")
    gm.does("genesys-entry-offered", "talent", "grit", value=0)
    assert link in sam.get("sheet", tamsin.pk).text
    assert "+1 strain threshold" in sam.sees("genesys-ability", tamsin.pk, "talent-grit")
