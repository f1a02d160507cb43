"""A job played by post: three browsers, each closed between its turns, and a Discord channel."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.journeys import create_character, join, start_campaign
from tests.browser.screens import button, dialog, entry, feed, field, fits_sideways, go, say, wait_until_live
from tests.discord_stand_in import ADDRESS, TOKEN, StandIn
from tests.server import Server, wait_until


def look(page):
    assert fits_sideways(page)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def leave(page):
    """Closes the browser once it has said how far it has read, and gives what it keeps."""
    page.goto("/")
    kept = page.context.storage_state()
    page.context.close()
    return kept


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def site(tmp_path, discord):
    with Server(tmp_path, env={"TABLESIDE_DISCORD_URL": discord.url}) as running:
        yield running


def prepare_and_offer(gm):
    go(gm, "Settings")
    field(gm, "Webhook address").fill(ADDRESS)
    button(gm, "Connect").click()
    button(gm, "Send a test").click()
    expect(region(gm, "Discord")).to_contain_text("Nothing is waiting. The last arrived at")
    region(gm, "Discord").scroll_into_view_if_needed()
    look(gm)
    assert TOKEN not in gm.content()
    go(gm, "Dashboard")
    button(region(gm, "Improvise"), "Job").click()
    twist = field(gm, "Twist").input_value()
    button(gm, "Reroll twist").click()
    expect(field(gm, "Twist")).not_to_have_value(twist)
    for name, text in (("Name", "Dead Freight"), ("Pay", "8 cred"), ("Twist", "The cargo is a zebra")):
        field(dialog(gm), name).fill(text)
    look(gm)
    button(gm, "Keep as a prepared job").click()
    job = gm.get_by_role("article", name="Dead Freight")
    button(job, "Edit").click()
    field(gm, "Clock 1").fill("Open the yard")
    look(gm)
    button(dialog(gm), "Save").click()
    button(job, "Offer to the crew").click()
    expect(job).to_contain_text("On offer")
    look(gm)


def test_a_job_from_a_prepared_offer_to_its_payoff(device, site, discord):
    gm = device(site=site)
    invite, kept = start_campaign(gm), {}
    for player, name in (("Sam", "Juno"), ("Priya", "Oke")):
        page = device(site=site, phone=True)
        join(page, invite, player)
        button(page, "Surprise me").click()
        create_character(page)
        field(page, "Character name").fill(name)
        field(page, "Character name").blur()
        expect(gm.get_by_role("link", name=name, exact=True)).to_be_visible()
        kept[player] = leave(page)
    prepare_and_offer(gm)
    kept["GM"] = leave(gm)

    @contextmanager
    def turn(who, news):
        page = device(site=site, phone=who != "GM", storage_state=kept[who])
        page.goto("/")
        expect(button(page, "The Glass Cargo")).to_contain_text(re.compile(news))
        look(page)
        button(page, "The Glass Cargo").click()
        wait_until_live(page)
        yield page
        assert (who == "GM") or "zebra" not in page.content()
        kept[who] = leave(page)

    with turn("Sam", r"\d new") as sam:
        expect(sam).to_have_title(re.compile(r"^\(\d\) Juno"))
        go(sam, "Jobs")
        expect(region(sam, "On offer")).to_contain_text("8 cred")
        look(sam)
        button(sam, "Table").click()
        expect(sam).to_have_title(re.compile("^Jobs"))
        expect(feed(sam).locator("[data-new]").first).to_contain_text("A job is on offer")
        sam.get_by_label("Speak as").select_option("Juno")
        button(sam, "Long post").click()
        field(sam, "Message").press_sequentially("I spit on my palm.\n*Eight* cred, and we are in")
        look(sam)
        button(sam, "Send").click()
        button(sam, "Correct your message").click()
        field(sam, "What you said").fill("I spit on my palm.\n*Eight* cred, and we are in.")
        button(sam, "Correct it").click()
        expect(entry(sam, "I spit")).to_contain_text("Juno (Sam) corrected")
        look(sam)
    with turn("Priya", r"\d new") as priya:
        button(priya, "Table").click()
        priya.get_by_label("To", exact=True).select_option(label="To the GM")
        field(priya, "Message").fill("I mean to skim an okapi")
        priya.reload()
        wait_until_live(priya)
        button(priya, "Table").click()
        button(priya, "Send").click()
        expect(entry(priya, "okapi")).to_contain_text("whispers to the GM")
        look(priya)
    with turn("GM", r"A whisper\s+2 new") as gm:
        expect(feed(gm).locator("[data-new]")).to_have_count(2)
        look(gm)
        gm.get_by_label("Speak as").fill("Marlo")
        say(gm, "Then be at the yard by dawn.")
        button(gm.get_by_role("article", name="Dead Freight"), "Start").click()
        button(gm, "Infiltration").click()
        button(gm, "Next: load").click()
        expect(button(gm, "Next: engagement")).to_be_visible()
    for who, name in (("Sam", "Juno"), ("Priya", "Oke")):
        with turn(who, f"{name} has a load to pick") as player:
            button(region(player, "Pick a load"), "Light").click()
            expect(region(player, "Pick a load")).to_have_count(0)
    with turn("GM", "2 new") as gm:
        button(gm, "Next: engagement").click()
        button(gm, "Roll engagement").click()
        button(dialog(gm), "Roll").click()
        button(gm, "Next: action").click()
        expect(button(gm, "Finish the job")).to_be_visible()
    with turn("Sam", "new") as sam:
        button(sam, "Skulk").click()
        size = button(dialog(sam), "Roll").inner_text().lower()
        field(dialog(sam), "Real dice").fill(
            "4 " * (2 if "lower" in size else int(re.search(r"\d+", size)[0]))
        )
        button(dialog(sam), "Roll").click()
        expect(sam.get_by_text("Partial success").locator("visible=true").first).to_be_visible()
        assert "okapi" not in sam.content()
    with turn("GM", "1 new") as gm:
        button(gm, "Tick Open the yard").click()
        feed(gm).get_by_role("button", name="harm…").click()
        field(gm, "The injury").fill("Torn hand")
        button(gm, "Give it").click()
        expect(entry(gm, "Juno faces")).to_be_visible()
    with turn("Sam", "Juno faces a consequence") as sam:
        button(sam, "Take it").locator("visible=true").click()
        expect(button(sam, "Take it")).to_have_count(0)
    with turn("GM", "1 new") as gm:
        button(gm, "Finish the job").click()
        button(gm, "Pay out 8 cred").click()
        expect(region(gm, "The job")).to_contain_text("8 cred to share")
    with turn("Priya", "Oke has a payoff to share") as priya:
        button(priya, "1 more for Oke's stash").click()
        expect(region(priya, "Share the payoff")).to_contain_text("7 cred to share")

    wait_until(lambda: "pays 8 cred" in discord.ever_sent)
    story = (
        "A job is on offer",
        "**Juno** (Sam)",
        "**Marlo**",
        "begins",
        "rolls Skulk",
        "Torn hand",
        "pays 8",
    )
    places = [next(at for at, text in enumerate(discord.texts) if part in text) for part in story]
    assert places == sorted(places)
    assert not re.search("zebra|okapi", discord.ever_sent)


def test_a_hidden_tab_counts_what_is_new_and_another_device_reading_it_clears_the_count(device, table):
    gm, desk = device(table["GM"]), device(table["Sam"])
    phone = device(table["Sam"], phone=True)
    phone.clock.install()
    phone.reload()
    wait_until_live(phone)
    phone.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    sheet = desk.url
    desk.goto("/")
    gm.get_by_label("To", exact=True).select_option(label="To Sam")
    say(gm, "Are you there?")
    phone.clock.fast_forward(30_000)
    expect(phone).to_have_title(re.compile(r"^\(1\) .* · Juno"))
    with desk.expect_response("**/news/read/"):
        desk.goto(sheet)
    phone.clock.fast_forward(30_000)
    expect(phone).not_to_have_title(re.compile(r"^\("))
