"""Adding entries and changing them. Sheets that hold one follow."""

from typing import Any

from pydantic import ValidationError

from campaign.journal.change import Change
from campaign.packs import own_entries
from campaign.packs.checking import problem_in
from campaign.people import access
from campaign.scum.catalogue import catalogue_of
from campaign.scum.models import CatalogueEntry
from rules.packs import Data
from rules.refusal import Refused
from rules.scum.catalogue import Catalogue
from rules.scum.content import MOST_PARTS
from rules.scum.packs import FORMAT
from rules.values import Named


def _checked(catalogue: Catalogue, kind: str, data: Data) -> Named:
    try:
        entry = FORMAT.read(kind, data)
    except ValidationError as error:
        raise Refused(f"That cannot be saved: {problem_in(error)}.") from None
    if entry.name != catalogue.name_of(kind, entry.id):
        for other in catalogue.listed(kind):
            if other.id != entry.id and other.name.casefold() == entry.name.casefold():
                raise Refused(f"The catalogue already has {other.name}.")
    return entry


def _audience(catalogue: Catalogue, kind: str, entry: Named) -> str:
    return access.EVERYONE if catalogue.offers(kind, entry.id) else access.GMS


def add(change: Change, kind: str, data: Data) -> Named:
    """A copy's parts get ids of their own."""
    own = FORMAT.relinked(kind, data, lambda _, key: key, lambda _, key: key)
    entry = _checked(catalogue_of(change.campaign), kind, own)
    change.update(own_entries.keep_unoffered(change, CatalogueEntry, kind, entry), offered=True)
    change.say(f"New in the catalogue: {entry.name}")
    return entry


def edit(change: Change, kind: str, data: Data, what: str = "") -> None:
    before = catalogue_of(change.campaign)
    entry = _checked(before, kind, data)
    if entry != before.written(kind, entry.id):
        own_entries.amend(change, CatalogueEntry, kind, entry, data=FORMAT.written(entry))
        line = f"Changed in the catalogue: {entry.name}" + (f" ({what})" if what else "")
        change.say(line, audience=_audience(before, kind, entry))
        change.campaign.game.packs.follow(change, before)


def save_part(change: Change, kind: str, entry: Any, field: str, part: Data) -> None:
    data = entry.model_dump(mode="json")
    if field == "starting":
        data[field] = part
    else:
        data[field] = list(({each["id"]: each for each in data[field]} | {part["id"]: part}).values())
        if len(data[field]) > MOST_PARTS:
            raise Refused(f"{entry.name} has {MOST_PARTS} of those, which is the limit.")
    siblings = (
        data["items"] if field == "items" else [data.get("starting"), *data.get("abilities", data.get(field))]
    )
    if sum(each["name"].casefold() == part["name"].casefold() for each in siblings if each) > 1:
        raise Refused(f"{entry.name} already has {part['name']}.")
    edit(change, kind, data, part["name"])


def remove_part(change: Change, kind: str, entry: Any, field: str, part: Named) -> None:
    if field == "starting":
        raise Refused("A playbook needs its starting ability. Change it instead.")
    data = entry.model_dump(mode="json")
    data[field] = [each for each in data[field] if each["id"] != part.id]
    if "starts_with" in data:
        data["starts_with"] = [each for each in data["starts_with"] if each != part.id]
    edit(change, kind, data, f"without {part.name}")


def set_offered(change: Change, kind: str, entry: Named, *, offered: bool) -> None:
    own_entries.set_offered(change, CatalogueEntry, kind, entry, offered=offered, audience=access.EVERYONE)


def restore(change: Change, kind: str, entry: Named) -> None:
    before = catalogue_of(change.campaign)
    own_entries.restore(change, CatalogueEntry, before, kind, entry, _audience(before, kind, entry))
    change.campaign.game.packs.follow(change, before)
