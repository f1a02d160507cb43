"""The Markdown of notes, recaps and chat. HTML in it stays text, and it can load nothing."""

import re
import time
from hashlib import sha256
from threading import Condition
from typing import Any

import nh3
from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

MOST_STEPS, MOST_CELLS = 40_000, 12_000
_QUICK_STEPS = 1_000
_KEPT_CHARACTERS = 16_000_000
_WHY_AS_TYPED = Markup(
    '<p class="hint">This has too many marks or table cells to format. Split it in two.</p>'
)
_AS_TYPED = _WHY_AS_TYPED + Markup("<pre>{}</pre>")


class _TooIntricate(Exception):
    """It would take too long to read, or be too large to send."""


def _count_step(state: Any, *place: object) -> bool:
    """A rule that matches nothing. The reader tries it first, at each line and each mark."""
    state.env["steps"] += 1
    if state.env["steps"] > MOST_STEPS:
        raise _TooIntricate
    if state.env["steps"] > _QUICK_STEPS and state.env["steps"] % 8 == 0:
        time.sleep(0)  # or a tap would wait for the interpreter after each of its queries
    return False


def _digest(text: str) -> bytes:
    return sha256(text.encode(errors="surrogatepass")).digest()


class _Reader(MarkdownIt):
    def normalizeLinkText(self, link: str) -> str:
        """An address reads as typed. Decoded, it could pass for another, or not be valid text."""
        return link


_READER = _Reader("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_READER.disable(["image", "reference"])  # one long reference, cited often, would swell without limit
_READER.block.ruler.before("table", "count", _count_step, {"alt": ["paragraph", "blockquote", "list"]})
_READER.inline.ruler.before("text", "count", _count_step)
_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h2", "h3", "table", "thead", "tbody", "tr", "th", "td"),
}
_CLEANER = nh3.Cleaner(
    tags=_TAGS, attributes={"a": {"href"}, "ol": {"start"}}, url_schemes={"http", "https", "mailto"}
)


@cached(
    LRUCache(_KEPT_CHARACTERS, getsizeof=lambda html: len(html) + 200), key=_digest, condition=Condition()
)
def rendered(text: str) -> Markup:
    """The page has the only first-level heading, so the text's own become the second and the third."""
    parsed = tokens(text)
    if parsed is None:
        return _AS_TYPED.format(text)
    headings = [each for each in parsed if each.type in ("heading_open", "heading_close")]
    largest = headings[0].tag if headings else ""
    for each in headings:
        each.tag = "h2" if each.tag <= largest else "h3"
    return Markup(_CLEANER.clean(_READER.renderer.render(parsed, _READER.options, {})))


def tokens(text: str) -> list[Token] | None:
    """None if it is too intricate."""
    if _most_cells(text) > min(len(text), MOST_CELLS):
        return None
    try:
        return _READER.parse(text, {"steps": 0})
    except _TooIntricate:
        return None


def _most_cells(text: str) -> int:
    """A table fills out its short rows in one step, so a few characters could make a great many cells."""
    cells = columns = 0
    for line in re.split(r"\r\n?|\n", text):
        if not line.strip(" \t"):
            columns = 0
        elif "-" in line and not line.strip(" \t>|:-"):
            columns = max(columns, len(re.findall("-+", line)))
        cells += columns
    return cells


def plain(text: str) -> str:
    """The words alone, on one line."""
    return Markup(rendered(text).removeprefix(_WHY_AS_TYPED)).striptags()


def escaped(text: str) -> str:
    """Text that reads in Markdown as it was typed."""
    inside = re.sub(r"[\\`*_\[\]<>~|]|&(?=#?\w+;)", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+(?=[.)])|(?=[-+#=]))", r"\1\\", inside)
