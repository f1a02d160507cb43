"""Changing a sheet through its stat block."""

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.editor import differences
from campaign.journal.change import Change
from rules.genesys.adversary import Adversary
from rules.genesys.entries import Ability
from rules.genesys.social import SECRETS
from rules.refusal import Refused
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import audience_for
from sheets.genesys.stat_blocks.sheets import block_of, rewrite

_THE_LIBRARYS = ("conjurable", "ownable", "text")
_AN_ENEMYS = ("kind", "size", "minions", "two_turns", "adversary", "money", *SECRETS)
_A_CREWS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence", "ranks", "talents", "spells")


def fixed_for(*, npc: bool, vehicle: bool) -> tuple[str, ...]:
    """The fields that its form leaves out."""
    if npc:
        return (*_THE_LIBRARYS, "directed")
    return (*_THE_LIBRARYS, *_AN_ENEMYS, *((*_A_CREWS, "directed") if vehicle else ()))


def require_block(sheet: Sheet) -> None:
    if not (sheet.character.npc or sheet.is_vehicle or sheet.is_companion):
        raise Refused(f"{sheet.name} has no stat block. Use edit mode on the sheet.")


def edit(change: Change, sheet: Sheet, entry: Adversary) -> None:
    """A revealed adversary's motivations are still the GM's alone."""
    was = block_of(sheet)
    if entry == was:
        return
    rewrite(change, sheet, entry)
    if entry.name != was.name:
        change.say(f"{was.name} is now called {entry.name}", audience=audience_for(sheet))
    sheet.tell(change, f"{entry.name}: stat block changed by hand")
    unsaid = {name: getattr(was, name) for name in ("name", *SECRETS)}
    for line in differences("adversary", catalogue_of(change.campaign), was, entry.model_copy(update=unsaid)):
        sheet.tell(change, line)


def with_ability(entry: Adversary, ability: Ability) -> Adversary:
    """In place of the one with its id, or else as one more."""
    abilities = {each.id: each for each in entry.abilities} | {ability.id: ability}
    return entry.choose("abilities", tuple(abilities.values()))
