import json
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from dice import DicePool

from campaign.site.cli import main
from rules.genesys.odds import odds
from rules.genesys.pool import Pool, read_pool
from rules.refusal import Refused
from tests.rules.genesys.test_pool import FACES


@pytest.mark.parametrize(
    ("pool", "chance"),
    [("gp", "11/32"), ("yr", "25/72"), ("ggpp", "891/2048"), ("yygpp", "6455/9216"),
     ("yygbrppk", "1025885/1990656")],
)  # fmt: skip
def test_the_chance_of_success_is_the_exact_fraction_in_the_rules(pool, chance):
    assert odds(read_pool(pool))["success"] == Fraction(chance)


@pytest.mark.parametrize(
    ("pool", "automatic"),
    [("", ""), ("k", ""), ("yr", ""), ("ygrp", ""), ("gbpk", "s"), ("ybr", "fhh"), ("", "a")],
)
def test_odds_match_counting_every_way_that_the_dice_can_fall(pool, automatic):
    ways = list(product(*(FACES[die].split() for die in pool)))
    hits = Counter()
    for faces in ways:
        n = Counter("".join(faces) + automatic)
        hits["success"] += n["s"] + n["T"] > n["f"] + n["D"]
        hits["advantage"] += n["a"] > n["h"]
        hits["threat"] += n["h"] > n["a"]
        hits["triumph"] += n["T"] > 0
        hits["despair"] += n["D"] > 0
    assert odds(Pool(pool), automatic) == {name: Fraction(count, len(ways)) for name, count in hits.items()}


@pytest.mark.parametrize("seed", range(25))
def test_odds_agree_with_eote_dice_on_random_pools(seed):
    rng = random.Random(seed)
    letters = "".join(rng.choices("ygbrpk", k=rng.randint(1, 10)))
    at_least = DicePool.from_string(letters).probability_above  # its cutoffs are inclusive
    theirs = {
        "success": at_least(success_cutoff=1),
        "advantage": at_least(advantage_cutoff=1),
        "threat": 1 - at_least(advantage_cutoff=0),
        "triumph": at_least(triumph_cutoff=1),
        "despair": at_least(despair_cutoff=1),
    }
    ours = {name: float(chance) for name, chance in odds(read_pool(letters)).items()}
    assert ours == pytest.approx(theirs, abs=1e-12)


def test_the_largest_pool_has_odds_and_a_larger_one_is_refused():
    assert odds(Pool("y" * 20 + "r" * 20))["despair"] == 1 - Fraction(11, 12) ** 20
    with pytest.raises(Refused, match="at most 40"):
        odds(Pool("g" * 41))


def test_the_odds_command_prints_exact_fractions(monkeypatch, capsys):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # restored afterwards
    monkeypatch.setattr("sys.argv", ["tableside", "odds", "genesys", "yygpp", "--json"])
    main()
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["success", "advantage", "threat", "triumph", "despair"]
    assert (printed["success"], printed["triumph"], Fraction(printed["despair"])) == (
        "6455/9216",
        "23/144",
        0,
    )
