"""The thread on which a SQLite server makes its taps."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import AsyncRequestFactory, RequestFactory
from django.urls import resolve, reverse

from campaign.live import writer
from campaign.site.middleware import SiteMiddleware
from rules.refusal import Refused

pytestmark = pytest.mark.sqlite


def served(work, page="sheet:1"):
    view = writer.on_the_writer(lambda request: work())
    return lambda: view(AsyncRequestFactory().post("/", headers={"X-Page": page}))


@pytest.mark.parametrize("page", ["note:7", "notes", "sessions:2"])
def test_a_page_with_markdown_is_never_drawn_on_it(page):
    assert served(threading.current_thread, page)() is threading.current_thread()


def test_taps_from_many_requests_share_one_thread():
    view = served(lambda: threading.current_thread().name)
    with ThreadPoolExecutor(4) as requests:
        assert set(requests.map(lambda _: view(), range(20))) == {"write_0"}


@pytest.mark.parametrize(("route", "args", "waits"), [("chat", [1], True), ("sign-in", [], False)])
def test_a_tap_waits_its_turn_and_slow_work_such_as_a_password_holds_none_up(
    route, args, waits, monkeypatch, db
):
    monkeypatch.setattr(writer, "_in_turn", lambda work: "on the writer")
    request, found = AsyncRequestFactory().put("/"), resolve(reverse(route, args=args))
    request.user, request.session = AnonymousUser(), {}
    assert (found.func(request, **found.kwargs) == "on the writer") == waits


def test_a_refusal_reaches_the_request():
    def refuses():
        raise Refused("Not now.")

    with pytest.raises(Refused, match="Not now"):
        served(refuses)()


def test_a_tap_that_waits_too_long_is_never_made_and_one_that_has_begun_is_seen_through(monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE_SECONDS", 1)
    begun, may_end, made = threading.Event(), threading.Event(), []

    def slow():
        begun.set()
        may_end.wait()
        return "saved"

    with ThreadPoolExecutor(1) as requests:
        first = requests.submit(served(slow))
        try:
            assert begun.wait(30)
            with pytest.raises(writer.Busy) as busy:
                served(lambda: made.append("second"))()
        finally:
            may_end.set()
        assert first.result() == "saved"
    served(lambda: made.append("third"))()
    assert made == ["third"]

    tap = RequestFactory().post("/", headers={"HX-Request": "true"})
    answer = SiteMiddleware(None).process_exception(tap, busy.value)
    assert (answer.status_code, answer.text[:10]) == (503, "Not saved:")
