"""Moving on to the next turn, with what rolls have left waiting for that."""

from campaign.journal.change import Change
from campaign.state.reading import row_in
from sheets.genesys.attacks import injuring, landing
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.encounters import turns
from sheets.genesys.encounters.fight import Fight
from sheets.genesys.models import Attack, Check
from sheets.genesys.scene import scene_of


def move_on(change: Change, fight: Fight) -> None:
    injuring.keep_unpicked(change)
    was = fight.encounter.round
    turns.next_turn(change, fight)
    if fight.encounter.round == was:
        return
    delayed = Check.objects.filter(campaign=change.campaign, landing=Check.Landing.DELAYED)
    for check in delayed.filter(encounter=scene_of(change.campaign).party.encounter).order_by("id"):
        _land_late(change, row_in(Check.objects.all(), check.id, "check"))


def _land_late(change: Change, check: Check) -> None:
    """A spell that was put off. One that cannot land as it stands is left on its card."""
    change.update(check, landing=Check.Landing.OPEN)
    if check.secret:  # its lines would reach everyone with the round's
        change.say("A delayed spell is due. Apply it from its card", audience=check.audience)
    elif check.purpose != Check.Purpose.ATTACK:
        outcome = Outcome(check, scene_of(change.campaign))
        outcome.land(change, outcome.targets[: outcome.most])
    elif check.attack.state == Attack.State.OPEN:
        rolled_attack = RolledAttack.now(change, check.attack)
        if not rolled_attack.gone and not any(rolled_attack.objections):
            landing.apply(change, rolled_attack)
