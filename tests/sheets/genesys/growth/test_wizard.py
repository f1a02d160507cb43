import pytest

from campaign.genesys.models import CatalogueEntry
from rules.genesys.catalogue import SHIPPED
from rules.genesys.entries import SETTINGS
from sheets.characters.models import WizardDraft
from sheets.genesys.models import Sheet
from tests.sheets.genesys.growth.helpers import hero, ledger, ranks, talents

SOLDIER = {
    "archetype": ["archetype=laborer"],
    "career": ["career=soldier"],
    "ranks": [f"career_rank={key}" for key in ("athletics", "brawl", "ranged", "vigilance")],
    "xp": [
        "buy=characteristic:brawn",
        "buy=skill:ranged",
        "buy=skill:cool",
        "buy=skill:charm",
        "refund=skill:cool",
    ],
    "talents": ["buy=talent:grit", "buy=talent:toughened", "buy=talent:grit"],
    "motivations": ["desire=Fame", "fear=Deep water", "strength=Wise", "flaw=Greed"],
    "shopping": ["add_item=axe", "add_item=leather-armor", "add_item=rope", "add_item=rope", "drop_item=axe"],
    "name": ["name=Ash", "look=Broad"],
}


def decide(person, *taps):
    for tap in taps:
        field, value = tap.split("=")
        person.does("wizard-decide", field, value=value, page="wizard")


def walk(person, steps):
    for step, following in zip(steps, [*list(steps)[1:], "review"], strict=True):
        decide(person, *steps[step])
        person.does("wizard-step", step=following, after=step, page="wizard")


def finish(person):
    person.does("wizard-finish")
    return Sheet.objects.get()


def test_the_eight_steps_and_a_roll_for_pocket_money_make_a_whole_sheet(sam, dice):
    walk(sam, SOLDIER)
    dice.append(37)
    sheet = finish(sam)
    assert (sheet.name, sheet.character.look, sheet.archetype, sheet.career) == (
        "Ash",
        "Broad",
        "Laborer",
        "Soldier",
    )
    assert (sheet.brawn, sheet.willpower, sheet.power, sheet.fear) == (4, 1, "tough-as-nails", "Deep water")
    assert ranks(sheet) == {"athletics": 2, "brawl": 1, "ranged": 2, "vigilance": 1, "charm": 1}
    assert sheet.skills.filter(career=True).count() == 8
    assert sorted(talents(sheet)) == ["grit", "grit", "toughened"]
    assert ledger(sheet) == [100, -40, -10, -10, -5, -5, -10]
    assert (hero(sheet).wound_threshold.value, hero(sheet).strain_threshold.value) == (12 + 4 + 2, 8 + 1 + 2)
    assert list(sheet.items.values_list("key", "quantity", "carry")) == [
        ("leather-armor", 1, "worn"),
        ("rope", 2, "carried"),
    ]
    assert sheet.money == 500 - 50 - 10 + 37


def test_any_step_can_be_visited_before_anything_is_chosen_but_not_passed(sam):
    for step in (*SOLDIER, "review"):
        assert 'id="wizard"' in sam.does("wizard-step", step=step, page="wizard").text
    sam.is_refused("wizard-step", step="career", after="archetype")
    sam.is_refused("wizard-finish")


def test_a_change_of_archetype_that_overspends_blocks_the_finish_until_a_refund(sam):
    walk(sam, SOLDIER | {"xp": ["buy=characteristic:presence"] * 2})
    decide(sam, "archetype=aristocrat")  # Presence 4 and 5 cost 90, and the talents 20
    assert "10 XP more" in sam.is_refused("wizard-finish")
    sam.does("wizard-step", step="xp", page="wizard")
    decide(sam, "refund=characteristic:presence")
    sheet = finish(sam)
    assert (sheet.presence, sheet.xp, sheet.wound_base, ranks(sheet)["cool"]) == (4, 40, 11, 1)


def test_a_change_of_career_keeps_the_free_ranks_that_still_fit(sam):
    walk(sam, SOLDIER)
    decide(sam, "career=tradesperson")
    assert "Pick 4" in sam.is_refused("wizard-finish")
    decide(sam, "career_rank=mechanics", "career_rank=streetwise")
    assert ranks(finish(sam)) == {
        "athletics": 2,
        "brawl": 1,
        "mechanics": 1,
        "streetwise": 1,
        "ranged": 1,
        "charm": 1,
    }


def test_a_motivation_can_be_rolled(sam, dice):
    dice.append(10)
    decide(sam, "roll=desire")
    assert WizardDraft.objects.get().choices == {"desire": "Wealth"}


def test_every_list_takes_a_custom_entry(sam):
    def own(kind, **form):
        sam.does("genesys-entry-add", kind, name=f"My {kind}", page="wizard", **form)
        return CatalogueEntry.objects.latest("id").key

    skill = own("skill", characteristic="cunning", group="general")
    skills = [skill, "cool", "charm", "brawl"]
    ratings = dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 3)
    custom = {
        "archetype": [f"archetype={own('archetype', wounds=7, strain=6, xp=30, **ratings)}"],
        "career": [f"career={own('career', skills=skills)}"],
        "ranks": [f"career_rank={key}" for key in skills],
        "xp": [f"buy=skill:{skill}"],
        "talents": [f"buy=talent:{own('talent', tier=1, does_0='soak', amount_0=1)}"],
        "shopping": [f"add_item={own('armor', soak=2, price=500)}"],
    }
    walk(sam, SOLDIER | custom)
    sheet = finish(sam)
    assert (sheet.archetype, sheet.career, sheet.xp, sheet.wound_base) == (
        "My archetype",
        "My career",
        15,
        10,
    )
    assert (ranks(sheet)[skill], hero(sheet).soak.value) == (2, 3 + 2 + 1)
    assert "My skill" in sam.sees("sheet", sheet.pk)


@pytest.mark.parametrize("setting", SETTINGS)
def test_surprise_me_makes_a_character_in_any_setting(gm, sam, setting):
    gm.does("genesys-setting", value=setting)
    sam.does("wizard-surprise", page="wizard")
    sheet = finish(sam)
    assert ledger(sheet)[0] == next(each.xp for each in SHIPPED.archetype if each.name == sheet.archetype)
    assert sheet.items.filter(kind="weapon").count() == 1
