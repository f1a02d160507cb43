"""Whose abilities reach whom."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.people.models import Campaign
from campaign.queries import Prepared
from campaign.scum.crew import crew_of
from rules.scum.perks import Does, Held, Perks, held_from
from sheets.characters.models import Character
from sheets.scum.models import Ability, Sheet

_FOR_THE_CREW = (Does.GAMBITS, Does.PAYOFF, Does.HEAT)


def _with_owner(ability: Ability) -> str:
    return f"{ability.sheet.name}'s {ability.name}"


def _held(abilities: Iterable[Ability], *reaches: str, named: bool = True) -> tuple[Held, ...]:
    sources = ((_with_owner(each) if named else each.name, each.perks) for each in abilities)
    return tuple(held for source in sources for held in held_from(*source) if held.perk.reach in reaches)


@Prepared
def _abilities_in_play(campaign_id: int) -> QuerySet[Ability]:
    playing = Ability.objects.filter(
        sheet__character__campaign=campaign_id,
        sheet__character__status=Character.Status.ACTIVE,
        sheet__character__deleted=False,
    )
    return playing.select_related("sheet__character").defer("sheet__character__notes")


class Company:
    """The ship, and the abilities of everyone in play."""

    def __init__(self, campaign: Campaign) -> None:
        self._ship = crew_of(campaign).perks.held
        self._abilities = _abilities_in_play(campaign.id)
        self._aboard = [each for each in self._abilities if not each.sheet.away]

    def perks_of(self, sheet: Sheet) -> Perks:
        own = [each for each in self._abilities if each.sheet_id == sheet.pk]
        if not sheet.character.in_play:
            own = list(sheet.abilities.all())
        others = (each for each in self._aboard if each.sheet_id != sheet.pk)
        return Perks((*_held(own, "self", "all", named=False), *_held(others, "all", "others"), *self._ship))

    def abilities_behind(self, sheet: Sheet, held: Held) -> list[Ability]:
        """Whose abilities give a character this perk."""
        return [
            each
            for each in self._abilities
            if held.source == (each.name if each.sheet_id == sheet.pk else _with_owner(each))
        ]

    def lent_by(self, sheet_id: int, reach: str) -> tuple[Held, ...]:
        return _held((each for each in self._abilities if each.sheet_id == sheet_id), reach)

    @property
    def perks(self) -> Perks:
        """Those that count for the crew as a whole."""
        shared = (
            each
            for each in _held(self._aboard, "self", "all")
            if each.perk.reach == "all" or each.perk.does in _FOR_THE_CREW or "engagement" in each.perk.on
        )
        return Perks((*self._ship, *shared))


def company_of(campaign: Campaign) -> Company:
    """Read once for each `campaign` object, which lasts for one change or one drawing of the screens."""
    kept = vars(campaign)
    if "scum_company" not in kept:
        kept["scum_company"] = Company(campaign)
    company: Company = kept["scum_company"]
    return company
