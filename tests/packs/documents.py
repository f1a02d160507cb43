"""Packs, and other tools' files, of our own writing."""

ENVOY = {
    "name": "Envoy",
    "summary": "Talks first.",
    "dots": {"consort": 2, "study": 1},
    "xp_trigger": "tact",
    "contacts": ["Ansa", "Corvo"],
    "starting": {"name": "Poise", "perks": [{"does": "stress-boxes", "amount": 2}]},
    "abilities": [
        {"name": "Silver Tongue", "perks": [{"does": "dice", "on": ["sway"], "when": "flattering"}]},
        {"name": "Schooled", "perks": [{"does": "dot", "on": ["study"]}]},
    ],
    "items": [{"name": "Fine Seal", "load": 0, "fine": True}],
}
TUG = {
    "name": "Tug",
    "ratings": {"hull": 1, "engines": 2, "comms": 0, "weapons": 0},
    "gambits": 3,
    "starts_with": ["tow-cable", "galley"],
    "features": [
        {"name": "Tow Cable", "kind": "gear"},
        {"name": "Salvage Rights", "kind": "ability", "perks": [{"does": "payoff"}]},
    ],
}
SEA = {
    "skill": [{"name": "Sailing", "characteristic": "agility"}],
    "talent": [
        {"name": "Sea Legs", "tier": 1, "effects": [{"does": "soak"}], "text": "See [it](#skill-sailing)."}
    ],
    "archetype": [{"name": "Shoreling", "agility": 3, "wounds": 9, "xp": 95, "skills": ["sailing"]}],
    "weapon": [{"name": "Boat Hook", "kind": "weapon", "skill": "sailing", "damage": 2, "adds_brawn": True}],
    "adversary": [{"name": "Kraken", "kind": "nemesis", "wounds": 40, "text": "It waits under the pier."}],
}
GENESYSREF = {
    "_meta": {"source": {"full": "Salt Marsh", "authors": ["A. Fan"], "version": "1.2"}},
    "skill": [{"name": "Sailing", "characteristic": "agility", "category": "general"}],
    "talent": [
        {
            "name": "Tide Reader",
            "tier": 2,
            "ranked": True,
            "activation": {"type": "active", "detail": "incidental"},
            "description": ["Add {@dice boost|2} to {@skill Sailing} checks, and {@b spend} {@symbols aa}."],
        },
        {"name": "Toughened", "tier": 1, "ranked": True, "description": ["Hard to put down."]},
    ],
    "gear": [
        {
            "name": "Boat Hook",
            "type": "weapon",
            "skill": {"name": "Melee (Heavy)"},
            "damage": "+2",
            "critical": 4,
            "range": "engaged",
            "encumbrance": 3,
            "price": 20,
            "special": [{"name": "Ensnare", "value": 1}],
        }
    ],
    "adversary": [
        {
            "name": "Bog Lord",
            "type": "nemesis",
            "characteristics": {
                "brawn": 5,
                "agility": 2,
                "intellect": 1,
                "cunning": 3,
                "willpower": 4,
                "presence": 1,
            },
            "derived": {"soak": 7, "wounds": 22, "strain": 15, "defense": [1, 0]},
            "skills": [{"name": "Brawl", "ranks": 3}],
            "talents": [{"name": "Adversary", "ranks": 2}],
            "abilities": [{"name": "Terrifying 3", "description": "Awful."}, {"name": "Silhouette 2"}],
            "weapons": [
                {"name": "Maw", "skill": {"name": "Brawl"}, "damage": 9, "critical": 3, "range": "engaged"},
                {"name": "Spit", "skill": {"name": "Ranged"}, "damage": 6, "critical": 4, "range": "short"},
            ],
        }
    ],
}


def _item(kind, name, effects=(), **body):
    changes = [{"key": f"system.{path}.value", "value": str(value)} for path, value in effects]
    return {"_id": name, "name": name, "type": kind, "system": body, "effects": [{"changes": changes}]}


COMPENDIUM = [
    _item(
        "class",
        "Envoy",
        [("attributes.resolve.skills.consort", 2), ("attributes.insight.skills.study", 1)],
        def_abilities="Poise",
        experience_clues="<p>tact</p>",
    ),
    _item("ability", "(En) Silver Tongue", description="<p>Flatter <b>well</b>.</p>", **{"class": "Envoy"}),
    _item("ability", "(En) Poise", **{"class": "Envoy"}),
    _item("item", "Fine Seal", load="0", **{"class": "Envoy"}),
    _item("ability", "(Xx) Stray", **{"class": "Nobody"}),
    _item("crew_type", "Tug", [("systems.engines", 2)]),
    _item("crew_upgrade", "Tow Cable", price=2, crew_type="Tug", **{"class": "Gear"}),
    _item("crew_upgrade", "Vault", description="Thick walls.", **{"class": "Gear"}),
    _item("faction", "Dock Union", tier=3, status={"value": [2]}, goal="Fuel", goal_clock={"max": 6}),
    _item("vice", "Racing"),
]


def pack(game, name="Fan Things", revision="", **entries):
    return {
        "format": "tableside-pack",
        "version": 1,
        "game": game,
        "name": name,
        "revision": revision,
        "entries": entries,
    }


def many(count, name="Many", first=0):
    """A Genesys pack, with entries of each kind in about the shares that a setting book has."""
    text = "Add [boost] to checks made **at sea**, and remove [setback] from those made in fog. " * 4
    kinds = {
        "talent": lambda at: {"tier": at % 5 + 1, "effects": [{"does": "boost", "skills": ["cool"]}]},
        "adversary": lambda at: {"ranks": {"brawl": 2}, "attack": "Claws", "skill": "brawl", "damage": 5},
        "weapon": lambda at: {
            "kind": "weapon",
            "skill": "brawl",
            "damage": 5,
            "qualities": "Pierce 1",
            "price": 9,
        },
        "gear": lambda at: {"kind": "gear", "price": at},
        "armor": lambda at: {"kind": "armor", "soak": 1, "price": at},
        "ability": lambda at: {},
        "attachment": lambda at: {"points": 1},
        "archetype": lambda at: {"skills": ["cool"]},
        "career": lambda at: {"skills": ["cool", "charm", "brawl", "stealth"]},
    }
    turns, entries = [*kinds, *["talent", "adversary"] * 4, "weapon", "weapon", "gear"], {}
    for at in range(first, first + count):
        kind = turns[at % len(turns)]
        own = {"name": f"{kind.capitalize()} no{at}", "summary": text[:160], "text": text}
        entries.setdefault(kind, []).append(own | kinds[kind](at))
    return pack("genesys", name, **entries)
