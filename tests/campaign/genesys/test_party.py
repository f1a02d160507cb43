import pytest
from django.urls import reverse

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.people.models import Campaign


def create(gm, **options):
    form = {f"genesys-{name}": value for name, value in options.items()}
    gm.client.post(
        reverse("new-campaign"), {"name": "Dust", "game": "genesys", "scum-pool": "rulebook", **form}
    )
    return Campaign.objects.filter(name="Dust").first()


def points(person):
    party = party_of(person.campaign)
    return party.player_points, party.gm_points


def test_a_campaign_starts_as_fantasy_without_magic_on_the_quick_reference(gm):
    campaign = create(gm)
    assert (party_of(campaign).setting, party_of(campaign).magic, campaign.rulebook) == ("fantasy", False, [])


def test_a_campaign_is_created_with_its_setting_magic_and_readings(gm):
    campaign = create(gm, setting="modern", magic="yes", blast="rulebook", burn="quick", unwieldy="rulebook")
    assert {"computers", "arcana"} <= {each.id for each in catalogue_of(campaign).skills}
    assert campaign.rulebook == ["blast", "unwieldy"]


@pytest.mark.parametrize("options", [{"setting": "western"}, {"magic": "maybe"}, {"blast": "mine"}])
def test_an_unknown_option_makes_no_campaign(gm, options):
    assert create(gm, **options) is None


def test_a_new_setting_keeps_magic_and_the_ranks_that_sheets_hold(gm, sam, ash):
    sam.does("genesys-buy", ash.pk, value="skill:riding")
    gm.does("genesys-magic", value=1)
    gm.does("genesys-setting", value="space-opera")
    assert (party_of(gm.campaign).setting, party_of(gm.campaign).magic) == ("space-opera", True)
    assert "Riding" in sam.sees("sheet", ash.pk)
    gm.undoes()
    assert party_of(gm.campaign).setting == "fantasy"


def test_a_session_starts_with_a_point_for_each_player_and_one_for_the_gm(gm, sam, priya):
    gm.does("genesys-points", "gm", value=7)
    gm.does("genesys-time", value="session")
    assert (points(gm), party_of(gm.campaign).session) == ((2, 1), 1)
    gm.undoes()
    assert (points(gm), party_of(gm.campaign).session) == ((0, 7), 0)


def test_a_spent_point_crosses_to_the_other_side_and_an_empty_side_spends_none(gm, sam):
    gm.does("genesys-time", value="session")
    sam.does("genesys-point-spend", value="players")
    assert points(gm) == (0, 2)
    assert "no story points" in sam.is_refused("genesys-point-spend", value="players")
    gm.does("genesys-point-spend", value="gm")
    assert points(gm) == (1, 1)


def test_undoing_one_spend_leaves_a_later_one_standing(gm, sam, priya):
    gm.does("genesys-time", value="session")
    sam.does("genesys-point-spend", value="players")
    first = sam.last_entry()
    priya.does("genesys-point-spend", value="players")
    sam.undoes(first)
    assert points(gm) == (1, 2)


def test_quick_taps_on_the_story_points_all_count(gm):
    for _ in range(3):
        gm.does("genesys-points", "gm", value=1, by=1)
    assert party_of(gm.campaign).gm_points == 3
