"""Who an attack reaches, where its dice go, and what its attacker is told."""

from tests.sheets.genesys.attacks.arena import injuries, state, statuses, wounds
from tests.sheets.genesys.encounters.table import told
from tests.sheets.genesys.play.taps import amend, build, choose, refused, roll_injury, tap
from tests.sheets.scum.play import fresh


def test_vicious_is_added_to_the_injury_for_passing_the_wound_threshold(arena, gm):
    nemesis = arena.foe(wounds=4)
    arena.attack(arena.gun("Vicious 2"), nemesis, "s")
    assert roll_injury(gm, nemesis, d100="27").name == "Head Ringer"  # 27 + 20


def test_vicious_can_be_cleared_from_that_roll(arena, gm):
    nemesis = arena.foe(wounds=4)
    arena.attack(arena.gun("Vicious 2"), nemesis, "s")
    roll_injury(gm, nemesis, d100="27", vicious="")
    assert gm.last_entry().payload["card"]["rolled"]["total"] == 27


def test_a_blast_can_burn_or_disorient_anyone_that_it_catches(arena, gm, foe):
    arena.by_the_rulebook("blast")
    near, far = arena.foe("Near"), arena.foe("Far")
    arena.engage(foe, near)
    check = arena.rolls(arena.gun("Blast 4, Burn 2, Disorient 3"), foe, "s aa aa aa")
    arena.cannot_buy(check, "burn", on=near)
    arena.buy(check, "blast")
    arena.cannot_buy(check, "burn", on=far)
    arena.buy(check, "burn", on=near)
    arena.buy(check, "disorient", on=near)
    arena.apply(check)
    assert (statuses(foe), statuses(near)) == ({}, {"burning": 2, "disoriented": 3})


def test_a_blast_that_missed_can_still_stun_those_that_it_catches(arena, foe):
    arena.by_the_rulebook("blast")
    check = arena.attack(arena.gun("Blast 4, Stun 3"), foe, "aa aa a", "blast", "stun")
    assert (state(check), wounds(foe), fresh(foe).strain) == ("applied", [4 - 2], 3)


def test_a_typed_d100_goes_to_the_injury_that_is_rolled_and_not_to_minions(arena, foe):
    mob = arena.foe("Mob", kind="minion", size=5, wounds=9)
    draft = arena.aim(arena.gun("Auto-Fire", crit=1), mob, auto_fire=1)
    tap(arena.sam, "name-target", draft.id, foe.pk, value=1)
    check = arena.roll(draft, "s aa aa")
    arena.buy(check, "critical")
    arena.buy(check, "auto-fire", on=foe)
    arena.buy(check, "critical", on=foe, hit=1)
    assert "1 injury roll" in refused(arena.sam, "apply", check.entry_id, d100="37 52")
    arena.apply(check, "37")
    assert injuries(foe) == ["Stinger"]


def test_a_miss_that_sunders_does_not_land_and_its_attacker_is_told_what_broke(arena, sam, foe):
    sword = arena.blade(owner=foe, name="Sabre")
    check = arena.rolls(arena.blade("Sunder"), foe, "a")
    arena.buy(check, "sunder", item=sword)
    arena.apply(check)
    assert "attack with Blade misses, but still uses Sunder Sabre" in told(sam)
    assert "Vex's Sabre: minor damage" in told(sam)
    assert "lands" not in told(sam)


def test_an_attacker_is_told_their_damage_before_a_hidden_soak(arena, sam, foe):
    arena.attack(arena.gun(), foe, "ss")
    assert "Hit on Vex: 8 damage before soak" in told(sam)
    assert "6" not in told(sam)


def test_the_gm_reads_once_how_many_minions_stand(arena, gm):
    arena.attack(arena.gun(), arena.foe("Mob", kind="minion", size=3, wounds=3), "s")
    assert [line["text"] for line in gm.last_entry().lines_for(gm.seat)].count("Mob: 2 standing") == 1


def test_a_first_attack_among_several_foes_opens_on_one_of_them(arena, foe):
    arena.foe("Far")
    assert arena.aim(arena.gun()).opponent == foe


def test_an_attack_rolled_with_no_target_can_be_given_one(arena, sam, foe):
    other, draft = arena.foe("Other", ranged_defense=1), arena.aim(arena.gun("Stun 3"))
    tap(sam, "target", draft.id, value="")
    check = arena.roll(draft, "s aa")
    arena.buy(check, "stun")
    for each in (foe, other):
        tap(sam, "attack-target", check.entry_id, value=each)
    assert "Amend" in sam.sees("genesys-attack-steps", check.entry_id)
    arena.apply(check)
    assert (wounds(foe, other), fresh(other).strain) == ([0, 5], 3)
    assert arena.aim(arena.gun()).opponent == other


def test_a_target_given_late_keeps_its_auto_fire_hit(arena, sam, foe):
    draft = arena.aim(arena.gun("Auto-Fire"), auto_fire=1)
    tap(sam, "target", draft.id, value="")
    check = arena.roll(draft, "s aa")
    arena.buy(check, "auto-fire")
    tap(sam, "attack-target", check.entry_id, value=foe)
    arena.apply(check)
    assert wounds(foe) == [5 + 5]


def test_a_target_given_late_stays_through_the_amendment_for_its_defense(arena, sam, foe):
    draft = arena.aim(arena.gun())
    tap(sam, "target", draft.id, value="")
    check = arena.roll(draft, "s")
    tap(sam, "attack-target", check.entry_id, value=foe)
    arena.apply(amend(sam, check, check.pool + "k", "-"))
    assert wounds(foe) == [5]


def test_overpowered_gives_its_free_attack_in_the_round_that_it_is_applied(arena, foe):
    arena.begin()
    first = arena.rolls(arena.gun(crit=2), foe, "s aa")
    arena.buy(first, "critical")
    arena.next_round()
    arena.apply(first, "78")
    arena.roll(arena.again(first, "overpowered"), "s")
    assert wounds(foe) == [5 + 5]


def test_an_attack_rolled_against_someone_keeps_that_target(arena, sam, foe):
    check = arena.rolls(arena.gun(), foe, "s aa a")
    assert "was rolled against" in refused(sam, "attack-target", check.entry_id, value=arena.foe("Other"))


def test_a_range_that_was_picked_stays_when_the_target_changes(arena, sam, tamsin, foe):
    other, close = arena.foe("Other"), arena.foe("Close")
    draft, bands = arena.aim(arena.gun(), foe), []
    choose(sam, draft, range="long")
    arena.engage(tamsin, close)
    for each in (other, close, foe):
        tap(sam, "target", draft.id, value=each)
        bands.append(build(draft).choices.range)
    assert bands == ["long", "engaged", "short"]
