"""The template environment."""

import json
import re
import secrets
from collections.abc import Iterable, Iterator
from functools import cache
from math import cos, sin, tau
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from campaign.catching_up.unread import unread_by
from campaign.discord.outbox import topics_sent
from campaign.inputs import limits, markdown
from campaign.journal.kinds import Kind
from campaign.live import finding
from campaign.notes.lookup import notes_about
from campaign.people.models import GAMES
from campaign.state.reading import list_of
from rules.reasons import counted, percent, signed, the

_compact = json.JSONEncoder(separators=(",", ":")).encode


class _OneLine(Extension):
    """Folds a template's own line breaks and indents, which would be a fifth of what a stream carries."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data" and (stream.name or "").endswith(".html"):
                token = token._replace(value=re.sub(r"\s*\n\s*|  +", " ", token.value))
            yield token


def _key_input() -> Markup:
    """Lets the server know a plain form's second sending as the same."""
    return Markup('<input type="hidden" name="request_key" value="{}">').format(secrets.token_urlsafe(16))


def environment(**options: Any) -> Environment:
    env = Environment(**options | {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True})
    env.add_extension(_OneLine)
    env.globals.update(static=static, url=_url, post=_post, wedges=_wedges, limits=limits)
    env.globals.update(key_input=_key_input, finding=finding)
    env.globals.update(sign_up_is_open=lambda: settings.SIGN_UP_OPEN)
    env.globals.update({game.id: game.template_names for game in GAMES.values()})
    env.filters.update(signed=signed, counted=counted, percent=percent, sentence=_sentence, the=the)
    env.globals.update(Kind=Kind, list_of=list_of, notes_about=notes_about)
    env.globals.update(unread_by=unread_by, topics_sent=topics_sent)
    env.filters.update(markdown=markdown.rendered, plain=markdown.plain)
    env.filters.update(zip=_zip, pairs=_pairs, titled=_titled, initials=_initials)
    return env


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def _post(url: str, **values: object) -> Markup:
    """The attributes of a control that writes `values` to `url`."""
    if not values:
        return Markup(f'hx-post="{escape(url)}"')
    return Markup(f'hx-post="{escape(url)}" hx-vals="{escape(_compact(values))}"')


def _zip(values: Iterable[object], labels: Iterable[object]) -> list[tuple[object, object]]:
    """Pickers take (value, label) pairs. This and the next two filters make them."""
    return list(zip(values, labels, strict=True))


def _pairs(rows: Iterable[object], value: str, label: str) -> list[tuple[object, object]]:
    return [(getattr(row, value), getattr(row, label)) for row in rows]


def _titled(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value.capitalize()) for value in values]


def _initials(name: str) -> str:
    words = name.split()
    return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()


def _sentence(text: str) -> str:
    """A capital first letter, with the rest left alone."""
    return text[:1].upper() + text[1:]


@cache
def _wedges(segments: int) -> tuple[str, ...]:
    """SVG paths for a clock of radius 48 round the origin, clockwise from the top."""
    angles = (tau * step / segments for step in range(segments + 1))
    rim = [f"{round(48 * sin(angle), 1):g} {round(-48 * cos(angle), 1):g}" for angle in angles]
    return tuple(f"M0 0L{rim[step]}A48 48 0 0 1 {rim[step + 1]}Z" for step in range(segments))
