"""An Elf wizard and an Orc berserker, on phones, against a troll. Nobody does arithmetic."""

from playwright.sync_api import expect

from tests.browser.journeys import at_step, create_character, join, next_step, start_campaign
from tests.browser.screens import (
    box,
    button,
    dialog,
    expect_pool,
    feed,
    field,
    fits_sideways,
    go,
    roll_real_faces,
)
from tests.browser.test_genesys_fight import BLANK, buy, foe, gm_rolls_nothing_for, move_on, turn


def make(page, name, archetype, career, ranks, purchases, talents, gear):
    button(page, archetype).click()
    at_step(page, "Career")
    button(page, career).click()
    for step, choices in (("Free ranks", ranks), ("Spend XP", purchases)):
        at_step(page, step)
        for choice in choices:
            button(page, choice).first.click()
    if talents:
        next_step(page, "Talents")
        for talent in talents:
            button(page, talent).first.click()
        page.get_by_role("searchbox", name="Find a talent").fill("dodge")
        expect(page.get_by_text("Tier 3 must hold fewer talents than tier 2")).to_have_count(1)
    next_step(page, "Shopping")
    button(page, f"Buy {gear}").click()
    next_step(page, "Review")
    field(page, "Name").fill(name)
    create_character(page)


def pick(within, name, start):
    picker = within.get_by_role("combobox", name=name)
    picker.select_option(picker.locator("option").filter(has_text=start).first.get_attribute("value"))


def arm_with_a_dwarven_weighted_mace(page):
    button(page, "Gear").click()
    button(page, "Add an item").click()
    pick(dialog(page), "Item", "Mace")
    pick(dialog(page), "Craftsmanship", "Dwarven")
    button(page, "Buy, from").click()
    box(page, "Dwarven Mace").click()
    dialog(page).get_by_text("Fit an attachment").click()
    pick(dialog(page), "Attachment", "Weighted Head")
    button(page, "Buy and fit").click()
    expect(page.get_by_text("Damage +6 · crit 4")).to_be_visible()
    button(page, "Sheet").click()


def bring_a_troll(gm):
    button(gm, "New encounter").click()
    button(dialog(gm), "Custom…").click()
    for name, value in (("Name", "Troll"), ("Soak or armor", "4"), ("Wounds or hull", "40")):
        field(dialog(gm), name).fill(value)
    button(dialog(gm), "Add an attack").click()
    field(dialog(gm), "Attack's name").fill("Club")
    field(dialog(gm), "Damage").fill("7")
    button(gm, "Add to the encounter").click()
    button(gm, "Start it now").click()


def finish_the_round(gm, then):
    expect(turn(gm).get_by_role("status")).to_contain_text("A player's slot")
    move_on(gm, "The GM's slot")
    move_on(gm, f"Round {then}")


def test_a_fire_spell_a_barrier_and_a_berserk_mace(device):
    gm, elf, orc = device(), device(phone=True), device(phone=True)
    invite = start_campaign(gm, "Wren", "Genesys", "Fantasy")
    go(gm, "Settings")
    button(gm, "Magic skills and careers").click()
    gm.get_by_role("link", name="Dashboard").click()
    join(elf, invite, "Sam")
    purchases = ("Buy Intellect for 30", "Buy Intellect for 40", "Buy Arcana", "Buy Knowledge")
    make(
        elf,
        "Ysolde",
        "Elf",
        "Wizard",
        ("Arcana", "Knowledge", "Coercion", "Discipline"),
        purchases,
        (),
        "Magic Staff",
    )
    join(orc, invite, "Priya")
    ranks = ("Athletics", "Melee (Light)", "Riding", "Vigilance")
    make(orc, "Gruk", "Orc", "Knight", ranks, (), ("Grit", "Toughened", "Berserk"), "Rope")
    arm_with_a_dwarven_weighted_mace(orc)
    bring_a_troll(gm)
    troll = foe(gm, "Troll")
    for page in (elf, orc):
        button(page, "Ready: Cool").click()
        roll_real_faces(page, ability=["1 success", BLANK][: 2 if page is elf else 1])
    gm_rolls_nothing_for(gm, "Troll")

    # Round 1. The staff makes Range free, so with Fire it is Average: 4 + 4 + 3 successes − 4 soak.
    button(turn(elf), "Cast…").click()
    buy(dialog(elf), "Fire")
    buy(dialog(elf), "Range free")
    expect_pool(elf, "2 Proficiency, 2 Ability, 2 Difficulty")
    assert fits_sideways(elf)
    button(elf, "Save spell").click()
    field(elf, "Name").fill("Ember lance")
    box(elf, "Save").click()
    expect(elf.get_by_role("dialog", name="Save this spell")).to_be_hidden()
    roll_real_faces(
        elf, proficiency=["2 successes", "1 success"], ability=["2 advantages", BLANK], difficulty=[BLANK] * 2
    )
    buy(elf, "Burn 2")
    button(elf, "Apply").click()
    expect(troll).to_contain_text("Wounds 7/40")
    expect(troll).to_contain_text("Burning")
    move_on(elf, "A player's slot")

    # Brawn 3 + mace 3 + Dwarven 1 + Weighted Head 2 + 1 success + Berserk's − 4 soak.
    button(turn(orc), "Use Berserk").click()
    expect(turn(orc).get_by_role("status")).to_contain_text("Gruk")
    button(orc, "Attack with Dwarven Mace").click()
    roll_real_faces(orc, proficiency=["1 success"], ability=[BLANK] * 2, difficulty=[BLANK] * 2)
    expect(troll).to_contain_text("Wounds 14/40")

    # Round 2. Three successes take 2 off each hit: 7 + 1 success − 2 − 2 soak.
    move_on(orc, "The GM's slot")
    expect(turn(gm).get_by_role("status")).to_contain_text("The GM's slot")
    move_on(gm, "Round 2")
    button(turn(elf), "Cast…").click()
    button(dialog(elf), "Barrier").click()
    expect(box(dialog(elf), "Ysolde")).to_have_attribute("aria-pressed", "true")
    roll_real_faces(elf, proficiency=["2 successes", "1 success"], ability=[BLANK] * 2, difficulty=[BLANK])
    expect(box(elf, "End Barrier")).to_be_visible()
    move_on(elf, "A player's slot")
    finish_the_round(gm, 3)
    button(elf, "Concentrate on Barrier").click()
    move_on(elf, "A player's slot")
    expect(turn(gm).get_by_role("status")).to_contain_text("A player's slot")
    move_on(gm, "The GM's slot")
    button(turn(gm), "Attack with Club").click()
    box(dialog(gm), "Ysolde").click()
    expect(dialog(gm).get_by_role("heading", level=2)).to_have_text("Club → Ysolde")
    roll_real_faces(gm, ability=["1 success", BLANK], difficulty=[BLANK] * 2, setback=[BLANK])
    expect(gm.get_by_text("8 damage − 2 for Barrier − 2 soak").locator("visible=true")).to_be_visible()
    button(gm, "Apply").click()
    expect(gm.get_by_role("region", name="Ysolde", exact=True)).to_contain_text("Wounds 4/11")

    move_on(gm, "Round 4")
    button(elf, "Claim this slot").click()
    expect(box(elf, "End Barrier")).to_be_visible()
    move_on(elf, "A player's slot")
    expect(box(elf, "End Barrier")).to_have_count(0)
    expect(feed(gm)).to_contain_text("Barrier ends on Ysolde")
    box(gm, "End it").click()
    expect(gm.get_by_role("region", name="Gruk", exact=True)).to_contain_text("Strain 6/11")


def test_the_editor_shows_only_what_applies_and_says_what_it_would_do(device, server):
    gm = device(server.sample("genesys")["gm"], phone=True)
    gm.goto(gm.url.replace("dashboard/", "genesys/catalogue/?kind=talent"))
    field_finder = gm.get_by_role("searchbox", name="Find an entry")
    field_finder.fill("parry improved")
    expect(button(gm, "Parry")).to_have_count(1)
    button(gm, "New talent").click()
    form = dialog(gm)
    field(form, "Name").fill("Tide Reader")
    expect(field(form, "Strain to use it")).to_be_hidden()
    pick(form, "Used as", "Incidental")
    field(form, "Strain to use it").fill("2")
    pick(form, "What it does", "Boost")
    expect(form.get_by_role("status")).to_have_text("Incidental, 2 strain. +1 Boost.")
    button(form, "Add an effect").click()
    second = form.get_by_role("group", name="An effect").last
    pick(second, "What it does", "Soak")
    expect(form.get_by_role("status")).to_contain_text("it would end as it began")
    assert fits_sideways(gm)
    button(second, "Remove this effect").click()
    field(form, "Tier").fill("7")
    with gm.expect_response("**/sentence/**"):
        button(form, "Add to the catalogue").click()
    gm.wait_for_timeout(400)  # the sentence that is fetched meanwhile must not clear the refusal
    expect(gm.get_by_text("Tier: give a whole number from 1 to 5")).to_be_visible()
    field(form, "Tier").fill("1")
    button(form, "Add to the catalogue").click()
    expect(form).to_be_hidden()
    field_finder.fill("tide")
    expect(gm.get_by_text("+1 Boost. (Incidental, 2 strain)")).to_be_visible()
    button(gm, "New talent").click()
    pick(form, "Start from", "Berserk")
    expect(field(form, "Name")).to_have_value("Copy of Berserk")
