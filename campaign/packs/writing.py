"""Packs as files: a campaign's own content, a copy that it holds, and the schema of them all."""

import json
from functools import reduce
from operator import or_
from typing import Any, Literal

from pydantic import Field, TypeAdapter, create_model

from campaign.inputs import limits
from campaign.packs.checking import checked
from campaign.packs.models import PackCopy
from campaign.people.models import GAMES, Campaign
from rules.packs import FORMAT, VERSION, Data, Pack, PackEntry, PackFormat, id_for
from rules.refusal import Refused
from rules.values import Frozen


def as_file(pack: Pack) -> bytes:
    return json.dumps(pack.document(), ensure_ascii=False, separators=(",", ":")).encode()


def as_readable_file(pack: Pack) -> bytes:
    """Laid out for a person, unless that would take it past what can be uploaded."""
    laid_out = json.dumps(pack.document(), ensure_ascii=False, indent=1).encode()
    return laid_out if len(laid_out) <= limits.FILE_BYTES else as_file(pack)


def pack_of(copy: PackCopy) -> Pack:
    """Checked again, since a database may not keep the order of an entry's fields."""
    entries = [PackEntry(each.kind, each.data, each.offered) for each in copy.entries.all()]
    game = copy.campaign.game
    return checked(Pack(game.id, copy.key, copy.name, copy.author, copy.revision, entries), game.packs.format)


def own_pack(campaign: Campaign, name: str, author: str) -> Pack:
    """What the table has written, with whatever that needs from its packs."""
    if campaign.packs.filter(active=True, key=id_for(name)).exists():
        raise Refused(
            f"This campaign has a pack called {name}, whose entries this one would lack. Choose another name."
        )
    packs = campaign.game.packs
    format_, catalogue = packs.format, packs.catalogue(campaign)
    own = {
        (each.kind, each.id): each.entry for each in packs.own_entries(campaign) if each.offered is not False
    }
    if not own:
        raise Refused("This campaign has no content of its own yet.")

    def data_of(kind: str, key: str) -> Data | None:
        entry = own.get((kind, key)) or (
            None if format_.is_shipped(kind, key) else catalogue.written(kind, key)
        )
        return format_.written(entry) if entry else None

    needed = sorted(format_.with_needs(own, data_of) - set(own))
    entries = [
        PackEntry(
            kind,
            data,
            (kind, key) in own or catalogue.offers(kind, key),
            format_.kinds[kind].one.capitalize(),
        )
        for kind, key in (*own, *needed)
        if (data := data_of(kind, key))
    ]
    return checked(
        Pack(campaign.game_id, id_for(name), name, author, str(campaign.version), entries), format_
    )


def _file_model(format_: PackFormat) -> type[Frozen]:
    lists: dict[str, Any] = {}
    for kind, about in format_.kinds.items():
        title = f"{format_.game.capitalize()}{kind.capitalize()}Entry"
        lists[kind] = (list[create_model(title, __base__=about.model, offered=(bool, True))], [])  # type: ignore[misc]
    constants = {"format": FORMAT, "version": VERSION, "game": format_.game}
    heading: dict[str, Any] = {name: (Literal[value], ...) for name, value in constants.items()}
    return create_model(
        f"{format_.game.capitalize()}Pack",
        __base__=Frozen,
        schema_address=(str, Field("", alias="$schema")),
        **heading,
        id=(str, ""),
        name=(str, ...),
        author=(str, ""),
        revision=(str | int, ""),
        entries=(create_model(f"{format_.game.capitalize()}Entries", __base__=Frozen, **lists), ...),
    )


def schema() -> Data:
    """Of the models that check a pack. An id that is left out is made from the name."""
    models: list[Any] = [_file_model(GAMES[each].packs.format) for each in sorted(GAMES)]
    made = TypeAdapter[Any](reduce(or_, models)).json_schema()
    for each in made["$defs"].values():
        each.pop("description", None)  # a docstring, for whoever reads the code
        if "required" in each:
            each["required"] = [name for name in each["required"] if name != "id"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Tableside pack", **made}
