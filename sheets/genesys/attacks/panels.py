"""An attack's part of its card, and attacks that wait to be applied."""

from typing import Any

from django.db.models import QuerySet

from campaign.genesys.party import load_party
from campaign.live.screens import Screen, TableState
from campaign.people import access
from campaign.plumbing.queries import Prepared
from sheets.genesys.attacks.launch import follow_up_objection
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.models import Attack, Check
from sheets.genesys.scene import load_scene
from sheets.genesys.sheet.lookup import load_sheet


@Prepared
def _open_attacks(campaign_id: int) -> QuerySet[Attack]:
    attacks = Attack.objects.filter(campaign=campaign_id, state=Attack.State.OPEN)
    return attacks.select_related("roll").order_by("-id")[:20]


def load_open_attacks(table: TableState) -> list[Attack]:
    """Those that hit. A miss waits for nobody."""
    return [each for each in table.rows(_open_attacks) if each.roll.net.passed]


def attack_steps(screen: Screen, check: Check) -> dict[str, Any]:
    """What the `attack` macro needs."""
    load, attack, seat = screen.table.load, check.attack, screen.seat
    check.sheet = load(load_sheet, check.sheet_id or 0)
    rolled_attack = RolledAttack(attack, load(load_scene)) if attack.state == Attack.State.OPEN else None
    reactions = rolled_attack.reactions if rolled_attack else []
    follow_ups = ("guided", "overpowered")
    return {
        "check": check,
        "rolled_attack": rolled_attack,
        "mine": access.may_act_for(seat, check.owner_id),
        "must_wait": load(load_party).attacks_wait and not seat.is_gm,
        "reactions": [each for each in reactions if access.may_act_for(seat, each[0].character.owner_id)],
        "follow_ups": [
            each for each in follow_ups if not follow_up_objection(attack, each, load(load_scene))
        ],
    }


def waiting_attacks(screen: Screen, latest: Check | None) -> list[tuple[dict[str, object], bool]]:
    """Those that this seat should apply or can answer, and whether each is also the newest card."""
    found = []
    for attack in screen.table.load(load_open_attacks):
        if access.may_see(screen.seat, attack.roll.audience):
            attack.roll.attack = attack
            steps = attack_steps(screen, attack.roll)
            if steps["mine"] or steps["reactions"]:
                found.append((steps, attack.roll == latest))
    return found[:2]
