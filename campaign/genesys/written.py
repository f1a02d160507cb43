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


def written(text: str) -> Markup:
    """What is inside a tag, such as a link's title, is left alone."""
    return Markup(
        _TAG_OR_MARK.sub(lambda found: MARKS.get((found[1] or "").lower(), found[0]), rendered(text))
    )
