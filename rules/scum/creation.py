"""Making a character: the ten steps, their limits, and a legal character at random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Dice, pick
from rules.refusal import Refused, first_problems
from rules.scum.catalogue import SHIPPED, Catalogue
from rules.scum.content import CONTENT, MAX_STARTING_RATING, Ability, Option, Playbook, find
from rules.scum.tracks import Load
from rules.values import Frozen

CUSTOM = "custom"
XENO = "xeno"
DOTS = ("Heritage", "Background", "Free", "Free")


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


@dataclass(frozen=True)
class Creation:
    """A new character's choices, read against a campaign's catalogue."""

    choices: CharacterChoices
    catalogue: Catalogue

    def _name_of(self, kind: str) -> str:
        chosen = getattr(self.choices, kind)
        if chosen == CUSTOM:
            return str(getattr(self.choices, f"custom_{kind}"))
        entry = self.catalogue.written(kind, chosen)
        return entry.name if entry else ""

    def choose(self, field: str, value: object) -> "Creation":
        return Creation(self.choices.choose(field, value), self.catalogue)

    @property
    def book(self) -> Playbook | None:
        return self.catalogue.written("playbook", self.choices.playbook)

    @property
    def playbook_name(self) -> str:
        return self._name_of("playbook")

    @property
    def xp_trigger(self) -> str:
        return self.book.xp_trigger if self.book else self.choices.custom_trigger

    @property
    def heritage_name(self) -> str:
        return self._name_of("heritage")

    @property
    def background_name(self) -> str:
        return self._name_of("background")

    @property
    def vice_name(self) -> str:
        return self._name_of("vice")

    @property
    def starting_ability(self) -> Ability | None:
        if self.choices.starting == XENO and self.choices.heritage == XENO:
            return CONTENT.xeno
        if self.book and self.choices.starting != CUSTOM:
            return self.book.starting
        return _custom_ability(self.choices.custom_starting, self.choices.custom_starting_summary)

    @property
    def ability_options(self) -> tuple[Ability, ...]:
        """A custom playbook may take any special ability."""
        books = (self.book,) if self.book else self.catalogue.playbooks
        return tuple(ability for book in books for ability in book.abilities)

    @property
    def special_ability(self) -> Ability | None:
        if self.choices.ability == CUSTOM:
            return _custom_ability(self.choices.custom_ability, self.choices.custom_ability_summary)
        return next((each for each in self.ability_options if each.id == self.choices.ability), None)

    @property
    def playbook_dots(self) -> Counter[str]:
        if self.choices.playbook == CUSTOM:
            return Counter(
                filter(
                    None, (self.choices.custom_major, self.choices.custom_major, self.choices.custom_minor)
                )
            )
        return Counter(self.book.dots if self.book else {})

    @property
    def ratings(self) -> Counter[str]:
        return self.playbook_dots + Counter(filter(None, self.choices.dots))

    def decide(self, field: str, value: str) -> "Creation":
        if field == "add_dot":
            return self._add_dot(CONTENT.action(value))
        if field == "remove_dot":
            return self.choose(
                "dots", ["" if str(at) == value else dot for at, dot in enumerate(self.choices.dots)]
            )
        if value not in ("", CUSTOM):
            if field in ("playbook", "heritage", "background", "vice"):
                self.catalogue.take(field, value)
            elif field in ("starting", "ability"):
                find((CONTENT.xeno,) if field == "starting" else self.ability_options, value, field)
        if field in ("custom_major", "custom_minor") and value:
            CONTENT.action(value)
        return self.choose(field, value)

    def _add_dot(self, action: Option) -> "Creation":
        if self.ratings[action.id] >= MAX_STARTING_RATING:
            raise Refused(f"{action.name} already has two dots, the most that a new character may have.")
        if all(self.choices.dots):
            raise Refused("All four dots are placed. Take one back to move it.")
        dots = list(self.choices.dots)
        dots[dots.index("")] = action.id
        return self.choose("dots", dots)

    @property
    def problems(self) -> dict[str, str]:
        """What each unfinished step still needs, in the order of the steps."""
        ratings = self.ratings.items()
        too_high = [CONTENT.action(key).name for key, dots in ratings if dots > MAX_STARTING_RATING]
        checks = (
            ("playbook", not self.choices.playbook, "Choose a playbook."),
            ("playbook", not self.playbook_name, "Name your playbook."),
            (
                "playbook",
                not self.book and sorted(self.playbook_dots.values()) != [1, 2],
                "Give your playbook two dots in one action and one dot in another.",
            ),
            ("starting", not self.starting_ability, "Name your starting ability."),
            ("ability", not self.special_ability, "Choose a special ability."),
            ("heritage", not self.heritage_name, "Choose a heritage."),
            ("background", not self.background_name, "Choose a background."),
            ("actions", bool(too_high), f"Take a dot off {' and '.join(too_high)}: two is the most."),
            ("actions", not all(self.choices.dots), "Place all four dots."),
            ("friends", not (self.choices.friend and self.choices.rival), "Name a friend and a rival."),
            (
                "friends",
                self.choices.friend.casefold() == self.choices.rival.casefold(),
                "Pick two different people.",
            ),
            ("vice", not self.vice_name, "Choose a vice."),
            ("name", not self.choices.name, "Give your character a name."),
        )
        return first_problems(checks)


def _custom_ability(name: str, summary: str) -> Ability | None:
    return Ability(id=CUSTOM, name=name, summary=summary) if name else None


def surprise(made: Creation, dice: Dice) -> Creation:
    """Finish every unfinished step at random, keeping what was chosen."""
    catalogue = made.catalogue

    def fill(field: str, options: Sequence[Option]) -> Creation:
        """A step that has nothing on offer is left to the player."""
        return made.decide(field, pick(dice, options).id) if options and field in made.problems else made

    made = fill("playbook", catalogue.playbooks)
    book = made.book or pick(dice, catalogue.playbooks)
    if "starting" in made.problems:
        made = made.choose("custom_starting", book.starting.name)
        made = made.choose("custom_starting_summary", book.starting.summary).choose("starting", "")
    made = fill("ability", book.abilities)
    for kind in ("heritage", "background", "vice"):
        made = fill(kind, catalogue.listed(kind))
    made = _surprise_friends(_surprise_dots(made, dice), book, dice)
    if not made.choices.name:
        name = f"{pick(dice, CONTENT.first_names)} {pick(dice, CONTENT.last_names)}"
        made = made.choose("name", name).choose("alias", made.choices.alias or pick(dice, CONTENT.aliases))
    return made.choose("look", made.choices.look or pick(dice, CONTENT.looks))


def _surprise_dots(made: Creation, dice: Dice) -> Creation:
    for place, dot in enumerate(made.choices.dots):
        if made.ratings[dot] > MAX_STARTING_RATING:
            made = made.decide("remove_dot", str(place))
    while not all(made.choices.dots):
        ratings = made.ratings
        room = [action for action in CONTENT.actions if ratings[action.id] < MAX_STARTING_RATING]
        made = made.decide("add_dot", pick(dice, room).id)
    return made


def _surprise_friends(made: Creation, book: Playbook, dice: Dice) -> Creation:
    enough = len({each.casefold() for each in book.contacts}) > 1
    contacts = book.contacts if enough else pick(dice, SHIPPED.playbooks).contacts
    if not made.choices.friend:
        made = made.choose("friend", pick(dice, [each for each in contacts if each != made.choices.rival]))
    if "friends" in made.problems:
        others = [each for each in contacts if each.casefold() != made.choices.friend.casefold()]
        made = made.choose("rival", pick(dice, others))
    return made
