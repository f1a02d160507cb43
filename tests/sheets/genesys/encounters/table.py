"""Setting a fight up, the taps that move it on, and reading where it stands."""

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import changing
from rules.genesys.adversary import Adversary
from rules.genesys.symbols import NetSymbols
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.encounters import roster, turns
from sheets.genesys.encounters.fight import needed_fight
from sheets.genesys.models import Draft, Encounter, Slot
from sheets.genesys.scene import scene_of
from tests.sheets.genesys.play.taps import finish, refused, tap

ADVERSARY = {
    **dict.fromkeys(("agility", "intellect", "cunning", "willpower", "presence"), 2),
    **{"name": "Ferryman", "kind": "nemesis", "size": 1, "brawn": 3, "soak": 5, "wounds": 17, "strain": 12},
    **{"ranged_defense": 1, "silhouette": 1, "adversary": 2, "ranks": "brawl 2, VIGILANCE; Cool: 3"},
    **{
        "attack": "Oar",
        "skill": "brawl",
        "range": "engaged",
        "damage": 7,
        "crit": 3,
        "qualities": "Knockdown",
    },
}


def prepare(gm, name="Ambush"):
    with changing(gm.seat) as change:
        return roster.prepare(change, name)


def add(gm, encounter, name, **numbers):
    with changing(gm.seat) as change:
        entry = Adversary(id="made-up", name=name, **numbers)
        return roster.add_adversary(change, encounter, entry, catalogue_of(gm.campaign))


def begin(gm, encounter, *order):
    """Open an encounter, with initiative in this order."""
    with changing(gm.seat) as change:
        roster.open_encounter(change, encounter)
        fight = needed_fight(gm.campaign)
        for place, sheet in enumerate(order):
            turns.add_slot(change, fight, fight.needed(sheet.pk), NetSymbols.of(["s"] * (len(order) - place)))
        turns.begin_if_ready(change)
    return encounter


def current():
    return Encounter.objects.get(state="open")


def sides():
    return ["GM" if slot.for_gm else "PC" for slot in Slot.objects.all()]


def moment():
    """The round, and the slot's place in it, from 1."""
    encounter = current()
    return encounter.round, list(encounter.slots.all()).index(encounter.slot) + 1


def actor():
    return (fighter := current().actor) and fighter.sheet


def this_turn():
    """What the Next button sends."""
    encounter = current()
    return f"{encounter.round}-{encounter.slot_id}"


def move_on(person, slots=1):
    for _ in range(slots):
        tap(person, "next", turn=this_turn())


def take_turns(gm, *sheets):
    for sheet in sheets:
        tap(gm, "claim", sheet.pk)
        move_on(gm)


def maneuver(person, sheet, what="move", **more):
    tap(person, "maneuver", sheet.pk, maneuver=what, **more)


def no_maneuver(person, sheet, what="move", **more):
    return refused(person, "maneuver", sheet.pk, maneuver=what, **more)


def aim_at(person, sheet, target, item=""):
    """An attack's draft: unarmed, unless it has an item."""
    tap(person, "attack", sheet.pk, item=item)
    draft = Draft.objects.get(seat=person.seat)
    tap(person, "target", draft.id, value=target)
    return draft


def attack(person, sheet, target, faces="", item=""):
    return finish(person, aim_at(person, sheet, target, item), faces)


def offers(rolled):
    """What an open attack can afford."""
    return RolledAttack(rolled, scene_of(rolled.campaign)).affordable


def afflict(gm, sheet, status, turns=1):
    tap(gm, "status-add", sheet.pk, status=status, turns=turns)


def statuses(sheet):
    return [(each.kind, each.turns) for each in sheet.statuses.all()]


def told(person):
    """The lines of the newest entry that are for everyone."""
    entry = person.last_entry()
    public = (line["text"] for line in entry.payload["lines"] if line["audience"] == "all")
    return " | ".join(public) if entry.audience == "all" else ""
