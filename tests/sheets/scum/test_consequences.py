import pytest

from sheets.scum.models import Draft
from tests.sheets.scum.play import (
    add_clock,
    fresh,
    give,
    harms,
    item,
    lines,
    mark,
    resist,
    roll,
)


def test_harm_waits_for_an_answer_and_lands_when_taken(gm, sam, juno):
    harm = give(gm, juno, "harm", 2, text="Cracked ribs")
    assert harms(juno) == []
    assert "Cracked ribs" in sam.sees("party")
    sam.does("scum-take", harm.id)
    assert harms(juno) == [(2, "Cracked ribs")]
    assert "already taken" in sam.is_refused("scum-take", harm.id)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_complication_ticks_a_clock_by_its_size_and_leaves_the_success(gm, sam, juno, level):
    clock, rolled = add_clock(gm, kind="danger"), roll(sam, juno, "helm", "4 1")
    give(gm, juno, "complication", level, roll=rolled, clock=clock, now=1)
    assert (fresh(clock).filled, fresh(rolled).final_effect) == (level, 2)


@pytest.mark.parametrize("ticked_first", [True, False])
def test_reduced_effect_leaves_fewer_ticks_whichever_comes_first(gm, sam, juno, ticked_first):
    clock, rolled = add_clock(gm), roll(sam, juno, "helm", "4 1")
    steps = [
        lambda: sam.does("scum-tick", rolled.entry_id, clock=clock.id),
        lambda: give(gm, juno, "effect", roll=rolled, now=1),
    ]
    for step in steps if ticked_first else reversed(steps):
        step()
    assert fresh(clock).filled == 1


def test_a_lost_opportunity_is_recorded(gm, sam, juno):
    sam.does("scum-take", give(gm, juno, "opportunity", text="The gate shuts").id)
    assert lines(sam) == ["Juno suffers a lost opportunity: The gate shuts"]


def test_a_worse_position_starts_the_next_roll_there(gm, sam, juno):
    give(gm, juno, "position", 3, now=1)
    assert roll(sam, juno, "helm", "6 1").position == "desperate"


def test_players_name_and_answer_only_their_own_harm(gm, sam, priya, juno):
    assert "Only a GM" in sam.is_refused("scum-consequence-give", juno.pk, kind="complication", level=1)
    assert "another player" in priya.is_refused("scum-consequence-give", juno.pk, kind="harm", level=1)
    harm = give(sam, juno, "harm")
    for route in ("scum-take", "scum-resist", "scum-use-armor", "scum-dismiss"):
        assert "another player" in priya.is_refused(route, harm.id, value="armor")


def test_a_consequence_of_no_such_size_or_given_twice_is_refused(gm, juno):
    assert "no level 4" in gm.is_refused("scum-consequence-give", juno.pk, kind="complication", level=4)
    give(gm, juno, "harm", 2)
    assert "already faces" in gm.is_refused("scum-consequence-give", juno.pk, kind="harm", level=2)


@pytest.mark.parametrize(("faces", "stress"), [("3 2 1", 5), ("6 2 1", 2), ("6 6 1", 1)])
def test_resisting_reduces_harm_for_six_less_the_kept_die(gm, sam, juno, faces, stress):
    mark(sam, juno, stress=2)
    resist(sam, give(gm, juno, "harm", 3, text="Burned"), faces)
    assert (fresh(juno).stress, harms(juno)) == (stress, [(2, "Burned")])


def test_the_gm_names_the_attribute_and_whether_it_is_avoided(gm, sam, juno):
    resist(sam, give(gm, juno, "harm", 3, attribute="resolve", avoidable=1), "4")
    assert (fresh(juno).stress, harms(juno)) == (2, [])


def test_a_resisted_complication_ticks_one_less(gm, sam, juno):
    clock = add_clock(gm, kind="danger")
    resist(sam, give(gm, juno, "complication", 3, clock=clock, attribute="insight"), "6 1")
    assert fresh(clock).filled == 2


def test_a_consequence_is_resisted_only_once(gm, sam, juno):
    harm = give(gm, juno, "harm", 3)
    gm.does("scum-resist", harm.id)
    resist(sam, harm, "5 1 1")
    assert "only once" in sam.is_refused("scum-resist", harm.id)
    assert "only once" in sam.is_refused("scum-use-armor", harm.id, value="armor")
    assert not Draft.objects.exists()


def test_resistance_needs_no_consequence_before_it(sam, juno):
    roll(sam, juno, "insight", "2 1")
    assert fresh(juno).stress == 4


def test_armor_reduces_harm_with_no_roll_ticks_its_item_and_is_then_used_up(gm, sam, juno):
    sam.does("scum-use-armor", give(gm, juno, "harm", 2, text="Shot").id, value="armor")
    assert (harms(juno), fresh(juno).armor_used, fresh(juno).stress) == ([(1, "Shot")], 1, 0)
    assert item(juno, "Armor").ticked
    assert "used up" in sam.is_refused("scum-use-armor", give(gm, juno, "harm").id, value="armor")


def test_armor_is_refused_when_the_load_has_no_room_for_it(gm, sam, juno):
    for name in ("Medkit", "Spacesuit"):
        sam.does("scum-item", juno.pk, item(juno, name).id, value=1)
    assert "1 of 5 left" in sam.is_refused("scum-use-armor", give(gm, juno, "harm").id, value="armor")


def test_special_and_heavy_armor_need_their_sources(gm, sam, priya, juno, oke):
    harm = give(gm, juno, "harm")
    assert "needs an ability" in sam.is_refused("scum-use-armor", harm.id, value="special")
    assert "Loaded for Bear" in sam.is_refused("scum-use-armor", harm.id, value="heavy")
    priya.does("scum-use-armor", give(gm, oke, "harm").id, value="special")
    assert (harms(oke), fresh(oke).special_used, fresh(oke).carried) == ([], 1, 0)


def test_a_dismissed_consequence_never_lands(gm, sam, juno):
    harm = give(gm, juno, "harm", 2)
    sam.does("scum-dismiss", harm.id)
    assert "dismissed" in gm.is_refused("scum-take", harm.id)
    assert harms(juno) == []
