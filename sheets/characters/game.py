"""What a game adds to `campaign.games.Game` for its characters."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from django.db.models import Q

from campaign.games import Game, SearchResult
from campaign.inputs.fields import Range
from campaign.journal.change import Change
from campaign.journal.models import Entry
from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.people.models import GAMES, Campaign, Seat
from campaign.state.reading import kept
from rules.dice import Dice
from rules.values import Frozen, Named
from sheets.characters.importing import Importer
from sheets.characters.models import PLAYED, ROSTER, Called, Character, Mention

HUES = 12

Choices = TypeVar("Choices", bound=Frozen)


class Step(NamedTuple):
    id: str  # also the macro that draws it, in its wizard's template
    title: str
    hint: str


class Handy(NamedTuple):
    """Something on a sheet that can be found by name, and kept at hand."""

    kind: str  # also the macro that draws it, in `<game>/sheet/at_hand.html`
    name: str
    words: str
    thing: object
    usual: bool = False  # it is at hand without being pinned

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


class Wizard(ABC, Generic[Choices]):
    choices: type[Choices]
    steps: tuple[Step, ...]  # the frame adds the review
    long_fields: frozenset[str]  # those that may hold more than a name

    topics: tuple[str, ...] = ()  # what else its steps show
    steppers: Mapping[str, Range] = {}  # the choices that are a number with a stepper
    essentials: tuple[str, ...]  # the choices, besides a name, that even an experienced one starts from
    lingers_on: frozenset[str] = frozenset({"custom"})  # the answers that open more fields on their step
    calling = ""  # the essential for each option of which there is a ready-made one
    makes = "character"
    route = "wizard"  # names its page, and starts the names of its other routes

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @property
    def template(self) -> str:
        return f"{self.campaign.game_id}/{self.route}.html"

    def home(self, made: Any, *, editing: bool = False) -> str:
        """Where finishing leads."""
        return self.campaign.url("sheet-edit" if editing else "sheet", made.id)

    def skipped(self, choices: Choices) -> Collection[str]:
        """The steps that have one answer, or can wait. The review leads to them, and asks for the name."""
        return ()

    def passing_up(self, choices: Choices, step: str) -> str:
        """What going on from a step would leave unused, for its Next button to say."""
        return ""

    def ready_made(self, calling: str, dice: Dice) -> Choices:
        return self.surprise(self.decide(self.choices(), self.calling, calling, dice), dice)

    @abstractmethod
    def decide(self, choices: Choices, field: str, value: str, dice: Dice) -> Choices: ...

    @abstractmethod
    def problems(self, choices: Choices) -> Mapping[str, str]:
        """What each unfinished step still needs."""

    @abstractmethod
    def surprise(self, choices: Choices, dice: Dice) -> Choices: ...

    @abstractmethod
    def context(self, choices: Choices) -> Mapping[str, object]:
        """What the steps' macros need besides the choices."""

    @abstractmethod
    def make(self, change: Change, choices: Choices) -> Any: ...

    @abstractmethod
    def options(self, field: str) -> Sequence[Named]:
        """For one of the essentials."""

    @abstractmethod
    def enter(self, change: Change, choices: Choices) -> Any:
        """Make one from a name and the essentials, for the rest to be written in by hand."""


class CharacterGame(Game):
    wizard: type[Wizard[Any]]
    importer: Importer
    cast_topic = ROSTER

    @abstractmethod
    def sheet_panels(self, screen: Screen, character: Character, *, editing: bool) -> Iterable[Panel]:
        """The panels that `<id>/sheet.html` draws."""

    @abstractmethod
    def handy(self, screen: Screen, character: Character) -> Iterable[Handy]: ...

    @abstractmethod
    def summary_panel(self, screen: Screen, character: Character) -> Panel:
        """A character at a glance."""

    @abstractmethod
    def print_context(self, screen: Screen, character: Character, *, blank: bool) -> Mapping[str, object]:
        """What `<id>/print.html` draws. A `blank` sheet leaves out the values that change in play."""

    @abstractmethod
    def descriptions(self, screen: Screen) -> Mapping[int, Sequence[str]]:
        """For each character, their calling and then the other words by which a search finds their sheet."""

    @abstractmethod
    def answer_call(self, change: Change, called: Called, way: str, *, at_once: bool) -> None:
        """Roll what was called for, or else open it in the builder."""

    def party_panels(self, screen: Screen) -> Iterable[Panel]:
        """What the party's page shows under its characters."""
        return ()

    def searchable(self, screen: Screen) -> Iterator[SearchResult]:
        seat, described = screen.seat, self.descriptions(screen)
        for each in access.visible(screen.campaign.characters.filter(deleted=False), seat):
            calling, *words = described.get(each.id, ("",))
            notes = each.notes if each.may_be_changed_by(seat) else ""
            body = " · ".join(filter(None, (each.look, *words, notes)))
            hidden = each.audience != access.EVERYONE
            yield SearchResult(
                each.name, calling or "Character", body, screen.url("sheet", each.id), hidden=hidden
            )

    def cast(self, screen: Screen) -> Mapping[int, str]:
        return dict(screen.campaign.characters.filter(npc=False, deleted=False).values_list("id", "name"))

    def colours(self, campaign: Campaign) -> Mapping[str, int]:
        return _colours(campaign.id)

    def voices(self, seat: Seat) -> Sequence[str]:
        present = seat.campaign.characters.filter(deleted=False, status=Character.Status.ACTIVE, shared=False)
        own = Q(owner=seat, npc=False) | (Q(npc=True) if seat.is_gm else Q())
        return list(dict.fromkeys(access.visible(present.filter(own), seat).values_list("name", flat=True)))

    def entries_about(self, screen: Screen, character_id: int) -> Q:
        mentions = Mention.objects.filter(character=character_id, character__npc=False)
        return Q(id__in=mentions.values("entry"))

    def concerned_in(self, entry: Entry) -> Iterable[Character]:
        return Character.objects.filter(id__in=Mention.objects.filter(entry=entry).values("character"))

    def home(self, seat: Seat) -> str:
        own = seat.characters.filter(PLAYED, deleted=False).only("status", "deleted", "owner")
        playing = own.filter(status=Character.Status.ACTIVE).last() or own.last()
        return seat.campaign.url("sheet", playing.id) if playing else seat.campaign.url("wizard")


@kept
def _colours(campaign_id: int) -> dict[str, int]:
    """In the order that they were made, so that nobody's changes when another leaves."""
    names = Character.objects.filter(PLAYED, campaign=campaign_id).values_list("name", flat=True)
    return {name: place % HUES for place, name in enumerate(names)}


def game_of(campaign: Campaign) -> CharacterGame:
    return game_called(campaign.game_id)


def game_called(game_id: str) -> CharacterGame:
    return cast(CharacterGame, GAMES[game_id])
