"""How many pictures a campaign keeps, and for how long."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from campaign.inputs import limits
from campaign.journal.kept_pictures import clear_replaced
from campaign.notes.models import Picture
from sheets.characters.models import Portrait
from tests.campaign.archive.files import exported, imported, rows_of, upload
from tests.campaign.helpers import fresh


def png():
    file = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(file, "PNG")
    return upload(file.getvalue())


@pytest.fixture(params=[Picture, Portrait])
def kind(request):
    return request.param


@pytest.fixture
def replace(gm, juno, add_note, kind):
    note = add_note()

    def replace():
        if kind is Picture:
            gm.does("note-picture-set", note.id, picture=png())
        else:
            gm.does("character-portrait", juno.pk, portrait=png())
        return kind.objects.latest("id")

    return replace


def left_after(kind, days):
    clear_replaced(timezone.now() + timedelta(days=days))
    return list(kind.objects.order_by("id"))


def test_a_replaced_one_stays_for_30_days_from_then_and_its_undo_is_refused_after(gm, kind, replace):
    old = replace()
    kind.objects.update(last_shown=timezone.now() - timedelta(days=365))
    assert left_after(kind, 0) == [old]
    new = replace()
    assert left_after(kind, 29) == [old, new]
    assert left_after(kind, 31) == [new]
    assert "kept for 30 days" in gm.is_refused("undo", gm.last_entry().id)


def test_one_that_undo_brings_back_stays_and_the_other_goes(gm, kind, replace):
    old, _, entry = replace(), replace(), gm.last_entry()
    gm.undoes()
    assert left_after(kind, 31) == [old]
    assert "kept for 30 days" in gm.is_refused("redo", entry.id)


def test_replaced_ones_stay_out_of_an_export(gm, kind, replace):
    replace(), replace()
    packed = exported(gm.campaign)
    assert len(rows_of(packed, f"{kind._meta.model_name}s")) == 1
    assert exported(imported(packed, gm.seat.user)) == packed


def test_the_oldest_replaced_go_early_when_there_are_too_many(kind, replace, monkeypatch):
    made = [replace() for _ in range(4)]
    monkeypatch.setattr(limits, "NOTE_PICTURES_BYTES", 2 * len(made[0].webp))
    assert left_after(kind, 0) == made[1:]


def test_a_campaign_shows_only_as_many_as_its_export_can_carry(gm, add_note, monkeypatch):
    first, second = add_note(), add_note("Another")
    gm.does("note-picture-set", first.id, picture=png())
    monkeypatch.setattr(limits, "NOTE_PICTURES_BYTES", 1)
    assert "what its export can carry" in gm.is_refused("note-picture-set", second.id, picture=png())
    assert Picture.objects.count() == 1
    gm.does("note-picture-set", first.id, picture=png())  # one that is over already gets no larger by this
    gm.does("note-picture-set", first.id, remove=1)
    assert "what its export can carry" in gm.is_refused("undo", gm.last_entry().id)
    assert fresh(first).picture is None
