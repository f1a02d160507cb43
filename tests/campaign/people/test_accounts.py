import pytest
from django.urls import reverse

from campaign.people.models import User
from tests.campaign.helpers import PASSWORD, is_seated, sign_in, sign_up


def signed_in(client):
    return "_auth_user_id" in client.session


def test_signing_up_signs_in_and_stores_no_password(visitor):
    assert sign_up(visitor, "  Ines  Vega ").status_code == 302
    user = User.objects.get()
    assert user.username == "Ines Vega"
    assert PASSWORD not in user.password
    assert signed_in(visitor)


@pytest.mark.parametrize(
    ("name", "password"),
    [
        ("", PASSWORD),
        ("x" * 121, PASSWORD),
        ("a\0b", PASSWORD),
        ("mORGAN", PASSWORD),
        ("Ｍorgan", PASSWORD),
        ("Ines", "short"),
        ("Ines", "password"),
    ],
)
def test_a_bad_or_taken_name_or_a_weak_password_makes_no_account(gm, visitor, name, password):
    assert sign_up(visitor, name, password).status_code == 200
    assert User.objects.count() == 1
    assert not signed_in(visitor)


def test_a_name_taken_while_the_password_is_hashed_is_refused(visitor, monkeypatch):
    monkeypatch.setattr(User, "set_password", lambda user, password: User.objects.create(username="ines"))
    assert "has an account here already" in sign_up(visitor, "Ines").text
    assert not signed_in(visitor)


def test_signing_in_ignores_the_case_of_the_name(gm, visitor):
    sign_in(visitor, "morgan")
    assert is_seated(visitor, gm.campaign)


@pytest.mark.parametrize(("name", "password"), [("Morgan", "the wrong one"), ("Nobody", PASSWORD)])
def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(gm, visitor, name, password):
    assert "do not match an account" in sign_in(visitor, name, password).text
    assert not signed_in(visitor)


@pytest.mark.parametrize(
    ("onward", "lands"),
    [("/new/", "/new/"), ("//example.invalid/", "/"), ("https://example.invalid/", "/"), ("sign-out", "/")],
)
def test_signing_in_leads_on_only_to_a_path_on_this_site(gm, visitor, onward, lands):
    assert sign_in(visitor, "Morgan", query=f"?next={onward}").url == lands


def test_signing_out_gives_up_every_seat(gm, sam):
    for person in (gm, sam):
        person.client.post(reverse("sign-out"))
        assert not is_seated(person.client, gm.campaign)


def test_signing_in_as_someone_else_leaves_the_first_account_behind(gm, visitor):
    sign_up(visitor, "Ines")
    sign_in(gm.client, "Ines")
    assert not is_seated(gm.client, gm.campaign)
