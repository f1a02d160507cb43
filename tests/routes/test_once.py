"""Every write applies once, however often it is sent."""

import copy
import re
from inspect import unwrap
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.db import OperationalError, transaction
from django.test import Client
from django.urls import resolve, reverse

from campaign.people.models import User
from tests.campaign.helpers import PASSWORD
from tests.routes.table import ROUTES, at_a_table, walking
from tests.stored import stored_rows

pytestmark = pytest.mark.django_db

# An anonymous write takes the table's turn even when it finds nothing to do.
BOOKKEEPING = ("version", "last_login")
NOT_PLAY = {"sessions.session", "journal.stamp"}


def path_of(table, route):
    return reverse(route.name, args=[*[table.id] * at_a_table(route), *map(table.fill_in, route.args)])


def everything_stored():
    return stored_rows(lambda model: model._meta.label_lower not in NOT_PLAY, without=BOOKKEEPING)


def is_tap(table, route):
    """Whether `on_the_writer` is among its view's decorators."""
    view = unwrap(resolve(path_of(table, route)).func, stop=lambda each: each.__code__.co_name == "tap")
    return view.__code__.co_name == "tap"


def is_upload(table, route):
    """Those only show what a file holds, or set a picture, which is the same the second time."""
    return any(hasattr(table.fill_in(each), "read") for each in route.data.values())


def standing(client):
    """Who the browser is signed in as, and the seats that it holds."""
    session = client.session if client.cookies.get(settings.SESSION_COOKIE_NAME) else {}
    return session.get("_auth_user_id"), session.get("held")


def send_twice(table, route, who, *, answer_arrives):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = copy.deepcopy(table.clients[who].cookies)
    browser.cookies[settings.CSRF_COOKIE_NAME] = token = "t" * 32
    before = copy.deepcopy(browser.cookies)

    def send():
        data = {name: table.fill_in(value) for name, value in route.data.items()}
        body = urlencode(data | {"request_key": "one tap", "csrfmiddlewaretoken": token}, doseq=True)
        response = browser.post(path_of(table, route), body, "application/x-www-form-urlencoded")
        return response.status_code, response.get("Location"), standing(browser), everything_stored()

    with transaction.atomic():
        route.given(table.id)
        first = send()
        if not answer_arrives:
            browser.cookies = before
        second = send()
        transaction.set_rollback(True)
    return first, second


@pytest.mark.parametrize("answer_arrives", [False, True], ids=["answer lost", "answer arrived"])
@pytest.mark.parametrize("game", sorted({game for game, _ in ROUTES}))
def test_a_plain_form_sent_twice_applies_once_and_is_answered_alike(tables, game, answer_arrives):
    table, _ = tables[game]
    routes = [each for its, each in ROUTES if its == game and each.method == "POST"]
    tried, faults = set(), []
    for route in (each for each in routes if not (is_tap(table, each) or is_upload(table, each))):
        for who in ("gm", "owner", "visitor"):
            if route.expected(who) < 400:
                first, second = send_twice(table, route, who, answer_arrives=answer_arrives)
                assert first[0] < 400, (route.name, who)
                tried.add(route.name)
                faults += [(route.name, who)] * (first != second)
    assert faults == []
    assert tried >= {"join", "sign-up", "new-campaign", "campaign-delete", "character-copy-make"}


def test_every_plain_form_that_writes_sends_a_key():
    paths = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    pattern = re.compile(r'<form[^>]*method="post".*?</form>', re.DOTALL)
    forms = [(path, form) for path in paths for form in pattern.findall(path.read_text())]
    assert len(forms) > 10
    for path, form in forms:
        # Sitting must work again after Back, and a pasted link's answer is a secret not to be stored.
        only_leads_somewhere = re.search(r"url\('(sit|pasted-link)'\)", form)
        assert ("{{ key_input() }}" in form) != bool(only_leads_somewhere), path


def send_plain(browser, path, **form):
    browser.cookies[settings.CSRF_COOKIE_NAME] = "t" * 32
    return browser.post(path, urlencode(form | {"request_key": "k"}), "application/x-www-form-urlencoded")


def test_a_form_sent_again_after_signing_out_does_not_hand_back_the_ended_session(gm, client):
    form = {"username": gm.seat.user.username, "password": PASSWORD}
    send_plain(client, reverse("sign-in"), **form)
    client.post(reverse("sign-out"))
    send_plain(client, reverse("sign-in"), **form)
    assert standing(client)[0] == str(gm.seat.user_id)


@pytest.mark.parametrize(("fails", "status", "accounts"), [("delete", 503, 0), ("save", 302, 1)])
def test_a_receipt_that_cannot_be_stored_leaves_a_true_answer(client, monkeypatch, fails, status, accounts):
    def locked(*_):
        raise OperationalError("database is locked")

    monkeypatch.setattr(
        {"delete": "django.db.models.QuerySet.delete", "save": "campaign.site.once._record"}[fails], locked
    )
    response = send_plain(client, reverse("sign-up"), username="Noor", password=PASSWORD)
    assert (response.status_code, User.objects.filter(username="Noor").count()) == (status, accounts)


def test_a_strangers_key_does_not_sign_a_browser_in(client):
    def sign_up(browser, token):
        browser.cookies[settings.CSRF_COOKIE_NAME] = token
        form = {"username": "Mallory", "password": "a long way round", "request_key": "known"}
        return browser.post(reverse("sign-up"), urlencode(form), "application/x-www-form-urlencoded")

    assert sign_up(client, "a" * 32).status_code == 302
    victim = Client()
    assert sign_up(victim, "b" * 32).status_code == 200
    assert standing(victim) == (None, None)


def send(table, who, route, key):
    data = {name: table.fill_in(value) for name, value in route.data.items()}
    headers = {"HX-Request": "true", "X-Since": str(10**9), "X-Key": key}
    return table.clients[who].post(path_of(table, route), data, headers=headers)


@walking(lambda route: route.method == "POST" and at_a_table(route) and route.name != "campaign-delete")
def test_a_write_at_a_table_sent_twice_with_one_key_applies_once(tables, game, route):
    table, _ = tables[game]
    who = next(each for each in route.allowed if route.expected(each) < 400)
    with transaction.atomic():
        route.given(table.id)
        assert send(table, who, route, "one tap").status_code < 400
        once = everything_stored()
        assert send(table, who, route, "one tap").status_code < 400
        assert everything_stored() == once
        transaction.set_rollback(True)
