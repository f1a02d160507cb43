"""The six dice, pools of them, and typed pools and faces."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice, check_pool_size
from rules.genesys.symbols import NAMES, face_in_words
from rules.reasons import counted
from rules.refusal import Refused

DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")


class Die(StrEnum):
    """Each is written as the initial of its colour. Pools list them in this order."""

    PROFICIENCY = "y"
    ABILITY = "g"
    BOOST = "b"
    CHALLENGE = "r"
    DIFFICULTY = "p"
    SETBACK = "k"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def faces(self) -> tuple[str, ...]:
        return _FACES[self]


_FACES = {
    Die.BOOST: ("", "", "s", "sa", "aa", "a"),
    Die.SETBACK: ("", "", "f", "f", "h", "h"),
    Die.ABILITY: ("", "s", "s", "ss", "a", "a", "sa", "aa"),
    Die.DIFFICULTY: ("", "f", "ff", "h", "h", "h", "hh", "fh"),
    Die.PROFICIENCY: ("", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "T"),
    Die.CHALLENGE: ("", "f", "f", "ff", "ff", "h", "h", "fh", "fh", "hh", "hh", "D"),
}
_UPGRADED = {Die.ABILITY: Die.PROFICIENCY, Die.DIFFICULTY: Die.CHALLENGE}
_INITIALS = {"p": "y", "a": "g", "b": "b", "c": "r", "d": "p", "s": "k"}


def difficulty_name(difficulty: int) -> str:
    return DIFFICULTIES[difficulty] if difficulty < len(DIFFICULTIES) else "Impossible"


@dataclass(frozen=True)
class Pool:
    letters: str = ""

    @classmethod
    def of(cls, counts: Mapping[Die, int]) -> "Pool":
        return cls("".join(die * counts.get(die, 0) for die in Die))

    @classmethod
    def for_skill(cls, characteristic: int, ranks: int) -> "Pool":
        low, high = sorted((characteristic, ranks))
        return cls.of({Die.PROFICIENCY: low, Die.ABILITY: high - low})

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(map(Die, self.letters))

    def count(self, die: Die) -> int:
        return self.letters.count(die)

    def add(self, die: Die, number: int = 1) -> "Pool":
        """A negative number removes dice, as far as there are any."""
        return Pool.of({each: self.count(each) + (number if each is die else 0) for each in Die})

    def upgrade(self, die: Die, times: int) -> "Pool":
        """Turn an Ability or Difficulty die into its d12. With none left, an upgrade adds one."""
        pool = self
        for _ in range(times):
            pool = pool.add(die, -1).add(_UPGRADED[die]) if pool.count(die) else pool.add(die)
        return pool

    def downgrade(self, die: Die, times: int) -> "Pool":
        """Turn d12s back into Ability or Difficulty dice. With none left, it does nothing."""
        times = min(times, self.count(_UPGRADED[die]))
        return self.add(_UPGRADED[die], -times).add(die, times)

    def __str__(self) -> str:
        return ", ".join(f"{self.count(die)} {die.label}" for die in Die if self.count(die)) or "no dice"


def roll(dice_to_roll: Sequence[Die], dice: Dice) -> tuple[str, ...]:
    check_pool_size(len(dice_to_roll))
    return tuple(die.faces[dice.roll(len(die.faces)) - 1] for die in dice_to_roll)


def read_pool(text: str) -> Pool:
    """By colour ("yygpp", "2y 1g 2p") or by initial ("2a1p2d"), in any case."""
    compact = re.sub(r"[\s,+]", "", text.lower())
    groups = re.findall(r"([0-9]*)([^0-9])", compact)
    letters = {letter for _, letter in groups}
    if odd := letters - {*Die, *_INITIALS}:
        raise Refused(
            f"“{min(odd)}” is not a die. Use the colours y, g, b, r, p, k or the initials p, a, b, c, d, s."
        )
    if not groups or compact[-1].isdigit():
        raise Refused("Write a pool as colour letters, with any count before its letter: yygpp, or 2y 1g 2p.")
    by_initial, by_colour = letters & set("acds"), letters & set("ygrk")
    if by_initial and by_colour and "p" in letters:
        raise Refused(
            "That pool mixes colours with initials, so p could be purple or Proficiency. Use only one."
        )
    counts: Counter[Die] = Counter()
    for number, letter in groups:
        colour = _INITIALS[letter] if by_initial and letter in _INITIALS else letter
        counts[Die(colour)] += int(number.lstrip("0")[:7] or 0) if number else 1
    check_pool_size(counts.total())
    if not counts.total():
        raise Refused("That pool has no dice in it.")
    return Pool.of(counts)


def read_faces(typed: Sequence[str], dice_to_roll: Sequence[Die]) -> tuple[str, ...]:
    """The faces of real dice, one for each die in order: symbol letters, or "-" for a blank."""
    if len(typed) != len(dice_to_roll):
        needed = counted(len(dice_to_roll), "die", "dice")
        raise Refused(f"This roll needs a face for each of {needed}, and has {len(typed)}.")
    return tuple(_read_face(text, die) for text, die in zip(typed, dice_to_roll, strict=True))


def _read_face(text: str, die: Die) -> str:
    marks = sorted(text.lower().strip("-–0"))
    for face in die.faces:
        if sorted(face.lower()) == marks:
            return face
    letters = {letter.lower(): letter for letter in NAMES}
    known = all(mark in letters for mark in marks)
    shown = face_in_words("".join(letters[mark] for mark in marks)) if known else f"“{text[:20]}”"
    raise Refused(f"No face of the {die.label} die shows {shown}.")
