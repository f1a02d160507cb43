import pytest

from campaign.scum.models import Asset
from sheets.scum.models import Activity
from tests.sheets.scum.cycle.job_taps import (
    activity_refusal,
    do,
    faction,
    gain,
    home,
    new_job,
    prepare,
    purses,
    put,
    read,
    reckon,
    refusal,
    scar,
    star,
    step,
    system,
    tap,
    work,
    wound,
)
from tests.sheets.scum.play import harms


def use_up(person, sheet, *tracks):
    for track in tracks or ("prowess", "resolve"):
        do(person, sheet, "train", track=track)


def test_two_activities_are_free_and_each_one_more_costs_1_cred(sam, juno, downtime):
    use_up(sam, juno)
    assert "costs 1 cred, and Juno has 0" in activity_refusal(sam, juno, "train", track="playbook")
    draft = prepare(sam, juno, "project", goal="Chart the rift", purse="pocket")
    assert "costs 1 cred, and Juno has 0" in refusal(sam, "scum-roll", draft.id)
    put(juno, cred=1)
    do(sam, juno, "train", track="playbook")
    assert purses() == (2, 0)
    work(sam, juno, "project", "1 1", goal="Chart the rift")
    assert purses() == (1, 0)


def test_a_free_activity_is_not_undone_from_under_one_that_was_paid_for(sam, juno, downtime):
    entries = []
    for track in ("prowess", "resolve", "playbook"):
        do(sam, juno, "train", track=track, purse="ship")
        entries.append(sam.last_entry())
    for free in entries[:2]:
        assert "Juno trains Playbook" in refusal(sam, "undo", free.id)


def test_each_downtime_starts_its_count_and_its_training_afresh(gm, sam, juno, downtime):
    use_up(sam, juno)
    new_job(gm)
    assert "not downtime" in activity_refusal(sam, juno, "train", track="insight")
    step(gm, "downtime-start")
    use_up(sam, juno)
    assert (read(juno, "prowess_xp", "resolve_xp"), purses()) == ((2, 2), (2, 0))


@pytest.mark.parametrize(
    ("enemy", "ability", "heat", "free"),
    [
        pytest.param({}, [], 0, 1, id="war"),
        pytest.param({"status": -2}, [], 0, 2, id="hostile"),
        pytest.param({"secret": True}, [], 0, 2, id="a war that is still hidden"),
        pytest.param({}, ["Just Passing Through"], 4, 2, id="Just Passing Through at heat 4"),
        pytest.param({}, ["Just Passing Through"], 5, 1, id="Just Passing Through at heat 5"),
        pytest.param({"hegemony": True}, ["Old Hands"], 0, 2, id="Old Hands against the Hegemony"),
        pytest.param({}, ["Old Hands"], 0, 1, id="Old Hands against another"),
    ],
)
def test_war_leaves_one_free_activity(sam, juno, downtime, enemy, ability, heat, free):
    faction(**{"status": -3} | enemy)
    gain(juno, *ability)
    put(home(), heat=heat)
    put(juno, cred=2)
    use_up(sam, juno)
    assert read(juno, "cred") == free


def test_bailing_wire_gives_one_extra_repair_and_makes_every_repair_free(priya, oke, downtime):
    gain(oke, "Bailing Wire and Mech-Tape")
    put(system("hull"), damage=2)
    put(system("engines"), damage=2)
    for kind in ("hull", "hull", "engines"):
        do(priya, oke, "repair", system=kind, purse="ship")
    assert purses() == (2, 0)
    do(priya, oke, "repair", system="engines", purse="ship")
    assert (purses(), system("hull").damage, system("engines").damage) == ((1, 0), 0, 0)


@pytest.mark.parametrize("kind", ["acquire", "lay-low"])
def test_air_of_respectability_gives_one_extra_activity_of_two_kinds(sam, juno, downtime, kind):
    gain(juno, "Air of Respectability")
    star()
    use_up(sam, juno)
    assert "costs 1 cred" in activity_refusal(sam, juno, "train", track="playbook")
    work(sam, juno, kind, "4 4", goal="A tug")
    assert purses() == (2, 0)
    work(sam, juno, "acquire", "4 4", goal="A van")
    assert purses() == (1, 0)


def test_on_the_trail_gives_the_whole_crew_one_activity_for_tracking(sam, priya, juno, oke, downtime):
    gain(juno, "On the Trail")
    use_up(sam, juno)
    use_up(priya, oke)
    work(sam, juno, "project", "1 1", goal="Find Corvo", perks="0:On the Trail")
    assert purses() == (2, 0, 0)
    work(priya, oke, "project", "1 1", goal="Find Ansa", perks="0:On the Trail")
    assert purses() == (1, 0, 0)


def test_a_friends_help_is_one_more_die(sam, juno, downtime):
    assert read(work(sam, juno, "project", "1 1 6", goal="Chart the rift", friend=1).clock, "filled") == 3


def test_each_cred_raises_a_result_one_step_as_far_as_a_critical(sam, juno, downtime):
    put(juno, cred=4)
    project = work(sam, juno, "project", "1 1", goal="Chart the rift")
    for ticks, cred in ((2, 3), (3, 2), (5, 1)):
        tap(sam, "scum-raise", project.id)
        assert (read(project.clock, "filled"), read(juno, "cred")) == (ticks, cred)
    assert "any further" in refusal(sam, "scum-raise", project.id)


def test_cred_raises_an_asset_a_recovery_and_lying_low(sam, juno, downtime):
    put(juno, cred=4, healing=4)
    wound(juno, Burned=2)
    reach = star(heat=5, wanted=1)
    for kind in ("acquire", "recover", "lay-low"):
        tap(sam, "scum-raise", work(sam, juno, kind, "1 1", goal="A tug").id)
    assert (Asset.objects.get().quality, harms(juno), read(juno, "healing", "cred")) == (
        0,
        [(1, "Burned")],
        (0, 0),
    )
    assert read(reach, "heat", "lying_low") == (3, 2)


def test_a_raise_is_refused_without_the_cred_for_vice_and_once_downtime_is_over(gm, sam, juno, downtime):
    project = work(sam, juno, "project", "1 1", goal="Chart the rift")
    assert "costs 1 cred, and Juno has 0" in refusal(sam, "scum-raise", project.id)
    assert "any further" in refusal(sam, "scum-raise", work(sam, juno, "vice", "1").id, purse="ship")
    step(gm, "downtime-end")
    assert "downtime is over" in refusal(sam, "scum-raise", project.id, purse="ship")
    new_job(gm)
    step(gm, "downtime-start")
    assert "downtime is over" in refusal(sam, "scum-raise", project.id, purse="ship")


def test_going_without_a_vice_costs_stress_equal_to_trauma(gm, sam, juno, oke, downtime):
    for sheet in (juno, oke):
        scar(sheet, "Cold", "Soft")
        put(sheet, stress=3)
    work(sam, juno, "vice", "1")
    step(gm, "downtime-end")
    assert (read(juno, "stress"), read(oke, "stress")) == (2, 5)


def test_going_without_is_free_only_after_the_job_that_brought_a_trauma(gm, sam, juno, job):
    scar(juno, "Cold")
    put(juno, stress=9)
    tap(sam, "scum-trauma-take", juno.pk, name="Soft")
    for stress in (0, 2):
        step(gm, "downtime-start")
        new_job(gm)
        assert read(juno, "stress") == stress


def test_someone_away_neither_acts_nor_goes_without(gm, sam, juno, downtime):
    scar(juno, "Cold")
    put(juno, away=True)
    assert "Juno is away" in activity_refusal(sam, juno, "train", track="insight")
    step(gm, "downtime-end")
    assert read(juno, "stress") == 0


def test_downtime_returns_armor_and_shows_the_gm_who_is_done(gm, sam, priya, juno, oke, job):
    put(oke, armor_used=1, heavy_used=1, special_used=1)
    gain(oke, "Shields")
    job.crew.features.update(armor_used=1)
    step(gm, "downtime-start")
    assert read(oke, "armor_used", "heavy_used", "special_used") == (0, 0, 0)
    assert job.crew.features.get(name="Shields").armor_used == 0
    use_up(priya, oke, "resolve")
    tap(sam, "scum-done", juno.pk, value=1)
    seen = gm.sees("dashboard")
    assert "Juno Done" in seen
    assert "Oke 1 free left" in seen


def test_a_roll_left_open_does_not_outlast_downtime(gm, sam, juno, downtime):
    draft = prepare(sam, juno, "vice")
    step(gm, "downtime-end")
    assert "Downtime is over" in refusal(sam, "scum-roll", draft.id)


@pytest.mark.parametrize(("perk", "asset"), [("0", (0, 2)), ("1", (1, 1))], ids=["two", "better"])
def test_junkyard_hunter_gets_two_assets_or_a_better_one(priya, oke, downtime, perk, asset):
    gain(oke, "Junkyard Hunter")
    draft = prepare(priya, oke, "acquire", goal="Spares", perks=f"{1 - int(perk)}:Junkyard Hunter")
    tap(priya, "scum-choose", draft.id, "perks", value=f"{perk}:Junkyard Hunter")
    tap(priya, "scum-roll", draft.id, faces="4 4")
    assert read(Asset.objects.get(), "quality", "count") == asset


def test_workshop_adds_1_quality_to_what_is_crafted_and_not_to_what_is_acquired(priya, oke, downtime):
    gain(oke, "Workshop")
    qualities = [work(priya, oke, kind, "4 4", goal="A decoy").asset.quality for kind in ("craft", "acquire")]
    assert qualities == [1, 0]


@pytest.mark.parametrize(
    ("choices", "faces", "ticks"),
    [
        ({"action": "rig"}, "4 1", 3),
        ({"action": "hack"}, "4", 3),
        ({"action": "study"}, "4", 2),
        ({"action": "study", "perks": "1:Tinker"}, "4", 3),
    ],
    ids=["Rig", "Hack", "Study", "Study of a schematic"],
)
def test_tinker_adds_a_tick_to_a_project(priya, oke, downtime, choices, faces, ticks):
    assert work(priya, oke, "project", faces, goal="A new drive", **choices).clock.filled == ticks


@pytest.mark.parametrize(
    ("ability", "kind", "choices", "dice_rolled"),
    [
        ("Book Learning", "project", {"action": "study"}, 2),
        ("Book Learning", "project", {"action": "sway"}, 1),
        ("Favors Owed", "acquire", {}, 3),
        ("Favors Owed", "lay-low", {"action": "sway"}, 2),
        ("Favors Owed", "project", {"action": "sway"}, 1),
        ("Medical Bay", "recover", {}, 2),
        ("Physicker", "recover", {}, 2),
        ("Old Hands", "vice", {}, 2),
    ],
)
def test_an_ability_adds_its_die_to_its_own_activities(
    sam, juno, ship, downtime, ability, kind, choices, dice_rolled
):
    gain(juno, ability)
    put(ship, quality=2)
    wound(juno, Burned=2)
    star()
    faction(status=-3, hegemony=True)
    work(sam, juno, kind, "6" + "1" * (dice_rolled - 1), goal="A lead", **choices)
    assert sam.last_entry().payload["card"]["counting"] == [0]


def test_a_crewmates_physicker_helps_while_they_are_aboard(sam, juno, oke, ship, downtime):
    gain(oke, "Physicker")
    put(ship, quality=2)
    wound(juno, Shot=3)
    work(sam, juno, "recover", "1 4")
    put(oke, away=True)
    work(sam, juno, "recover", "1")
    assert read(juno, "healing") == 3


@pytest.mark.parametrize(
    ("ability", "whose", "choices", "stress", "face", "left"),
    [
        ("Center", "own", {"perks": "0:Center"}, 6, "3", 2),
        ("Center", "own", {}, 6, "3", 3),
        ("Hedonist", "own", {}, 7, "3", 2),
        ("Hedonist", "own", {}, 4, "6", 0),
        ("Hedonist", "a companion's", {"perks": "1:Oke's Hedonist"}, 7, "3", 2),
        ("Hedonist", "a companion's", {}, 7, "3", 4),
    ],
)
def test_an_ability_changes_what_vice_clears(
    sam, juno, oke, downtime, ability, whose, choices, stress, face, left
):
    gain(juno if whose == "own" else oke, ability)
    put(juno, stress=stress)
    assert not work(sam, juno, "vice", face, **choices).overdone
    assert read(juno, "stress") == left


def test_spark_of_rebellion_buys_a_die_and_a_clear_head_for_one_downtime(gm, sam, juno, job):
    gain(juno, "Spark of Rebellion")
    reckon(gm, exposure="quiet", perks="0:Spark of Rebellion")
    for faces, heat in (("6 1", 3), ("6", 5)):
        step(gm, "heat")
        step(gm, "downtime-start")
        work(sam, juno, "vice", faces)
        assert (home().heat, Activity.objects.filter(overdone=True).count()) == (heat, int(heat == 5))
        new_job(gm)


def test_flesh_wound_ticks_3_for_whoever_is_hurt_when_downtime_starts(gm, juno, oke, job):
    gain(juno, "Flesh Wound")
    gain(oke, "Flesh Wound")
    wound(juno, Burned=2)
    put(juno, healing=4)
    step(gm, "downtime-start")
    assert (harms(juno), read(juno, "healing"), read(oke, "healing")) == ([(1, "Burned")], 1, 0)


@pytest.mark.parametrize("track", ["Insight", "Prowess", "Resolve", "Playbook"])
def test_training_aboard_makes_its_own_track_worth_2_xp(sam, juno, ship, downtime, track):
    ship.features.filter(kind="training").delete()
    gain(juno, f"{track} Training")
    own, other = track.lower(), "resolve" if track == "Insight" else "insight"
    use_up(sam, juno, own, other)
    assert read(juno, f"{own}_xp", f"{other}_xp") == (2, 1)
