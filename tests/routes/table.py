"""Every route, and a campaign in which to try them."""

import copy
import pkgutil
from importlib import import_module

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaign.accounts.actions import create_campaign, join
from campaign.people.models import GAMES, Campaign, User
from tests.cast import Person
from tests.routes import games, shared
from tests.routes.route import Id, Made

TABLES = {
    each.name: import_module(f"{games.__name__}.{each.name}") for each in pkgutil.iter_modules(games.__path__)
}
ROUTES = [(game, route) for game, table in TABLES.items() for route in (*shared.ROUTES, *table.ROUTES)]


def patterns(resolver, prefix=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield each.name, prefix + str(each.pattern)


PATTERNS = dict(patterns(get_resolver()))


def at_a_table(route):
    return "<int:campaign_id>" in PATTERNS[route.name]


def walking(wanted=lambda route: True):
    chosen = [(game, route) for game, route in ROUTES if wanted(route)]
    ids = [f"{game}-{route.method}-{route.name}" for game, route in chosen]
    return pytest.mark.parametrize(("game", "route"), chosen, ids=ids)


class Table:
    """A campaign in which every route has something to act on."""

    def __init__(self, game, gm_name):
        user = User(username=gm_name)
        user.set_password("a long way round")
        user.save()
        gm = Person(create_campaign("A table", GAMES[game], gm_name, user))
        owner, other = (Person(join(gm.campaign, name)) for name in ("Sam", "Priya"))
        self.id, self.gm = gm.campaign.id, gm
        self.made = TABLES[game].set_up(gm, owner, other)
        self.made |= shared.set_up(gm, owner, self.made["character"], TABLES[game].call_on)
        self.clients = {"gm": gm.client, "owner": owner.client, "other": other.client, "visitor": Client()}

    def fill_in(self, value):
        value = self.made[value.name] if isinstance(value, Id | Made) else value
        return value() if callable(value) else value

    def version(self):
        return Campaign.objects.get(id=self.id).version

    def ask(self, who, route, campaign_id=None, then=lambda response: None, **headers):
        """Make a request and take it back, having checked that a refusal moved nothing.

        `then` is called with the response while the request still stands.
        """
        args = [self.id if campaign_id is None else campaign_id] * at_a_table(route)
        path = reverse(route.name, args=[*args, *map(self.fill_in, route.args)])
        data = {name: self.fill_in(value) for name, value in route.data.items()}
        client = self.clients[who]
        cookies, version = copy.deepcopy(client.cookies), self.version()
        with transaction.atomic():
            route.given(self.id)
            send = getattr(client, route.method.lower())
            response = send(path, data, headers={"HX-Request": "true", **headers})
            if response.status_code >= 400 or route.method == "GET":
                assert self.version() == version
            then(response)
            transaction.set_rollback(True)
        client.cookies = cookies
        return response
