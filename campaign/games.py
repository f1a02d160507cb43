"""What a game tells the shared code about itself. Each registers once, in its `AppConfig.ready()`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import Q

from campaign.inputs.loose import LooseJson
from campaign.inputs.spreadsheets import Layout, Table
from campaign.journal.change import Change
from campaign.journal.guarantees import Breach
from campaign.journal.models import Entry
from campaign.live.screens import Panel, Screen
from campaign.people.models import GAMES, Campaign, Journalled, Seat
from rules.layers import Amendment, Key, Layered
from rules.packs import Pack, PackFormat
from rules.readings import Difference
from rules.reference import Reference


class SetUpOption(NamedTuple):
    """Something chosen when a campaign is created. The first choice is the default."""

    id: str
    label: str
    choices: Mapping[str, str]


class SearchResult(NamedTuple):
    """Something that a search can turn up."""

    title: str
    what: str  # its kind, in a word or two
    body: str  # searched, and quoted from, so it holds only what the seat may read
    address: str
    in_dialog: bool = False
    hidden: bool = False  # from the rest of the table


class CardInWords(NamedTuple):
    """A card as plain text, with only what everyone may read."""

    who: str
    does: str
    dice: str = ""
    verdict: str = ""
    details: Sequence[str] = ()


class GamePacks(ABC):
    """A game's content: what a campaign has of it, and how other tools' files become a pack of it."""

    format: PackFormat
    sources: tuple[str, ...]  # the other tools whose content it reads
    layouts: tuple[Layout, ...]
    own_model: type[Journalled]  # that holds a campaign's own entries
    page: str  # the route on which a campaign's content is read and changed

    @abstractmethod
    def catalogue(self, campaign: Campaign) -> Layered[Any]: ...

    @abstractmethod
    def read(self, document: LooseJson) -> Pack | None:
        """Unchecked, or None for a document that is not this game's."""

    @abstractmethod
    def read_tables(self, tables: Sequence[Table]) -> Pack:
        """Unchecked."""

    @abstractmethod
    def rows(self, layout: Layout, campaign: Campaign) -> Iterable[Sequence[object]]:
        """The campaign's own entries, for a spreadsheet."""

    @abstractmethod
    def report(self, kind: str, key: str, catalogue: Layered[Any]) -> Mapping[str, object]:
        """An entry's numbers, for `tableside inspect`."""

    def own_entries(self, campaign: Campaign) -> Iterable[Amendment]:
        """What the table has written, or changed."""
        return (each for each in self.catalogue(campaign).amendments if each.entry)

    def held(self, campaign: Campaign) -> Iterable[Key]:
        """The entries that everyone's sheets read from the catalogue."""
        return ()

    def warnings(self, campaign: Campaign, pack: Pack) -> Iterable[str]:
        """What a GM should know before adding a pack to this campaign."""
        return ()

    def follow(self, change: Change, before: Layered[Any]) -> None:  # noqa: B027
        """Bring the table's rows into step with a catalogue that has just changed."""

    def follow_replay(self, change: Change, before: Layered[Any]) -> None:  # noqa: B027
        """The same after an undo or a redo, for rows that were made since the entry."""


class Game(ABC):
    id: str  # stored with each campaign; also names the game's stylesheet and template folder
    name: str
    pitch: str
    party: str  # the game's word for the characters together
    example_pool: str
    packs: GamePacks
    differences: tuple[Difference, ...]
    options: tuple[SetUpOption, ...] = ()
    pages: Mapping[str, str] = {}  # its own pages: the name of a route and its page → the label
    in_play: tuple[str, ...]  # the pages that the header shows. The rest are in its menu.
    first_steps: tuple[str, ...] = ()  # what else a new table makes together
    roll_stylesheets: tuple[str, ...] = ()  # what its cards need besides `<id>.css`
    stylesheets: tuple[str, ...] = ()  # and its pages, besides those
    wizard_stylesheets: tuple[str, ...] = ()  # and the page that makes a character, besides those
    numbering = ""  # the macro that sets the numbers of what it counts besides sessions
    reference_topics: tuple[str, ...]  # what its reference follows, besides the readings
    cast_topic: str  # of who its characters are
    job_route = ""  # that keeps an improvised job, in a game that can prepare one
    story: str  # the game's word for the things that a session is made of
    note_links: tuple[str, ...] = ()  # the labels of the models that link a note to anything but a clock
    cards: Mapping[str, str]  # the kind of a feed card → the macro that draws it
    template_names: Mapping[str, object]  # rules data that templates reach as `<id>.<name>`

    @abstractmethod
    def set_up(self, campaign: Campaign, options: Mapping[str, str]) -> None:
        """Make the rows that a new campaign needs."""

    @abstractmethod
    def home(self, seat: Seat) -> str:
        """Where a player lands."""

    @abstractmethod
    def table_panels(self, screen: Screen) -> Iterable[Panel]:
        """The panels on every page, drawn by `<id>/table.html`, and feed cards that offer a next step."""

    @abstractmethod
    def dashboard_panels(self, screen: Screen) -> Iterable[Panel]:
        """The panels that `<id>/dashboard.html` draws."""

    @abstractmethod
    def settings_panels(self, screen: Screen) -> Iterable[Panel]:
        """The game's own settings, drawn under the readings."""

    @abstractmethod
    def reference(self, campaign: Campaign) -> Reference:
        """The rules as this table plays them. Every seat reads the same, so it holds no secret."""

    @abstractmethod
    def display_panel(self, screen: Screen) -> Panel:
        """Where play has got to, for the table screen."""

    @abstractmethod
    def cast(self, screen: Screen) -> Mapping[int, str]:
        """The characters by which the journal can be filtered."""

    @abstractmethod
    def entries_about(self, screen: Screen, character_id: int) -> Q:
        """Picks the entries that concern one of the cast."""

    @abstractmethod
    def concerned_in(self, entry: Entry) -> Iterable[Journalled]:
        """The characters whose sheets an entry reached."""

    @abstractmethod
    def breaches(self, campaign: Campaign) -> Iterable[Breach]:
        """Each way in which the table is not one that play could have reached."""

    @abstractmethod
    def searchable(self, screen: Screen) -> Iterator[SearchResult]:
        """The characters, and whatever else the game keeps at the table, as far as the seat may see them."""

    @abstractmethod
    def start_session(self, change: Change, number: int = 0) -> None:
        """Begin a game session, with whatever the rules do then. A `number` past the next is taken."""

    @abstractmethod
    def colours(self, campaign: Campaign) -> Mapping[str, int]:
        """For the name of each player's character, one of the stylesheet's hues. Cards know only a name."""

    def accent(self, campaign: Campaign) -> str:
        """Names the colour of a campaign's pages, where that is not the game's own."""
        return ""

    @abstractmethod
    def voices(self, seat: Seat) -> Sequence[str]:
        """The names of the characters that a seat plays. For a GM, those of the adversaries too."""

    @abstractmethod
    def waiting_for(self, seat: Seat) -> Iterator[str]:
        """What the table is waiting for this seat to do, in a few words each, the most pressing first."""

    @abstractmethod
    def card_in_words(self, kind: str, card: Mapping[str, Any]) -> CardInWords:
        """For one of its `cards`."""

    @abstractmethod
    def is_pool(self, typed: str) -> bool:
        """Whether `roll_typed` can read it."""

    @abstractmethod
    def roll_typed(self, change: Change, typed: str, audience: str) -> None:
        """Roll a pool typed in the chat."""

    @abstractmethod
    def odds(self, typed: str) -> Mapping[str, Fraction]:
        """Exact chances for a typed pool."""

    @abstractmethod
    def make_sample(self) -> Campaign:
        """A table in mid-play, whose seats are all guests."""


def register(game: Game) -> None:
    GAMES[game.id] = game
