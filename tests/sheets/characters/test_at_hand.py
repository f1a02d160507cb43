import re

import pytest

from campaign.people.models import GAMES
from tests.campaign.archive.files import exported, imported


def at_hand(person, character_id):
    return re.findall(
        r'class="handy" aria-label="(?:At hand: )?([^"]+)"', person.get("sheet", character_id).text
    )


def test_the_best_actions_are_at_hand_and_anything_pinned_joins_them(sam, juno):
    best = at_hand(sam, juno.pk)
    assert (len(best), juno.ratings[best[0].lower()]) == (3, max(juno.ratings.values()))
    for _ in range(2):
        sam.does("character-pin", juno.pk, thing="action:Doctor", value=1)
    assert at_hand(sam, juno.pk) == [*best, "Doctor"]
    sam.undoes()
    assert at_hand(sam, juno.pk) == best


def test_only_its_player_and_the_gm_see_or_change_what_is_at_hand(gm, sam, priya, juno):
    assert "Only" in priya.is_refused("character-pin", juno.pk, thing="action:Doctor", value=1)
    assert "no longer on" in sam.is_refused("character-pin", juno.pk, thing="item:A moon", value=1)
    gm.does("character-pin", juno.pk, thing="action:Doctor", value=1)
    assert at_hand(priya, juno.pk) == []
    assert "pinned" not in priya.sees("history") + sam.sees("party")
    again = imported(exported(gm.campaign), gm.seat.user)
    assert again.characters.get().pins == ["action:Doctor"]


@pytest.mark.parametrize("game_id", ["genesys"])
@pytest.mark.parametrize(
    ("career", "skill"), [("wizard", "Arcana"), ("priest", "Divine"), ("druid", "Primal")]
)
def test_a_ready_made_caster_has_their_magic_at_hand(gm, sam, career, skill):
    gm.does("genesys-magic", value=1)
    sam.does("wizard-ready-made", value=career)
    assert at_hand(sam, sam.seat.characters.get().id)[0] == f"Cast a spell… {skill}"


@pytest.mark.parametrize("game_id", GAMES)
def test_a_sheet_says_how_to_roll_to_its_own_player_until_they_have(gm, sam):
    sam.does("wizard-ready-made", value="scoundrel")
    made = sam.seat.characters.get().id
    assert ("to roll it" in sam.sees("sheet", made), "to roll it" in gm.sees("sheet", made)) == (True, False)
    sam.does("chat", text="/roll d20")
    assert "to roll it" not in sam.sees("sheet", made)


def test_each_character_keeps_a_colour_of_their_own_when_another_leaves(sam, juno, oke):
    assert re.findall(r'class="face (hue-\w+)"', sam.get("party").text) == ["hue-0", "hue-1"]
    sam.does("character-deleted", juno.pk, value=1)
    assert re.findall(r'class="face (hue-\w+)"', sam.get("party").text) == ["hue-1"]
