"""Each shipped talent, in play. `t` is the stage."""

import pytest

from rules.genesys.catalogue import SHIPPED
from sheets.genesys.models import Draft, Sheet
from tests.sheets.genesys.abilities.stage import Cases, added, lasting, struck_with
from tests.sheets.genesys.attacks.arena import injuries, statuses, wounds
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import (
    balance,
    build,
    hero,
    letters,
    passes,
    points,
    refused,
    tap,
    vitals,
    waiting,
)
from tests.sheets.genesys.scenes.chase import Chase
from tests.sheets.scum.play import fresh

case = Cases()


@case
def bought_info(t):
    t.learn("bought-info")
    t.set(money=200)
    check = taps.finish(t.sam, t.on(t.start("knowledge", difficulty=3), "Bought Info"))
    assert (check.pool, check.net.successes, fresh(t.tamsin).money) == ("", 1, 50)
    assert not t.offered(t.start("charm"), "Bought Info")


@case
def clever_retort(t):
    t.learn("clever-retort")
    assert t.answers(t.roll(t.start("athletics", t.vex), "s")) == []
    assert t.answer(t.roll(t.start("charm", t.vex), "sa")).net.advantage == -1
    assert t.answers(t.roll(t.start("charm", t.vex), "sa")) == []


@case
def defensive_sysops(t):
    t.learn("defensive-sysops")
    draft = t.start("computers", t.vex)
    assert (letters(draft), letters(t.on(draft, "Defensive Sysops"))) == ("ggpp", "ggppkk")


@case
def defensive_sysops_improved(t):
    t.learn("defensive-sysops")
    t.learn("defensive-sysops-improved")
    draft = t.start("computers", t.vex)
    for modifier in t.offered(draft, "Defensive Sysops"):
        tap(t.gm, "switch", draft.id, modifier.id, value=1)
    assert (letters(draft), added(draft)) == ("ggpp", "fh")


@case
def desperate_recovery(t):
    t.learn("desperate-recovery")
    for strain, left in ((5, 5 - 1 - 2), (4, 4 - 1)):
        t.set(strain=strain)
        passes(t.gm, "encounter")
        t.roll(t.start("cool", purpose="recovery"), "s")
        assert vitals(t.tamsin) == (0, left)


@case
def duelist(t):
    t.learn("duelist")
    blade = t.blade()
    assert t.pool(blade, t.vex) == "gggbpp"
    assert t.pool(t.gun(), t.vex) == "ggp"
    assert t.pool(blade, t.foe("Gang", kind="minion", size=3)) == "gggppk"


@case
def durable(t):
    t.learn("durable", 2)
    assert taps.roll_injury(t.sam, t.tamsin, 15).name == "Minor Nick"


@case
def forager(t):
    t.learn("forager")
    assert letters(t.on(t.start("survival", setback=3), "Forager")) == "ygppk"


@case
def grit(t):
    t.learn("grit", 2)
    taps.damage(t.sam, t.tamsin, 11, "strain")
    assert not hero(t.tamsin).incapacitated
    taps.damage(t.sam, t.tamsin, 1, "strain")
    assert hero(t.tamsin).incapacitated


@case
def hamstring_shot(t):
    t.learn("hamstring-shot")
    t.roll(t.on(t.aim(t.gun(), t.vex), "Hamstring"), "s")
    assert (wounds(t.vex), statuses(t.vex)) == ([4 - 2], {"immobilized": 1})
    assert not t.offered(t.aim(t.gun(), t.foe("Cart", kind="vehicle")), "Hamstring")


@case
def jump_up(t):
    t.learn("jump-up")
    t.begin()
    for made in (0, 1):
        tap(t.sam, "status-add", t.tamsin.pk, status="prone", turns=1)
        t.maneuver("stand")
        assert (statuses(t.tamsin), fresh(t.encounter).maneuvers) == ({}, made)


@case
def knack_for_it(t):
    t.learn("knack-for-it", choice="stealth")
    t.learn("knack-for-it", choice="charm+cool")
    assert [t.letters(each, setback=3) for each in ("stealth", "cool", "deception")] == [
        "ggppk",
        "ggppk",
        "ggppkkk",
    ]


@case
def know_somebody(t):
    t.learn("know-somebody", 2)
    tap(t.sam, "item-add", t.tamsin.pk, key="plate-armor", quantity=1, find=1)
    draft = Draft.objects.get()
    assert (letters(draft), letters(t.on(draft, "Know Somebody"))) == ("ggppp", "ggpp")
    t.roll(draft, "s")
    assert "finds Plate Armor for sale, at 1250" in t.sam.sees("party")


@case
def lets_ride(t):
    t.learn("lets-ride")
    t.begin()
    for made in (0, 1):
        t.maneuver("mount")
        assert fresh(t.encounter).maneuvers == made
    tap(t.gm, "call", what="fall", height="short", mounted=1, character=t.tamsin)
    assert "Tamsin lands unhurt (Let's Ride)" in t.sam.sees("history")


@case
def one_with_nature(t):
    t.learn("one-with-nature")
    t.set(strain=4)
    passes(t.gm, "encounter")
    assert "With Survival" in t.sam.sees("party")
    t.roll(t.start("survival", purpose="recovery"), "ss")
    assert vitals(t.tamsin) == (0, 2)


@case
def parry(t):
    t.learn("parry", 2)
    t.blade()
    check = t.rolls(t.blade(owner=t.vex, damage=6), t.tamsin, "s")
    t.react(check, "talent-parry")
    t.apply(check)
    assert vitals(t.tamsin) == (9 - 4 - 3, 3)


@case
def parry_improved(t):
    t.learn("parry")
    t.learn("parry-improved")
    t.blade()
    check = t.rolls(t.blade(owner=t.vex), t.tamsin, "s hh h")
    refused(t.sam, "react", check.entry_id, t.tamsin.pk, how="talent-parry-improved", value=1)
    t.react(check, "talent-parry")
    t.react(check, "talent-parry-improved")
    t.apply(check)
    assert (wounds(t.vex), balance(check)) == ([5 - 2], "")


@case
def proper_upbringing(t):
    t.learn("proper-upbringing", 3)
    check = t.roll(t.on(t.start("charm"), "Proper Upbringing", 2), "s")
    assert (check.net.advantage, vitals(t.tamsin)) == (2, (0, 2))


@case
def quick_draw(t):
    t.learn("quick-draw")
    gun = t.gun("Prepare 2", carry="carried")
    t.begin()
    t.maneuver("draw", item=gun)
    t.maneuver("prepare", item=gun)
    t.attack(gun, t.vex, "s")
    assert (fresh(t.encounter).maneuvers, wounds(t.vex)) == (1, [5])


@case
def quick_strike(t):
    t.learn("quick-strike", 2)
    t.begin()
    gun = t.gun()
    assert t.pool(gun, t.vex) == "ggbbp"
    t.next_round()
    assert t.pool(gun, t.vex) == "ggp"


@case
def rapid_reaction(t):
    t.learn("rapid-reaction", 2)
    t.roll(t.on(t.start("cool", purpose="initiative"), "Rapid Reaction", 2), "s")
    assert (t.encounter.slots.get().successes, vitals(t.tamsin)) == (3, (0, 2))


@case
def second_wind(t):
    t.learn("second-wind", 2)
    t.set(strain=5)
    t.use("talent-second-wind")
    assert vitals(t.tamsin) == (0, 3)
    assert "this encounter" in t.cannot_use("talent-second-wind")


@case
def surgeon(t):
    t.learn("surgeon", 2, who=t.idris)
    t.set(wounds=6)
    t.roll(t.start("medicine", t.idris, purpose="wounds", patient=t.tamsin), "s")
    assert wounds(t.tamsin) == [3]


@case
def swift(t):
    t.learn("swift")
    assert "Difficult terrain does not slow you" in t.sam.sees("sheet", t.tamsin.pk)
    assert t.letters("athletics") == "yygpp"


@case
def toughened(t):
    t.learn("toughened", 2)
    t.attack(t.gun(owner=t.vex, damage=21), t.tamsin, "s")
    assert (wounds(t.tamsin), hero(t.tamsin).incapacitated) == ([19], False)


@case
def unremarkable(t):
    t.learn("unremarkable")
    assert not t.roll(t.on(t.start("perception", t.vex), "Unremarkable"), "s").net.passed


@case
def basic_military_training(t):
    t.learn("basic-military-training")
    tap(t.sam, "buy", t.tamsin.pk, value="skill:resilience")
    assert (fresh(t.tamsin).xp, t.letters("resilience")) == (100 - 5, "yggpp")


@case
def berserk(t):
    t.learn("berserk")
    t.use("talent-berserk")
    assert added(t.aim(t.blade(), t.vex)) == "aas"
    assert added(t.aim(t.gun(owner=t.vex), t.tamsin)) == "s"
    assert "Berserk rules this check out" in t.cannot_roll(t.aim(t.gun(), t.vex))
    passes(t.gm, "encounter")
    assert (lasting(t.tamsin), vitals(t.tamsin)) == ([], (0, 6))


@case
def coordinated_assault(t):
    t.learn("coordinated-assault")
    t.train(leadership=1)
    t.begin()
    t.use("talent-coordinated-assault", targets=t.idris)
    gun = t.gun(owner=t.idris)
    t.next_round()
    assert added(t.aim(gun, t.vex)) == "a"
    t.next_round()
    assert added(t.aim(gun, t.vex)) == ""


@case
def counteroffer(t):
    t.learn("counteroffer")
    thug = t.foe("Thug", kind="rival", willpower=3)
    draft = t.use("talent-counteroffer")
    assert letters(draft) == "ggppp"
    assert "nemesis" in refused(t.sam, "aim", draft.id, t.vex.pk, value=1)
    t.extra(t.roll(draft, "T"), "won over")
    assert (statuses(thug), lasting(thug)) == ({"staggered": 1}, ["Counteroffer"])


@case
def daring_aviator(t):
    t.learn("daring-aviator", 3)
    check = t.roll(t.on(t.start("piloting"), "Daring Aviator", 2))
    assert (check.net[:2], vitals(t.tamsin)) == ((2, -2), (0, 0))


@case
def defensive_stance(t):
    t.learn("defensive-stance", 3)
    t.use("talent-defensive-stance", points=2)
    assert [t.pool(each(owner=t.vex), t.tamsin) for each in (t.blade, t.gun)] == ["ggrr", "ggp"]
    assert vitals(t.tamsin) == (0, 2)


@case
def side_step(t):
    t.learn("side-step")
    t.use("talent-side-step")
    assert [t.pool(each(owner=t.vex), t.tamsin) for each in (t.blade, t.gun)] == ["ggpp", "ggr"]
    assert vitals(t.tamsin) == (0, 1)


@case
def dual_wielder(t):
    t.learn("dual-wielder")
    t.begin()
    draft = t.aim(t.blade(), t.vex, second=t.blade(name="Dirk").id)
    assert (letters(draft), letters(t.on(draft, "Dual Wielder"))) == ("gggppp", "gggpp")
    t.roll(draft)
    assert fresh(t.encounter).maneuvers == 1


@case
def fan_the_hammer(t):
    t.learn("fan-the-hammer")
    gun = t.gun()
    check = t.roll(t.on(t.aim(gun, t.vex), "Fan the Hammer"), "s aa")
    t.buy(check, "auto-fire")
    t.apply(check)
    assert (check.pool, wounds(t.vex), fresh(gun).out_of_ammo) == ("ggpp", [10], True)


@case
def heightened_awareness(t):
    t.learn("heightened-awareness")
    assert letters(t.on(t.start("perception", t.idris), "Heightened")) == "ggbpp"
    t.engage(t.tamsin, t.idris)
    assert (t.letters("vigilance", t.idris), t.letters("perception")) == ("ggbbpp", "ygpp")


@case
def inspiring_rhetoric(t):
    t.learn("inspiring-rhetoric")
    t.set(t.idris, strain=5)
    check = t.roll(t.use("talent-inspiring-rhetoric"), "sa")
    t.extra(check, "heals 1 strain")
    assert (check.pool, vitals(t.idris)) == ("ggpp", (0, 3))


@case
def inspiring_rhetoric_improved(t):
    t.learn("inspiring-rhetoric")
    t.learn("inspiring-rhetoric-improved")
    t.train(leadership=2)
    t.roll(t.use("talent-inspiring-rhetoric"), "s")
    assert (t.letters("charm", t.idris), t.idris.ongoing.get().turns) == ("ggbpp", 2)


@case
def inspiring_rhetoric_supreme(t):
    t.learn("inspiring-rhetoric")
    t.learn("inspiring-rhetoric-supreme")
    t.begin()
    t.roll(t.on(t.use("talent-inspiring-rhetoric"), "Supreme"), "s")
    assert (fresh(t.encounter).turn[:2], vitals(t.tamsin)) == ((False, 1), (0, 1))


@case
def inventor(t):
    t.learn("inventor", 2)
    assert letters(t.on(t.start("mechanics"), "Inventor")) == "ggbbpp"


@case
def lucky_strike(t):
    t.learn("lucky-strike", choice="brawn")
    check = t.rolls(t.gun(), t.vex, "s")
    t.react(check, "talent-lucky-strike")
    t.apply(check)
    assert (wounds(t.vex), points()) == ([7 + 3 - 2], (2, 4))


@case
def scathing_tirade(t):
    t.learn("scathing-tirade")
    other, third = t.foe("Other"), t.foe("Third")
    check = t.roll(t.use("talent-scathing-tirade"), "ss a")
    t.land(check, ticked=1, targets=[t.vex.pk, third.pk])
    t.extra(check, "1 strain", who=third)
    assert [vitals(each)[1] for each in (t.vex, other, third)] == [1, 0, 2]


@case
def scathing_tirade_improved(t):
    t.learn("scathing-tirade")
    t.learn("scathing-tirade-improved")
    t.train(coercion=1)
    t.roll(t.use("talent-scathing-tirade"), "s")
    assert t.letters("charm", t.vex) == "ggppk"


@case
def scathing_tirade_supreme(t):
    t.learn("scathing-tirade")
    t.learn("scathing-tirade-supreme")
    t.begin()
    t.roll(t.on(t.use("talent-scathing-tirade"), "Supreme"), "s")
    assert (fresh(t.encounter).turn[:2], vitals(t.tamsin), vitals(t.vex)) == ((False, 1), (0, 1), (0, 1))


@case
def distinctive_style(t):
    t.learn("distinctive-style")
    assert t.roll(t.on(t.start("computers"), "Distinctive Style")).net[:2] == (2, -2)


@case
def dodge(t):
    t.learn("dodge", 2)
    check = t.roll(t.on(t.aim(t.gun(owner=t.vex), t.tamsin), "Dodge", 2))
    assert (check.pool, vitals(t.tamsin)) == ("ggrp", (0, 2))


@case
def eagle_eyes(t):
    t.learn("eagle-eyes")
    draft = t.aim(t.gun(range="medium"), t.vex, range="long")
    assert "reaches only medium" in t.cannot_roll(draft)
    assert t.roll(t.on(draft, "Eagle Eyes"), "s").pool == "ggppp"


@case
def field_commander(t):
    t.learn("field-commander")
    t.begin()
    t.roll(t.use("talent-field-commander"), "s")
    assert "Idris can act out of turn" in t.priya.sees("party")
    tap(t.priya, "maneuver", t.idris.pk, maneuver="cover")
    assert (statuses(t.idris), vitals(t.idris), waiting(t.idris)) == ({"in cover": 0}, (0, 1), [])


@case
def field_commander_improved(t):
    t.learn("field-commander")
    t.learn("field-commander-improved")
    t.begin()
    draft = t.use("talent-field-commander")
    assert build(draft).intent.most_targets == 4
    t.extra(t.roll(draft, "T"), "an action now")
    t.attack(t.gun(owner=t.idris), t.vex, "s")
    assert wounds(t.vex) == [5]


@case
def forgot_to_count(t):
    t.learn("forgot-to-count")
    gun = t.gun(owner=t.vex)
    check = t.answer(t.rolls(gun, t.idris, "hh"))
    assert (fresh(gun).out_of_ammo, balance(check)) == (True, "")


@case
def full_throttle(t):
    chase = Chase(t)
    chase.set(top_speed=3, handling=0)
    t.learn("full-throttle")
    check = t.roll(t.use("talent-full-throttle"), "s")
    assert (check.pool, t.tamsin.ongoing.get().turns, hero(chase.wasp).top_speed) == ("ggppp", 2, 4)
    chase.speed(4)
    tap(t.sam, "ongoing-end", t.tamsin.ongoing.get().id)
    assert (hero(chase.wasp).top_speed, hero(chase.wasp).speed) == (3, 3)


@case
def grenadier(t):
    t.learn("grenadier")
    t.by_the_rulebook("blast")
    check = t.rolls(t.gun("Blast 5", thrown=True, range="short"), t.vex, "", range="medium")
    t.react(check, "talent-grenadier")
    t.apply(check)
    assert (wounds(t.vex), points()) == ([5 - 2], (2, 4))


@case
def heroic_will(t):
    t.learn("heroic-will", choice="brawn+presence")
    for key in ("agonizing-wound", "fearsome-wound"):
        taps.injure(t.sam, t.tamsin, key)
    t.use("talent-heroic-will")
    assert [t.letters(each) for each in ("athletics", "charm", "stealth")] == ["yygpp", "ggpp", "ggppp"]


@case
def natural(t):
    t.learn("natural", choice="charm+cool")
    assert t.answers(t.roll(t.start("stealth"))) == []
    check = t.answer(t.roll(t.start("charm"), "f"), faces="ss s - -")
    assert check.net.successes == 3
    assert all(each in t.sam.sees("history") for each in ("1 failure", "3 successes"))
    assert t.answers(t.roll(t.start("cool"))) == []


@case
def painkiller_specialization(t):
    t.learn("painkiller-specialization", 2)
    t.set(wounds=60)
    taps.give(t.sam, t.tamsin, "painkiller", 6)
    for _ in range(6):
        tap(t.sam, "autohealer", t.tamsin.pk)
    assert wounds(t.tamsin) == [60 - (7 + 6 + 5 + 4 + 3)]


@case
def rapid_archery(t):
    t.learn("rapid-archery")
    t.train(ranged=2)
    check = t.roll(t.on(t.aim(t.give("bow"), t.vex), "Rapid Archery"), "s aa")
    assert struck_with(check).qualities == "Unwieldy 2, Linked 2"
    t.buy(check, "linked")
    t.apply(check)
    assert (wounds(t.vex), vitals(t.tamsin)) == ([12], (0, 2))


@case
def cant_we_talk_about_this(t):
    t.learn("cant-we-talk-about-this")
    thug = t.foe("Thug", kind="rival")
    gun, check = t.gun(owner=thug), t.roll(t.use("talent-cant-we-talk-about-this"), "T aa")
    assert "will not attack Tamsin" in t.cannot_roll(t.aim(gun, t.tamsin))
    t.extra(check, "more turn", pay="aa")
    t.extra(check, "allies either")
    assert thug.ongoing.get().turns == 2
    assert "will not attack Idris" in t.cannot_roll(t.aim(gun, t.idris))
    t.attack(t.gun(), thug, "")
    assert lasting(thug) == []


@case
def deadeye(t):
    t.learn("deadeye")
    check = t.attack(t.gun(), t.vex, "sa aa", "critical", d100="3")
    assert (injuries(t.vex), "Deadeye can pick another" in t.sam.sees("party")) == ([], True)
    assert "same severity" in refused(t.sam, "attack-injury", check.entry_id, value="maimed")
    tap(t.sam, "attack-injury", check.entry_id, value="stunned")
    assert (injuries(t.vex), vitals(t.tamsin)) == (["Stunned"], (0, 2))


@case
def defensive(t):
    t.learn("defensive", 2)
    assert t.pool(t.gun(owner=t.vex), t.tamsin) == "ggpkk"


@case
def enduring(t):
    t.learn("enduring", 2)
    t.attack(t.gun(owner=t.vex), t.tamsin, "s")
    assert wounds(t.tamsin) == [7 - 5]


@case
def how_convenient(t):
    t.learn("how-convenient")
    assert t.roll(t.use("talent-how-convenient"), "s").pool == "ggppp"
    assert "Tamsin, How Convenient!: a device in the scene fails" in t.priya.sees("party")
    assert "this session" in t.cannot_use("talent-how-convenient")


@case
def mad_inventor(t):
    t.learn("mad-inventor")
    draft = t.use("talent-mad-inventor")
    tap(t.sam, "wanted", draft.id, value="gear:thieves-tools")
    assert (t.roll(draft, "s").pool, t.tamsin.items.get().name) == ("ggppp", "Thieves' Tools")


@case
def overcharge(t):
    t.learn("overcharge")
    arm = t.give("cybernetic-arm", choices=["brawn"])
    t.extra(t.roll(t.use("talent-overcharge"), "s hh h"), "shorts out")
    assert t.letters("athletics") == "yygggpp"
    passes(t.gm, "encounter")
    assert (t.letters("athletics"), fresh(arm).condition) == ("yygpp", 3)


@case
def overcharge_improved(t):
    t.learn("overcharge")
    t.learn("overcharge-improved")
    t.give("implant-armor")
    t.begin()
    t.extra(t.roll(t.use("talent-overcharge"), "s aa"), "an action now")
    t.attack(gun := t.gun(), t.vex, "s")
    assert wounds(t.vex) == [5]
    assert "already used" in t.cannot_roll(t.aim(gun, t.vex))


@case
def dedication(t):
    t.learn("dedication", choice="agility")
    assert t.letters("stealth") == "gggpp"


@case
def indomitable(t):
    t.learn("indomitable")
    t.begin()
    assert "past a threshold" in t.cannot_use("talent-indomitable")
    taps.damage(t.sam, t.tamsin, 10, "strain")
    assert "is down, but need not stay so" in t.sam.sees("party")
    t.use("talent-indomitable")
    assert (hero(t.tamsin).incapacitated, build(t.start("cool")).warnings, points()) == (False, [], (2, 4))
    t.next_round()
    assert hero(t.tamsin).incapacitated


@case
def master(t):
    t.learn("master", choice="charm")
    assert letters(t.on(t.start("charm", difficulty=2), "Master")) == "ggp"
    check = t.roll(t.on(t.start("charm", difficulty=4), "Master"))
    assert (check.pool, vitals(t.tamsin)) == ("ggpp", (0, 2))


@case
def ruinous_repartee(t):
    t.learn("ruinous-repartee")
    t.set(strain=8)
    t.roll(t.use("talent-ruinous-repartee"), "ss")
    assert (vitals(t.vex), vitals(t.tamsin)) == ((0, 6), (0, 2))


@case
def animal_companion(t):
    tap(t.sam, "talent-add", t.tamsin.pk, key="animal-companion")
    animal = Sheet.objects.get(character__keeper=t.tamsin.pk)
    tap(t.sam, "talent-add", t.tamsin.pk, key="animal-companion")
    assert (animal.silhouette, fresh(animal).silhouette, animal.character.owner) == (0, 1, t.sam.seat)
    t.begin()
    tap(t.sam, "claim", t.tamsin.pk)
    tap(t.sam, "maneuver", t.tamsin.pk, maneuver="command", ally=animal)
    tap(t.sam, "attack", animal.pk, item=animal.items.get())
    tap(t.sam, "roll", Draft.objects.get().id, faces="- - -")
    tap(t.sam, "attack", animal.pk, item=animal.items.get())
    assert "only through a maneuver" in refused(t.sam, "roll", Draft.objects.get().id)


@case
def barrel_roll(t):
    chase = Chase(t)
    t.learn("barrel-roll")
    t.train(piloting=2)
    check = chase.fire("ss s", chase.their_cannon)  # 2 + 3, less 2 ranks and armor 2
    tap(t.sam, "react", check.entry_id, chase.wasp.pk, how="pilot-talent-barrel-roll", value=1)
    t.apply(check)
    assert (vitals(chase.wasp), vitals(t.tamsin)) == ((1, 3), (0, 0))


@case
def defensive_driving(t):
    chase = Chase(t)
    t.learn("defensive-driving", 2)
    t.learn("defensive-driving", who=t.idris)
    assert chase.pool(chase.their_cannon) == "ggppkk"
    assert hero(t.tamsin).defense(melee=False).value == 0


@pytest.mark.parametrize("talent", case)
def test_talent(stage, talent):
    case[talent](stage)


def test_every_talent_has_a_case_and_a_summary():
    assert set(case) == {each.id for each in SHIPPED.talent}
    assert all(each.summary for each in SHIPPED.talent)
