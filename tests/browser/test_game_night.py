"""Notes, recaps, search, the table screen and Pause, on several screens at once."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import box, button, dialog, feed, field, say, wait_until_live


def open_menu(page):
    page.get_by_role("banner").locator("summary").click()


def test_a_gm_writes_and_reveals_a_handout_and_a_player_finds_it(device, table):
    gm, sam = device(table["GM"]), device(table["Sam"], phone=True)
    gm.get_by_role("link", name="Notes").click()
    button(gm, "New note").click()
    field(gm, "Name").fill("The smuggler's chart")
    gm.get_by_role("radio", name="Handout").check()
    button(gm, "Write it").click()
    field(gm, "Text").fill("Follow the **third buoy**")
    field(gm, "Secrets").fill("It is a forgery")
    chart = io.BytesIO()
    Image.new("RGB", (600, 400), "tan").save(chart, "PNG")
    gm.get_by_label("Picture", exact=True).set_input_files(
        {"name": "chart.png", "mimeType": "image/png", "buffer": chart.getvalue()}
    )
    expect(gm.get_by_role("img", name="Picture of")).to_be_visible()
    gm.get_by_role("combobox", name="Link a clock").select_option(label="Reach the gate")
    expect(button(gm, "Unlink Reach the gate")).to_be_visible()
    expect(feed(gm)).to_contain_text("New note: The smuggler's chart")
    assert "smuggler's chart" not in sam.content()

    button(gm, "Reveal to the table").click()
    expect(sam.locator("#toast")).to_contain_text("The smuggler's chart")
    button(sam, "Search").click()
    sam.get_by_role("searchbox").fill("third buo")
    dialog(sam).get_by_role("link", name="The smuggler's chart").click()
    expect(sam.get_by_role("strong")).to_have_text("third buoy")
    expect(sam.get_by_role("img", name="Picture of")).to_have_js_property("naturalWidth", 600)
    wait_until_live(sam)
    field(gm, "Text").fill("Follow the **fourth buoy**")
    expect(sam.get_by_role("strong")).to_have_text("fourth buoy")
    assert "forgery" not in sam.content()


def test_a_recap_follows_play_and_the_gm_edits_it_and_filters_the_history(device, table):
    gm, sam = device(table["GM"]), device(table["Sam"])
    open_menu(sam)
    sam.get_by_role("link", name="Session recaps").click()
    box(gm, "Reach the gate 8").click()
    recap = sam.get_by_role("region", name="Session 2")
    expect(recap).to_contain_text("Clocks filled Reach the gate")
    gm.goto(sam.url)
    button(gm, "Edit the recap").click()
    field(gm, "Recap").press("Control+End")
    field(gm, "Recap").press_sequentially(", at last")
    expect(recap).to_contain_text("at last")

    sam.get_by_role("link", name="Everything that happened").click()
    sam.get_by_role("combobox", name="Kind").select_option(label="Rolls")
    expect(feed(sam)).not_to_contain_text("The patrol turns away")
    sam.get_by_role("combobox", name="Character").select_option(label="Oke Tamura")
    expect(feed(sam).get_by_role("article")).to_contain_text(["Oke Tamura rolls Hack", "Engagement"])
    expect(feed(sam)).not_to_contain_text("Juno Vale rolls")
    expect(sam.get_by_role("combobox", name="Character")).to_be_focused()


def test_the_table_screen_follows_play_and_a_pause_interrupts_every_screen(device, table):
    gm, sam, wall = device(table["GM"]), device(table["Sam"], phone=True), device()
    open_menu(gm)
    button(gm, "Table screen").click()
    wall.goto(field(gm, "Table screen link").input_value())
    wait_until_live(wall)

    button(sam, "Pause the scene").click()
    for page in (gm, sam):  # the GM's is over an open dialog
        button(page.get_by_role("dialog", name="The scene is paused"), "All right").click()
    expect(wall.get_by_role("alert")).to_contain_text("The scene is paused")
    button(dialog(gm), "Close").click()
    button(gm, "Resume the scene").click()
    expect(wall.get_by_role("alert")).to_have_count(0)

    box(gm, "Reach the gate 7").click()
    expect(wall.get_by_role("listitem").filter(has_text="Reach the gate")).to_contain_text("7 of 8")
    say(gm, "/roll 2d is it raining")
    expect(wall.get_by_role("region", name="The latest roll")).to_contain_text("is it raining")
    open_menu(gm)
    button(gm, "Table screen").click()
    button(gm, "Replace this link").click()
    expect(wall.get_by_role("alert")).to_contain_text("This link has been replaced")
    expect(wall.get_by_text("Reach the gate")).to_be_hidden()


def test_a_line_is_added_from_a_phone_and_shows_for_the_gm(device, table):
    gm, sam = device(table["GM"]), device(table["Sam"], phone=True)
    for page in (gm, sam):
        open_menu(page)
        page.get_by_role("link", name="Lines and veils").click()
    field(sam, "A subject").fill("Spiders")
    button(sam, "Add as a line").click()
    expect(gm.get_by_role("region", name="Lines")).to_contain_text("Spiders")
    expect(field(sam, "A subject")).to_have_value("")


def write_note(gm, name, text):
    gm.get_by_role("link", name="Notes").first.click()
    button(gm, "New note").click()
    field(gm, "Name").fill(name)
    button(gm, "Write it").click()
    field(gm, "Text").fill(text)
    expect(gm.locator("#note-read")).to_be_visible()
    button(gm, "Reveal to the table").click()


def test_the_table_screen_shows_the_whole_of_a_long_handout(device, table):
    gm, wall = device(table["GM"]), device()
    open_menu(gm)
    button(gm, "Table screen").click()
    wall.goto(field(gm, "Table screen link").input_value())
    button(dialog(gm), "Close").click()
    paragraph = "The cargo must reach the third buoy before the patrol. " * 4 + "\n\n"
    write_note(gm, "The letter", paragraph * 5 + "**Burn this**")
    button(gm, "Show on the table screen").click()
    expect(wall.get_by_text("Burn this")).to_be_in_viewport(ratio=0.99)

    wall.clock.install()
    field(gm, "Text").fill(paragraph * 15 + "**Burn this**")
    expect(wall.get_by_text("Page 1 of 3")).to_be_visible()
    expect(wall.get_by_text("Burn this")).not_to_be_in_viewport()
    for page in (2, 3):
        wall.clock.fast_forward("02:00")
        expect(wall.get_by_text(f"Page {page} of 3")).to_be_visible()
    expect(wall.get_by_text("Burn this")).to_be_in_viewport(ratio=0.99)


def test_a_reader_whose_note_is_hidden_can_still_pause_and_each_pause_interrupts(device, table):
    gm, sam = device(table["GM"]), device(table["Sam"], phone=True)
    write_note(gm, "The letter", "Come alone")
    expect(button(gm, "Hide again")).to_be_visible()
    sam.goto(gm.url)
    wait_until_live(sam)
    button(gm, "Hide again").click()
    expect(sam.get_by_role("link", name="Back to my sheet")).to_be_visible()
    for _ in range(2):
        button(sam, "Pause the scene").click()
        for page in (gm, sam):
            button(page.get_by_role("dialog", name="The scene is paused"), "All right").click()
