"""Changing a password, and deleting an account."""

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.accounts.actions import create_campaign, join
from campaign.accounts.links import new_personal_link
from campaign.people.models import GAMES, Campaign, User
from tests.campaign.helpers import PASSWORD, fresh, is_seated, sign_in, sign_up
from tests.cast import Person, words

NEW = "the short way home"


def change_password(client, password=PASSWORD, new=NEW, again=NEW):
    return client.post(reverse("account"), {"password": password, "new": new, "again": again})


def delete_account(client, password=PASSWORD, **agreed):
    return client.post(reverse("account-delete"), {"password": password, **agreed})


def plan(client):
    return words(client.get(reverse("account-delete")))


@pytest.fixture
def ines(gm):
    """A player with an account."""
    sign_up(Client(), "Ines")
    return Person(join(gm.campaign, "Ines", User.objects.get(username="Ines")))


def test_a_new_password_keeps_this_browser_and_ends_every_other_way_in(gm, sam):
    laptop, tablet, link = Client(), Client(), new_personal_link(gm.seat)
    sign_in(laptop, "Morgan")
    tablet.post(link)
    assert "Your password is changed" in gm.client.get(change_password(gm.client).url).text
    seated = [is_seated(client, gm.campaign) for client in (gm.client, sam.client, laptop, tablet)]
    assert seated == [True, True, False, False]
    gm.does("chat", text="Still here")
    assert tablet.post(link).status_code == 404
    assert [sign_in(laptop, "Morgan", password).status_code for password in (PASSWORD, NEW)] == [200, 302]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"password": "a wrong guess"}, "not this account's password"),
        ({"new": "short", "again": "short"}, "too short"),
        ({"new": "password", "again": "password"}, "too common"),
        ({"again": "the short way hone"}, "differ"),
    ],
)
def test_a_mistake_changes_no_password(gm, typed, said):
    assert said in words(change_password(gm.client, **typed))
    assert fresh(gm.seat.user).check_password(PASSWORD)


def test_someone_at_an_open_browser_cannot_guess_the_password_without_end(gm, settings):
    settings.THROTTLE = 1
    for form in (change_password, delete_account) * 5:
        assert form(gm.client, "a wrong guess").status_code == 200
    assert [form(gm.client).status_code for form in (change_password, delete_account)] == [429, 429]


def test_a_browser_that_knew_the_old_password_guesses_as_a_stranger(gm, visitor, settings):
    settings.THROTTLE = 1
    sign_in(visitor, "Morgan")
    change_password(gm.client)
    for _ in range(10):
        sign_in(Client(), "Morgan", "a wrong guess")
    assert sign_in(visitor, "Morgan", "a wrong guess").status_code == 429


def test_a_campaign_with_nobody_else_goes_with_the_account(gm):
    assert "It is deleted" in plan(gm.client)
    response = delete_account(gm.client, ending=gm.campaign.id)
    assert "Your account has been deleted" in gm.client.get(response.url).text
    assert not User.objects.exists()
    assert not Campaign.objects.exists()
    assert sign_up(Client(), "Morgan").status_code == 302


def test_a_campaign_with_players_passes_to_the_one_chosen(gm, sam, priya, juno):
    assert "It carries on without you" in plan(gm.client)
    assert delete_account(gm.client, heir=priya.seat.id).status_code == 302
    connection.check_constraints()
    assert gm.campaign.seats.get(is_creator=True) == gm.campaign.seats.get(is_gm=True) == priya.seat
    assert "Juno" in priya.sees("dashboard")
    assert "Priya now runs the campaign" in sam.sees("sheet", juno.character_id)
    assert not is_seated(gm.client, gm.campaign)


def test_a_gm_is_offered_first_and_no_undo_can_unseat_them(gm, sam, ines, priya):
    gm.does("seat-role", priya.seat.id, value=1)
    promotion = gm.last_entry()
    assert "Priya (GM, guest) Ines (player) Sam (player, guest)" in plan(gm.client)
    delete_account(gm.client, heir=priya.seat.id)
    for entry in (priya.last_entry(), promotion):
        priya.is_refused("undo", entry.id)


def test_a_players_characters_stay_and_their_links_end(gm, ines, juno):
    gm.does("character-owner", juno.character_id, value=ines.seat.id)
    tablet, link = Client(), new_personal_link(ines.seat)
    tablet.post(link)
    assert "Your characters stay" in plan(ines.client)
    delete_account(ines.client)
    assert "Ines deleted their account" in gm.sees("sheet", juno.character_id)
    gm.does("seat-removed", ines.seat.id, value=0)
    assert not is_seated(tablet, gm.campaign)
    assert tablet.post(link).status_code == 404


def test_an_account_that_was_removed_from_a_table_can_be_deleted(gm, ines):
    gm.does("seat-removed", ines.seat.id, value=1)
    assert gm.campaign.name not in plan(ines.client)
    assert delete_account(ines.client).status_code == 302
    assert fresh(ines.seat).user is None


def test_the_browsers_guest_seats_outlast_the_account(gm, sam):
    sign_up(sam.client, "Sam")
    assert delete_account(sam.client).status_code == 302
    assert is_seated(sam.client, gm.campaign)


@pytest.mark.parametrize("since", ["joined", "left"])
def test_nothing_is_deleted_if_a_table_changed_since_the_page_was_read(gm, since):
    second = Person(create_campaign("Second", GAMES["scum"], "Morgan", gm.seat.user))
    sam = join(second.campaign, "Sam")
    agreed = {"ending": [gm.campaign.id, second.campaign.id]}
    if since == "left":
        second.does("seat-removed", sam.id, value=1)
        agreed = {"ending": gm.campaign.id, "heir": sam.id}
    assert "the people at Second have changed" in delete_account(gm.client, **agreed).text
    assert is_seated(gm.client, gm.campaign)
    assert is_seated(gm.client, second.campaign)


def test_a_wrong_password_deletes_nothing_and_keeps_the_choice(gm, sam, priya):
    response = delete_account(gm.client, "a wrong guess", heir=priya.seat.id)
    assert f'value="{priya.seat.id}" selected' in response.text
    assert fresh(gm.seat).is_creator
