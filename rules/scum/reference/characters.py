"""What is on a character's sheet."""

from collections.abc import Iterable, Iterator

from rules.reasons import counted
from rules.reference import Article, Grid, Link, listed
from rules.scum import advancement, tracks
from rules.scum.catalogue import Catalogue
from rules.scum.content import CONTENT, MAX_STARTING_RATING, Ability, Item, Option, Playbook
from rules.scum.creation import DOTS


def actions() -> Iterator[Article]:
    for attribute in CONTENT.attributes:
        rows = ((Link(each.name, f"action-{each.id}"), each.summary) for each in attribute.actions)
        yield Article(
            f"attribute-{attribute.id}",
            attribute.name,
            attribute.summary,
            ("Its rating is how many of its actions have a dot.", Grid.of(("Action", "Use it to"), rows)),
            "Attribute",
            see=("resistance", "xp"),
        )
        for action in attribute.actions:
            yield Article(
                f"action-{action.id}",
                action.name,
                action.summary,
                tag=f"{attribute.name} action · a die for each dot, of up to {tracks.MAX_RATING}",
                see=("action-roll", f"attribute-{attribute.id}"),
            )


def _options(noun: str, options: Iterable[Option]) -> Grid:
    return Grid.of((noun, "Means"), ((each.name, each.summary) for each in options))


def _items(items: Iterable[Item]) -> Grid:
    by_load: dict[int, list[str]] = {}
    for item in items:
        by_load.setdefault(item.load, []).append(item.name)
    return Grid.of(("Load", "Items"), ((load, ", ".join(by_load[load])) for load in sorted(by_load)))


def sheet(catalogue: Catalogue, heavy_load: int) -> Iterator[Article]:
    steps: tuple[str | Link, ...] = (
        "A playbook",
        "Its starting ability",
        "One special ability",
        Link("A heritage", "heritage"),
        Link("A background", "background"),
        f"{len(DOTS)} more action dots: one for the heritage, one for the background, and "
        f"{DOTS.count('Free')} anywhere. No action starts above {MAX_STARTING_RATING}",
        "A friend and a rival",
        Link("A vice", "vice"),
        "A name, an alias and a look",
        Link("A load", "load"),
    )
    yield Article(
        "creation",
        "Making a character",
        f"{len(steps)} choices, in this order. The wizard takes you through them.",
        (Grid.of(("Step", "Choose"), enumerate(steps, 1)),),
        see=[f"playbook-{each.id}" for each in catalogue.playbooks],
        also="creation",
    )
    yield Article(
        "load",
        "Load",
        "Before a job, choose only how much you carry. Tick items when you need them, up to that limit.",
        (
            Grid.of(
                ("Load", "Slots", "How it looks"),
                ((each.capitalize(), each.limit(heavy_load).value, each.looks) for each in tracks.Load),
            ),
            "Anyone can carry these, and each playbook has more:",
            _items(catalogue.listed("item")),
        ),
        also="gear equipment loadout",
    )
    yield Article(
        "xp",
        "Experience",
        f"An attribute's track of {tracks.ATTRIBUTE_XP} xp buys a dot in one of its actions. The playbook's "
        f"track of {tracks.PLAYBOOK_XP} buys a special ability. Spare xp carries over.",
        (
            "A desperate roll marks 1 xp in its attribute. As a session ends, each of these is worth 1 xp, "
            f"or {advancement.MOST_PER_QUESTION} if it happened often:",
            *advancement.questions(""),
            "As a Veteran you can take another playbook's ability, but never its starting one.",
        ),
        see=("activity-train", "crew-xp"),
        also="advancement",
    )
    yield Article(
        "cred",
        "Cred and stash",
        f"You can carry {tracks.CRED} cred, and put up to {tracks.STASH} away in your stash. "
        f"Taking 1 cred back out costs {tracks.STASH_PER_CRED} stash.",
        see=("payoff",),
        also="money",
    )
    origin = "It earns one starting dot, and xp when you show it."
    yield Article(
        "heritage",
        "Heritage",
        f"Where you come from. {origin}",
        [_options("Heritage", catalogue.listed("heritage"))],
    )
    yield Article(
        "background",
        "Background",
        f"What you did before. {origin}",
        [_options("Background", catalogue.listed("background"))],
    )
    yield Article(
        "vice",
        "Vice",
        "How you shed stress.",
        [_options("Vice", catalogue.listed("vice"))],
        see=("activity-vice",),
    )
    yield from map(_playbook, catalogue.playbooks)


def _playbook(book: Playbook) -> Article:
    dots = listed(f"{counted(n, 'dot')} in {CONTENT.action(action).name}" for action, n in book.dots.items())
    xp = f" Earns xp for {book.xp_trigger}." if book.xp_trigger else ""
    return Article(
        f"playbook-{book.id}",
        book.name,
        book.summary,
        [f"Starts with {book.starting.name}, {dots}.{xp}", *([_items(book.items)] if book.items else [])],
        "Playbook",
        see=[f"ability-{each.id}" for each in (book.starting, *book.abilities)],
    )


def _ability(ability: Ability, tag: str, source: str) -> Article:
    see = (source, "armor") if ability.special_armor else (source,)
    return Article(f"ability-{ability.id}", ability.name, ability.summary, tag=tag, see=see)


def abilities(catalogue: Catalogue) -> Iterator[Article]:
    for book in catalogue.playbooks:
        yield _ability(book.starting, f"{book.name}'s starting ability", f"playbook-{book.id}")
        yield from (_ability(each, f"{book.name} ability", f"playbook-{book.id}") for each in book.abilities)
    yield _ability(CONTENT.xeno, "In place of a xeno's starting ability", "heritage")
