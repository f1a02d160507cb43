from dataclasses import replace

import pytest

from rules.genesys.abilities import HeroTalent
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Talent
from rules.genesys.growth import Growth, XpStep
from rules.layers import Amendment
from rules.refusal import Refused

CATALOGUE = Catalogue("fantasy")
# Six at tier 1, then five, four, three and one: there is room for one more at tier 5.
TALL = {"grit": 4, "toughened": 4, "durable": 4, "parry": 3, "surgeon": 2, "swift": 1}


def veteran(talents=None, *, dedicated=(), **more):
    """Has 2 in every characteristic, and Cool in their career. `talents` gives the ranks of each."""
    learned = [
        HeroTalent(CATALOGUE.get(Talent, key), ("",) * ranks) for key, ranks in (talents or {}).items()
    ]
    learned += [HeroTalent(CATALOGUE.get(Talent, "dedication"), dedicated)] * bool(dedicated)
    growth = Growth(
        catalogue=CATALOGUE,
        characteristics=dict.fromkeys(Characteristic, 2),
        ranks={},
        career_skills=frozenset({"cool"}),
        talents=tuple(learned),
        xp=500,
        refundable=frozenset(("talent", each.talent.id) for each in learned),
        creating=False,
    )
    return replace(growth, **more)


def objection(growth, text):
    return growth.objection(XpStep.read(text))


@pytest.mark.parametrize(
    ("buy", "first", "prices"),
    [
        ("characteristic:brawn", 2, [20, 30, 40, 50]),
        ("skill:cool", 1, [5, 10, 15, 20, 25]),
        ("skill:charm", 1, [10, 15, 20, 25, 30]),
        ("talent:grit", 1, [5, 10, 15, 20, 25, 25]),
        ("talent:dodge", 1, [15, 20, 25, 25]),
        ("talent:dedication", 1, [25, 25]),
    ],
)
def test_each_step_has_the_books_price(buy, first, prices):
    assert [veteran().price(XpStep.read(buy), first + step) for step in range(len(prices))] == prices


def test_xp_can_be_spent_to_the_last_point_and_no_further():
    assert objection(veteran(xp=5), "skill:cool") == ""
    assert "costs 5 XP" in objection(veteran(xp=4), "skill:cool")


@pytest.mark.parametrize(("creating", "most"), [(True, 2), (False, 5)])
def test_a_skill_stops_at_two_at_creation_and_at_five_later(creating, most):
    assert objection(veteran(ranks={"cool": most - 1}, creating=creating), "skill:cool") == ""
    assert "the most" in objection(veteran(ranks={"cool": most}, creating=creating), "skill:cool")


def test_a_characteristic_is_bought_only_at_creation_and_only_to_five():
    assert "only at creation" in objection(veteran(), "characteristic:brawn")
    assert objection(veteran(creating=True, characteristics={"brawn": 4}), "characteristic:brawn") == ""
    assert "already at 5" in objection(
        veteran(creating=True, characteristics={"brawn": 5}), "characteristic:brawn"
    )


@pytest.mark.parametrize(
    ("talents", "buy", "allowed"),
    [
        ({}, "berserk", False),
        ({"swift": 1}, "berserk", False),
        ({"swift": 1, "grit": 1}, "berserk", True),
        ({"swift": 1, "grit": 1}, "grit", True),
        ({"grit": 1}, "grit", False),
        ({"swift": 1, "grit": 2}, "berserk", False),
        ({"swift": 1, "grit": 2, "parry": 1}, "berserk", True),
        ({"swift": 1, "grit": 2, "parry": 1}, "dodge", False),
        ({"swift": 1, "grit": 2, "parry": 2}, "dodge", True),
    ],
)
def test_each_tier_must_hold_fewer_talents_than_the_one_below(talents, buy, allowed):
    assert (objection(veteran(talents), f"talent:{buy}") == "") == allowed


def test_a_refund_may_not_topple_the_pyramid():
    swift = XpStep("talent", "swift")
    veteran({"swift": 1, "grit": 2, "parry": 1}).check_refund(swift)
    with pytest.raises(Refused, match="Tier 1 must hold more"):
        veteran({"swift": 1, "grit": 2}).check_refund(swift)


def test_a_ranked_talent_is_refunded_from_its_top_rank():
    growth = veteran({"swift": 1, "grit": 3, "parry": 2})
    growth.check_refund(XpStep("talent", "grit"))
    with pytest.raises(Refused, match="Tier 2 must hold more"):
        growth.check_refund(XpStep("talent", "parry"))


def test_each_rank_sits_a_tier_higher_up_to_the_fifth():
    assert dict(veteran({"dodge": 4}).tier_counts) == {1: 0, 2: 0, 3: 1, 4: 1, 5: 2}


def test_a_tier_offers_next_ranks_but_no_unranked_talent_twice():
    growth = veteran({"swift": 1, "grit": 1})
    first, second = ({each.id for each in growth.talents_for(tier)} for tier in (1, 2))
    assert (first & {"swift", "grit", "parry"}, second & {"swift", "grit", "parry"}) == ({"parry"}, {"grit"})
    assert "only once" in objection(growth, "talent:swift")


def test_dedication_raises_a_different_characteristic_each_time_and_none_past_five():
    growth = veteran(TALL, dedicated=("brawn",), characteristics={"brawn": 3, "agility": 5, "cunning": 4})
    assert objection(growth, "talent:dedication:cunning") == ""
    assert "different" in objection(growth, "talent:dedication:brawn")
    assert "already at 5" in objection(growth, "talent:dedication:agility")
    assert "choose" in objection(growth, "talent:dedication")
    assert "nothing to choose" in objection(growth, "talent:forager:brawn")


def test_what_the_campaign_does_not_offer_cannot_be_bought():
    growth = veteran(catalogue=Catalogue("fantasy", amendments=[Amendment("talent", "grit", offered=False)]))
    for buy in ("talent:grit", "skill:computers", "skill:arcana"):
        assert "does not offer" in objection(growth, buy)


def test_a_skill_that_the_campaign_has_dropped_stays_open_to_those_who_have_it():
    assert objection(veteran(ranks={"computers": 1}), "skill:computers") == ""
    assert objection(veteran(career_skills=frozenset({"computers"})), "skill:computers") == ""


@pytest.mark.parametrize(
    "text",
    ["", "luck:1", "skill:", "characteristic", "characteristic:luck", "skill:cool:brawn", "talent:grit:luck"],
)
def test_nonsense_buys_nothing(text):
    with pytest.raises(Refused):
        veteran(creating=True).check_buying(XpStep.read(text))
