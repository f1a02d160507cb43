from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from tests.campaign.helpers import is_seated

COOKIE = "tableside_session"


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move_the_clock


@pytest.mark.parametrize("route", ["party", "stream"])
def test_a_guest_who_plays_monthly_is_still_seated_after_three_years(sam, priya, wait, route):
    for _ in range(37):
        wait(30)
        assert sam.get(route).cookies[COOKIE]["max-age"] == 400 * 24 * 60 * 60
    assert is_seated(sam.client, sam.campaign)
    assert not is_seated(priya.client, priya.campaign)


def test_most_requests_write_no_session_and_a_stranger_gets_none(sam, visitor, wait):
    wait(6)
    assert COOKIE not in sam.get("party").cookies
    assert COOKIE not in visitor.get("/").cookies


def test_a_page_still_opens_when_its_session_cannot_be_saved(sam, wait, monkeypatch):
    def disk_is_full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    wait(30)
    monkeypatch.setattr("django.contrib.sessions.backends.db.SessionStore.save", disk_is_full)
    assert is_seated(sam.client, sam.campaign)


def test_a_session_that_cannot_be_read_gets_the_usual_offer_to_retry(sam, monkeypatch):
    def down(session):
        raise OperationalError("database is locked")

    monkeypatch.setattr("django.contrib.sessions.backends.db.SessionStore.load", down)
    assert sam.post("chat", text="Hello").status_code == 503
