import pytest

from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import SETTINGS, Archetype, Career, Gear, Skill, Talent
from rules.layers import Amendment
from rules.refusal import Refused


def ids(entries):
    return {each.id for each in entries}


def named(text):
    return set(text.split())


EVERYWHERE = named(
    "athletics cool coordination discipline mechanics medicine operating perception resilience skulduggery "
    "stealth streetwise survival vigilance charm coercion deception leadership negotiation knowledge brawl"
)
NOT_FANTASY = "driving piloting melee ranged-light ranged-heavy gunnery"
CAREERS = named("entertainer explorer healer leader scoundrel socialite soldier tradesperson")
FANTASY = Catalogue("fantasy")


@pytest.mark.parametrize(
    ("setting", "skills", "careers", "weapons"),
    [
        ("fantasy", "alchemy riding melee-light melee-heavy ranged", "knight", 12),
        ("steampunk", f"alchemy riding {NOT_FANTASY}", "mad-scientist", 11),
        ("weird-war", f"alchemy {NOT_FANTASY}", "mad-scientist fighter-pilot", 9),
        ("modern", f"computers {NOT_FANTASY}", "fighter-pilot", 14),
        ("science-fiction", f"computers {NOT_FANTASY}", "fighter-pilot hacker starship-captain", 10),
        (
            "space-opera",
            f"astrocartography computers {NOT_FANTASY}",
            "fighter-pilot hacker starship-captain",
            15,
        ),
    ],
)
def test_each_setting_has_its_own_skills_careers_and_weapons(setting, skills, careers, weapons):
    catalogue = Catalogue(setting)
    assert ids(catalogue.skills) == EVERYWHERE | named(skills)
    assert ids(catalogue.offered(Career)) == CAREERS | named(careers)
    assert sum(each.kind == "weapon" for each in catalogue.offered(Gear)) == weapons
    assert named("knife heavy-jacket backpack painkiller first-aid-kit") <= ids(catalogue.offered(Gear))


def test_magic_adds_three_skills_and_three_careers():
    magic = Catalogue("fantasy", magic=True)
    added = {each.id: each.characteristic for each in magic.skills if each not in FANTASY.skills}
    assert added == {"arcana": "intellect", "divine": "willpower", "primal": "cunning"}
    assert ids(magic.offered(Career)) - ids(FANTASY.offered(Career)) == named("priest druid wizard")


@pytest.mark.parametrize("setting", SETTINGS)
def test_careers_and_weapons_name_only_skills_that_the_setting_has(setting):
    catalogue = Catalogue(setting, magic=True)
    skills = ids(catalogue.skills)
    assert {len(skills & set(career.skills)) for career in catalogue.offered(Career)} == {8}
    assert {each.skill for each in catalogue.offered(Gear) if each.kind == "weapon"} <= skills


@pytest.mark.parametrize(
    ("setting", "career", "skills"),
    [
        ("fantasy", "soldier", "athletics brawl coercion melee-heavy perception ranged survival vigilance"),
        ("modern", "soldier", "athletics gunnery coercion melee perception ranged-heavy survival vigilance"),
        ("fantasy", "healer", "cool discipline knowledge medicine melee-light resilience survival vigilance"),
        (
            "modern",
            "scoundrel",
            "charm cool coordination deception ranged-light skulduggery stealth streetwise",
        ),
        (
            "fantasy",
            "wizard",
            "arcana coercion discipline knowledge leadership skulduggery alchemy vigilance",
        ),
        ("modern", "wizard", "arcana coercion discipline knowledge leadership skulduggery stealth vigilance"),
    ],
)
def test_a_career_takes_the_settings_form_of_each_skill(setting, career, skills):
    assert set(Catalogue(setting).get(Career, career).skills) == named(skills)


def test_a_captain_knows_astrocartography_in_place_of_knowledge_only_in_space_opera():
    opera, other = (
        set(Catalogue(each).get(Career, "starship-captain").skills)
        for each in ("space-opera", "science-fiction")
    )
    assert (opera - other, other - opera) == ({"astrocartography"}, {"knowledge"})


@pytest.mark.parametrize(
    ("setting", "skills"), [("fantasy", ["melee-light", "ranged"]), ("modern", ["melee", "ranged-light"])]
)
def test_a_weapon_takes_the_settings_form_of_its_skill(setting, skills):
    assert [Catalogue(setting).get(Gear, key).skill for key in ("knife", "revolver")] == skills


def test_two_forms_that_a_setting_joins_give_an_archetype_one_free_rank():
    orc = Archetype(id="orc", name="Orc", skills=("melee-light", "melee-heavy"))
    catalogue = Catalogue("modern", amendments=[Amendment("archetype", "orc", orc)])
    assert catalogue.get(Archetype, "orc").skills == ("melee",)


@pytest.mark.parametrize(
    ("key", "ratings", "numbers", "free", "power"),
    [
        ("average-human", "222222", (10, 10, 110), ((), 2), "Ready for Anything"),
        ("laborer", "322212", (12, 8, 100), (("athletics",), 0), "Tough as Nails"),
        ("intellectual", "213222", (8, 12, 100), (("knowledge",), 0), "Brilliant!"),
        ("aristocrat", "122223", (10, 10, 100), (("cool",), 0), "Forceful Personality"),
    ],
)
def test_the_archetypes_have_the_books_numbers(key, ratings, numbers, free, power):
    archetype = FANTASY.get(Archetype, key)
    assert "".join(str(getattr(archetype, each)) for each in Characteristic) == ratings
    assert (archetype.wounds, archetype.strain, archetype.xp) == numbers
    assert ((archetype.skills, archetype.picks), FANTASY.name_of("ability", archetype.power)) == (free, power)


@pytest.mark.parametrize(
    ("key", "numbers"),
    [
        (
            "greataxe",
            {"damage": 4, "adds_brawn": True, "crit": 3, "qualities": "Cumbersome 3, Pierce 2, Vicious 1"},
        ),
        ("stun-gun", {"damage": 5, "adds_brawn": False, "melee": True, "crit": 6, "price": 100}),
        ("razor-whip", {"range": "short", "melee": True, "price": 290, "page": 161}),
        ("laser-cannon", {"damage": 9, "range": "extreme", "encumbrance": 8, "price": 3120}),
        ("plate-armor", {"defense": 1, "soak": 2, "encumbrance": 4, "price": 1250}),
        ("personal-force-field", {"defense": 3, "soak": 0, "encumbrance": 1, "price": 2000}),
        ("backpack", {"capacity": 4, "encumbrance": 0, "price": 50}),
        ("painkiller", {"autohealer": True, "price": 25}),
        ("portable-medkit", {"medical": True, "encumbrance": 2, "price": 200}),
    ],
)
def test_gear_has_the_books_numbers(key, numbers):
    assert FANTASY.get(Gear, key).model_dump(include=set(numbers)) == numbers


def test_the_talents_fill_five_tiers():
    tiers = [each.tier for each in FANTASY.all(Talent)]
    assert [tiers.count(tier) for tier in range(1, 6)] == [24, 15, 16, 11, 5]


def test_a_campaign_overrules_its_setting_and_can_still_look_up_what_it_withholds():
    amendments = [Amendment("skill", "computers", offered=True), Amendment("skill", "riding", offered=False)]
    catalogue = Catalogue("fantasy", amendments=amendments)
    assert ids(catalogue.skills) ^ ids(FANTASY.skills) == {"computers", "riding"}
    assert catalogue.skill("riding").name == "Riding"


def test_an_entry_of_another_kind_is_not_found():
    with pytest.raises(Refused, match="no skill called “grit”"):
        FANTASY.get(Skill, "grit")
