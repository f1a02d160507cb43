"""A social encounter: strain from talk, and learning what moves someone."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.state.reading import list_of
from rules.dice import pick
from rules.genesys import social
from rules.genesys.catalogue import SHIPPED
from rules.genesys.social import Stance
from rules.refusal import Refused
from sheets.genesys.encounters import roster
from sheets.genesys.encounters.fight import Fight
from sheets.genesys.health import vitals
from sheets.genesys.models import Fighter, Learned, Sheet, Use
from sheets.genesys.sheet.lookup import aboard, audience_for, hero_of, party_side, table_sheets


def stance_of(fighter: Fighter) -> Stance:
    return social.stance(hero_of(fighter.sheet), fighter.pressure)


def press(change: Change, fighter: Fighter, amount: int, why: str = "") -> None:
    """Strain from talk, or its healing. What would incapacitate or wound stays with the encounter."""
    sheet, before = fighter.sheet, stance_of(fighter)
    if amount < 0:
        on_track = min(amount + fighter.pressure, 0)
    else:
        on_track = min(amount, social.room_for_strain(hero_of(sheet)))
    vitals.take_strain(change, sheet, on_track, why, exactly=True)
    if change.update(fighter, pressure=min(fighter.pressure + amount - on_track, 9_999)):
        taken, threshold = social.resolve(hero_of(sheet), fighter.pressure)
        sheet.tell(change, f"{sheet.name}: {taken} of {threshold}, with the strain of talk")
    after = stance_of(fighter)
    if after is not before:
        verb, _, rest = after.partition(" ")
        line = f"{sheet.subject.does(verb)} {rest}"
        change.say(line, tone="good" if sheet.hostile == (amount > 0) else "bad")
        if after.finished:
            change.highlight(Kind.STORY, line)


def turn_to_fight(change: Change, fight: Fight) -> None:
    encounter = fight.encounter
    if not encounter.social:
        raise Refused(f"{encounter.name} is a fight already.")
    change.rely_on(encounter, "state")
    # Its rounds are counted afresh, so none of the talk's may be taken back into it.
    change.update(encounter, social=False, round=0)
    for fighter in fight.everyone.values():
        change.update(fighter, pressure=0, acted_round=0)
    for sheet in table_sheets(change.campaign).values():
        for use in (each for each in list_of(sheet, "uses") if each.period == Use.Period.ROUND):
            change.update(use, count=0)
    change.say(f"{encounter.name} comes to blows. Roll initiative", tone="bad")
    for sheet in party_side(change.campaign):
        if sheet.is_vehicle and any(fight.fighter(each.sheet_id) for each in aboard(sheet)):
            roster.set_present(change, encounter, sheet, present=True)


def learned_of(sheet: Sheet) -> dict[str, Learned]:
    return {each.which: each for each in list_of(sheet, "learned")}


def could_be_learned(sheet: Sheet, which: str) -> bool:
    """An adversary always has a motivation, if only once it is rolled. A player's character may not."""
    exists = sheet.character.npc or which == social.GOAL or bool(getattr(sheet, which))
    return exists and not sheet.is_vehicle and which not in learned_of(sheet)


def learn(change: Change, sheet: Sheet, which: str, false: str = "") -> None:
    """The other side is told of a `false` one just as of a true one."""
    name = social.SECRETS[which]
    if not could_be_learned(sheet, which):
        raise Refused(f"{sheet.subject.whose} {name} is known already, or they have none.")
    if not (false or getattr(sheet, which) or which == social.GOAL):
        change.update(sheet, **{which: pick(change.dice, SHIPPED.motivations[which])})
        change.file_under(Kind.ROLL, sheet.character.audience)
    text = false or getattr(sheet, which)
    change.create(Learned(sheet=sheet, which=which, text=text, false=bool(false)))
    unwritten = "the GM says what it is" if sheet.character.npc else "their player says what it is"
    change.say(f"{sheet.subject.whose} {name} comes out: {text or unwritten}", audience=audience_for(sheet))


def forget(change: Change, sheet: Sheet, which: str) -> None:
    """As when a false one is seen through."""
    learned = learned_of(sheet).get(which)
    if learned is None:
        raise Refused(f"{sheet.subject.whose} {social.SECRETS[which]} is not known.")
    change.delete(learned)
    change.say(
        f"{sheet.subject.whose} {social.SECRETS[which]} is in doubt again", audience=audience_for(sheet)
    )
