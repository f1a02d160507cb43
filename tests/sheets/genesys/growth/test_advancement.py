import pytest

from tests.sheets.genesys.growth.helpers import hero, ledger, now, ranks, send, talents


def steps(route, person, sheet, *values):
    for value in values:
        person.does(route, sheet.pk, value=value, page=f"advance:{sheet.pk}")
    return person.last_entry()


def buy(*args):
    return steps("genesys-buy", *args)


def refund(*args):
    return steps("genesys-refund", *args)


def test_each_purchase_and_refund_is_a_line_in_the_ledger(sam, ash):
    buy(sam, ash, "skill:athletics", "skill:athletics", "skill:charm", "talent:grit")
    refund(sam, ash, "skill:athletics", "talent:grit")
    assert ledger(ash) == [100, -10, -15, -10, -5, 15, 5]
    assert (ranks(ash), talents(ash)) == ({"athletics": 2, "charm": 1}, [])


def test_a_refund_gives_back_what_was_paid_even_if_the_price_has_changed(sam, ash):
    buy(sam, ash, "skill:charm")
    sam.does("genesys-career", ash.pk, "charm", value=1)
    refund(sam, ash, "skill:charm")
    buy(sam, ash, "skill:charm")
    assert ledger(ash) == [100, -10, 10, -5]


def test_a_free_rank_is_never_refunded(sam, ash):
    buy(sam, ash, "skill:athletics")
    refund(sam, ash, "skill:athletics")
    assert "No XP was spent" in sam.is_refused("genesys-refund", ash.pk, value="skill:athletics")


def test_creation_fixes_characteristics_but_its_skills_can_be_refunded(sam):
    bought = ("characteristic:brawn", "skill:brawl")
    made = now(sam.makes(name="Ash", archetype="laborer", career="soldier", bought=bought))
    for route in ("genesys-buy", "genesys-refund"):
        sam.is_refused(route, made.pk, value="characteristic:brawn")
    refund(sam, made, "skill:brawl")
    assert ledger(made) == [100, -40, -5, 5]


def test_the_pyramid_holds_when_buying_refunding_and_undoing(sam, ash):
    grit = buy(sam, ash, "talent:grit")
    sam.is_refused("genesys-buy", ash.pk, value="talent:berserk")
    buy(sam, ash, "talent:swift", "talent:berserk")
    sam.is_refused("genesys-refund", ash.pk, value="talent:grit")
    sam.is_refused("undo", grit.id)
    assert talents(ash) == ["grit", "swift", "berserk"]


def test_undoing_a_refund_cannot_topple_the_pyramid(sam, ash):
    buy(sam, ash, "talent:grit", "talent:swift", "talent:berserk")
    upper, lower = refund(sam, ash, "talent:berserk"), refund(sam, ash, "talent:swift")
    sam.is_refused("undo", upper.id)
    sam.undoes(lower)
    sam.undoes(upper)
    assert (talents(ash), ledger(ash)) == (["grit", "swift", "berserk"], [100, -5, -5, -10])


def test_undoing_a_refund_cannot_double_a_talent_that_was_bought_again(sam, ash):
    buy(sam, ash, "talent:swift")
    refunded = refund(sam, ash, "talent:swift")
    buy(sam, ash, "talent:swift")
    sam.is_refused("undo", refunded.id)
    assert talents(ash) == ["swift"]


def test_dedication_raises_brawn_and_soak_but_no_threshold(gm, sam, ash):
    gm.does("genesys-award", character=ash.pk, amount=100)
    tiers = [
        "swift parry durable grit surgeon",
        "parry durable grit surgeon",
        "parry durable grit",
        "parry durable",
    ]
    buy(sam, ash, *(f"talent:{key}" for tier in tiers for key in tier.split()), "talent:dedication:brawn")
    assert (hero(ash).rating("brawn"), hero(ash).soak.value, hero(ash).wound_threshold.value) == (4, 4, 15)
    assert now(ash).xp == 200 - 25 - 40 - 45 - 40 - 25
    refund(sam, ash, "talent:dedication")
    assert (hero(ash).rating("brawn"), now(ash).xp) == (3, 50)


def test_an_award_reaches_those_ticked_and_notes_the_session(gm, priya, ash):
    absent = priya.makes(name="Oke", archetype="laborer", career="healer")
    gm.does("genesys-time", value="session")
    gm.does("genesys-award", character=[ash.pk], amount=15, why="The bridge")
    assert (ledger(ash), now(absent).xp) == ([100, 15], 100)
    assert ash.ledger.values_list("text", "session").last() == ("The bridge", 1)
    gm.is_refused("genesys-award", amount=15)


def test_an_award_cannot_be_undone_while_it_is_spent(gm, sam, ash):
    sam.does("genesys-number", ash.pk, "xp", value=0)
    sam.is_refused("genesys-buy", ash.pk, value="skill:brawl")
    gm.does("genesys-award", character=ash.pk, amount=5)
    award, purchase = gm.last_entry(), buy(sam, ash, "skill:brawl")
    gm.is_refused("undo", award.id)
    sam.undoes(purchase)
    gm.undoes(award)
    assert (ledger(ash), ranks(ash)) == ([100, -100], {"athletics": 1})


@pytest.mark.parametrize("older", [False, True])
def test_a_refund_after_a_rank_was_lowered_by_hand_gives_what_that_rank_cost(sam, ash, older):
    buy(sam, ash, *["skill:brawl"] * 4)
    if older:  # from before a line kept its rank
        ash.ledger.update(level=0)
    sam.does("genesys-ranks", ash.pk, "brawl", value=1)
    refund(sam, ash, "skill:brawl")
    assert ledger(ash) == [100, -5, -10, -15, -20, 5]


@pytest.mark.parametrize("by_hand", [1, 3])
def test_a_rank_that_cost_nothing_is_not_refunded_for_the_price_of_another(sam, ash, by_hand):
    buy(sam, ash, "skill:athletics")
    sam.does("genesys-ranks", ash.pk, "athletics", value=by_hand)
    assert f"Athletics {by_hand}" in sam.is_refused("genesys-refund", ash.pk, value="skill:athletics")


def test_a_talent_that_nothing_rests_on_is_undone_whatever_was_bought_since(sam, ash):
    grit = buy(sam, ash, "talent:grit")
    buy(sam, ash, "talent:swift", "skill:cool")
    sam.undoes(grit)
    assert (talents(ash), ledger(ash)) == (["swift"], [100, -5, -10])


def test_a_rank_given_by_hand_is_not_undone_from_under_the_next(sam, ash):
    buy(sam, ash, "talent:swift", "talent:parry")
    send(sam, "genesys-talent-add", ash.pk, key="grit")
    given = sam.last_entry()
    buy(sam, ash, "talent:grit")
    assert "Grit 2" in sam.is_refused("undo", given.id)


def test_a_purchase_is_not_undone_from_under_its_refund(sam, ash):
    bought = buy(sam, ash, "talent:grit")
    refund(sam, ash, "talent:grit")
    assert "Refunded Grit" in sam.is_refused("undo", bought.id)


def test_a_career_mark_is_not_undone_from_under_the_price_that_it_gave(sam, ash):
    sam.does("genesys-career", ash.pk, "charm", value=1)
    marked = sam.last_entry()
    buy(sam, ash, "skill:charm")
    assert "Charm 1" in sam.is_refused("undo", marked.id)


def test_a_redo_cannot_topple_the_pyramid(sam, ash):
    buy(sam, ash, "talent:grit", "talent:swift")
    berserk = buy(sam, ash, "talent:berserk")
    sam.undoes()
    buy(sam, ash, "talent:heightened-awareness")
    assert "Undo “Ash: Heightened Awareness" in sam.is_refused("redo", berserk.id)


def test_an_undo_cannot_topple_the_pyramid(sam, ash):
    swift = buy(sam, ash, "talent:grit", "talent:swift")
    buy(sam, ash, "talent:berserk")
    assert "fewer than tier 1. Undo “Ash: Berserk" in sam.is_refused("undo", swift.id)
