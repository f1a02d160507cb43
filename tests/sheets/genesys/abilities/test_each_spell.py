"""Each magic action, effect and implement, in play. `t` is the stage, and Tamsin is a caster.

Her attack deals 4 and her successes, and she has Knowledge 2.
"""

import pytest

from campaign.genesys.models import CatalogueEntry
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import SHIPPED
from sheets.genesys.models import Sheet
from tests.sheets.genesys.abilities.stage import Cases, lasting, struck_with
from tests.sheets.genesys.attacks.arena import injuries, statuses, wounds
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import (
    balance,
    build,
    hero,
    letters,
    refused,
    tap,
    vitals,
)
from tests.sheets.scum.play import fresh

case = Cases()


@case
def attack(t):
    check = t.cast("attack", faces="ss", difficulty=1)
    assert (check.pool, wounds(t.vex), vitals(t.tamsin)) == ("yyggp", [4], (0, 2))
    check = t.cast("attack", faces="sa aa aa")
    t.cannot_buy(check, "critical")
    t.attack(t.blade(), t.vex, "")
    assert "too close" in t.cannot_roll(t.spell("attack"))


@case
def augment(t):
    for _ in range(2):
        t.cast("augment", skill="divine", on=[t.idris], difficulty=2)
    assert t.letters("charm", t.idris) == "gggpp"


@case
def barrier(t):
    t.cast("barrier", faces="ss ss", difficulty=1)
    t.attack(t.gun(owner=t.vex), t.tamsin, "s")
    assert wounds(t.tamsin) == [7 - 2 - 3]


@case
def conjure(t):
    t.cast("conjure", wanted="weapon:sword", difficulty=1)
    t.attack(t.tamsin.items.get(), t.vex, "s")
    assert wounds(t.vex) == [5]
    tap(t.sam, "ongoing-end", t.tamsin.ongoing.get().id)
    assert not t.tamsin.items.exists()
    t.begin()
    t.cast("conjure", wanted=creature(t, "Imp", kind="minion"))
    assert [each.rolled_by.sheet.name for each in t.encounter.slots.all()] == [
        "Tamsin",
        "Imp",
        "Idris",
        "Vex",
    ]


@case
def curse(t):
    t.cast("curse", difficulty=2)
    assert t.letters("charm", t.vex) == "gpp"


@case
def dispel(t):
    t.cast("curse", on=[t.idris])
    t.cast("dispel", on=[t.idris], difficulty=3)
    assert t.letters("charm", t.idris) == "ggpp"


@case
def heal(t):
    t.set(t.idris, wounds=5, strain=1)
    check = t.cast("heal", skill="divine", on=[t.idris], faces="ss aa", difficulty=1)
    assert (vitals(t.idris), balance(check)) == ((3, 0), "a")


@case
def utility(t):
    assert (t.cast("utility").pool, vitals(t.tamsin)) == ("yyggp", (0, 2))


@case
def fire(t):
    bought(t, "fire", "burn")
    assert (statuses(t.vex), t.vex.statuses.get().amount) == ({"burning": 2}, 4)


@case
def range_(t):
    draft = t.spell("attack", "range", "range")
    assert (letters(draft), struck_with(t.roll(draft, "s")).range) == ("yyggppp", "long")
    assert build(t.spell("barrier", "range")).spell.ability.reach == "short"


@case
def blast(t):
    t.by_the_rulebook("blast")
    t.engage(t.vex, other := t.foe("Other"))
    bought(t, "blast", "blast")
    assert wounds(t.vex, other) == [3, 2 + 1 - 2]


@case
def ice(t):
    bought(t, "ice", "ensnare")
    assert statuses(t.vex) == {"immobilized": 2}


@case
def deadly(t):
    bought(t, "deadly", "critical", d100="1")
    assert injuries(t.vex) == ["Off-Balance"]


@case
def empowered_attack(t):
    other = t.foe("Other")
    check = t.cast("attack", "empowered-attack", "blast", faces="s aa", difficulty=4)
    t.buy(check, "blast")
    t.apply(check)
    assert wounds(t.vex, other, t.idris) == [8 + 1 - 2, 1, 0]


@case
def close_combat(t):
    t.engage(t.tamsin, t.vex)
    t.cast("attack", "close-combat", difficulty=2)
    assert wounds(t.vex) == [3]


@case
def holy(t):
    t.cast("attack", "holy", skill="divine", faces="ss s", difficulty=2)
    assert wounds(t.vex) == [4 + 6 - 2]


@case
def impact(t):
    check = t.cast("attack", "impact", faces="s aa aa", difficulty=2)
    for each in ("knockdown", "disorient"):
        t.buy(check, each)
    t.apply(check)
    assert statuses(t.vex) == {"prone": 0, "disoriented": 2}


@case
def lightning(t):
    check = t.roll(taps.choose(t.sam, t.spell("attack", "lightning"), auto_fire=1), "sa aa a")
    for each in ("stun", "auto-fire"):
        t.buy(check, each)
    t.apply(check)
    assert (check.pool.count("p"), vitals(t.vex)) == (3, (6, 2))


@case
def manipulative(t):
    t.engage(t.idris, t.vex)
    check = t.cast("attack", "manipulative", faces="sa", difficulty=2)
    t.extra(check, "range band")
    assert (t.encounter.fighters.get(sheet=t.vex).engagement, balance(check)) == (0, "")


@case
def non_lethal(t):
    t.cast("attack", "non-lethal", skill="primal", difficulty=2)
    assert vitals(t.vex) == (0, 3)


@case
def destructive(t):
    blade = t.blade(owner=t.vex)
    check = t.cast("attack", "destructive", faces="sa", difficulty=3)
    t.buy(check, "sunder", item=blade)
    t.apply(check)
    assert (wounds(t.vex), fresh(blade).condition) == ([5], 1)


@case
def poisonous(t):
    t.dice += [1] * 5
    t.cast("attack", "poisonous", difficulty=3)
    assert vitals(t.vex) == (3 + 2, 2)


@case
def additional_target(t):
    check = t.cast("barrier", "additional-target", on=[t.idris], faces="sa", difficulty=2)
    assert [lasting(each) for each in (t.tamsin, t.idris, t.vex)] == [["Barrier"], ["Barrier"], []]
    t.extra(check, "target", who=t.vex)
    assert lasting(t.vex) == ["Barrier"]


@case
def additional_target_harder(t):
    other = t.foe("Other")
    t.cast("curse", "additional-target-harder", on=[other], difficulty=4)
    assert [t.letters("charm", each) for each in (t.vex, other)] == ["gpp", "gpp"]


@case
def divine_health(t):
    t.cast("augment", "divine-health", skill="divine", difficulty=3)
    taps.damage(t.sam, t.tamsin, 17)
    assert not hero(t.tamsin).incapacitated
    tap(t.sam, "ongoing-end", t.tamsin.ongoing.get().id)
    assert hero(t.tamsin).incapacitated


@case
def haste(t):
    t.cast("augment", "haste", skill="primal", difficulty=3)
    t.begin()
    t.maneuver("move")
    t.maneuver("aim")
    assert (fresh(t.encounter).maneuvers, vitals(t.tamsin)) == (2, (0, 2))


@case
def primal_fury(t):
    t.cast("augment", "primal-fury", skill="primal", difficulty=3)
    check = t.attack(None, t.vex, "s")
    assert (wounds(t.vex), struck_with(check).crit) == ([3 + 2 + 1 - 2], 3)


@case
def swift(t):
    t.cast("augment", "swift", skill="primal", difficulty=3)
    t.attack(t.gun("Ensnare 2", owner=t.vex), t.tamsin, "s aa", "ensnare")
    assert hero(t.tamsin).statuses == {}


@case
def add_defense(t):
    t.give("heavy-robes")
    t.cast("barrier", "add-defense", difficulty=3)
    assert t.pool(t.gun(owner=t.vex), t.tamsin) == "ggpkk"


@case
def empowered_barrier(t):
    t.cast("barrier", "empowered-barrier", faces="ss s", difficulty=3)
    t.attack(t.gun(owner=t.vex), t.tamsin, "s")
    assert wounds(t.tamsin) == [7 - 3 - 3]


@case
def reflection(t):
    t.cast("barrier", "reflection", difficulty=3)
    t.train(t.vex, arcana=1)
    for faces, hurt in (("ss ss hh", 0), ("ss ss hh h", 6 - 2)):
        t.apply(t.cast("attack", who=t.vex, on=[t.tamsin], faces=faces))
        assert wounds(t.vex) == [hurt]


@case
def sanctuary(t):
    t.cast("barrier", "sanctuary", skill="divine", difficulty=3)
    assert "cannot engage them" in t.cannot_roll(t.aim(t.blade(owner=t.vex), t.tamsin))


@case
def additional_summon(t):
    check = t.cast(
        "conjure", "additional-summon", wanted=creature(t, "Imp", kind="minion"), faces="s aa", difficulty=2
    )
    t.extra(check, "one more")
    assert [each.name for each in Sheet.objects.filter(friendly=True)] == ["Imp", "Imp 2", "Imp 3"]


@case
def medium_summon(t):
    wolf = creature(t, "Wolf")
    assert "too much" in t.cannot_roll(t.spell("conjure", wanted=wolf))
    t.cast("conjure", "medium-summon", wanted=wolf, difficulty=2)
    assert lasting(Sheet.objects.get(friendly=True)) == ["Conjure"]


@case
def summon_ally(t):
    t.cast("conjure", "summon-ally", wanted=creature(t, "Imp", kind="minion"), difficulty=2)
    t.maneuver("command")
    assert "Tamsin commands Imp" in t.sam.sees("party")


@case
def grand_summon(t):
    bear = creature(t, "Bear", silhouette=3)
    assert "too much" in t.cannot_roll(t.spell("conjure", "medium-summon", wanted=bear))
    t.cast("conjure", "grand-summon", wanted=bear, difficulty=3)
    assert Sheet.objects.get(friendly=True).name == "Bear"


@case
def enervate(t):
    t.cast("curse", "enervate", difficulty=3)
    t.attack(t.gun("Stun Damage"), t.vex, "s")
    assert vitals(t.vex) == (0, 5 + 1)


@case
def misfortune(t):
    t.cast("curse", "misfortune", difficulty=3)
    assert t.answers(t.roll(t.start("charm", t.vex), "s")) == []
    check = taps.finish(t.gm, t.start("charm", t.vex, setback=1), "s - - -")
    assert (check.net.passed, t.answer(check).net.passed) == (True, False)


@case
def despair(t):
    t.cast("curse", "despair", skill="divine", difficulty=4)
    assert (hero(t.vex).wound_threshold.value, hero(t.vex).strain_threshold.value) == (38, 38)


@case
def doom(t):
    t.cast("curse", "doom", difficulty=4)
    check = t.answer(t.roll(t.start("charm", t.vex), "ss"), turn="1:ff")
    assert (check.net.successes, t.answers(check)) == (0, [])


@case
def paralyzed(t):
    t.cast("curse", "paralyzed", difficulty=5)
    assert "staggered" in build(t.start("charm", t.vex)).warnings[0]


@case
def restoration(t):
    for each in ("staggered", "disoriented"):
        tap(t.gm, "status-add", t.idris.pk, status=each, turns=2)
    check = t.roll(t.spell("heal", "restoration", skill="divine", on=[t.idris]), "s")
    t.land(check, picked=f"status-{t.idris.statuses.last().id}")
    assert (check.pool, statuses(t.idris)) == ("yyggpp", {"staggered": 2})


@case
def heal_critical(t):
    injury = taps.injure(t.priya, t.idris, "head-ringer")
    t.cast("heal", "heal-critical", skill="divine", on=[t.idris], difficulty=3)
    assert fresh(injury).healed


@case
def revive_incapacitated(t):
    t.set(t.idris, wounds=11)
    assert "incapacitated" in refused(t.sam, "aim", t.spell("heal", skill="divine").id, t.idris.pk, value=1)
    t.cast("heal", "revive-incapacitated", skill="divine", on=[t.idris], difficulty=3)
    assert (wounds(t.idris), hero(t.idris).incapacitated) == ([10], False)


@case
def resurrection(t):
    t.set(t.idris, wounds=20)
    t.gm.does("character-status", t.idris.pk, value="dead")
    t.cast("heal", "resurrection", skill="divine", faces="", difficulty=5)
    assert "nobody can try again" in t.cannot_roll(t.spell("heal", "resurrection", skill="divine"))
    t.gm.undoes()
    t.cast("heal", "resurrection", skill="divine")
    assert (fresh(t.idris.character).status, wounds(t.idris)) == ("active", [10])


@case
def druidic_circlet(t):
    t.give("druidic-circlet")
    t.begin()
    t.cast("conjure", "summon-ally", skill="primal", wanted=creature(t, "Imp", kind="minion"), difficulty=1)
    t.next_round()
    t.next_round()
    assert lasting(Sheet.objects.get(friendly=True)) == ["Conjure"]


@case
def holy_icon(t):
    t.give("holy-icon")
    t.set(t.idris, wounds=6)
    t.cast("attack", "holy", "fire", skill="divine", difficulty=2)
    t.cast("heal", skill="divine", on=[t.idris])
    assert wounds(t.idris) == [3]


@case
def magic_orb(t):
    t.give("magic-orb")
    t.cast("curse", "additional-target-harder", difficulty=2)
    t.cast("attack")
    assert wounds(t.vex) == [4 + 3 + 1 - 2]


@case
def magic_ring(t):
    ring = t.give("magic-ring", choices=["fire", "ice", "destructive"])
    check = t.cast("attack", "fire", "ice", "destructive", faces="ss s D D")
    assert letters(t.spell("attack", "fire", "ice", "destructive")) == "yyggr"
    refused(t.gm, "spend", check.entry_id, "spell-destroy-implement")
    t.apply(check)
    assert (wounds(t.vex), fresh(ring).condition) == ([4 + 2 + 1], 0)


@case
def magic_staff(t):
    t.give("magic-staff")
    assert letters(t.spell("attack", "range", "range")) == "yyggpp"
    t.cast("attack", "range", difficulty=1)
    assert wounds(t.vex) == [4 + 4 + 1 - 2]


@case
def magic_wand(t):
    t.give("magic-wand", choices=["ice"])
    t.cast("attack", "ice", "fire", difficulty=2)
    assert wounds(t.vex) == [4 + 3 + 1 - 2]


def creature(t, name, **stats):
    entry = Adversary(id=name.lower(), name=name, conjurable=True, **stats)
    CatalogueEntry.objects.create(
        campaign=t.gm.campaign, kind="adversary", key=entry.id, data=entry.model_dump(), offered=True
    )
    return f"adversary:{entry.id}"


def bought(t, effect, quality, **form):
    check = t.cast("attack", effect, faces="s aa", difficulty=2)
    t.buy(check, quality)
    t.apply(check, **form)


@pytest.mark.parametrize("part", case)
def test_spell(stage, part):
    stage.make_a_caster()
    case[part](stage)


def test_every_action_effect_and_implement_has_a_case():
    implements = (each for each in SHIPPED.items if each.implement)
    assert set(case) == {each.id for each in (*SHIPPED.action, *SHIPPED.effect, *implements)}
