"""Readying the data folder: the secret key and the database."""

import sqlite3

from django.conf import settings
from django.db import DatabaseError, connection

from campaign.site import folder
from campaign.site.upgrades import upgrade
from rules.refusal import Refused


def prepare_data() -> None:
    """Afterwards the folder counts as in use, so no restore can happen under this process."""
    try:
        folder.make_folder()
        if not settings.SECRET_KEY_FILE.exists():
            folder.write_key(settings.SECRET_KEY)
    except OSError as error:
        raise Refused(
            f"Cannot keep data in {settings.DATA_DIR}: {error.strerror}. "
            "Choose another folder with TABLESIDE_DATA_DIR."
        ) from None
    try:
        upgrade()
        folder.share()
    except (DatabaseError, sqlite3.Error) as error:
        raise Refused(f"The database {connection.settings_dict['NAME']} cannot be used: {error}") from None
