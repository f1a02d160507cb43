"""Building a spell, what it costs, how long it lasts, and what threat does to it."""

import pytest

from rules.genesys.spending import OPTIONS
from sheets.genesys.models import Draft, Sheet
from tests.sheets.genesys.abilities.stage import Cases, lasting
from tests.sheets.genesys.attacks.arena import state, statuses, wounds
from tests.sheets.genesys.encounters import table
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import build, letters, passes, refused, spend, tap, vitals
from tests.sheets.scum.play import fresh


@pytest.fixture
def t(stage):
    stage.make_a_caster()
    return stage


def test_the_worked_example_deals_seven_wounds_and_burns_for_eight(t):
    t.give("magic-staff")
    troll = t.foe("Troll", soak=4)
    check = t.cast("attack", "fire", "range", on=[troll], faces="ss s aa", difficulty=2)
    t.buy(check, "burn")
    t.apply(check)
    assert (wounds(troll), statuses(troll), troll.statuses.get().amount) == ([7], {"burning": 2}, 8)


def test_a_failed_spell_costs_its_strain_and_lands_nothing(t):
    t.cast("barrier", faces="f")
    assert (vitals(t.tamsin), lasting(t.tamsin)) == ((0, 2), [])


@pytest.mark.parametrize(
    ("has", "effect", "reason"),
    [
        (("destructive", "poisonous"), "fire", "makes the difficulty 6, and a spell stops at 5"),
        ((), "holy", "cannot be cast with Arcana"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_its_reason_and_the_gm_can_overrule(t, has, effect, reason):
    draft = t.spell("attack", *has)
    assert reason in refused(t.sam, "spell-effect", draft.id, effect, value=1)
    tap(t.gm, "spell-effect", draft.id, effect, value=1)
    assert reason in t.cannot_roll(draft)
    refused(t.sam, "choose", draft.id, "overrule", value=1)
    taps.choose(t.gm, draft, overrule=1)
    assert effect in t.roll(draft).choices["spell_effects"]


def test_despair_excludes_an_additional_target(t):
    t.give("magic-orb")
    draft = t.spell("curse", "despair", skill="divine")
    assert "one target only" in refused(t.sam, "spell-effect", draft.id, "additional-target-harder", value=1)


def test_casting_takes_a_rank(t):
    assert "takes a rank" in refused(t.priya, "cast", t.idris.pk)


def test_armor_full_hands_and_adversary_make_it_harder(t):
    t.give("chainmail")
    t.give("greatsword")
    assert letters(t.spell("curse", on=[t.foe("Boss", adversary=1)])) == "yyggrpkk"
    assert letters(t.on(t.spell("barrier"), "Cannot speak")) == "yyggpkkkk"


def test_a_campaign_names_the_knowledge_that_counts(t):
    t.train(alchemy=3)
    tap(t.gm, "knowledge", value="alchemy")
    assert build(t.spell("attack", "fire")).attack.weapon.qualities == "Burn 3"


def test_a_spell_lasts_through_the_next_turn_and_as_long_as_it_is_concentrated_on(t):
    t.begin()
    t.cast("barrier")
    assert "no such spell" in refused(t.sam, "maneuver", t.tamsin.pk, maneuver="concentrate")
    for _ in range(2):
        t.next_round()
        assert "Concentrate on Barrier" in t.sam.sees("party")
        t.maneuver("concentrate")
    t.next_round()
    tap(t.sam, "claim", t.tamsin.pk)
    assert lasting(t.tamsin) == ["Barrier"]
    t.next_turn()
    assert lasting(t.tamsin) == []
    t.gm.undoes()
    assert lasting(t.tamsin) == ["Barrier"]


def test_a_spell_ends_when_its_caster_falls(t):
    t.cast("barrier", on=[t.idris])
    taps.damage(t.gm, t.tamsin, 16)
    assert lasting(t.idris) == []


def test_a_barrier_cannot_be_undone_from_under_a_hit_that_it_lessened(t):
    t.cast("barrier")
    cast = t.sam.last_entry()
    t.attack(t.gun(owner=t.vex), t.tamsin, "s")
    assert "Undo" in t.gm.is_refused("undo", cast.id)


def test_the_cursed_cannot_shrug_it_off(t):
    t.train(t.vex, arcana=1)
    t.cast("curse", who=t.vex, on=[t.tamsin])
    assert "Only Vex, or a GM" in refused(t.sam, "ongoing-end", t.tamsin.ongoing.get().id)


def test_counterspell_upgrades_enemy_spells_only(t):
    t.train(t.vex, arcana=1)
    t.train(t.idris, arcana=1)
    t.maneuver("counterspell")
    assert [letters(t.spell("utility", who=each)) for each in (t.vex, t.idris)] == ["ygr", "yggp"]


def test_a_saved_spell_casts_in_two_taps(t):
    tap(t.sam, "spell-save", t.spell("attack", "fire").id, name="Ember lance")
    tap(t.sam, "cast", t.tamsin.pk, spell=t.tamsin.spells.get())
    check = taps.finish(t.sam, Draft.objects.get(), "s s - - - -")
    assert (wounds(t.vex), check.entry.payload["card"]["what"]) == ([4], "Ember lance → Vex")


def test_a_spell_that_release_0_1_saved_still_rolls(t):
    old = t.tamsin.spells.create(name="Fog", skill="primal", difficulty=3)
    tap(t.sam, "cast", t.tamsin.pk, spell=old)
    assert (t.roll(Draft.objects.get(), "s").pool, vitals(t.tamsin)) == ("yyggppp", (0, 2))


def test_a_player_is_shown_only_the_creatures_that_casters_know(t):
    draft = t.spell("conjure")
    page = t.sam.sees("party")
    assert ("Hunting pack" in page, "Thugs" in page) == (True, False)
    assert "cannot bring that" in refused(t.sam, "wanted", draft.id, value="adversary:thugs")


def test_a_hidden_adversarys_talents_reach_no_player(t):
    for key in ("defensive-stance", "dodge", "parry"):
        t.learn(key, 3, who=t.vex)
    t.blade(owner=t.vex)
    t.use("talent-defensive-stance", t.vex, points=3)
    draft = t.aim(t.blade(), t.vex)
    seen = t.sam.get("party").text
    t.roll(draft, "s")
    seen += t.sam.get("party").text + t.sam.get("history").text
    assert [each for each in ("Dodge", "Parry", "Stance 3", "+3 difficulty") if each in seen] == []


def test_changing_the_skill_drops_what_it_cannot_cast(t):
    draft = taps.choose(t.sam, t.spell("curse", "doom", "range"), skill="divine")
    assert build(draft).spell.name == "Curse with Range"
    assert build(taps.choose(t.sam, draft, skill="primal")).spell.name == "Attack"


def test_what_was_conjured_before_a_fight_acts_after_its_caster_in_a_slot_of_its_own(t):
    passes(t.gm, "encounter")
    t.cast("conjure", wanted="adversary:hunting-pack")
    assert "Tamsin conjures Hunting pack" in t.priya.sees("party")
    ambush = table.prepare(t.gm)
    brute, pack = table.add(t.gm, ambush, "Brute"), Sheet.objects.get(friendly=True)
    table.begin(t.gm, ambush, t.tamsin, brute, t.idris)
    assert [each.rolled_by.sheet for each in ambush.slots.all()] == [t.tamsin, pack, brute, t.idris]
    t.maneuver("concentrate")
    table.move_on(t.gm)
    assert "what the party has conjured" in refused(t.gm, "claim", brute.pk)
    table.take_turns(t.gm, pack, brute)


def test_a_parry_stands_when_a_curse_turns_a_die(t):
    t.cast("curse", "misfortune")
    t.learn("parry")
    t.blade()
    check = taps.finish(t.gm, t.aim(t.blade(owner=t.vex, damage=6), t.tamsin, setback=1), "ss - - -")
    t.react(check, "talent-parry")
    t.apply(t.answer(check))
    assert wounds(t.tamsin) == [8 + 1 - 3 - 3]


def test_a_reroll_by_the_server_is_not_called_real_dice(t):
    t.learn("natural", choice="charm+cool")
    t.dice += [1] * 4
    assert not t.answer(t.roll(t.start("charm"), "s")).entry.payload["card"]["typed"]


case = Cases()


def spent(t, option, faces, action="curse", **form):
    check = t.roll(t.spell(action), f"ss s {faces}")
    spend(t.gm, check, option, **form)
    return check


@case
def spell_strain(t):
    spent(t, "spell-strain", "h")
    assert vitals(t.tamsin) == (0, 4)


@case
def spell_wound(t):
    spent(t, "spell-wound", "h")
    assert vitals(t.tamsin) == (1, 2)


@case
def spell_backwash(t):
    t.train(t.idris, arcana=1)
    spent(t, "spell-backwash", "h")
    assert [letters(t.spell("utility", who=each)) for each in (t.tamsin, t.idris)] == ["yyggpk", "yggpk"]


@case
def spell_delay(t):
    t.begin()
    check = spent(t, "spell-delay", "hh", "attack")
    assert "next round" in refused(t.sam, "apply", check.entry_id)
    t.next_round()
    assert (wounds(t.vex), state(check)) == ([5], "applied")


@case
def spell_damage_implement(t):
    t.give("magic-staff")
    spent(t, "spell-damage-implement", "hh")
    assert letters(t.spell("utility")) == "yyggpk"


@case
def spell_exposed(t):
    t.train(t.vex, arcana=1)
    spent(t, "spell-exposed", "hh", "utility")
    assert letters(t.spell("curse", who=t.vex, on=[t.tamsin])) == "ygbpp"


@case
def spell_catches(t):
    t.land(spent(t, "spell-catches", "hh h", who=t.idris))
    assert [lasting(each) for each in (t.vex, t.idris)] == [["Curse"], ["Curse"]]


@case
def spell_noticed(t):
    assert taps.balance(spent(t, "spell-noticed", "hh h")) == ""


@case
def spell_burnout(t):
    spent(t, "spell-burnout", "D")
    assert "rules this check out" in t.cannot_roll(t.spell("utility"))
    passes(t.gm, "encounter")
    assert t.cast("utility").net.passed


@case
def spell_astray(t):
    t.apply(spent(t, "spell-astray", "D", "attack", who=t.idris))
    assert wounds(t.vex, t.idris) == [0, 4 + 2 - 2]


@case
def spell_injury(t):
    spent(t, "spell-injury", "D D")
    assert fresh(t.tamsin).injuries_due == 1


@case
def spell_destroy_implement(t):
    staff = t.give("magic-staff")
    spent(t, "spell-destroy-implement", "D D")
    assert fresh(staff).condition == 4


@pytest.mark.parametrize("option", case)
def test_threat(t, option):
    case[option](t)


def test_each_of_magics_options_has_a_case_and_is_offered_only_on_a_spell(t):
    assert set(case) == {key for key, each in OPTIONS.items() if each.scene}
    refused(t.gm, "spend", t.roll(t.start("charm"), "h").entry_id, "spell-strain")
