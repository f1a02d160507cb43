import pytest

from tests.sheets.genesys.growth.helpers import hero, ledger, now, ranks, send, talents


@pytest.fixture
def edits(sam, ash):
    return lambda route, *args, **form: sam.does(route, ash.pk, *args, page=f"edit:{ash.pk}", **form)


def test_a_characteristic_goes_to_six_by_hand_and_leaves_the_threshold_alone(sam, ash, edits):
    edits("genesys-number", "brawn", value=6)
    assert (hero(ash).soak.value, hero(ash).wound_threshold.value) == (6, 15)
    for value in (0, 7):
        sam.is_refused("genesys-number", ash.pk, "brawn", value=value)


def test_thresholds_soak_defense_and_carrying_can_be_adjusted(ash, edits):
    numbers = {
        "wound_base": 20,
        "soak_adjustment": -1,
        "ranged_defense_adjustment": 2,
        "encumbrance_threshold_adjustment": 3,
    }
    for field, value in numbers.items():
        edits("genesys-number", field, value=value)
    made = hero(ash)
    totals = (made.wound_threshold, made.soak, made.defense(melee=False), made.encumbrance_threshold)
    assert [each.value for each in totals] == [20, 2, 2, 11]


@pytest.mark.parametrize(("page", "due"), [("sheet", 1), ("edit", 0)])
def test_wounds_past_the_threshold_bring_an_injury_except_in_edit_mode(sam, ash, page, due):
    sam.does("genesys-number", ash.pk, "wounds", value=16, page=f"{page}:{ash.pk}")
    assert (now(ash).wounds, now(ash).injuries_due) == (16, due)


def test_xp_set_by_hand_goes_through_the_ledger(ash, edits):
    edits("genesys-number", "xp", value=70)
    assert ledger(ash) == [100, -30]


def test_ranks_and_talents_by_hand_ignore_xp_and_the_pyramid_and_earn_no_refund(sam, ash, edits):
    edits("genesys-ranks", "stealth", value=5)
    send(sam, "genesys-talent-add", ash.pk, key="dedication", choice="agility")
    assert (ranks(ash)["stealth"], hero(ash).rating("agility"), ledger(ash)) == (5, 3, [100])
    for value in ("skill:stealth", "talent:dedication"):
        sam.is_refused("genesys-refund", ash.pk, value=value)


def test_only_a_ranked_talent_is_added_twice_and_it_goes_a_rank_at_a_time(sam, ash, edits):
    answers = [send(sam, "genesys-talent-add", ash.pk, key=key) for key in ("grit", "grit", "swift", "swift")]
    assert [each.status_code for each in answers] == [200, 200, 200, 422]
    edits("genesys-talent-remove", "grit")
    assert talents(ash) == ["grit", "swift"]


def test_texts_and_the_archetypes_ability_can_be_changed(ash, edits):
    edits("genesys-text", "career", value="Deserter")
    edits("genesys-power", value="")
    assert (now(ash).career, now(ash).power) == ("Deserter", "")


@pytest.mark.parametrize(
    ("typed", "money"),
    [("+250", 750), ("−40", 460), ("-40", 460), ("1,250", 1250), (" + 1,000 ", 1500), ("7", 7), ("-500", 0)],
)
def test_money_is_set_or_with_a_sign_added_to(sam, ash, typed, money):
    sam.does("genesys-number", ash.pk, "money", value=typed)
    assert now(ash).money == money


@pytest.mark.parametrize(
    ("typed", "reason"), [("-501", "Ash has only 500"), ("1,25", "+250"), ("12.5", "+250"), ("+-5", "+250")]
)
def test_money_that_cannot_be_read_or_paid_is_refused(sam, ash, typed, reason):
    assert reason in sam.is_refused("genesys-number", ash.pk, "money", value=typed)


def test_quick_taps_on_a_skills_ranks_all_count(sam, ash):
    for _ in range(6):
        sam.does("genesys-ranks", ash.pk, "cool", value=1, by=1)
    assert ash.skills.get(key="cool").ranks == 5


def test_career_skills_follow_a_change_of_career(sam, ash):
    def marked():
        return {row.key for row in ash.skills.filter(career=True)}

    soldier = marked()
    sam.does("genesys-career", ash.pk, "stealth", value=1)
    sam.does("genesys-text", ash.pk, "career", value="healer")
    healer = {"cool", "discipline", "knowledge", "medicine", "melee-light", "resilience", "survival"}
    assert marked() == {*healer, "vigilance", "stealth"}
    assert ash.skills.get(key="athletics").ranks == 1
    sam.undoes()
    assert (now(ash).career, marked()) == ("Soldier", {*soldier, "stealth"})
    sam.does("genesys-text", ash.pk, "career", value="Sellsword")
    assert (now(ash).career, marked()) == ("Sellsword", {*soldier, "stealth"})
