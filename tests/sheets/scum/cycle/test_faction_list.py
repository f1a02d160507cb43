import re

import pytest

from campaign.scum.models import Faction


@pytest.fixture(autouse=True)
def _factions(gm):
    for name, tier, status, more in (
        ("Dockers", 2, 1, {"goal": "Strike"}),
        ("admiralty", 4, -2, {"hegemony": 1, "goal": "Purge", "goal_secret": 1}),
        ("Cult", 1, -3, {"secret": 1}),
        ("Brokers", 4, 0, {}),
    ):
        gm.does("chart-add", "faction", name=name, tier=tier, status=status, segments=8, **more)
    gm.does("faction-number", Faction.objects.get(name="admiralty").id, "filled", value=6)
    gm.does("faction-number", Faction.objects.get(name="Dockers").id, "filled", value=2)


def listed(response):
    panel = response.text.partition('id="factions"')[2].partition('id="systems"')[0]
    return " ".join(map("".join, re.findall(r'<h2>(.*?)</h2>|class="faction" aria-label="(\w+)"', panel)))


@pytest.mark.parametrize(
    ("query", "for_gm", "for_player"),
    [
        ({}, "admiralty Brokers Cult Dockers", "admiralty Brokers Dockers"),
        ({"sort": "status"}, "Cult admiralty Brokers Dockers", "admiralty Brokers Dockers"),
        ({"group": "tier", "show": "against"}, "Tier IV admiralty Tier I Cult", "Tier IV admiralty"),
        (
            {"group": "side", "sort": "tier"},
            "Against the crew admiralty Cult For the crew Dockers Neutral Brokers",
            "Against the crew admiralty For the crew Dockers Neutral Brokers",
        ),
        ({"sort": "goal", "show": "goals"}, "admiralty Dockers", "admiralty Brokers Dockers"),
        (
            {"group": "hegemony", "show": "known"},
            "The Hegemony admiralty Others Brokers Dockers",
            "admiralty Brokers Dockers",
        ),
    ],
)
def test_the_list_sorts_groups_and_filters_by_what_the_seat_may_know(gm, sam, query, for_gm, for_player):
    assert (listed(gm.get("factions", **query)), listed(sam.get("factions", **query))) == (for_gm, for_player)


def test_an_update_keeps_the_arrangement(gm):
    brokers = Faction.objects.get(name="Brokers")
    answer = gm.does("faction-number", brokers.id, "status", value=2, page="factions?show=for")
    assert re.findall(r'class="faction" aria-label="(\w+)"', answer.text) == ["Brokers", "Dockers"]


def test_status_is_set_on_creation_and_a_form_without_it_leaves_it_alone(gm):
    dockers = Faction.objects.get(name="Dockers")
    form = {"name": "Dockers", "tier": 3, "segments": 8}
    gm.does("chart-edit", "faction", dockers.id, **form)
    assert Faction.objects.get(id=dockers.id).status == 1
    gm.does("chart-edit", "faction", dockers.id, **form, status=-1)
    assert "Dockers: +1 Helpful → −1 Interfering" in gm.sees("history")
    gm.does("chart-add", "faction", **form | {"name": "Enforcers"})
    assert Faction.objects.get(name="Enforcers").status == 0
