from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaign.accounts import erasing
from campaign.accounts.links import new_personal_link
from campaign.archive.tables import tables_of
from campaign.journal.change import committed
from campaign.people.models import GAMES, Campaign
from tests.campaign.helpers import is_seated
from tests.routes.table import Table

OF_THE_SITE = {
    "auth",
    "contenttypes",
    "sessions",
    "people.user",
    "people.attempt",
    "people.receipt",
    "packs.librarypack",
}


def of_campaigns():
    everything = apps.get_models(include_auto_created=True)
    return [
        model for model in everything if not {model._meta.app_label, model._meta.label_lower} & OF_THE_SITE
    ]


def every_row():
    return {model: list(model._base_manager.order_by("pk").values()) for model in of_campaigns()}


def deletes(person, name):
    return person.client.post(person.url("campaign-delete"), {"name": name})


def test_every_model_is_the_sites_or_leads_to_a_campaign():
    assert set(of_campaigns()) == set(erasing.paths_to_campaign())


@pytest.mark.parametrize("game", GAMES)
def test_no_row_is_left_and_other_campaigns_are_untouched(db, game):
    kept = Table(game, "Ash")
    GAMES[game].make_sample()
    before = every_row()
    table, sample = Table(game, "Morgan"), GAMES[game].make_sample()
    table.gm.does("chat", text="Last words", key="once")
    filled = {model for model, rows in every_row().items() if rows != before[model]}
    assert len(filled) > len(tables_of(game))
    assert deletes(table.gm, "A table").status_code == 302
    erasing.erase_campaign(sample.id)
    connection.check_constraints()
    assert every_row() == before
    assert is_seated(kept.gm.client, kept.gm.campaign)


def test_the_page_offers_the_export_and_names_who_loses_a_seat(gm, sam, priya):
    assert gm.url("campaign-delete") in gm.get("settings").text
    assert gm.url("campaign-export") in gm.get("campaign-delete").text
    assert "Sam, Priya will lose their seats" in gm.sees("campaign-delete")


def test_a_second_gm_cannot_delete_it(gm, sam):
    gm.does("seat-role", sam.seat.id, value=1)
    assert sam.url("campaign-delete") not in sam.get("settings").text
    assert "Only the GM who created" in sam.is_refused("campaign-delete", name=gm.campaign.name)


@pytest.mark.parametrize("typed", ["", "The Long Way"])
def test_the_wrong_name_deletes_nothing_and_stays_in_its_field(gm, typed):
    response = deletes(gm, typed)
    assert f'value="{typed}"' in response.text
    assert "aria-invalid" in response.text
    assert Campaign.objects.exists()


def test_a_phones_capitals_and_apostrophes_still_confirm(gm):
    gm.does("campaign-name", value="Oke's run")
    assert deletes(gm, " oke’s Run ").status_code == 302


def test_screens_are_told_once_it_is_committed(gm, django_capture_on_commit_callbacks):
    told = []

    def listen(campaign_id, **signal):
        told.append(campaign_id)

    committed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        deletes(gm, gm.campaign.name)
        assert not told
    assert told == [gm.campaign.id]


def test_a_failure_midway_deletes_nothing(gm, juno, monkeypatch):
    before = every_row()
    monkeypatch.setattr(erasing.committing, "send", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        deletes(gm, gm.campaign.name)
    assert every_row() == before


def test_a_write_that_waited_behind_the_deletion_is_told_so(gm, sam, monkeypatch):
    monkeypatch.setattr(
        "campaign.live.http.WRITE_LIMIT.admit", lambda *args: erasing.erase_campaign(gm.campaign.id)
    )
    response = sam.post("chat", text="Too late")
    assert (response.status_code, response.text) == (403, "You no longer have a seat at this table.")


def test_so_is_someone_who_was_joining(gm, visitor, monkeypatch):
    monkeypatch.setattr(
        "campaign.accounts.throttle.Throttle.count", lambda *args: erasing.erase_campaign(gm.campaign.id)
    )
    assert "has just been deleted" in visitor.post(f"/join/{gm.campaign.invite}/", {"name": "Ines"}).text


def test_one_whose_clearing_is_cut_short_is_out_of_reach_at_once_and_swept_later(gm, sam, juno, visitor):
    invite, link = f"/join/{gm.campaign.invite}/", new_personal_link(sam.seat)
    erasing.hide_for_good(gm.campaign.id)
    assert not is_seated(gm.client, gm.campaign)
    assert not is_seated(sam.client, gm.campaign)
    assert "The Long Way Round" not in gm.client.get("/").text
    assert {visitor.get(path).status_code for path in (invite, link)} == {404}
    erasing.sweep(timezone.now() + timedelta(minutes=4))
    assert Campaign.objects.exists()
    erasing.sweep(timezone.now() + timedelta(minutes=6))
    assert not any(every_row().values())


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("game", GAMES)
def test_every_batch_can_be_committed_by_itself(game, monkeypatch):
    monkeypatch.setattr(erasing, "_ROWS_AT_ONCE", 7)
    table = Table(game, "Morgan")
    for campaign in (table.gm.campaign, GAMES[game].make_sample()):
        erasing.erase_campaign(campaign.id)
    assert not any(every_row().values())
