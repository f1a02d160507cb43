"""An entry's own text: Markdown, with dice and symbols in square brackets."""

import re

from markupsafe import Markup

from campaign.inputs.markdown import rendered
from rules.genesys.pool import Die
from rules.genesys.symbols import NAMES

_SYMBOL = Markup('<svg class="sym" role="img" aria-label="{}"><use href="#sym-{}" /></svg>')
_DIE = Markup('<i class="nd {}" role="img" aria-label="{} die"></i>')
MARKS = {
    **{name.lower(): _SYMBOL.format(name, letter) for letter, name in NAMES.items()},
    **{die.label.lower(): _DIE.format(die.value, die.label) for die in Die},
}


_TAG_OR_MARK = re.compile(r'<(?:[^">]|"[^"]*")*>|\[(\w+)\]')


_LINK_TO_AN_ENTRY = re.compile(r'<a href="#([a-z]+-[a-z0-9-]+)"[^>]*>(.*?)</a>')


def _as_a_term(link: re.Match[str]) -> str:
    """Some kinds have no article of their own."""
    if link[1].startswith(("adversary-", "ability-", "effect-")):
        return link[2]
    return f'<button type="button" class="term" data-rule="{link[1]}">{link[2]}</button>'


def written(text: str) -> Markup:
    """What is inside a tag, such as a link's title, is left alone."""
    html = _LINK_TO_AN_ENTRY.sub(_as_a_term, rendered(text))
    return Markup(_TAG_OR_MARK.sub(lambda found: MARKS.get((found[1] or "").lower(), found[0]), html))
