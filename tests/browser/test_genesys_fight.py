"""Three rounds: two players on phones against a minion group and a nemesis. Nobody types a wound total."""

from playwright.sync_api import expect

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

BLANK = "blank"


def turn(page):
    return page.get_by_role("region", name="Encounter", exact=True)


def foe(gm, name):
    return gm.get_by_role("region", name=name, exact=True)


def equip(player, weapon):
    button(player, "Gear").click()
    button(player, "Add an item").click()
    picker = dialog(player).get_by_role("combobox", name="Item")
    picker.select_option(label=picker.get_by_role("option").filter(has_text=weapon).inner_text())
    button(player, "Add for free").click()
    expect(button(player, f"Attack: {weapon}")).to_be_visible()


def equip_flamer(player):
    button(player, "Add an item").click()
    button(player, "Custom weapon").click()
    form = dialog(player)
    field(form, "Name").fill("Cutting torch")
    form.get_by_role("combobox", name="Skill").select_option(label="Ranged (Light)")
    form.get_by_role("combobox", name="Range", exact=True).select_option(label="Short")
    field(form, "Damage: +2 adds Brawn").fill("8")
    field(form, "Crit rating").fill("2")
    form.get_by_label("Qualities, as in").fill("burn 2, Pierce 2, vicious 2")
    button(form, "Add for free").click()
    expect(button(player, "Attack: Cutting torch")).to_be_visible()


def move_on(page, then):
    button(turn(page), "Next").click()
    expect(turn(page).get_by_role("status")).to_contain_text(then)


def gm_passes(gm, then):
    """Neither adversary attacks. The first slot is claimed; the second has only one taker left."""
    button(gm, "Claim it for Raiders").click()
    expect(turn(gm).get_by_role("status")).to_contain_text("Raiders")
    move_on(gm, "The GM's slot")
    move_on(gm, then)


def buy(page, effect):
    """Waits for the answer, which moves the buttons that follow."""
    button(page, effect).click()
    expect(button(page, effect).and_(page.locator("[aria-pressed=true]"))).to_be_visible()


def test_three_rounds_against_minions_and_a_nemesis(device, server):
    table = server.sample("genesys")
    gm = device(table["gm"])
    tamsin, odile = (device(table["players"][place]["link"], phone=True) for place in (0, 2))
    equip(odile, "Particle Grenade")
    equip_flamer(odile)
    go(gm, "Settings")
    button(gm.get_by_role("group", name="Blast catches"), "Rulebook").click()
    expect(feed(gm)).to_contain_text("now follows the rulebook")
    gm.get_by_role("link", name="Dashboard").click()
    box(gm, "Start").click()
    button(gm, "Idris Novak leaves").click()
    raiders = foe(gm, "Raiders")  # four minions of 5 wounds each, soak 3
    captain = foe(gm, "Raider captain")  # 18 wounds, soak 6

    button(tamsin, "Ready: Cool").click()
    roll_real_faces(tamsin, ability=["2 successes", "2 successes"], setback=[BLANK])
    button(odile, "Ready: Cool").click()
    roll_real_faces(odile, ability=["2 successes", "1 success", BLANK])
    for name in ("Raiders", "Raider captain"):
        gm_rolls_nothing_for(gm, name)
    expect(turn(tamsin).get_by_role("status")).to_contain_text("Round 1 A player's slot")

    # Round 1. Auto-Fire: 7 + 2 successes, twice. The pool is for the captain, the harder target.
    button(tamsin, "Attack with Slug Rifle").click()
    box(dialog(tamsin), "Raiders").click()
    button(tamsin, "Auto-Fire").click()
    button(tamsin, "Also at Raider captain").click()
    expect_pool(tamsin, "2 Proficiency, 1 Ability, 2 Challenge, 1 Setback")
    roll_real_faces(
        tamsin,
        proficiency=["2 successes", "2 advantages"],
        ability=[BLANK],
        challenge=[BLANK] * 2,
        setback=[BLANK],
    )
    button(tamsin, "Auto-Fire: hit Raider captain").click()
    expect(tamsin.get_by_text("9 damage before soak").locator("visible=true")).to_have_count(2)
    assert fits_sideways(tamsin)
    button(tamsin, "Apply").click()
    expect(raiders).to_contain_text("Wounds 6/20")
    expect(raiders).to_contain_text("3 standing")
    expect(captain).to_contain_text("Wounds 3/18")
    move_on(tamsin, "A player's slot")

    # The torch: 8 + 1 against soak 6 less Pierce 2, with Burn and a Vicious injury: 30 + 20 is Head Ringer.
    button(odile, "Attack with Cutting torch").click()
    box(dialog(odile), "Raider captain").click()
    expect_pool(odile, "1 Proficiency, 2 Ability, 1 Challenge, 1 Difficulty")
    roll_real_faces(
        odile, proficiency=["1 success"], ability=["2 advantages"] * 2, challenge=[BLANK], difficulty=[BLANK]
    )
    buy(odile, "Burn 2")
    button(odile, "Critical injury").click()
    field(odile, "Real d100").fill("30")
    button(odile, "Apply").click()
    for shown in ("Wounds 8/18", "Head Ringer", "Burning"):
        expect(captain).to_contain_text(shown)
    move_on(odile, "The GM's slot")
    gm_passes(gm, "Round 2")
    expect(captain).to_contain_text("Wounds 10/18")  # Burn: 8 less soak 6

    # Round 2. The grenade: 6 + 1 less 3 on one raider, and Blast 3 + 1 less 3 on each of the other two.
    button(odile, "Attack with Particle Grenade").click()
    box(dialog(odile), "Raiders").click()
    expect_pool(odile, "1 Proficiency, 2 Ability, 1 Difficulty")
    roll_real_faces(odile, proficiency=["1 success"], ability=["2 advantages", BLANK], difficulty=[BLANK])
    buy(odile, "Blast 3")
    button(odile, "Apply").click()
    expect(raiders).to_contain_text("Wounds 12/20")
    expect(button(odile, "Attack: Particle Grenade")).to_have_count(0)
    move_on(odile, "A player's slot")

    # A Despair empties the rifle.
    button(tamsin, "Attack with Slug Rifle").click()
    box(dialog(tamsin), "Raider captain").click()
    expect_pool(tamsin, "2 Proficiency, 1 Ability, 1 Challenge, 1 Difficulty, 1 Setback")
    roll_real_faces(
        tamsin,
        proficiency=[BLANK] * 2,
        ability=[BLANK],
        challenge=["1 Despair"],
        difficulty=[BLANK],
        setback=[BLANK],
    )
    button(gm, "Out of ammo").click()
    button(dialog(gm), "Spend 1 Despair").click()
    expect(feed(gm)).to_contain_text("Slug Rifle is out of ammo")
    move_on(tamsin, "The GM's slot")
    gm_passes(gm, "Round 3")
    expect(captain).to_contain_text("Wounds 12/18")
    expect(captain).not_to_contain_text("Burning")

    # Round 3. The rifle is refused. A plain attack is weapon, target, Roll and at most Apply.
    button(tamsin, "Attack with Slug Rifle").click()
    expect(tamsin.get_by_role("alert")).to_contain_text("Slug Rifle is out of ammo")
    button(tamsin, "Attack with Knife").click()
    box(dialog(tamsin), "Raiders").click()
    expect_pool(tamsin, "4 Ability, 2 Difficulty, 1 Setback")
    roll_real_faces(tamsin, ability=["2 successes"] * 4, difficulty=[BLANK] * 2, setback=[BLANK])
    # 1 + Brawn 4 + 8, less 3. With nothing to buy, it lands at once.
    expect(raiders).to_contain_text("Defeated")
    button(odile, "Table").click()
    expect(turn(odile)).to_contain_text("Badly hurt")
    assert "12/18" not in odile.content()

    button(gm, "End it").click()
    expect(button(tamsin, "With Cool")).to_be_visible()
    expect(turn(tamsin)).to_be_hidden()


def gm_rolls_nothing_for(gm, name):
    """Blank faces put both adversaries after both players."""
    button(foe(gm, name), "Initiative").click()
    builder = dialog(gm)
    builder.get_by_text("Real dice?").click()
    for blank in builder.get_by_role("radio", name=BLANK).all():
        blank.check()
    button(builder, "Roll").click()
    expect(builder).to_have_count(0)
