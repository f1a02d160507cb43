"""Companions and vehicles as their keepers come and go, and as they change hands."""

from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import Encounter, Sheet
from sheets.genesys.stat_blocks.keeping import MOST_KEPT
from tests.sheets.genesys.play.taps import refused, tap
from tests.sheets.scum.play import fresh


def acquire(person, key="hireling", **form):
    tap(person, "acquire", key=key, **form)
    return Sheet.objects.latest("pk")


def next_encounter(gm):
    tap(gm, "time", value="encounter")
    tap(gm, "prepare")
    tap(gm, "open", (encounter := Encounter.objects.latest("id")).id)
    return encounter


def test_a_companion_leaves_with_a_deleted_keeper_and_comes_back_with_them(stage):
    pip = acquire(stage.sam, keeper=stage.tamsin)
    stage.sam.does("character-deleted", stage.tamsin.pk, value=1)
    assert fight_of(stage.gm.campaign).fighter(pip.pk) is None
    assert "went with Tamsin" in refused(stage.sam, "start", character=pip, skill="cool")
    stage.sam.undoes()
    assert fight_of(stage.gm.campaign).fighter(pip.pk)


def test_a_retired_keepers_companion_joins_no_encounter(stage):
    pip = acquire(stage.sam, keeper=stage.tamsin)
    stage.sam.does("character-status", stage.tamsin.pk, value="retired")
    assert not next_encounter(stage.gm).fighters.filter(sheet=pip).exists()


def test_a_hand_over_is_not_undone_from_under_a_new_companion(stage):
    stage.gm.does("character-owner", stage.tamsin.pk, value=stage.priya.seat.id)
    handed = stage.gm.last_entry()
    acquire(stage.priya, keeper=stage.tamsin)
    assert stage.gm.is_refused("undo", handed.id)


def test_a_new_vehicle_is_not_undone_from_under_what_others_put_in_it(stage):
    cart = acquire(stage.sam, "wagon")
    added = stage.sam.last_entry()
    tap(stage.priya, "item-give", stage.idris.pk, stage.idris.items.get().id, to=cart)
    assert stage.sam.is_refused("undo", added.id)


def test_a_gift_takes_nobody_past_the_most_that_they_can_keep(stage):
    for _ in range(MOST_KEPT):
        acquire(stage.sam, keeper=stage.tamsin)
    pip = acquire(stage.priya, keeper=stage.idris)
    assert "at most" in refused(stage.priya, "keeper-set", pip.pk, value=stage.tamsin)


def test_a_vehicle_seized_before_any_round_can_be_met_again(stage):
    cart = acquire(stage.sam, "wagon")
    next_encounter(stage.gm)
    tap(stage.gm, "keeper-set", cart.pk, value="gm")
    later = next_encounter(stage.gm)
    tap(stage.gm, "bring-back", later.id, cart.pk)
    assert later.fighters.get(sheet=cart).for_gm


def test_a_captured_vehicle_shows_its_numbers_and_loses_its_crews_adversary_ranks(chase):
    chase.set(chase.hornet, adversary=2)
    tap(chase.gm, "keeper-set", chase.hornet.pk, value="")
    assert (fresh(chase.hornet).adversary, fresh(chase.hornet).hidden) == (0, False)


def test_when_talk_comes_to_blows_a_crewed_vehicle_joins_with_its_guns_ready(chase):
    Encounter.objects.update(social=True, round=1)
    chase.stage.encounter.fighters.filter(sheet=chase.wasp).update(present=False)
    chase.fire("")
    tap(chase.gm, "blows", chase.stage.encounter.id)
    assert fight_of(chase.gm.campaign).fighter(chase.wasp.pk)
    chase.stage.begin()
    assert chase.fire("").pool == "ggpp"
