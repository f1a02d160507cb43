"""Spending XP, at creation and afterwards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.genesys.abilities import BETWEEN_CHOICES, HeroTalent, raises_a_characteristic
from rules.genesys.catalogue import Catalogue
from rules.genesys.choosing import Options, choice_objection, slots
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Skill, Talent
from rules.genesys.words import Checks, Does, When
from rules.layers import not_offered
from rules.refusal import Refused

TIERS = range(1, 6)
MAX_RATING = 5
MAX_RANK_AT_CREATION = 2
XP_PER_LEVEL = {"characteristic": 10, "skill": 5, "talent": 5}  # a talent's level is its tier
OUTSIDE_CAREER = 5
_ATTACKS = (Checks.ATTACK, Checks.MELEE, Checks.RANGED, Checks.TWO_WEAPONS, Checks.PISTOL, Checks.INITIATIVE)
_PROTECTING = (Does.SOAK, Does.DEFENSE, Does.WOUND_THRESHOLD, Does.INJURY_ROLL, Does.STAY_UP, Does.QUICK)


class XpStep(NamedTuple):
    """One step of something that XP buys, written as "skill:cool" or "talent:natural:cool+charm"."""

    kind: str
    key: str
    choice: str = ""

    @classmethod
    def read(cls, text: str) -> "XpStep":
        kind, key, choice = (*text.split(":", 2), "", "")[:3]
        if kind not in ("characteristic", "skill", "talent") or (choice and kind != "talent"):
            raise Refused("XP buys a characteristic, a skill or a talent.")
        if kind == "characteristic" and key not in tuple(Characteristic):
            raise Refused(f"There is no characteristic called “{key[:40]}”.")
        return cls(kind, key, choice)

    @property
    def chosen(self) -> list[str]:
        return self.choice.split(BETWEEN_CHOICES) if self.choice else []

    def __str__(self) -> str:
        return ":".join(filter(None, self))


def tier_of(talent: Talent, rank: int) -> int:
    return min(talent.tier + rank - 1, TIERS[-1])


def career_skills_from(talents: Iterable[HeroTalent]) -> set[str]:
    effects = (effect for each in talents for effect in each.talent.effects if effect.does is Does.CAREER)
    return {skill for effect in effects for skill in effect.skills}


def pyramid_fault(counts: Mapping[int, int]) -> int:
    """The lowest tier that does not hold fewer talents than the one below it, or 0."""
    return next((tier for tier in TIERS[1:] if counts[tier] and counts[tier] >= counts[tier - 1]), 0)


@dataclass(frozen=True)
class Growth:
    """A character as the XP screens show one."""

    catalogue: Catalogue
    characteristics: Mapping[str, int]
    ranks: Mapping[str, int]
    career_skills: frozenset[str]
    talents: tuple[HeroTalent, ...]
    xp: int
    refundable: frozenset[tuple[str, str]]  # the kinds and keys whose last step was paid for
    creating: bool

    def skills(self, *, career: bool) -> list[Skill]:
        """By name. One that the campaign has dropped is still listed for whoever has it."""
        every = sorted(self.catalogue.all(Skill), key=lambda each: each.name.lower())
        if career:
            return [each for each in every if each.id in self.career_skills]
        others = (each for each in every if each.id not in self.career_skills)
        return [each for each in others if self.ranks.get(each.id) or self.catalogue.offers("skill", each.id)]

    def level(self, buy: XpStep) -> int:
        if buy.kind == "talent":
            return next((each.ranks for each in self.talents if each.talent.id == buy.key), 0)
        return (self.ranks if buy.kind == "skill" else self.characteristics).get(buy.key, 0)

    def name(self, buy: XpStep) -> str:
        if buy.kind == "talent":
            return self.catalogue.get(Talent, buy.key).name
        return self.catalogue.skill(buy.key).name if buy.kind == "skill" else buy.key.capitalize()

    def price(self, buy: XpStep, level: int = 0) -> int:
        """Of reaching a level, the next one unless it is given."""
        level = level or self.level(buy) + 1
        if buy.kind == "talent":
            level = tier_of(self.catalogue.get(Talent, buy.key), level)
        outside = buy.kind == "skill" and buy.key not in self.career_skills
        return XP_PER_LEVEL[buy.kind] * level + (OUTSIDE_CAREER if outside else 0)

    @property
    def pyramid(self) -> dict[int, list[tuple[HeroTalent, int]]]:
        """Each tier's talents, with the rank that sits there."""
        ranks = [(each, rank) for each in self.talents for rank in range(1, each.ranks + 1)]
        return {tier: [(each, r) for each, r in ranks if tier_of(each.talent, r) == tier] for tier in TIERS}

    @property
    def tier_counts(self) -> Counter[int]:
        return Counter({tier: len(held) for tier, held in self.pyramid.items()})

    def has_room(self, tier: int) -> bool:
        counts = self.tier_counts
        return tier == 1 or counts[tier] + 1 < counts[tier - 1]

    def talents_for(self, tier: int) -> list[Talent]:
        """Those whose next rank would sit at this tier."""
        levels = ((each, self.level(XpStep("talent", each.id))) for each in self.catalogue.offered(Talent))
        open_ones = (
            each for each, held in levels if (each.ranked or not held) and tier_of(each, held + 1) == tier
        )
        return sorted(open_ones, key=lambda each: each.name.casefold())

    def talent_offers(self, topic: str = "", *, everything: bool = False) -> list[tuple[str, list[Talent]]]:
        """Under their headings. A topic, or `everything`, also brings those whose next rank has no room."""
        groups = {
            f"Tier {tier}, {5 * tier} XP each": self.talents_for(tier)
            for tier in TIERS
            if self.has_room(tier)
        }
        if topic != "open" and (topic or everything):
            open_now = {each.id for talents in groups.values() for each in talents}
            groups["Out of reach"] = [
                each for each in self.catalogue.offered(Talent) if each.id not in open_now
            ]

        def fits(talent: Talent) -> bool:
            if topic == "open":
                return not self.lacks(talent) and self.price(XpStep("talent", talent.id)) <= self.xp
            return not topic or topic_of(talent, self.catalogue) == topic

        return [(heading, list(filter(fits, talents))) for heading, talents in groups.items()]

    def is_within_reach(self, talent: Talent) -> bool:
        held = self.level(XpStep("talent", talent.id))
        return (talent.ranked or not held) and self.has_room(tier_of(talent, held + 1))

    @property
    def has_magic_talents(self) -> bool:
        return any(topic_of(each, self.catalogue) == "magic" for each in self.catalogue.offered(Talent))

    def on_offer(self, buy: XpStep) -> bool:
        """A skill that the campaign has dropped stays open to whoever has it in their career or has ranks."""
        if buy.kind == "skill" and (buy.key in self.career_skills or self.level(buy)):
            return True
        return buy.kind == "characteristic" or self.catalogue.offers(buy.kind, buy.key)

    def objection(self, buy: XpStep) -> str:
        """Why the next step cannot be bought, or blank."""
        name, level = self.name(buy), self.level(buy)
        if not self.on_offer(buy):
            fault = not_offered(name)
        elif buy.kind == "talent":
            fault = self._talent_objection(buy)
        elif buy.kind == "characteristic" and not self.creating:
            fault = "Characteristics can be bought only at creation. The Dedication talent raises one later."
        elif buy.kind == "skill" and self.creating and level >= MAX_RANK_AT_CREATION:
            fault = f"{name} is at rank {level}, the most that a new character may have."
        else:
            fault = (
                f"{name} is already at {MAX_RATING}, the most that XP buys." if level >= MAX_RATING else ""
            )
        if not fault and self.price(buy) > self.xp:
            return f"{name} costs {self.price(buy)} XP, and there is {self.xp} left."
        return fault

    def _talent_objection(self, buy: XpStep) -> str:
        talent, level = self.catalogue.get(Talent, buy.key), self.level(buy)
        tier = tier_of(talent, level + 1)
        if level and not talent.ranked:
            return f"{talent.name} has no ranks, so it can be taken only once."
        if not self.has_room(tier):
            return f"Tier {tier} must hold fewer talents than tier {tier - 1}. Fill out that tier first."
        if needed := self.lacks(talent):
            return f"{talent.name} needs {needed} first."
        if not buy.choice:  # any other choice can be made later, on the sheet
            unnamed = raises_a_characteristic(talent)
            return f"{talent.name} needs you to choose a characteristic." if unnamed else ""
        if fault := choice_objection(talent, buy.chosen, self.catalogue, level + 1, self.taken(talent)):
            return fault
        full = (each for each in buy.chosen if self.characteristics.get(each, 0) >= MAX_RATING)
        if raises_a_characteristic(talent) and (rating := next(full, "")):
            return f"{rating.capitalize()} is already at {MAX_RATING}."
        return ""

    def taken(self, talent: Talent) -> tuple[str, ...]:
        """What its earlier ranks have chosen."""
        return next((each.chosen for each in self.talents if each.talent.id == talent.id), ())

    def slots(self, talent: Talent) -> list[Options]:
        """The choices that its next rank brings."""
        return slots(talent, self.catalogue, self.level(XpStep("talent", talent.id)) + 1, self.taken(talent))

    def lacks(self, talent: Talent) -> str:
        """The name of the talent that must be bought before this one, if it has not been."""
        needed = talent.requires and not self.level(XpStep("talent", talent.requires))
        return self.catalogue.name_of("talent", talent.requires) if needed else ""

    def check_buying(self, buy: XpStep) -> None:
        if fault := self.objection(buy):
            raise Refused(fault)

    def check_refund(self, buy: XpStep) -> None:
        if buy[:2] not in self.refundable:
            step = f"{self.name(buy)} {self.level(buy) or ''}".rstrip()
            raise Refused(f"No XP was spent on {step} that could be given back.")
        if buy.kind == "talent":
            resting = next((each for each in self.talents if each.talent.requires == buy.key), None)
            if resting and self.level(buy) == 1:
                raise Refused(f"{resting.name} needs {self.name(buy)}. Refund that first.")
            tier, counts = tier_of(self.catalogue.get(Talent, buy.key), self.level(buy)), self.tier_counts
            if counts[tier + 1] and counts[tier + 1] >= counts[tier] - 1:
                raise Refused(
                    f"Tier {tier} must hold more talents than tier {tier + 1}. Refund one of those first."
                )


def topic_of(talent: Talent, catalogue: Catalogue) -> str:
    """The filter that lists it: "combat", "social", "magic" or "other"."""
    base = catalogue.talent(talent.requires) or talent
    skills = filter(None, (catalogue.find(Skill, key) for key in talent.skills_named | base.skills_named))
    kinds = {each.checks for each in (*talent.effects, *base.effects)}
    about = {*(each.group for each in skills), *kinds}
    in_a_fight = any(each.when is When.HIT or each.does in _PROTECTING for each in talent.effects)
    if about & {"magic", Checks.SPELL, Checks.MAGIC_ATTACK}:
        return "magic"
    if in_a_fight or about & {"combat", *_ATTACKS}:
        return "combat"
    return "social" if "social" in about else "other"
