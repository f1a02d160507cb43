"""Whose abilities reach whom."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from campaign.state.reading import kept
from rules.scum.perks import Does, HeldPerk, Perk, Perks, held_from
from sheets.characters.models import Character
from sheets.scum.models.parts import Ability

_FOR_THE_CREW = (Does.GAMBITS, Does.PAYOFF, Does.HEAT)


class _AbilityRow(NamedTuple):
    """What counts of an ability, apart from its sheet, which changes at most taps."""

    id: int
    name: str
    origin: str
    owner: str
    perks: tuple[Perk, ...]

    def held(self, *, named: bool) -> tuple[HeldPerk, ...]:
        whose = f"{self.owner}'s " if named else ""
        return held_from(whose + self.name, self.perks, whose + self.origin)


def _held(abilities: Iterable[_AbilityRow], *reaches: str, named: bool = True) -> tuple[HeldPerk, ...]:
    reaching = (each for each in abilities if any(perk.reach in reaches for perk in each.perks))
    return tuple(held for each in reaching for held in each.held(named=named) if held.perk.reach in reaches)


@kept
def _abilities_in_play(campaign_id: int) -> list[Any]:
    playing = Ability.objects.filter(
        sheet__character__campaign=campaign_id,
        sheet__character__status=Character.Status.ACTIVE,
        sheet__character__deleted=False,
    )
    own = ("id", "name", "key", "content_id", "custom_perks", "own_perks")
    return list(playing.values_list("sheet", "sheet__away", "sheet__character__name", *own))


@dataclass(frozen=True)
class _Reaching:
    """Every perk that reaches one character. The crew's are not copied, since every sheet has them."""

    own: tuple[HeldPerk, ...]
    shared: tuple[HeldPerk, ...]
    given: slice  # those of the shared that come from this character
    ship: tuple[HeldPerk, ...]

    def __iter__(self) -> Iterator[HeldPerk]:
        return chain(self.own, self.shared[: self.given.start], self.shared[self.given.stop :], self.ship)


class CrewAbilities:
    """The ship, and the abilities of everyone in play."""

    def __init__(self, campaign: Campaign) -> None:
        self._ship = tuple(crew_of(campaign).perks.held)
        self._by_sheet: dict[int, list[_AbilityRow]] = {}
        self._aboard: dict[int, list[_AbilityRow]] = {}
        for sheet_id, away, owner, pk, name, key, *content in _abilities_in_play(campaign.id):
            self._by_sheet.setdefault(sheet_id, []).append(
                _AbilityRow(pk, name, key or name, owner, Ability.perks_for(*content))
            )
            if not away:
                self._aboard[sheet_id] = self._by_sheet[sheet_id]
        shared: list[HeldPerk] = []
        self._given_by: dict[int, slice] = {}  # where each character's are among the shared
        for sheet_id, abilities in self._aboard.items():
            start = len(shared)
            shared += _held(abilities, "all", "others")
            self._given_by[sheet_id] = slice(start, len(shared))
        self._shared, self._kinds_shared = tuple(shared), {each.perk.does for each in shared}

    def perks_of(self, character: Character) -> Perks:
        abilities = self._by_sheet.get(character.id, [])
        if not character.in_play:
            rows = Ability.objects.filter(sheet=character.id)
            abilities = [
                _AbilityRow(each.id, each.name, each.origin, character.name, each.perks) for each in rows
            ]
        own = _held(abilities, "self", "all", named=False)
        given = self._given_by.get(character.id, slice(0, 0))
        held = _Reaching(own, self._shared, given, self._ship)
        return Perks(
            held, shortlist=lambda does: own + self._ship if self._kinds_shared.isdisjoint(does) else held
        )

    def abilities_behind(self, character: Character, held: HeldPerk) -> QuerySet[Ability]:
        """Whose abilities give a character this perk."""
        return Ability.objects.filter(
            id__in=[
                each.id
                for sheet_id, abilities in self._by_sheet.items()
                for each in abilities
                if held in each.held(named=sheet_id != character.id)
            ]
        )

    def lent_by(self, sheet_id: int, reach: str) -> tuple[HeldPerk, ...]:
        return _held(self._by_sheet.get(sheet_id, ()), reach)

    @property
    def perks(self) -> Perks:
        """Those that count for the crew as a whole."""
        shared = (
            each
            for each in _held(chain.from_iterable(self._aboard.values()), "self", "all")
            if each.perk.reach == "all" or each.perk.does in _FOR_THE_CREW or "engagement" in each.perk.on
        )
        return Perks((*self._ship, *shared))


@kept
def crew_abilities_of(campaign: Campaign) -> CrewAbilities:
    return CrewAbilities(campaign)
