"""Abilities that are used by their own button, on the sheet or in the turn panel."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.people import access
from campaign.state.reading import list_of
from rules.genesys import using
from rules.genesys.abilities import Held
from rules.genesys.choosing import names_of
from rules.genesys.effects import amount_of
from rules.genesys.sentences import about, terms_of_use
from rules.genesys.words import Activation, Aim, Does, When
from rules.reasons import counted
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.abilities import costs, ongoing
from sheets.genesys.abilities.landing import Landing
from sheets.genesys.checks import starting
from sheets.genesys.checks.intent import suits
from sheets.genesys.encounters import maneuvers, turns
from sheets.genesys.models import Ongoing, Sheet
from sheets.genesys.sheet.lookup import audience_for, hero_of, item_of, require_on_stage


class Listed(NamedTuple):
    """An ability, as a sheet or the turn panel shows it."""

    held: Held
    about: str
    terms: str
    chosen: str
    undecided: bool
    spent: str  # the period for which it is
    running: bool

    @property
    def asks(self) -> bool:
        """Whether its button opens a dialog first."""
        ability = self.held.ability
        return not ability.check_skills and (self.held.most_points > 1 or ability.aim is not Aim.NOBODY)


def _is_running(sheet: Sheet, held: Held) -> bool:
    own = (held.ability.id, sheet.pk, held.item or None)
    return any((each.key, each.by_id, each.item_id) == own for each in list_of(sheet, "ongoing"))


def listed(sheet: Sheet) -> list[Listed]:
    """All but injuries and what is ongoing, which have places of their own."""
    campaign, hero = sheet.character.campaign, hero_of(sheet)
    catalogue, party = catalogue_of(campaign), party_of(campaign)
    blank = {each.held.id for each in hero.talents if "" in each.choices}
    return [
        Listed(
            held,
            about(held.ability, catalogue.name_of),
            terms_of_use(held.ability, held.ranks),
            names_of(held.ability, held.choices, catalogue) if held.ability.choice else "",
            undecided=bool(held.ability.choice) and (held.id in blank or not held.choices),
            spent=held.ability.limit if costs.spent(sheet, party, held) else "",
            running=_is_running(sheet, held),
        )
        for held in hero.held
        if not held.id.startswith(("injury-", "ongoing-", "pilot-"))
    ]


def with_button(sheet: Sheet, key: str) -> Held:
    held = hero_of(sheet).holding(key)
    if held is None or not held.ability.has_button:
        raise Refused(f"{sheet.name} does not have that ability to use.")
    return held


def use(
    change: Change,
    sheet: Sheet,
    held: Held,
    points: int = 1,
    targets: Sequence[Sheet] = (),
    *,
    overrule: bool = False,
) -> None:
    """One that has a check opens it in the builder, and is paid for when that is rolled."""
    require_in_play(sheet.character)
    hero, ability = hero_of(sheet), held.ability
    costs.require(sheet, party_of(change.campaign), held, overrule=overrule)
    if ability.check_skills:
        starting.start_ability(change, sheet, held, overrule=overrule)
        return
    if ability.choice and not held.choices:
        raise Refused(f"Choose the {ability.choice.label} for {ability.name} first, on the sheet.")
    if not 1 <= points <= max(held.most_points, 1):
        raise Refused(f"{held.name} takes from 1 to {max(held.most_points, 1)} points.")
    parts = using.with_improvements(hero, held, points)
    if fault := using.untimely(hero, parts[0]):
        raise Refused(fault)
    _check_targets(sheet, held, targets, using.most_targets(parts, {}) or 0, overrule=overrule)
    _take_time(change, sheet, ability.activation, amount_of(Does.MANEUVER, parts[0].at(When.USED)), overrule)
    costs.pay(change, sheet, held, points, overrule=overrule)
    item = item_of(sheet, held)
    for part in parts:
        Landing(change, sheet, item).land(part, targets)
    change.keep_to(audience_for(sheet))


def _check_targets(sheet: Sheet, held: Held, targets: Sequence[Sheet], most: int, *, overrule: bool) -> None:
    ability = held.ability
    if ability.aim is Aim.NOBODY:
        if targets:
            raise Refused(f"{ability.name} is not used on anyone else.")
        return
    if not targets:
        raise Refused(
            f"Pick whom {ability.name} is used on." if most else f"{ability.name} can reach nobody yet."
        )
    require_on_stage(sheet)
    if len(targets) > most and not overrule:
        raise Refused(f"{ability.name} reaches {counted(most, 'target')}, and {len(targets)} are picked.")
    for target in () if overrule else targets:
        if not suits(ability.aim, sheet, target):
            raise Refused(f"{ability.name} is for {ability.aim.label}, which {target.name} is not.")


def _take_time(change: Change, sheet: Sheet, activation: Activation, more: int, overrule: bool) -> None:
    if activation is Activation.ACTION:
        turns.spend_action(change, sheet, overrule=overrule)
    for _ in range(more + (activation is Activation.MANEUVER)):
        maneuvers.pay_for_maneuver(change, sheet, overrule=overrule)


def end_by_hand(change: Change, row: Ongoing) -> None:
    """Its maker can, and a GM. So can whoever bears it, unless it is an enemy's doing."""
    seat, sheet, by = change.seat, row.sheet, row.by
    welcome = sheet.hostile == by.hostile and sheet.character.may_be_changed_by(seat)
    if not (welcome or access.may_act_for(seat, by.character.owner_id)):
        raise access.Denied(f"Only {by.name}, or a GM, can end {row.name}.")
    _take_time(
        change, sheet, Activation.INCIDENTAL, amount_of(Does.MANEUVER, row.ability.at(When.ENDS)), seat.is_gm
    )
    ongoing.end(change, row)
