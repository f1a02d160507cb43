from django.contrib.staticfiles import finders
from django.urls import reverse
from PIL import Image

from tests.cast import words


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(visitor):
    icons = visitor.get(reverse("manifest")).json()["icons"]
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert icon["sizes"] == f"{image.width}x{image.height}"
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}


def test_the_app_opens_at_the_only_table_or_else_at_the_front(sam, visitor):
    start = visitor.get(reverse("manifest")).json()["start_url"]
    assert sam.client.get(start)["Location"] == sam.url("table")
    assert "Paste an invite or a personal link" in words(visitor.get(start))


def test_a_pasted_link_opens_on_this_site_whatever_host_it_names(gm, visitor):
    pasted = f"Come and play! https://elsewhere.example/join/{gm.campaign.invite} "
    assert (
        visitor.post(reverse("pasted-link"), {"link": pasted})["Location"] == f"/join/{gm.campaign.invite}/"
    )
    assert "not an invite" in words(
        visitor.post(reverse("pasted-link"), {"link": "https://elsewhere.example/"})
    )


def test_the_page_that_the_worker_keeps_names_nobody(gm):
    assert "Morgan" not in gm.client.get(reverse("offline")).text
