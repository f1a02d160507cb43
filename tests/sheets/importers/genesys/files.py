"""Files as the other tools write them, and the steps of bringing one in."""

from campaign.inputs.loose import LooseJson
from campaign.journal.change import changing
from sheets.genesys.importer import IMPORTER
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import hero_of

SIX = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")


def read(document, person=None):
    (importable,) = IMPORTER.read(LooseJson(document), person and person.campaign)
    return importable


def land(person, importable):
    with changing(person.seat) as change:
        return importable.land(change)


def sheet_of(character):
    return Sheet.objects.get(character=character)


def hero(character):
    return hero_of(sheet_of(character))


def warned(importable, *words):
    return any(all(word in warning for word in words) for warning in importable.warnings)


def emporium(**changes):
    """A Laborer (3 2 2 2 1 2, thresholds 12 and 8, Athletics 1, 100 XP) with 150 XP earned."""
    character = {
        "name": "Marta",
        "archetype": "Laborer",
        "career": "Scoundrel",
        "archetypeSpecialSkills": {"Athletics": {"rank": 1}},
        "careerSkillsRank": ["Skullduggery", "RangedLight", "Cool", "Charm"],
        "creationCharacteristics": {"Brawn": 1, "Willpower": 1},
        "masterSkills": {
            "Skullduggery": {"careerRank": 1},
            "Athletics": {"rank": 1},
            "Tides": {"rank": 1},
            "Riding": {"hide": True},
        },
        "masterTalents": {
            "1": {"1": "Toughened"},
            "2": {"1": "SeaLegs", "2": "Toughened"},
            "3": {"1": "", "5": "Dedication"},
        },
        "talentModifiers": {"Dedication": {"3": "Brawn"}},
        "critical": [3, "97"],
        "currentWound": "4",
        "currentStrain": 2,
        "earnedXP": "150",
        "money": 320,
        "equipmentWeapons": {"a": {"id": "boatHook", "equipped": True}, "b": {"id": "lightPistol"}},
        "equipmentArmor": {"c": {"id": "flakVest", "carried": True, "equipped": True}},
        "equipmentGear": {"d": {"id": "oldCompass", "carried": False, "quantity": 2}},
        "masterMotivations": {"Fear": {"key": "Isolation", "description": "Open <b>water</b>."}},
        "description": {"hair": "Grey", "notes": "Owes Ilya."},
    }
    hook = {"skill": "Melee", "damage": "+2", "critical": 4, "range": "Engaged", "encumbrance": 3}
    return {
        "characters": [character | changes],
        "customSkills": [{"name": "Tides", "characteristic": "Cunning", "type": "Knowledge"}],
        "customTalents": [{"name": "Sea Legs", "tier": 1, "modifier": {"strainThreshold": 1}}],
        "customWeapons": [{"name": "Boat Hook", "qualities": {"Ensnare": 1, "Knockdown": ""}, **hook}],
        "customArchetypes": [
            {"name": "Deep One", "Brawn": 4, "Presence": 1, "woundThreshold": 13, "experience": 70}
        ],
    }


def thing(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def weapon(name, skill, base, adds="-", **more):
    stats = {"baseDamage": base, "damageCharacteristic": adds, "critical": 3, "range": "engaged"}
    return thing("weapon", name, skills=[skill], **stats | more)


def actor(kind, items, **system):
    characteristics = dict(zip(SIX, (3, 2, 2, 4, 2, 1), strict=True))
    return {
        "name": "Ødegård",
        "type": kind,
        "_stats": {"systemId": "genesys"},
        "system": {"characteristics": characteristics, **system},
        "items": items,
    }


def foundry():
    journal = [
        {"amount": 100, "type": "Starting"},
        {"amount": -5, "type": "Skill", "data": {"name": "Cool", "rank": 1}},
        {"amount": -5, "type": "NewTalent", "data": {"name": "Grit", "rank": 1}},
    ]
    qualities = [{"name": "PIERCE", "rating": 2}, {"name": "stun damage", "rating": 1}]
    items = [
        thing("skill", "Cool", rank=1, career=True, characteristic="presence"),
        thing("skill", "Melee (Heavy)", rank=2),
        thing("skill", "Runes", rank=1, characteristic="willpower", category="magic"),
        thing("talent", "Grit", rank=2, ranked="yes", tier=1),
        thing("talent", "Night Owl", rank=1, ranked="no", tier=2, description="<p>Sees&nbsp;well.</p>"),
        weapon(
            "Ice Pick", "Melee (Heavy)", 2, "brawn", qualities=qualities, state="equipped", damage="minor"
        ),
        thing("armor", "Furs", soak=2, defense=1, state="equipped"),
        thing("armor", "Oilskin", soak=1, state="equipped"),
        thing("consumable", "Painkiller", quantity=3, state="dropped"),
        thing("injury", "minor nick"),
        thing("injury", "Frostbite", severity="hard"),
        thing("archetype", "Northerner"),
        thing("career", "Trapper"),
        thing("ability", "Cold Blood", description="Ignores frost."),
    ]
    return actor(
        "character",
        items,
        wounds={"value": 5, "max": 14},
        strain={"value": 1, "max": 13},
        soak=1,
        defense={"melee": 1, "ranged": 0},
        currency=75,
        notes="<p>One.</p><script>alert(1)</script><p>Two.</p>",
        experienceJournal={"entries": journal},
    )


def nemesis():
    items = [
        thing("skill", "Runes", rank=3, characteristic="willpower"),
        thing("talent", "Adversary", rank=2),
        thing("talent", "Toughened", rank=1),
        weapon("Antlers", "Brawl", 2, "brawn"),
        weapon("Light Pistol", "Ranged (Light)", 5, critical=4, range="short"),
        weapon("Hooves", "Brawl", 4),
        thing("armor", "Hide", soak=2, defense=1, state="equipped"),
    ]
    tracks = {"wounds": {"value": 0, "max": 18}, "strain": {"value": 3, "max": 12}}
    return actor("nemesis", items, soak=6, defense={"melee": 2, "ranged": 1}, description="Old.", **tracks)
