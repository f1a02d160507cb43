"""The secret key, which is kept in the database so that every host signs with the same one.

Its table is no model's. It has the same name and shape as the one in a backup.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

from campaign.storage.database_files import KEY_TABLE


def read_key(database: BaseDatabaseWrapper) -> str:
    if KEY_TABLE not in database.introspection.table_names():
        return ""
    with database.cursor() as cursor:
        cursor.execute(f"SELECT secret FROM {KEY_TABLE}")
        return str((cursor.fetchone() or [""])[0])


def write_key(database: BaseDatabaseWrapper, key: str) -> None:
    with database.cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} (secret text NOT NULL)")
        cursor.execute(f"DELETE FROM {KEY_TABLE}")
        cursor.execute(f"INSERT INTO {KEY_TABLE} VALUES (%s)", [key])
