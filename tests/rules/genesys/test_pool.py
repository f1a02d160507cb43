import pytest

from rules.dice import ScriptedDice
from rules.genesys.pool import Die, Pool, difficulty_name, read_faces, read_pool, roll
from rules.genesys.symbols import NetSymbols
from rules.refusal import Refused

FACES = {
    "b": "- - s sa aa a",
    "k": "- - f f h h",
    "g": "- s s ss a a sa aa",
    "p": "- f ff h h h hh fh",
    "y": "- s s ss ss a sa sa sa aa aa T",
    "r": "- f f ff ff h h fh fh hh hh D",
}


@pytest.mark.parametrize("die", Die, ids=lambda die: die.label)
def test_each_die_rolls_the_faces_in_the_table(die):
    faces = FACES[die].split()
    rolled = roll([die] * len(faces), ScriptedDice(range(1, len(faces) + 1)))
    assert [face or "-" for face in rolled] == faces
    assert len(die.faces) == len(faces)


@pytest.mark.parametrize(
    ("faces", "net", "passed"),
    [
        ("", (0, 0, 0, 0), False),
        ("s f", (0, 0, 0, 0), False),
        ("ss sa f hh", (2, -1, 0, 0), True),
        ("aa ff h", (-2, 1, 0, 0), False),
        ("T", (1, 0, 1, 0), True),
        ("T f", (0, 0, 1, 0), False),
        ("s D", (0, 0, 0, 1), False),
        ("T D s", (1, 0, 1, 1), True),
    ],
)
def test_symbols_cancel_but_triumph_and_despair_themselves_never_do(faces, net, passed):
    result = NetSymbols.of(faces.split())
    assert (result, result.passed) == (net, passed)


def test_what_is_left_is_counted_and_put_in_words():
    net = NetSymbols.of(["ss", "T", "hh"])
    assert net.counts == {"s": 3, "f": 0, "a": 0, "h": 2, "T": 1, "D": 0}
    assert str(net) == "3 successes, 2 threat, 1 Triumph"


@pytest.mark.parametrize(
    ("characteristic", "ranks", "letters"), [(3, 0, "ggg"), (3, 2, "yyg"), (2, 2, "yy"), (1, 4, "yggg")]
)
def test_the_lower_of_characteristic_and_ranks_is_proficiency(characteristic, ranks, letters):
    assert Pool.for_skill(characteristic, ranks).letters == letters


@pytest.mark.parametrize(
    ("before", "die", "times", "after"),
    [
        ("ggp", "g", 1, "ygp"),
        ("yp", "g", 1, "ygp"),
        ("yp", "g", 2, "yyp"),
        ("gpp", "p", 3, "grrp"),
        ("g", "p", 1, "gp"),
    ],
)
def test_an_upgrade_turns_a_d8_into_a_d12_or_else_adds_a_d8(before, die, times, after):
    assert Pool(before).upgrade(Die(die), times).letters == after


@pytest.mark.parametrize(
    ("before", "die", "times", "after"),
    [("yyr", "g", 1, "ygr"), ("yrp", "p", 3, "ypp"), ("gp", "g", 1, "gp")],
)
def test_a_downgrade_turns_a_d12_back_or_else_does_nothing(before, die, times, after):
    assert Pool(before).downgrade(Die(die), times).letters == after


def test_difficulties_are_named_and_above_five_are_impossible():
    names = "Simple Easy Average Hard Daunting Formidable Impossible Impossible"
    assert " ".join(map(difficulty_name, range(8))) == names


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("yygpp", "yygpp"),
        ("PPgYY", "yygpp"),
        ("2y 1g 2p", "yygpp"),
        ("2y, g + 2p", "yygpp"),
        ("kprbgy", "ygbrpk"),
        ("10g", "g" * 10),
        ("bpp", "bpp"),
        ("2a1p2d", "yggpp"),
        ("PABCDS", "ygbrpk"),
        ("ps", "yk"),
        ("yydd", "yypp"),
    ],
)
def test_a_pool_is_read_by_colour_or_by_initial(typed, letters):
    assert read_pool(typed).letters == letters


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((mix, "purple or Proficiency") for mix in ("ypd", "gap", "rcp", "ksp")),
        ("yyx", "“x” is not a die"),
        ("-2g", "“-” is not a die"),
        ("²g", "“²” is not a die"),
        ("", "Write a pool"),
        ("g2", "Write a pool"),
        ("0g", "no dice"),
        ("41g", "at most 40"),
        pytest.param("9" * 5000 + "g", "at most 40", id="an endless number"),
    ],
)
def test_a_pool_that_cannot_be_read_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refused, match=why):
        read_pool(typed)


def test_a_pool_says_how_it_was_read():
    assert str(read_pool("2a1p2d")) == "1 Proficiency, 2 Ability, 2 Difficulty"


def test_typed_faces_may_be_in_any_case_and_order():
    assert read_faces(["t", "AS", "-", "d", "hf", "0"], Pool("ygbrpk").dice) == ("T", "sa", "", "D", "fh", "")


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ("s", "each of 2 dice"),
        ("s f f", "each of 2 dice"),
        ("T f", "Ability die shows 1 Triumph"),
        ("s s", "Difficulty die shows 1 success"),
        ("sss f", "3 successes"),
        ("7 f", "“7”"),
    ],
)
def test_faces_that_the_dice_do_not_have_are_refused(faces, why):
    with pytest.raises(Refused, match=why):
        read_faces(faces.split(), Pool("gp").dice)
