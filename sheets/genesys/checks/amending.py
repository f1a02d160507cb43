"""Changing a check once it is rolled: by amending its pool, or by an ability that answers it."""

from collections.abc import Sequence

from campaign.journal.amending import amending
from campaign.journal.change import Change
from rules.genesys import using
from rules.genesys.check import symbols_of
from rules.genesys.pool import Pool
from rules.genesys.sentences import phrase
from rules.genesys.symbols import face_in_words, in_words
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.abilities import costs
from sheets.genesys.abilities.landing import BESIDES_THE_ROLL, Landing
from sheets.genesys.attacks.planning import clear_choices
from sheets.genesys.checks import reactions, rolling, ticking
from sheets.genesys.checks.reactions import Reaction
from sheets.genesys.health import healing
from sheets.genesys.models import Attack, Check
from sheets.genesys.models.checks import SPENT
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.tasks import kinds as tasks


def _was_typed(check: Check) -> bool:
    return bool(check.entry.payload["card"]["typed"])


def _revise(change: Change, check: Check, why: str, *, typed: bool, **values: object) -> None:
    """Give a check other dice or symbols, and a new card. The old one stays in the feed."""
    card, passed = check.entry.payload["card"], check.net.passed
    if check.purpose == Check.Purpose.ATTACK and check.attack.state == Attack.State.OPEN:
        clear_choices(check)
    with amending(change, check.entry):
        change.update(check, entry=change.entry)
        healing.infer_wounds_found(change, check)
        change.update(check, **values)
        healing.settle(change, check)
        ticking.settle(change, check)
        tasks.note_result(change, check)
        for letter, left in check.balance.items():
            if left < 0:
                raise Refused(
                    f"The roll would be {in_words(letter, -left)} short of what was spent. Undo that first."
                )
    tag = "" if "pool" in values else card["tag"]
    revised = {
        "tag": tag,
        "reasons": [*card["reasons"], why],
        "typed": typed,
        "answered": "pool" not in values,
    }
    rolling.show(change, check, card | revised, amended=True)
    if check.abilities and check.net.passed and not passed:
        rolling.land_if_settled(change, check)


def amend(change: Change, check: Check, pool: Pool, typed: Sequence[str] = ()) -> None:
    """Change which dice count, keeping the faces. Prices already paid stay paid."""
    was = Pool(check.pool)
    if pool == was:
        raise Refused("That is the pool that was rolled.")
    if fault := reactions.has_had_its_effect(check):
        raise Refused(fault)
    rolled = rolling.throw(change, check.rolled, pool, typed)
    _revise(
        change,
        check,
        f"amended from {was} to {pool}",
        typed=bool(typed) or _was_typed(check),
        pool=pool.letters,
        rolled=rolled,
    )


def _turned(check: Check, does: Does, wanted: str) -> tuple[dict[str, list[str]], str]:
    """`wanted` is the die's place and its new face, as in "4:f". Blank takes the first that there is."""
    ways = [
        (place, die, face, new)
        for place, die, face, faces in reactions.turnable(check, does)
        for new in faces
    ]
    found = next((each for each in ways if wanted in ("", f"{each[0]}:{each[3]}")), None)
    if found is None:
        raise Refused("That die cannot be turned to that face.")
    place, die, face, new = found
    rolled = {letter: list(faces) for letter, faces in check.rolled.items()}
    rolled[die][place - check.pool.index(die)] = new
    return rolled, f"the {die.label} die goes from {face_in_words(face)} to {face_in_words(new)}"


def answer(
    change: Change, check: Check, reaction: Reaction, turn: str = "", typed: Sequence[str] = ()
) -> None:
    sheet, held, effects = reaction.sheet, reaction.held, reaction.effects
    change.keep_to(check.audience)
    costs.pay(change, sheet, held)
    change.update(check, answered=[*check.answered, reaction.id])
    if reaction.pay:
        field = SPENT[reaction.pay[0]]
        change.update(check, **{field: getattr(check, field) + len(reaction.pay)})
    if not held.by:
        Landing(change, sheet).land(using.as_used(hero_of(sheet), held), (), BESIDES_THE_ROLL)
    if reaction.does(Does.EMPTIES) and (weapon := reactions.fired_weapon(check)):
        loadout.set_out_of_ammo(change, check.bearer, weapon, empty=True)
    values: dict[str, object] = {}
    what = ", ".join(map(phrase, effects))
    if added := symbols_of(effects):
        values["automatic"] = check.automatic + added
    if reaction.does(Does.REROLL):
        values["rolled"], what = rolling.throw(change, {}, Pool(check.pool), typed), "rolled again"
    for does in (each for each in reactions.TURNS_A_DIE if reaction.does(each)):
        values["rolled"], what = _turned(check, does, turn)
    if values:
        name = held.ability.name
        _revise(
            change,
            check,
            name if sheet.hidden and added else f"{name}: {what}",
            typed=bool(typed) if reaction.does(Does.REROLL) else _was_typed(check),
            **values,
        )
