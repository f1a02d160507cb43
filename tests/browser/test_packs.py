"""Moving in: a setting in one upload, and a fan playbook that goes from one campaign to another."""

from playwright.sync_api import expect

from tests.browser.journeys import at_step, create_character, join, start_campaign, to_step
from tests.browser.screens import (
    box,
    button,
    dialog,
    feed,
    field,
    fits_sideways,
    go,
    roll_showing,
    wait_until_live,
)
from tests.browser.test_genesys_fight import foe, move_on
from tests.browser.test_genesys_scenes import goes_first, goes_last, start
from tests.packs.documents import GENESYSREF, many
from tests.packs.files import as_bytes

SHORELING = {
    "name": "Shoreling",
    "characteristics": {
        "brawn": 3,
        "agility": 3,
        "intellect": 2,
        "cunning": 2,
        "willpower": 1,
        "presence": 1,
    },
    "wt": 9,
    "st": 10,
    "xp": 95,
}


def upload(gm, content):
    go(gm, "Settings")
    gm.get_by_role("link", name="Packs").click()
    gm.get_by_label("A pack, a spreadsheet").set_input_files(
        {"name": "setting.json", "mimeType": "application/json", "buffer": as_bytes(content)}
    )
    button(gm, "Show what it holds").click()
    button(gm, "Add it to the campaign").click()
    expect(feed(gm)).to_contain_text("Pack added")


def surprise(player):
    button(player, "Surprise me").click()
    create_character(player)


def test_a_setting_is_uploaded_and_one_of_its_archetypes_fights_one_of_its_adversaries(device):
    gm, player = device(), device(phone=True)
    invite = start_campaign(gm, "Marsh", "Genesys", "Fantasy")
    upload(gm, GENESYSREF | {"archetype": [SHORELING]})
    join(player, invite, "Sam")
    button(player, "Shoreling").click()
    button(player, "Soldier").click()  # who has no Cool, so that initiative has green dice
    at_step(player, "Free ranks")
    surprise(player)
    gm.get_by_role("link", name="Dashboard").click()
    start(gm, "The mire", "Bog Lord")
    expect(foe(gm, "Bog Lord")).to_contain_text("Wounds 0/22")
    goes_first(player)
    goes_last(gm, "Bog Lord")
    move_on(gm, "The GM's slot")
    button(foe(gm, "Bog Lord"), "Attack with Maw").click()
    roll_showing(gm, proficiency=["2 successes"] * 2)
    button(gm, "Apply").click()
    expect(feed(gm)).to_contain_text("13 damage")  # 9 in its file, and 4 successes


def test_a_search_and_its_page_outlast_a_purchase_and_a_long_list_can_be_picked_from(device):
    gm, player = device(), device(phone=True)
    invite = start_campaign(gm, "Lots", "Genesys", "Fantasy")
    upload(gm, many(1_000))
    join(player, invite, "Sam")
    button(player, "More of them").click()
    expect(button(player, "Earlier ones")).to_be_visible()
    player.get_by_role("searchbox").fill("no987")
    button(player, "Archetype no987").click()
    at_step(player, "Career")
    to_step(player, "Shopping")
    expect(player.get_by_role("heading", level=1)).to_have_text("Shopping")
    player.get_by_role("searchbox").fill("weapon no997")
    button(player, "Buy Weapon no997").click()
    expect(button(player, "Put back Weapon no997")).to_be_visible()
    expect(button(player, "Buy ")).to_have_count(1)
    assert fits_sideways(player)
    surprise(player)
    button(player, "Gear").click()
    button(player, "Add an item").click()
    dialog(player).get_by_role("searchbox").fill("no982")
    expect(dialog(player).get_by_role("combobox", name="Item")).to_have_value("many--weapon-no982")
    button(player, "Add for free").click()
    expect(button(player, "Attack: Weapon no982")).to_be_visible()


def test_a_fan_playbook_made_in_one_campaign_is_played_in_a_second(device):
    gm, player = device(), device(phone=True)
    start_campaign(gm, "Fan")
    go(gm, "Settings")
    gm.get_by_role("link", name="Edit the catalogue").click()
    button(gm, "New playbook").click()
    field(dialog(gm), "Name").fill("Envoy")
    for place, action in enumerate(("Consort", "Consort", "Study"), 1):
        gm.get_by_role("combobox", name=f"Dot {place}").select_option(label=action)
    field(gm, "The name of its starting ability").fill("Poise")
    button(gm, "Add it").click()
    button(gm, "Add an ability").click()
    expect(dialog(gm).get_by_role("heading", level=2)).to_have_text("Envoy: a new ability")
    field(dialog(gm), "Name").fill("Silver Tongue")
    button(dialog(gm), "Save").click()
    box(dialog(gm), "Poise").click()
    button(gm, "Add an effect").click()
    gm.get_by_role("combobox", name="Effect").select_option("stress-boxes")
    button(dialog(gm), "Save").click()
    expect(box(dialog(gm), "Silver Tongue")).to_be_visible()
    button(dialog(gm), "Close").click()
    gm.get_by_role("link", name="Packs").click()
    field(gm, "The pack's name").fill("Envoys")
    button(gm, "Save to my library").click()
    expect(gm.get_by_text("It is in your library")).to_be_visible()

    gm.goto("/new/")
    gm.get_by_label("Campaign name").fill("The Second")
    gm.get_by_role("radio", name="Scum and Villainy").check()
    gm.get_by_role("checkbox", name="Envoys").check()
    button(gm, "Create campaign").click()
    wait_until_live(gm)
    button(gm, "Invite").click()
    join(player, field(gm, "Invite link").input_value(), "Sam")
    button(player, "Envoy").click()
    at_step(player, "Special ability")
    surprise(player)
    expect(box(player, "Stress 10")).to_be_visible()
    expect(player.get_by_text("Silver Tongue")).to_be_visible()
