import re

import pytest

from sheets.genesys.models import Attack
from tests.cast import words
from tests.sheets.genesys.encounters.table import (
    add,
    afflict,
    aim_at,
    attack,
    begin,
    maneuver,
    move_on,
    no_maneuver,
    prepare,
    told,
)
from tests.sheets.genesys.play.taps import (
    damage,
    finish,
    give,
    injure,
    learn,
    mark,
    refused,
    roll,
    roll_injury,
    spend,
    start,
    tap,
    vitals,
)

NUMBERS = re.compile(r"\b(83|79|67|37|41)\b(?![%:])|Adversary 3|Presence 5|Charm 4|Hamstrung")
"""Its wound and strain thresholds, wounds, soak and strain, and what else only its sheet says."""


@pytest.fixture
def vex(gm, ambush):
    numbers = {"wounds": 83, "strain": 79, "soak": 37, "adversary": 3, "presence": 5, "ranks": {"charm": 4}}
    return add(gm, ambush, "Vexmoor", kind="nemesis", attack="Cane", damage=4, **numbers)


def shown(person, sheet):
    """The words of every page, with the attributes that a person can read."""
    pages = [person.get(*page) for page in (("sheet", sheet.pk), ("party",), ("history",))]
    assert {page.status_code for page in pages} == {200}
    labels = (re.findall(r'(?:title|aria-[a-z]+)="([^"]*)"', page.content.decode()) for page in pages)
    text = " ".join([*map(words, pages), *(label for each in labels for label in each)])
    return re.sub(r"\d+:\d\d", "", text)


def meddle(gm, vex):
    """Everything that a GM might do to an adversary's sheet."""
    mark(gm, vex, wounds=67, strain=41)
    damage(gm, vex, 5, soaked=1)
    injure(gm, vex, "hamstrung")
    gm.undoes()
    roll_injury(gm, vex, d100="72")
    learn(gm, vex, "toughened")
    item = give(gm, vex, "bow", carry="worn")
    tap(gm, "item-remove", vex.pk, item.id)
    tap(gm, "ranks", vex.pk, "charm", value=3)
    gm.undoes()
    tap(gm, "text", vex.pk, "fear", value="Hamstrung")
    gm.does("character-look", vex.pk, value="About 83")
    afflict(gm, vex, "prone")
    maneuver(gm, vex, "stand", overrule=1)
    tap(gm, "pending-add", vex.pk, does="boost", amount=1, source="Luck")
    spend(gm, roll(gm, vex, "charm", "a - - - - - - -"), "notice")


def test_a_player_learns_nothing_of_a_prepared_encounter(gm, sam, tamsin, vex):
    tap(gm, "entry-offered", "adversary", "thugs", value=0)
    tap(gm, "discard", prepare(gm, "Betrayal").id)
    meddle(gm, vex)
    start(gm, vex, "charm")
    secret = re.compile("Vexmoor|Ambush|Betrayal|Thugs")
    assert set(secret.findall(gm.sees("history"))) == {"Vexmoor", "Ambush", "Betrayal", "Thugs"}
    answer = sam.does("chat", text="Anyone there?", page=f"sheet:{tamsin.pk}", headers={"X-Since": "0"})
    assert not secret.findall(shown(sam, tamsin) + answer.content.decode() + sam.sees("catalogue"))


def test_no_refusal_names_a_prepared_adversary(gm, sam, tamsin, vex):
    draft = aim_at(sam, tamsin, "")
    reasons = [
        refused(sam, "target", draft.id, value=vex),
        refused(sam, "damage-take", vex.pk, amount=1, track="wounds"),
        refused(sam, "claim", vex.pk),
        refused(sam, "start", character=vex, skill="charm"),
        no_maneuver(sam, tamsin, "assist", ally=vex),
        sam.is_refused("undo", sam.last_entry().id),
    ]
    assert "Vexmoor" not in "".join(reasons)


def test_a_prepared_adversary_cannot_leave_its_name_on_a_players_sheet(gm, tamsin, vex):
    assert "not in the fight" in no_maneuver(gm, vex, "assist", ally=tamsin)


def test_a_prepared_adversary_neither_rolls_in_the_open_nor_helps(gm, sam, tamsin, vex):
    own, theirs = start(gm, vex, "charm"), start(sam, tamsin, "charm")
    assert "would learn of Vexmoor" in refused(gm, "choose", own.id, "secret", value=0)
    assert "would learn of Vexmoor" in refused(gm, "help", theirs.id, vex.pk, value=1)


def test_a_hidden_adversarys_sheet_and_dialogs_are_not_found_by_a_player(gm, sam, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    injury = injure(gm, vex, "hamstrung")
    dialogs = ("sources", "damage", "heal", "statuses", "injuries", "talents", "spells", "items", "advance")
    pages = [("sheet", vex.pk), ("sheet-edit", vex.pk), *((f"genesys-{each}", vex.pk) for each in dialogs)]
    pages += [("genesys-injury", vex.pk, injury.id), ("genesys-item", vex.pk, vex.items.get().id)]
    assert [page for page in pages if sam.get(*page).status_code != 404] == []
    for page in (f"sheet:{vex.pk}", f"edit:{vex.pk}", "dashboard"):
        answer = sam.post("chat", text="Peek", page=page, headers={"X-Since": "0"})
        assert not NUMBERS.findall(re.sub(r"\d+:\d\d", "", words(answer)))


def test_edits_to_a_hidden_adversary_and_its_own_rolls_show_players_no_number(gm, sam, tamsin, ambush, vex):
    begin(gm, ambush, vex, tamsin)
    meddle(gm, vex)
    start(gm, vex, "charm")
    seen = shown(sam, tamsin)
    assert "notice something" in seen
    assert "badly hurt" in seen.lower()
    assert [each[0] for each in NUMBERS.finditer(seen)] == []
    assert {"67", "41", "37", "Presence 5", "Hamstrung"} <= {
        each[0] for each in NUMBERS.finditer(gm.sees("history"))
    }


def test_an_attack_on_a_hidden_adversary_shows_no_number_from_builder_to_undo(gm, sam, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    mark(gm, vex, wounds=67)
    tap(gm, "attacks-wait", value=1)
    draft = aim_at(sam, tamsin, vex)
    seen = [shown(sam, tamsin)]
    check = finish(sam, draft, "ss aa - - - -")
    tap(gm, "attack-damage", check.entry_id, value=51)
    seen += [
        shown(sam, tamsin),
        *(sam.sees(f"genesys-{each}", check.entry_id) for each in ("attack-steps", "steps")),
    ]
    seen += [sam.sees("genesys-option", check.entry_id, "setback-target")]
    seen += [words(sam.does("genesys-apply", check.entry_id, headers={"X-Since": "0"}))]
    tap(gm, "apply", check.entry_id)
    assert (vitals(vex), told(gm).endswith("Vexmoor: badly hurt")) == ((81, 0), True)
    seen += [words(sam.does("undo", sam.last_entry().id, headers={"X-Since": "0"})), shown(sam, tamsin)]
    assert Attack.objects.get().state == "open"
    text = re.sub(r"\d+:\d\d", "", " ".join(seen))
    assert [each[0] for each in NUMBERS.finditer(text)] == []
    assert not re.search(r"\b81\b(?!%)|14 wounds", text)


def test_an_opposed_check_does_not_give_a_hidden_opponents_ratings(gm, sam, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    check = roll(sam, tamsin, "cool", opposed=1, opponent=vex, opposing_skill="charm")
    assert check.pool == "ggrrrrp"
    assert [each[0] for each in NUMBERS.finditer(shown(sam, tamsin))] == []


def test_what_ticks_on_a_hidden_adversary_gives_no_number(gm, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    mark(gm, vex, wounds=67, strain=41)
    injure(gm, vex, "bleeding-out")
    move_on(gm)
    tap(gm, "claim", vex.pk)
    assert (vitals(vex), told(gm)) == ((68, 42), "Vexmoor takes the turn")


def test_revealing_shows_the_numbers_until_they_are_hidden_again(gm, sam, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    tap(gm, "reveal", vex.pk, value=1)
    assert "83" in sam.sees("sheet", vex.pk)
    attack(sam, tamsin, vex, "s - - - - -")
    assert {"83", "37", "Adversary 3"} <= {each[0] for each in NUMBERS.finditer(shown(sam, tamsin))}
    refused(sam, "damage-take", vex.pk, amount=1, track="wounds")
    tap(gm, "reveal", vex.pk, value=0)
    assert sam.get("sheet", vex.pk).status_code == 404


def test_a_players_own_numbers_cannot_be_hidden(gm, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    assert "Only an adversary" in refused(gm, "reveal", tamsin.pk, value=0)


def test_only_the_gm_switches_off_a_hidden_targets_defenses(gm, sam, tamsin, ambush, vex):
    begin(gm, ambush, tamsin, vex)
    draft = aim_at(sam, tamsin, vex)
    assert "GM" in refused(sam, "switch", draft.id, "target", value=0)
    tap(gm, "switch", draft.id, "target", value=0)
