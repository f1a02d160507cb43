"""What an ability costs its holder, apart from the time that it takes."""

from collections.abc import Iterator

from campaign.genesys.models import Party
from campaign.genesys.party import no_points, party_of, spend_points
from campaign.journal.change import Change
from rules.genesys.abilities import Held
from rules.refusal import refuse_with_first
from sheets.genesys.health import vitals
from sheets.genesys.models import Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import audience_for, hero_of


def spent(sheet: Sheet, party: Party, held: Held) -> str:
    """Why its limit stands in the way, or blank."""
    return limits.objection(sheet, party, limits.of_ability(held))


def unaffordable(sheet: Sheet, party: Party, held: Held) -> Iterator[str]:
    ability, gm = held.ability, sheet.character.npc
    if ability.strain and (fault := hero_of(sheet).strain_objection):
        yield fault
    if ability.story_points > (points := party.points(gm=gm)):
        short = f"{ability.name} takes {ability.story_points} story points, and there is {points}."
        yield short if points else no_points(gm=gm)


def can_pay(sheet: Sheet, party: Party, held: Held) -> bool:
    return not (spent(sheet, party, held) or any(unaffordable(sheet, party, held)))


def require(sheet: Sheet, party: Party, held: Held, *, overrule: bool = False) -> None:
    refuse_with_first(
        filter(None, ("" if overrule else spent(sheet, party, held), *unaffordable(sheet, party, held)))
    )


def pay(change: Change, sheet: Sheet, held: Held, points: int = 1, *, overrule: bool = False) -> None:
    """Anyone who can see its holder sees it being used."""
    party, ability = party_of(change.campaign), held.ability
    require(sheet, party, held, overrule=overrule)
    limits.count_use(change, sheet, party, limits.of_ability(held))
    change.paid_by(sheet.character.owner_id)
    name = ability.name if sheet.hidden else held.name
    change.say(f"{sheet.subject.does('uses')} {name}", audience=audience_for(sheet))
    side = "gm" if sheet.character.npc else "players"
    spend_points(change, party, ability.name, **{side: ability.story_points})
    vitals.take_strain(change, sheet, ability.strain * points, ability.name)
