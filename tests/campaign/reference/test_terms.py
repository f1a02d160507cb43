"""Names on sheets, cards and builders open an article that exists."""

import re

import pytest

from campaign.journal.change import changing
from campaign.live.screens import Screen
from campaign.reference.lookup import reference_for
from rules.genesys.injuries import INJURIES
from rules.genesys.reference.terms import GLOSSARY as GENESYS
from rules.genesys.reference.terms import JARGON as GENESYS_JARGON
from rules.scum.reference.terms import GLOSSARY as SCUM
from rules.scum.reference.terms import JARGON as SCUM_JARGON
from sheets.genesys.health.injuries import inflict_by_attack
from tests.sheets.genesys.encounters.table import add, afflict, aim_at, begin, prepare
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.conftest import tamsin
from tests.sheets.scum import play

__all__ = ["tamsin"]

genesys = pytest.mark.parametrize("game_id", ["genesys"])


def terms(response):
    assert response.status_code == 200
    return set(re.findall(r'data-rule="([^"]*)"', response.text))


def articles(person):
    return set(reference_for(Screen(person.seat)).articles)


@pytest.mark.parametrize(
    ("game_id", "glossary"),
    [("scum", SCUM), ("genesys", GENESYS), ("scum", SCUM_JARGON), ("genesys", GENESYS_JARGON)],
)
def test_every_name_in_a_glossary_has_its_article(gm, glossary):
    assert set(glossary.names.values()) <= articles(gm)


@pytest.mark.parametrize(
    ("glossary", "text", "found"),
    [
        (SCUM, "Risky · Standard", {"Risky": "position-risky", "Standard": "effect-standard"}),
        (SCUM, "Helmsman Helm with the group", {"Helm": "action-helm"}),
        (GENESYS, "Stun Damage", {"Stun Damage": "quality-stun-damage"}),
        (GENESYS, "Accurate 2: +2 Boost", {"Accurate 2": "quality-accurate"}),
        (GENESYS, "Crippled (left arm): +1 difficulty", {"Crippled (left arm)": "injury-crippled"}),
        (GENESYS, "Stun Gun, minor damage: +1 Setback", {}),
        (GENESYS, "Pierce helps: +1 Boost", {}),
    ],
)
def test_a_glossary_finds_whole_names_and_keeps_the_text(glossary, text, found):
    pieces = list(glossary.split(text))
    assert "".join(words for words, _ in pieces) == text
    assert {words: article for words, article in pieces if article} == found


def test_a_builder_and_its_card_explain_the_action_position_and_effect(gm, sam, juno):
    draft = play.start(sam, juno, position="desperate", effect=3)
    named = {"action-helm", "position-desperate", "effect-great"}
    assert named <= terms(sam.get("sheet", juno.pk)) <= articles(sam)
    play.give(gm, juno, "harm", 2, roll=play.finish(sam, draft, "4 1"), text="Burns")
    assert named | {"harm"} <= terms(sam.get("history")) <= articles(sam)


@pytest.mark.parametrize("what", ["fortune", "engagement", "insight"])
def test_each_kind_of_roll_is_explained_in_its_builder(gm, juno, what):
    play.start(gm, juno if what == "insight" else None, what)
    assert {"insight": "resistance"}.get(what, what) in terms(gm.get("people")) <= articles(gm)


@genesys
def test_a_sheet_and_its_summary_explain_qualities_injuries_and_statuses(gm, sam, tamsin):
    taps.give(sam, tamsin, "greataxe")
    taps.injure(sam, tamsin, "slightly-dazed")
    afflict(gm, tamsin, "in cover")
    hurts = {"injury-slightly-dazed", "status-disoriented", "status-cover"}
    assert (
        hurts | {"quality-pierce", "quality-vicious"} <= terms(sam.get("sheet", tamsin.pk)) <= articles(sam)
    )
    assert hurts <= terms(gm.get("dashboard"))
    assert "quality-unwieldy" in terms(sam.get("catalogue", kind="weapon"))


@genesys
def test_an_attack_explains_its_weapon_unless_that_is_the_gms_secret(gm, sam, tamsin):
    ambush = prepare(gm)
    brute = add(gm, ambush, "Brute", attack="Brand", damage=9, qualities="Burn 2")
    begin(gm, ambush, tamsin, brute)
    draft = aim_at(sam, tamsin, brute, taps.give(sam, tamsin, "axe"))
    assert "quality-vicious" in terms(sam.get("people"))
    taps.finish(sam, draft, "- - - - -")
    assert "quality-vicious" in terms(gm.get("history"))
    taps.tap(gm, "next", turn=f"1-{ambush.slots.first().id}")
    taps.finish(gm, aim_at(gm, brute, tamsin, brute.items.get()), "ss - - -")
    assert "quality-burn" in terms(gm.get("people"))
    assert "Burn" not in sam.get("history").text


@genesys
def test_a_feed_line_explains_the_status_that_it_reports_and_not_a_name_that_looks_like_one(gm, sam, tamsin):
    tamsin.character.name = "Stunned <prone>"
    tamsin.character.save()
    afflict(gm, tamsin, "prone")
    history = sam.get("history")
    assert terms(history) == {"status-prone"}
    assert "Stunned &lt;prone&gt; is <button" in history.text


@genesys
def test_a_feed_line_explains_the_injury_that_an_attack_inflicts(gm, sam, tamsin):
    ambush = prepare(gm)
    brute = add(gm, ambush, "Brute", kind="nemesis")
    begin(gm, ambush, tamsin, brute)
    with changing(gm.seat) as change:
        inflict_by_attack(change, brute, INJURIES["overpowered"], real_dice=True)
    assert "injury-overpowered" in terms(sam.get("history"))


def test_jargon_is_explained_at_its_first_use_alone_and_only_as_a_whole_word():
    pieces = SCUM_JARGON.first_uses("Gambits: a gambit gives +1d to a pushover, and 2 ticks")
    assert [each for each in pieces if each[1]] == [
        ("Gambits", "gambit"),
        ("+1d", "dice"),
        ("ticks", "clocks"),
    ]


def test_the_wizard_explains_the_words_on_its_cards(sam):
    sam.does("wizard-decide", "playbook", value="pilot")
    sam.does("wizard-step", step="ability")
    assert 'data-rule="effect" aria-label="About potency"' in sam.get("wizard").text
