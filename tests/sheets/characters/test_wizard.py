import pytest

from campaign.accounts.links import new_personal_link
from campaign.inputs import limits
from campaign.people.models import GAMES
from sheets.characters.models import WizardDraft
from sheets.characters.wizard import character_progress


def test_a_draft_follows_its_seat_to_another_device_and_to_nobody_else(gm, sam, client):
    sam.does("wizard-decide", "name", value="Vexley")
    sam.does("wizard-step", step="name")
    client.post(new_personal_link(sam.seat))
    assert "Vexley" in client.get(sam.url("wizard")).text
    assert character_progress(sam.seat).step.id == "name"
    assert "Vexley" not in gm.get("wizard").text


def test_a_draft_is_never_journalled(sam):
    last = sam.last_entry()
    sam.does("wizard-decide", "name", value="Vexley")
    sam.does("wizard-surprise")
    sam.does("wizard-discard")
    assert sam.last_entry() == last
    assert not WizardDraft.objects.exists()


def test_next_needs_the_step_finished(sam):
    first, second, *_ = character_progress(sam.seat).steps
    reason = sam.is_refused("wizard-step", step=second.id, after=first.id)
    assert reason == character_progress(sam.seat).problems[first.id]
    sam.does("wizard-decide", "playbook", value="pilot")
    sam.does("wizard-step", step=second.id, after=first.id)
    assert character_progress(sam.seat).step == second


def test_any_step_can_be_visited_before_or_after_choosing(sam):
    for _ in ("empty", "finished"):
        for step in character_progress(sam.seat).steps:
            assert f'id="step-{step.id}"' in sam.does("wizard-step", step=step.id, page="wizard").text
        sam.does("wizard-surprise")


def test_surprise_me_keeps_my_choices_unless_asked_to_start_afresh(sam):
    sam.does("wizard-decide", "name", value="Vexley the Unlikely")
    sam.does("wizard-surprise")
    progress = character_progress(sam.seat)
    assert (progress.choices.name, progress.step.id) == ("Vexley the Unlikely", "review")
    assert not progress.problems
    sam.does("wizard-surprise", afresh=1)
    assert character_progress(sam.seat).choices.name != "Vexley the Unlikely"


def test_an_unfinished_draft_makes_no_character(sam):
    assert sam.is_refused("wizard-finish") in character_progress(sam.seat).problems.values()


def test_finishing_twice_makes_one_character_and_leads_to_its_sheet(sam):
    sam.does("wizard-surprise")
    answers = [sam.does("wizard-finish", key="same") for _ in range(2)]
    sam.is_refused("wizard-finish", key="another")
    sheet = sam.url("sheet", sam.seat.characters.get().id)
    assert [answer["HX-Redirect"] for answer in answers] == [sheet, sheet]
    assert not WizardDraft.objects.exists()


def test_a_look_may_be_longer_than_a_name(sam):
    long = "x" * (limits.NAME + 1)
    assert str(limits.NAME) in sam.is_refused("wizard-decide", "name", value=long)
    sam.does("wizard-decide", "look", value=long)
    assert character_progress(sam.seat).choices.look == long


def picks(person, field, value, step):
    url = person.url("wizard-decide", field) + f"?onward={step}"
    assert person.client.post(url, {"value": value}, headers={"HX-Request": "true"}).status_code == 200
    return character_progress(person.seat).step.id


def test_a_choice_moves_on_past_steps_with_one_answer_but_not_when_it_comes_late(sam):
    assert picks(sam, "playbook", "pilot", "playbook") == "ability"
    assert picks(sam, "playbook", "muscle", "playbook") == "ability"


def test_a_choice_that_opens_fields_or_leaves_more_to_choose_stays(sam):
    assert picks(sam, "playbook", "custom", "playbook") == "playbook"
    sam.does("wizard-step", step="heritage")
    assert picks(sam, "heritage", "xeno", "heritage") == "heritage"
    sam.does("wizard-step", step="actions")
    steps = [picks(sam, "add_dot", each, "actions") for each in ("rig", "hack", "sway", "helm")]
    assert steps == ["actions", "actions", "actions", "friends"]


@pytest.mark.parametrize("game_id", GAMES)
def test_a_ready_made_character_leaves_the_draft_and_can_be_undone(sam, game_id):
    sam.does("wizard-decide", "name", value="Vexley")
    answer = sam.does("wizard-ready-made", value="scoundrel")
    made = sam.seat.characters.get()
    assert answer["HX-Redirect"] == sam.url("sheet", made.id)
    assert "Scoundrel" in sam.sees("sheet", made.id)
    assert character_progress(sam.seat).choices.name == "Vexley"
    sam.undoes()
    assert sam.seat.characters.get().deleted
    sam.is_refused("wizard-ready-made", value="astronaut")
