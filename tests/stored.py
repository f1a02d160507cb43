"""Every row in the database, read quickly enough to do after each tap."""

import json
from functools import cache

from django.apps import apps
from django.db import connection, models


@cache
def _reading(model, without):
    fields = [each for each in model._meta.concrete_fields if each.name not in (*without, "version_key")]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(each.column) for each in fields)
    sql = f"SELECT {columns} FROM {quote(model._meta.db_table)} ORDER BY {quote(model._meta.pk.column)}"
    documents = [each.attname for each in fields if isinstance(each, models.JSONField)]
    return sql, [each.attname for each in fields], documents


def stored_rows(wanted=lambda model: True, without=()):
    """By model's label, its rows as dicts, with the fields named in `without` left out, and `version_key`."""
    found = {}
    with connection.cursor() as cursor:
        for model in filter(wanted, apps.get_models()):
            sql, names, documents = _reading(model, without)
            cursor.execute(sql)
            rows = found[model._meta.label] = [
                dict(zip(names, each, strict=True)) for each in cursor.fetchall()
            ]
            for row in rows:
                row.update((name, json.loads(row[name])) for name in documents if row[name] is not None)
    return found
