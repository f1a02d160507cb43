"""The fields of each kind of catalogue entry, described once for drawing its form and for reading it."""

from campaign.genesys import offered
from campaign.genesys.ability_inputs import ability_inputs
from campaign.genesys.input import Input
from campaign.genesys.offered import Options, plain
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import ARCS, RANGES, SKILL_GROUPS, VEHICLE_RANGES, Ability, Entry
from rules.genesys.kinds import KINDS
from rules.genesys.social import SECRETS

_MOUNTED = "Mounted on a vehicle"
_HANDS = [("", "Automatic"), ("one", "One"), ("two", "Two"), ("natural", "None: part of the body")]
_RATINGS = [Input(each.value, each.capitalize(), "number", low=1, high=5) for each in Characteristic]
_PRICE = [Input("price", "Price", "number", high=10**9), Input("rarity", "Rarity", "number", high=10)]
_BULK = [Input("encumbrance", "Encumbrance", "number"), *_PRICE]
_QUALITIES = Input("qualities", "Qualities, as in “Pierce 2, Knockdown”", "line")


def _skill(catalogue: Catalogue, entry: Entry | None, skills: Options) -> list[Input]:
    magic = [
        each
        for each in skills
        if catalogue.skill(each[0]).group == "magic" and each[0] != getattr(entry, "id", "")
    ]
    own = ("", "Those that name it")
    return [
        Input("characteristic", "Characteristic", "select", plain(Characteristic)),
        Input("group", "Group", "select", plain(SKILL_GROUPS)),
        Input(
            "when_engaged",
            "Difficulty added to shoot while engaged",
            "number",
            high=5,
            shown_if="group=combat",
        ),
        Input("barred_when_engaged", "Cannot shoot while engaged", "flag", shown_if="group=combat"),
        Input("casts_as", "Has the actions and effects of", "select", [own, *magic], shown_if="group=magic"),
        Input("opposed_by", "Usually opposed by", "select", [("", "Itself"), *skills]),
    ]


def _archetype(catalogue: Catalogue, entry: Entry | None, skills: Options) -> list[Input]:
    abilities = offered.of_kind(catalogue, "ability", getattr(entry, "power", "").split())
    return [
        *_RATINGS,
        Input("wounds", "Wounds, before Brawn", "number", low=1, high=50),
        Input("strain", "Strain, before Willpower", "number", low=1, high=50),
        Input("xp", "Starting XP", "number", high=2000),
        Input("career_picks", "Free career ranks", "number", high=8),
        Input("picks", "Other skills to pick", "number", high=6),
        Input("money", "More starting money", "number", high=10**6),
        Input("pick_ranks", "Ranks in each", "number", low=1, high=2, shown_if="picks!=0,"),
        Input("pick_from", "Picked from (none for any)", "several", skills, shown_if="picks!=0,"),
        Input("power", "Abilities", "several", abilities),
        Input("skills", "A free rank in", "several", skills),
    ]


def _modes(skills: Options) -> Input:
    return Input("modes", "Other ways to attack", "modes", skills, section="Other ways to attack")


def _weapon(skills: Options) -> list[Input]:
    return [
        Input("skill", "Skill", "select", skills),
        Input("range", "Range", "select", plain(VEHICLE_RANGES)),
        Input("damage", "Damage: +2 adds Brawn", "damage"),
        Input("crit", "Crit rating", "number", high=9),
        *_BULK,
        Input("melee", "Rolled as", "melee", [("", "Automatic"), ("1", "Melee"), ("0", "Ranged")]),
        Input("hands", "Hands", "select", _HANDS),
        Input("thrown", "Used up by its attack, like a grenade", "flag"),
        Input(
            "arc", "On a vehicle, its fire arc", "select", [("", "Not set"), *plain(ARCS)], section=_MOUNTED
        ),
        Input("personal_scale", "Its damage is at a person's scale even there", "flag", section=_MOUNTED),
        _QUALITIES,
        _modes(skills),
    ]


_GEAR = [
    *_BULK,
    Input("capacity", "Raises the encumbrance threshold by", "number"),
    Input("medical", "Counts as tools for Medicine", "flag"),
    Input("autohealer", "An autohealer", "flag"),
    Input("implement", "An implement for spells", "flag"),
    Input("damage", "Damage that it adds to spells", "number", shown_if="implement!="),
    Input("implant", "An implant", "select", [("", "No"), *plain(("arm", "leg", "eyes", "other"))]),
    _QUALITIES,
]


def _attachment(skills: Options) -> list[Input]:
    return [
        Input("suits", "Suits", "select", [*plain(("weapon", "armor")), ("", "Either")]),
        Input("points", "Hard points", "number", high=9),
        *_PRICE,
        Input("craftsmanship", "Craftsmanship, of which an item has one", "flag"),
        Input(
            "price_percent",
            "The item's price, in %",
            "number",
            low=1,
            high=10_000,
            shown_if="craftsmanship!=",
        ),
        _modes(skills),
    ]


def _first_attack(catalogue: Catalogue, entry: Entry | None, skills: Options) -> list[Input]:
    """Only release 0.1's form has these."""
    weapons = offered.of_kind(catalogue, "weapon", [getattr(entry, "weapon", "")])
    return [
        Input("weapon", "A catalogue weapon", "select", [("", "None"), *weapons]),
        Input("attack", "Or its own attack, named", "title"),
        Input("skill", "Its skill", "select", skills),
        Input("range", "Its range", "select", plain(RANGES)),
        Input("damage", "Its damage", "damage"),
        Input("crit", "Its crit rating", "number", high=9),
        _QUALITIES,
    ]


def _adversary(catalogue: Catalogue, entry: Entry | None, skills: Options) -> list[Input]:
    return [
        Input("kind", "Kind", "select", plain(("minion", "rival", "nemesis", "vehicle"))),
        Input("size", "Minions in a group", "number", low=1, high=20),
        *(each._replace(high=6) for each in _RATINGS),
        Input("soak", "Soak, or armor", "number"),
        Input("wounds", "Wounds (each), or hull", "number", low=1),
        Input("strain", "Strain", "number", low=1),
        Input("melee_defense", "Melee defense", "number", high=4),
        Input("ranged_defense", "Ranged defense", "number", high=4),
        Input("silhouette", "Silhouette", "number", high=10),
        Input("adversary", "Adversary rank", "number", high=5),
        Input("ranks", "Skills, as in “Brawl 2, Vigilance 1”. Minions need no ranks", "ranks", skills),
        *_first_attack(catalogue, entry, skills),
        Input("money", "Money", "number", high=10**12),
        *(Input(name, words[0].upper() + words[1:], "line") for name, words in SECRETS.items()),
        Input("top_speed", "Top speed", "number", high=5),
        Input("handling", "Handling", "number", low=-5, high=5),
        Input("control_skill", "Control skill", "select", skills),
        Input("crew", "Crew", "number", low=1, high=9_999),
        Input("passengers", "Passengers", "number", high=9_999),
        Input("cargo", "Cargo", "number", high=9_999),
        Input("minions", "Minions crew it, or a group of them", "flag"),
        Input("two_turns", "Two initiative slots, and two turns a round", "flag"),
        Input("directed", "As a companion, it acts only for its keeper's maneuver", "flag"),
        Input("conjurable", "Casters know of it, and can conjure it", "flag"),
        Input("ownable", "Players see it, and can take one as a companion or a vehicle", "flag"),
    ]


def inputs(kind: str, catalogue: Catalogue, entry: Entry | None = None) -> list[Input]:
    skills = offered.skills(catalogue, entry)
    own = {
        "skill": _skill(catalogue, entry, skills),
        "archetype": _archetype(catalogue, entry, skills),
        "career": [Input("skills", "Career skills, usually eight", "several", skills, low=4, high=12)],
        "talent": [Input("tier", "Tier", "number", low=1, high=5), Input("ranked", "Ranked", "flag")],
        "weapon": _weapon(skills),
        "armor": [
            Input("soak", "Soak", "number"),
            Input("defense", "Defense", "number", high=4),
            *_BULK,
            _QUALITIES,
        ],
        "gear": _GEAR,
        "attachment": _attachment(skills),
        "adversary": _adversary(catalogue, entry, skills),
    }
    return [
        Input("name", "Name", "name"),
        *own.get(kind, ()),
        *(ability_inputs(kind, catalogue, entry) if issubclass(KINDS[kind], Ability) else ()),
        Input("summary", "Description, in a line", "line"),
        Input("text", "Its full text", "text"),
    ]
