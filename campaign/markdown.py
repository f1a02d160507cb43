"""The Markdown of notes and recaps. HTML in it stays text, and it can load nothing."""

import re
from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

_READER = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_READER.disable(["image", "reference"])  # one long reference, cited often, would swell without limit
_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h2", "h3", "table", "thead", "tbody", "tr", "th", "td"),
}
_CLEANER = nh3.Cleaner(
    tags=_TAGS, attributes={"a": {"href"}, "ol": {"start"}}, url_schemes={"http", "https", "mailto"}
)


@lru_cache(64)
def rendered(text: str) -> Markup:
    """The page has the only first-level heading, so the text's own become the second and the third."""
    tokens = _READER.parse(text)
    headings = [each for each in tokens if each.type in ("heading_open", "heading_close")]
    largest = headings[0].tag if headings else ""
    for each in headings:
        each.tag = "h2" if each.tag <= largest else "h3"
    return Markup(_CLEANER.clean(_READER.renderer.render(tokens, _READER.options, {})))


def plain(text: str) -> str:
    """The words alone, on one line."""
    return rendered.__wrapped__(text).striptags()


def escaped(text: str) -> str:
    """Text that reads in Markdown as it was typed."""
    inside = re.sub(r"[\\`*_\[\]<>~|]|&(?=#?\w+;)", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+(?=[.)])|(?=[-+#=]))", r"\1\\", inside)
