"""The closed vocabulary in which every ability says what it does. Stored data names these values."""

from enum import StrEnum
from typing import Self


class Labelled(StrEnum):
    """A stored value, with the words that people read for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.label = value, label
        return member


class When(Labelled):
    ALWAYS = "always", "always"
    USED = "used", "when it is used"
    ROLL = "roll", "before a roll"
    ROLLED = "rolled", "after a roll"
    HIT = "hit", "on a hit"
    MANEUVER = "maneuver", "with a maneuver"
    TURN = "turn", "as a turn starts"
    ENDS = "ends", "when it ends"


class Who(Labelled):
    SELF = "self", "you"
    TARGET = "target", "the target"
    ITEM = "item", "the item"
    VEHICLE = "vehicle", "the vehicle that you pilot"
    ALLIES = "allies", "allies"
    ENEMIES = "enemies", "enemies"
    OTHERS = "others", "someone else"


class Checks(Labelled):
    """The kinds of check that an effect can be narrowed to."""

    ANY = "", "any check"
    ATTACK = "attack", "attacks"
    MELEE = "melee", "melee attacks"
    RANGED = "ranged", "ranged attacks"
    UNARMED = "unarmed", "unarmed attacks"
    TWO_WEAPONS = "two-weapons", "two-weapon attacks"
    PISTOL = "pistol", "pistol attacks"
    GRENADE = "grenade", "grenade attacks"
    SPELL = "spell", "spells"
    MAGIC_ATTACK = "magic-attack", "magic attacks"
    SOCIAL = "social", "social checks"
    KNOWLEDGE = "knowledge", "knowledge checks"
    INITIATIVE = "initiative", "initiative"
    RECOVERY = "recovery", "strain recovery"
    MEDICINE = "medicine", "treating wounds"
    AUTOHEALER = "autohealer", "autohealers"
    FEAR = "fear", "fear checks"
    FINDING = "finding", "finding an item to buy"
    CHOSEN = "chosen", "checks with what you chose"
    ITS = "its", "checks made with it"


class If(Labelled):
    """What the table can tell for itself. Where it cannot, as outside a fight, the effect is a switch."""

    ANYWAY = "", "whatever the case"
    DUEL = "duel", "engaged with exactly one enemy"
    OUTNUMBERED = "outnumbered", "engaged with three or more enemies"
    FIRST = "first", "the target has had no turn yet"
    BESIDE = "beside", "engaged with them"
    APART = "apart", "not engaged with them"
    FAR = "far", "at long or extreme range"
    PERSON = "person", "the target is no vehicle"
    ARMED = "armed", "holding a melee weapon"
    STRAINED = "strained", "strain is above half the threshold"
    DOWN = "down", "past a threshold"
    EXHAUSTED = "exhausted", "past the strain threshold"
    STANDING = "standing", "still standing"
    UNBURNT = "unburnt", "not burning"
    SMALL_FLYER = "small-flyer", "it is flown, and of silhouette 3 or less"
    THREAT = "threat", "the roll shows threat"
    BACKFIRES = "backfires", "the roll shows 3 threat or a Despair"
    WEAPON = "weapon", "on a weapon"
    ARMOR = "armor", "on armor"
    HAMPERS = "hampers", "the item itself adds Setback"


class Per(Labelled):
    """What an amount is multiplied by. A characteristic or "skill:<id>" can stand here too."""

    RANK = "rank", "for each rank"
    ONCE = "once", "once"
    PAID = "paid", "for each point used"
    CHOICE = "choice", "× the chosen characteristic"
    CASTING = "casting", "× the skill's characteristic"
    KNOWLEDGE = "knowledge", "for each rank of Knowledge"
    SUCCESS = "success", "for each success"
    ODD_SUCCESS = "odd-success", "for the first success and every second one after it"
    TWO_SUCCESSES = "two-successes", "for every two successes"
    ADVANTAGE = "advantage", "for each advantage"


class Activation(Labelled):
    PASSIVE = "passive", "Passive"
    INCIDENTAL = "incidental", "Incidental"
    REACTION = "reaction", "Reaction"
    MANEUVER = "maneuver", "Maneuver"
    ACTION = "action", "Action"


class Lasts(Labelled):
    INSTANT = "", "no time"
    CHECK = "check", "until the next check"
    NEXT_TURN = "next-turn", "until your next turn starts"
    TURNS = "turns", "for some of your turns"
    TARGET_TURNS = "target-turns", "for some of the target's turns"
    CONCENTRATION = "concentration", "while you concentrate"
    ENCOUNTER = "encounter", "until the encounter ends"
    REST = "rest", "until ended, or a rest"


class Aim(Labelled):
    NOBODY = "", "nobody else"
    ALLY = "ally", "an ally"
    FRIEND = "friend", "yourself or an ally"
    ENEMY = "enemy", "an enemy"
    LESSER_ENEMY = "lesser-enemy", "an enemy who is no nemesis"
    ANYONE = "anyone", "anyone"


class Choose(Labelled):
    """What is chosen as a talent or an item is gained."""

    NOTHING = "", "nothing"
    CHARACTERISTIC = "characteristic", "characteristic"
    PHYSICAL = "physical", "characteristic (Brawn or Agility)"
    SKILL = "skill", "skill"
    MUNDANE = "mundane", "skill (not combat or magic)"
    EFFECT = "effect", "spell effect"


class Family(StrEnum):
    CHECK = "Checks"
    WEAPON = "Weapons and items"
    SHEET = "The sheet"
    DEED = "At once"
    CARD = "After a roll or a hit"
    MAGIC = "Magic"


_MOMENTS = {
    Family.CHECK: (When.ALWAYS, When.ROLL, When.USED),
    Family.WEAPON: (When.ALWAYS, When.ROLL, When.USED),
    Family.SHEET: (When.ALWAYS, When.USED),
    Family.DEED: (When.USED,),
    Family.CARD: (When.HIT,),
    Family.MAGIC: (When.USED,),
}
_CHECK, _WEAPON, _SHEET, _DEED, _CARD, _MAGIC = Family
_ALWAYS, _ROLL, _ROLLED = (When.ALWAYS,), (When.ROLL,), (When.ROLLED,)
_AROUND_A_ROLL = (*_MOMENTS[_CHECK], When.ROLLED)
_ANY_TIME = (When.USED, When.HIT, When.TURN, When.ENDS)


class Does(StrEnum):
    """In a wording, `by` is the amount with its sign, `n` is the amount, and `what` is one of `names`."""

    wording: str
    family: Family
    moments: tuple[When, ...]
    names: str  # a status, quality, maneuver, talent, ability or discount; or its skills or characteristics

    def __new__(
        cls,
        value: str,
        wording: str = "",
        family: Family = _CHECK,
        moments: tuple[When, ...] = (),
        names: str = "",
    ) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.wording, member.family, member.names = value, wording, family, names
        member.moments = moments or _MOMENTS[family]
        return member

    # A negative amount removes dice, downgrades, or gives the opposite symbol.
    BOOST = "boost", "{by} Boost"
    SETBACK = "setback", "{by} Setback"
    DIFFICULTY = "difficulty", "{by} difficulty"
    UPGRADE = "upgrade", "{by} ability upgrade"
    UPGRADE_DIFFICULTY = "upgrade_difficulty", "{by} difficulty upgrade"
    SUCCESS = "success", "{by} automatic success", _CHECK, _AROUND_A_ROLL
    ADVANTAGE = "advantage", "{by} automatic advantage", _CHECK, _AROUND_A_ROLL
    THREAT = "threat", "{by} automatic threat", _CHECK, _AROUND_A_ROLL
    ABILITY_DIE = "ability_die", "{by} Ability die"
    LOSE_BOOSTS = "lose_boosts", "no Boost dice"
    IGNORE_ENVIRONMENT = "ignore_environment", "no Setback from the surroundings"
    IGNORE_INJURIES = "ignore_injuries", "injuries do not count"
    STRAIN_PER_ACTION = "strain_per_action", "{n} strain for an action"
    RANKS_BECOME = "ranks_become", "ranks count as {n}"
    DOUBLE_STRAIN = "double_strain", "strain dealt or healed is doubled"
    MORE_WOUNDS_HEALED = "more_wounds_healed", "{by} wounds healed"
    MORE_STRAIN_HEALED = "more_strain_healed", "{by} strain healed"
    RARITY = "rarity", "{by} rarity"
    BARRED = "barred", "cannot be tried"
    PASS_UNROLLED = "pass_unrolled", "passes unrolled, with one success", _CHECK, _ROLL
    AS_MANEUVER = "as_maneuver", "takes a maneuver, not the action", _CHECK, _ROLL
    INSTEAD = "instead", "in place of the talent that it needs", _CHECK, _ROLL

    DAMAGE = "damage", "{by} damage", _WEAPON, (*_MOMENTS[_WEAPON], When.HIT)
    CRIT = "crit", "{by} crit rating", _WEAPON
    CRIT_BECOMES = "crit_becomes", "crit {n}", _WEAPON
    QUALITY = "quality", "{what} {by}", _WEAPON, (), "quality"
    RANGE = "range", "{by} range band", _WEAPON
    EMPTIES = "empties", "the weapon is then out of ammo", _WEAPON, (When.ROLL, When.ROLLED)
    ENCUMBRANCE = "encumbrance", "{by} encumbrance", _WEAPON, _MOMENTS[_SHEET]
    HARD_POINTS = "hard_points", "{by} hard point", _WEAPON, _ALWAYS

    WOUND_THRESHOLD = "wound_threshold", "{by} wound threshold", _SHEET
    STRAIN_THRESHOLD = "strain_threshold", "{by} strain threshold", _SHEET
    SOAK = "soak", "{by} soak", _SHEET
    DEFENSE = "defense", "{by} defense", _SHEET
    MELEE_DEFENSE = "melee_defense", "{by} melee defense", _SHEET
    RANGED_DEFENSE = "ranged_defense", "{by} ranged defense", _SHEET
    BASE_DEFENSE = "base_defense", "both defenses at least {n}", _SHEET
    NO_DEFENSE = "no_defense", "no defense", _SHEET
    ENCUMBRANCE_THRESHOLD = "encumbrance_threshold", "{by} encumbrance threshold", _SHEET
    INJURY_ROLL = "injury_roll", "{by} to injury rolls suffered", _SHEET
    SILHOUETTE = "silhouette", "{by} silhouette", _SHEET
    CHARACTERISTIC = "characteristic", "{by} to {what}", _SHEET, _MOMENTS[_CHECK], "characteristics"
    RANKS = "ranks", "{by} rank in {what}", _SHEET, _MOMENTS[_CHECK], "skills"
    CAREER = "career", "career skills include {what}", _SHEET, _ALWAYS, "skills"
    TALENT = "talent", "{by} rank of {what}", _SHEET, (), "talent"
    RECOVER_WITH = "recover_with", "can recover strain with {what}", _SHEET, (), "skills"
    MENDED_WITH = "mended_with", "healed by {what}, not by Medicine or autohealers", _SHEET, (), "skills"
    NO_REST_HEALING = "no_rest_healing", "rest heals no wounds", _SHEET
    NO_POISON = "no_poison", "immune to poison", _SHEET
    FREE_IMPLANTS = "free_implants", "implants cost no strain threshold", _SHEET
    STAY_UP = "stay_up", "stays up past a threshold", _SHEET
    HASTE = "haste", "a second maneuver costs no strain", _SHEET
    UNHINDERED = "unhindered", "cannot be immobilized", _SHEET
    CANNOT_MOVE = "cannot_move", "cannot move", _SHEET
    ENERVATE = "enervate", "{by} to any strain suffered", _SHEET
    NO_FREE_MANEUVER = "no_free_maneuver", "no free maneuver", _SHEET
    NO_STRAIN_BY_CHOICE = "no_strain_by_choice", "cannot spend strain by choice", _SHEET
    BLEEDS = "bleeds", "bleeding out", _SHEET
    ACTS_LAST = "acts_last", "acts in their side's last slot", _SHEET
    PEACE = "peace", "will not attack whoever did this", _SHEET, (When.USED,)
    PEACE_WITH_ALL = "peace_with_all", "will not attack their allies either", _SHEET, (When.USED,)
    SANCTUARY = "sanctuary", "the faith's enemies cannot engage them", _SHEET
    FEARSOME = "fearsome", "meeting them takes a fear check, at difficulty {n}", _SHEET
    SAFE_FALL = "safe_fall", "unhurt by a short fall from a mount or a vehicle", _SHEET
    COMPANION = "companion", "an animal companion, of silhouette {n} − 1", _SHEET, _ALWAYS
    TOP_SPEED = "top_speed", "{by} top speed", _SHEET
    QUICK = "quick", "{what} takes no maneuver", _SHEET, (When.MANEUVER,), "maneuver"

    HEAL_STRAIN = "heal_strain", "heals {n} strain", _DEED, _ANY_TIME
    HEAL_WOUNDS = "heal_wounds", "heals {n} wound", _DEED, _ANY_TIME
    STRAIN = "strain", "{n} strain", _DEED, _ANY_TIME
    WOUNDS = "wounds", "{n} wound", _DEED, _ANY_TIME
    STATUS = "status", "{what}", _DEED, _ANY_TIME, "status"
    NOTE = "note", "something in the story", _DEED, _ANY_TIME
    END_STATUS = "end_status", "ends a status", _DEED
    INJURY = "injury", "a critical injury", _DEED, (When.USED, When.TURN)
    HEAL_INJURY = "heal_injury", "heals a critical injury", _DEED
    TAKE_POINT = "take_point", "takes {n} story point from the other side", _DEED
    FREE_MANEUVER = "free_maneuver", "a free maneuver", _DEED, _ANY_TIME
    ORDERED_MANEUVER = "ordered_maneuver", "a maneuver now, for {n} strain", _DEED
    EXTRA_ACTION = "extra_action", "an action now", _DEED
    MANEUVER = "maneuver", "takes {n} more maneuver", _DEED, (When.USED, When.ENDS)
    PUSH = "push", "moves one range band", _DEED
    START = "start", "starts {what}", _DEED, (), "ability"
    IMPROVISE = "improvise", "makes an item, at a difficulty set by its rarity", _DEED
    OVERCHARGE = "overcharge", "one implant gives 1 more", _DEED
    SHORT_OUT = "short_out", "the item shorts out", _DEED, (When.ENDS,)
    MORE_TARGETS = "more_targets", "{by} target", _DEED
    MORE_TURNS = "more_turns", "lasts {n} more turn", _DEED

    REROLL = "reroll", "reroll the check", _CARD, _ROLLED
    TURN_SETBACK = "turn_setback", "turn a Setback die to a failure", _CARD, _ROLLED
    TURN_DIE = "turn_die", "turn a die that shows no Triumph or Despair", _CARD, _ROLLED
    HALF_DAMAGE = "half_damage", "half damage", _CARD, _ROLL
    TRIGGER_BLAST = "trigger_blast", "Blast goes off, hit or miss", _CARD
    PICK_INJURY = "pick_injury", "pick another injury of the severity rolled", _CARD
    LEAST_INJURY = "least_injury", "the injury roll is 1", _CARD
    HIT_BACK = "hit_back", "hit back for your weapon's base damage", _CARD
    REFLECT = "reflect", "the attack hits its maker too", _CARD
    POISON = "poison", "if it does damage, Hard Resilience or {n} wound and as much strain", _CARD

    CLOSE_COMBAT = "close_combat", "can target the engaged", _MAGIC, _ROLL
    WIDE_BLAST = "wide_blast", "Blast reaches short range", _MAGIC, _ROLL
    DISPEL = "dispel", "ends the spells on them", _MAGIC
    SUMMON = "summon", "{by} to the size of what is conjured", _MAGIC
    OBEYS = "obeys", "it obeys, for a maneuver a turn", _MAGIC
    REVIVE = "revive", "works on the incapacitated", _MAGIC
    RESURRECT = "resurrect", "brings back one who died in this encounter", _MAGIC
    DISCOUNT = "discount", "{what} costs {n} less", _MAGIC, _ALWAYS, "discount"
    STAYS = "stays", "a summoned ally stays without Concentrate", _MAGIC, _ALWAYS

    @property
    def has_amount(self) -> bool:
        return "{by}" in self.wording or "{n}" in self.wording

    @property
    def label(self) -> str:
        """With its blanks left open, as a list of them shows it."""
        named = {"characteristics": "a characteristic", "skills": "skills", "ability": "an ability"}
        what = "a spell effect" if self is Does.DISCOUNT else named.get(self.names, f"a {self.names}")
        return self.wording.format(by="", n="N", what=what).strip()


DISCOUNTS = {
    "range": "the first Range",
    "targets": "an additional target or summon",
    "ally": "making a summoned creature obey",
    "skill": "each effect that only this skill has",
    "chosen": "each chosen effect",
}
GROWTH = (Does.CHARACTERISTIC, Does.RANKS)
ITEM_NUMBERS = (
    *(Does.DAMAGE, Does.CRIT, Does.CRIT_BECOMES, Does.QUALITY, Does.RANGE),
    *(Does.ENCUMBRANCE, Does.HARD_POINTS, Does.SOAK, Does.DEFENSE),
)
# What a person can put in a sheet's queue by hand.
QUEUED = (
    *(Does.BOOST, Does.SETBACK, Does.DIFFICULTY, Does.UPGRADE, Does.UPGRADE_DIFFICULTY),
    *(Does.SUCCESS, Does.ADVANTAGE, Does.THREAT, Does.DEFENSE, Does.MELEE_DEFENSE, Does.RANGED_DEFENSE),
)


LASTING = (Family.CHECK, Family.WEAPON, Family.SHEET)
ABOUT_THE_ITEM = (If.WEAPON, If.ARMOR, If.HAMPERS)
