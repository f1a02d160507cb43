"""The passing of sessions, encounters, nights and weeks."""

from campaign.genesys.models import Party
from campaign.genesys.party import party_of, set_points
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.sessions import actions as sessions
from rules.genesys.health import WEEK
from rules.genesys.words import Does, Lasts
from rules.refusal import Refused
from sheets.characters import calls
from sheets.genesys.abilities import ongoing
from sheets.genesys.attacks import injuring
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import injuries, offers, queue, vitals
from sheets.genesys.models import Attack, Check, CriticalInjury, Encounter, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import (
    hero_of,
    ongoing_at,
    party_and_companions,
    party_side,
    side_queues,
    table_sheets,
)
from sheets.genesys.vehicles import time as vehicle_time

State = CriticalInjury.State
_UNLANDED = (Check.Landing.OPEN, Check.Landing.DELAYED)


def start_session(change: Change, number: int = 0) -> None:
    party = party_of(change.campaign)
    change.update(party, session=max(party.session + 1, number))
    sessions.begin(change, party.session)
    players = change.campaign.seats.filter(is_gm=False, removed=False).count()
    set_points(change, party, players, 1, "one for each player, and one for the GM")


def pass_a_round(change: Change) -> None:
    """For fire and the like, where no encounter counts turns."""
    fight = fight_of(change.campaign)
    if fight and fight.encounter.round:
        raise Refused(f"{fight.encounter.name} counts the rounds. Move on with Next.")
    change.say("A round passes")
    for sheet in table_sheets(change.campaign).values():
        ongoing.suffer_a_turn(change, sheet)


def end_encounter(change: Change) -> None:
    change.say("The encounter ends", kind=Kind.STORY)
    for sheet in _close_encounter(change, party_of(change.campaign)):
        offers.after_an_encounter(change, sheet)


def rest(change: Change, nights: int) -> None:
    """Each night heals a wound and all strain. A whole week also earns a check against one injury."""
    party = party_of(change.campaign)
    vehicles = [each for each in party_side(change.campaign) if each.is_vehicle]
    change.update(party, day=party.day + nights)
    name = "a week's rest" if nights >= WEEK else "a night's rest"
    change.say(f"After {name}, it is day {party.day}")
    sheets = _close_encounter(change, party)
    ongoing.end_all(change, ongoing_at(change.campaign.id))
    for sheet in sheets:
        vitals.take_wounds(change, sheet, 0 if hero_of(sheet).source_of(Does.NO_REST_HEALING) else -nights)
        vitals.take_strain(change, sheet, -sheet.strain)
        offers.after_rest(change, sheet, for_a_week=nights >= WEEK)
    for sheet in vehicles:
        vehicle_time.rest(change, sheet, nights, party.day)


def _close_encounter(change: Change, party: Party) -> list[Sheet]:
    """Clear what lasts no longer than an encounter. An injury's penalty on the next check stays."""
    injuring.keep_unpicked(change)
    ongoing.end_all(change, (each for each in ongoing_at(change.campaign.id) if each.lasts != Lasts.REST))
    for check in Check.objects.filter(campaign=change.campaign, landing__in=_UNLANDED):
        change.update(check, landing=Check.Landing.NONE)
    change.update(party, encounter=party.encounter + 1)
    calls.close_all(change)
    party_sheets = party_and_companions(change.campaign)
    # An adversary that got away may be met again.
    sheets = [
        each
        for each in table_sheets(change.campaign).values()
        if not (each.character.npc and hero_of(each).defeated)
    ]
    for encounter in Encounter.objects.filter(campaign=change.campaign, state=Encounter.State.OPEN):
        change.rely_on(encounter, "round", "slot", "actor")  # no turn can be taken back into it now
        change.update(encounter, state=Encounter.State.ENDED)
    for attack in Attack.objects.filter(campaign=change.campaign, state=Attack.State.OPEN):
        change.update(attack, state=Attack.State.DROPPED)
        if attack.roll.net.passed:
            line = f"{attack.roll.roller.subject.whose} hit was never applied. Undo this to apply it"
            change.say(line, audience=attack.roll.audience, tone="bad")
    for pending in side_queues(change.campaign):
        queue.clear_pending(change, pending)
    for sheet in sheets:
        for pending in sheet.pending.filter(injury=None):
            queue.clear_pending(change, pending)
        for status in sheet.statuses.all():
            queue.end_status(change, sheet, status)
        for item in sheet.items.filter(out_of_ammo=True):
            loadout.set_out_of_ammo(change, sheet, item, empty=False)
        for item in sheet.items.filter(ready_round__gt=0):
            change.update(item, ready_round=0)
        if sheet.is_vehicle:
            vehicle_time.end_encounter(change, sheet)
        if sheet in party_sheets:
            injuries.stop_counting_dooms(change, sheet)
        for injury in sheet.injuries.filter(state=State.ACTIVE):
            if injury.rule.awaits in ("turn", "attack"):
                injuries.set_state(change, sheet, injury, State.OVER)
    return party_sheets
