"""Foundry actors, written from that system's field names, and ways to bring them in."""

from campaign.inputs.loose import LooseJson
from campaign.journal.change import changing
from campaign.people.models import Campaign
from sheets.scum.importer import IMPORTER


def owned(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def _attribute(exp, **skills):
    return {"exp": exp, "skills": {name: {"value": value} for name, value in skills.items()}}


def character():
    return {
        "name": "Tamsin Vey",
        "type": "character",
        "system": {
            "alias": "Sprocket",
            "look": "Oil to the elbows",
            "description": "<p>Owes <b>everyone</b>.</p><script>alert(1)</script><p>Rig &amp; run.</p>",
            "stress": {"value": "4", "max": 9},
            "trauma": {"max": 4, "list": {"0": True, "haunted": True, "cold": False, "Jumpy": True}},
            "healing-clock": [2],
            "experience": "5",
            "coins": [3],
            "coins_stashed": 12,
            "loadout": {"planned": "5"},
            "harm": {"light": {"one": "", "two": "Bruised"}, "heavy": {"one": "Broken leg"}},
            "armor-uses": {"armor": 1, "heavy": None, "special": "0"},
            "attributes": {
                "insight": _attribute("2", doctor=[0], hack="2", rig=[0], study=2),
                "prowess": _attribute([1], helm=[1], scramble=None, scrap=0, skulk="0"),
                "resolve": _attribute(None, attune="1", command=0, consort=0, sway=0),
            },
        },
        "items": [
            owned("class", "Mechanic"),
            owned("heritage", "spacer"),
            owned("background", "Salvager"),
            owned("vice", "Gambling"),
            owned("ability", "(Me) Hacker"),
            owned("ability", "(Me) Baling Wire & Mech-Tape"),
            owned("ability", "Hull Song", description="<p>Hears a ship's faults.</p>"),
            owned("item", "(S) Armor", load="2"),
            owned("item", "(S) Blaster Pistol", load=1),
            owned("item", "(S) Blaster Pistol", load=1),
            owned("item", "Fine Hacking Tools", load=[0]),
            owned("friend", "Ansa", status={"value": "0"}),
            owned("friend", "Brill", status={"value": [1]}),
            owned("friend", "Corvo", status={"value": 2}),
        ],
    }


def ship():
    return {
        "name": "Second Wind",
        "type": "ship",
        "system": {
            "description": "<p>Smells of coffee.</p>",
            "coins": "4",
            "vault": [2],
            "debt": 3,
            "crew_experience": [5],
            "gambits": {"value": "1"},
            "systems": {
                "crew": {"value": "1"},
                "upkeep": {"damage": [2]},
                "hull": {"value": [0], "damage": None},
                "engines": {"value": "3", "damage": "1"},
                "comms": {"value": [1], "damage": [0]},
                "weapons": {"value": 0, "damage": 0},
                "shields": {"damage": 1},
            },
        },
        "items": [
            owned("crew_type", "Stardancer"),
            owned("crew_reputation", "Daring"),
            owned("crew_ability", "(St) The Getaway"),
            owned("crew_upgrade", "(St) Thrillseekers"),
            owned("crew_upgrade", "(St) Dark Hyperspace Lane Maps"),
            owned("crew_upgrade", "(T) Insight"),
            owned("crew_upgrade", "(U) Vault"),
            owned("crew_upgrade", "(A) Shields"),
            owned("crew_upgrade", "(E) Solar Sail", description="Slow.", price="2", **{"class": "Engines"}),
            owned("friend", "Dock Mother", status={"value": 0}),
            owned("faction", "The Tollmen"),
        ],
    }


def fresh(person):
    return Campaign.objects.get(id=person.campaign.id)


def read(document, person=None):
    (importable,) = IMPORTER.read(LooseJson(document), person and fresh(person))
    return importable


def land(importable, person):
    with changing(person.seat) as change:
        return importable.land(change)
