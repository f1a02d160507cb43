import io
import os
import threading
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign.accounts import samples
from campaign.inputs import files, limits
from campaign.people.models import GAMES, Attempt, Campaign
from campaign.server.housekeeping import tidy
from rules.refusal import Refused
from tests.cast import Person
from tests.server import Server, wait_until

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def sample():
    return GAMES["scum"].make_sample()


def left_after(**time):
    tidy(timezone.now() + timedelta(**time), threading.Event())
    return list(Campaign.objects.order_by("id"))


def test_a_sample_goes_after_a_day_and_a_real_campaign_never(gm, sample):
    assert left_after(hours=23, minutes=50) == [gm.campaign, sample]
    assert left_after(hours=24, minutes=1) == [gm.campaign]
    assert left_after(days=10_000) == [gm.campaign]


def test_the_banner_says_when(gm, sample):
    player = Person(sample.seats.latest("id"))
    assert "A sample, gone in 24 hours." in player.sees("party")
    Campaign.objects.filter(is_sample=True).update(expires=timezone.now())
    assert "A sample, gone when idle." in player.sees("party")
    assert "A sample, gone" not in gm.sees("party")


def test_a_sample_that_was_played_in_the_last_hour_stays(sample):
    Campaign.objects.update(expires=timezone.now() - timedelta(days=1))
    assert left_after(minutes=55) == [sample]
    assert left_after(minutes=65) == []


def test_a_screen_on_one_process_keeps_a_sample_from_the_others(sample, monkeypatch):
    with monkeypatch.context() as this_process:
        this_process.setattr(samples.HUB, "online", lambda campaign_id: frozenset({1}))
        assert left_after(hours=23, minutes=55) == [sample]
    assert left_after(hours=24, minutes=5) == [sample]
    assert left_after(hours=25) == []


def test_a_sample_that_another_process_has_just_deleted_is_passed_over(sample):
    later = timezone.now() + timedelta(days=2)
    for campaign_id in samples.nearly_due(later) * 2:
        samples.expire(campaign_id, later)
    assert not Campaign.objects.exists()


def test_expired_sessions_and_attempts_go_and_current_ones_stay():
    for key, hours in (("old", -1), ("current", 1)):
        expires = timezone.now() + timedelta(hours=hours)
        Session.objects.create(session_key=key, expire_date=expires)
        Attempt.objects.create(kind="join", source=key, expires=expires)
    left_after()
    assert Session.objects.get().session_key == Attempt.objects.get().source == "current"


def test_a_chore_that_fails_is_logged_and_stops_no_other(sample, monkeypatch, caplog):
    monkeypatch.setattr(files, "clear_old", lambda: 1 / 0)
    assert left_after(days=2) == []
    assert "Could not clear old uploads" in caplog.text


def test_a_server_clears_samples_by_itself(tmp_path):
    site = Server(tmp_path)
    site.sample()
    site.query("UPDATE people_campaign SET expires = '2020-01-01 00:00:00'")
    site.query("UPDATE journal_entry SET created = '2020-01-01 00:00:00'")
    with site:
        wait_until(lambda: not site.query("SELECT id FROM people_campaign"))
    assert site.log.read_text() == ""


def upload(sender, size=1, minutes_ago=0):
    token = files.keep(io.BytesIO(bytes(size)), sender)
    then = (timezone.now() - timedelta(minutes=minutes_ago)).timestamp()
    os.utime(files.kept(token), (then, then))
    return token


def waiting(settings):
    return {path.name for path in (settings.DATA_DIR / "uploads").iterdir()}


def test_an_upload_goes_after_a_day(settings):
    old, new = upload("Sam", minutes_ago=24 * 60 + 1), upload("Sam", minutes_ago=23 * 60)
    left_after()
    assert waiting(settings) == {new}
    with pytest.raises(Refused, match="preview has expired"):
        files.kept(old)


def test_one_sender_keeps_three_uploads_and_displaces_nobody_elses(settings):
    priyas = upload("Priya", minutes_ago=60)
    sams = [upload("Sam", minutes_ago=10 - number) for number in range(5)]
    assert waiting(settings) == {priyas, *sams[-3:]}


def test_the_oldest_uploads_give_way_at_the_quota_unless_being_imported(settings, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_BYTES", 100)
    path = files.kept(upload("Morgan", 10, minutes_ago=60))
    claimed = path.rename(path.with_suffix(".claimed"))
    tokens = [upload(f"Sender {number}", 50, minutes_ago=10 - number) for number in range(4)]
    assert waiting(settings) == {claimed.name, *tokens[-2:]}
