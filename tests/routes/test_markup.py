"""Markup typed into any field stays text."""

import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.db import models
from django.db.models.functions import Concat

from campaign.inputs import limits
from tests.routes.table import ROUTES, TABLES, walking

pytestmark = pytest.mark.django_db

MARKUP = "zq\"zq'zq<b id=zq>zq</b>"
# A quote that is left as it was typed could end an attribute.
AS_MARKUP = re.compile(r"zq[\"']zq|<b id=zq", re.IGNORECASE)
AS_TEXT = "&lt;b id=zq&gt;"
AS_MARKDOWN = re.compile(f"<(p|li)>[^<]*{AS_TEXT}zq&lt;/b&gt;</(p|li)>")  # between tags, a quote ends nothing


def assert_only_text(response, where):
    """Scripts put plain text and JSON on the page as text."""
    if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
        text = AS_MARKDOWN.sub("", response.text)
        found = AS_MARKUP.search(text)
        assert not found, (where, text[max(found.start() - 150, 0) : found.end() + 50])


def page_of(route):
    """Where what the route writes is drawn."""
    return next((page for page in ("ship-wizard", "wizard") if route.name.startswith(page)), "")


@walking(lambda route: route.data)
def test_markup_stays_text_in_the_answer_and_in_the_history(tables, game, route):
    table, _ = tables[game]
    who = "visitor" if route.name == "join" else "gm"
    page = page_of(route) or f"sheet:{table.made['character']}"

    def look_back(response):
        if route.method == "POST" and response.status_code == 200 and AS_TEXT in response.text:
            assert_only_text(table.gm.get("history"), "history")

    for field in route.data:
        marked = replace(route, data=route.data | {field: MARKUP})
        response = table.ask(who, marked, then=look_back, **{"X-Page": page})
        assert response.status_code < 500, field
        assert_only_text(response, field)


@pytest.mark.parametrize("game", TABLES)
def test_markup_in_every_stored_name_stays_text_on_every_page_and_dialog(tables, game):
    table, _ = tables[game]
    for model in apps.get_models():
        if model._meta.app_config.name.startswith(("campaign.", "sheets.")):
            for field in model._meta.concrete_fields:
                typed = isinstance(field, models.TextField) and field.name != "power"  # which holds ids
                if typed or field.max_length == limits.NAME:
                    model._default_manager.update(**{field.name: Concat(field.name, models.Value(MARKUP))})
    shown = 0
    for route in (route for each, route in ROUTES if each == game and route.method == "GET"):
        response = table.ask("gm", route)
        assert response.status_code < 500, route.name
        assert_only_text(response, route.name)
        shown += not response.streaming and AS_TEXT.encode() in response.content
    assert shown > 20
