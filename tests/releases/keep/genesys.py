"""A Genesys table in the middle of a fight, and one between fights."""

from campaign.genesys.models import CatalogueEntry
from rules.genesys.pool import Die
from sheets.genesys.checks.build import Build
from sheets.genesys.models import (
    CriticalInjury,
    Draft,
    Encounter,
    Item,
    Pending,
    Slot,
    Spell,
    TimedStatus,
    Use,
)
from tests.releases.keep.people import Table

_HEALER = (
    *("archetype=average-human", "career=healer", "buy=skill:cool", "buy=talent:second-wind"),
    *("add_item=knife", *["add_item=painkiller"] * 3),
)
_DUELLIST = ("archetype=average-human", "career=soldier", "buy=talent:parry", "add_item=knife")
_RATINGS = dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 2)
_COOL = {"does_0": "boost", "amount_0": 1, "on_0": "skill:cool"}
_ATTACK = {"skill": "brawl", "range": "engaged", "damage": 7, "crit": 3}
_FERRYMAN = {"name": "Ferryman", "kind": "nemesis", "size": 1, "soak": 3, "wounds": 17, "strain": 12}
_BARGE = {"name": "The barge", "kind": "vehicle", "size": 1, "soak": 1, "wounds": 12, "strain": 8}
_LAUNCHER = {"name": "Wasp launcher", "skill": "ranged", "range": "long", "damage": 6, "crit": 3}


def _item(sheet, name):
    return Item.objects.filter(sheet=sheet, name__iexact=name).earliest("id").id


def _start(player, **form):
    player.does("genesys-start", **form)
    return player.newest(Draft)


def _aim(player, sheet, weapon, target):
    player.does("genesys-attack", sheet, item=_item(sheet, weapon))
    draft = player.newest(Draft)
    player.does("genesys-target", draft, value=target)
    return draft


def _roll(player, draft, good=""):
    """The first of the good dice show `good`, and every other die is blank."""
    pool = Build.now(Draft.objects.get(id=draft)).check.pool
    faces = good.split()
    player.does(
        "genesys-roll", draft, faces=" ".join(faces + ["-"] * (sum(map(pool.count, Die)) - len(faces)))
    )
    return player.last_entry().id


def _send(player, route, *args, **data):
    """For a form with a field called `key`, which `does` would take for the request's."""
    response = player.client.post(player.url(route, *args), data)
    assert response.status_code == 200, response.text


def _injure(player, sheet, key, **form):
    _send(player, "genesys-injury-pick", sheet, key=key, **form)
    return player.newest(CriticalInjury)


def _entry(player, kind, /, **form):
    player.does("genesys-entry-add", kind, **form)
    return CatalogueEntry.objects.latest("id").key


def _party(table):
    gm, sam, priya, ines = (table.people[each] for each in ("Morgan", "Sam", "Priya", "Ines"))
    made = table.made
    gm.does("genesys-magic", value=1)
    sailing = _entry(gm, "skill", name="Seafaring", characteristic="agility", group="general")
    archetype = _entry(
        gm, "archetype", name="Selkie", wounds=9, strain=11, xp=100, power="brilliant", **_RATINGS
    )
    career = _entry(gm, "career", name="Pilot of the Sound", skills=[sailing, "cool", "ranged", "brawl"])
    talent = _entry(ines, "talent", name="Sea Legs", tier=1, ranked=1, **_COOL)
    _entry(gm, "armor", name="Sealskin", soak=1, defense=1, price=40)
    gm.does("genesys-entry-edit", "gear", "rope", name="Tarred rope", price=7, encumbrance=1)
    gm.does("genesys-entry-offered", "career", "scoundrel", value=0)
    made |= {
        "character": sam.makes("name=Juno", *_HEALER),
        "ally": priya.makes("name=Oke", *_HEALER),
        "fighter": sam.makes("name=Wick", *_DUELLIST),
        "shooter": priya.makes("name=Bex", *_DUELLIST),
        "custom": ines.makes(
            "name=Maren", f"archetype={archetype}", f"career={career}", f"buy=talent:{talent}"
        ),
    }
    _send(gm, "genesys-talent-add", made["fighter"], key="dodge")
    ines.does("genesys-item-custom-add", made["custom"], "weapon", qualities="Guided 2, Blast 3", **_LAUNCHER)
    made |= {"item": _item(made["character"], "knife"), "allys_knife": _item(made["ally"], "knife")}
    made["allys_wounds"] = f"wounds:{made['ally']}"


def _first_fight(table):
    gm, ines, made = table.gm, table.people["Ines"], table.made
    gm.does("genesys-time", value="session")
    gm.does("genesys-prepare", name="Dockside")
    encounter = gm.newest(Encounter)
    _send(gm, "genesys-adversary-add", encounter, key="thugs", size=3)
    thugs = table.campaign.characters.latest("id").id
    gm.does("genesys-open", encounter)
    gm.does("genesys-initiative", skill="vigilance", everyone=1)
    _roll(ines, _aim(ines, made["custom"], "Wasp launcher", thugs), "s s")
    gm.does("genesys-point-spend", value="gm")
    gm.does("genesys-time", value="encounter")
    gm.does("genesys-session-end", character=[made["character"], made["custom"]], amount=15)
    ines.does("genesys-buy", made["custom"], value="talent:grit")
    gm.does("genesys-time", value="night")


def _between_fights(table):
    gm, sam, priya, made = table.gm, table.people["Sam"], table.people["Priya"], table.made
    juno = made["character"]
    gm.does("genesys-time", value="session")
    gm.does("genesys-award", character=juno, amount=10, why="A rescue")
    sam.does("genesys-damage-take", juno, amount=9, track="wounds")
    sam.does("genesys-number", juno, "strain", value=3)
    priya.does("genesys-number", made["ally"], "wounds", value=4)
    mistyped = _roll(priya, _start(priya, character=made["ally"], skill="athletics", difficulty=0), "s")
    priya.does("genesys-amend", mistyped, y=0, g=2, p=1, faces="s h")
    secret = _start(gm, goal="Does the tide turn")
    gm.does("genesys-choose", secret, "secret", value=1)
    gm.does("genesys-roll", secret)
    made["check"] = _roll(sam, _start(sam, character=juno, skill="charm", difficulty=0), "aa aa")
    sam.does("genesys-autohealer", juno)
    made["use"] = gm.newest(Use)
    sam.does("genesys-spell-add", juno, name="Spark", skill="arcana", difficulty=2, summary="A light")
    sam.does("genesys-status-add", juno, status="disoriented", turns=3)
    sam.does("genesys-pending-add", juno, source="Aim", does="boost", amount=1)
    made |= {"spell": gm.newest(Spell), "status": gm.newest(TimedStatus), "pending": gm.newest(Pending)}
    made |= {"maimed": _injure(gm, juno, "maimed"), "injury": _injure(gm, juno, "crippled")}
    gm.does("genesys-injury-decide", juno, made["maimed"], value="left arm")
    _injure(gm, made["custom"], "custom", name="Salt burn", severity=1, **_COOL)


def _second_fight(table):
    """Round 1, on a slot of the players'. Bex has hit Wick and is aiming again, and Maren has missed."""
    gm, noor, sam, priya, ines = (table.people[each] for each in ("Morgan", "Noor", "Sam", "Priya", "Ines"))
    made, characters = table.made, table.campaign.characters
    wick, bex, maren = made["fighter"], made["shooter"], made["custom"]
    for key, name in (("prepared", "Later"), ("open", "Ambush")):
        gm.does("genesys-prepare", name=name)
        made[key] = gm.newest(Encounter)
    fight = made["open"]
    _send(gm, "genesys-adversary-add", made["prepared"], key="thugs", name="The second wave")
    _send(gm, "genesys-adversary-add", fight, key="enforcer")
    made["foe"] = characters.latest("id").id
    gm.does(
        "genesys-custom-adversary-add", fight, **_BARGE, **_RATINGS, **_ATTACK, attack="Ram", silhouette=3
    )
    gm.does(
        "genesys-custom-adversary-add",
        fight,
        **_FERRYMAN,
        **_RATINGS,
        **_ATTACK,
        attack="Oar",
        ranks="Brawl 2",
    )
    made["nemesis"] = characters.latest("id").id
    gm.does("genesys-open", fight)
    gm.does("genesys-reveal", made["nemesis"], value=1)
    for bystander in (made["character"], made["ally"]):
        gm.does("genesys-present", fight, bystander, value=0)
    sam.does("genesys-item-carry", wick, _item(wick, "knife"), value="worn")
    made["attack"] = _roll(priya, _aim(priya, bex, "knife", wick), "ss aa")
    made["miss"] = _roll(ines, _aim(ines, maren, "Wasp launcher", made["foe"]), "aa aa")
    for player, sheet, faces in (
        (sam, wick, "ss ss"),
        (priya, bex, "ss s"),
        (ines, maren, "s s"),
        (gm, made["nemesis"], "s"),
    ):
        _roll(player, _start(player, character=sheet, purpose="initiative", skill="cool"), faces)
    gm.does("genesys-next", turn="0-None")
    slots = Slot.objects.filter(encounter=fight).order_by("-successes", "id")
    made["turns"] = [f"1-{each.id}" for each in slots]
    made["turn"] = made["turns"][0]
    sam.does("genesys-damage-take", made["character"], amount=12, track="wounds")
    sam.does("genesys-number", made["character"], "wounds", value=9)
    made["aiming"] = _aim(priya, bex, "knife", wick)
    made["gms_draft"] = _start(gm)
    made["foes_draft"] = _aim(noor, made["nemesis"], "Oar", maren)
    made["draft"] = _start(sam, character=made["character"], skill="medicine")


def played(browsers):
    table = Table(browsers, "genesys", "The Salt Road", "Noor", "Sam", "Priya", "Ines")
    table.settle_in()
    _party(table)
    table.keep_notes()
    _first_fight(table)
    table.talk()
    _between_fights(table)
    _second_fight(table)
    table.close_the_evening()
    return table


def resting(browsers):
    """Juno is offered a recovery check after an encounter, and another fight is prepared."""
    table = Table(browsers, "genesys", "After the Fight", "Sam")
    gm, sam = table.gm, table.people["Sam"]
    juno = sam.makes("name=Juno", *_HEALER)
    sam.does("genesys-number", juno, "strain", value=5)
    gm.does("genesys-time", value="encounter")
    gm.does("genesys-prepare", name="Tomorrow")
    table.made |= {"character": juno, "prepared": gm.newest(Encounter)}
    return table


def rested(browsers):
    """After a week, Juno is offered a check against an injury."""
    table = Table(browsers, "genesys", "A Week Ashore", "Sam")
    juno = table.people["Sam"].makes("name=Juno", *_HEALER)
    table.made |= {"character": juno, "injury": _injure(table.gm, juno, "crippled")}
    table.gm.does("genesys-time", value="week")
    return table
