"""Adding, updating, removing and undoing a pack, and who sees what of it."""

import gzip
import io
import json

import pytest

from campaign.accounts.actions import create_campaign
from campaign.archive.loading import load
from campaign.archive.reading import Archive
from campaign.inputs import limits
from campaign.packs.models import CopiedEntry, LibraryPack, PackCopy
from campaign.people.models import Campaign
from sheets.genesys.models import Sheet, TalentRank
from sheets.genesys.sheet.lookup import hero_of
from tests.cast import Person, words
from tests.forms import form_in
from tests.packs.documents import SEA, pack
from tests.packs.files import add, catalogue, choose, land, offered, preview


@pytest.fixture
def game_id():
    return "genesys"


def sea(revision="", **changes):
    return pack("genesys", "The Sea", revision, **SEA | changes)


def exported(person):
    return gzip.decompress(person.get("campaign-export").getvalue()).decode()


def sailor(sam):
    choices = {
        "archetype": "the-sea--shoreling",
        "career": "soldier",
        "bought": ("talent:the-sea--sea-legs",),
    }
    return Sheet.objects.get(character=sam.makes(name="Pell", cart={"the-sea--boat-hook": 1}, **choices))


def test_the_preview_counts_and_stores_nothing(gm):
    bad = [*SEA["talent"], {"name": "Too High", "tier": 9}, {"name": "Grit", "id": "grit"}]
    shown = words(preview(gm, sea(talent=bad)))
    assert "1 skill, 1 archetype, 2 talents, 1 weapon and 1 adversary" in shown
    assert "Talent 2 (Too High): “tier”" in shown
    assert "These take the place of the shipped ones (1) Grit" in shown
    assert not PackCopy.objects.exists()


def test_a_packs_entries_are_played_like_shipped_ones(gm, sam):
    add(gm, sea())
    assert "Shoreling" in sam.sees("wizard")
    sheet = sailor(sam)
    assert "Sea Legs From The Sea" in words(gm.does("wizard-step", step="talents", page="wizard"))
    hero = hero_of(sheet)
    assert (hero.rating("agility"), hero.wound_threshold.value, hero.soak.value) == (3, 11, 3)
    assert hero.ranks["the-sea--sailing"] == 1
    assert 'data-rule="skill-the-sea--sailing"' in sam.get("rule", "talent-the-sea--sea-legs").text


def test_undo_takes_it_all_back_and_a_sheet_that_built_on_it_keeps_its_numbers(gm, sam):
    entry = add(gm, sea())
    sheet = sailor(sam)
    gm.undoes(entry)
    assert "Shoreling" not in offered(gm, "archetype")
    assert hero_of(Sheet.objects.get(pk=sheet.pk)).soak.value == 3
    assert "Sea Legs" in sam.sees("sheet", sheet.pk)
    gm.does("redo", entry.id)
    assert "Kraken" in offered(gm, "adversary")


def test_an_update_says_what_changes_and_keeps_the_campaigns_edits(gm):
    add(gm, sea("1"))
    form = form_in(gm.get("genesys-entry", "weapon", "the-sea--boat-hook"))
    gm.does("genesys-entry-edit", "weapon", "the-sea--boat-hook", **form | {"damage": "+4"})
    gm.does("genesys-entry-offered", "archetype", "the-sea--shoreling", value=0)
    talents = [{"id": "sea-legs", "name": "Deck Legs"}, {"name": "Lookout"}]
    shown = preview(gm, sea("2", talent=talents, weapon=[SEA["weapon"][0] | {"damage": 3}], adversary=[]))
    for line in ("New (1) Lookout", "Changed (2) Deck Legs, Boat Hook", "No longer offered (1) Kraken"):
        assert line in words(shown)
    assert land(gm, shown).status_code == 302
    assert offered(gm, "weapon")["Boat Hook"].damage == 4
    assert offered(gm, "talent")["Deck Legs"].id == "the-sea--sea-legs"
    assert "Shoreling" not in offered(gm, "archetype")
    gm.undoes()
    assert {"Sea Legs", "Kraken"} <= {*offered(gm, "talent"), *offered(gm, "adversary")}


def test_a_preview_that_another_gm_has_overtaken_lands_nothing(gm):
    shown = preview(gm, sea("2"))
    add(gm, sea("1"))
    assert "since the preview" in words(land(gm, shown))
    assert (PackCopy.objects.get().revision, CopiedEntry.objects.count()) == ("1", 5)


def test_the_same_file_again_is_refused(gm):
    add(gm, sea())
    assert "already has The Sea" in words(land(gm, preview(gm, sea())))


def test_what_is_left_out_stays_out_and_what_needs_it_still_works(gm):
    add(gm, sea(), leave_out=["adversary", "skill:sailing"])
    assert "Kraken" not in offered(gm, "adversary")
    assert "Sailing" not in offered(gm, "skill")
    assert catalogue(gm).skill(offered(gm, "weapon")["Boat Hook"].skill).name == "Sailing"
    assert form_in(preview(gm, sea("2")))["leave_out"] == ["skill:sailing", "adversary"]


def test_removing_a_pack_leaves_what_sheets_hold_and_an_export_is_whole(gm, sam):
    add(gm, sea())
    sheet = sailor(sam)
    gm.does("pack-remove", PackCopy.objects.get().id)
    assert "Sea Legs" not in offered(gm, "talent")
    assert "already been removed" in gm.is_refused("pack-remove", PackCopy.objects.get().id)
    for person in (gm, sam):
        load(Archive(io.BytesIO(person.get("campaign-export").getvalue())), gm.seat.user)
        copy = TalentRank.objects.latest("id").sheet
        assert copy != sheet
        assert hero_of(copy).soak.value == 3


def test_adversaries_and_what_is_not_offered_never_reach_a_player(gm, sam):
    add(gm, sea(talent=[{"name": "Secret Art", "offered": False}]))
    add(gm, pack("genesys", "The Traitor's Men", adversary=[{"name": "Turncoat"}]))
    pages = [sam.get(name).text for name in ("history", "rules", "party", "settings")]
    pages += [
        sam.get("catalogue", kind="talent").text,
        sam.get("search-results", q="kraken").text,
        exported(sam),
    ]
    for secret in ("Kraken", "under the pier", "Secret Art", "Traitor", "Turncoat", "1 adversary"):
        assert not any(secret in page for page in pages), secret
    assert "Shoreling" in exported(sam)
    assert "Kraken" in exported(gm)


def test_its_text_stays_text(gm, sam):
    markup = "<b id=zq>x</b>"
    talent = {"name": markup, "summary": markup, "text": f"{markup} [a](javascript:alert(1))"}
    content = pack("genesys", markup, markup, talent=[talent, {"name": markup + "!", "tier": markup}])
    pages = [preview(gm, content)]
    add(gm, content)
    key = offered(gm, "talent")[markup].id
    pages += [gm.get("packs"), sam.get("catalogue", kind="talent"), sam.get("rule", f"talent-{key}")]
    for page in pages:
        assert "&lt;b id=zq" in page.text
        assert "<b id=zq" not in page.text
        assert 'href="javascript' not in page.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pack("scum", vice=[{"name": "Tea"}]), "is for Scum and Villainy"),
        (pack("genesys") | {"version": 2}, "newer Tableside"),
        (pack("genesys", talent=[{"tier": 1}]), "it has no name"),
        (pack("genesys", talent=[{"name": f"T{at}"} for at in range(5_001)]), "more than 5,000 entries"),
        (b" " * limits.FILE_BYTES + b"{}", "over 10 MB"),
        (b"<?xml version='1.0'?><Character/>", "is XML"),
        (b"%PDF-1.4", "PDF"),
        ('{"format": "tableside-pack", ', "cut off"),
        ({"a": 1}, "holds no content"),
        ("one,two\n1,2", "No row of that is a header"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(gm, content, cause):
    refused = choose(gm, content)
    assert refused.status_code == 422
    assert cause in words(refused)


@pytest.mark.parametrize(
    ("limit", "most", "cause"), [("PACKS", 1, "1 packs"), ("PACKS_ENTRIES", 5, "make 6")]
)
def test_a_campaigns_limits_hold_for_redo_too(gm, monkeypatch, limit, most, cause):
    monkeypatch.setattr(limits, limit, most)
    other = pack("genesys", "Other", talent=[{"name": "Lookout"}])
    entry = add(gm, sea())
    assert cause in words(land(gm, preview(gm, other)))
    gm.undoes(entry)
    add(gm, other)
    assert cause in gm.is_refused("redo", entry.id)


def test_a_library_keeps_a_pack_for_new_campaigns_and_deleting_it_touches_none(gm, monkeypatch):
    add(gm, sea(), keep=1)
    kept = LibraryPack.objects.get()
    assert "The Sea" in words(gm.client.get("/new/"))
    gm.client.post("/new/", {"name": "Second", "game": "genesys", "packs": kept.id})
    second = Person(Campaign.objects.get(name="Second").seats.get())
    monkeypatch.setattr(limits, "LIBRARY_PACKS", 1)
    other = pack("genesys", "Other", talent=[{"name": "Lookout"}])
    assert "at most 1 packs" in words(land(gm, preview(gm, other), keep=1))
    assert "Lookout" not in offered(gm, "talent")
    gm.client.post(f"/packs/{kept.id}/delete/")
    assert not LibraryPack.objects.exists()
    assert "Shoreling" in offered(second, "archetype")


def test_a_pack_is_the_same_after_an_export_and_an_import(gm):
    add(gm, sea("3"))
    gm.does(
        "genesys-entry-add", "career", name="Pilot", skills=["the-sea--sailing", "cool", "charm", "brawl"]
    )

    def files(person):
        own = json.loads(person.client.post(person.url("pack-save"), {"name": "Ours"}).getvalue())
        return person.get("pack-file", person.campaign.packs.get().id).getvalue(), own["entries"]

    before = files(gm)
    assert [each["name"] for kind in ("skill", "career") for each in before[1][kind]] == ["Sailing", "Pilot"]
    load(Archive(io.BytesIO(gm.get("campaign-export").getvalue())), gm.seat.user)
    assert files(Person(Campaign.objects.latest("id").seats.get())) == before


def test_saving_over_a_pack_in_the_library_has_to_be_asked_for(gm):
    def save(**more):
        return gm.client.post(gm.url("pack-save"), {"name": "Ours", "keep": 1, **more})

    gm.does("genesys-entry-add", "gear", name="Oar")
    assert save().status_code == 302
    gm.does("genesys-entry-add", "gear", name="Sail")
    assert "already has a pack called Ours" in words(save())
    assert LibraryPack.objects.get().size == 1
    save(replace=1)
    assert LibraryPack.objects.get().size == 2
    add(gm, sea())
    assert "would lack" in words(save(name="the sea"))


def test_a_pack_takes_the_place_of_the_copies_that_a_character_brought_ahead_of_it(gm, sam):
    add(gm, sea())
    second = Person(create_campaign("Second", gm.campaign.game, "Morgan", gm.seat.user))
    gm.does("character-copy-make", sailor(sam).pk, to=second.campaign.id)
    shown = preview(second, sea("2", talent=[SEA["talent"][0] | {"tier": 2}]))
    assert "came with a character" in words(shown)
    land(second, shown)
    assert offered(second, "talent")["Sea Legs"].tier == 2
    second.undoes()
    assert catalogue(second).written("talent", "the-sea--sea-legs").tier == 1


def test_an_entry_that_the_gm_has_edited_outlasts_its_pack(gm):
    add(gm, sea())
    form = form_in(gm.get("genesys-entry", "weapon", "the-sea--boat-hook"))
    gm.does("genesys-entry-edit", "weapon", "the-sea--boat-hook", **form | {"name": "Gaff"})
    gm.does("pack-remove", PackCopy.objects.get().id)
    assert "Gaff" in offered(gm, "weapon")
