"""Files that are spelt otherwise, and files with values swapped at random."""

import json
import random

import pytest

from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from rules.refusal import Refused
from sheets.genesys.importer import IMPORTER
from tests.sheets.importers.genesys.files import (
    emporium,
    foundry,
    land,
    nemesis,
    read,
    sheet_of,
    thing,
    warned,
)

FILES = [emporium, foundry, nemesis]
ODD = [
    *(None, True, 0, -1, 1, 7, 2.5, 10**30, -(10**30), float("inf"), [], {}, [[1]], {"rank": {}}, ["x"]),
    *(
        "",
        " ",
        "3",
        "+",
        "!!",
        "\0",
        "\ud800",
        "🎲",
        "<b>x",
        "x" * 3_000,
        "brawn",
        "minion",
        "weapon",
        "Pierc",
    ),
]
ROUNDS = 60


def respelt(value, spell):
    if isinstance(value, dict):
        return {spell(key): respelt(each, spell) for key, each in value.items()}
    if isinstance(value, list):
        return [respelt(each, spell) for each in value]
    return spell(str(value))


def places(value):
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def mutated(document, chance, times):
    document = json.loads(json.dumps(document))
    for _ in range(times):
        holder, key = chance.choice(list(places(document)) or [({"": 0}, "")])
        odd, how = json.loads(json.dumps(chance.choice(ODD))), chance.random()
        if how < 0.15:
            del holder[key]
        elif how < 0.3 and isinstance(holder, dict):
            holder[str(odd)] = holder.pop(key)
        else:
            holder[key] = odd
    return document


def lands_and_draws(gm, importable):
    json.dumps([importable.report(), importable.facts(), importable.warnings], ensure_ascii=False).encode()
    if character := land(gm, importable):
        gm.sees("sheet", character.id)
        IMPORTER.read_own(IMPORTER.export(character), character.name, gm.campaign)
        character.deleted = True
        character.save()


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
def test_letter_case_and_numbers_as_strings_change_nothing(file, spell):
    assert str(read(respelt(file(), spell)).report()).lower() == str(read(file()).report()).lower()


def test_lists_are_cut_to_the_limit(sam):
    importable = read(foundry() | {"items": [thing("gear", "Rope")] * (limits.LIST + 1)}, sam)
    assert warned(importable, "first 200 items")
    assert sheet_of(land(sam, importable)).items.count() == limits.LIST


@pytest.mark.parametrize("file", FILES)
def test_another_tools_file_lands_whatever_its_values(gm, file):
    chance, landed = random.Random(file.__name__), 0
    for number in range(ROUNDS):
        try:
            importables = IMPORTER.read(LooseJson(mutated(file(), chance, 8)), gm.campaign) or []
        except Refused as refusal:
            assert "Only a character" in str(refusal)  # noqa: PT017
            continue
        for importable in importables if number % 4 == 0 else ():
            lands_and_draws(gm, importable)
            landed += 1
    assert landed >= ROUNDS // 8
    for kind in ("skill", "talent", "weapon", "armor", "gear", "adversary"):
        gm.sees("catalogue", kind=kind)


def test_our_own_form_lands_or_is_refused(gm, elsewhere):
    sheet, chance = IMPORTER.export(land(gm, read(foundry(), gm))), random.Random(1)
    refused = 0
    for _ in range(ROUNDS):
        try:
            importable = IMPORTER.read_own(mutated(sheet, chance, 1), "Bo", elsewhere.campaign)
        except Refused:
            refused += 1
        else:
            lands_and_draws(elsewhere, importable)
    assert 5 <= refused <= ROUNDS - 5, "the fuzzing should reach both outcomes"
