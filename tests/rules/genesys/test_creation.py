import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import ScriptedDice
from rules.genesys.attack import shortfalls
from rules.genesys.catalogue import Catalogue
from rules.genesys.creation import CharacterChoices, Creation
from rules.genesys.effects import Characteristic
from rules.genesys.entries import SETTINGS, Archetype, Career, Gear
from rules.genesys.surprise import ready_made, roll_motivation, surprise
from rules.layers import Amendment
from rules.refusal import Refused

FANTASY = Catalogue("fantasy")


def after(*steps, start=None):
    """A Laborer Soldier, after steps written as "field=value"."""
    creation = start or Creation(CharacterChoices(archetype="laborer", career="soldier"), FANTASY)
    for step in steps:
        creation = creation.then(*step.split("="))
    return creation


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def test_free_ranks_cost_nothing_and_count_toward_the_cap_of_two():
    creation = after("career_rank=athletics")
    assert (creation.growth.ranks["athletics"], creation.growth.xp) == (2, 100)
    with pytest.raises(Refused, match="rank 2"):
        creation.decide("buy", "skill:athletics")


def test_a_career_gives_four_free_ranks_and_one_can_be_moved():
    creation = after(*(f"career_rank={key}" for key in ("brawl", "ranged", "survival", "coercion")))
    with pytest.raises(Refused, match="4 free ranks"):
        creation.decide("career_rank", "vigilance")
    moved = after("career_rank=brawl", "career_rank=vigilance", start=creation)
    assert moved.career_ranks == ["ranged", "survival", "coercion", "vigilance"]


def test_an_average_human_places_two_free_ranks_outside_the_career():
    creation = after("archetype=average-human", "archetype_rank=charm", "archetype_rank=cool")
    assert (dict(creation.growth.ranks), creation.growth.xp) == ({"charm": 1, "cool": 1}, 110)
    with pytest.raises(Refused, match="2 free ranks"):
        creation.decide("archetype_rank", "stealth")


@pytest.mark.parametrize(
    "steps",
    [
        "career_rank=charm",
        "archetype_rank=charm",
        "archetype=average-human archetype_rank=brawl",
        "career=hacker",
        "career=wizard",
        "add_item=light-pistol",
        "add_item=chainmail",
        "refund=skill:athletics",
        "refund=characteristic:brawn",
        "bought=skill:cool",
    ],
)
def test_a_choice_that_the_rules_or_the_setting_forbid_is_refused(steps):
    *first, last = steps.split()
    creation = after(*first)
    with pytest.raises(Refused):
        after(last, start=creation)


def test_the_balance_follows_purchases_and_refunds():
    creation = after("buy=characteristic:brawn", "buy=skill:charm", "buy=skill:charm", "buy=talent:grit")
    assert [price for _, _, price in creation.purchases] == [40, 10, 15, 5]
    assert creation.growth.xp == 30
    assert after("refund=skill:charm", start=creation).growth.xp == 45


def test_thresholds_take_brawn_and_willpower_as_bought():
    hero = after("buy=characteristic:brawn", "buy=characteristic:willpower", "buy=talent:toughened").hero
    assert (hero.wound_base, hero.strain_base, hero.wound_threshold.value) == (12 + 4, 8 + 2, 12 + 4 + 2)


def test_a_change_of_career_reprices_what_was_bought_and_going_back_loses_nothing():
    soldier = after("career_rank=brawl", "buy=skill:survival")
    leader = after("career=leader", start=soldier)
    assert (soldier.growth.xp, leader.growth.xp, leader.career_ranks) == (95, 90, [])
    assert after("career=soldier", start=leader).growth == soldier.growth


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ("buy=skill:athletics career_rank=athletics", "Athletics"),
        (
            "buy=characteristic:intellect " * 2 + "buy=characteristic:agility archetype=intellectual",
            "10 XP more",
        ),
    ],
)
def test_a_later_choice_that_breaks_an_earlier_one_is_a_problem_to_mend(steps, problem):
    assert problem in after(*steps.split()).problems["xp"]


def test_shopping_has_500_to_spend_and_the_first_armor_is_worn():
    creation = after("add_item=leather-armor", "add_item=heavy-jacket", "add_item=sword", "add_item=sword")
    assert (creation.money, [item.carry for item in creation.belongings]) == (
        0,
        ["worn", "carried", "carried"],
    )
    with pytest.raises(Refused, match="0 left"):
        creation.decide("add_item", "torch")
    assert after("drop_item=sword", "drop_item=rope", start=creation).money == 200


def test_a_motivation_is_rolled_on_a_d10():
    assert roll_motivation(after(), "fear", ScriptedDice([3])).choices.fear == "Death"


def test_surprise_says_so_when_there_is_no_archetype_to_pick():
    none = [Amendment("archetype", each.id, offered=False) for each in FANTASY.all(Archetype)]
    with pytest.raises(Refused, match="offers no archetype"):
        surprise(Creation(CharacterChoices(), Catalogue("fantasy", amendments=none)), SeededDice(1))


def test_surprise_keeps_purchases_that_are_over_budget_and_leaves_the_fault_to_mend():
    bought = tuple(f"characteristic:{each}" for each in ("brawn", "agility", "cunning", "intellect"))
    draft = CharacterChoices(archetype="laborer", career="soldier", bought=bought, cart={"sword": 9})
    done = Creation(surprise(Creation(draft, FANTASY), SeededDice(1)), FANTASY)
    assert (done.choices.bought, done.choices.cart) == (bought, {"sword": 9})
    assert set(done.problems) == {"xp", "shopping"}


def test_a_free_rank_is_sent_as_wanted_so_that_a_second_tap_does_not_take_it_back():
    assert after("career_rank=brawl:1", "career_rank=brawl:1").career_ranks == ["brawl"]
    assert after("career_rank=brawl", "career_rank=brawl:0", "career_rank=brawl:0").career_ranks == []


def taps(catalogue):
    skills = [each.id for each in catalogue.skills]
    buys = [f"characteristic:{each}" for each in Characteristic] + ["talent:grit", "talent:swift"]
    options = {
        "archetype": [each.id for each in catalogue.offered(Archetype)],
        "career": [each.id for each in catalogue.offered(Career)],
        "career_rank": skills,
        "archetype_rank": skills,
        "buy": buys * 4 + [f"skill:{key}" for key in skills],
        "refund": buys,
        "add_item": [each.id for each in catalogue.offered(Gear)],
        "name": ["Ash"],
    }
    one = st.one_of(st.tuples(st.just(field), st.sampled_from(values)) for field, values in options.items())
    return st.lists(one, max_size=40)


@pytest.mark.parametrize("setting", SETTINGS)
@settings(max_examples=20)
@given(data=st.data(), magic=st.booleans(), seed=st.integers(0, 999))
def test_surprise_finishes_any_draft_legally_and_keeps_who_they_are(setting, data, magic, seed):
    catalogue = Catalogue(setting, magic=magic)
    draft = Creation(CharacterChoices(), catalogue)
    for tap in data.draw(taps(catalogue)):
        with contextlib.suppress(Refused):
            draft = draft.then(*tap)
    done = Creation(surprise(draft, SeededDice(seed)), catalogue)
    assert set(done.problems) <= {"xp"} & set(draft.problems)
    assert done.choices.bought[: len(draft.choices.bought)] == draft.choices.bought
    if not done.problems:
        assert min(done.growth.xp, done.money) >= 0
        assert max(done.growth.ranks.values()) <= 2
        assert max(done.growth.characteristics.values()) <= 5
    assert len(done.career_ranks) == (6 if done.choices.archetype == "robot" else 4)
    assert set(done.growth.ranks) <= {each.id for each in catalogue.skills}
    for field in ("archetype", "career", "name"):
        assert getattr(draft.choices, field) in ("", getattr(done.choices, field))


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_ready_made_character_is_legal_and_can_use_their_weapon_and_their_magic(setting):
    catalogue = Catalogue(setting, magic=True)
    for seed, career in enumerate(catalogue.offered(Career) * 3):
        made = Creation(
            ready_made(Creation(CharacterChoices(), catalogue), career.id, SeededDice(seed)), catalogue
        )
        weapons = [each.gear for each in made.belongings if each.gear.kind == "weapon"]
        assert (made.problems, len(weapons), list(shortfalls(made.hero, weapons[0]))) == ({}, 1, [])
        assert {"arcana", "divine", "primal"} & set(career.skills) <= set(made.career_ranks)
