from sheets.genesys.models import Attack, Encounter, Item, TimedStatus
from tests.sheets.genesys.encounters.table import (
    actor,
    afflict,
    aim_at,
    attack,
    maneuver,
    moment,
    move_on,
    no_maneuver,
    statuses,
    take_turns,
    this_turn,
    told,
)
from tests.sheets.genesys.play.taps import (
    choose,
    finish,
    give,
    injure,
    mark,
    passes,
    refused,
    roll,
    spend,
    tap,
    vitals,
    waiting,
)
from tests.sheets.scum.play import fresh


def test_staggered_stops_an_action_but_no_maneuver_until_the_gm_overrules(fight, gm, sam, tamsin, brute):
    afflict(gm, tamsin, "staggered")
    maneuver(sam, tamsin)
    assert "staggered" in no_maneuver(sam, tamsin, give_up_action=1)
    draft = aim_at(sam, tamsin, brute)
    assert "staggered" in refused(sam, "roll", draft.id)
    refused(sam, "choose", draft.id, "overrule", value=1)
    assert finish(sam, choose(gm, draft, overrule=1)).sheet == tamsin


def test_immobilized_stops_a_maneuver_but_no_action_until_the_gm_overrules(fight, gm, sam, tamsin, brute):
    afflict(gm, tamsin, "immobilized")
    attack(sam, tamsin, brute)
    assert "immobilized" in no_maneuver(sam, tamsin, "aim")
    maneuver(gm, tamsin, "aim", overrule=1)
    assert len(waiting(tamsin)) == 1


def test_a_status_counts_down_as_its_victims_turns_end(fight, gm, tamsin, idris, brute):
    afflict(gm, tamsin, "disoriented", 2)
    afflict(gm, tamsin, "prone")
    take_turns(gm, idris, brute)
    assert statuses(tamsin) == [("disoriented", 2), ("prone", 0)]
    take_turns(gm, tamsin)
    assert statuses(tamsin) == [("disoriented", 1), ("prone", 0)]
    take_turns(gm, tamsin)
    assert statuses(tamsin) == [("prone", 0)]


def test_a_status_gained_on_ones_own_turn_lasts_through_the_next(fight, gm, sam, tamsin):
    tap(sam, "claim", tamsin.pk)
    afflict(gm, tamsin, "staggered")
    move_on(gm, 3)
    assert statuses(tamsin) == [("staggered", 1)]
    take_turns(gm, tamsin)
    assert statuses(tamsin) == []


def test_repeats_add_time_whatever_caused_them(fight, gm, tamsin, idris, brute):
    afflict(gm, tamsin, "staggered")
    injure(gm, tamsin, "stunned")
    take_turns(gm, tamsin, brute, idris)
    assert statuses(tamsin) == [("staggered", 1)]
    take_turns(gm, tamsin)
    assert statuses(tamsin) == []


def test_a_round_passes_once_for_those_who_claim_no_slot(fight, gm, tamsin, brute):
    for sheet in (tamsin, brute):
        afflict(gm, sheet, "disoriented", 3)
    move_on(gm, 3)
    assert statuses(tamsin) == statuses(brute) == [("disoriented", 2)]


def test_a_death_shows_to_all_and_ends_their_turns_until_it_is_undone(fight, gm, sam, priya, tamsin):
    assert "Dead" not in priya.sees("party")
    tap(gm, "injury-pick", tamsin.pk, key="dead")
    assert "Dead" in priya.sees("party")
    assert "out of the fight" in refused(sam, "claim", tamsin.pk)
    gm.undoes()
    tap(sam, "claim", tamsin.pk)
    assert actor() == tamsin


def test_a_hidden_adversarys_death_shows_to_players(fight, gm, sam, brute):
    tap(gm, "injury-pick", brute.pk, key="dead")
    assert "Brute Dead" in sam.sees("party")


def test_ending_the_encounter_clears_what_is_passing_and_keeps_what_lasts(
    fight, gm, sam, tamsin, idris, brute
):
    bow = give(sam, tamsin, "bow")
    Item.objects.filter(id=bow.id).update(out_of_ammo=True, ready_round=4)
    spend(sam, roll(sam, tamsin, "athletics", "a - - - -"), "boost-next-ally")
    maneuver(sam, tamsin, "aim")
    afflict(gm, tamsin, "disoriented", 5)
    hurts = [injure(gm, tamsin, key) for key in ("stunned", "slowed-down", "distracted", "hamstrung")]
    move_on(gm)
    attack(gm, brute, idris, "s - - -")
    passes(gm, "encounter")
    assert (statuses(tamsin), waiting(tamsin), waiting()) == ([], [], [])
    assert [fresh(each).state for each in hurts] == ["over", "over", "over", "active"]
    assert (fresh(bow).out_of_ammo, fresh(bow).ready_round) == (False, 0)
    assert (Encounter.objects.get().state, Attack.objects.get().state, vitals(idris)) == (
        "ended",
        "dropped",
        (0, 0),
    )
    assert "No encounter" in refused(gm, "next", turn="")
    assert "hit was never applied" in gm.sees("history")


def test_ending_it_offers_one_recovery_check_to_those_with_strain(fight, gm, sam, tamsin, idris):
    mark(sam, tamsin, strain=5)
    passes(gm, "encounter")
    assert [fresh(each).may_recover for each in (tamsin, idris)] == [True, False]
    roll(sam, tamsin, "cool", "ss s", purpose="recovery")
    assert (vitals(tamsin), fresh(tamsin).may_recover) == ((0, 2), False)


def test_undoing_the_end_resumes_the_same_turn(fight, gm, sam, tamsin):
    maneuver(sam, tamsin, "cover")
    turn = this_turn()
    passes(gm, "encounter")
    gm.undoes()
    assert (this_turn(), moment(), actor(), statuses(tamsin)) == (turn, (1, 1), tamsin, [("in cover", 0)])


def test_a_status_is_said_to_be_over_only_when_its_last_cause_ends(gm, tamsin):
    def end(cause):
        tap(gm, "status-end", tamsin.pk, tamsin.statuses.get(cause=cause).id)
        return told(gm)

    for cause in ("ensnare", "tractor"):
        TimedStatus.objects.create(sheet=tamsin, kind="immobilized", turns=2, cause=cause)
    assert "still immobilized" in end("ensnare")
    assert "no longer immobilized" in end("tractor")
    injure(gm, tamsin, "temporarily-disabled")
    afflict(gm, tamsin, "immobilized")
    assert "still immobilized" in end("")
