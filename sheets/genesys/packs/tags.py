"""GenesysRef's descriptions as Markdown: their lists and tables, and tags such as {@dice boost|2}."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from campaign.inputs import limits, markdown
from campaign.inputs.loose import LooseJson
from rules.genesys.pool import DIFFICULTIES, Die

Linker = Callable[[str, str], str]
"""Given a tag and a name, gives the id of the article on it, or nothing."""

_TOKEN = re.compile(r"(\{@\w{1,30} ?|\})")
_BETWEEN_FIELDS = "\x1f"
_DEEPEST, _MOST_BLOCKS, _MOST_COLUMNS, _MOST_DICE = 6, 60, 12, 10
_SYMBOLS = {"s": "success", "f": "failure", "a": "advantage", "h": "threat", "t": "triumph", "d": "despair"}
_DICE = {name: die.label.lower() for die in Die for name in (die.value, die.label.lower())}
_EMPHASIS = {"b": "**", "bold": "**", "i": "*", "italic": "*", "title": "*"}
_LEVELS = [each.lower() for each in DIFFICULTIES]


def difficulty_called(name: str) -> int | None:
    return _LEVELS.index(name.strip().lower()) if name.strip().lower() in _LEVELS else None


def _escaped(text: str) -> str:
    """With the spaces at its ends, since it stands between tags."""
    inside = markdown.escaped(text)
    return (" " if text[:1].isspace() else "") + inside + (" " if inside and text[-1:].isspace() else "")


def _tag(tag: str, fields: list[str], link: Linker) -> str:
    name, second, *_ = *fields, "", ""
    if tag == "dice" and name.strip().lower() in _DICE:
        return f"[{_DICE[name.strip().lower()]}]" * min(max(LooseJson(second).number() or 1, 1), _MOST_DICE)
    if tag == "symbols":
        return re.sub(
            r"\b[sfahtd]+\b", lambda run: "".join(f"[{_SYMBOLS[each]}]" for each in run[0]), name.lower()
        )
    if tag == "difficulty" and (level := difficulty_called(name)) is not None:
        check = f" {second.strip()} check" if second.strip() else ""
        return f"**{DIFFICULTIES[level]} ({'[difficulty]' * level or '–'}){check}**"
    if tag in _EMPHASIS:
        return f"{_EMPHASIS[tag]}{name.strip()}{_EMPHASIS[tag]}" if name.strip() else ""
    shown = second or name
    return f"[{shown}](#{article})" if (article := link(tag, name)) and "](" not in shown else shown


def inline(text: str, link: Linker) -> str:
    """Tags may hold tags. One that is never closed leaves only its words."""
    open_tags: list[tuple[str, list[str]]] = [("", [])]
    for token in _TOKEN.split(text.replace(_BETWEEN_FIELDS, " ")):
        if _TOKEN.fullmatch(token) and token != "}":
            open_tags.append((token[2:].strip(), []))
        elif token == "}" and len(open_tags) > 1:
            tag, pieces = open_tags.pop()
            open_tags[-1][1].append(
                _tag(tag, "".join(pieces)[: limits.ENTRY_TEXT].split(_BETWEEN_FIELDS), link)
            )
        else:
            fields = token.split("|") if len(open_tags) > 1 else [token]
            open_tags[-1][1].append(_BETWEEN_FIELDS.join(map(_escaped, fields)))
    return "".join(piece for _, pieces in open_tags for piece in pieces).replace(_BETWEEN_FIELDS, " ").strip()


def as_markdown(description: LooseJson, link: Linker) -> str:
    return "\n\n".join(islice(filter(None, _blocks(description, link, 0)), _MOST_BLOCKS))


def _blocks(value: LooseJson, link: Linker, depth: int) -> Iterator[str]:
    def line(part: LooseJson) -> str:
        return " ".join(islice(_blocks(part, link, depth + 1), _MOST_BLOCKS)).replace("\n", " ")

    if depth > _DEEPEST:
        return
    if isinstance(value.value, list):
        for each in islice(value, _MOST_BLOCKS):
            yield from _blocks(each, link, depth + 1)
    elif not isinstance(value.value, dict):
        yield from (inline(each, link) for each in value.text(2 * limits.ENTRY_TEXT).splitlines())
    else:
        if title := line(value["title"]):
            yield f"**{title}**"
        yield "\n".join(f"- {line(each)}" for each in islice(value["items"], _MOST_BLOCKS))
        yield _table(value, line)
        yield from _blocks(value["entries"] or value["description"], link, depth + 1)


def _table(table: LooseJson, line: Callable[[LooseJson], str]) -> str:
    """A column names the key of its cells, or else has them in order."""
    columns = list(islice(table["columns"], _MOST_COLUMNS))
    if not (columns and table["rows"]):
        return ""
    rows = [[line(each["header"]) for each in columns], ["-"] * len(columns)]
    for row in islice(table["rows"], _MOST_BLOCKS):
        in_order = [*islice(row, len(columns)), *[LooseJson()] * len(columns)]
        by_key = not row.has("subtitle") and all(each["value"].line() for each in columns)
        rows.append(
            [line(row[each["value"].line()] if by_key else in_order[at]) for at, each in enumerate(columns)]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
