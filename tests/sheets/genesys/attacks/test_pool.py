import pytest

from sheets.genesys.models import SkillRank, TimedStatus
from tests.sheets.genesys.attacks.arena import statuses, wounds
from tests.sheets.genesys.play.taps import choose, letters, passes, refused, tap


def test_a_shot_is_as_hard_as_its_range(arena, foe):
    draft = arena.aim(arena.gun())
    pools = [letters(choose(arena.sam, draft, range=each)) for each in ("short", "medium", "long", "extreme")]
    assert pools == ["ggp", "ggpp", "ggppp", "ggpppp"]


def test_a_weapon_does_not_reach_past_its_range(arena, foe):
    assert "only medium" in arena.cannot_roll(arena.aim(arena.gun(range="medium"), range="long"))


def test_a_melee_attack_engages_and_that_hinders_shooting(arena, foe):
    assert arena.attack(arena.blade(), foe, "").pool == "gggpp"
    assert [arena.pool(arena.gun(skill=each)) for each in ("ranged-light", "ranged-heavy")] == [
        "ggpp",
        "ggppp",
    ]
    assert "while engaged" in arena.cannot_roll(arena.aim(arena.gun(skill="gunnery")))


def test_melee_is_a_property_of_the_weapon_and_not_of_its_skill(arena, foe):
    assert arena.pool(arena.gun(skill="melee"), range="long") == "gggppp"


def test_only_a_shot_at_someone_engaged_with_an_ally_is_upgraded(arena, foe, idris):
    arena.engage(foe, arena.join(idris))
    assert [arena.pool(each) for each in (arena.gun(), arena.blade())] == ["ggr", "gggpp"]


def test_a_target_two_silhouettes_apart_is_easier_or_harder(arena):
    gun = arena.gun()
    assert [arena.pool(gun, arena.foe(silhouette=each)) for each in (0, 2, 3)] == ["ggp", "ggp", "gg"]
    assert arena.pool(arena.gun(owner=arena.foe(silhouette=3))) == "ggpp"


def test_defense_adds_setback_and_adversary_upgrades(arena):
    arena.foe(melee_defense=1, ranged_defense=2, adversary=2)
    assert [arena.pool(each) for each in (arena.gun(), arena.blade())] == ["ggrpkk", "gggrrk"]


@pytest.mark.parametrize(
    ("who", "status", "shot", "struck"),
    [
        ("target", "prone", "ggpk", "gggbpp"),
        ("attacker", "prone", "ggp", "gggppk"),
        ("target", "in cover", "ggpk", "gggpp"),
        ("target", "guarded", "ggp", "gggppk"),
        ("attacker", "guarded", "ggpk", "gggppk"),
    ],
)
def test_a_stance_changes_the_pool(arena, foe, who, status, shot, struck):
    TimedStatus.objects.create(sheet=foe if who == "target" else arena.tamsin, kind=status, turns=0)
    assert [arena.pool(each) for each in (arena.gun(), arena.blade())] == [shot, struck]


def test_aiming_adds_two_boost_at_most_to_one_attack(arena, foe):
    gun = arena.gun()
    for _ in range(2):
        arena.maneuver("aim")
    refused(arena.sam, "maneuver", arena.tamsin.pk, maneuver="aim")
    assert (arena.attack(gun, foe, "").pool, arena.pool(gun)) == ("ggbbp", "ggp")


def test_two_weapons_roll_the_lower_skill_harder_and_two_advantages_land_the_second(arena, foe):
    for skill, ranks in (("melee", 2), ("brawl", 1)):
        SkillRank.objects.update_or_create(sheet=arena.tamsin, key=skill, defaults={"ranks": ranks})
    check = arena.rolls(arena.blade(), foe, "s aa", second=arena.blade(skill="brawl", damage=1).id)
    arena.buy(check, "second")
    arena.apply(check)
    assert (check.pool, wounds(foe)) == ("yggppp", [(6 - 2) + (5 - 2)])


def test_unarmed_is_brawl_for_brawn_with_crit_five_and_knockdown(arena, foe):
    check = arena.rolls(None, foe, "s aa aa")
    assert "5 advantages" in arena.cannot_buy(check, "critical")
    arena.buy(check, "knockdown")
    arena.apply(check)
    assert (check.pool, wounds(foe), list(statuses(foe))) == ("gggpp", [3 + 1 - 2], ["prone"])


def test_a_minion_groups_skill_falls_with_its_members(arena):
    mob = arena.foe(kind="minion", size=3, wounds=4, ranks={"ranged-light": 1})
    theirs = arena.gun(owner=mob)
    assert arena.pool(theirs) == "yyp"
    arena.attack(arena.gun(), mob, "s")
    assert arena.pool(theirs) == "ygp"


def test_the_target_and_its_range_are_remembered(arena, foe):
    far, gun = arena.foe("Far"), arena.gun()
    assert arena.aim(gun).opponent == foe
    arena.attack(gun, far, "", range="long")
    draft = arena.aim(gun)
    assert (draft.opponent, letters(draft)) == (far, "ggppp")
    assert arena.pool(gun, foe) == "ggp"


@pytest.mark.parametrize(("route", "form"), [("item-remove", {}), ("item-carry", {"value": "stowed"})])
def test_an_attack_is_not_rolled_once_its_weapon_has_gone(arena, foe, route, form):
    gun = arena.gun()
    draft = arena.aim(gun)
    tap(arena.sam, route, arena.tamsin.pk, gun.id, **form)
    assert "no longer has that weapon" in arena.cannot_roll(draft)


def test_an_attack_keeps_its_weapons_skill(arena, foe):
    draft = arena.aim(arena.gun())
    assert "made with its weapon" in refused(arena.sam, "choose", draft.id, "skill", value="athletics")


def test_an_attack_works_outside_an_encounter(arena, idris):
    passes(arena.gm, "encounter")
    check = arena.attack(arena.gun(), idris, "s", range="medium")
    assert (check.pool, wounds(idris)) == ("ggpp", [5])
