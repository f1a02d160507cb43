import copy
from dataclasses import replace
from itertools import permutations

import pytest
from django.urls import get_resolver

from campaign.live.subscribers import RELOAD, Subscriber, next_events
from campaign.people.models import GAMES
from tests.cast import words
from tests.routes import shared
from tests.routes.route import ANYONE, Id, Made
from tests.routes.table import PATTERNS, ROUTES, TABLES, at_a_table, patterns, walking

pytestmark = pytest.mark.django_db

ODD_IDS = (0, 2**31, 2**63, 10**40)
ODD_INPUT = ("", " ", "x" * 100_001, "a\0b", "three", "-1", "1.5", "²", "9" * 30, "9" * 5000, "👩‍🚀🎲")


def variants(route, wanted, substitutes):
    """The route with each wanted argument or field swapped, in turn, for each of its substitutes."""
    for at, value in enumerate(route.args):
        for other in substitutes(value) if wanted(value) else ():
            yield replace(route, args=(*route.args[:at], other, *route.args[at + 1 :]))
    for name, value in route.data.items():
        for other in substitutes(value) if wanted(value) else ():
            yield replace(route, data=route.data | {name: other})


def is_id(value):
    return isinstance(value, Id)


def has_ids(route):
    return any(map(is_id, (*route.args, *route.data.values())))


def test_every_route_has_expected_outcomes():
    assert len(PATTERNS) == len(list(patterns(get_resolver()))), "each route needs a name of its own"
    assert {route.name for _, route in ROUTES} == set(PATTERNS)


def test_every_game_has_a_table_of_routes():
    assert set(TABLES) == set(GAMES)


@walking()
def test_each_person_gets_the_expected_answer(tables, game, route):
    table, _ = tables[game]
    answers = {who: table.ask(who, route) for who in ANYONE}
    statuses = {who: answer.status_code for who, answer in answers.items()}
    assert statuses == {who: route.expected(who) for who in ANYONE}, words(answers["gm"])[-600:]


def test_a_route_answers_only_the_methods_listed_for_it(tables):
    listed = {(route.name, route.method) for _, route in ROUTES}
    for game, route in ROUTES:
        for method in ("GET", "POST"):
            if (route.name, method) not in listed:
                response = tables[game][0].ask("gm", replace(route, method=method, data={}))
                assert response.status_code == 405, route.name


@walking(has_ids)
def test_an_id_from_another_campaign_is_not_found(tables, game, route):
    ours, theirs = tables[game]
    for variant in variants(route, is_id, lambda value: [theirs.fill_in(value)]):
        assert ours.ask("gm", variant).status_code == route.foreign, variant


@walking(has_ids)
def test_a_huge_or_odd_id_is_refused(tables, game, route):
    table, _ = tables[game]
    for variant in variants(route, is_id, lambda value: ODD_IDS[1:] if route.data else ODD_IDS):
        # A dialog that is asked for with an unreadable id opens without it.
        opens_anyway = route.method == "GET" and variant.args == route.args
        assert table.ask("gm", variant).status_code in (403, 404, 422, *[200] * opens_anyway), variant


def test_a_huge_or_odd_campaign_id_is_refused(tables):
    for game, route in ROUTES:
        for odd in ODD_IDS[::3] if at_a_table(route) else ():
            assert tables[game][0].ask("gm", route, campaign_id=odd).status_code in (403, 404), route.name


@walking(lambda route: any(isinstance(value, str | Made) for value in route.args))
def test_an_unknown_word_in_an_address_is_refused(tables, game, route):
    unknown = ("nonsense", "__class__", "campaign_id", "x" * 500)
    bare = replace(route, data={})
    for variant in variants(bare, lambda value: isinstance(value, str | Made), lambda value: unknown):
        assert tables[game][0].ask("gm", replace(variant, data=route.data)).status_code in (404, 422), variant


@walking(lambda route: route.data)
def test_odd_input_is_taken_or_refused_but_never_a_fault(tables, game, route):
    table, _ = tables[game]
    who = "visitor" if route.name == "join" else "gm"
    assert table.ask(who, replace(route, data={})).status_code < 500
    for name in route.data:
        for odd in ODD_INPUT:
            response = table.ask(who, replace(route, data=route.data | {name: odd}))
            assert response.status_code < 500, (name, odd[:20])
            if "\0" in odd and at_a_table(route) and response.status_code == 200:
                assert b"\0" not in response.content, f"{name} took a NUL"


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("header", ["X-Page", "X-Since", "X-Key", "X-Seat"])
def test_odd_headers_are_ignored_or_refused(tables, game, header):
    chat = next(route for route in shared.ROUTES if route.name == "chat")
    for odd in (
        "three",
        "-1",
        "²",
        "9" * 17,
        "9" * 5000,
        "sheet:",
        "sheet:x",
        f"edit:{'9' * 18}",
        "dashboard",
    ):
        response = tables[game][0].ask("owner", chat, **{header: odd})
        assert response.status_code == (403 if header == "X-Seat" else 200), odd[:20]


@pytest.mark.parametrize(("game", "other_game"), list(permutations(TABLES, 2)))
def test_a_games_routes_are_refused_at_another_games_table(tables, game, other_game):
    host = copy.copy(tables[other_game][0])
    host.made = tables[game][0].made | host.made
    answers = [(route, host.ask("gm", route).status_code) for route in TABLES[game].ROUTES]
    assert [(route.name, route.data, status) for route, status in answers if status not in (404, 422)] == []


@pytest.mark.parametrize("page", ["catalogue", "catalogue:3", "advance", "advance:{character}"])
def test_a_genesys_page_is_not_drawn_at_another_games_table(tables, page):
    table, _ = tables["scum"]
    page, chat = page.format(**table.made), next(route for route in shared.ROUTES if route.name == "chat")
    answer = table.ask("gm", chat, **{"X-Page": page, "X-Since": "0"})
    assert answer.status_code == 200
    assert f'id="{page.partition(":")[0]}"' not in answer.text
    subscriber = Subscriber(seat=table.gm.seat, browser="a tab", page=page, since=None)
    assert next_events(table.id, [subscriber], ()) == [RELOAD]
