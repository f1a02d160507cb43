"""Two servers that share a database and nothing else."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.campaign.live.remote import Browser
from tests.postgres.databases import database_for
from tests.server import ROOT, Server

# A heartbeat redraws too, and would hide a notice that never came.
NO_HEARTBEATS = """
import os, sys
sys.path.insert(0, {root!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
import django
django.setup()
from campaign.live import hub
from campaign.server import relay
from campaign.site import cli
hub.HEARTBEAT_SECONDS = 3600
{also}
cli.main()
"""


def host(folder, *options, **more):
    folder.mkdir()
    return Server(folder, *options, **more)


@contextmanager
def two_hosts(folder, url=None, also="", env=None):
    """They start at the same moment on an empty database, so both go to set it up."""
    command = (sys.executable, "-c", NO_HEARTBEATS.format(root=str(ROOT), also=also))
    hosts = [
        host(folder / name, postgres=url or database_for(folder), command=command, env=env) for name in "ab"
    ]
    with ExitStack() as running:
        with ThreadPoolExecutor() as pool:
            list(pool.map(running.enter_context, hosts))
        yield hosts


def at(server, browser):
    """The same browser, sent to another server."""
    tab = Browser(server, browser.closing)
    tab.http.cookies, tab.campaign_id = browser.http.cookies, browser.campaign_id
    return tab
