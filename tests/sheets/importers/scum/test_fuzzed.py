"""Whatever is done to a file's values, it is refused or it lands and its page draws."""

import copy
import random

import pytest
from django.db import transaction

from campaign.inputs.loose import LooseJson
from rules.refusal import Refused
from sheets.scum.importer import IMPORTER
from tests.sheets.importers.scum.actors import character, land, ship
from tests.sheets.importers.scum.veteran import veteran

ODD = (
    *(None, True, False, -1, 0, 1, 3, 4, 99, 2**63, 10**400, 1.5, 1e308, float("nan"), float("inf")),
    *("", " ", "7", "-3", "²", "three", "a\0b", "\ud800", "🚀", "(Me) ", "<b id=x>", "x" * 3000, "ability"),
    *([], [None], [[2]], ["a", "b"], {}, {"value": {"value": 2}}, {"\ud800": 1}, {"\0": True}),
)
RUNS, DRAWN = 250, 10


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def _mutated(document, chance, most):
    for _ in range(chance.randint(1, most)):
        holder, key = chance.choice(list(_places(document)))
        if chance.random() < 0.15:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD))
    return document


def _foundry(document):
    return IMPORTER.read(LooseJson(document), None) or []


def _own(document):
    return [IMPORTER.read_own(document, "Vex", None)]


@pytest.mark.parametrize(
    ("fixture", "reader", "most"), [(character, _foundry, 12), (ship, _foundry, 12), (veteran, _own, 2)]
)
def test_a_mutated_file_is_refused_or_lands_and_draws(gm, fixture, reader, most):
    importables = []
    for seed in range(RUNS):
        try:
            importables += reader(_mutated(fixture(), random.Random(seed), most))
        except Refused as refusal:
            assert str(refusal).encode().endswith(b"."), seed  # noqa: PT017
    assert len(importables) >= DRAWN
    for importable in importables:
        shown = "".join((importable.name, *importable.warnings, *(text for _, text in importable.facts())))
        assert b"\0" not in shown.encode()
        assert all(0 <= each <= 6 for each in importable.report()["ratings"].values())
    for importable in importables[:DRAWN]:
        with transaction.atomic():
            made = land(importable, gm)
            assert gm.sees("sheet", made.id) if made else gm.sees("ship")
            if made:
                assert (
                    IMPORTER.read_own(IMPORTER.export(made), made.name, None).report() == importable.report()
                )
            transaction.set_rollback(True)
