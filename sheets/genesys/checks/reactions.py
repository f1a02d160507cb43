"""The abilities that can answer a check once its dice have fallen. Nothing waits for them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from campaign.state.reading import list_of
from rules.genesys.abilities import Held, facts_of
from rules.genesys.check import CheckChoices
from rules.genesys.effects import Effect
from rules.genesys.entries import Gear
from rules.genesys.modifiers import Standpoint
from rules.genesys.pool import Die
from rules.genesys.sentences import cost_in_words, phrase
from rules.genesys.spending import ways_to_pay
from rules.genesys.words import Does, When
from sheets.genesys.abilities import costs
from sheets.genesys.checks.occasion import occasion_of, standpoints
from sheets.genesys.models import Attack, Check, Item, Sheet
from sheets.genesys.scene import Scene

Purpose = Check.Purpose
SETTLED_AT_ONCE = (Purpose.INITIATIVE, Purpose.ESCAPE, Purpose.REPAIR)
TURNS_A_DIE = (Does.TURN_SETBACK, Does.TURN_DIE)
_CHANGES_THE_RESULT = (Does.REROLL, Does.SUCCESS, *TURNS_A_DIE)


class Reaction(NamedTuple):
    id: str
    sheet: Sheet  # who decides on it, and pays
    held: Held
    effects: list[Effect]
    pay: str = ""  # in the check's own symbols

    def does(self, *words: Does) -> bool:
        return any(each.does in words for each in self.effects)

    @property
    def asks(self) -> bool:
        """Whether its button opens a dialog first, for a face."""
        return self.does(Does.REROLL, *TURNS_A_DIE)

    @property
    def changes_the_result(self) -> bool:
        return self.does(*_CHANGES_THE_RESULT)

    def __str__(self) -> str:
        cost = cost_in_words(self.held.ability.model_copy(update={"symbols": ""}))
        return f"{self.held.name}: {', '.join(filter(None, (*map(phrase, self.effects), cost)))}"


def has_had_its_effect(check: Check) -> str:
    """Why its result can no longer change, or blank."""
    if check.purpose in SETTLED_AT_ONCE:
        return "That roll has had its effect. Undo it, and roll again with the same faces."
    if check.purpose == Purpose.ATTACK and check.attack.state != Attack.State.OPEN:
        return f"That attack has been {check.attack.state}. Undo that first."
    if check.landing == Check.Landing.LANDED:
        return "That has landed. Undo it first."
    return ""


def turnable(check: Check, does: Does) -> list[tuple[int, Die, str, list[str]]]:
    """Each die that could be turned: its place, its kind, its face, and the faces that it could show."""
    found = []
    for place, (letter, face) in enumerate(check.faces):
        die = Die(letter)
        faces = ["f"] if does is Does.TURN_SETBACK else list(dict.fromkeys(die.faces))
        allowed = die is Die.SETBACK if does is Does.TURN_SETBACK else face not in ("T", "D")
        if allowed and (others := [each for each in faces if each != face]):
            found.append((place, die, face, others))
    return found


def fired_weapon(check: Check) -> Item | None:
    """The one that it was made with, if that has ammunition to run out of."""
    used = (each for each in list_of(check.bearer, "items") if each.id == check.choices.get("item"))
    return next(
        (
            each
            for each in used
            if not (each.melee or each.thrown or each.out_of_ammo) and each.kind == "weapon"
        ),
        None,
    )


def _has_work(check: Check, effect: Effect) -> bool:
    if effect.does is Does.EMPTIES:
        return check.sheet is not None and fired_weapon(check) is not None
    if effect.does in _CHANGES_THE_RESULT and (has_had_its_effect(check) or not check.pool):
        return False
    return (
        bool(turnable(check, effect.does))
        if effect.does in TURNS_A_DIE
        else check.purpose != Purpose.INITIATIVE
    )


def _offered(check: Check, scene: Scene) -> Iterator[Reaction]:
    choices, attack = CheckChoices.model_validate(check.choices), check.purpose == Purpose.ATTACK
    targets = list(filter(None, [check.attack.target if attack else check.opponent or check.patient]))
    everyone = [
        *([(check.sheet, Standpoint(), "")] if check.sheet else []),
        *standpoints(check, scene, targets),
    ]
    for sheet, standpoint, prefix in everyone:
        hero = scene.read(sheet)
        for held in hero.held:
            wanted = [each for each in held.ability.at(When.ROLLED) if standpoint.is_reached_by(each)]
            user = scene.sheets.get(held.by or sheet.pk)
            if not (wanted and user and (held.ability.passive or held.ability.trigger is When.ROLLED)):
                continue
            weapon = Gear.model_validate(check.attack.weapon) if attack else None
            occasion = occasion_of(check, choices, scene, choices.item, weapon, next(iter(targets), None))
            occasion = replace(occasion, facts={**occasion.facts, **facts_of(check.net)})
            effects = [
                each
                for each in hero.resolved(held, wanted)
                if occasion.fits(each, held) and _has_work(check, each)
                if standpoint.holds(each.condition, hero, occasion) is not False
            ]
            # What a curse allows are choices of their own, and what is paid for comes together.
            groups = [[each] for each in effects] if held.by else [effects] if effects else []
            for group in groups:
                yield Reaction(
                    prefix + held.id + (f"--{group[0].does}" if held.by else ""), user, held, group
                )


def reactions_to(check: Check, scene: Scene) -> list[Reaction]:
    """Each is on offer once, until the encounter ends or the roller rolls again."""
    found = []
    for each in _offered(check, scene) if check.encounter == scene.party.encounter else ():
        symbols = each.held.ability.symbols
        ways = ways_to_pay(symbols, check.balance) if symbols else [""]
        if ways and each.id not in check.answered and costs.can_pay(each.sheet, scene.party, each.held):
            found.append(each._replace(pay=ways[0]))
    later = Check.objects.filter(campaign=check.campaign_id, sheet=check.sheet_id, id__gt=check.id)
    return [] if found and later.exists() else found
