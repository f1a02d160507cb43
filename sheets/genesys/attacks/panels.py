"""An attack's part of its card, and attacks that wait to be applied."""

from typing import Any

from django.db.models import QuerySet

from campaign.live.screens import Screen
from campaign.people import access
from campaign.state.reading import kept_briefly, kept_rows
from rules.genesys.abilities import Held
from rules.genesys.injuries import INJURIES, Injury
from sheets.genesys.attacks import injuring
from sheets.genesys.attacks.launch import follow_up_objection
from sheets.genesys.attacks.planning import RolledAttack, bystanders
from sheets.genesys.models import Attack, Check
from sheets.genesys.scene import scene_of


@kept_rows
def open_attacks(campaign_id: int) -> QuerySet[Attack]:
    attacks = Attack.objects.filter(campaign=campaign_id, state=Attack.State.OPEN)
    return attacks.order_by("-id")[:20]


@kept_briefly
def _as_it_stands(attack: Attack) -> RolledAttack:
    return RolledAttack(attack, scene_of(attack.campaign))


def attack_steps(screen: Screen, check: Check) -> dict[str, Any]:
    """What the `attack` macro needs."""
    attack, seat, scene = check.attack, screen.seat, scene_of(screen.campaign)
    rolled_attack = _as_it_stands(attack) if attack.state == Attack.State.OPEN else None
    reactions = rolled_attack.reactions if rolled_attack else []
    strike = rolled_attack.strike if rolled_attack else None
    braced = scene.sheets.get(strike.target) if strike and strike.most_braced else None
    follow_ups = ("guided", "overpowered")
    return {
        "check": rolled_attack.check if rolled_attack else check,
        "rolled_attack": rolled_attack,
        "mine": access.may_act_for(seat, check.owner_id),
        "must_wait": scene.party.attacks_wait and not seat.is_gm,
        "reactions": [each for each in reactions if each[0].character.may_be_changed_by(seat)],
        "may_brace": bool(braced and braced.character.may_be_changed_by(seat)),
        "astray": bool(rolled_attack and bystanders(check, scene)),
        "follow_ups": [each for each in follow_ups if not follow_up_objection(attack, each, scene)],
    }


def is_defending(screen: Screen, check: Check) -> bool:
    """Whether an attack that has not landed will hit one of this seat's characters."""
    if check.attack.state != Attack.State.OPEN:
        return False
    rolled_attack = _as_it_stands(check.attack)
    hit = filter(None, (rolled_attack.sheets.get(each.on) for each in rolled_attack.strike.direct_hits))
    return any(sheet.character.shared or sheet.character.owner_id == screen.seat.id for sheet in hit)


def waiting_attacks(screen: Screen, latest: Check | None) -> list[tuple[dict[str, object], bool]]:
    """The hits that this seat should apply or can answer, and whether each is also the newest card."""
    found = []
    for attack in open_attacks(screen.campaign.id):
        if attack.roll.net.passed and access.may_see(screen.seat, attack.roll.audience):
            steps = attack_steps(screen, attack.roll)
            if steps["mine"] or steps["reactions"] or steps["may_brace"]:
                found.append((steps, attack.roll == latest))
    return found[:2]


def unpicked_injuries(screen: Screen) -> list[tuple[Attack, Held, list[Injury]]]:
    """Those that this seat's attacks have rolled, with the ability that could swap each, and for what."""
    found = []
    for attack in injuring.with_unpicked(screen.campaign.id):
        own = access.may_see(screen.seat, attack.roll.audience) and access.may_act_for(
            screen.seat, attack.roll.owner_id
        )
        if own and (picker := injuring.picker_of(attack)):
            found.append((attack, picker, injuring.others_like(INJURIES[attack.unpicked])))
    return found
