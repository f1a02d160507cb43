"""A check whose result the rules land. Each kind says how it is built, and what comes of it."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from campaign.journal.change import Change
from rules.genesys.check import CheckChoices
from rules.genesys.modifiers import Modifier
from rules.genesys.spending import Option
from sheets.genesys.models import Check, Draft, Sheet
from sheets.genesys.scene import Scene


class Details(NamedTuple):
    """What was named as an option was bought."""

    who: Sheet | None = None
    which: str = ""
    story: str = ""


class Task:
    """It is read from a draft before the roll, and from the check after it."""

    id: ClassVar[str]
    name: ClassVar[str] = ""
    takes_action: ClassVar[bool] = False
    steers: ClassVar[bool] = False  # it can be a vehicle's control check
    lands: ClassVar[bool] = True

    def __init__(self, setup: Draft | Check, choices: CheckChoices, scene: Scene) -> None:
        self.setup, self.choices, self.scene, self.sheet = setup, choices, scene, setup.roller

    @property
    def goal(self) -> str:
        return ""

    @property
    def skills(self) -> tuple[str, ...]:
        """Those that it can be made with. Empty for any."""
        return ()

    @property
    def difficulty(self) -> tuple[int, str] | None:
        return None

    @property
    def is_opposed(self) -> bool:
        return False

    @property
    def candidates(self) -> list[Sheet]:
        """Whom it could be made against."""
        return []

    @property
    def target(self) -> Sheet | None:
        return next((each for each in self.candidates if each.pk == self.setup.opponent_id), None)

    @property
    def modifiers(self) -> Iterable[Modifier]:
        return ()

    @property
    def faults(self) -> Iterable[str]:
        """What makes it impossible, whatever the GM says."""
        return ()

    @property
    def objections(self) -> Iterable[str]:
        """What the GM can overrule."""
        return ()

    def pay(self, change: Change) -> None:
        """What rolling it uses up."""

    def land(self, change: Change, check: Check) -> str:
        """Pass or fail. Gives what came of it in a few words, for a call's card."""
        return ""

    def offers(self, option: Option) -> bool:
        """Whether its check can buy an option. Those that name a task are for that one alone."""
        return not option.task

    def sells(self, option: Option) -> bool:
        """Whether buying it is this task's business."""
        return bool(option.task)

    def buy(self, change: Change, option: Option, details: Details) -> None:
        raise NotImplementedError
