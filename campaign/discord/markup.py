"""Text as Discord reads it."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from campaign.inputs import markdown

LONGEST = 2_000

_MARKS = {"strong": "**", "em": "*", "s": "~~", "heading": "**"}
_ENDS_A_LINE = ("softbreak", "hardbreak", "tr_close")
_PIECES = re.compile(r"(https?://[^\s<>]*[\w/])|([\\`*_\[\]<>~|@]|^[-+#]|(?<=^\d)\.)")


def escaped(text: str) -> str:
    """One line that reads as it was typed. An address goes in angle brackets, where no mark counts."""
    return _PIECES.sub(
        lambda found: f"<{found[1]}>" if found[1] else f"\\{found[2]}", re.sub(r"\s+", " ", text)
    )


def from_markdown(text: str) -> str:
    """Ours differs from Discord's, which also has mentions, spoilers and links that hide where they lead."""
    tokens = markdown.tokens(text)
    if tokens is None:
        return "\n".join(map(escaped, text.splitlines()))
    return re.sub(r"\n{3,}", "\n\n", "".join(_written(tokens))).strip()


def _written(tokens: Iterable[Token]) -> Iterator[str]:
    address = quoting = ""
    for token in tokens:
        name = token.type.removesuffix("_open").removesuffix("_close")
        opens = token.nesting > 0
        if token.children is not None:
            yield quoting + "".join(_written(token.children)).replace("\n", f"\n{quoting}")
        elif name in _MARKS:
            yield _MARKS[name] + ("\n" if name == "heading" and not opens else "")
        elif name == "link" and opens:
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif name == "link" and address:
            yield f" ({escaped(address)})"
        elif name == "blockquote":
            quoting = "> " if opens else ""
        elif name == "list_item" and opens:
            yield "  " * (token.level // 2) + (f"{token.info}. " if token.info else "- ")
        elif name == "paragraph" and not opens:
            yield "\n" if token.hidden else "\n\n"
        elif token.type in _ENDS_A_LINE or (token.nesting < 0 and not token.level and token.block):
            yield "\n"
        elif name in ("td", "th") and not opens:
            yield " · "
        elif token.block:
            yield "".join(f"{escaped(line)}\n" for line in token.content.splitlines())
        else:
            yield escaped(token.content)


def _length(text: str) -> int:
    """In UTF-16, which is the stricter of the two ways to count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(text: str) -> list[str]:
    """Into messages: at the end of a line if there is one, or else between words."""
    messages = []
    while _length(text) > LONGEST:
        head = text[:LONGEST]
        while (over := _length(head) - LONGEST) > 0:
            head = head[: -(over + 1) // 2]
        breaks = (at for mark in "\n " if (at := head.rfind(mark)) > len(head) // 2)
        cut = next(breaks, len(head) - (len(head) - len(head.rstrip("\\"))) % 2)
        messages.append(text[:cut].strip())
        text = text[cut:].lstrip()
    return list(filter(None, (*messages, text)))
