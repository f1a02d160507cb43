"""Two servers that share a database and nothing else."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.campaign.live.remote import Browser
from tests.postgres.databases import database_for
from tests.server import Server


def host(folder, *options, **more):
    folder.mkdir()
    return Server(folder, *options, **more)


@contextmanager
def two_hosts(folder, url=None, **options):
    """They start at the same moment on an empty database, so both go to set it up."""
    hosts = [host(folder / name, postgres=url or database_for(folder), **options) for name in "ab"]
    with ExitStack() as running:
        with ThreadPoolExecutor() as pool:
            list(pool.map(running.enter_context, hosts))
        yield hosts


def at(server, browser):
    """The same browser, sent to another server."""
    tab = Browser(server, browser.closing)
    tab.http.cookies, tab.campaign_id = browser.http.cookies, browser.campaign_id
    return tab
