"""Earning XP, and spending it after creation."""

from collections import Counter

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.growth import Buy, Growth
from rules.reasons import signed
from rules.refusal import Refused
from sheets.genesys.models import Sheet, TalentRank, XpEntry
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.sheet.numbers import NUMBERS, skill_row


def bought_key(buy: Buy) -> str:
    return f"{buy.kind}:{buy.key}"


def step_name(growth: Growth, buy: Buy, level: int) -> str:
    ranked = buy.kind != "talent" or level > 1
    return growth.name(buy) + f" {level}" * ranked + f" ({buy.choice.capitalize()})" * bool(buy.choice)


def _prices_paid(sheet: Sheet) -> dict[str, list[int]]:
    """For each thing bought, the price of each step that has not been refunded."""
    paid: dict[str, list[int]] = {}
    for entry in (each for each in sheet.ledger.all() if each.bought):
        steps = paid.setdefault(entry.bought, [])
        steps[:] = [*steps, -entry.amount] if entry.amount < 0 else steps[:-1]
    return paid


def growth_of(sheet: Sheet, catalogue: Catalogue) -> Growth:
    hero = hero_of(sheet, catalogue)
    dedicated = Counter(choice for each in hero.talents for choice in each.choices)
    held = {"skill": hero.ranks, "talent": {each.talent.id: each.ranks for each in hero.talents}}
    paid = (Buy.read(key) for key, steps in _prices_paid(sheet).items() if steps)
    return Growth(
        catalogue=catalogue,
        characteristics={each: hero.bases[each] + dedicated[each] for each in Characteristic},
        ranks=hero.ranks,
        career_skills=frozenset(row.key for row in sheet.skills.all() if row.career),
        talents=hero.talents,
        xp=sheet.xp,
        refundable=frozenset((buy.kind, buy.key) for buy in paid if held.get(buy.kind, {}).get(buy.key)),
        creating=False,
    )


def _record(change: Change, sheet: Sheet, amount: int, text: str, bought: str = "") -> None:
    if sheet.xp + amount > NUMBERS["xp"].high:
        raise Refused(f"{sheet.name} can hold at most {NUMBERS['xp'].high:,} unspent XP.")
    session = party_of(change.campaign).session
    change.create(XpEntry(sheet=sheet, amount=amount, text=text, bought=bought, session=session))
    change.update(sheet, xp=sheet.xp + amount)
    sheet.tell(
        change,
        f"{sheet.name}: {text}, {signed(amount)} XP, {sheet.xp} to spend",
        tone="" if bought else "good",
    )


def award(change: Change, sheet: Sheet, amount: int, why: str) -> None:
    if amount:
        _record(change, sheet, amount, why)
        change.highlight(Kind.XP, sheet.name, amount, audience=sheet.character.audience)


def _keep_talents_in_order(change: Change, sheet: Sheet) -> None:
    """Undoing an earlier step while this one stands could topple the pyramid, or double a talent."""
    last_step = sheet.ledger.filter(bought__startswith="talent:").last()
    for row in filter(None, (*sheet.talents.all(), last_step)):
        change.rely_on(row)


def buy_step(change: Change, sheet: Sheet, buy: Buy) -> None:
    growth = growth_of(sheet, catalogue_of(change.campaign))
    growth.check_buying(buy)
    level = growth.level(buy) + 1
    if buy.kind == "skill":
        change.update(skill_row(sheet, buy.key), ranks=level)
    else:
        _keep_talents_in_order(change, sheet)
        change.create(TalentRank(sheet=sheet, key=buy.key, choice=buy.choice))
    _record(change, sheet, -growth.price(buy), step_name(growth, buy, level), bought_key(buy))
    _highlight(change, sheet, step_name(growth, buy, level), 1)


def refund_step(change: Change, sheet: Sheet, buy: Buy) -> None:
    growth = growth_of(sheet, catalogue_of(change.campaign))
    growth.check_refund(buy)
    level, price = growth.level(buy), _prices_paid(sheet)[bought_key(buy)][-1]
    if buy.kind == "skill":
        change.update(skill_row(sheet, buy.key), ranks=level - 1)
    else:
        _keep_talents_in_order(change, sheet)
        change.delete(sheet.talents.filter(key=buy.key).latest("id"))
    _record(change, sheet, price, f"Refunded {step_name(growth, buy, level)}", bought_key(buy))
    _highlight(change, sheet, step_name(growth, buy, level), -1)


def _highlight(change: Change, sheet: Sheet, step: str, amount: int) -> None:
    change.highlight(Kind.ADVANCE, f"{sheet.name} gains {step}", amount, audience=sheet.character.audience)
