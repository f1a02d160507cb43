"""What play guarantees at a Genesys table. Undo, Redo and Amend are held to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.guarantees import Breach
from campaign.people.models import Campaign, Journalled
from campaign.state.reading import list_of
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import Talent
from rules.genesys.growth import TIERS, tier_of
from rules.genesys.hero import HANDS
from rules.genesys.vehicles import Station
from sheets.genesys.models import Attack, Check, Sheet
from sheets.genesys.sheet.lookup import aboard, all_places, party_sheets, vehicle_of


def breaches(campaign: Campaign) -> Iterator[Breach]:
    catalogue, party = catalogue_of(campaign), party_sheets(campaign)
    for sheet in party:
        yield from _xp_is_conserved(sheet)
        yield from _talents_are_held_once(sheet, catalogue)
        yield from _the_pyramid_stands(sheet, catalogue)
        yield from _talents_have_what_they_need(sheet, catalogue)
        yield from _two_hands(sheet)
    yield from _everyone_aboard_has_a_place(campaign)
    yield from _attacks_end_with_their_encounter(campaign)
    yield from _attacks_can_pay(campaign)
    yield from _effects_end_with_their_encounter(campaign)


def _xp_is_conserved(sheet: Sheet) -> Iterator[Breach]:
    booked = sum(each.amount for each in list_of(sheet, "ledger"))
    if booked != sheet.xp:
        reason = f"{sheet.name} would have {sheet.xp} XP, and a ledger that adds up to {booked}."
        yield Breach(("xp", sheet.pk), reason, [(sheet, ["xp"])], abs(booked - sheet.xp))


def _talents_are_held_once(sheet: Sheet, catalogue: Catalogue) -> Iterator[Breach]:
    for key, held in Counter(row.key for row in list_of(sheet, "talents")).items():
        talent = catalogue.get(Talent, key)
        if held > 1 and not talent.ranked:
            rows = [(row, ()) for row in list_of(sheet, "talents") if row.key == key]
            yield Breach(
                ("twice", sheet.pk, key), f"{sheet.name} would have {talent.name} twice.", rows, held
            )


def _the_pyramid_stands(sheet: Sheet, catalogue: Catalogue) -> Iterator[Breach]:
    ranks, tiers = Counter[str](), defaultdict[int, list[Journalled]](list)
    for row in list_of(sheet, "talents"):
        ranks[row.key] += 1
        tiers[tier_of(catalogue.get(Talent, row.key), ranks[row.key])].append(row)
    refunds = [
        each for each in list_of(sheet, "ledger") if each.bought.startswith("talent:") and each.amount > 0
    ]
    for tier in TIERS[1:]:
        if tiers[tier] and (over := len(tiers[tier]) + 1 - len(tiers[tier - 1])) > 0:
            reason = f"Tier {tier} of {sheet.name}'s talents would not hold fewer than tier {tier - 1}."
            yield Breach(
                ("pyramid", sheet.pk, tier), reason, [(row, ()) for row in (*tiers[tier], *refunds)], over
            )


def _talents_have_what_they_need(sheet: Sheet, catalogue: Catalogue) -> Iterator[Breach]:
    ranks = list_of(sheet, "talents")
    for row in ranks:
        talent = catalogue.get(Talent, row.key)
        if talent.requires and all(each.key != talent.requires for each in ranks):
            reason = (
                f"{sheet.name} would have {talent.name} without "
                f"{catalogue.name_of('talent', talent.requires)}."
            )
            refunds = [
                each for each in list_of(sheet, "ledger") if each.bought == f"talent:{talent.requires}"
            ]
            yield Breach(("needs", sheet.pk, row.key), reason, [(each, ()) for each in (row, *refunds)])


def _two_hands(sheet: Sheet) -> Iterator[Breach]:
    held = [each for each in list_of(sheet, "items") if each.belonging.hands_taken]
    if (over := sum(each.belonging.hands_taken for each in held) - HANDS) > 0:
        reason = f"{sheet.name} would hold more than two hands can."
        yield Breach(("hands", sheet.pk), reason, [(each, ("carry", "hands")) for each in held], over)


def _everyone_aboard_has_a_place(campaign: Campaign) -> Iterator[Breach]:
    for sheet in dict.fromkeys(each.vehicle for each in all_places(campaign.id)):
        vehicle, places = vehicle_of(sheet), aboard(sheet)
        for field, riding in (("crew", False), ("passengers", True)):
            alike = [each for each in places if (each.station == Station.PASSENGER) == riding]
            if (over := len(alike) - getattr(vehicle, field) * sheet.size) > 0:
                reason = f"{sheet.name} would have more {field} than it has room for."
                rows = [(vehicle, (field,)), *((each, ()) for each in alike)]
                yield Breach((field, sheet.pk), reason, rows, over, sheet.character.audience)


def _attacks_end_with_their_encounter(campaign: Campaign) -> Iterator[Breach]:
    party = party_of(campaign)
    waiting = Attack.objects.filter(campaign=campaign, state=Attack.State.OPEN, encounter__isnull=False)
    for attack in waiting.exclude(encounter=party.encounter):
        if (attack.encounter or 0) < party.encounter:
            reason = "An attack would be waiting, from an encounter that has ended."
            yield Breach(("attack", attack.id), reason, [(party, ("encounter",))])
        else:
            reason = "An attack would be waiting, from an encounter that has not begun."
            yield Breach(("early attack", attack.id), reason, [(attack, ()), (party, ("encounter",))])


def _attacks_can_pay(campaign: Campaign) -> Iterator[Breach]:
    for attack in Attack.objects.filter(campaign=campaign, state=Attack.State.OPEN).select_related("roll"):
        roll = attack.roll
        if (short := -min(roll.balance.values())) > 0:
            reason = "Symbols that the attack was going to use have since been spent."
            yield Breach(("symbols", attack.id), reason, [(roll, roll.counters)], short, roll.audience)


def _effects_end_with_their_encounter(campaign: Campaign) -> Iterator[Breach]:
    party = party_of(campaign)
    waiting = Check.objects.filter(campaign=campaign, landing__in=(Check.Landing.OPEN, Check.Landing.DELAYED))
    for check in waiting.exclude(encounter=party.encounter):
        reason = "An ability or a spell would be waiting to land, from another encounter."
        yield Breach(("unlanded", check.id), reason, [(check, ("landing",)), (party, ("encounter",))])
