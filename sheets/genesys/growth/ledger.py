"""Earning XP, and spending it after creation."""

from collections import Counter

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.state.reading import list_of
from rules.genesys.catalogue import Catalogue
from rules.genesys.choosing import names_of
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Talent
from rules.genesys.growth import Growth, XpStep, career_skills_from
from rules.reasons import signed
from rules.refusal import Refused
from sheets.genesys.models import Sheet, TalentRank, XpEntry
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.sheet.numbers import NUMBERS, skill_row


def bought_key(buy: XpStep) -> str:
    return f"{buy.kind}:{buy.key}"


def step_name(growth: Growth, buy: XpStep, level: int) -> str:
    ranked = buy.kind != "talent" or level > 1
    return (
        growth.name(buy)
        + (f" {level}" if ranked else "")
        + (
            f" ({names_of(growth.catalogue.get(Talent, buy.key), buy.chosen, growth.catalogue)})"
            if buy.choice
            else ""
        )
    )


def _prices_paid(sheet: Sheet) -> dict[tuple[str, int], int]:
    """The price of each step that has not been refunded, by what was bought and its rank."""
    last = {(each.bought, each.rank): each.amount for each in list_of(sheet, "ledger") if each.bought}
    return {step: -amount for step, amount in last.items() if amount < 0}


def growth_of(sheet: Sheet, catalogue: Catalogue) -> Growth:
    hero = hero_of(sheet)
    dedicated = Counter(choice for each in hero.talents for choice in each.raises)
    held = {"skill": hero.ranks, "talent": {each.talent.id: each.ranks for each in hero.talents}}
    paid = ((XpStep.read(key), rank) for key, rank in _prices_paid(sheet))
    return Growth(
        catalogue=catalogue,
        characteristics={each: hero.bases[each] + dedicated[each] for each in Characteristic},
        ranks=hero.ranks,
        career_skills=frozenset(row.key for row in list_of(sheet, "skills") if row.career)
        | career_skills_from(hero.talents),
        talents=hero.talents,
        xp=sheet.xp,
        refundable=frozenset(buy[:2] for buy, rank in paid if held.get(buy.kind, {}).get(buy.key) == rank),
        creating=False,
    )


def _record(change: Change, sheet: Sheet, amount: int, text: str, bought: str = "", level: int = 0) -> None:
    if sheet.xp + amount > NUMBERS["xp"].high:
        raise Refused(f"{sheet.name} can hold at most {NUMBERS['xp'].high:,} unspent XP.")
    session = party_of(change.campaign).session
    change.create(XpEntry(sheet=sheet, amount=amount, text=text, bought=bought, level=level, session=session))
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


def _keep_ranks_in_order(change: Change, sheet: Sheet, buy: XpStep) -> None:
    """A rank's price and tier follow from the ranks beneath it, so none of those can be undone first."""
    last_step = sheet.ledger.filter(bought=bought_key(buy)).last()
    for row in filter(None, (*sheet.talents.filter(key=buy.key), last_step)):
        change.rely_on(row)


def _require_level(growth: Growth, buy: XpStep, shown: int | None) -> None:
    if shown not in (None, growth.level(buy)):
        raise Refused(f"{growth.name(buy)} has just changed, to {growth.level(buy)}. Look again.")


def buy_step(change: Change, sheet: Sheet, buy: XpStep, shown: int | None = None) -> None:
    """`shown` is the rank that the button stood beside."""
    growth = growth_of(sheet, catalogue_of(change.campaign))
    _require_level(growth, buy, shown)
    growth.check_buying(buy)
    level = growth.level(buy) + 1
    if buy.kind == "skill":
        row = skill_row(sheet, buy.key)
        change.rely_on(row, "career")  # which set the price, as a talent may have
        widening = {each.talent.id for each in growth.talents if buy.key in career_skills_from([each])}
        for rank in (each for each in list_of(sheet, "talents") if each.key in widening and not row.career):
            change.rely_on(rank)
        change.update(row, ranks=level)
    else:
        _keep_ranks_in_order(change, sheet, buy)
        change.create(TalentRank(sheet=sheet, key=buy.key, choice=buy.choice))
    _record(change, sheet, -growth.price(buy), step_name(growth, buy, level), bought_key(buy), level)
    _highlight(change, sheet, step_name(growth, buy, level), 1)


def refund_step(change: Change, sheet: Sheet, buy: XpStep, shown: int | None = None) -> None:
    """`shown` is the rank that the button stood beside."""
    growth = growth_of(sheet, catalogue_of(change.campaign))
    _require_level(growth, buy, shown)
    growth.check_refund(buy)
    level = growth.level(buy)
    price = _prices_paid(sheet)[bought_key(buy), level]
    if buy.kind == "skill":
        change.update(skill_row(sheet, buy.key), ranks=level - 1)
    else:
        _keep_ranks_in_order(change, sheet, buy)
        change.delete(sheet.talents.filter(key=buy.key).latest("id"))
    _record(change, sheet, price, f"Refunded {step_name(growth, buy, level)}", bought_key(buy), level)
    _highlight(change, sheet, step_name(growth, buy, level), -1)


def _highlight(change: Change, sheet: Sheet, step: str, amount: int) -> None:
    change.highlight(Kind.ADVANCE, f"{sheet.name} gains {step}", amount, audience=sheet.character.audience)
