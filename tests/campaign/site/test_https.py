"""What an https:// address turns on."""

import logging
import sys

import httpx
import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.test import Client

from campaign.accounts.links import new_personal_link
from campaign.inputs import variables
from campaign.site.logs import WithoutTokens
from tests.server import Server

PUBLIC = "https://table.example.org"
PROXIED = {"Host": "table.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs more than one loopback address")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    env = {"TABLESIDE_URL": PUBLIC, "TABLESIDE_PROXIES": "127.0.1.0/24", "TABLESIDE_THROTTLE": "1"}
    with Server(tmp_path_factory.mktemp("https"), env=env) as running:
        yield running


def ask(site, path, headers=None, address="127.0.0.1", method="GET"):
    with httpx.Client(transport=httpx.HTTPTransport(local_address=address, verify=False)) as http:
        return http.request(method, site.url + path, headers=headers, timeout=60)


def test_the_deployment_check_is_clean_with_that_one_setting(site, tmp_path):
    checked = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stdout) == (0, "System check identified no issues (2 silenced).\n")
    assert "security.W008" in Server(tmp_path).run("check", "--deploy").stderr


def test_with_no_settings_debugging_is_off_and_each_site_makes_a_key_of_its_own(tmp_path):
    site = Server(tmp_path, env={"DATABASE_URL": ""})
    show = "from django.conf import settings as s; print(s.DEBUG, s.SECRET_KEY)"
    (debug, key), (_, other) = (site.run("shell", "-v0", "-c", show).stdout.split() for _ in range(2))
    assert (debug, len(key) >= 50, key != other) == ("False", True, True)


def test_a_page_through_the_proxy_has_hsts_and_a_secure_cookie(site):
    response = ask(site, "/sign-in/", PROXIED)
    assert response.status_code == 200
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in response.headers["Set-Cookie"]


def test_a_home_site_has_neither_and_believes_no_proxy(server):
    response = ask(server, "/sign-in/", {"X-Forwarded-Proto": "https"})
    assert "Strict-Transport-Security" not in response.headers
    assert "Secure" not in response.headers["Set-Cookie"]
    link = {"Origin": f"https://127.0.0.1:{server.port}", "X-Forwarded-Proto": "https"}
    token = response.cookies["tableside_csrf"]
    proof = {"Cookie": f"tableside_csrf={token}", "X-CSRFToken": token}
    assert ask(server, "/sign-in/", proof | link, method="POST").status_code == 403


@pytest.mark.parametrize(("origin", "status"), [(PUBLIC, 200), ("https://other.example", 403), ("null", 403)])
def test_a_form_is_taken_only_from_the_sites_own_pages(site, origin, status):
    token = "a" * 32
    headers = PROXIED | {"Origin": origin, "Cookie": f"tableside_csrf={token}", "X-CSRFToken": token}
    assert ask(site, "/sign-in/", headers, method="POST").status_code == status


def test_another_host_name_is_refused(site):
    assert ask(site, "/", PROXIED | {"Host": "other.example"}).status_code == 400


@pytest.mark.parametrize("headers", [{}, PROXIED | {"X-Forwarded-Proto": "http"}])
def test_plain_http_is_sent_to_the_public_address_but_health_answers(site, headers):
    response = ask(site, "/about/?a=1", headers)
    assert (response.status_code, response.headers["Location"]) == (301, f"{PUBLIC}/about/?a=1")
    assert ask(site, "/healthz", headers).text == "ok\n"


@pytest.mark.parametrize("header", ["Host", "X-Forwarded-For"])
def test_a_proxy_that_forgets_the_scheme_is_explained(site, header):
    response = ask(site, "/", {header: PROXIED[header]})
    assert (response.status_code, "X-Forwarded-Proto: https" in response.text) == (400, True)
    assert site.log.read_text().count("The request came from") == 1


def test_a_proxy_that_adds_no_header_is_explained_after_one_redirect(site):
    cookie = ask(site, "/").headers["Set-Cookie"].partition(";")[0]
    assert "X-Forwarded-Proto: https" in ask(site, "/", {"Cookie": cookie}).text


@on_linux
@pytest.mark.parametrize(("address", "status"), [("127.0.1.7", 200), ("127.0.2.7", 400)])
def test_only_listed_proxies_are_believed(site, address, status):
    assert ask(site, "/", PROXIED, address).status_code == status


def test_the_client_is_the_address_that_the_proxy_added(site):
    def guess(forwarded):
        return ask(site, "/join/guess/", PROXIED | {"X-Forwarded-For": forwarded}).status_code

    assert [guess(f"10.0.0.{number}, 192.0.2.9") for number in range(31)] == [404] * 30 + [429]
    assert guess("192.0.2.9, 192.0.2.10") == 404


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" HTTPS://Table.Example.org:443/ ", PUBLIC),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("https://[2001:DB8::1]:8443", "https://[2001:db8::1]:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_address_is_read_as_a_browser_writes_it(monkeypatch, typed, read):
    monkeypatch.setenv("TABLESIDE_URL", typed)
    assert variables.origin("TABLESIDE_URL") == read


@pytest.mark.parametrize(
    "typed",
    [
        "table.example.org",
        "ftp://a.example",
        "https://",
        "https://a.example/table",
        "https://a.example?x=1",
        "https://me@a.example",
        "https://a.example:port",
        "https://a.example:99999",
        "https://a b.example",
        "https://a..example",
        "https://[::1",
        "https://*.example",
    ],
)
def test_a_malformed_address_is_refused(monkeypatch, typed):
    monkeypatch.setenv("TABLESIDE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="TABLESIDE_URL must be an address"):
        variables.origin("TABLESIDE_URL")


@pytest.mark.parametrize("name", ["URL", "PROXIES", "SIGN_UP", "THROTTLE"])
def test_a_bad_setting_stops_the_server_with_one_line(tmp_path, name):
    result = Server(tmp_path, env={f"TABLESIDE_{name}": "maybe"}).run("serve", "--port", "0")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(f"tableside: TABLESIDE_{name} must be")
    assert line.endswith("not “maybe”.")


@pytest.mark.parametrize(("fault", "status"), [(RuntimeError, 500), (OperationalError, 503)])
@pytest.mark.parametrize("kind", ["seat", "join"])
def test_a_failure_at_a_link_is_logged_without_its_token(gm, monkeypatch, caplog, fault, status, kind):
    path = new_personal_link(gm.seat) if kind == "seat" else f"/join/{gm.campaign.invite}/"

    def fail(request, *args):
        raise fault(f"at {request.get_full_path()}")

    monkeypatch.setattr("campaign.accounts.views.joining.follow", fail)
    assert Client(raise_request_exception=False).get(path, {"next": path}).status_code == status
    (console,) = [each for each in logging.getLogger().handlers if each.name in settings.LOGGING["handlers"]]
    assert isinstance(console.formatter, WithoutTokens)
    logged = "\n".join(map(console.format, caplog.records))
    assert f"/{kind}/[hidden]/?next=" in logged
    assert path.split("/")[2] not in logged
