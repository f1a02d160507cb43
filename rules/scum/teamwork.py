"""The group action."""

from collections.abc import Sequence

from rules.scum.perks import Does, Perks
from rules.scum.pool import Outcome


def best_of(outcomes: Sequence[Outcome], leader: Perks) -> Outcome:
    if leader.active(Does.SHARED_SIXES) and sum(each.clean for each in outcomes) > 1:
        return Outcome.CRITICAL
    return max(outcomes, key=lambda each: each.step)


def leader_stress(outcomes: Sequence[Outcome]) -> int:
    return outcomes.count(Outcome.BAD)
