"""A short evening of each game: a GM at a desk, and a new player on a narrow screen."""

import time

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.engines.device import soon

CLEAR = "rgba(0, 0, 0, 0)"
GAMES = {
    "scum": {"first": "Pilot", "roll": "Helm", "track": "Stress"},
    "genesys": {"first": "Laborer", "roll": "Athletics", "track": "Strain"},
}


def says(person, text):
    person.field("Message").send_keys(text, Keys.ENTER)
    person.reads(text, "#feed")
    soon(lambda: person.value("Message") == "")


def joins(gm, player):
    gm.taps("", ".bar summary")
    gm.taps("People")
    gm.is_live()
    gm.taps("Invite")
    player.visits(gm.value("Invite link"))
    gm.taps("Close")
    player.field("Your name").send_keys("Ines")
    player.taps("Join")
    player.is_live()


def makes_a_character(player, game):
    player.pictured("wizard")
    player.taps(game["first"])
    player.reads("Step 2 of")
    player.taps("Surprise me")
    player.taps("Create character")
    player.field("Character name")
    player.is_live()
    player.pictured("sheet")


def rolls(gm, player, game):
    player.taps(game["roll"])
    assert player.style(".builder", "backgroundColor") != CLEAR
    assert player.style("#builder", "position", "::before") == "fixed"
    gm.find(".building")
    player.pictured("builder")
    player.taps("Roll", ".builder .go")
    player.find(".entry[data-event] .die")
    assert player.style(".rail", "position") == "fixed"
    gm.reads(game["roll"], "#feed .entry")
    player.pictured("rolled")
    gm.pictured("rolled")


def types_through_updates(gm, player, game):
    player.taps("", ".tabs [data-show=notes]")
    notes = player.field("Notes")
    notes.send_keys("Ask  now", *[Keys.LEFT] * 4)
    for box, word in enumerate(("the ", "harbour ", "master"), 1):
        ActionChains(player.driver).send_keys(word).perform()
        gm.taps(f"{game['track']} {box}")
        soon(lambda box=box: player.js("return document.querySelector(arguments[0])", marked(game, box)))
    assert player.value("Notes") == "Ask the harbour master now"
    soon(lambda: gm.value("Notes") == "Ask the harbour master now")


def marked(game, box):
    return f'[aria-label="{game["track"]} {box}"][aria-pressed=true]'


def comes_back_to_newer_text(gm, player, leave, come_back, stored):
    """The player has typed in the notes, and the GM changes them while the player is away."""
    player.taps("", ".tabs [data-show=notes]")
    player.field("Notes").send_keys("?")
    soon(lambda: stored() == player.value("Notes") == gm.value("Notes"))
    leave()
    gm.field("Notes").send_keys(" Never.")
    newer = gm.value("Notes")
    soon(lambda: stored() == newer)
    come_back()
    player.is_live()
    player.taps("", ".tabs [data-show=notes]")
    soon(lambda: player.value("Notes") == newer, "the GM's text")
    player.taps("Table", ".tabs button")
    says(player, f"Back {len(newer)}")  # any tap first sends whatever the page takes for unsaved
    assert stored() == newer


def keeps_their_place_in_the_feed(gm, player):
    for number in range(8):
        player.field("Message").send_keys(f"Line {number} " + "of a long story " * 4, Keys.ENTER)
        gm.reads(f"Line {number}", "#feed")
    gm.js("document.querySelector('.feed-scroll').scrollTop = 250")
    time.sleep(0.2)
    reading = gm.find("#feed .entry:nth-of-type(5)")
    top = gm.js("return arguments[0].getBoundingClientRect().top", reading)
    says(player, "One more")
    gm.reads("1 new entry", "#newer")
    assert gm.js("return arguments[0].getBoundingClientRect().top", reading) == pytest.approx(top, abs=2)


@pytest.mark.parametrize("game_id", GAMES)
def test_an_evening(device, server, new_sample, game_id):
    gm, player, game = device("gm", 1440, 900), device("player", 390, 844), GAMES[game_id]
    gm.visits(new_sample(game_id)["gm"])
    gm.taps("Continue")
    gm.is_live()
    gm.pictured("dashboard")
    joins(gm, player)
    makes_a_character(player, game)
    sheet = player.driver.current_url
    gm.visits(sheet)
    gm.is_live()
    assert gm.style("button.term", "textDecorationLine") == "underline"
    rolls(gm, player, game)
    types_through_updates(gm, player, game)

    def stored():
        return server.query("SELECT notes FROM characters_character WHERE id = ?", sheet.split("/")[-2])[0][0]

    comes_back_to_newer_text(gm, player, lambda: player.visits("/about/"), player.driver.back, stored)
    comes_back_to_newer_text(gm, player, lambda: None, player.driver.refresh, stored)
    keeps_their_place_in_the_feed(gm, player)
