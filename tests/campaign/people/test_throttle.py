from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaign.accounts.links import new_personal_link
from campaign.people.models import Attempt, Campaign, User
from tests.campaign.helpers import is_seated, sign_in, sign_up
from tests.campaign.live.remote import Browser
from tests.server import Server

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _throttled(settings):
    settings.THROTTLE = 1


def at(address):
    return Client(REMOTE_ADDR=address)


def guess(client, times, name="Morgan"):
    return [sign_in(client, name, "a wrong guess").status_code for _ in range(times)]


def wait(minutes):
    Attempt.objects.update(expires=F("expires") - timedelta(minutes=minutes))


def gets_in(client):
    return sign_in(client, "Morgan").status_code == 302


@pytest.mark.parametrize("name", ["Morgan", "Nobody"])
def test_the_eleventh_guess_waits_and_keeps_the_name_whether_or_not_it_has_an_account(gm, visitor, name):
    assert guess(visitor, 10, name) == [200] * 10
    wait(5)
    refused = sign_in(visitor, name.upper())
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 600
    assert "Too many wrong passwords for this name. Try again in 10 minutes." in refused.text
    assert f'value="{name.upper()}"' in refused.text
    assert not is_seated(visitor, gm.campaign)


def test_trying_while_locked_does_not_lengthen_the_wait(gm, visitor):
    guess(visitor, 10)
    wait(14)
    assert guess(visitor, 10) == [429] * 10
    wait(1)
    assert gets_in(visitor)


def test_the_right_password_clears_that_names_count_and_no_other(gm, visitor):
    guess(visitor, 9)
    guess(visitor, 9, "Ines")
    assert gets_in(visitor)
    assert guess(Client(), 10) == [200] * 10
    assert guess(Client(), 2, "Ines") == [200, 429]


def test_a_stranger_at_one_address_does_not_lock_the_gm_out(gm):
    guess(at("192.0.2.1"), 60)
    assert gets_in(at("192.0.2.2"))


def test_guesses_from_many_addresses_stop_but_a_browser_that_has_signed_in_still_can(gm):
    laptop, other_account = at("192.0.2.1"), at("192.0.2.99")
    assert gets_in(laptop)
    sign_up(other_account, "Ines")
    laptop.post(reverse("sign-out"))
    for number in range(1, 6):
        guess(at(f"192.0.2.{number}"), 10)
    assert not gets_in(at("192.0.2.200"))
    assert not gets_in(other_account)
    assert gets_in(laptop)


def test_a_browser_that_has_signed_in_has_a_limit_of_its_own(gm, visitor):
    assert gets_in(visitor)
    visitor.post(reverse("sign-out"))
    assert guess(visitor, 11) == [200] * 10 + [429]


def test_one_address_cannot_try_name_after_name(visitor):
    assert [guess(visitor, 1, f"Name {number}")[0] for number in range(51)] == [200] * 50 + [429]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("no address", "nor this", True),
    ],
)
def test_what_counts_as_one_address(gm, first, second, shared):
    guess(at(first), 10)
    assert gets_in(at(second)) != shared


def test_what_was_typed_as_a_name_is_not_stored(visitor):
    guess(visitor, 1, "my secret words")
    assert "secret" not in str(Attempt.objects.values().get())


def test_sign_ups_are_limited_and_a_weak_password_does_not_count():
    assert sign_up(Client(), "Ines", "short").status_code == 200
    assert [sign_up(Client(), f"GM {number}").status_code for number in range(21)] == [302] * 20 + [429]
    assert User.objects.count() == 20
    assert sign_up(at("192.0.2.1"), "Ines").status_code == 302


def test_a_club_joins_from_one_address_but_not_without_end(gm):
    invite, link = reverse("join", args=[gm.campaign.invite]), new_personal_link(gm.seat)
    assert {Client().post(invite, {"name": f"Friend {number}"}).status_code for number in range(30)} == {302}
    assert {Client().post(link).status_code for _ in range(30)} == {302}
    refused = Client().post(invite, {"name": "Ines"})
    assert (refused.status_code, Client().post(link).status_code) == (429, 429)
    assert 'value="Ines"' in refused.text
    assert gm.campaign.seats.count() == 31


def test_guessing_links_stops_even_a_right_guess_from_that_address(gm, visitor):
    right = [new_personal_link(gm.seat), reverse("join", args=[gm.campaign.invite])]
    assert {visitor.get(path).status_code for path in right * 20} == {200}
    assert {visitor.get(path).status_code for path in ["/seat/guess/", "/join/guess/"] * 15} == {404}
    for path in right:
        refused = visitor.get(path)
        assert refused.status_code == 429
        assert int(refused["Retry-After"]) > 1
        assert gm.campaign.name not in refused.text
        assert at("192.0.2.1").get(path).status_code == 200


@pytest.mark.parametrize(("source", "made"), [("127.0.0.1", 19), ("elsewhere", 199)])
def test_samples_are_limited_for_an_address_and_for_the_site(visitor, source, made):
    sample = reverse("sample", args=["scum"])
    assert visitor.post(sample).status_code == 302
    expires = Attempt.objects.get().expires
    Attempt.objects.bulk_create(Attempt(kind="sample", source=source, expires=expires) for _ in range(made))
    assert Client().post(sample).status_code == 429
    assert visitor.post(sample).status_code == 302, "going back to one's own sample makes nothing"
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(("setting", "allowed"), [(2, 20), (None, 21)])
def test_the_setting_raises_or_lifts_the_limits(gm, visitor, settings, setting, allowed):
    settings.THROTTLE = setting
    assert guess(visitor, 21).count(200) == allowed


def test_guesses_sent_together_get_exactly_the_limit(tmp_path):
    with Server(tmp_path, env={"TABLESIDE_THROTTLE": ""}) as site, ExitStack() as closing:
        browsers = [Browser(site, closing) for _ in range(16)]
        with ThreadPoolExecutor(16) as pool:
            answers = pool.map(lambda each: each.post("/sign-in/", username="M", password="guess"), browsers)
        assert sorted(answer.status_code for answer in answers) == [200] * 10 + [429] * 6
