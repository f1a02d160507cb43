import pytest

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CatalogueEntry
from rules.genesys.catalogue import SHIPPED
from rules.genesys.effects import Effect
from rules.genesys.entries import Career, Gear, Talent
from rules.genesys.kinds import KINDS
from sheets.genesys.sheet.lookup import hero_of
from tests.forms import form_in
from tests.sheets.genesys.play.taps import post, tap

NEW = {
    "skill": {"characteristic": "agility", "group": "social", "opposed_by": "cool"},
    "archetype": {"brawn": 4, "wounds": 14, "xp": 80, "skills": ("survival",), "power": "brilliant"},
    "career": {"skills": ("athletics", "cool", "stealth", "charm")},
    "ability": {"activation": "maneuver", "story_points": 2, "text": "Two\nlines"},
    "attachment": {"suits": "armor", "points": 2, "rarity": 4},
    "action": {"check_skills": ("arcana",), "difficulty": 3, "aim": "enemy"},
    "effect": {"actions": ("attack", "heal"), "difficulty": 2, "repeats": True},
    "talent": {"tier": 2, "ranked": True, "activation": "incidental", "strain": 2, "limit": "session"},
    "weapon": {"skill": "ranged", "range": "long", "damage": 7, "crit": 2, "qualities": "Pierce 2"},
    "armor": {"soak": 2, "defense": 1, "encumbrance": 3, "price": 90},
    "gear": {"capacity": 2, "medical": True, "summary": "Smells of herbs"},
}


def add(person, kind, **values):
    person.does("genesys-entry-add", kind, **form_in(person.get("genesys-entry-new", kind)) | values)
    return CatalogueEntry.objects.latest("id").key


def edit(person, kind, key, **values):
    person.does("genesys-entry-edit", kind, key, **form_in(person.get("genesys-entry", kind, key)) | values)


def entry(person, kind, key):
    return catalogue_of(person.campaign).get(KINDS[kind], key)


def offers(person, kind, key):
    return catalogue_of(person.campaign).offers(kind, key)


@pytest.mark.parametrize("kind", NEW)
def test_anyone_adds_an_entry_its_author_or_the_gm_edits_it_and_the_gm_withholds_it(gm, sam, priya, kind):
    gm.does("genesys-magic", value=1)
    key = add(sam, kind, name="Homebrew", **NEW[kind])
    assert entry(sam, kind, key).model_dump(include=set(NEW[kind])) == NEW[kind]
    assert offers(sam, kind, key)
    assert "Homebrew" in priya.sees("catalogue", kind=kind)
    for person in (sam, gm):
        edit(person, kind, key, name=f"{person.seat.name}'s")
        assert entry(sam, kind, key).name == f"{person.seat.name}'s"
    assert "<form" not in priya.get("genesys-entry", kind, key).text
    assert "Only a GM" in priya.is_refused("genesys-entry-edit", kind, key, name="Priya's")
    sam.is_refused("genesys-entry-offered", kind, key, value=0)
    gm.does("genesys-entry-offered", kind, key, value=0)
    assert not offers(sam, kind, key)


@pytest.mark.parametrize("kind", KINDS)
def test_saving_any_shipped_entry_untouched_changes_nothing(gm, kind):
    entries = gm.campaign.entries.count()
    for each in SHIPPED.of_kind(kind):
        edit(gm, kind, each.id)
    assert list(CatalogueEntry.objects.values_list("key", flat=True)) == []
    assert gm.campaign.entries.count() == entries


def test_a_filled_in_talent_changes_the_sheets_that_have_it_until_it_is_undone(gm, priya, ash):
    def threshold():
        return hero_of(ash).wound_threshold.value

    edit(gm, "talent", "forager", does_0="wound_threshold", amount_0=3, on_0=[], story_0="")
    assert threshold() == 15 + 3
    gm.undoes()
    assert threshold() == 15


def test_a_player_reads_but_cannot_change_a_talent_that_they_did_not_add(gm, sam):
    for key in ("toughened", "forager", add(gm, "talent", name="Iron Gut")):
        form = form_in(gm.get("genesys-entry", "talent", key)) | {"amount_0": 5, "name": "Mine"}
        assert "Only a GM can change" in sam.is_refused("genesys-entry-edit", "talent", key, **form)
    assert "+2 wound threshold for each rank" in sam.sees("genesys-entry", "talent", "toughened")


def test_a_player_cannot_read_what_is_withheld(gm, sam):
    key = add(gm, "weapon", name="Doom Blade")
    gm.does("genesys-entry-offered", "weapon", key, value=0)
    edit(gm, "weapon", key, damage=17)
    assert sam.get("genesys-entry", "weapon", key).status_code == 404
    assert ("→ 17" in gm.sees("party"), "→ 17" in sam.sees("party")) == (True, False)


def test_the_feed_says_what_changed_in_an_entry(gm, sam):
    edit(gm, "talent", "toughened", name="Hardy", amount_0=5, tier=2, ranked="")
    seen = sam.sees("party")
    for change in (
        "Changed in the catalogue: Hardy",
        "Name: Toughened → Hardy",
        "Tier: 1 → 2",
        "Ranked: yes → no",
        "Effects: +2 wound threshold → +5 wound threshold",
    ):
        assert change in seen


def test_an_edit_is_undone_only_by_whoever_may_change_the_entry_now(gm, sam):
    key = add(sam, "talent", name="Iron Gut")
    edit(gm, "talent", "grit", amount_0=2)
    assert [each.may_be_changed_by(sam.seat) for each in CatalogueEntry.objects.all()] == [True, False]
    edit(sam, "talent", key, tier=2)
    sam.undoes()
    assert entry(sam, "talent", key).tier == 1


def test_a_modifier_keeps_its_skill_after_the_campaign_drops_that_skill(gm):
    edit(gm, "talent", "lets-ride", does_0="boost", when_0="roll", on_0="skill:riding")
    gm.does("genesys-setting", value="modern")
    edit(gm, "talent", "lets-ride", summary="Mount up")
    assert entry(gm, "talent", "lets-ride").effects[0] == Effect(
        does="boost", when="roll", skills=("riding",)
    )


def test_a_renamed_career_or_weapon_still_follows_the_setting(gm):
    edit(gm, "career", "soldier", name="Mercenary")
    edit(gm, "weapon", "hunting-rifle", price=1)
    gm.does("genesys-setting", value="modern")
    catalogue = catalogue_of(gm.campaign)
    assert {"gunnery", "ranged-heavy", "melee"} <= set(catalogue.get(Career, "soldier").skills)
    assert (catalogue.get(Gear, "hunting-rifle").skill, catalogue.get(Career, "soldier").name) == (
        "ranged-heavy",
        "Mercenary",
    )


def test_skills_chosen_for_a_career_are_not_swapped_for_the_settings(gm):
    edit(gm, "career", "wizard", skills=["arcana", "stealth", "cool", "charm"])
    assert set(entry(gm, "career", "wizard").skills) == {"arcana", "stealth", "cool", "charm"}


def test_a_withheld_career_leaves_the_wizard_until_that_is_undone(gm, sam):
    gm.does("genesys-entry-offered", "career", "knight", value=0)
    withheld = gm.last_entry()
    sam.is_refused("wizard-decide", "career", value="knight")
    gm.undoes(withheld)
    sam.does("wizard-decide", "career", value="knight")


def test_undoing_a_new_talent_withholds_it_and_leaves_it_on_sheets(sam, ash):
    key = add(sam, "talent", name="Iron Gut")
    added = sam.last_entry()
    sam.does("genesys-buy", ash.pk, value=f"talent:{key}")
    sam.undoes(added)
    assert key not in {each.id for each in catalogue_of(sam.campaign).offered(Talent)}
    assert "Iron Gut" in sam.sees("sheet", ash.pk)


def test_editing_the_catalogue_leaves_items_already_owned_as_they_were(gm, sam, ash):
    sam.client.post(sam.url("genesys-item-add", ash.pk), {"key": "rope", "quantity": 1})
    edit(gm, "gear", "rope", encumbrance=3)
    sam.client.post(sam.url("genesys-item-add", ash.pk), {"key": "rope", "quantity": 1})
    assert [item.encumbrance for item in ash.items.filter(key="rope")] == [1, 3]


@pytest.mark.parametrize(
    ("kind", "values", "hint"),
    [
        ("gear", {"name": "ROPE"}, "already has Rope"),
        ("gear", {"qualities": "Peirce 1"}, "Pierce"),
        ("career", {"skills": ["cool", "charm", "brawl"]}, "from 4 to 12"),
        ("talent", {"tier": 6}, "from 1 to 5"),
        ("armor", {"defense": 5}, "from 0 to 4"),
    ],
)
def test_a_bad_entry_is_refused_with_the_reason(sam, kind, values, hint):
    assert hint in sam.is_refused("genesys-entry-add", kind, **{"name": "Homebrew"} | values)


@pytest.mark.parametrize(
    ("kind", "key", "route", "args", "data"),
    [
        ("gear", "rope", "item-add", (), {"key": "rope", "quantity": 1}),
        ("talent", "grit", "talent-add", (), {"key": "grit"}),
        ("skill", "charm", "ranks", ("charm",), {"value": 2}),
        ("skill", "charm", "career", ("charm",), {"value": 1}),
    ],
)
def test_what_the_gm_withholds_cannot_be_added_to_a_sheet(gm, sam, ash, kind, key, route, args, data):
    gm.does("genesys-entry-offered", kind, key, value=0)
    assert "does not offer" in post(sam, route, ash.pk, *args, **data).text
    gm.undoes()
    tap(sam, route, ash.pk, *args, **data)
