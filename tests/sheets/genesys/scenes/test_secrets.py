"""What the GM has not told reaches no player: in a page, a print, a file or the history."""

import re

import pytest

from sheets.genesys.models import Encounter
from tests.sheets.genesys.play.taps import tap

MOTIVES = {
    "desire": "unsaid desire",
    "fear": "unsaid fear",
    "strength": "unsaid strength",
    "flaw": "unsaid flaw",
    "goal": "unsaid goal",
}


def all_that_sam_gets(t, sheet):
    own = [
        ("sheet", t.tamsin.pk),
        ("party",),
        ("history",),
        ("catalogue",),
        ("character-export", t.tamsin.pk),
    ]
    theirs = [
        (name, sheet.pk)
        for name in (
            "sheet",
            "sheet-print",
            "character-export",
            "genesys-sources",
            "genesys-block",
            "genesys-stations",
        )
    ]
    return "".join(t.sam.get(*each).getvalue().decode() for each in (*own, *theirs))


def numbers_in(seen):
    """But for pocket money, which is rolled with real dice."""
    return set(re.sub(r"[/,]|\d+ in pocket money", " ", seen).split())


@pytest.mark.parametrize("revealed", [False, True], ids=["hidden", "revealed"])
def test_a_motivation_reaches_a_player_only_once_it_is_learned(stage, revealed):
    Encounter.objects.update(social=True, round=1)
    for which, text in MOTIVES.items():
        stage.set(stage.vex, **{which: text})
    if revealed:
        tap(stage.gm, "reveal", stage.vex.pk, value=1)
    tap(stage.gm, "text", stage.vex.pk, "flaw", value="unsaid changed", page=f"edit:{stage.vex.pk}")
    stage.roll(stage.start("charm"), "s aa aa")
    stage.start("deception")
    assert "unsaid " not in all_that_sam_gets(stage, stage.vex)
    tap(stage.gm, "learned", stage.vex.pk, "fear", value=1)
    seen = all_that_sam_gets(stage, stage.vex)
    assert "unsaid fear" in seen
    assert "unsaid " not in seen.replace("unsaid fear", "")


def test_talk_shows_a_stance_and_no_threshold(stage):
    Encounter.objects.update(social=True, round=1)
    rival = stage.foe("Clerk", kind="rival", wounds=87)
    stage.set(rival, wounds=42)
    draft = stage.start("charm")
    tap(stage.sam, "against", draft.id, value=rival)
    stage.roll(draft, "ss")
    seen = stage.sam.sees("sheet", stage.tamsin.pk) + stage.sam.sees("history")
    assert "Clerk will compromise" in seen
    assert not {"87", "45"} & numbers_in(seen)


def test_a_hidden_vehicles_numbers_stay_hidden_through_a_chase(chase):
    hornet = chase.hornet
    chase.set(hornet, wound_base=87, strain_base=83, wounds=61, strain=71, speed=1)
    tap(chase.gm, "speed", hornet.pk, value=4)
    chase.strike("ss")
    chase.act(chase.gm, "mend-hull", "s", vehicle=hornet)
    chase.act(chase.gm, "dangerous-driving", "s", vehicle=hornet)
    chase.hit(5, hornet)
    seen = chase.sam.sees("sheet", chase.tamsin.pk) + chase.sam.sees("history") + chase.sam.sees("party")
    assert "Hornet suffers a critical hit" in seen
    assert not {"87", "83", "61", "62", "63", "71", "73", "76"} & numbers_in(seen)
    assert "Handling" not in chase.sam.sees("history")
