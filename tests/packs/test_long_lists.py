"""Lists that packs can make long come a page at a time, and are searched on the server."""

import re

import pytest

from campaign.packs.models import PackCopy
from sheets.genesys.models import Encounter, Sheet
from tests.cast import words
from tests.packs.documents import ENVOY, TUG, many, pack
from tests.packs.files import add


@pytest.fixture
def game_id():
    return "genesys"


def find(person, page, panel, key, **asked):
    query = {"in": panel, "find": key, "into": "found", **asked}
    return person.client.get(person.url("find"), query, headers={"X-Page": page})


def names(response):
    return re.findall(r"\w+ no\d+", words(response))


def test_no_picker_passes_30_kb_and_each_finds_its_last_entry(gm, sam):
    add(gm, many(3_000))
    sheet = Sheet.objects.get(
        character=sam.makes(name="Pell", archetype="elf", career="soldier", cart={"sword": 1})
    )
    gm.does("genesys-prepare")
    dialogs = [
        (("genesys-items", sheet.pk), "key", "no2999"),
        (("genesys-item", sheet.pk, sheet.items.get().id), "key", "no2986"),
        (("genesys-giving",), "key", "no2999"),
        (("genesys-talents", sheet.pk), "key", "no2995"),
        (("genesys-abilities", sheet.pk), "abilities", "no2985"),
        (("genesys-library", Encounter.objects.get().id), "adversaries", "no2996"),
        (("wizard-entering",), "career", "no2988"),
    ]
    for route, key, last in dialogs:
        assert len(gm.get(*route).content) < 30_000, route
        found = names(gm.get(*route, find=key, into="found", q=last))
        assert [each.split()[1] for each in found] == [last], route
    for step, key in (("archetype",) * 2, ("career",) * 2, ("talents",) * 2, ("shopping", "shop")):
        assert len(sam.does("wizard-step", step=step, page="wizard").content) < 30_000, step
        assert names(find(sam, "wizard", "wizard", key, q="no29"))


def test_pages_follow_on_with_none_missed_and_a_search_is_never_kept_for_another(gm, sam):
    add(
        gm,
        pack("genesys", talent=[{"name": f"Talent no{at}", "summary": "Long. " * 30} for at in range(150)]),
    )
    page, seen, start = "catalogue:3", [], ""
    while start is not None:
        answer = find(sam, page, "catalogue", "entries", q="talent no", **{"from": start})
        seen += names(answer)
        more = re.search(r'data-from="([\d,]*)">\s*More', answer.text)
        start = more and more[1]
    assert sorted(seen) == sorted(f"Talent no{at}" for at in range(150))
    assert "Grit" in sam.sees("catalogue", kind="talent", find="entries", q="talent")


def test_a_search_finds_only_what_the_seat_may_see(gm, sam):
    add(
        gm,
        pack("genesys", talent=[{"name": "Talent no1", "offered": False}], adversary=[{"name": "Foe no2"}]),
    )
    assert PackCopy.objects.get().size == 2
    for key, page in (
        ("withheld", "catalogue:3"),
        ("entries", gm.get("catalogue", kind="adversary").text.split('data-page="')[1].split('"')[0]),
    ):
        assert names(find(gm, page, "catalogue", key, q="no"))
        assert not names(find(sam, page, "catalogue", key, q="no"))


@pytest.mark.parametrize("game_id", ["scum"])
def test_nor_does_one_in_scum_and_villainy(gm, sam, juno):
    def copies(entry, count):
        return [entry | {"name": f"Thing no{at}", "summary": "Long. " * 30} for at in range(count)]

    add(
        gm,
        pack(
            "scum",
            playbook=copies(ENVOY, 300),
            ship=copies(TUG, 300),
            upgrade=copies({}, 500),
            item=copies({}, 500),
        ),
    )
    answers = [
        *(sam.get("scum-list", juno.pk, name) for name in ("ability", "item")),
        sam.get("scum-advance", juno.pk),
        gm.get("ship-list", "feature"),
        gm.get("ship-advance"),
        *(sam.does("wizard-step", step=step, page="wizard") for step in ("playbook", "ability")),
        *(
            gm.does("ship-wizard-step", step=step, page="ship-wizard")
            for step in ("ship", "ability", "upgrades")
        ),
    ]
    assert [len(each.content) for each in answers if len(each.content) >= 30_000] == []
    assert names(find(sam, "ship-wizard", "wizard", "upgrades", q="no499")) == ["Thing no499"]
