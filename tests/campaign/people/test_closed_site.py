import pytest
from django.urls import reverse

from campaign.people.models import Campaign, User
from tests.campaign.helpers import is_seated, sign_up


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.SIGN_UP_OPEN = False


def test_nobody_can_sign_up(visitor):
    response = sign_up(visitor, "Ines")
    assert (response.status_code, "Sign-up is closed" in response.text) == (403, True)
    assert not User.objects.exists()


def test_pages_say_so_and_none_offers_it(visitor, sam):
    pages = [visitor.get(path, follow=True) for path in ("/", "/sign-in/", "/new/", "/import/")]
    for page in (*pages, sam.client.get("/")):
        assert (page.status_code, "Sign-up is closed" in page.text) == (200, True)
        assert "/sample/" not in page.text
    for page in (*pages, sam.client.get("/"), sam.get("people")):
        assert reverse("sign-up") not in page.text


def test_a_guest_still_joins(gm, visitor):
    visitor.post(reverse("join", args=[gm.campaign.invite]), {"name": "Ines"})
    assert is_seated(visitor, gm.campaign)


def test_a_sample_needs_an_account(gm, visitor):
    sample = reverse("sample", args=["scum"])
    assert [client.post(sample).status_code for client in (visitor, gm.client)] == [403, 302]
    assert Campaign.objects.filter(is_sample=True).count() == 1
