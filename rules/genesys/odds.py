"""Exact odds.

Each chance depends on one tally alone, so each tally's distribution is built by itself. That is far less work
than the joint distribution of all four.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from math import prod

from rules.dice import check_pool_size
from rules.genesys.pool import Die, Pool
from rules.genesys.symbols import NetSymbols


@cache
def _tally(die: Die, field: str) -> Counter[int]:
    return Counter(getattr(NetSymbols.of([face]), field) for face in die.faces)


def _ways(pool: Pool, field: str, start: int) -> Counter[int]:
    ways = Counter({start: 1})
    for die in pool.dice:
        before, ways = ways, Counter()
        for step, faces in _tally(die, field).items():
            for total, count in before.items():
                ways[total + step] += count * faces
    return ways


@lru_cache(maxsize=256)
def _odds(pool: Pool, automatic: str) -> tuple[Fraction, ...]:
    outcomes = prod(len(die.faces) for die in pool.dice)
    start = NetSymbols.of([automatic])
    ways = {field: _ways(pool, field, getattr(start, field)) for field in NetSymbols._fields}
    questions = (("successes", 1), ("advantage", 1), ("advantage", -1), ("triumphs", 1), ("despairs", 1))
    return tuple(
        Fraction(sum(count for total, count in ways[field].items() if total * sign > 0), outcomes)
        for field, sign in questions
    )


def odds(pool: Pool, automatic: str = "") -> dict[str, Fraction]:
    """The chance of at least one of each, after cancelling. `automatic` symbols are added to any roll."""
    check_pool_size(len(pool.letters))
    return dict(
        zip(("success", "advantage", "threat", "triumph", "despair"), _odds(pool, automatic), strict=True)
    )
