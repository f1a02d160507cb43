"""Whose abilities reach whom."""

from collections import defaultdict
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
    own = (each.name for each in Ability._meta.concrete_fields)
    return playing.select_related("sheet__character").only(*own, "sheet__away", "sheet__character__name")


class Company:
    """The ship, and the abilities of everyone in play."""

    def __init__(self, campaign: Campaign) -> None:
        self._ship = crew_of(campaign).perks.held
        self._abilities = _abilities_in_play(campaign.id)
        self._aboard = [each for each in self._abilities if not each.sheet.away]
        self._by_sheet: dict[int, list[Ability]] = defaultdict(list)
        for each in self._abilities:
            self._by_sheet[each.sheet_id].append(each)
        shared: list[Held] = []
        self._given_by: dict[int, slice] = {}  # where each character's are among the shared
        for sheet_id, abilities in self._by_sheet.items():
            reaching = (each for each in abilities if any(perk.reach != "self" for perk in each.perks))
            start = len(shared)
            shared += () if abilities[0].sheet.away else _held(reaching, "all", "others")
            self._given_by[sheet_id] = slice(start, len(shared))
        self._shared, self._kinds_shared = tuple(shared), {each.perk.does for each in shared}

    def perks_of(self, sheet: Sheet) -> Perks:
        abilities = self._by_sheet[sheet.pk] if sheet.character.in_play else sheet.abilities.all()
        own, given = _held(abilities, "self", "all", named=False), self._given_by.get(sheet.pk, slice(0, 0))
        held = own + self._shared[: given.start] + self._shared[given.stop :] + self._ship
        return Perks(
            held, shortlist=lambda does: own + self._ship if self._kinds_shared.isdisjoint(does) else held
        )

    def abilities_behind(self, sheet: Sheet, held: Held) -> list[Ability]:
        """Whose abilities give a character this perk."""
        return [
            each
            for each in self._abilities
            if held.source == (each.name if each.sheet_id == sheet.pk else _with_owner(each))
        ]

    def lent_by(self, sheet_id: int, reach: str) -> tuple[Held, ...]:
        return _held(self._by_sheet[sheet_id], reach)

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
