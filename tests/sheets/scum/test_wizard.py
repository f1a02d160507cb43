import pytest

from sheets.scum.models import Sheet

PILOT = {
    "playbook": [("playbook", "pilot")],
    "starting": [],
    "ability": [("ability", "keen-eye")],
    "heritage": [("heritage", "spacer")],
    "background": [("background", "military")],
    "actions": [("add_dot", each) for each in ("rig", "sway", "sway", "skulk")],
    "friends": [("friend", "Ansa"), ("rival", "Corvo")],
    "vice": [("vice", "gambling"), ("vice_detail", "Races")],
    "name": [("name", "Juno"), ("alias", "Slipstream"), ("look", "A flight jacket")],
    "load": [("load", "light")],
}
HOMEBREW = PILOT | {
    step: [(step, "custom"), (f"custom_{step}", f"My {step}")]
    for step in ("playbook", "starting", "ability", "heritage", "background", "vice")
}
HOMEBREW["playbook"] += [("custom_major", "doctor"), ("custom_minor", "hack"), ("custom_trigger", "cooking")]


def walk(person, steps):
    for step, following in zip(steps, [*list(steps)[1:], "review"], strict=True):
        for field, value in steps[step]:
            person.does("wizard-decide", field, value=value, page="wizard")
        person.does("wizard-step", step=following, after=step, page="wizard")
    person.does("wizard-finish")
    return Sheet.objects.get()


def dots(sheet):
    return {action: rating for action, rating in sheet.ratings.items() if rating}


def test_the_ten_steps_make_a_whole_sheet(sam):
    sheet = walk(sam, PILOT)
    assert dots(sheet) == {"helm": 2, "rig": 2, "sway": 2, "skulk": 1}
    assert [each.name for each in sheet.abilities.all()] == ["Ace Pilot", "Keen Eye"]
    assert list(sheet.friends.values_list("name", "bond")) == [("Ansa", "friend"), ("Corvo", "rival")]
    assert (sheet.playbook, sheet.heritage, sheet.background) == ("Pilot", "Spacer", "Military")
    assert (sheet.name, sheet.alias, sheet.character.look) == ("Juno", "Slipstream", "A flight jacket")
    assert (sheet.vice, sheet.vice_detail, sheet.load, sheet.carried) == ("Gambling", "Races", "light", 0)
    assert sheet.items.count() == 6 + 13


def test_every_list_takes_a_custom_entry(sam):
    sheet = walk(sam, HOMEBREW)
    assert dots(sheet) == {"doctor": 2, "hack": 1, "rig": 1, "sway": 2, "skulk": 1}
    assert list(sheet.abilities.values_list("name", "content_id")) == [
        ("My starting", ""),
        ("My ability", ""),
    ]
    assert (sheet.xp_trigger, sheet.items.count()) == ("cooking", 13)
    page = sam.get("sheet", sheet.pk).content.decode()
    assert all(f"My {each}" in page for each in ("playbook", "heritage", "background", "vice"))


def test_a_third_dot_and_an_unfinished_step_or_character_are_refused(sam):
    assert "Choose a playbook" in sam.is_refused("wizard-step", step="starting", after="playbook")
    sam.does("wizard-decide", "playbook", value="pilot")
    assert "two dots" in sam.is_refused("wizard-decide", "add_dot", value="helm")
    assert "special ability" in sam.is_refused("wizard-finish")


def test_any_step_can_be_visited_before_anything_is_chosen(sam):
    for step in (*PILOT, "review"):
        assert 'id="wizard"' in sam.does("wizard-step", step=step, page="wizard").content.decode()


@pytest.mark.parametrize(
    "playbook", ["Mechanic", "Muscle", "Mystic", "Pilot", "Scoundrel", "Speaker", "Stitch"]
)
def test_surprise_me_finishes_any_playbook(sam, playbook):
    sam.does("wizard-decide", "playbook", value=playbook.lower())
    sam.does("wizard-surprise", page="wizard")
    sam.does("wizard-finish")
    sheet = Sheet.objects.get()
    assert (sheet.playbook, sum(dots(sheet).values()), max(dots(sheet).values())) == (playbook, 7, 2)
    assert sheet.abilities.count() == 2
