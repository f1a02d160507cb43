import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Refused
from rules.scum.catalogue import SHIPPED
from rules.scum.creation import CharacterChoices, Creation, surprise


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def creation(**choices):
    return Creation(CharacterChoices(**choices), SHIPPED)


def with_dots(*actions, playbook="pilot"):
    choices = creation(playbook=playbook)
    for action in actions:
        choices = choices.decide("add_dot", action)
    return choices


def test_an_empty_draft_lists_its_unfinished_steps_in_order():
    steps = [
        "playbook",
        "starting",
        "ability",
        "heritage",
        "background",
        "actions",
        "friends",
        "vice",
        "name",
    ]
    assert list(creation().problems) == steps


def test_four_dots_go_on_top_of_the_playbooks_three():
    assert with_dots("rig", "sway", "sway", "hack").ratings == {"helm": 2, "rig": 2, "sway": 2, "hack": 1}


@pytest.mark.parametrize(
    ("dots", "reason"),
    [
        (("helm",), "Helm already has two"),
        (("rig", "rig"), "Rig already has two"),
        (("hack", "sway", "scrap", "skulk", "study"), "All four dots"),
        (("juggle",), "no action called"),
    ],
)
def test_a_third_dot_in_an_action_or_a_fifth_in_all_is_refused(dots, reason):
    with pytest.raises(Refused, match=reason):
        with_dots(*dots)


def test_a_dot_taken_back_frees_its_own_place():
    choices = with_dots("hack", "sway", "scrap").decide("remove_dot", "1").decide("add_dot", "study")
    assert choices.choices.dots == ("hack", "study", "scrap", "")


def test_changing_playbook_flags_what_it_outdates_and_changing_back_loses_nothing():
    pilot = with_dots("scrap", "hack", "sway", "study").decide("ability", "keen-eye")
    muscle = pilot.decide("playbook", "muscle")
    assert "Scrap" in muscle.problems["actions"]
    assert "ability" in muscle.problems
    assert muscle.decide("playbook", "pilot") == pilot


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("ability", "hacker"),
        ("ability", "ace-pilot"),
        ("vice", "tea"),
        ("load", "vast"),
        ("custom_major", "x"),
    ],
)
def test_a_choice_that_is_not_on_offer_is_refused(field, value):
    with pytest.raises(Refused):
        creation(playbook="pilot").decide(field, value)


def test_only_a_xeno_swaps_the_starting_ability_for_xeno():
    choices = creation(playbook="pilot", starting="xeno")
    assert choices.decide("heritage", "xeno").starting_ability.name == "Xeno"
    assert choices.decide("heritage", "spacer").starting_ability.name == "Ace Pilot"


def test_a_custom_playbook_needs_two_different_actions():
    choices = creation(playbook="custom", custom_playbook="Cook", custom_major="rig", custom_minor="rig")
    assert "playbook" in choices.problems
    assert "playbook" not in choices.decide("custom_minor", "sway").problems


def test_the_friend_cannot_also_be_the_rival():
    assert "different" in creation(friend="Ansa", rival="ANSA").problems["friends"]


def _ids(options):
    return ["", "custom", *(each.id for each in options)]


_PEOPLE = ["", "Ansa", "ansa", *SHIPPED.playbooks[0].contacts, SHIPPED.playbooks[0].contacts[0].upper()]
_OFFERS = {
    "playbook": ["custom"] * 3 + _ids(SHIPPED.playbooks),
    "starting": ["", "xeno", "custom"],
    "ability": ["custom"] * 20 + _ids(SHIPPED.abilities.values()),
    "heritage": _ids(SHIPPED.listed("heritage")),
    "background": _ids(SHIPPED.listed("background")),
    "vice": _ids(SHIPPED.listed("vice")),
    "friend": _PEOPLE,
    "rival": _PEOPLE,
    **dict.fromkeys(("custom_major", "custom_minor"), ("helm", "rig", "scrap")),
    **dict.fromkeys(("name", "custom_playbook", "custom_starting", "custom_ability"), ("", "Mine")),
}
_DRAFTS = st.fixed_dictionaries({}, optional={key: st.sampled_from(each) for key, each in _OFFERS.items()})


@settings(max_examples=200)
@given(st.lists(st.sampled_from(["helm", "rig", "scrap", "sway"]), max_size=4), _DRAFTS, st.integers())
def test_surprise_finishes_any_partial_draft_legally(dots, decisions, seed):
    draft = creation()
    for field, value in (*(("add_dot", dot) for dot in dots), *decisions.items()):
        with suppress(Refused):
            draft = draft.decide(field, value)

    done = surprise(draft, SeededDice(seed))

    assert done.problems == {}
    assert (done.ratings.total(), max(done.ratings.values())) == (7, 2)
    assert done.choices.friend.casefold() != done.choices.rival.casefold()
    for step in {"playbook", "heritage", "background", "vice", "name"} - set(draft.problems):
        assert getattr(done.choices, step) == getattr(draft.choices, step)
