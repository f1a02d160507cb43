"""Abilities and effects in words, for those that have no summary and for the editor."""

from collections.abc import Callable, Iterable

from rules.genesys.effects import Characteristic, Effect
from rules.genesys.entries import Ability
from rules.genesys.pool import difficulty_name
from rules.genesys.qualities import QUALITIES
from rules.genesys.symbols import in_words
from rules.genesys.words import DISCOUNTS, Aim, Checks, Does, Lasts, Per, When, Who
from rules.reasons import counted

Names = Callable[[str, str], str]
"""Gives an entry's name from its kind and id."""

LIMITS = {"round": "a round", "encounter": "an encounter", "day": "a day", "session": "a session"}
QUICKENED = {"stand": "standing up", "draw": "drawing a weapon", "mount": "mounting or dismounting"}


def _from_id(kind: str, key: str) -> str:
    return key.replace("-", " ").title()


def _listed(texts: Iterable[str], last: str = "and") -> str:
    *rest, final = [*texts] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def _named(effect: Effect, names: Names) -> list[str]:
    return [*map(str.capitalize, effect.characteristics), *(names("skill", each) for each in effect.skills)]


def _what(effect: Effect, names: Names) -> str:
    kind, key = effect.does.names, effect.what
    if kind in ("skills", "characteristics"):
        return _listed(_named(effect, names)) or f"the chosen {kind.removesuffix('s')}"
    if kind in ("talent", "ability"):
        return names(kind, key)
    known = {"discount": DISCOUNTS, "maneuver": QUICKENED}.get(kind, {})
    return known.get(key, key)


def measure_in_words(per: str, names: Names = _from_id) -> str:
    if per in tuple(Characteristic):
        return f"for each point of {per.capitalize()}"
    kind, _, skill = per.partition(":")
    return f"for each rank of {names(kind, skill)}" if skill else Per(per).label


def _quality(effect: Effect) -> str:
    quality = QUALITIES.get(effect.what)
    if quality is None or (not quality.rated and effect.amount > 0):
        return quality.name if quality else effect.what
    if effect.amount < 0:
        return effect.worded(quality.name)
    rating = f"{quality.name} {effect.start or effect.amount}"
    return f"{rating}, or {effect.amount} more if it has that" if effect.start else rating


def phrase(effect: Effect, names: Names = _from_id, *, ranked: bool = False) -> str:
    """What it does and how much, as in "+1 Boost for each rank"."""
    if effect.does is Does.NOTE:
        return effect.story or effect.does.wording
    words = _quality(effect) if effect.does is Does.QUALITY else effect.worded(_what(effect, names))
    if effect.does is Does.STATUS and effect.amount > 1:
        words += f" for {effect.amount} turns"
    if effect.does.has_amount and effect.per != Per.ONCE and (ranked or effect.per != Per.RANK):
        words += f" {measure_in_words(effect.per, names)}"
    return words


def _scope(effect: Effect, names: Names) -> str:
    named = [] if effect.does.names in ("skills", "characteristics") else _named(effect, names)
    any_kind = "hits" if effect.does is Does.DAMAGE else "checks"
    checks = effect.checks.label if effect.checks else any_kind if named or effect.against else ""
    if not checks or (effect.checks is Checks.ITS and effect.against):  # it follows the talent that it needs
        return ""
    whose = {Who.SELF: "you", Who.VEHICLE: "it"}.get(effect.who, "them")
    with_what = f" with {_listed(named, 'or')}" if named else ""
    return f"on {checks}{with_what}" + (f" against {whose}" if effect.against else "")


def clause(effect: Effect, names: Names = _from_id, *, ranked: bool = False) -> str:
    """All that an effect says."""
    price = effect.price and f"for {in_words(effect.price[0], len(effect.price))},"
    bound = effect.bound is not None and not effect.price and f"({'to' if effect.amount > 0 else 'not below'}"
    parts = (
        price,
        effect.when not in (When.ALWAYS, When.USED, When.ROLL) and f"{effect.when.label},",
        phrase(effect, names, ranked=ranked),
        bound and f"{bound} {effect.bound})",
        effect.who is not Who.SELF and f"for {effect.who.label}",
        _scope(effect, names),
        effect.condition and f"if {effect.condition.label}",
        effect.does is not Does.NOTE and effect.story and f"({effect.story})",
    )
    return " ".join(part for part in parts if part)


def cost_in_words(ability: Ability, ranks: int = 0) -> str:
    """With `ranks`, the most that can be paid is a number."""
    strain = f"{ability.strain} strain" if ability.strain else ""
    if ability.up_to:
        most = ability.up_to * (ranks or 1)
        amount = f"{most} strain" if ability.strain == 1 else counted(most, "point")
        each = f" at {strain} each" if ability.strain > 1 else ""
        strain = f"up to {amount}{' a rank' if not ranks and getattr(ability, 'ranked', False) else ''}{each}"
    parts = (
        strain,
        ability.story_points and counted(ability.story_points, "story point"),
        ability.money and f"{ability.money} money for each point of difficulty",
        ability.symbols and in_words(ability.symbols[0], len(ability.symbols)),
        ability.limit and f"once {LIMITS[ability.limit]}",
    )
    return ", ".join(part for part in parts if part)


def terms_of_use(ability: Ability, ranks: int = 0) -> str:
    """As in "Maneuver, 2 strain, once a round"."""
    activation = "" if ability.passive else ability.activation.label
    return ", ".join(filter(None, (activation, cost_in_words(ability, ranks))))


def _check(ability: Ability, names: Names) -> str:
    skills = _listed((names("skill", each) for each in ability.check_skills), "or")
    if ability.against_skill:
        return f"{skills} against {names('skill', ability.against_skill)}"
    return skills and f"{difficulty_name(ability.difficulty)} {skills}"


def _aim(ability: Ability, names: Names) -> str:
    many = "" if ability.targets == Per.ONCE else f" {measure_in_words(ability.targets, names)}"
    reach = {"": "", "engaged": ", engaged"}.get(ability.reach, f", within {ability.reach} range")
    return f"on {ability.aim.label}{many}{reach}" if ability.aim is not Aim.NOBODY else ""


def _length(ability: Ability, names: Names) -> str:
    length = ability.lasts.label if ability.lasts else ""
    if ability.lasts in (Lasts.TURNS, Lasts.TARGET_TURNS):
        whose = "your" if ability.lasts is Lasts.TURNS else "the target's"
        each = "" if ability.turns_per == Per.ONCE else f" {measure_in_words(ability.turns_per, names)}"
        once = ability.turns == 1 and not each
        length = f"through {whose} next turn" if once else f"for {ability.turns} of {whose} turns{each}"
    early = {"": "", "incapacitated": ", unless they fall first", "attacked": ", unless they are attacked"}
    return length and f"It lasts {length}{early[ability.ends_if]}"


def described(ability: Ability, names: Names = _from_id) -> str:
    """What it does, without what it costs."""
    ranked = getattr(ability, "ranked", False)
    check = " ".join(filter(None, (_check(ability, names), _aim(ability, names))))
    effects = "; ".join(clause(each, names, ranked=ranked) for each in ability.effects)
    sentences = filter(None, (": ".join(filter(None, (check, effects))), _length(ability, names)))
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences)


def about(ability: Ability, names: Names = _from_id) -> str:
    return ability.summary or described(ability, names)
