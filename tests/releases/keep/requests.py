"""The requests to record: every route in `tests/routes`, every field that a path can name, and every page."""

import re
import sys
from contextlib import suppress

from django.apps import apps
from django.urls import resolve, reverse

from rules.values import Frozen
from tests.releases.keep.recording import Unanswered
from tests.routes import shared
from tests.routes.route import GM, Id, Made, get, post
from tests.routes.table import PATTERNS, TABLES

_FOR_VISITORS = ("sign-up", "sign-in", "join", "personal-link", "pasted-link", "display")
_NEED_AN_UPLOAD = {
    (method, name) for method in ("GET", "POST") for name in ("pack-preview", "library-preview")
}
# Fields that are not the name of anything stored.
_VERBS = (
    *(
        "add_dot",
        "remove_dot",
        "improve",
        "unimprove",
        "upgrade",
        "unupgrade",
        "career_rank",
        "archetype_rank",
    ),
    *("buy", "refund", "add_item", "drop_item", "roll", "secret", "treat", "plan"),
)
_VALUES = (
    *(
        "1",
        "0",
        "2",
        "6",
        "custom",
        "hack",
        "cool",
        "brawn",
        "insight",
        "desperate",
        "great",
        "light",
        "ship",
    ),
    *("hull", "comms", "vault", "short", "knife", "desire", "killing", "contained", "social", "healer"),
    *("average-human", "skill:cool", "talent:grit", "medicine", "project", "0:Keen Eye", ""),
)


def request(table, who, route):
    """A route of `tests/routes` as this table's browser would send it."""

    def fill_in(value):
        if isinstance(value, list):
            return [fill_in(each) for each in value]
        value = table.made[value.name] if isinstance(value, Id | Made) else value
        return value() if callable(value) else value

    files = {
        field: table.files[value.name]
        for field, value in route.data.items()
        if isinstance(value, Made) and value.name in table.files
    }
    data = {field: fill_in(value) for field, value in route.data.items() if field not in files}
    args = [table.campaign.id] * ("<int:campaign_id>" in PATTERNS[route.name]) + [*map(fill_in, route.args)]
    path = reverse(route.name, args=[0 if each == "{draft}" else each for each in args])
    path = path.replace("/drafts/0/", "/drafts/{draft}/")
    return {"who": who, "method": route.method, "path": path, "data": data, "files": files}


def _senders(table, route):
    """A player for what is theirs alone. Otherwise the GM, whom no tightening of access will shut out."""
    if route.name in _FOR_VISITORS:
        return ["visitor"]
    if {"owner", "other"} <= set(route.allowed):
        return [table.cast["gm"], table.cast["owner"]]
    return [name for role, name in table.cast.items() if role in route.allowed]


def routes(recorder, tables):
    """Each is kept from the first table that answers it. Some need a state that only `answers` reaches."""
    for game in TABLES:
        ours = [each for each in tables if each.game == game]
        for route in (*shared.ROUTES, *TABLES[game].ROUTES):
            if not _first_answered(recorder, ours, route):
                print(f"Not answered at any table: {game} {route.name} {route.data}", file=sys.stderr)


def _first_answered(recorder, tables, route):
    for table in tables:
        for who in _senders(table, route):
            try:
                recorder.keep(request(table, who, route))
            except (KeyError, Unanswered):
                continue
            return True
    return _answered_once_given(recorder, tables[-1], route)


def _answered_once_given(recorder, walked, route):
    given = {"given": [walked.game, route.name, walked.campaign.id]}
    for who in _senders(walked, route):
        with suppress(KeyError, Unanswered):
            recorder.keep(request(walked, who, route) | given)
            return True
    return False


def _subclasses(parent):
    return [each for child in parent.__subclasses__() for each in (child, *_subclasses(child))]


def _words(game):
    others = set(TABLES) - {game}
    models = [each for each in apps.get_models() if not others & set(each.__module__.split("."))]
    values = [each for each in _subclasses(Frozen) if not others & set(each.__module__.split("."))]
    stored = {field.name for each in models for field in each._meta.concrete_fields}
    return sorted({*_VERBS, *stored, *(name for each in values for name in each.model_fields)})


def fields_in_paths(recorder, tables, walked):
    """Try every likely word in each path that names a field, and keep it with a value that is taken."""
    scum, no_ship, genesys = tables[:3]
    paths = [
        (scum, "Sam", "scum-text", Id("character")),
        (scum, "Sam", "scum-number", Id("character")),
        (scum, "Morgan", "scum-crew-number"),
        (scum, "Morgan", "ship-text"),
        (scum, "Morgan", "ship-system", "engines"),
        (scum, "Morgan", "faction-number", Id("faction")),
        (scum, "Morgan", "star-number", Id("star")),
        (no_ship, "Morgan", "job-plan", Id("job")),
        (no_ship, "Morgan", "job-choose", Id("job")),
        (no_ship, "Morgan", "ship-wizard-decide"),
        (scum, "Ines", "wizard-decide"),
        *(
            (scum, "Morgan", "scum-choose", Id(f"{each}draft"))
            for each in ("", "resistance_", "downtime_", "fortune_", "engagement_")
        ),
        (genesys, "Sam", "genesys-text", Id("character")),
        (genesys, "Sam", "genesys-number", Id("character")),
        (genesys, "Sam", "wizard-decide"),
        (walked, walked.cast["gm"], "genesys-vehicle-number", Id("ship")),
        *((genesys, "Morgan", "genesys-choose", Id(each)) for each in ("draft", "aiming", "gms_draft")),
    ]
    listed = {name for _, _, name, *_ in paths}
    assert listed == {name for name, pattern in PATTERNS.items() if pattern.endswith("<slug:field>/")}
    taken, refused = set(), {}
    for table, who, name, *args in paths:

        def asking(word, value, table=table, who=who, name=name, args=args):
            return request(table, who, post(name, GM, *args, word, data={"value": value}))

        unknown = recorder.refusal(asking("zzz", "1"))
        for word in _words(table.game):
            key = (table.game, name, word)
            if key in taken or recorder.refusal(asking(word, "1")) == unknown.replace("zzz", word):
                continue
            for value in _VALUES:
                refused[key] = recorder.refusal(asking(word, value))
                if not refused[key]:
                    recorder.keep(asking(word, value))
                    taken.add(key)
                    break
    for key in sorted(refused.keys() - taken):
        print(f"Never taken: {' '.join(key)}: {refused[key]}", file=sys.stderr)


def pages(recorder, tables):
    """What each seat can open, without writing anything."""
    everywhere = (
        "party",
        "dashboard",
        "history",
        "notes",
        "sessions",
        "people",
        "settings",
        "safety",
        "wizard",
    )
    own = {"scum": ("ship", "ship-wizard", "factions", "jobs"), "genesys": ("catalogue",)}
    for table in tables:
        campaign = table.campaign
        for who, person in table.people.items():
            wanted = [get(name, GM) for name in (*everywhere, *own[table.game])]
            wanted += [get("session", GM, each.number) for each in campaign.game_sessions.all()]
            wanted += [get("note", GM, each.id) for each in campaign.notes.filter(deleted=False)]
            for each in campaign.characters.order_by("id"):
                if who != "Noor" or each.npc:
                    wanted.append(get("sheet", GM, each.id))
                if each.owner_id == person.seat.id:
                    wanted += [get(name, GM, each.id) for name in ("sheet-edit", "sheet-print")]
            for route in wanted:
                if not recorder.refusal(request(table, who, route)):
                    recorder.keep(request(table, who, route))


def check_that_none_is_missing(cases):
    paths = ((each["method"], each["path"]) for case in cases for each in case["requests"])
    kept = {(method, resolve(re.sub("{draft}", "0", path)).url_name) for method, path in paths}
    listed = {(each.method, each.name) for table in (shared, *TABLES.values()) for each in table.ROUTES}
    listed -= _NEED_AN_UPLOAD
    assert not listed - kept, f"Play until these are answered, or add them to answers.py: {listed - kept}"
