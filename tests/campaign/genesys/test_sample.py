from django.urls import reverse

from campaign.genesys.catalogue import catalogue_of
from campaign.people.models import Campaign
from rules.genesys.creation import CharacterChoices, Creation
from rules.values import read_data
from sheets.genesys.sheet.lookup import sheets_in_play


def test_the_front_pages_sample_is_a_legal_party_in_mid_session_whose_pages_all_open(visitor):
    visitor.post(reverse("sample", args=["genesys"]))
    sample = Campaign.objects.get(is_sample=True)
    for player in read_data("sheets.genesys", "sample")["players"]:
        assert Creation(CharacterChoices(**player["choices"]), catalogue_of(sample)).problems == {}
    sheets = list(sheets_in_play(sample))
    assert [sheet.injuries.count() for sheet in sheets] == [1, 0, 0]
    assert [sheet.xp for sheet in sheets] == [
        sum(row.amount for row in sheet.ledger.all()) for sheet in sheets
    ]
    pages = [(name,) for name in ("dashboard", "party", "history", "settings", "catalogue")]
    pages += [(name, sheet.pk) for name in ("sheet", "sheet-edit", "genesys-advance") for sheet in sheets]
    assert {visitor.get(sample.url(*page)).status_code for page in pages} == {200}


def test_the_sample_command_seats_three_players_at_a_genesys_table(server):
    sample = server.sample("genesys")
    assert len(sample["players"]) == 3
    assert server.query("SELECT game_id FROM people_campaign WHERE id = ?", sample["campaign"]) == [
        ("genesys",)
    ]
