"""Adversaries and companions: their stat blocks, the library, and the last rules of a fight."""

import pytest

from campaign.genesys.catalogue import catalogue_of
from rules.genesys.adversary import Adversary
from sheets.genesys.models import Draft, Encounter, Sheet, Slot
from sheets.genesys.stat_blocks.sheets import block_of
from tests.routes.shared import picture
from tests.sheets.genesys.attacks.arena import wounds
from tests.sheets.genesys.encounters.table import take_turns
from tests.sheets.genesys.play.taps import balance, letters, refused, spend, tap, vitals
from tests.sheets.scum.play import fresh

WITCH = {
    **dict.fromkeys(("brawn", "agility", "cunning", "willpower", "presence"), 2),
    **{
        "name": "Witch",
        "kind": "nemesis",
        "intellect": 6,
        "soak": 2,
        "wounds": 20,
        "strain": 15,
        "ranks": "arcana 2, melee (light) 1",
    },
    **{
        "whole": 1,
        "size": 1,
        "silhouette": 1,
        "talents": "Parry 2, adversary 1",
        "gear": "Painkiller x2\nA black key",
        "fear": "Iron",
    },
    **{
        "attack_name_0": "Staff",
        "attack_skill_0": "melee-light",
        "attack_range_0": "engaged",
        "attack_damage_0": "+3",
    },
    **{"attack_name_1": "knife"},
    **{"ability_name_0": "Mends", "ability_does_0": "regenerates", "ability_amount_0": 2},
    **{
        "spell_name_0": "Cinders",
        "spell_skill_0": "arcana",
        "spell_action_0": "attack",
        "spell_effects_0": "fire",
    },
}


def library(t):
    return {each.name: each for each in catalogue_of(t.gm.campaign).offered(Adversary)}


def newest():
    return Sheet.objects.latest("pk")


@pytest.fixture
def witch(stage):
    tap(stage.gm, "entry-add", "adversary", **WITCH)
    tap(stage.gm, "adversary-add", stage.encounter.id, key=library(stage)["Witch"].id)
    return newest()


def test_every_attack_talent_ability_spell_and_item_of_a_stat_block_can_be_used(stage, witch):
    stage.attack(witch.items.get(name="Staff"), stage.tamsin, "s")  # 2 + 3 + 1, less soak 3
    stage.attack(witch.items.get(name="Knife"), stage.tamsin, "s")  # 2 + 1 + 1
    assert wounds(stage.tamsin) == [4]

    blow = stage.rolls(stage.blade(damage=10), witch, "s")  # 3 + 10 + 1, less soak 2 and Parry's 4
    assert "r" in blow.pool
    stage.react(blow, "talent-parry", witch)
    stage.apply(blow)
    assert vitals(witch) == (8, 3)

    tap(stage.gm, "autohealer", witch.pk, item=witch.items.get(name="Painkiller"))
    stage.begin()
    take_turns(stage.gm, stage.tamsin, stage.idris, witch)
    assert wounds(witch) == [1]

    tap(stage.gm, "cast", witch.pk, spell=witch.spells.get())
    assert letters(Draft.objects.get(seat=stage.gm.seat)).startswith("yyggggpp")


def test_a_copy_is_changed_alone_until_it_is_saved_back(stage, witch):
    assert "just as the library has" in refused(stage.gm, "save-back", witch.pk)
    tap(stage.gm, "block-save", witch.pk, **WITCH | {"wounds": 24, "attack_name_1": ""})
    stage.set(witch, wounds=9)
    assert library(stage)["Witch"].wounds == 20
    tap(stage.gm, "save-back", witch.pk)
    saved = library(stage)["Witch"]
    assert (saved.wounds, [each.gear.name for each in saved.kit]) == (
        24,
        ["Staff", "Painkiller", "A black key"],
    )
    tap(stage.gm, "save-back", witch.pk, as_new=1)
    assert library(stage)["Witch 2"].wounds == 24


def test_a_duplicate_is_whole_unhurt_and_has_the_picture(stage, witch):
    key = library(stage)["Witch"].id
    tap(stage.gm, "entry-picture", key, portrait=picture())
    tap(stage.gm, "entry-duplicate", key)
    tap(stage.gm, "adversary-add", stage.encounter.id, key=library(stage)["Witch 2"].id)
    assert newest().character.portrait
    stage.set(witch, wounds=9)
    tap(stage.gm, "duplicate", stage.encounter.id, witch.pk)
    assert (wounds(newest()), block_of(newest()).choose("name", "Witch")) == ([0], block_of(fresh(witch)))


def test_a_wounded_nemesis_is_carried_into_an_encounter_prepared_during_the_fight(stage, witch):
    stage.begin()
    stage.set(witch, wounds=9)
    tap(stage.gm, "prepare", name="The tower")
    tower = Encounter.objects.latest("id")
    tap(stage.gm, "bring-back", tower.id, witch.pk)
    assert "The tower" not in stage.sam.sees("history")
    tap(stage.gm, "time", value="encounter")
    tap(stage.gm, "open", tower.id)
    assert "Wounds 9/20" in stage.gm.sees("dashboard").replace(" / ", "/")


def test_a_nemesis_can_have_two_slots_and_takes_two_turns_a_round(stage):
    stage.set(stage.vex, two_turns=True)
    stage.dice += [1] * 4
    tap(stage.gm, "initiative", skill="cool")
    assert Slot.objects.filter(for_gm=True).count() == 2
    for sheet in (stage.tamsin, stage.idris):
        stage.roll(stage.start("cool", sheet, purpose="initiative"), "")
    turns = 0
    for _ in range(4):
        if fresh(stage.encounter).slot.for_gm:
            stage.maneuver("aim", stage.vex)
            turns += fresh(stage.encounter).actor.sheet == stage.vex
        stage.next_turn()
    assert (turns, vitals(stage.vex), fresh(stage.encounter).round) == (2, (0, 0), 2)


def test_an_unarmed_attack_may_deal_its_damage_to_strain_after_soak(stage):
    stage.attack(None, stage.vex, "ss", to_strain=1)
    assert vitals(stage.vex) == (0, 3)


def test_a_despair_sends_a_shot_into_a_melee_at_whom_the_gm_picks(stage):
    stage.engage(stage.vex, stage.idris)
    check = stage.rolls(stage.gun(), stage.vex, "ss D")
    assert refused(stage.gm, "spend", check.entry_id, "stray-hit", who=stage.tamsin)
    spend(stage.gm, check, "stray-hit", who=stage.idris)
    stage.apply(check)
    assert (wounds(stage.vex, stage.idris), balance(check)) == ([0, 5], "")


def test_a_companion_is_its_keepers_to_roll_and_to_change(stage):
    tap(stage.sam, "acquire", key="hireling", keeper=stage.tamsin, name="Pip")
    pip = newest()
    assert "Pip" in stage.sam.sees("sheet", stage.tamsin.pk)
    assert refused(stage.priya, "start", character=pip, skill="cool")
    tap(stage.sam, "start", character=pip, skill="cool")
    tap(stage.sam, "roll", Draft.objects.get().id, faces="s - - -")
    assert "Pip rolls Cool" in stage.priya.sees("history")
    tap(stage.sam, "keeper-set", pip.pk, value=stage.idris)
    assert refused(stage.sam, "start", character=pip, skill="cool")


def test_a_player_cannot_take_a_secret_of_the_library_as_a_companion(stage, witch):
    assert "Witch" not in stage.sam.sees("genesys-acquiring", keeper=stage.tamsin.pk, companion=1)
    assert "not on offer" in refused(
        stage.sam, "acquire", key=library(stage)["Witch"].id, keeper=stage.tamsin
    )


def test_a_companion_earns_no_xp_and_is_not_one_of_the_party(stage):
    tap(stage.sam, "acquire", key="hireling", keeper=stage.tamsin, name="Pip")
    assert "Pip" not in stage.gm.sees("genesys-awarding")
