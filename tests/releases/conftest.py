from contextlib import contextmanager
from datetime import timedelta

import environ
import pytest
from django.conf import global_settings
from django.contrib.sessions.models import Session
from django.db import connections
from django.db.utils import ConnectionHandler
from django.utils import timezone

from campaign.storage.databases import database_settings
from campaign.storage.postgres.key import read_key
from tests.releases.kept import PLAYED, run, unpack
from tests.releases.replay import taken_back
from tests.server import Server


@contextmanager
def _as_default(database):
    usual, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = usual


@pytest.fixture(scope="session")
def restored(tmp_path_factory, django_db_blocker):
    """By release, a connection to its backup as the real commands restore and upgrade it, and its key."""
    sites = {}
    for release in PLAYED:
        server = Server(tmp_path_factory.mktemp("restored"))
        run(server, "restore", unpack(release.folder / "backup.gz", server.folder / "backup"))
        run(server, "migrate")
        env = environ.Env()
        env.ENVIRON = server.env
        options = database_settings(env, server.data_dir)
        options["OPTIONS"].pop("pool", None)
        database = ConnectionHandler({"default": options})["default"]
        with django_db_blocker.unblock():
            key = read_key(database) or (server.data_dir / "secret-key").read_text()
        sites[release] = database, key
    yield sites
    for database, _ in sites.values():
        database.close()


@pytest.fixture
def site(release, restored, settings, django_db_blocker):
    """The release's site in place of the test database, for one test whose changes are taken back."""
    database, settings.SECRET_KEY = restored[release]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with django_db_blocker.unblock(), _as_default(database), taken_back():
        Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
        yield release.site
