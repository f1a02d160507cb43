"""The GM's calls for a roll, and the hazards that need none."""

from collections.abc import Sequence
from hashlib import sha256

from campaign.clocks.models import Clock
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from rules.genesys import hazards
from rules.genesys.check import CheckChoices
from rules.genesys.naming import without_number
from rules.genesys.pool import difficulty_name
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.calls import make_call, open_calls, waiting_in
from sheets.genesys.abilities import ongoing
from sheets.genesys.health import vitals
from sheets.genesys.models import Sheet, Use
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.limits import Limit
from sheets.genesys.sheet.lookup import hero_of

ASKED, FEAR, FALL, SHRAPNEL = "asked", "fear", "fall", "shrapnel"


def call_for(
    change: Change,
    sheets: Sequence[Sheet],
    skills: Sequence[str],
    choices: CheckChoices,
    clock: Clock | None = None,
    name: str = "",
) -> None:
    """Its card is titled with its `name`, or else its goal."""
    catalogue = catalogue_of(change.campaign)
    ways = {each: catalogue.skill(each).name for each in skills}
    check = f"{difficulty_name(choices.difficulty)} {' or '.join(ways.values())}"
    title = ": ".join(filter(None, (name or choices.goal, check)))
    make_call(change, title, [each.character for each in sheets], ways, choices, clock)


def fear_limit(source: str, period: str = Use.Period.ENCOUNTER) -> Limit:
    """A source has nothing but its name, which numbered copies of an adversary share."""
    name = without_number(source)
    return Limit(
        f"fear:{sha256(name.casefold().encode()).hexdigest()[:12]}", f"A fear check for {name}", period
    )


def call_for_fear(change: Change, sheets: Sequence[Sheet], source: str, difficulty: int) -> None:
    party, limit = party_of(change.campaign), fear_limit(source)
    alike = (each for each in open_calls(change.campaign.id) if each.choices.get("task") == FEAR)
    same = (each for each in alike if fear_limit(each.choices["goal"]).what == limit.what)
    asked = {called.character_id for call in same for called in waiting_in(call)}
    spared = [each for each in sheets if each.pk in asked or limits.times_used(each, party, limit)]
    if sheets and len(spared) == len(sheets):
        raise Refused(
            f"They have all faced {source} already. A fear check is once for each source in an encounter."
        )
    choices = CheckChoices(task=FEAR, difficulty=difficulty, goal=source)
    facing = [each for each in sheets if each not in spared]
    call_for(change, facing, ["discipline"], choices, name=f"Fear of {source}")
    if spared:
        change.say(f"Already past that fear: {', '.join(each.name for each in spared)}")


def frighten(change: Change, source: Sheet, party: Sequence[Sheet]) -> None:
    difficulty = max((each.amount for each in hero_of(source).standing_effects(Does.FEARSOME)), default=0)
    if difficulty < 1:
        raise Refused(f"{source.subject.does('has')} no ability that calls for a fear check.")
    facing = [each for each in party if each != source]
    call_for_fear(change, facing, without_number(source.name), min(difficulty, max(hazards.FEAR_LEVELS)))


def call_for_shrapnel(change: Change, sheets: Sequence[Sheet], name: str) -> None:
    choices = CheckChoices(task=SHRAPNEL, difficulty=hazards.SHRAPNEL_DIFFICULTY, goal=name)
    call_for(change, sheets, hazards.SHRAPNEL_SKILLS, choices)


def fall(change: Change, sheets: Sequence[Sheet], height: str, *, mounted: bool) -> None:
    """A short or medium one calls for the check that breaks it. Nothing breaks a longer one."""
    rule, falling = hazards.FALLS[height], []
    for sheet in sheets:
        if mounted and height == "short" and (source := hero_of(sheet).source_of(Does.SAFE_FALL)):
            change.say(
                f"{sheet.subject.does('lands')} unhurt" + ("" if sheet.hidden else f" ({source})"),
                tone="good",
            )
        else:
            falling.append(sheet)
    if rule.damage and falling:
        choices = CheckChoices(task=FALL, difficulty=hazards.FALL_DIFFICULTY, goal=rule.name, wanted=height)
        call_for(change, falling, hazards.FALL_SKILLS, choices)
    for sheet in () if rule.damage else falling:
        change.say(f"{sheet.subject.does('suffers')} {rule.name.lower()}", tone="bad")
        hero, was_due = hero_of(sheet), sheet.injuries_due
        vitals.take_wounds(
            change, sheet, max(hero.wound_threshold.value + 1 - sheet.wounds, 0), rule.name.lower()
        )
        if not hero.falls_outright:
            if sheet.injuries_due == was_due:  # they were past the threshold already
                change.update(sheet, injuries_due=was_due + 1)
            change.update(sheet, due_other=rule.injury)
            sheet.tell(change, f"That injury's roll is at +{rule.injury}", tone="bad")
        vitals.take_strain(change, sheet, rule.strain, rule.name.lower())


def expose(change: Change, sheets: Sequence[Sheet], hazard: str, rating: int) -> None:
    """It stays on each sheet until it is ended, or the encounter is."""
    if hazard == "concealment" and rating > hazards.MOST_CONCEALMENT:
        raise Refused(f"Rating: concealment runs from 1 to {hazards.MOST_CONCEALMENT}.")
    for sheet in sheets:
        ongoing.renew(change, sheet, sheet, hazards.HAZARDS[hazard](rating))
