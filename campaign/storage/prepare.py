"""Readying the data folder, the secret key and the database."""

import sqlite3

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from campaign.storage import folder
from campaign.storage.database_files import live_name
from campaign.storage.postgres.key import read_key, write_key
from campaign.storage.upgrades import check_release, upgrade
from rules.refusal import Refused


def prepare_data() -> None:
    """Afterwards the site counts as in use, so no restore can happen under this process."""
    on_postgres = connection.vendor == "postgresql"
    try:
        folder.make_folder()
        if not on_postgres and not settings.SECRET_KEY_FILE.exists():
            folder.write_key(settings.SECRET_KEY)
    except OSError as error:
        raise Refused(
            f"Cannot keep data in {settings.DATA_DIR}: {error.strerror}. "
            "Choose another folder with TABLESIDE_DATA_DIR."
        ) from None
    try:
        if on_postgres:
            _prepare_postgres()
        else:
            upgrade()
            folder.share()
    except (DatabaseError, sqlite3.Error) as error:
        raise Refused(f"{live_name()} cannot be used: {error}") from None


def _prepare_postgres() -> None:
    """The folder's key is left alone, as it may belong to a SQLite site beside it."""
    from campaign.storage.postgres import locks

    with transaction.atomic():
        locks.take_turn()
        upgrade()
        if not read_key(connection):
            write_key(connection, settings.SECRET_KEY)
    with connection.wrap_database_errors:
        locks.share()
    check_release()  # another host may have had its turn in between
    settings.SECRET_KEY = read_key(connection)
    connection.close()
