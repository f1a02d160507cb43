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


def written(text: str) -> Markup:
    """A link's address has its brackets encoded by then, so no mark lands inside a tag."""
    return Markup(re.sub(r"\[(\w+)\]", lambda found: MARKS.get(found[1].lower(), found[0]), rendered(text)))
