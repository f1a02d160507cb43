"""Places where a game's quick reference and its rulebook differ."""

from rules.values import Frozen


class Difference(Frozen):
    """One campaign switch, with both readings in plain words."""

    id: str
    topic: str
    quick: str
    rulebook: str
