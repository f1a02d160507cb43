import re

from sheets.genesys.encounters import panels
from sheets.genesys.models import Sheet
from tests.sheets.genesys.encounters.table import add, begin, prepare


def test_of_a_party_too_large_to_list_each_seat_still_sees_its_own_and_every_adversary(
    gm, sam, priya, monkeypatch
):
    monkeypatch.setattr(panels, "PARTY_LISTED", 1)
    for player, name in ((sam, "Tamsin"), (priya, "Ines")):
        player.does("wizard-surprise")
        player.does("wizard-finish")
        gm.campaign.characters.filter(owner=player.seat).update(name=name)
    encounter = prepare(gm)
    add(gm, encounter, "Raider")
    begin(gm, encounter, *Sheet.objects.order_by("pk"))
    listed = re.search(r'<ul class="fighters">.*?</ul>', priya.get("notes").text)[0]
    assert [name in listed for name in ("Ines", "Raider", "Tamsin", "And 1 more")] == [
        True,
        True,
        False,
        True,
    ]
