import pytest
from django.urls import reverse

from campaign.inputs import limits
from campaign.people.models import Seat
from tests.campaign.helpers import fresh, is_seated, link_in, sign_up


@pytest.fixture
def invite(gm):
    return link_in(gm.get("invite"), "join")


def fill_the_table(campaign):
    free = limits.SEATS - campaign.seats.filter(removed=False).count()
    Seat.objects.bulk_create(Seat(campaign=campaign, name=f"Extra {n}") for n in range(free))


def test_joining_takes_only_a_name(gm, visitor, invite):
    visitor.post(invite, {"name": "Ines"})
    seat = gm.campaign.seats.get(name="Ines")
    assert (seat.user, seat.is_gm) == (None, False)
    assert is_seated(visitor, gm.campaign)
    assert gm.last_entry().seat == seat


def test_looking_at_an_invite_takes_no_seat(gm, visitor, invite):
    assert visitor.get(invite).status_code == 200
    assert not is_seated(visitor, gm.campaign)


def test_the_invite_can_be_shown_again_with_its_code(gm, invite):
    again = gm.get("invite")
    assert link_in(again, "join") == invite
    assert "<svg" in again.text


def test_a_replaced_invite_stops_working_and_those_who_joined_stay(gm, sam, visitor, invite):
    new = link_in(gm.does("invite-replace"), "join")
    assert visitor.post(invite, {"name": "Ines"}).status_code == 404
    assert visitor.post(new, {"name": "Ines"}).status_code == 302
    assert is_seated(sam.client, gm.campaign)


@pytest.mark.parametrize("name", ["", "  ", "sAM", "x" * 121, "a\0b"])
def test_an_empty_taken_or_overlong_name_takes_no_seat(gm, sam, visitor, invite, name):
    assert visitor.post(invite, {"name": name}).status_code == 200
    assert gm.campaign.seats.count() == 2
    assert not is_seated(visitor, gm.campaign)


def test_a_browser_with_a_seat_does_not_join_twice(gm, sam, invite):
    assert sam.client.post(invite, {"name": "Sam again"}).url == gm.url("table")
    assert gm.campaign.seats.count() == 2


def test_someone_signed_in_joins_with_their_account(gm, visitor, invite):
    sign_up(visitor, "Ines")
    visitor.post(invite, {"name": "Nes"})
    assert gm.campaign.seats.get(name="Nes").user.username == "Ines"


def test_a_removed_account_cannot_walk_back_in(gm, visitor, invite):
    sign_up(visitor, "Ines")
    visitor.post(invite, {"name": "Ines"})
    gm.does("seat-removed", gm.campaign.seats.get(name="Ines").id, value=1)
    assert "You were removed" in visitor.post(invite, {"name": "Not Ines"}).text
    assert not is_seated(visitor, gm.campaign)


def test_a_full_table_takes_nobody_until_a_seat_is_freed(gm, sam, visitor, invite):
    fill_the_table(gm.campaign)
    assert "full" in visitor.post(invite, {"name": "Ines"}).text
    gm.does("seat-removed", sam.seat.id, value=1)
    assert visitor.post(invite, {"name": "Ines"}).status_code == 302


def test_nobody_is_brought_back_to_a_full_table_even_by_undo(gm, sam):
    gm.does("seat-removed", sam.seat.id, value=1)
    fill_the_table(gm.campaign)
    assert "full" in gm.is_refused("seat-removed", sam.seat.id, value=0)
    assert "full" in gm.is_refused("undo", gm.last_entry().id)
    assert fresh(sam.seat).removed


def test_a_player_is_never_sent_the_invite(gm, sam):
    assert gm.campaign.invite not in sam.get("people").text + sam.client.get(reverse("front")).text
