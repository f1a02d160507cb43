"""A draft read against the sheets that it involves. The builder previews it, and Roll commits it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import Party
from campaign.genesys.party import no_points, party_of
from rules.dice import MAX_POOL
from rules.genesys import modifiers
from rules.genesys.catalogue import Catalogue, Power, Skill
from rules.genesys.check import Aptitude, Check, CheckChoices, helped
from rules.genesys.effects import Characteristic, Does, Effect
from rules.genesys.health import medicine_difficulty
from rules.genesys.hero import Condition, Hero
from rules.genesys.modifiers import Modifier
from sheets.genesys.models import Draft, Pending, Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.limits import Limit
from sheets.genesys.sheet.lookup import hero_of, side_queues
from sheets.genesys.sheet.panels import queue_for

Purpose = Draft.Purpose


class Build:
    def __init__(
        self,
        draft: Draft,
        party: Party,
        catalogue: Catalogue,
        queues: list[Pending],
        read: Callable[[Sheet], Hero],
    ) -> None:
        self.draft, self.party, self.catalogue, self._read = draft, party, catalogue, read
        self.choices = CheckChoices.model_validate(draft.choices)
        self.hero = read(draft.sheet) if draft.sheet else None
        self.side_queue = queue_for(queues, draft.sheet_id, gm=draft.for_gm)
        self.skill = catalogue.skill(self.choices.skill) if self.choices.skill else None
        own = self.skill.characteristic if self.skill else Characteristic.BRAWN
        self.characteristic = self.choices.characteristic or own

    @classmethod
    def now(cls, draft: Draft) -> "Build":
        """Read afresh, inside a change."""
        party = party_of(draft.campaign)
        catalogue = catalogue_of(draft.campaign, party)
        return cls(
            draft,
            party,
            catalogue,
            list(side_queues(draft.campaign)),
            lambda sheet: hero_of(sheet, catalogue),
        )

    @property
    def title(self) -> str:
        return self.skill.name if self.skill else "Check"

    @property
    def aim(self) -> str:
        """What a healing check is for."""
        draft = self.draft
        if draft.patient is None:
            return ""
        what = draft.injury.name if draft.injury else "wounds"
        aims = {
            Purpose.RECOVERY.value: "Recovering strain",
            Purpose.REST.value: f"A week's rest, against {what}",
        }
        return aims.get(draft.purpose, f"Treating {draft.patient.name}'s {what}")

    @property
    def power(self) -> Power:
        """The archetype's ability, if it is one for checks."""
        usable = self.hero and self.hero.power in (Power.BRILLIANT, Power.FORCEFUL)
        return self.hero.power if self.hero and usable else Power.NONE

    @property
    def power_used(self) -> Power:
        return self.power if self.choices.power else Power.NONE

    @property
    def opposing_skill(self) -> Skill | None:
        key = self.choices.opposing_skill or (self.skill and (self.skill.opposed_by or self.skill.id))
        return self.catalogue.skill(key) if key else None

    @staticmethod
    def _aptitude(hero: Hero, skill: Skill, characteristic: Characteristic) -> Aptitude:
        rating, ranks = hero.rating(characteristic), hero.ranks.get(skill.id, 0)
        lowered = [move for move in hero.characteristic(characteristic).changes if move.amount < 0]
        why = f" (lowered by {' and '.join(move.source for move in lowered)})" if lowered else ""
        return Aptitude(rating, ranks, f"{characteristic.capitalize()} {rating}{why}, {skill.name} {ranks}")

    @cached_property
    def _own(self) -> Aptitude:
        choices = self.choices
        if not (self.hero and self.skill):
            return Aptitude(
                choices.rating, choices.ranks, f"Characteristic {choices.rating}, ranks {choices.ranks}"
            )
        own = self._aptitude(self.hero, self.skill, self.characteristic)
        if self.power_used is Power.BRILLIANT:
            ranks = self.hero.rating(Characteristic.INTELLECT)
            return Aptitude(
                own.rating, ranks, f"{own.source}, {Power.BRILLIANT.label} makes it {ranks} ranks"
            )
        return own

    @cached_property
    def _lent(self) -> Aptitude | None:
        helper = self.draft.helper
        if not (helper and self.skill):
            return None
        return helped(
            self._own, self._aptitude(self._read(helper), self.skill, self.characteristic), helper.name
        )

    @property
    def _opponent(self) -> Aptitude | None:
        choices, opponent, skill = self.choices, self.draft.opponent, self.opposing_skill
        if not choices.opposed or self.draft.patient:
            return None
        if opponent and skill:
            theirs = self._aptitude(self._read(opponent), skill, skill.characteristic)
            return theirs._replace(source=f"{opponent.name}'s {theirs.source}")
        rating, ranks = choices.opposing_rating, choices.opposing_ranks
        return Aptitude(rating, ranks, f"characteristic {rating}, {skill.name if skill else 'ranks'} {ranks}")

    @property
    def _difficulty(self) -> tuple[int, str]:
        draft = self.draft
        if draft.injury:
            return draft.injury.severity, f"the severity of {draft.injury.name}"
        if draft.patient and draft.purpose == Purpose.WOUNDS:
            return medicine_difficulty(self._read(draft.patient))
        return (0 if draft.purpose == Purpose.RECOVERY else self.choices.difficulty), ""

    def _modifiers(self) -> Iterator[Modifier]:
        draft, hero, skill = self.draft, self.hero, self.skill
        if hero and skill:
            yield from modifiers.from_sheet(hero, skill, self.characteristic)
            if draft.item:
                yield from modifiers.from_item(draft.item.belonging, skill)
            if draft.purpose in (Purpose.WOUNDS, Purpose.INJURY):
                yield from modifiers.for_medicine(hero, on_self=draft.patient_id == draft.sheet_id)
        yield from modifiers.from_queue(
            (each.waiting for each in self.side_queue), self.choices.skill, self.characteristic
        )
        if draft.helper and not self._lent:
            yield Modifier("help", f"{draft.helper.name} helps", (Effect(does=Does.BOOST),))

    @cached_property
    def check(self) -> Check:
        return Check(
            self.choices, self._lent or self._own, *self._difficulty, self._opponent, tuple(self._modifiers())
        )

    @property
    def points(self) -> dict[str, int]:
        """The story points that each side spends."""
        own, rival = self.choices.own_point + bool(self.power_used), int(self.choices.rival_point)
        return {"gm": own, "players": rival} if self.draft.for_gm else {"players": own, "gm": rival}

    @property
    def uses(self) -> Iterator[tuple[Sheet, Limit]]:
        """The limits that rolling counts against."""
        draft = self.draft
        if draft.patient and draft.purpose == Purpose.WOUNDS:
            yield draft.patient, limits.MEDICINE
        if draft.patient and draft.injury and draft.purpose == Purpose.INJURY:
            yield draft.patient, limits.of_treating(draft.injury)
        if draft.sheet and self.hero:
            if self.power_used:
                yield draft.sheet, limits.of_power(self.power)
            applied = {each.id for each in self.check.applied}
            for talent in (
                each.talent for each in self.hero.talents if f"talent-{each.talent.id}" in applied
            ):
                yield draft.sheet, limits.of_talent(talent)

    @property
    def bars(self) -> list[str]:
        """Why this check is not to be had at all."""
        draft = self.draft
        found = [limits.objection(sheet, self.party, limit) for sheet, limit in self.uses]
        if draft.injury and draft.injury.healed:
            found.append(f"{draft.injury.name} is already healed.")
        if draft.patient and draft.purpose == Purpose.WOUNDS and not draft.patient.wounds:
            found.append(f"{draft.patient.name} has no wounds to heal.")
        if draft.sheet and not draft.seat.is_gm:
            if draft.purpose == Purpose.RECOVERY and not draft.sheet.may_recover:
                found.append(
                    "There is one recovery check as each encounter ends. A GM can roll another for you."
                )
            if draft.purpose == Purpose.REST and not draft.sheet.may_rest:
                found.append("There is one such check after each week's rest. A GM can roll another for you.")
        if item := draft.item:
            if item.condition >= Condition.MAJOR:
                found.append(f"{item.name} is too damaged to use.")
            if item.out_of_ammo:
                found.append(f"{item.name} is out of ammo.")
        return list(filter(None, found))

    @property
    def objections(self) -> list[str]:
        """Why it cannot be rolled as it stands."""
        found = self.bars
        for side, spent in self.points.items():
            if spent > (held := self.party.points(gm=side == "gm")):
                found.append(
                    f"That takes {spent} story points, and there is {held}."
                    if held
                    else no_points(gm=side == "gm")
                )
        if (
            self.hero
            and self.hero.strain_objection
            and any(m.strain and m.by_choice for m in self.check.applied)
        ):
            found.append(self.hero.strain_objection)
        if len(self.check.pool.letters) > MAX_POOL:
            found.append(f"A pool holds at most {MAX_POOL} dice.")
        return found

    @property
    def warnings(self) -> list[str]:
        return list(modifiers.warnings(self.hero, self.characteristic)) if self.hero else []
