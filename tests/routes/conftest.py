import pytest
from django.db import transaction

from tests.routes.table import TABLES, Table


@pytest.fixture(scope="package")
def tables(django_db_setup, django_db_blocker):
    """For each game, a table and the stranger's. They are made once, since every request is taken back."""
    with django_db_blocker.unblock(), transaction.atomic():
        made = {game: (Table(game, f"Morgan {game}"), Table(game, f"Ash {game}")) for game in TABLES}
        for ours, theirs in made.values():
            ours.clients["stranger"] = theirs.clients["gm"]
        yield made
        transaction.set_rollback(True)
