from hashlib import sha256

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.accounts.actions import create_campaign
from campaign.journal.change import changing
from campaign.people.access import NotSeated
from campaign.people.models import GAMES
from tests.campaign.helpers import fresh, is_seated, link_in, sign_in, sign_up


def test_a_link_asks_before_it_opens_the_seat(sam, visitor):
    link = link_in(sam.does("my-link"))
    assert "Sam" in visitor.get(link).text
    assert not is_seated(visitor, sam.campaign)
    visitor.post(link)
    visitor.post(sam.url("chat"), {"text": "From my phone"})
    assert sam.last_entry().seat == sam.seat


def test_only_a_links_hash_is_stored(sam):
    token = link_in(sam.does("my-link", key="once")).split("/")[2]
    assert fresh(sam.seat).link_hash == sha256(token.encode()).hexdigest()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            assert token not in str(cursor.execute(f'SELECT * FROM "{table}"').fetchall())


def test_a_link_opens_one_seat_and_never_the_account(gm, visitor):
    other = create_campaign("Another", GAMES["scum"], "Morgan", gm.seat.user).campaign
    visitor.post(link_in(gm.does("my-link")))
    assert is_seated(visitor, gm.campaign)
    assert not is_seated(visitor, other)
    assert "_auth_user_id" not in visitor.session


def test_taking_a_seat_changes_the_session_key(sam, priya):
    before = priya.client.session.session_key
    priya.client.post(link_in(sam.does("my-link")))
    assert priya.client.session.session_key != before


def test_my_new_link_replaces_the_old_and_keeps_my_devices(sam, visitor):
    old = link_in(sam.does("my-link"))
    sam.does("my-link")
    assert visitor.post(old).status_code == 404
    assert is_seated(sam.client, sam.campaign)


def test_a_reissued_link_ends_the_old_link_and_its_sessions(gm, sam, visitor):
    old = link_in(sam.does("my-link"))
    new = link_in(gm.does("seat-link", sam.seat.id))
    assert not is_seated(sam.client, gm.campaign)
    assert visitor.post(old).status_code == 404
    visitor.post(new)
    assert is_seated(visitor, gm.campaign)
    assert not gm.last_entry().undoable


def test_a_write_that_was_waiting_its_turn_during_a_reissue_is_refused(gm, sam):
    gm.does("seat-link", sam.seat.id)
    with pytest.raises(NotSeated), changing(sam.seat):
        pass


def test_a_removed_players_link_opens_nothing(gm, sam, visitor):
    link = link_in(sam.does("my-link"))
    gm.does("seat-removed", sam.seat.id, value=1)
    assert visitor.post(link).status_code == 404


def test_signing_up_offers_to_attach_a_guest_seat_and_waits_to_be_asked(sam):
    assert sign_up(sam.client, "Samira").url == reverse("front")
    assert reverse("attach") in sam.client.get(reverse("front")).text
    assert fresh(sam.seat).user is None


def test_an_attached_seat_follows_its_account_and_cannot_be_reissued(gm, sam):
    sign_up(sam.client, "Samira")
    sam.client.post(reverse("attach"), {"seat": sam.seat.id})
    laptop = Client()
    sign_in(laptop, "Samira")
    assert is_seated(laptop, gm.campaign)
    gm.is_refused("seat-link", sam.seat.id)


def test_only_a_seat_that_the_browser_holds_can_be_attached(sam, priya):
    sign_up(sam.client, "Samira")
    assert sam.client.post(reverse("attach"), {"seat": priya.seat.id}).status_code == 403
    assert fresh(priya.seat).user is None


def test_an_account_takes_no_second_seat_at_one_table(gm, sam):
    sign_in(sam.client, "Morgan")
    assert sam.client.post(reverse("attach"), {"seat": sam.seat.id}).status_code == 403


def test_a_browser_is_named_before_its_tabs_can_race_to_name_it(sam, visitor):
    """Signing out finds a browser's streams by this name, so every tab needs the same one."""
    sign_up(visitor, "Ines")
    assert visitor.session["browser"] != sam.client.session["browser"]
