"""An import while it is under way, and an export that has waited."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.accounts import erasing
from campaign.archive import commands, jobs, loading
from campaign.archive.reading import Archive
from campaign.people.models import Campaign, Seat, User
from rules.refusal import Refused
from tests.campaign.archive.files import exported, lines_of


@pytest.fixture
def land(gm, juno):
    file = io.BytesIO(exported(gm.campaign))
    return lambda meanwhile: loading.load(Archive(file), gm.seat.user, "The copy", progress=meanwhile)


def test_nobody_can_reach_it_until_it_is_whole(gm, land, tmp_path):
    def look(share):
        hidden = Campaign.objects.latest("id")
        assert gm.client.get(hidden.url("people")).status_code == 403
        assert f"/t/{hidden.id}/" not in gm.client.get("/").text
        with pytest.raises(Refused, match="No campaign is"):
            commands.export_campaign(str(hidden.id), tmp_path / "file")
        erasing.sweep(timezone.now())
        shares.append(share)

    shares = []
    landed = land(look)
    assert len(shares) > 5
    assert (sorted(shares), shares[-1]) == (shares, 1)
    assert gm.client.get(landed.url("people")).status_code == 200


def test_one_that_was_swept_as_abandoned_does_not_land_in_part(land):
    with pytest.raises(Refused, match="stood still"):
        land(lambda share: erasing.sweep(timezone.now() + timedelta(minutes=6)))
    assert Campaign.objects.count() == 1


def test_nor_does_one_whose_account_has_gone(land):
    def leave(share):
        Seat.objects.update(user=None)
        User.objects.all().delete()

    with pytest.raises(Refused, match="account has been deleted"):
        land(leave)
    assert Campaign.objects.count() == 1


def test_progress_is_shown_to_its_own_account_alone_and_then_cleared(gm, sam):
    with jobs._showing_progress(gm.seat.user) as progress:
        progress(0.25), progress(0.5)
        assert [each.client.get("/import/progress/").json()["percent"] for each in (gm, sam)] == [49, None]
        assert " hidden>" not in gm.client.get("/import/").text.partition('id="progress"')[2][:80]
    assert gm.client.get("/import/progress/").json()["percent"] is None


def test_an_export_is_for_the_seat_as_it_is_once_its_turn_comes(gm, sam):
    gm.does("seat-role", sam.seat.id, value=1)
    asked_as = Seat.objects.get(id=sam.seat.id)
    gm.does("seat-role", sam.seat.id, value=0)
    assert lines_of(exported(gm.campaign, asked_as))[0]["whole"] is False
    Seat.objects.filter(id=sam.seat.id).update(removed=True)
    with pytest.raises(Refused, match="no longer have a seat"):
        exported(gm.campaign, asked_as)
