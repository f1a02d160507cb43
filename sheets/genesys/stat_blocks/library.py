"""Between the GM's library and the copies that fight."""

from django.db.models import QuerySet

from campaign.genesys import catalogue as entries
from campaign.genesys.block_lists import new_id
from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import Change
from rules.genesys.adversary import Adversary
from rules.genesys.naming import unused_name
from rules.genesys.stat_blocks import with_one_list
from rules.refusal import Refused
from sheets.genesys.models import Encounter, Fighter, Sheet
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.stat_blocks.sheets import block_of

MOST_MET = 30
_THE_ENTRYS_OWN = ("id", "name", "text", "settings", "magic", "page", "conjurable", "ownable")


def add_as_new(change: Change, entry: Adversary, picture: bytes | None = None) -> Adversary:
    """Under a name that is free."""
    catalogue = catalogue_of(change.campaign)
    name = unused_name(entry.name, [each.name for each in catalogue.offered(Adversary)])
    entry = entry.model_copy(update={"id": new_id(), "name": name})
    entries.add_entry(change, catalogue, "adversary", entry)
    if picture:
        entries.set_picture(change, entry, picture)
    return entry


def _as_played(entry: Adversary) -> object:
    """A sheet's items do not keep where the catalogue files them."""
    return entry.model_dump(exclude={"kit": {"__all__": {"gear": {"page", "settings", "magic"}}}})


def save_back(change: Change, sheet: Sheet, *, as_new: bool) -> None:
    """A copy's wounds stay with the copy."""
    catalogue, block = catalogue_of(change.campaign), block_of(sheet)
    portrait, origin = sheet.character.portrait, catalogue.find(Adversary, sheet.origin)
    picture = bytes(portrait.webp) if portrait else None
    if as_new or origin is None:
        change.update(sheet, origin=add_as_new(change, block, picture).id)
        return
    own = {name: getattr(origin, name) for name in _THE_ENTRYS_OWN}
    saved = block.model_copy(update=own | {"summary": block.summary or origin.summary})
    new_picture = picture not in (None, entries.picture_of(change.campaign, origin.id))
    if _as_played(saved) == _as_played(with_one_list(origin, catalogue)) and not new_picture:
        raise Refused(f"{sheet.name} is just as the library has {origin.name}.")
    entries.edit_entry(change, catalogue, "adversary", saved)
    if new_picture:
        entries.set_picture(change, origin, picture)


def _in_begun_encounters(campaign_id: int) -> QuerySet[Fighter]:
    """Release 0.1 did not note which were opened, but one that was discarded had no round and no wound."""
    fighters = Fighter.objects.filter(encounter__campaign=campaign_id, present=True)
    return fighters.exclude(encounter__state=Encounter.State.PREPARED).exclude(
        encounter__state=Encounter.State.ENDED, encounter__opened=False, encounter__round=0, sheet__wounds=0
    )


def has_been_met(sheet: Sheet) -> bool:
    return _in_begun_encounters(sheet.character.campaign_id).filter(sheet=sheet).exists()


def _met(encounter: Encounter) -> QuerySet[Fighter]:
    here = encounter.fighters.filter(present=True).values("sheet")
    return (
        _in_begun_encounters(encounter.campaign_id)
        .filter(
            sheet__character__npc=True,
            sheet__character__deleted=False,
            sheet__character__status="active",
            sheet__friendly=False,
        )
        .exclude(sheet__in=here)
    )


def met_before(encounter: Encounter) -> list[Sheet]:
    """The newest of those who could come to it as they are. Nemeses and vehicles are first."""
    fighters = (
        _met(encounter).exclude(sheet__kind="minion").select_related("sheet__character").order_by("-id")
    )
    first, rest = fighters.exclude(sheet__kind="rival"), fighters.filter(sheet__kind="rival")
    sheets = dict.fromkeys(each.sheet for each in (*first[: 3 * MOST_MET], *rest[: 3 * MOST_MET]))
    return [each for each in sheets if not hero_of(each).defeated][:MOST_MET]
