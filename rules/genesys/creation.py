"""Making a character."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.genesys.abilities import HeroTalent
from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import GEAR_TITLES, Archetype, Career, Entry, Gear, Skill, Talent
from rules.genesys.growth import (
    MAX_RANK_AT_CREATION,
    MAX_RATING,
    Growth,
    XpStep,
    career_skills_from,
    pyramid_fault,
)
from rules.genesys.hero import Hero
from rules.genesys.items import Belonging, Carry
from rules.layers import not_offered
from rules.reasons import counted
from rules.refusal import Refused, first_problems
from rules.values import Frozen

STARTING_MONEY = 500
MOST_OF_ONE_ITEM = 99
_TYPED = ("name", "look", *SHIPPED.motivations)


class CharacterChoices(Frozen):
    """The choices made so far. A choice that a later one outdates is kept, so going back loses nothing."""

    archetype: str = ""
    career: str = ""
    career_ranks: tuple[str, ...] = ()
    archetype_ranks: tuple[str, ...] = ()
    bought: tuple[str, ...] = ()  # each a `XpStep`, in order
    cart: dict[str, int] = {}
    desire: str = ""
    fear: str = ""
    strength: str = ""
    flaw: str = ""
    name: str = ""
    look: str = ""


@dataclass(frozen=True)
class Creation:
    """A new character's choices, read against a campaign's catalogue."""

    choices: CharacterChoices
    catalogue: Catalogue

    @property
    def archetype(self) -> Archetype | None:
        return self.catalogue.find(Archetype, self.choices.archetype)

    @property
    def career(self) -> Career | None:
        return self.catalogue.find(Career, self.choices.career)

    @property
    def origin(self) -> Archetype:
        """The archetype, or plain numbers to show until one is chosen."""
        return self.archetype or Archetype(id="none", name="", xp=0)

    @property
    def career_skills(self) -> tuple[str, ...]:
        return self.career.skills if self.career else ()

    @property
    def career_ranks(self) -> list[str]:
        return [skill for skill in self.choices.career_ranks if skill in self.career_skills][
            : self.origin.career_picks
        ]

    @property
    def archetype_options(self) -> list[Skill]:
        origin, skills = self.origin, self.catalogue.skills
        if origin.pick_from:
            return [skill for skill in skills if skill.id in origin.pick_from]
        barred = self.career_ranks if origin.pick_ranks > 1 else self.career_skills
        return [skill for skill in skills if skill.id not in barred]

    @property
    def archetype_ranks(self) -> list[str]:
        options = {skill.id for skill in self.archetype_options}
        return [skill for skill in self.choices.archetype_ranks if skill in options][: self.origin.picks]

    @cached_property
    def _ledger(self) -> tuple[Growth, list[tuple[XpStep, int, int]]]:
        growth = Growth(
            catalogue=self.catalogue,
            characteristics={each: getattr(self.origin, each) for each in Characteristic},
            ranks=Counter(
                (*self.origin.skills, *self.career_ranks, *self.archetype_ranks * self.origin.pick_ranks)
            ),
            career_skills=frozenset(self.career_skills),
            talents=(),
            xp=self.origin.xp,
            refundable=frozenset(),
            creating=True,
        )
        paid = []
        for buy in map(XpStep.read, self.choices.bought):
            paid.append((buy, growth.level(buy) + 1, growth.price(buy)))
            growth = self._after(growth, buy)
        return growth, paid

    def _after(self, growth: Growth, buy: XpStep) -> Growth:
        ratings, ranks = Counter(growth.characteristics), Counter(growth.ranks)
        talents = {each.talent.id: each for each in growth.talents}
        if buy.kind == "talent":
            held = talents.get(buy.key, HeroTalent(self.catalogue.get(Talent, buy.key), ()))
            talents[buy.key] = HeroTalent(held.talent, (*held.choices, buy.choice))
            ratings.update(HeroTalent(held.talent, (buy.choice,)).raises)
        else:
            (ranks if buy.kind == "skill" else ratings)[buy.key] += 1
        return replace(
            growth,
            characteristics=ratings,
            ranks=ranks,
            talents=tuple(talents.values()),
            career_skills=growth.career_skills | career_skills_from(talents.values()),
            xp=growth.xp - growth.price(buy),
            refundable=growth.refundable | {(buy.kind, buy.key)},
        )

    @property
    def growth(self) -> Growth:
        return self._ledger[0]

    @property
    def purchases(self) -> list[tuple[XpStep, int, int]]:
        """Each step bought, with the level that it reached and its price."""
        return self._ledger[1]

    @property
    def belongings(self) -> tuple[Belonging, ...]:
        """The first armor bought is worn."""
        cart = [
            (self.catalogue.get(Gear, key), count) for key, count in self.choices.cart.items() if count > 0
        ]
        armor = next((gear for gear, _ in cart if gear.kind == "armor"), None)
        return tuple(
            Belonging(place, gear, Carry.WORN if gear is armor or gear.implant else Carry.CARRIED, count)
            for place, (gear, count) in enumerate(cart)
        )

    @property
    def money(self) -> int:
        return (
            STARTING_MONEY
            + self.origin.money
            - sum(item.gear.price * item.quantity for item in self.belongings)
        )

    @cached_property
    def hero(self) -> Hero:
        growth, origin = self.growth, self.origin
        dedicated = Counter(choice for each in growth.talents for choice in each.raises)
        return Hero(
            name=self.choices.name,
            bases={each: growth.characteristics[each] - dedicated[each] for each in Characteristic},
            ranks=growth.ranks,
            wound_base=origin.wounds + growth.characteristics[Characteristic.BRAWN],
            strain_base=origin.strain + growth.characteristics[Characteristic.WILLPOWER],
            abilities=self.catalogue.abilities(origin.power),
            find_talent=self.catalogue.talent,
            talents=growth.talents,
            belongings=self.belongings,
        )

    def decide(self, field: str, value: str) -> CharacterChoices:
        choices = self.choices
        match field:
            case "archetype" | "career":
                entry = self.catalogue.get(Career if field == "career" else Archetype, value)
                self._require_offered(field, entry)
                return choices.choose(field, entry.id)
            case "career_rank":
                ranks = self._toggle(value, self.career_ranks, self.career_skills, self.origin.career_picks)
                return choices.choose("career_ranks", ranks)
            case "archetype_rank":
                options = [skill.id for skill in self.archetype_options]
                ranks = self._toggle(value, self.archetype_ranks, options, self.origin.picks)
                return choices.choose("archetype_ranks", ranks)
            case "buy":
                self.growth.check_buying(XpStep.read(value))
                return choices.choose("bought", (*choices.bought, str(XpStep.read(value))))
            case "refund":
                return self._refund(XpStep.read(value))
            case "add_item" | "drop_item":
                return self._shop(self.catalogue.get(Gear, value), 1 if field == "add_item" else -1)
        if field not in _TYPED:
            raise Refused(f"There is no choice called “{field[:40]}” here.")
        return choices.choose(field, value)

    def _require_offered(self, kind: str, entry: Entry) -> None:
        if not self.catalogue.offers(kind, entry.id):
            raise Refused(not_offered(entry.name))

    def _toggle(self, value: str, picked: list[str], options: Sequence[str], most: int) -> list[str]:
        """`value` is "cool:1" to place a rank, "cool:0" to take it back, or "cool" for whichever is new."""
        skill, _, wanted = value.partition(":")
        name = self.catalogue.skill(skill).name
        if wanted and (wanted == "1") == (skill in picked):
            return picked
        if skill in picked:
            return [each for each in picked if each != skill]
        if skill not in options:
            raise Refused(f"{name} is not one of the skills that this free rank can go in.")
        if len(picked) >= most:
            raise Refused(
                f"You have placed {counted(most, 'free rank')} here already. Take one back to move it."
            )
        return [*picked, skill]

    def _refund(self, buy: XpStep) -> CharacterChoices:
        self.growth.check_refund(buy)
        bought = list(self.choices.bought)
        del bought[max(at for at, each in enumerate(bought) if XpStep.read(each)[:2] == buy[:2])]
        return self.choices.choose("bought", bought)

    def _shop(self, gear: Gear, step: int) -> CharacterChoices:
        count = self.choices.cart.get(gear.id, 0) + step
        if step > 0:
            self._require_offered(gear.kind, gear)
            if gear.price > self.money:
                raise Refused(f"{gear.name} costs {gear.price}, and you have {self.money} left.")
        if count > MOST_OF_ONE_ITEM:
            raise Refused(f"{MOST_OF_ONE_ITEM} of one thing is enough to start with.")
        return self.choices.choose(
            "cart", {k: n for k, n in (self.choices.cart | {gear.id: count}).items() if n > 0}
        )

    def shelves(self, only: str = "") -> list[tuple[str, list[Entry]]]:
        """What can be bought or put back, under its headings. `only` is one kind, or "bought"."""
        catalogue, cart = self.catalogue, self.choices.cart

        def stock(kind: str) -> list[Entry]:
            shown = (
                key
                for key in catalogue.ids(kind)
                if key in cart or (only != "bought" and catalogue.offers(kind, key))
            )
            return [each for key in shown if (each := catalogue.entry(kind, key))]

        return [(title, stock(kind)) for kind, title in GEAR_TITLES.items() if only in ("", "bought", kind)]

    @property
    def problems(self) -> dict[str, str]:
        """What each unfinished step still needs, in the order of the steps."""
        growth, choices = self.growth, self.choices
        too_high = [
            *(each.capitalize() for each, rating in growth.characteristics.items() if rating > MAX_RATING),
            *(
                self.catalogue.skill(key).name
                for key, rank in growth.ranks.items()
                if rank > MAX_RANK_AT_CREATION
            ),
        ]
        picks = min(self.origin.picks, len(self.archetype_options))
        career_picks = min(self.origin.career_picks, len(self.career_skills)) if self.career else 1
        checks = (
            ("archetype", not self.archetype, "Choose an archetype."),
            ("career", not self.career, "Choose a career."),
            (
                "ranks",
                len(self.career_ranks) < career_picks,
                f"Pick {self.origin.career_picks} of your career's skills.",
            ),
            (
                "ranks",
                len(self.archetype_ranks) < picks,
                f"Pick {counted(picks, 'skill')} for your archetype's free ranks.",
            ),
            (
                "xp",
                bool(too_high),
                f"Refund a step of {' and '.join(too_high)}: it is too high for a new character.",
            ),
            ("xp", growth.xp < 0, f"You have spent {-growth.xp} XP more than you have. Refund something."),
            (
                "talents",
                bool(pyramid_fault(growth.tier_counts)),
                "Each tier needs fewer talents than the one below.",
            ),
            (
                "shopping",
                self.money < 0,
                f"Your gear costs {-self.money} more than you have. Put something back.",
            ),
            ("name", not choices.name, "Give your character a name."),
        )
        return first_problems(checks)

    def then(self, field: str, value: str) -> "Creation":
        return Creation(self.decide(field, value), self.catalogue)
