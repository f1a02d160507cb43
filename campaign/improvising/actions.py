import secrets
from collections.abc import Sequence
from typing import Any, cast

from campaign.improvising.lookup import tables_in
from campaign.inputs import limits, markdown
from campaign.journal.change import Change
from campaign.notes.actions import add_note
from campaign.notes.models import Note
from campaign.packs import own_entries
from campaign.packs.models import OwnEntry
from campaign.people import access
from rules.packs import id_for
from rules.random_tables import TABLE, RandomTable
from rules.refusal import Refused

_SECRET = ("want", "twist")

Results = Sequence[tuple[str, str]]
"""A label, which may be blank, and a result for each part of a table."""


def show(change: Change, name: str, results: Results, audience: str = access.EVERYONE) -> None:
    title = f"{change.seat.name}'s draw from {name}"
    change.show("table", {"title": title, "name": name, "results": results})
    change.keep_to(audience)


def name_for(results: Results) -> str:
    """The part that is labelled Name, or else the first that is no secret."""
    told = [(id_for(label), each) for label, each in results if id_for(label) not in _SECRET]
    return dict(told).get("name", told[0][1] if told else "Unnamed")[: limits.NAME]


def keep_as_note(change: Change, table: RandomTable, results: Results) -> None:
    """What a person wants, or a job's twist, goes among the secrets, in case the note is revealed."""
    name, texts = name_for(results), dict[bool, list[str]]()
    for label, result in results:
        if result != name:
            line = (f"**{markdown.escaped(label)}:** " if label else "") + markdown.escaped(result)
            texts.setdefault(id_for(label) in _SECRET, []).append(line)
    kind = table.makes if table.makes in Note.Kind.values else Note.Kind.OTHER
    add_note(change, name, kind, *("\n".join(texts.get(secret, ())) for secret in (False, True)))


def _model(change: Change) -> type[OwnEntry]:
    return cast(type[OwnEntry], change.campaign.game.packs.own_model)


def _check_name(change: Change, name: str) -> None:
    for other in tables_in(change.campaign):
        if other.name.casefold() == name.casefold():
            raise Refused(f"There is already a table called {other.name}.")


def add(change: Change, name: str, **values: Any) -> None:
    _check_name(change, name)
    table = RandomTable(id=id_for(f"{name} {secrets.token_hex(3)}"), name=name, **values)
    change.update(own_entries.keep_unoffered(change, _model(change), TABLE, table), offered=True)
    change.say(f"New random table: {name}", audience=access.GMS)


def edit(change: Change, was: RandomTable, **values: Any) -> None:
    table = RandomTable.model_validate(dict(was) | values)
    if table.name.casefold() != was.name.casefold():
        _check_name(change, table.name)
    if table != was:
        data = change.campaign.game.packs.format.written(table)
        own_entries.amend(change, _model(change), TABLE, table, data=data)
        change.say(f"The random table {table.name} is edited", audience=access.GMS)


def set_offered(change: Change, table: RandomTable, *, offered: bool) -> None:
    own_entries.set_offered(change, _model(change), TABLE, table, offered=offered, audience=access.GMS)


def restore(change: Change, table: RandomTable) -> None:
    catalogue = change.campaign.game.packs.catalogue(change.campaign)
    own_entries.restore(change, _model(change), catalogue, TABLE, table, access.GMS)
