"""Sending a recorded request. The release's recorder and today's tests both send through here."""

import random
import re
from contextlib import contextmanager
from unittest import mock

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.utils.datastructures import MultiValueDict

from tests.routes.table import ROUTES

_DRAFTS = {"scum": "scum_sheets.draft", "genesys": "genesys_sheets.draft"}


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def seeded_dice(seed):
    faces = random.Random(seed)
    return mock.patch("rules.dice.SystemDice.roll", side_effect=lambda sides: faces.randint(1, sides))


def browser_with(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


@contextmanager
def _names_asked_for():
    """The names that are looked up in any form or query, whether or not they were sent."""
    asked = set()

    def noting(method):
        original = getattr(MultiValueDict, method)

        def look_up(self, name, *rest, **options):
            if isinstance(self, QueryDict):  # the URL resolver keeps its names in a MultiValueDict too
                asked.add(name)
            return original(self, name, *rest, **options)

        return mock.patch.object(MultiValueDict, method, look_up)

    with noting("__getitem__"), noting("getlist"), noting("__contains__"):
        yield asked


class Replay:
    """A run of requests from the kept browsers.

    A request is `who`, `method`, `path`, and perhaps `data` and `files`. `{draft}` in a path stands for the
    newest draft, and `{token}` in a field for the token in the last answer. `given` names a game, a route of
    `tests/routes` and a campaign, which is first put into the state that the route needs.
    """

    def __init__(self, folder, cookies):
        self.folder, self.last = folder, None
        self.browsers = {who: browser_with(jar) for who, jar in cookies.items()} | {"visitor": Client()}

    def send(self, request):
        """Gives the answer, and the names of the fields that the server looked for."""
        path, data = request["path"], dict(request.get("data", {}))
        if "given" in request:
            game, name, campaign_id = request["given"]
            next(each for of, each in ROUTES if (of, each.name) == (game, name)).given(campaign_id)
        if "{draft}" in path:
            drafts = apps.get_model(_DRAFTS[path.split("/")[3]]).objects
            path = path.format(draft=drafts.latest("id").id)
        if data.get("token") == "{token}":
            data["token"] = re.search(r'name="token" value="(\w+)"', self.last.text)[1]
        for field, name in request.get("files", {}).items():
            data[field] = SimpleUploadedFile(name, (self.folder / name).read_bytes())
        send = getattr(self.browsers[request["who"]], request["method"].lower())
        with _names_asked_for() as asked:
            self.last = send(path, data, headers={"HX-Request": "true"})
        return self.last, asked
