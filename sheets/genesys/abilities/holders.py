"""Who at a table holds an ability of some sort, found without reading every sheet."""

from collections.abc import Callable

from campaign.genesys.catalogue import catalogue_of
from campaign.people.models import Campaign
from campaign.state.reading import kept
from rules.genesys.entries import Ability, Talent
from rules.genesys.words import When
from sheets.genesys.models import Item, Ongoing, Sheet, TalentRank
from sheets.genesys.models.items import more_as_shipped


def reaches_others(ability: Ability) -> bool:
    return ability.reaches_others


def answers_a_roll(ability: Ability) -> bool:
    return bool(ability.at(When.ROLLED))


def rallies(ability: Ability) -> bool:
    return ability.rallies


@kept
def _by_talent(campaign: Campaign, wanted: Callable[[Ability], bool]) -> frozenset[int]:
    catalogue = catalogue_of(campaign)
    talents = [each.id for each in catalogue.all(Talent) if wanted(each)]
    abilities = {each.id for each in catalogue.all(Ability) if wanted(each)}
    ranks = TalentRank.objects.filter(sheet__character__campaign=campaign, key__in=talents)
    sheets = Sheet.objects.filter(character__campaign=campaign).values_list("pk", "power", "abilities")
    own = (
        pk for pk, power, its in sheets if abilities.intersection(power.split()) or _is_among(wanted, *its)
    )
    return frozenset((*ranks.values_list("sheet_id", flat=True), *own))


def _is_among(wanted: Callable[[Ability], bool], *written: dict[str, object]) -> bool:
    fields = ({name: each[name] for name in Ability.model_fields.keys() & each} for each in written)
    abilities = (
        Ability.model_validate({"id": "it", "name": ""} | each) for each in fields if "effects" in each
    )
    return any(map(wanted, abilities))


@kept
def _by_item(campaign_id: int, wanted: Callable[[Ability], bool]) -> frozenset[int]:
    items = Item.objects.filter(sheet__character__campaign=campaign_id)
    return frozenset(
        pk
        for pk, key, more, attachments in items.values_list("sheet_id", "key", "more", "attachments")
        if _is_among(wanted, more_as_shipped(key) if more is None else more, *attachments)
    )


@kept
def _by_ongoing(campaign_id: int, wanted: Callable[[Ability], bool]) -> frozenset[int]:
    rows = Ongoing.objects.filter(sheet__character__campaign=campaign_id).values_list("sheet_id", "effects")
    return frozenset(pk for pk, effects in rows if _is_among(wanted, {"effects": effects}))


def holders(campaign: Campaign, wanted: Callable[[Ability], bool]) -> list[int]:
    """The ids of sheets that may have one. A wound or a roll does not make this be worked out again."""
    return sorted(
        _by_talent(campaign, wanted) | _by_item(campaign.id, wanted) | _by_ongoing(campaign.id, wanted)
    )
