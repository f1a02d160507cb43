"""HTML in pieces, so that a change to an inner piece neither redraws nor resends those round it."""

import re
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from markupsafe import Markup

# Users' text can hold neither of these, since its angle brackets are escaped.
_HOLE = re.compile(r"<!--piece (\d+) \S+-->")
_UNSTAMPED = 'data-v="<"'

_pieces: ContextVar[list[Callable[[], "Fragment"]] | None] = ContextVar("pieces", default=None)


def mark(name: str) -> Markup:
    """The attributes of a fragment's root element. Its version is filled in as it leaves."""
    return Markup(f'id="{name}" {_UNSTAMPED}')


class Fragment(str):
    """An element's HTML, with a hole for each piece that was drawn inside it."""

    name: str
    pieces: list[Callable[[], "Fragment"]]  # each gives its piece as it now is

    @classmethod
    def drawn(cls, name: str, draw: Callable[[Markup], str]) -> "Fragment":
        pieces: list[Callable[[], Fragment]] = []
        token = _pieces.set(pieces)
        try:
            fragment = cls(draw(mark(name)).strip())
        finally:
            _pieces.reset(token)
        fragment.name, fragment.pieces = name, pieces
        return fragment

    def with_inner(self) -> Iterator["Fragment"]:
        yield self
        for piece in self.pieces:
            yield from piece().with_inner()

    def whole(self, version: int) -> str:
        html = self.replace(_UNSTAMPED, f'data-v="{version}"')
        return (
            _HOLE.sub(lambda hole: self.pieces[int(hole[1])]().whole(version), html) if self.pieces else html
        )


def placed(name: str, piece: Callable[[], Fragment], version: int) -> Markup:
    """What to put in a template: inside a fragment a hole, and elsewhere the piece itself."""
    pieces = _pieces.get()
    if pieces is None:
        return Markup(piece().whole(version))
    pieces.append(piece)
    return Markup(f"<!--piece {len(pieces) - 1} {name}-->")
