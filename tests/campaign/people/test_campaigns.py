import pytest
from django.test import Client
from django.urls import reverse

from campaign.accounts.actions import create_campaign
from campaign.accounts.links import new_personal_link
from campaign.people.models import GAMES, Campaign
from tests.campaign.helpers import is_seated, sign_up
from tests.cast import words


def create(client, **form):
    return client.post(reverse("new-campaign"), {"name": "Dust", "game": "scum", **form})


def open_sample(client):
    response = client.post(reverse("sample", args=["scum"]))
    return Campaign.objects.get(id=response.url.split("/")[2])


def listed(client):
    return words(client.get(reverse("front")))


@pytest.mark.parametrize("rulebook", [[], ["gambit", "pool", "position"], ["position"]])
def test_a_campaign_follows_either_reading_or_a_mix(gm, rulebook):
    switches = {each: "rulebook" if each in rulebook else "quick" for each in ("pool", "position", "gambit")}
    response = create(gm.client, **{f"scum-{name}": value for name, value in switches.items()})
    campaign = Campaign.objects.get(name="Dust")
    assert campaign.rulebook == rulebook
    assert response.url == campaign.url("table")


def test_whoever_creates_a_campaign_is_its_gm(gm):
    create(gm.client)
    seat = Campaign.objects.get(name="Dust", is_sample=False).seats.get()
    assert (seat.user, seat.is_gm, seat.is_creator) == (gm.seat.user, True, True)


@pytest.mark.parametrize("form", [{"name": " "}, {"name": "x" * 121}, {"game": "go"}, {"scum-pool": "mine"}])
def test_a_bad_form_makes_no_campaign(gm, form):
    assert create(gm.client, **form).status_code == 200
    assert Campaign.objects.count() == 1


def test_a_visitor_signs_up_before_creating_a_campaign(visitor):
    assert create(visitor).url == "/sign-up/?next=/new/"
    assert not Campaign.objects.exists()


def test_the_front_page_lists_my_campaigns_and_no_others(gm, sam, visitor):
    create_campaign("Second Table", GAMES["scum"], "Morgan", gm.seat.user)
    assert gm.campaign.name in listed(gm.client)
    assert "Second Table" in listed(gm.client)
    assert gm.campaign.name in listed(sam.client)
    assert "Second Table" not in listed(sam.client)
    assert gm.campaign.name not in listed(visitor)


def test_a_gm_lands_on_the_dashboard_and_a_new_player_in_the_wizard(gm, sam):
    assert gm.get("table").url == gm.url("dashboard")
    assert sam.get("table").url == sam.url("wizard")


def test_a_sample_table_is_private_to_its_browser_and_made_once(visitor):
    sample, second = open_sample(visitor), Client()
    assert sample.is_sample
    assert open_sample(visitor) == sample
    assert open_sample(second) != sample
    assert not is_seated(second, sample)
    assert listed(visitor).count(sample.name) == 1


def test_a_newcomer_can_see_the_sample_as_the_gm_or_as_a_player(visitor):
    sample = open_sample(visitor)
    gm, player, *_ = sample.seats.order_by("id")
    secret = sample.clocks.filter(audience="gm").first().name
    assert secret in words(visitor.get(sample.url("dashboard")))
    visitor.post(sample.url("sit"), {"seat": player.id})
    assert visitor.get(sample.url("dashboard")).status_code == 403
    assert secret not in words(visitor.get(sample.url("history")))
    visitor.post(sample.url("sit"), {"seat": gm.id})
    assert visitor.get(sample.url("dashboard")).status_code == 200


def test_an_open_tab_keeps_its_seat_when_another_tab_switches(visitor):
    sample = open_sample(visitor)
    gm, player, *_ = sample.seats.order_by("id")
    visitor.post(sample.url("sit"), {"seat": player.id})
    visitor.post(sample.url("chat"), {"text": "Still me"}, headers={"X-Seat": str(gm.id)})
    assert sample.entries.latest("version").seat == gm


def test_a_player_at_someone_elses_sample_finds_it_on_their_front_page(visitor):
    sample, friend = open_sample(visitor), Client()
    friend.post(new_personal_link(sample.seats.latest("id")))
    assert sample.name in listed(friend)


def test_a_sample_seat_cannot_be_attached_to_an_account(visitor):
    seat = open_sample(visitor).seats.first()
    sign_up(visitor, "Ines")
    assert visitor.post(reverse("attach"), {"seat": seat.id}).status_code == 403
