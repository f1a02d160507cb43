"""A Laborer Soldier is made, badly hurt and healed, while the GM's dashboard follows."""

from playwright.sync_api import expect

from tests.browser.journeys import at_step, create_character, join, next_step, start_campaign, to_step
from tests.browser.screens import box, button, dialog, entry, expect_pool, field, roll_real_faces, say


def make_soldier(page):
    button(page, "Laborer").click()
    at_step(page, "Career")
    button(page, "Soldier").click()
    at_step(page, "Free ranks")
    for skill in ("Athletics", "Perception", "Ranged (Heavy)", "Vigilance"):
        button(page, skill).click()
    at_step(page, "Spend XP")
    button(page, "Buy Athletics").click()
    expect(page.get_by_role("alert")).to_contain_text("the most that a new character may have")
    button(page, "Buy Brawn for 40 XP").click()
    expect(page.get_by_text("60 XP left")).to_be_visible()
    button(page, "Refund Brawn").click()
    button(page, "Buy Agility for 30 XP").click()
    next_step(page, "Talents")
    button(page, "Grit").click()
    expect(page.get_by_role("group", name="Tier 1")).to_contain_text("Grit 1")
    expect(page.get_by_text("65 XP left")).to_be_visible()
    next_step(page, "Shopping")
    for count in range(1, 7):
        button(page, "Buy Painkiller").click()
        expect(page.get_by_text(f"{500 - 25 * count} money left")).to_be_visible()
    next_step(page, "Review")
    field(page, "Name").fill("Tamsin Ash")
    button(page, "Motivations").click()
    button(page, "Random desire").click()
    field(page, "Your flaw, or a custom one").fill("Never asks for help")
    next_step(page, "Review")
    create_character(page)


def make_healer(page):
    """Intellect 3, Medicine 1 and a kit; the rest at random."""
    button(page, "Intellectual").click()
    at_step(page, "Career")
    button(page, "Healer").click()
    at_step(page, "Free ranks")
    button(page, "Medicine").click()
    to_step(page, "Spend XP")
    button(page, "Buy Survival").click()
    to_step(page, "Shopping")
    button(page, "Buy First Aid Kit").click()
    button(page, "Surprise me").click()
    create_character(page)


def look_at_pool(page, skill, dice):
    button(page, skill).click()
    expect_pool(page, dice)
    reasons = dialog(page).inner_text()
    button(dialog(page), "Cancel").click()
    expect(dialog(page)).to_have_count(0)
    return reasons


def roll_injury(page, d100):
    field(page, "Real d100").fill(d100)
    button(page, "Roll the injury").click()


def treat(healer, what):
    button(healer, "Medicine").click()
    healer.get_by_role("combobox", name="Treat").select_option(label=what)


def test_a_soldier_is_wounded_injured_and_healed(device):
    gm, soldier, healer = device(), device(phone=True), device()
    invite = start_campaign(gm, "Robin", "Genesys", "Modern")
    join(soldier, invite, "Sam")
    make_soldier(soldier)
    join(healer, invite, "Priya")
    make_healer(healer)
    for page in (gm, soldier, healer):
        page.evaluate("window.neverReloaded = true")
    card = gm.get_by_role("region", name="Tamsin Ash", exact=True)

    # Laborer 12 and Brawn 3 make a threshold of 15.
    button(soldier, "Damage").click()
    field(soldier, "Amount").fill("20")
    button(soldier, "Take all of it").click()
    expect(card).to_contain_text("Wounds 20/15")
    expect(card).to_contain_text("Incapacitated")
    button(soldier, "Find out which").click()
    roll_injury(soldier, "58")
    expect(card).to_contain_text("Agonizing Wound")

    reasons = look_at_pool(soldier, "Athletics", "2 Proficiency, 1 Ability, 3 Difficulty")
    assert "Agonizing Wound: +1 difficulty" in reasons
    assert "incapacitated" in reasons
    assert "Agonizing" not in look_at_pool(soldier, "Perception", "1 Proficiency, 1 Ability, 2 Difficulty")

    button(soldier, "Add a critical injury").click()
    expect(dialog(soldier)).to_contain_text("d100 +10")
    roll_injury(soldier, "3")
    expect(entry(gm, "Sudden Jolt")).to_contain_text("d100 3, 1 unhealed injury +10")

    treat(healer, "Tamsin Ash's wounds (20)")
    expect(dialog(healer)).to_contain_text("Hard (wounds over the threshold)")
    expect_pool(healer, "1 Proficiency, 2 Ability, 3 Difficulty")
    roll_real_faces(healer, proficiency=["2 successes"], ability=["blank"] * 2, difficulty=["blank"] * 3)
    expect(card).to_contain_text("Wounds 18/15")
    treat(healer, "Tamsin Ash's wounds (18)")
    expect(healer.get_by_role("alert")).to_contain_text("The limit lifts when the encounter ends")
    button(dialog(healer), "Cancel").click()

    button(soldier, "Gear").click()
    for dose, (heals, wounds) in enumerate(((5, 13), (4, 9), (3, 6), (2, 4), (1, 3), (0, 3)), 1):
        button(soldier, "Use Painkiller").click()
        expect(soldier.get_by_role("log", include_hidden=True)).to_contain_text(
            f"dose {dose} today heals {heals}"
        )
        expect(card).to_contain_text(f"Wounds {wounds}/15")
    expect(card).not_to_contain_text("Incapacitated")

    treat(healer, "Tamsin Ash's Agonizing Wound")
    expect_pool(healer, "1 Proficiency, 2 Ability, 2 Difficulty")
    roll_real_faces(
        healer, proficiency=["1 success"], ability=["1 advantage", "blank"], difficulty=["blank"] * 2
    )
    expect(card).not_to_contain_text("Agonizing Wound")
    button(soldier, "Sheet").click()
    look_at_pool(soldier, "Athletics", "2 Proficiency, 1 Ability, 2 Difficulty")

    # The healer's spare advantage reaches the soldier's next pool, and the GM sets its difficulty live.
    button(healer, "Boost the next ally").click()
    button(soldier, "Perception").click()
    box(gm, "Daunting").click()
    expect_pool(soldier, "1 Proficiency, 1 Ability, 1 Boost, 4 Difficulty")
    say(gm, "/roll 2a1p2d")
    expect(entry(healer, "Read as")).to_contain_text("1 Proficiency, 2 Ability, 2 Difficulty")
    assert all(page.evaluate("window.neverReloaded") for page in (gm, soldier, healer))
