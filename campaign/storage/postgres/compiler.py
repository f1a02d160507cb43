"""Django's JSON lookups are written for `jsonb`, so a `json` column is read as that inside one."""

from typing import Any

from django.db.backends.postgresql import compiler
from django.db.models import JSONField, Lookup
from django.db.models.expressions import Col
from django.db.models.lookups import IsNull


class SQLCompiler(compiler.SQLCompiler):
    _comparing = False

    def compile(self, node: Any) -> Any:
        outside = self._comparing
        if isinstance(node, Lookup):
            self._comparing = type(node) is not IsNull
        try:
            sql, params = super().compile(node)
        finally:
            self._comparing = outside
        is_json = isinstance(node, Col) and isinstance(node.target, JSONField)
        return f"{sql}::jsonb" if is_json and outside else sql, params


class SQLInsertCompiler(SQLCompiler, compiler.SQLInsertCompiler):
    pass


class SQLUpdateCompiler(SQLCompiler, compiler.SQLUpdateCompiler):
    pass


class SQLDeleteCompiler(SQLCompiler, compiler.SQLDeleteCompiler):
    pass


class SQLAggregateCompiler(SQLCompiler, compiler.SQLAggregateCompiler):
    pass
