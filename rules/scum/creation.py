"""Making a character: the ten steps, their limits, and a legal character at random."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from rules.dice import Dice, pick
from rules.refusal import Refused, first_problems
from rules.scum.content import CONTENT, Ability, Option, Playbook, find
from rules.scum.tracks import Load
from rules.values import Frozen

CUSTOM = "custom"
XENO = "xeno"
MAX_STARTING_RATING = 2
DOTS = ("Heritage", "Background", "Free", "Free")


def _named(options: Sequence[Option], chosen: str, custom: str) -> str:
    return custom if chosen == CUSTOM else next((each.name for each in options if each.id == chosen), "")


class CharacterChoices(Frozen):
    """The choices made so far. A choice that a later one outdates is kept, so going back loses nothing."""

    playbook: str = ""
    custom_playbook: str = ""
    custom_trigger: str = ""
    custom_major: str = ""
    custom_minor: str = ""
    starting: str = ""  # blank for the playbook's own
    custom_starting: str = ""
    custom_starting_summary: str = ""
    ability: str = ""
    custom_ability: str = ""
    custom_ability_summary: str = ""
    heritage: str = ""
    custom_heritage: str = ""
    background: str = ""
    custom_background: str = ""
    dots: tuple[str, str, str, str] = ("", "", "", "")
    friend: str = ""
    rival: str = ""
    vice: str = ""
    custom_vice: str = ""
    vice_detail: str = ""
    name: str = ""
    alias: str = ""
    look: str = ""
    load: Load = Load.NORMAL

    @property
    def book(self) -> Playbook | None:
        return next((each for each in CONTENT.playbooks if each.id == self.playbook), None)

    @property
    def playbook_name(self) -> str:
        return _named(CONTENT.playbooks, self.playbook, self.custom_playbook)

    @property
    def xp_trigger(self) -> str:
        return self.book.xp_trigger if self.book else self.custom_trigger

    @property
    def heritage_name(self) -> str:
        return _named(CONTENT.heritages, self.heritage, self.custom_heritage)

    @property
    def background_name(self) -> str:
        return _named(CONTENT.backgrounds, self.background, self.custom_background)

    @property
    def vice_name(self) -> str:
        return _named(CONTENT.vices, self.vice, self.custom_vice)

    @property
    def starting_ability(self) -> Ability | None:
        if self.starting == XENO and self.heritage == XENO:
            return CONTENT.xeno
        if self.book and self.starting != CUSTOM:
            return self.book.starting
        return _custom_ability(self.custom_starting, self.custom_starting_summary)

    @property
    def ability_options(self) -> tuple[Ability, ...]:
        """A custom playbook may take any special ability."""
        books = (self.book,) if self.book else CONTENT.playbooks
        return tuple(ability for book in books for ability in book.abilities)

    @property
    def special_ability(self) -> Ability | None:
        if self.ability == CUSTOM:
            return _custom_ability(self.custom_ability, self.custom_ability_summary)
        return next((each for each in self.ability_options if each.id == self.ability), None)

    @property
    def playbook_dots(self) -> Counter[str]:
        if self.playbook == CUSTOM:
            return Counter(filter(None, (self.custom_major, self.custom_major, self.custom_minor)))
        return Counter(self.book.dots if self.book else {})

    @property
    def ratings(self) -> Counter[str]:
        return self.playbook_dots + Counter(filter(None, self.dots))

    def decide(self, field: str, value: str) -> Self:
        if field == "add_dot":
            return self._add_dot(CONTENT.action(value))
        if field == "remove_dot":
            return self.choose("dots", ["" if str(at) == value else dot for at, dot in enumerate(self.dots)])
        lists: dict[str, Sequence[Option]] = {
            "playbook": CONTENT.playbooks,
            "starting": (CONTENT.xeno,),
            "ability": self.ability_options,
            "heritage": CONTENT.heritages,
            "background": CONTENT.backgrounds,
            "vice": CONTENT.vices,
        }
        if field in lists and value not in ("", CUSTOM):
            find(lists[field], value, field)
        if field in ("custom_major", "custom_minor") and value:
            CONTENT.action(value)
        return self.choose(field, value)

    def _add_dot(self, action: Option) -> Self:
        if self.ratings[action.id] >= MAX_STARTING_RATING:
            raise Refused(f"{action.name} already has two dots, the most that a new character may have.")
        if all(self.dots):
            raise Refused("All four dots are placed. Take one back to move it.")
        dots = list(self.dots)
        dots[dots.index("")] = action.id
        return self.choose("dots", dots)

    @property
    def problems(self) -> dict[str, str]:
        """What each unfinished step still needs, in the order of the steps."""
        ratings = self.ratings.items()
        too_high = [CONTENT.action(key).name for key, dots in ratings if dots > MAX_STARTING_RATING]
        checks = (
            ("playbook", not self.playbook, "Choose a playbook."),
            ("playbook", not self.playbook_name, "Name your playbook."),
            (
                "playbook",
                sorted(self.playbook_dots.values()) != [1, 2],
                "Give your playbook two dots in one action and one dot in another.",
            ),
            ("starting", not self.starting_ability, "Name your starting ability."),
            ("ability", not self.special_ability, "Choose a special ability."),
            ("heritage", not self.heritage_name, "Choose a heritage."),
            ("background", not self.background_name, "Choose a background."),
            ("actions", bool(too_high), f"Take a dot off {' and '.join(too_high)}: two is the most."),
            ("actions", not all(self.dots), "Place all four dots."),
            ("friends", not (self.friend and self.rival), "Name a friend and a rival."),
            ("friends", self.friend.casefold() == self.rival.casefold(), "Pick two different people."),
            ("vice", not self.vice_name, "Choose a vice."),
            ("name", not self.name, "Give your character a name."),
        )
        return first_problems(checks)


def _custom_ability(name: str, summary: str) -> Ability | None:
    return Ability(id=CUSTOM, name=name, summary=summary) if name else None


def surprise(choices: CharacterChoices, dice: Dice) -> CharacterChoices:
    """Finish every unfinished step at random, keeping what was chosen."""

    def fill(step: str, field: str, options: Sequence[Option]) -> CharacterChoices:
        return choices.decide(field, pick(dice, options).id) if step in choices.problems else choices

    choices = fill("playbook", "playbook", CONTENT.playbooks)
    book = choices.book or pick(dice, CONTENT.playbooks)
    if "starting" in choices.problems:
        choices = choices.choose("custom_starting", book.starting.name)
        choices = choices.choose("custom_starting_summary", book.starting.summary).choose("starting", "")
    choices = fill("ability", "ability", book.abilities)
    choices = fill("heritage", "heritage", CONTENT.heritages)
    choices = fill("background", "background", CONTENT.backgrounds)
    choices = fill("vice", "vice", CONTENT.vices)
    choices = _surprise_dots(choices, dice)
    if not choices.friend:
        choices = choices.choose("friend", pick(dice, [c for c in book.contacts if c != choices.rival]))
    if "friends" in choices.problems:
        others = [each for each in book.contacts if each.casefold() != choices.friend.casefold()]
        choices = choices.choose("rival", pick(dice, others))
    if not choices.name:
        name = f"{pick(dice, CONTENT.first_names)} {pick(dice, CONTENT.last_names)}"
        choices = choices.choose("name", name).choose("alias", choices.alias or pick(dice, CONTENT.aliases))
    return choices.choose("look", choices.look or pick(dice, CONTENT.looks))


def _surprise_dots(choices: CharacterChoices, dice: Dice) -> CharacterChoices:
    for place, dot in enumerate(choices.dots):
        if choices.ratings[dot] > MAX_STARTING_RATING:
            choices = choices.decide("remove_dot", str(place))
    while not all(choices.dots):
        ratings = choices.ratings
        room = [action for action in CONTENT.actions if ratings[action.id] < MAX_STARTING_RATING]
        choices = choices.decide("add_dot", pick(dice, room).id)
    return choices
