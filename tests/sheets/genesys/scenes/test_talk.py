"""Social encounters. Tamsin (strain threshold 9) charms Vex, a nemesis with a strain threshold of 12."""

import pytest

from rules.genesys.spending import OPTIONS
from sheets.genesys.encounters.social import stance_of
from sheets.genesys.models import Encounter, Fighter, Learned
from tests.sheets.genesys.abilities.stage import Cases, lasting
from tests.sheets.genesys.encounters.table import told
from tests.sheets.genesys.play.taps import balance, hero, letters, refused, spend, tap, vitals, waiting
from tests.sheets.scum.play import fresh

VEXS = {
    "desire": "A crown",
    "fear": "Deep water",
    "strength": "Patience",
    "flaw": "Vanity",
    "goal": "To stall",
}
TAMSINS = {"desire": "A farm", "fear": "Debt", "strength": "Grit", "flaw": "Temper"}
case = Cases()


@pytest.fixture
def talk(stage):
    Encounter.objects.update(social=True, round=1)
    stage.set(stage.vex, strain_base=12, **VEXS)
    stage.set(**TAMSINS)
    stage.set(stage.idris, fear="Crowds")
    return stage


def say(t, faces, who=None, to=None):
    draft = t.start("charm", who)
    if to and draft.opponent_id != to.pk:
        tap(t.player(draft), "against", draft.id, value=to)
    return t.roll(draft, faces)


def next_round(t):
    t.next_turn()


def stance(sheet):
    return stance_of(Fighter.objects.get(sheet=sheet))


def known():
    return [each.text for each in Learned.objects.all()]


def test_a_pass_deals_1_and_1_a_success_past_soak_and_a_failure_costs_2(talk):
    assert say(talk, "ss s").pool == "ggpp"
    assert (vitals(talk.vex), vitals(talk.tamsin)) == ((0, 4), (0, 0))
    say(talk, "", talk.idris)
    assert (vitals(talk.vex), vitals(talk.idris)) == ((0, 4), (0, 2))


def test_everyone_speaks_once_a_round(talk):
    say(talk, "s")
    assert "had their say" in talk.cannot_roll(talk.start("charm"))
    next_round(talk)
    say(talk, "s")
    assert vitals(talk.vex) == (0, 4)


@pytest.mark.parametrize(
    ("strain", "result"),
    [(4, "holds firm"), (5, "will compromise"), (10, "will compromise"), (11, "gives in")],
)
def test_past_half_is_a_compromise_and_past_all_is_giving_in_unhurt(talk, strain, result):
    talk.set(talk.vex, strain=strain)
    say(talk, "s")
    assert (stance(talk.vex), hero(talk.vex).incapacitated) == (result, False)
    talk.sam.undoes()
    assert (vitals(talk.vex), Fighter.objects.get(sheet=talk.vex).pressure) == ((0, strain), 0)


def test_a_rival_counts_talk_against_wounds_and_keeps_none(talk):
    clerk = talk.foe("Clerk", kind="rival", wounds=4)
    say(talk, "ss ss", to=clerk)
    assert (stance(clerk), vitals(clerk)) == ("gives in", (0, 0))
    tap(talk.gm, "blows", talk.encounter.id)
    assert stance(clerk) == "holds firm"


def test_a_players_character_is_never_made_to_give_in(talk):
    talk.set(strain=8)
    say(talk, "ss", talk.vex, talk.tamsin)
    assert (stance(talk.tamsin), hero(talk.tamsin).incapacitated) == ("fails in their goal", False)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_crowd_sets_the_difficulty(talk, size):
    draft = talk.start("charm")
    tap(talk.sam, "crowd", draft.id, value=size)
    assert (talk.roll(draft, "s").pool, vitals(talk.vex)) == ("gg" + "p" * size, (0, 0))


@pytest.mark.parametrize(("which", "dice"), [("strength", 1), ("flaw", 1), ("desire", 2), ("fear", 2)])
def test_a_learned_motivation_is_played_on_or_gone_against(talk, which, dice):
    draft = talk.start("charm")
    assert "not been learned" in refused(talk.sam, "motive", draft.id, which, value=1)
    tap(talk.gm, "learned", talk.vex.pk, which, value=1)
    for way, pool in ((1, f"gg{'b' * dice}pp"), (-1, f"ggpp{'k' * dice}"), (0, "ggpp")):
        tap(talk.sam, "motive", draft.id, which, value=way)
        assert letters(draft) == pool


def test_a_motivation_that_is_stumbled_on_gives_its_dice_and_not_its_name(talk):
    draft = talk.start("charm")
    tap(talk.gm, "motive", draft.id, "fear", value=1)
    page = talk.sam.get("sheet", talk.tamsin.pk).text
    assert (letters(draft), "on their Fear" in page) == ("ggbbpp", False)
    talk.roll(draft, "s")
    assert "Fear" not in talk.sam.sees("history")


def test_a_motivation_that_was_never_written_is_rolled_as_it_is_learned(talk):
    talk.set(talk.vex, fear="")
    talk.dice.append(1)
    spend(talk.sam, say(talk, "aa a"), "learn-fear")
    assert known() == [fresh(talk.vex).fear] != [""]


def test_the_combat_options_are_not_on_offer_and_the_social_ones_are_not_in_a_fight(talk):
    assert refused(talk.sam, "spend", say(talk, "aa aa").entry_id, "free-maneuver")
    tap(talk.gm, "blows", talk.encounter.id)
    assert refused(talk.sam, "spend", say(talk, "aa aa").entry_id, "learn-fear")


def reveals(text, **form):
    def check(t):
        t.spend(**form)
        assert known() == [text]
        assert text in t.priya.sees("history")

    return check


def queues(whose, pool, **form):
    def check(t):
        sheet = getattr(t, whose)
        t.spend(who=sheet)
        assert t.letters("vigilance" if whose == "vex" else "stealth", sheet) == pool

    return check


def tells(t):
    t.spend(story="A seal on the desk")
    assert "A seal on the desk" in told(t.sam)


for which in VEXS:
    case[f"learn-{which}"] = reveals(VEXS[which])
for which in TAMSINS:
    case[f"give-away-{which}"] = reveals(TAMSINS[which])
case |= dict.fromkeys(("notice", "decisive-turn", "story-advantage", "story-threat", "story-despair"), tells)
case["setback-target"] = queues("vex", "ggppk")
case["boost-target"] = queues("vex", "ggbpp")
case["upgrade-target-difficulty"] = queues("vex", "ggrp")
case["boost-ally"] = queues("idris", "gbpp")
case["setback-ally"] = queues("idris", "gppk")
case["upgrade-ally"] = queues("idris", "ypp")
case["upgrade-ally-difficulty"] = queues("idris", "grp")


@case
def heal_strain(t):
    t.set(strain=3)
    t.spend()
    assert vitals(t.tamsin) == (0, 2)


@case
def suffer_strain(t):
    t.spend()
    assert vitals(t.tamsin) == (0, 1)


@case
def boost_next_ally(t):
    t.spend()
    assert (len(waiting()), t.letters("stealth", t.idris)) == (1, "gbpp")


@case
def hide_goal(t):
    t.spend()
    assert refused(t.gm, "spend", say(t, "aa a", t.vex, t.tamsin).entry_id, "learn-goal")


@case
def critical_remark(t):
    before = fresh(t.vex).strain
    t.spend()
    assert fresh(t.vex).strain == before + 5


@case
def learn_any(t):
    aide = t.foe("Aide", flaw="Drink")
    reveals("Drink", who=aide, which="flaw")(t)


@case
def sidetracked(t):
    t.spend()
    assert lasting(t.tamsin) == ["Sidetracked"]


@case
def give_away_goal(t):
    t.spend()
    assert "Tamsin's true goal comes out" in told(t.gm)


@case
def give_away_ally(t):
    reveals("Crowds", who=t.idris, which="fear")(t)


@case
def false_motivation(t):
    reveals("Spiders", which="fear", story="Spiders")(t)
    seen = t.sam.sees("history") + t.sam.sees("sheet", t.tamsin.pk)
    assert "false" not in seen.lower()
    assert "Deep water" not in seen


@case
def lose_round(t):
    t.spend()
    next_round(t)
    assert "had their say" in t.cannot_roll(t.start("charm"))
    next_round(t)
    assert say(t, "s").net.passed


COSTS = {
    "a": ("heal-strain", "boost-next-ally", "notice", "story-advantage"),
    "aa": ("learn-strength", "learn-flaw", "setback-target", "boost-ally"),
    "aaa": ("learn-desire", "learn-fear", "hide-goal", "learn-goal"),
    "aaaa": ("critical-remark",),
    "T": ("learn-any", "upgrade-target-difficulty", "upgrade-ally", "decisive-turn"),
    "h": ("suffer-strain", "sidetracked", "story-threat"),
    "hh": ("give-away-strength", "give-away-flaw", "boost-target", "setback-ally"),
    "hhh": ("give-away-desire", "give-away-fear", "give-away-goal"),
    "D": ("give-away-ally", "false-motivation", "upgrade-ally-difficulty", "lose-round", "story-despair"),
}
COST_OF = {key: cost for cost, keys in COSTS.items() for key in keys}


@pytest.mark.parametrize("key", COST_OF, ids=lambda key: f"{OPTIONS[key].name} ({COST_OF[key]})")
def test_a_social_option_costs_its_symbols_and_does_what_it_says(talk, key):
    cost = COST_OF[key]
    check = say(talk, " ".join(("ss", *cost)))
    spender = talk.gm if cost[0] in "hD" else talk.sam
    talk.spend = lambda **form: spend(spender, check, key, **form)
    assert spender.get("genesys-option", check.entry_id, key).status_code == 200
    case[key](talk)
    assert balance(check) == ""


def test_every_social_option_has_a_case():
    assert set(COST_OF) == {key for key, each in OPTIONS.items() if each.social or each.task == "talk"}
