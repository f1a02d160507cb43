"""Position and effect."""

from enum import IntEnum, StrEnum


class Position(StrEnum):
    CONTROLLED = "controlled"
    RISKY = "risky"
    DESPERATE = "desperate"

    @property
    def danger(self) -> int:
        """1, 2 or 3: also the level of harm that the position suggests."""
        return list(Position).index(self) + 1

    def worse(self, steps: int = 1) -> "Position":
        """Stops at either end. Negative steps improve it."""
        return list(Position)[min(max(self.danger + steps, 1), 3) - 1]


class Effect(IntEnum):
    ZERO = 0
    LIMITED = 1
    STANDARD = 2
    GREAT = 3
    EXTREME = 4

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def ticks(self) -> int:
        return (0, 1, 2, 3, 5)[self]

    @property
    def answer(self) -> str:
        """What gathering information yields at this effect."""
        return ("little or nothing", "a partial answer", "good detail", "rich detail", "rich detail")[self]

    @property
    def promise(self) -> str:
        """The same, as a card says it."""
        return f"The GM's answer gives {self.answer}. Follow-up questions are allowed."

    @classmethod
    def at(cls, level: int) -> "Effect":
        return cls(min(max(level, cls.ZERO), cls.EXTREME))
