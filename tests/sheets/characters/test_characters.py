import pytest

from campaign.inputs import limits
from sheets.characters.models import Character
from tests.campaign.helpers import everything_sent_to, fresh


def make_another(player):
    player.does("wizard-surprise")
    player.does("wizard-finish")
    return player.seat.characters.last()


def fill_the_campaign(seat):
    free = limits.CHARACTERS - seat.campaign.characters.filter(deleted=False).count()
    extra = {"campaign": seat.campaign, "owner": seat, "name": "Extra", "status": "retired"}
    Character.objects.bulk_create(Character(**extra) for _ in range(free))


def test_a_player_with_several_characters_can_reach_each(sam, juno):
    second = make_another(sam)
    assert sam.get("my-sheet").url == sam.url("sheet", second.id)
    assert f'href="{sam.url("sheet", juno.pk)}"' in sam.get("sheet", second.id).text


def test_a_player_lands_on_a_character_in_play_before_a_retired_one(sam, juno):
    sam.does("character-status", make_another(sam).id, value="retired")
    assert sam.get("my-sheet").url == sam.url("sheet", juno.pk)


def test_a_deleted_character_leaves_the_dashboard_and_takes_no_changes(gm, sam, juno):
    card = f'id="summary-{juno.pk}"'
    assert card in gm.get("dashboard").text
    sam.does("character-deleted", juno.pk, value=1)
    assert card not in gm.get("dashboard").text
    assert "Bring them back" in sam.is_refused("character-name", juno.pk, value="Ghost")
    assert sam.get("my-sheet").url == sam.url("wizard")


def test_a_deleted_character_comes_back_whole(sam, juno):
    sam.does("scum-number", juno.pk, "stress", value=4)
    items = juno.items.count()
    sam.does("character-deleted", juno.pk, value=1)
    assert sam.url("character-deleted", juno.pk) in sam.get("party").text
    sam.does("character-deleted", juno.pk, value=0)
    assert fresh(juno.character).in_play
    assert (fresh(juno).stress, juno.items.count()) == (4, items)


def test_handing_over_moves_the_right_to_change_and_to_read_the_notes(gm, sam, priya, juno):
    sam.does("character-notes", juno.pk, value="Owes Ansa", base="")
    gm.does("character-owner", juno.pk, value=priya.seat.id)
    sam.is_refused("character-name", juno.pk, value="Mine")
    priya.does("character-name", juno.pk, value="June")
    assert "Owes Ansa" in priya.get("sheet", juno.pk).text
    assert "Owes Ansa" not in everything_sent_to(sam, ("sheet", juno.pk))


def test_a_character_is_not_handed_to_nobody_or_to_someone_removed(gm, priya, juno):
    gm.does("seat-removed", priya.seat.id, value=1)
    for value in (priya.seat.id, ""):
        gm.is_refused("character-owner", juno.pk, value=value)
    assert fresh(juno.character).owner.name == "Sam"


def test_notes_are_for_their_player_and_the_gm(gm, sam, priya, juno):
    sam.does("character-notes", juno.pk, value="Owes Ansa", base="")
    assert all("Owes Ansa" in person.get("sheet", juno.pk).text for person in (sam, gm))
    sent = everything_sent_to(priya, ("sheet", juno.pk))
    sent += priya.is_refused("character-notes", juno.pk, value="A clash would show them", base="")
    assert "Owes Ansa" not in sent
    assert f'id="entry-{sam.last_entry().id}"' not in sent


def test_a_full_campaign_refuses_a_new_character_and_keeps_the_draft(sam, juno):
    fill_the_campaign(sam.seat)
    sam.does("wizard-surprise")
    assert "1,000" in sam.is_refused("wizard-finish")
    sam.does("character-deleted", juno.pk, value=1)
    sam.does("wizard-finish")
    assert sam.campaign.characters.filter(deleted=False).count() == limits.CHARACTERS


def test_nobody_is_brought_back_to_a_full_campaign_even_by_undo(sam, juno):
    sam.does("character-deleted", juno.pk, value=1)
    fill_the_campaign(sam.seat)
    assert "1,000" in sam.is_refused("character-deleted", juno.pk, value=0)
    assert "1,000" in sam.is_refused("undo", sam.last_entry().id)


@pytest.mark.parametrize(("name", "initials"), [("juno", "J"), ("Juno de la Vega", "JV")])
def test_initials_come_from_the_first_and_last_names(sam, juno, name, initials):
    sam.does("character-name", juno.pk, value=name)
    assert f'data-letters="{initials}"' in sam.get("party").text
