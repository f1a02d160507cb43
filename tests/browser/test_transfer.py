from playwright.sync_api import expect

from tests.browser.journeys import start_campaign
from tests.browser.screens import button, dialog, field, fits_sideways, go, wait_until_live


def saved(page, link, folder):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_a_campaign_and_a_character_leave_as_files_and_come_back(device, table, tmp_path):
    old, sam, gm = device(table["GM"]), device(table["Sam"], phone=True), device()
    go(old, "Settings")
    campaign = saved(old, "Export the campaign", tmp_path)
    sam.get_by_label("More").click()
    character = saved(sam, "Export to a file", tmp_path)
    assert (campaign.name, character.name) == ("the-long-way-round.tableside", "juno-vale.json")

    start_campaign(gm, "Importer")
    gm.goto("/")
    gm.get_by_role("link", name="Import a campaign").click()
    gm.get_by_label("A file exported").set_input_files(campaign)
    button(gm, "Show what it holds").click()
    expect(gm.get_by_role("main")).to_contain_text("Juno Vale, Oke Tamura")
    button(gm, "Import it").click()
    wait_until_live(gm)
    button(gm.get_by_role("group", name="Manage Sam"), "New link").click()
    back = device(dialog(gm).get_by_role("textbox").input_value(), phone=True)
    expect(field(back, "Character name")).to_have_value("Juno Vale")

    back.goto(back.url.rsplit("/", 2)[0] + "/")
    button(back, "Import").click()
    back.get_by_label("The file").set_input_files(campaign)
    expect(back.get_by_role("alert")).to_contain_text("Your campaigns")
    back.get_by_label("The file").set_input_files(character)
    expect(dialog(back)).to_contain_text("Pilot")
    assert fits_sideways(back)
    button(dialog(back), "Import").click()
    expect(back.get_by_role("navigation", name="My characters").get_by_role("link")).to_have_count(2)
