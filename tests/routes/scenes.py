"""Genesys's routes for stat blocks, vehicles, calls, talk and giving."""

from campaign.genesys.models import EntryPicture
from rules.genesys.vehicles import BRACED
from sheets.genesys.models import (
    Attack,
    CriticalHit,
    Draft,
    Encounter,
    Fighter,
    Learned,
    Ongoing,
    Sheet,
)
from tests.routes.magic import ABILITY
from tests.routes.route import GM, OWNER, SEATED, Id, Made, get, post
from tests.routes.shared import picture
from tests.sheets.genesys.play.taps import tap

SHEET, ALLY, ITEM, DRAFT, CHECK = Id("character"), Id("ally"), Id("item"), Id("draft"), Id("check")
SHIP, WAGON, PET, PILOT, BRUTE = Id("ship"), Id("wagon"), Id("pet"), Id("pilot"), Id("brute")
_BLOCK = {
    **{"whole": 1, "name": "Pip", "brawn": 2, "wounds": 7, "talents": "parry 2", "gear": "Rope × 2"},
    **{
        "attack_name_0": "Bite",
        "attack_skill_0": "brawl",
        "attack_range_0": "engaged",
        "attack_damage_0": "+2",
    },
    **{"ability_name_0": "Mends", "ability_does_0": "regenerates", "ability_amount_0": 2},
    **{
        "spell_name_0": "Dart",
        "spell_skill_0": "arcana",
        "spell_action_0": "attack",
        "spell_effects_0": "Fire",
    },
}


def set_up(gm, owner, sheet, fight):
    """Sam's pilot has a drone, and flies a ship that is on fire. A brute has joined the fight."""
    pilot = owner.makes(name="Corin", archetype="average-human", career="soldier")
    made = {"pilot": pilot.id}
    for name, key, keeper in (("ship", "wagon", pilot), ("wagon", "wagon", ""), ("pet", "hireling", pilot)):
        tap(owner, "acquire", key=key, keeper=keeper, name=name.capitalize())
        made[name] = gm.campaign.characters.latest("id").id
    tap(gm, "station", made["ship"], pilot.id, value="pilot")
    tap(gm, "vehicle-number", made["ship"], "speed", value=1)
    tap(gm, "critical-hit", made["ship"], key="fire")
    tap(gm, "adversary-add", fight["open"], key="hulking-brute")
    made["brute"] = gm.campaign.characters.latest("id").id
    tap(gm, "entry-picture", "hulking-brute", portrait=picture())
    Sheet.objects.filter(pk=made["ship"]).update(wounds=2)
    Sheet.objects.filter(pk__in=(sheet.pk, pilot.id)).update(money=500)
    return made | {
        "hit": CriticalHit.objects.get(sheet=made["ship"]).id,
        "entry_picture": EntryPicture.objects.get(campaign=gm.campaign).id,
    }


def _named(campaign_id, name):
    return Sheet.objects.filter(character__campaign=campaign_id, character__name__startswith=name).first()


def _sams_drafts(campaign_id):
    return Draft.objects.filter(campaign=campaign_id, seat__name__startswith="Sam")


def _talking(campaign_id):
    """The fight becomes talk, in which Sam's duellist is charming the brute."""
    Encounter.objects.filter(campaign=campaign_id, state="open").update(social=True, slot=None, actor=None)
    if brute := _named(campaign_id, "Hulking"):
        Learned.objects.create(sheet=brute, which="fear", text="Isolation")
        _sams_drafts(campaign_id).update(
            sheet=_named(campaign_id, "Wick"),
            opponent=brute,
            purpose="task",
            choices={"skill": "charm", "task": "talk"},
        )


def _repairing(campaign_id):
    _sams_drafts(campaign_id).update(
        sheet=_named(campaign_id, "Juno"),
        vehicle=_named(campaign_id, "Ship"),
        purpose="task",
        choices={"skill": "mechanics", "task": "mend-hull"},
    )


def _with_the_ship_braced_and_hit(campaign_id):
    if ship := _named(campaign_id, "Ship"):
        Ongoing.objects.create(sheet=ship, by=ship, key=BRACED.id, name=BRACED.name, effects=[])
        Fighter.objects.create(
            encounter=Encounter.objects.get(campaign=campaign_id, state="open"), sheet=ship
        )
        for attack in Attack.objects.filter(campaign=campaign_id):
            Attack.objects.filter(id=attack.id).update(target=ship, weapon=attack.weapon | {"damage": 90})


def _with_the_brute_hardier(campaign_id):
    Sheet.objects.filter(character__campaign=campaign_id, origin="hulking-brute").update(wound_base=30)


ROUTES = [
    # Stat blocks
    get("genesys-skills", GM, BRUTE, but={"owner": 404, "other": 404}),
    get("genesys-block", OWNER, PET),
    post("genesys-block-save", OWNER, PET, data=_BLOCK),
    get("genesys-block-ability", OWNER, PET, "new"),
    post("genesys-block-ability-save", OWNER, PET, "new", data=ABILITY),
    post("genesys-save-back", GM, BRUTE, data={"as_new": 0}, given=_with_the_brute_hardier),
    get("genesys-adversary", GM, "hulking-brute"),
    post("genesys-entry-duplicate", GM, "hulking-brute"),
    get("genesys-entry-ability", GM, "hulking-brute", "knits"),
    post("genesys-entry-ability-save", GM, "hulking-brute", "new", data=ABILITY),
    post("genesys-entry-picture", GM, "thugs", data={"portrait": Made("picture")}),
    get("genesys-picture", GM, Id("entry_picture")),
    post("genesys-duplicate", GM, Id("open"), BRUTE),
    post("genesys-bring-back", GM, Id("prepared"), BRUTE),
    # Companions and vehicles
    get("genesys-acquiring", OWNER, data={"keeper": PILOT, "companion": 1}),
    post("genesys-acquire", OWNER, data={"key": "plain-companion", "keeper": PILOT, "name": "Moth"}),
    post("genesys-acquire", SEATED, data={"key": "plain-vehicle"}),
    get("genesys-keeper", OWNER, SHIP),
    post("genesys-keeper-set", OWNER, SHIP, data={"value": ALLY}),
    get("sheet", SEATED, SHIP),
    get("sheet", SEATED, PET),
    get("sheet-print", SEATED, SHIP),
    get("sheet-print", SEATED, PET),
    get("genesys-block", SEATED, WAGON),
    get("genesys-stations", SEATED, SHIP),
    post("genesys-station", OWNER, SHIP, SHEET, data={"value": "passenger", "dialog": 1}),
    post("genesys-speed", OWNER, SHIP, data={"value": 2}),
    post("genesys-pilot", OWNER, SHIP, data={"value": "brace"}),
    post("genesys-crew-action", OWNER, SHIP, data={"value": "dangerous-driving", "hit": Id("hit")}),
    post("genesys-hand", OWNER, DRAFT, data={"value": PILOT}, given=_repairing),
    post("genesys-vehicle-number", SEATED, SHIP, "terrain", data={"value": 2}),
    get("genesys-critical-hits", SEATED, SHIP),
    post("genesys-critical-hit", SEATED, SHIP, data={"key": "", "d100": 60, "other": 5, "due": ""}),
    post("genesys-hit-decide", GM, Id("hit"), data={"value": 3}),
    post("genesys-hit-repair", GM, Id("hit")),
    get("genesys-collision", GM, SHIP),
    post("genesys-collide", GM, SHIP, data={"how": "glancing", "other": WAGON, "braced": 0}),
    get("genesys-port", SEATED, SHIP),
    post("genesys-port-repair", OWNER, SHIP, data={"points": 2, "payer": PILOT}),
    post(
        "genesys-brace",
        SEATED,
        Id("attack"),
        data={"what": "braced", "value": 1},
        given=_with_the_ship_braced_and_hit,
    ),
    # Calls and clocks
    get("genesys-calling", GM),
    post(
        "genesys-call",
        GM,
        data={
            "what": "check",
            "character": ALLY,
            "skill": "cool",
            "other_skill": "vigilance",
            "difficulty": 3,
            "goal": "A noise",
            "clock": Id("clock"),
        },
    ),
    post("genesys-call", GM, data={"what": "fear", "character": ALLY, "source": "The dark", "fear": 2}),
    post("genesys-call", GM, data={"what": "fall", "character": ALLY, "height": "long", "mounted": 1}),
    post("genesys-call", GM, data={"what": "fire", "character": ALLY, "rating": 3}),
    post("genesys-frighten", GM, BRUTE),
    post("genesys-choose", OWNER, DRAFT, "failure_clock", data={"value": Id("clock")}),
    get("genesys-ticking", OWNER, CHECK),
    post("genesys-tick", OWNER, CHECK, data={"clock": Id("clock")}),
    # Talk
    post("genesys-against", OWNER, DRAFT, data={"value": Id("foe")}, given=_talking),
    post("genesys-crowd", OWNER, DRAFT, data={"value": 3}, given=_talking),
    post("genesys-plain", OWNER, DRAFT, given=_talking),
    post("genesys-motive", OWNER, DRAFT, "fear", data={"value": 1}, given=_talking),
    post("genesys-learned", GM, BRUTE, "desire", data={"value": 1}),
    post("genesys-blows", GM, Id("open"), given=_talking),
    # Giving
    get("genesys-item-parting", OWNER, SHEET, ITEM),
    post("genesys-item-give", OWNER, SHEET, ITEM, data={"to": ALLY, "quantity": 1}),
    post("genesys-item-sell", OWNER, SHEET, ITEM, data={"price": 12, "quantity": 1}),
    get("genesys-money", OWNER, SHEET),
    post("genesys-money-give", OWNER, SHEET, data={"to": ALLY, "amount": 20}),
    post("genesys-money-give", OWNER, SHEET, data={"to": "stash", "amount": 20}),
    get("genesys-giving", GM),
    post("genesys-give", GM, data={"to": ALLY, "money": 50, "key": "knife", "quantity": 2}),
    get("genesys-looting", GM, BRUTE),
    post("genesys-loot", GM, BRUTE, data={"money": ALLY}),
]
