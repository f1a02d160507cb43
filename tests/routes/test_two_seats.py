"""Whatever answers a prompt, an offer or a step applies once when two seats send it from the same picture."""

import html
import json
import re

import pytest
from django.db import transaction
from django.urls import resolve

from tests.routes.table import ROUTES, walking
from tests.routes.test_once import everything_stored, send

pytestmark = pytest.mark.django_db

ANSWERS = {
    *(
        "undo",
        "redo",
        "scum-trauma-take",
        "scum-lead",
        "scum-roll",
        "scum-tick",
        "scum-withdraw",
        "scum-take",
    ),
    *("scum-use-armor", "scum-use-ship-armor", "scum-protect", "scum-dismiss", "scum-overflow-settle"),
    *(
        "ship-wizard-finish",
        "job-payoff",
        "job-share-evenly",
        "job-upkeep-pay",
        "job-upkeep-skip",
        "job-heat",
    ),
    *("job-entangle", "job-settle", "job-downtime-start", "job-downtime-end", "scum-done", "scum-excess-pay"),
    *("scum-group-finish", "scum-group-call-off", "scum-end-session", "scum-close-session", "scum-answer"),
    *("ship-answer", "genesys-roll", "genesys-pass-up", "genesys-injury-waive", "genesys-injury-decide"),
    *("genesys-injury-state", "genesys-injury-replace", "genesys-doom", "genesys-status-end", "genesys-lift"),
    *("genesys-pending-clear", "genesys-initiative", "genesys-next", "genesys-claim", "genesys-react"),
    *("genesys-apply", "genesys-attack-drop", "genesys-discard", "genesys-session-end"),
    *(
        "call-close",
        "genesys-hit-decide",
        "genesys-hit-repair",
        "genesys-loot",
        "genesys-tick",
        "genesys-blows",
    ),
    *("genesys-frighten", "genesys-speed", "genesys-station", "genesys-bring-back"),
}
# These can rightly be done again, so their buttons say which time they mean.
NUMBERED = {
    "scum": {"scum-new-job", "ship-box"},
    "genesys": {"genesys-time", "genesys-spend", "genesys-buy", "genesys-claim"},
}


def play(stored):
    return {name: rows for name, rows in stored.items() if name != "journal.RequestKey"}


def test_each_answer_is_a_route():
    assert {route.name for _, route in ROUTES} >= ANSWERS


@walking(lambda route: route.name in ANSWERS)
def test_an_answer_from_a_second_seat_changes_nothing(tables, game, route):
    table, _ = tables[game]
    with transaction.atomic():
        route.given(table.id)
        before = play(everything_stored())
        assert send(table, route.allowed[-1], route, "theirs").status_code == 200
        once = play(everything_stored())
        assert send(table, "gm", route, "the GM's").status_code in (200, 404, 422)
        assert before != once == play(everything_stored())
        transaction.set_rollback(True)


def buttons(page):
    for attributes in re.findall(r"<button([^>]*hx-post[^>]*)>", page):
        found = dict(re.findall(r"""(hx-post|hx-vals)=("[^"]*"|'[^']*')""", attributes))
        yield found["hx-post"][1:-1], json.loads(html.unescape(found.get("hx-vals", "'{}'")[1:-1]))


@pytest.mark.parametrize("game", NUMBERED)
def test_a_button_that_names_its_turn_applies_once_for_two_taps_on_one_picture(tables, game):
    table, _ = tables[game]
    gm, tried = table.gm, set()
    pages = [("jobs",), ("ship",)] if game == "scum" else [("genesys-advance", table.made["character"])]
    if game == "genesys":
        pages += [("dashboard",), ("genesys-steps", table.made["check"])]
    for url, values in buttons("".join(gm.get(*page).text for page in pages)):
        name = resolve(url.partition("?")[0]).url_name
        if name in NUMBERED[game] - tried:
            values.pop("ask", None)
            with transaction.atomic():
                first = table.clients["owner"].post(url, values)
                if first.status_code == 200 or gm.client.post(url, values).status_code == 200:
                    assert gm.client.post(url, values).status_code == 422, name
                    tried.add(name)
                transaction.set_rollback(True)
    assert tried == NUMBERED[game]
