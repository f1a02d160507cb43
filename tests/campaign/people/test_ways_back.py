"""Nobody loses their way to a seat by accident, and nobody who was removed slips back in."""

import re

from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from campaign.accounts.actions import join
from campaign.people.models import Seat, User
from tests.campaign.helpers import PASSWORD, fresh, is_seated, link_in, sign_in, sign_up
from tests.cast import Person, words
from tests.forms import form_in


def invite(gm):
    return reverse("join", args=[fresh(gm.campaign).invite])


def test_a_removed_guest_is_turned_away_from_the_invite_and_the_gm_is_offered_a_new_one(gm, sam):
    assert "Replace the invite" in words(gm.does("seat-removed", sam.seat.id, value=1))
    for response in (sam.client.get(invite(gm)), sam.client.post(invite(gm), {"name": "Sammy"})):
        assert (response.status_code, "You were removed" in words(response)) == (403, True)
    gm.undoes()
    assert is_seated(sam.client, gm.campaign)


def test_no_undo_leaves_two_people_of_one_name(gm, sam, priya):
    gm.does("seat-removed", sam.seat.id, value=1)
    removal = gm.last_entry()
    priya.does("seat-name", priya.seat.id, value="Pri")
    renaming = priya.last_entry()
    for name in ("sam", "Priya"):
        Client().post(invite(gm), {"name": name})
    for entry in (removal, renaming):
        assert "already called" in gm.is_refused("undo", entry.id)


def test_an_account_holder_on_a_new_phone_is_told_to_sign_in(gm):
    phone = Client()
    page = words(phone.post(invite(gm), {"name": "Morgan"}))
    assert ("If that is you, sign in" in page, "personal link" in page) == (True, False)
    onward = re.search(r'href="/sign-in/(\?[^"]+)"', phone.get(invite(gm)).text)[1]
    assert phone.get(sign_in(phone, "Morgan", query=onward).url).url == gm.url("table")


def test_signing_out_asks_before_it_drops_a_guests_seat(gm, sam):
    sign_up(sam.client, "Samantha")
    assert "Sam in" in words(sam.client.post(reverse("sign-out"), {"ask": 1}))
    sam.client.post(reverse("sign-out"), {"keep": 1})
    assert (is_seated(sam.client, gm.campaign), "_auth_user_id" in sam.client.session) == (True, False)
    sam.client.post(reverse("sign-out"))
    assert not is_seated(sam.client, gm.campaign)


def test_signing_out_with_no_guests_seat_asks_nothing(gm):
    assert gm.client.post(reverse("sign-out"), {"ask": 1}).status_code == 302
    assert not is_seated(gm.client, gm.campaign)


def test_an_heir_with_no_way_in_is_given_a_link_before_the_account_goes(gm):
    form = {"password": PASSWORD, "heir": join(gm.campaign, "Lee").id}
    link = link_in(gm.client.post(reverse("account-delete"), form))
    assert User.objects.exists()
    assert gm.client.post(reverse("account-delete"), form).status_code == 302
    lee = Client()
    lee.post(link)
    assert lee.get(gm.url("dashboard")).status_code == 200


def test_a_second_tap_on_deleting_shows_the_heirs_link_that_the_first_never_did(gm):
    lee, path = join(gm.campaign, "Lee"), reverse("account-delete")

    def confirm(page):
        unlinked = re.findall(r'name="unlinked" value="(\d+)"', page.text)
        return gm.client.post(path, {"password": PASSWORD, "heir": lee.id, "unlinked": unlinked})

    first_page = gm.client.get(path)
    confirm(first_page)
    shown = confirm(first_page)
    assert confirm(shown).status_code == 302
    phone = Client()
    phone.post(link_in(shown))
    assert phone.get(gm.url("dashboard")).status_code == 200


def test_a_guest_who_runs_the_campaign_gets_a_new_link_from_another_gm_or_the_host(
    gm, sam, priya, monkeypatch
):
    gm.does("seat-role", priya.seat.id, value=1)
    gm.client.post(reverse("account-delete"), {"password": PASSWORD, "heir": sam.seat.id})
    monkeypatch.setattr("campaign.site.management.commands.newlink.prepare_data", lambda: None)
    for new_link in (
        lambda: link_in(priya.does("seat-link", sam.seat.id)),
        lambda: call_command("newlink", gm.campaign.id, "sam"),
    ):
        phone = Client()
        phone.post(new_link())
        assert phone.get(gm.url("campaign-delete")).status_code == 200


def test_a_second_gm_imports_a_campaign_into_their_own_seat_under_a_name_of_its_own(gm, tmp_path):
    sign_up(Client(), "Ines")
    ines = Person(join(gm.campaign, "Ines", User.objects.get(username="Ines")))
    gm.does("seat-role", ines.seat.id, value=1)
    (tmp_path / "file").write_bytes(b"".join(ines.get("campaign-export").streaming_content))
    with (tmp_path / "file").open("rb") as file:
        form = form_in(ines.client.post(reverse("campaign-import"), {"file": file}))
    ines.client.post(reverse("campaign-import"), form)
    seat = Seat.objects.exclude(campaign=gm.campaign).get(user=ines.seat.user)
    assert (seat.name, seat.is_creator) == ("Ines", True)
    assert seat.campaign.name.startswith(f"{gm.campaign.name} (imported ")
