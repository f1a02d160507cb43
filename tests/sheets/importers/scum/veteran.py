"""A sheet in Tableside's own form, with no field at its default."""

from sheets.scum.importer.portable import ACTIONS


def veteran():
    perks = [
        {"does": "dice", "amount": 2, "on": ["helm"], "only": ["desperate"], "when": "flying blind"},
        {"does": "substitute", "when": "use it", "using": "helm"},
        {"does": "spend-stress", "when": "Burn", "extras": 2},
    ]
    ability = {"content_id": "", "summary": "By ear.", "special_armor": True, "custom_perks": perks}
    return {
        "playbook_id": "pilot",
        "playbook": "Pilot",
        "xp_trigger": "Speed or flair",
        "alias": "Comet ☄️",
        "heritage": "Spacer",
        "background": "Military",
        "vice": "Gambling",
        "vice_detail": "Races",
        "ratings": {action: place % 5 for place, action in enumerate(ACTIONS)},
        **{"insight_xp": 1, "prowess_xp": 2, "resolve_xp": 3, "playbook_xp": 9, "unplaced_xp": 4},
        **{"stress": 5, "healing": 3, "cred": 6, "stash": 41, "load": "heavy"},
        **{"armor_used": 1, "heavy_used": 2, "special_used": 3},
        **{"stress_adjustment": -1, "trauma_adjustment": 1, "load_adjustment": 5},
        **{"armor_adjustment": 2, "heavy_adjustment": 3, "special_adjustment": 4},
        **{"next_position": "desperate", "next_position_why": "things got worse", "away": True},
        "traumas": [{"name": "Cold"}],
        "harms": [{"name": "Burnt", "level": 2, "slot": 1, "patched": True}],
        "catastrophes": [{"name": "One eye"}],
        "abilities": [{"name": "Blind Flying", "own_perks": True, "key": "Night Flying", **ability}],
        "boons": [{"name": "Problem Solvers"}],
        "items": [{"name": "Coat", "content_id": "", "load": 2, "fine": True, "armor": True, "ticked": True}],
        "friends": [{"name": "Ansa", "bond": "rival"}],
    }
