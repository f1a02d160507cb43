"""A GM and two players, each in a browser of their own, from sign-up to a server restart."""

import pytest
from playwright.sync_api import expect

from tests.browser.journeys import at_step, create_character, join, next_step, start_campaign
from tests.browser.screens import (
    Wiretap,
    box,
    button,
    dialog,
    entry,
    expect_connection,
    expect_filled,
    feed,
    field,
    roll_real_dice,
    say,
    undo,
    wait_until_live,
)
from tests.server import Server

SECRET_CLOCK = "The stowaway wakes"
SECRET_ROLL = "is the buyer an informant"


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path) as running:
        yield running


class Typist:
    """Types a sentence into the middle of their notes, a few letters at a time, while the table plays on."""

    def __init__(self, page):
        self.page, self.notes, self.typed = page, field(page, "Notes"), ""
        self.notes.click()
        page.keyboard.type("[]")
        page.keyboard.press("ArrowLeft")

    def types(self, letters):
        self.page.keyboard.type(letters, delay=30)
        self.typed += letters
        expect(self.notes).to_be_focused()
        expect(self.notes).to_have_value(f"[{self.typed}]")
        assert self.notes.evaluate("notes => notes.selectionStart") == len(self.typed) + 1


def make_pilot(page):
    button(page, "Pilot").click()
    at_step(page, "Special ability")
    button(page, "Keen Eye").click()
    at_step(page, "Heritage")
    button(page, "Spacer").click()
    at_step(page, "Background")
    button(page, "Military").click()
    at_step(page, "Action dots")
    button(page, "Scramble").click()
    expect(button(page, "Heritage: Scramble")).to_be_visible()

    page.reload()
    expect(button(page, "Heritage: Scramble")).to_be_visible()
    button(page, "Helm").click()
    expect(page.get_by_role("alert")).to_contain_text("Helm already has two dots")
    for action in ("Skulk", "Study", "Sway"):
        button(page, action).click()
    at_step(page, "Friend and rival")
    button(page.get_by_role("group", name="Friend"), "Ansa").click()
    page.get_by_role("group", name="Rival").get_by_role("textbox").fill("Corvo")
    next_step(page, "Vice")
    button(page, "Gambling").click()
    at_step(page, "Review")
    field(page, "Name").fill("Juno Vale")
    create_character(page)


def add_clock(gm, name, *, secret=False):
    button(gm, "New clock").click()
    field(dialog(gm), "Name").fill(name)
    dialog(gm).get_by_label("GM only").set_checked(secret)
    button(gm, "Add clock").click()
    expect(box(gm, f"{name} 1")).to_be_visible()


def expect_clock(gm, players, filled):
    expect_filled(gm, "Reach the gate", filled)
    for player in players:
        expect(player.locator("#clocks")).to_contain_text(f"Reach the gate {filled} of 6")


def test_an_evening_at_the_table(device, site):
    gm, pilot, ally = device(site=site), device(site=site, phone=True), device(site=site)
    taps = [Wiretap(pilot), Wiretap(ally)]
    invite = start_campaign(gm)
    add_clock(gm, SECRET_CLOCK, secret=True)
    add_clock(gm, "Reach the gate")

    join(ally, invite, "Priya")
    button(ally, "Surprise me").click()
    create_character(ally)
    ally_name = field(ally, "Character name").input_value()
    join(pilot, invite, "Sam")
    make_pilot(pilot)
    for page in (gm, pilot, ally):
        page.evaluate("window.neverReloaded = true")
    juno_card, ally_card = (
        gm.get_by_role("region", name=name, exact=True) for name in ("Juno Vale", ally_name)
    )
    typist = Typist(ally)

    box(pilot, "Stress 4").click()
    typist.types("Ask ")
    expect_filled(juno_card, "Stress", 4)

    # The roll: desperate, assisted and pushed. Helm 2 and two more dice.
    button(pilot, "Helm").click()
    typist.types("Juno ")
    button(gm.get_by_role("region", name="Juno Vale's roll"), "Desperate").click()
    expect(button(dialog(pilot), "Desperate")).to_have_attribute("aria-pressed", "true")
    typist.types("about ")
    button(ally, "Assist").click()
    typist.notes.focus()
    button(pilot, "Push +1d").click()
    typist.types("the ")
    expect(button(pilot, "Roll")).to_have_text("Roll 4 dice")
    expect(dialog(pilot)).to_contain_text("Bad 6%")
    roll_real_dice(pilot, "4 2 1 3")
    typist.types("crates ")
    expect(entry(gm, "rolls Helm")).to_contain_text("Partial success")
    expect(entry(ally, "rolls Helm")).to_contain_text(f"Helm 2, push +1, {ally_name} assists +1")
    for within, stress in ((pilot, 6), (juno_card, 6), (ally, 1), (ally_card, 1)):
        expect_filled(within, "Stress", stress)
    expect_filled(pilot, "Prowess xp", 1)

    # The clock, the harm, the resistance and the trauma.
    button(gm, "Tick Reach the gate +2").click()
    typist.types("that ")
    expect_clock(gm, (pilot, ally), 2)
    button(gm, "Level 3 harm").click()
    field(gm, "The injury").fill("Crushed leg")
    button(gm, "Give it").click()
    typist.types("hum ")
    button(pilot, "Resist · Prowess 3d").click()
    roll_real_dice(pilot, "3 1 2")
    expect(button(pilot, "Level 2 harm: Crushed leg")).to_be_visible()
    expect_filled(pilot, "Stress", 9)
    button(pilot, "Pick a trauma").click()
    button(dialog(pilot), "Reckless").click()
    typist.types("at ")
    expect_filled(pilot, "Stress", 0)
    expect(juno_card).to_contain_text("2 Crushed leg")
    expect(juno_card).to_contain_text("Reckless")

    # Undone, newest first.
    for step in ("takes a trauma", "Prowess resistance", "faces level 3 harm", "Reach the gate: 0 → 2"):
        undo(gm, step)
        expect(feed(ally).locator(".undone").filter(has_text=step).first).to_contain_text("Undone")
        typist.types(".")
    expect_clock(gm, (pilot, ally), 0)
    for within, stress in ((pilot, 6), (juno_card, 6), (ally, 1), (ally_card, 1)):
        expect_filled(within, "Stress", stress)
    for within in (pilot.get_by_role("main"), juno_card):
        expect(within).not_to_contain_text("Crushed leg")
        expect(within).not_to_contain_text("Reckless")
    expect(button(pilot, "Resist · ")).to_have_count(0)

    # Secrets, then a restart, after which the players are sent everything afresh.
    box(gm, f"{SECRET_CLOCK} 2").click()
    say(gm, f"/secret 2d {SECRET_ROLL}")
    expect(feed(gm)).to_contain_text(SECRET_ROLL)
    site.stop()
    for page in (gm, pilot, ally):
        expect_connection(page, "Reconnecting")
    typist.types(" night")
    pilot.context.set_offline(True)
    site.start()
    wait_until_live(gm)
    box(gm, "Reach the gate 5").click()
    box(juno_card, "Stress 2").click()
    expect(feed(gm)).to_contain_text("stress 6 → 2")
    pilot.context.set_offline(False)
    for page in (pilot, ally):
        wait_until_live(page)
    expect_clock(gm, (pilot, ally), 5)
    expect_filled(pilot, "Stress", 2)
    typist.types("!")

    assert all(page.evaluate("window.neverReloaded") for page in (gm, pilot, ally))
    gm.get_by_role("link", name=ally_name).click()
    expect(field(gm, "Notes")).to_have_value("[Ask Juno about the crates that hum at .... night!]")
    for page, tap in zip((pilot, ally), taps, strict=True):
        page.reload()
        assert tap.heard("Reach the gate: 0 → 5")
        assert not tap.heard(SECRET_CLOCK)
        assert not tap.heard(SECRET_ROLL)
    assert site.log.read_text() == ""
