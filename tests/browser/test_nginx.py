"""A public site, set up as the documentation says."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from campaign.inputs import limits
from tests.browser.journeys import create_character, join, start_campaign
from tests.browser.screens import (
    box,
    button,
    dialog,
    entry,
    expect_connection,
    expect_filled,
    go,
    say,
    wait_until_live,
)
from tests.nginx import NGINX, PublicSite, documented


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    with PublicSite(tmp_path_factory.mktemp("public")).running() as running:
        yield running


def client(site, address="127.0.0.1"):
    transport = httpx.HTTPTransport(verify=False, local_address=address)
    return httpx.Client(
        base_url=f"https://127.0.0.1:{site.port}", transport=transport, timeout=60, trust_env=False
    )


def post(http, site, path, headers=None, **options):
    http.get("/sign-in/")
    proof = {"X-CSRFToken": http.cookies["tableside_csrf"], "Origin": site.url}
    return http.post(path, headers=proof | (headers or {}), **options)


def test_a_gm_and_a_player_play_until_the_campaign_is_deleted(device, site):
    gm, sam = (device(site=site, ignore_https_errors=True) for _ in range(2))
    referrers = []
    sam.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    invite = start_campaign(gm)
    assert invite.startswith(f"{site.url}/join/")
    join(sam, invite.replace(site.url, f"http://localhost:{site.plain_port}"), "Sam")
    assert sam.url.startswith(site.url)
    assert set(referrers) - {""} == {f"{site.url}/"}
    assert {cookie["secure"] for page in (gm, sam) for cookie in page.context.cookies()} == {True}

    button(sam, "Surprise me").click()
    create_character(sam)
    box(sam, "Stress 3").click()
    expect_filled(gm, "Stress", 3)
    button(sam, "Helm").first.click()
    button(dialog(sam), "Roll").click()
    expect(entry(gm, "Helm")).to_be_visible()
    say(gm, "The gate is closing")
    expect(entry(sam, "The gate is closing")).to_be_visible()

    site.server.stop()
    expect_connection(sam, "Reconnecting")
    with client(site) as http:
        token = invite.split("/")[-2]
        for path in (f"/join/{token}/", f"/seat/{token}", f"/sign-in/?next=/join/{token}/", "/about/"):
            assert http.get(path).status_code == 502
    site.server.start()
    wait_until_live(gm)
    say(gm, "Back again")
    expect(entry(sam, "Back again")).to_be_visible()

    go(gm, "Settings")
    gm.get_by_role("link", name="Delete the campaign").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export the campaign").click()
    assert download.value.path().stat().st_size
    gm.get_by_label("Campaign name").fill("the glass cargo")
    button(gm, "Delete this campaign").click()
    expect(gm.get_by_role("status")).to_have_text("The campaign has been deleted.")
    expect_connection(sam, "No seat")

    logs = site.logs()
    assert '"POST /join/[hidden]" 302' in logs["tableside.log"]
    assert "GET /about/" in logs["tableside-error.log"]
    assert [name for name, text in logs.items() if token in text] == []
    assert logs["server.log"] == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs more than one loopback address")
def test_a_client_cannot_choose_its_address(site):
    with client(site, "127.0.0.2") as guesser, client(site, "127.0.0.3") as neighbour:
        forged = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(31)]
        answers = [guesser.get("/seat/guess/", headers=headers).status_code for headers in forged]
        assert answers == [404] * 30 + [429]
        assert neighbour.get("/seat/guess/", headers={"X-Forwarded-Proto": "http"}).status_code == 404


def test_only_an_account_can_send_an_archives_worth(site):
    files = {"file": ("big.tableside", os.urandom(limits.REQUEST_BYTES + 1))}
    with client(site) as http:
        refused = post(http, site, "/import/", files=files)
        assert (refused.status_code, "needs an account" in refused.text) == (413, True)
        assert refused.headers["Connection"] == "close"
        post(http, site, "/sign-up/", data={"username": "Ines", "password": "a long way round"})
        assert post(http, site, "/import/", files=files).status_code == 422


def test_an_oversized_portrait_is_refused_in_words_that_a_page_can_show(site):
    with client(site) as http:
        refused = http.post("/t/1/characters/1/portrait/", content=bytes(limits.REQUEST_BYTES + 1))
    assert (refused.status_code, refused.headers["Content-Type"]) == (413, "text/plain")
    assert "the limit is 10 MB" in refused.text


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_systemd_unit_is_valid(tmp_path):
    unit = tmp_path / "tableside.service"
    unit.write_text(re.sub(r"(?<=ExecStart=)\S+", sys.executable, documented("ini")))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (result.returncode, "tableside" in result.stderr) == (0, False), result.stderr
