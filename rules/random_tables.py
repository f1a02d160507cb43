"""Tables to improvise from. Each has one part or several, and a roll picks a result from each."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from rules.dice import Dice, pick
from rules.packs import Kind
from rules.refusal import Refused
from rules.values import Frozen, Named, read_data

MOST_PARTS, MOST_RESULTS, LONGEST_LABEL, LONGEST_RESULT = 8, 200, 40, 300
TABLE = "table"


def _is_heading(line: str) -> bool:
    return set(line.partition(" ")[0]) == {"#"}


def _no_heading(result: str) -> str:
    if _is_heading(" ".join(result.split())):
        raise ValueError("a result cannot start with “# ”, which starts a part")
    return result


Result = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=LONGEST_RESULT, pattern=r"^.+$"),
    AfterValidator(_no_heading),
]


class TablePart(Frozen):
    label: Annotated[str, StringConstraints(max_length=LONGEST_LABEL, pattern=r"^.*$")] = ""
    results: Annotated[tuple[Result, ...], Field(min_length=1, max_length=MOST_RESULTS)]

    def roll(self, dice: Dice, besides: str = "") -> str:
        """A result that is listed twice comes twice as often."""
        return pick(dice, [each for each in self.results if each != besides] or self.results)


class RandomTable(Named):
    parts: Annotated[tuple[TablePart, ...], Field(min_length=1, max_length=MOST_PARTS)]
    makes: Literal["person", "place", "job", "other"] = "other"
    open: bool = False  # players can roll it from the chat

    def roll(self, dice: Dice) -> list[tuple[str, str]]:
        return [(part.label, part.roll(dice)) for part in self.parts]

    @property
    def as_typed(self) -> str:
        """As `read_parts` reads it."""
        return "\n\n".join(
            "\n".join((f"# {part.label}", *part.results) if part.label or at else part.results)
            for at, part in enumerate(self.parts)
        )


TABLES = Kind(RandomTable, "random table", "random tables")


def read_parts(text: str) -> list[TablePart]:
    """A result to a line. A line such as "# Look" starts another part."""
    parts: list[tuple[str, list[str]]] = []
    for number, line in enumerate((" ".join(each.split()) for each in text.splitlines()), 1):
        heading, label = _is_heading(line), line.partition(" ")[2]
        if len(label if heading else line) > (longest := LONGEST_LABEL if heading else LONGEST_RESULT):
            raise Refused(f"Line {number} is over {longest} characters.")
        if heading:
            parts.append((label, []))
        elif line and parts:
            parts[-1][1].append(line)
        elif line:
            parts.append(("", [line]))
    if not 0 < len(parts) <= MOST_PARTS:
        raise Refused(f"Write one result on each line, under at most {MOST_PARTS} headings.")
    for label, results in parts:
        if not 0 < len(results) <= MOST_RESULTS:
            raise Refused(
                f"{label or 'The table'} has {len(results)} results, and needs 1 to {MOST_RESULTS}."
            )
    return [TablePart(label=label, results=tuple(results)) for label, results in parts]


def shipped_tables(package: str) -> list[RandomTable]:
    """The one that every game has, and then a game's own."""
    listed = (*read_data("rules", "tables")[TABLE], *read_data(package, "tables")[TABLE])
    return [RandomTable.model_validate(each) for each in listed]
