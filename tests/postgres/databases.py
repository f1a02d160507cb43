"""Databases of their own for the sites that tests start, when the suite runs on PostgreSQL."""

import atexit
import os
import secrets
from functools import cache
from urllib.parse import urlsplit

import psycopg

VARIABLE = "TABLESIDE_TEST_POSTGRES"
POSTGRES = os.environ.get(VARIABLE, "")


def connect(url):
    return psycopg.connect(url, autocommit=True)


def new_database(cluster_url, options=""):
    name = f"tableside_test_{secrets.token_hex(6)}"
    with connect(cluster_url) as cluster:
        cluster.execute(f"CREATE DATABASE {name} {options}")
    return urlsplit(cluster_url)._replace(path=f"/{name}").geturl()


@cache
def database_for(folder, options=""):
    """Sites in one folder share a database, as they would share its SQLite file."""
    url = new_database(POSTGRES, options)
    atexit.register(_drop, url)
    return url


def copy_into(url, source):
    """Make an empty database a copy of another, which nothing is connected to."""
    name, template = (urlsplit(each).path[1:] for each in (url, source))
    if not query(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"):
        _drop(url)
        with connect(POSTGRES) as cluster:
            cluster.execute(f"CREATE DATABASE {name} TEMPLATE {template}")


def _drop(url):
    with connect(POSTGRES) as cluster:
        cluster.execute(f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")


def query(url, sql, values=()):
    """Takes SQLite's placeholders."""
    with connect(url) as database:
        cursor = database.execute(sql.replace("%", "%%").replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []
