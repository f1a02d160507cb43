"""Whatever is typed as a pool or as faces gives dice or a refusal that can be read."""

import random

import pytest

from rules.dice import MAX_POOL
from rules.genesys import pool as genesys
from rules.refusal import Refused
from rules.scum import pool as scum

RUNS = 2_000
NOISE = (
    *" \t\n\0,;.+-−–/_²½٣３०İßẞſK🎲\u200b\u00a0",
    *("<b>", "%s", "{0}", "1e9", "0" * 50, "9" * 7, "9" * 5000, "y" * 100),
)
DICE = (genesys.Die.PROFICIENCY, genesys.Die.SETBACK)


def _genesys_pool(text):
    pool = genesys.read_pool(text)
    assert 0 < len(pool.dice) <= MAX_POOL
    assert genesys.read_pool(pool.letters) == pool


def _genesys_faces(text):
    faces = genesys.read_faces(text.split(" "), DICE)
    assert all(face in die.faces for face, die in zip(faces, DICE, strict=True))


def _scum_pool(text):
    size = scum.read_pool(text)
    assert size <= MAX_POOL
    assert sum(scum.odds(size).values()) == 1


def _scum_faces(text):
    faces = scum.read_faces(text, 2)
    assert len(faces) == 2
    assert set(faces) <= {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("read", "pieces"),
    [
        (_genesys_pool, (*"ygbrpkacdsYGP0123 ", "40", "41")),
        (_genesys_faces, (*"safhTD-0", " ", " ", " ", " ")),
        (_scum_pool, (*"0123456789-dD ", "d6", "dice", "41")),
        (_scum_faces, tuple("01234567 ,")),
    ],
)
def test_typed_dice_are_read_or_refused(read, pieces):
    chance, refusals = random.Random(6), []
    for _ in range(RUNS):
        sources = (NOISE if chance.random() < 0.2 else pieces for _ in range(chance.randint(0, 6)))
        try:
            read("".join(map(chance.choice, sources)))
        except Refused as refusal:
            refusals.append(str(refusal))
    assert 20 < len(refusals) < RUNS - 20, "the fuzzing should reach both outcomes"
    assert [each[:80] for each in refusals if len(each) > 200 or not each.endswith(".")] == []
