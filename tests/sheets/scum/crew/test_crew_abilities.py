"""What the ship and the crew's abilities give to sheets and rolls."""

import pytest

from campaign.scum.models import StarSystem
from tests.cast import words
from tests.sheets.scum.crew.aboard import crew, feature, finish, fit, launch, put, refusal, roll, tap, undone
from tests.sheets.scum.play import card, fresh, gambits, give, harms, item, start, start_amending


@pytest.mark.parametrize(
    ("ability", "what", "choices", "size", "effect"),
    [
        ("the-getaway", "helm", {"perks": "1:The Getaway"}, 2, 3),
        ("field-repairs", "rig", {"gambit": 1}, 3, 2),
        ("field-repairs", "rig", {}, 1, 2),
        ("field-repairs", "helm", {"gambit": 1}, 3, 2),
        ("light-touch", "skulk", {"perks": "0:Light Touch"}, 1, 3),
        ("forged-in-fire", "resolve", {}, 2, 0),
        ("the-getaway", "engagement", {"perks": "0:The Getaway"}, 2, 0),
        ("natural-enemies", "engagement", {"perks": "0:Natural Enemies"}, 2, 0),
    ],
)
def test_a_crew_ability_changes_a_roll(gm, juno, ability, what, choices, size, effect):
    fit(gm, ability)
    rolled = roll(gm, juno, what, "4" * size, **choices)
    assert (rolled.size, rolled.effect) == (size, effect)


def test_snatch_n_grab_needs_a_deception_infiltration_or_social_plan(gm):
    fit(gm, "snatch-n-grab")
    tap(gm, "scum-new-job")
    job, draft, taken = crew().job, start(gm, None, "engagement"), []
    for plan in ("assault", "mystic", "transport", "deception", "infiltration", "social"):
        tap(gm, "job-plan", job.id, "plan", value=plan)
        taken.append(gm.post("scum-choose", draft.id, "perks", value="0:Snatch'N'Grab").status_code == 200)
    assert taken == [False, False, False, True, True, True]
    assert finish(gm, draft, "1 6").size == 2


def test_just_passing_through_adds_a_die_only_at_heat_4_or_less(gm, sam, juno):
    fit(gm, "just-passing-through")
    StarSystem.objects.update(heat=4)
    assert roll(sam, juno, "sway", "6 1", perks="1:Just Passing Through").size == 2
    StarSystem.objects.update(heat=5)
    draft = start(sam, juno, "sway")
    assert "does not apply" in sam.is_refused(
        "scum-choose", draft.id, "perks", value="1:Just Passing Through"
    )


def test_just_cause_is_a_button_on_any_sheet_that_marks_crew_xp(gm, sam, juno):
    fit(gm, "just-cause")
    tap(sam, "scum-ability-use", juno.pk, perk="0:Just Cause")
    assert crew().xp == 1


@pytest.mark.parametrize(
    ("ability", "name", "actions"),
    [
        ("problem-solvers", "Problem Solvers", ("helm", "rig", "scramble")),
        ("deadly", "Deadly", ("command", "scrap", "skulk")),
        ("hearts-and-minds", "Hearts and Minds", ("command", "consort", "sway")),
    ],
)
def test_everyone_takes_one_free_dot(gm, sam, priya, juno, oke, ability, name, actions):
    fit(gm, ability)
    key = f"0:{name}"
    assert "no free dot" in refusal(sam, "scum-advance-dot", juno.pk, perk=key, value="hack")
    for person, sheet, action in ((sam, juno, actions[0]), (priya, oke, actions[2])):
        tap(person, "scum-advance-dot", sheet.pk, perk=key, value=action)
        assert fresh(sheet).ratings == sheet.ratings | {action: sheet.ratings[action] + 1}
    assert "no free dot" in refusal(sam, "scum-advance-dot", juno.pk, perk=key, value=actions[1])


@pytest.mark.parametrize("upgrade", ["thrillseekers", "smooth-criminals"])
def test_a_tenth_stress_box_puts_off_the_trauma(gm, sam, juno, upgrade):
    fit(gm, upgrade)
    put(juno, stress=7)
    roll(sam, juno, "helm", "6 1", push_effect=1)
    assert "not full" in refusal(sam, "scum-trauma-take", juno.pk, name="Cold")
    roll(sam, juno, "helm", "6 1", push_effect=1)
    assert (fresh(juno).stress, fresh(juno).trauma_due) == (10, True)


def test_driven_retires_a_character_at_the_fifth_trauma(gm, sam, juno):
    fit(gm, "driven")
    playing = []
    for name in ("Cold", "Haunted", "Obsessed", "Paranoid", "Soft"):
        put(juno, stress=9)
        tap(sam, "scum-trauma-take", juno.pk, name=name)
        playing.append(fresh(juno).character.in_play)
    assert playing == [True, True, True, True, False]


def _carry(person, sheet, *names):
    tap(person, "scum-load", sheet.pk, value="light")
    for name in names:
        tap(person, "scum-item", sheet.pk, item(sheet, name).id, value=1)


def test_loaded_for_bear_adds_1_load_and_a_second_use_of_armor(gm, sam, juno):
    fit(gm, "loaded-for-bear")
    _carry(sam, juno, "Medkit")
    for kind in ("armor", "heavy"):
        tap(sam, "scum-use-armor", give(gm, juno, "harm", 1).id, value=kind)
    assert (harms(juno), fresh(juno).carried) == ([], 4)
    assert "0 of 4 left" in refusal(sam, "scum-item", juno.pk, item(juno, "Detonator").id, value=1)


def test_smugglers_rigging_carries_one_item_of_1_load_for_free(gm, sam, juno):
    fit(gm, "smugglers-rigging")
    _carry(sam, juno, "Medkit")
    assert "1 of 3 left" in refusal(sam, "scum-item", juno.pk, item(juno, "Armor").id, value=1)
    _carry(sam, juno, "Detonator", "Spy Gear")
    assert "0 of 3 left" in refusal(sam, "scum-item", juno.pk, item(juno, "Melee Weapon").id, value=1)


@pytest.mark.parametrize("upgrade", ["lucky-charm", "hard-knocks", "way-blessed"])
def test_a_gambit_upgrade_counts_once_both_its_boxes_are_paid(gm, upgrade):
    put(crew(), boxes=2)
    fit(gm, upgrade, with_box=1)
    tap(gm, "scum-new-job")
    assert gambits() == 2
    tap(gm, "ship-box", crew().features.get().id)
    tap(gm, "scum-new-job")
    assert gambits() == 3


def test_a_vault_holds_8_cred_instead_of_4(gm, sam):
    assert "no higher than 4" in refusal(sam, "scum-crew-number", "cred", value=5)
    fit(gm, "vault")
    tap(sam, "scum-crew-number", "cred", value=8)
    assert "no higher than 8" in refusal(sam, "scum-crew-number", "cred", value=9)


@pytest.mark.parametrize(
    ("module", "name"), [("shields", "Shields"), ("quantum-encryptor", "Quantum Encryptor")]
)
def test_ship_armor_softens_one_consequence_until_downtime(gm, sam, juno, module, name):
    launch(gm)
    fit(gm, module)
    armor, first = feature(name).id, give(gm, juno, "harm", 2, text="Scorched")
    with undone(sam):
        tap(sam, "scum-use-ship-armor", first.id, armor)
    tap(sam, "scum-use-ship-armor", first.id, armor)
    assert harms(juno) == [(1, "Scorched")]
    second = give(gm, juno, "harm", 1)
    assert "no armor left" in refusal(sam, "scum-use-ship-armor", second.id, armor)
    assert "no armor left" in refusal(sam, "scum-use-ship-armor", second.id, feature("Galley").id)
    tap(gm, "scum-new-job")
    tap(gm, "job-downtime-start", crew().job.id)
    assert feature(name).armor_used == 0


def test_an_open_sheet_is_redrawn_when_the_ship_gives_it_something(gm, sam, juno):
    since = {"X-Since": str(gm.version())}
    fit(gm, "loaded-for-bear", "deadly", "thrillseekers")
    answer = sam.does("chat", text="Oh", page=f"sheet:{juno.pk}", headers=since)
    assert "Deadly gives a free dot" in words(answer)
    assert 'id="load"' in answer.text
    assert 'data-value="10"' in answer.text
    assert 'id="identity"' not in answer.text


def test_amending_an_engagement_roll_adds_a_forgotten_ability(gm, juno):
    fit(gm, "natural-enemies")
    rolled = roll(gm, None, "engagement", "2")
    finish(gm, start_amending(gm, rolled, perks="0:Natural Enemies"), "6")
    assert (card(gm)["verdict"], fresh(juno).next_position) == ("Start controlled", "controlled")
