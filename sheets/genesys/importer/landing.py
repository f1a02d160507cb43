"""Writing a `PortableSheet`'s rows, and the catalogue entries that it needs."""

from collections.abc import Sequence

from campaign.genesys.catalogue import add_entry, edit_entry, keep_unoffered
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from rules.genesys.catalogue import Catalogue
from sheets.characters.models import Character
from sheets.genesys.importer.fitting import Fitted, kind_of
from sheets.genesys.importer.portable import PortableSheet, PortableUse, SheetFields
from sheets.genesys.models import (
    CriticalInjury,
    Item,
    Ongoing,
    Pending,
    Sheet,
    SkillRank,
    Spell,
    TalentRank,
    TimedStatus,
    Use,
    XpEntry,
)
from sheets.genesys.sheet.loadout import stats_of


def stock(change: Change, catalogue: Catalogue, fitted: Fitted) -> None:
    for entry in fitted.new:
        if kind_of(entry) == "ability":
            keep_unoffered(change, "ability", entry)
        else:
            add_entry(change, catalogue, kind_of(entry), entry)
    for talent in fitted.filled_in:
        if change.seat.is_gm:
            edit_entry(change, catalogue, "talent", talent)
        else:
            does = "; ".join(filter(None, (talent.summary, *map(str, talent.effects))))
            change.say(f"The file has {talent.name} as: {does}. A GM can fill it in, in the catalogue")


def write_sheet(character: Character, source: PortableSheet, **more: object) -> Sheet:
    """As in the wizard, the rows are not journalled: undo only marks their character deleted."""
    sheet = Sheet.objects.create(
        character=character, **source.model_dump(mode="json", include=set(SheetFields.model_fields)), **more
    )
    SkillRank.objects.bulk_create(SkillRank(sheet=sheet, **each.model_dump()) for each in source.skills)
    TalentRank.objects.bulk_create(TalentRank(sheet=sheet, **each.model_dump()) for each in source.talents)
    Spell.objects.bulk_create(Spell(sheet=sheet, **each.model_dump(mode="json")) for each in source.spells)
    XpEntry.objects.bulk_create(XpEntry(sheet=sheet, **each.model_dump()) for each in source.ledger)
    items = Item.objects.bulk_create(
        Item(
            sheet=sheet,
            key=each.gear.id,
            **stats_of(each.gear),
            **each.model_dump(mode="json", exclude={"gear"}),
        )
        for each in source.items
    )
    Ongoing.objects.bulk_create(
        Ongoing(
            sheet=sheet,
            by=sheet,
            item=None if each.item is None else items[each.item],
            **each.model_dump(mode="json", exclude={"item"}),
        )
        for each in source.ongoing
    )
    injuries = CriticalInjury.objects.bulk_create(
        CriticalInjury(sheet=sheet, **each.model_dump(mode="json")) for each in source.injuries
    )
    at: dict[int | None, CriticalInjury] = dict(enumerate(injuries))
    TimedStatus.objects.bulk_create(
        TimedStatus(sheet=sheet, injury=at.get(each.injury), **each.model_dump(exclude={"injury"}))
        for each in source.statuses
    )
    Pending.objects.bulk_create(
        Pending(
            campaign=character.campaign,
            sheet=sheet,
            injury=at.get(each.injury),
            **each.model_dump(exclude={"injury"}),
        )
        for each in source.pending
    )
    _write_uses(sheet, source.uses, injuries, items)
    return sheet


def _write_uses(
    sheet: Sheet, uses: Sequence[PortableUse], injuries: Sequence[CriticalInjury], items: Sequence[Item]
) -> None:
    party = party_of(sheet.character.campaign)
    moments = {"encounter": party.encounter, "session": party.session}
    for each in uses:
        what = each.what
        if what == "injury":
            if each.injury is None:
                continue
            what = f"injury:{injuries[each.injury].id}"
        elif each.item is not None:
            what = what.replace(f"item:{each.item}", f"item:{items[each.item].id}", 1)
        moment = moments.get(each.period, party.day)
        Use.objects.create(
            sheet=sheet, what=what, moment=moment, **each.model_dump(exclude={"what", "injury"})
        )
