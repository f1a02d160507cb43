"""Genesys's routes for encounters and attacks. The fight has its own characters, and holds up no others."""

from sheets.genesys.models import Attack, AttackPlan, Draft, Encounter, Sheet
from tests.routes.route import GM, OWNER, SEATED, Id, Made, get, post
from tests.sheets.genesys.encounters.table import ADVERSARY

FIGHTER, SHOOTER, FOE = Id("fighter"), Id("shooter"), Id("foe")
OPEN, PREPARED, ATTACK, AIMING = Id("open"), Id("prepared"), Id("attack"), Id("aiming")
_OTHER = ("gm", "other")
_DUELLIST = {
    "archetype": "average-human",
    "career": "soldier",
    "bought": ("talent:parry", "talent:dodge"),
    "cart": {"knife": 1},
}


def _send(person, route, *args, **data):
    response = person.client.post(person.url(route, *args), data)
    assert response.status_code == 200, response.text


def _attack(player, sheet, target):
    player.does("genesys-attack", sheet.id, item=Sheet.objects.get(pk=sheet.id).items.get().id)
    draft = Draft.objects.get(seat=player.seat).id
    player.does("genesys-target", draft, value=target.id)
    return draft


def set_up(gm, owner, other):
    """Priya's duellist has hit Sam's and is aiming again. Round 1 has begun, on a slot of the players'."""
    fighter, shooter = owner.makes(name="Wick", **_DUELLIST), other.makes(name="Bex", **_DUELLIST)
    owner.does(
        "genesys-item-carry", fighter.id, Sheet.objects.get(pk=fighter.id).items.get().id, value="worn"
    )
    other.does("genesys-roll", _attack(other, shooter, fighter), faces="ss aa - -")
    attack = other.last_entry().id
    for name in ("Ambush", "Later"):
        gm.does("genesys-prepare", name=name)
    encounter, prepared = Encounter.objects.filter(campaign=gm.campaign)
    _send(gm, "genesys-adversary-add", encounter.id, key="enforcer")
    gm.does("genesys-open", encounter.id)
    for bystander in gm.campaign.characters.filter(npc=False).exclude(id__in=(fighter.id, shooter.id)):
        gm.does("genesys-present", encounter.id, bystander.id, value=0)
    owner.does("genesys-start", character=fighter.id, purpose="initiative", skill="cool")
    owner.does("genesys-roll", Draft.objects.get(seat=owner.seat).id, faces="s s")
    gm.does("genesys-next", turn="0-None")
    encounter.refresh_from_db()
    return {
        "fighter": fighter.id,
        "shooter": shooter.id,
        "foe": gm.campaign.characters.get(npc=True).id,
        "open": encounter.id,
        "prepared": prepared.id,
        "attack": attack,
        "turn": f"1-{encounter.slot_id}",
        "aiming": _attack(other, shooter, fighter),
    }


def _between_fights(campaign_id):
    Encounter.objects.filter(campaign=campaign_id, state="open").update(state="ended")


def _with_no_target(campaign_id):
    Attack.objects.filter(campaign=campaign_id).update(target=None)


def _with_a_blast(campaign_id, plan=None):
    for attack in Attack.objects.filter(campaign=campaign_id):  # another game's table has none
        Attack.objects.filter(id=attack.id).update(weapon=attack.weapon | {"qualities": "Blast 2"})
        AttackPlan.objects.update_or_create(attack=attack, defaults={"plan": plan or {}})


def _with_a_blast_bought(campaign_id):
    _with_a_blast(campaign_id, {"purchases": [{"what": "blast", "pay": "aa"}]})


def _overpowering(campaign_id):
    for attack in Attack.objects.filter(campaign=campaign_id):
        injury = attack.target.injuries.create(key="overpowered", name="Overpowered", severity=2)
        Attack.objects.filter(id=attack.id).update(overpowers=injury, encounter=None)


ROUTES = [
    post("genesys-prepare", GM, data={"name": "A brawl"}),
    get("genesys-library", GM, PREPARED),
    post("genesys-adversary-add", GM, OPEN, data={"key": "thugs", "name": "Dockers", "size": 2}),
    get("genesys-custom-adversary", GM, PREPARED),
    post("genesys-custom-adversary-add", GM, PREPARED, data=ADVERSARY),
    post("genesys-open", GM, PREPARED, given=_between_fights),
    post("genesys-discard", GM, PREPARED),
    post("genesys-present", GM, OPEN, FOE, data={"value": 0}),
    post("genesys-reveal", GM, FOE, data={"value": 1}),
    post("genesys-attacks-wait", GM, data={"value": 1}),
    post("genesys-initiative", GM, data={"skill": "cool", "everyone": 1}),
    post("genesys-next", GM, data={"turn": Made("turn")}),
    post("genesys-claim", OWNER, FIGHTER),
    post("genesys-engage", OWNER, FIGHTER, data={"value": FOE}),
    post("genesys-maneuver", OWNER, FIGHTER, data={"maneuver": "assist", "ally": SHOOTER}),
    get("sheet", GM, FOE, but={"owner": 404, "other": 404}),
    get("genesys-sources", GM, FOE, but={"owner": 404, "other": 404}),
    get("genesys-entry", GM, "adversary", "thugs", but={"owner": 404, "other": 404}),
    post("genesys-attack", OWNER, FIGHTER),
    post("genesys-target", _OTHER, AIMING, data={"value": FOE}),
    post("genesys-name-target", _OTHER, AIMING, FOE, data={"value": 1}),
    post("genesys-dodge", OWNER, AIMING, data={"value": 1}),
    get("genesys-attack-steps", SEATED, ATTACK),
    post("genesys-buy-effect", _OTHER, ATTACK, data={"key": "blast-0-0-0", "seen": 0}, given=_with_a_blast),
    post("genesys-put-back", _OTHER, ATTACK, data={"key": "blast-0-0-0"}, given=_with_a_blast_bought),
    post("genesys-attack-damage", GM, ATTACK, data={"value": 9, "dialog": 1}),
    post("genesys-caught", GM, ATTACK, FOE, data={"value": 1}),
    post("genesys-react", OWNER, ATTACK, FIGHTER, data={"how": "parrying", "value": 1}),
    post("genesys-apply", _OTHER, ATTACK, data={"d100": ""}),
    post("genesys-attack-target", _OTHER, ATTACK, data={"value": FOE}, given=_with_no_target),
    post("genesys-attack-drop", _OTHER, ATTACK),
    post("genesys-again", _OTHER, ATTACK, data={"value": "overpowered"}, given=_overpowering),
]
