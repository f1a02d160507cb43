"""The limits on how fast and how much a browser may send."""

import http.client
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.inputs import limits
from campaign.live.write_limit import WriteLimit
from tests.campaign.helpers import PASSWORD
from tests.campaign.live.remote import Browser
from tests.server import Server


def test_the_twenty_first_write_in_a_second_is_refused_before_the_transaction(gm, sam, settings, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("campaign.live.http.time", clock)
    monkeypatch.setattr("campaign.live.http.WRITE_LIMIT", WriteLimit())
    settings.WRITES_PER_SECOND = limits.WRITES_PER_SECOND
    for number in range(20):
        sam.does("chat", text=f"Line {number}")
    with CaptureQueriesContext(connection) as queries:
        refused = sam.post("chat", text="One too many")
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert (refused.status_code, refused["Retry-After"], refused["X-May-Retry"]) == (429, "1", "1")
    assert "20 a second" in refused.text
    assert "One too many" not in sam.sees("party")
    gm.does("chat", text="Another seat")
    clock.monotonic = lambda: 1
    sam.does("chat", text="One too many")


def test_a_pace_that_is_no_number_is_named(tmp_path):
    result = Server(tmp_path, env={"TABLESIDE_WRITES_PER_SECOND": "lots"}).run("sample", "scum")
    assert result.stderr.startswith("tableside: TABLESIDE_WRITES_PER_SECOND must be a whole number")


@pytest.mark.parametrize(
    ("path", "most", "named"),
    [
        ("/sign-in/", limits.REQUEST_BYTES, "10 MB"),
        ("/import/", limits.REQUEST_BYTES, "needs an account"),
        ("/import/", limits.IMPORT_REQUEST_BYTES, "200 MB"),
    ],
)
def test_an_oversized_body_is_refused_before_any_of_it_is_sent(server, path, most, named):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        client.request("POST", path, headers={"Content-Length": str(most + 1)})
        response = client.getresponse()
        assert response.status == 413
        assert named in response.read().decode()
        assert response.getheader("Content-Security-Policy")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "extra", "refused"), [("/", 0, False), ("/", 1, True), ("/import/", 1, True)]
)
def test_a_client_that_sends_it_all_still_hears_the_answer(server, chunked, path, extra, refused):
    body = bytes(limits.REQUEST_BYTES + extra)
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False, verify=False) as client:
        response = client.post(
            path, content=iter([body]) if chunked else body, headers={"HX-Request": "true"}
        )
        assert response.status_code in ((413,) if refused else (403, 404))
        assert client.get("/healthz").text == "ok\n"


@pytest.mark.parametrize("chunked", [False, True])
def test_an_account_may_send_more_to_be_imported(server, chunked):
    body = bytes(limits.REQUEST_BYTES + 1)
    with ExitStack() as stack:
        browser = Browser(server, stack)
        browser.submit("/sign-up/", username=f"Importer {chunked}", password=PASSWORD)
        headers = {"X-CSRFToken": browser.http.cookies["tableside_csrf"]}
        response = browser.http.post("/import/", content=iter([body]) if chunked else body, headers=headers)
    assert "Choose a file first" in response.text
