"""Preparing an encounter, and who is in it."""

from django.db.models import Max

from campaign.genesys.catalogue import catalogue_of, picture_of
from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.naming import unused_name, without_number
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.models import Portrait
from sheets.genesys.encounters.fight import Fight, fight_of, needed_fight
from sheets.genesys.health import injuries, offers
from sheets.genesys.models import Encounter, Fighter, Sheet, Slot
from sheets.genesys.sheet.lookup import aboard, hero_of, ongoing_at, party_side
from sheets.genesys.stat_blocks.library import met_before
from sheets.genesys.stat_blocks.sheets import block_of, make_sheet

MOST_ADVERSARIES = 40
MOST_PREPARED = 100

State = Encounter.State


def _audience(encounter: Encounter) -> str:
    return access.EVERYONE if encounter.state == State.OPEN else access.GMS


def prepare(change: Change, name: str, *, social: bool = False) -> Encounter:
    if Encounter.objects.filter(campaign=change.campaign, state=State.PREPARED).count() >= MOST_PREPARED:
        raise Refused(f"At most {MOST_PREPARED} encounters can be prepared at once. Discard one first.")
    # Born ended, so that undoing this hides it without having to erase it.
    encounter = Encounter.objects.create(
        campaign=change.campaign, name=name, state=State.ENDED, social=social
    )
    change.update(encounter, state=State.PREPARED)
    change.say(f"Prepared: {name}", audience=access.GMS)
    return encounter


def discard(change: Change, encounter: Encounter) -> None:
    change.update(encounter, state=State.ENDED)
    change.say(f"Discarded: {encounter.name}", audience=access.GMS)


def _comes_along(sheet: Sheet, encounter: Encounter) -> bool:
    if sheet.is_vehicle:
        return bool(aboard(sheet)) and not encounter.social
    return sheet.character.keeper is None or sheet.character.keeper.in_play


def open_encounter(change: Change, encounter: Encounter) -> None:
    if fight := fight_of(change.campaign):
        raise Refused(f"{fight.encounter.name} is still under way. End it first.")
    change.update(encounter, state=State.OPEN, opened=True, round=int(encounter.social))
    change.rely_on(party_of(change.campaign), "encounter")  # no rest or ending is undone or redone under it
    change.say(f"{encounter.name} begins" + ("" if encounter.social else ". Roll initiative"), kind=Kind.TURN)
    foes = encounter.fighters.filter(
        present=True, sheet__character__npc=True, sheet__character__deleted=False
    )
    against = ", ".join(foes.values_list("sheet__character__name", flat=True))
    change.highlight(Kind.STORY, encounter.name + (f"\nAgainst {against}" if against else ""))
    for sheet in party_side(change.campaign):
        if _comes_along(sheet, encounter):
            _save_presence(change, encounter, sheet, present=True)
        offers.lapse(change, sheet)
        injuries.stop_counting_dooms(change, sheet)
    for row in ongoing_at(change.campaign.id):
        if row.does(Does.SUMMON) and not row.item_id:
            _save_and_announce(change, encounter, row.sheet, present=True)


def _save_presence(change: Change, encounter: Encounter, sheet: Sheet, *, present: bool) -> bool:
    """A fighter who is not present says the same as no fighter, so making one is no change."""
    fighter, _ = Fighter.objects.get_or_create(encounter=encounter, sheet=sheet, defaults={"present": False})
    return change.update(fighter, present=present, engagement=0) if fighter.present != present else False


def set_present(change: Change, encounter: Encounter, sheet: Sheet, *, present: bool) -> None:
    if sheet.character.npc and not encounter.fighters.filter(sheet=sheet).exists():
        raise Refused(
            f"{sheet.subject.does('belongs')} to another encounter. Add a fresh copy from the library."
        )
    _save_and_announce(change, encounter, sheet, present=present)


def _save_and_announce(change: Change, encounter: Encounter, sheet: Sheet, *, present: bool) -> None:
    if _save_presence(change, encounter, sheet, present=present):
        change.say(
            f"{sheet.subject.does('joins' if present else 'leaves')} {encounter.name}",
            audience=_audience(encounter),
        )


def add_adversary(
    change: Change, encounter: Encounter, entry: Adversary, catalogue: Catalogue, name: str = ""
) -> Sheet:
    sheet = _copy_of(change, entry, catalogue, name, _names_in(encounter))
    _save_and_announce(change, encounter, sheet, present=True)
    return sheet


def duplicate(change: Change, encounter: Encounter, sheet: Sheet) -> None:
    """Another like it, unhurt."""
    if not sheet.character.npc:
        raise Refused("Only an adversary can be copied into an encounter.")
    entry, catalogue = block_of(sheet), catalogue_of(change.campaign)
    copy = _copy_of(change, entry, catalogue, without_number(sheet.name), _names_in(encounter), like=sheet)
    _save_and_announce(change, encounter, copy, present=True)


def bring_back(change: Change, encounter: Encounter, sheet: Sheet) -> None:
    """With its wounds, its injuries, and whatever the party has learned of it."""
    if sheet not in met_before(encounter):
        raise Refused(f"{sheet.subject.does('is')} in it already, or in no state to come.")
    _require_room(_names_in(encounter))
    _save_and_announce(change, encounter, sheet, present=True)


def summon(change: Change, entry: Adversary, caster: Sheet) -> Sheet:
    """One creature, on the caster's side. The GM plays it, in a slot that follows the caster's."""
    fight, catalogue = fight_of(change.campaign), catalogue_of(change.campaign)
    conjured = [each.sheet.name for each in ongoing_at(change.campaign.id) if each.does(Does.SUMMON)]
    names = _names_in(fight.encounter) if fight else conjured
    sheet = _copy_of(change, entry.choose("size", 1), catalogue, "", names, friendly=not caster.hostile)
    if fight:
        _save_and_announce(change, fight.encounter, sheet, present=True)
    if fight and fight.slot:
        fighter, now = needed_fight(change.campaign).needed(sheet.pk), fight.slot
        place = {"successes": now.successes, "advantage": now.advantage}
        change.create(Slot(encounter=fight.encounter, rolled_by=fighter, for_gm=True, **place))
    return sheet


def send_away(change: Change, sheet: Sheet) -> None:
    fight = fight_of(change.campaign)
    if fight and fight.fighter(sheet.pk):
        _save_and_announce(change, fight.encounter, sheet, present=False)


def _names_in(encounter: Encounter) -> list[str]:
    fighters = encounter.fighters.filter(present=True, sheet__character__npc=True)
    return list(fighters.values_list("sheet__character__name", flat=True))


def _require_room(names: list[str]) -> None:
    if len(names) >= MOST_ADVERSARIES:
        raise Refused(f"An encounter holds at most {MOST_ADVERSARIES} adversaries.")


def portrait_for(change: Change, entry: Adversary) -> Portrait | None:
    """Copies of an entry share one."""
    webp, portraits = picture_of(change.campaign, entry.id), change.campaign.portraits
    if webp is None:
        return None
    shown = portraits.filter(Portrait.shown(), webp=webp)
    return shown.first() or portraits.create(webp=webp)


def _copy_of(
    change: Change,
    entry: Adversary,
    catalogue: Catalogue,
    name: str,
    names: list[str],
    *,
    friendly: bool = False,
    like: Sheet | None = None,
) -> Sheet:
    """A library entry, with a sheet of its own and a name that is not among `names`."""
    _require_room(names)
    # The creator is always a GM, so no player ever comes to own an adversary.
    character = change.campaign.characters.create(
        owner=change.campaign.seats.get(is_creator=True),
        name=unused_name(name or entry.name, names),
        npc=True,
        audience=access.GMS,
        portrait=like.character.portrait if like else portrait_for(change, entry),
    )
    return make_sheet(character, entry, catalogue, friendly=friendly)


def set_revealed(change: Change, fight: Fight, sheet: Sheet, *, revealed: bool) -> None:
    fight.build_on(change, sheet.pk)
    if not sheet.character.npc:
        raise Refused("Only an adversary's numbers are ever hidden.")
    if change.update(sheet.character, audience=access.EVERYONE if revealed else access.GMS):
        change.say(f"{sheet.subject.whose} numbers are {'revealed' if revealed else 'hidden again'}")


def engage(change: Change, fight: Fight, mover: Fighter, other: Fighter | None) -> None:
    """One fighter moves to another, and so to everyone engaged with them; or away from all."""
    if other == mover:
        raise Refused("That has to be someone else.")
    ward = (
        other
        and other.sheet.hostile != mover.sheet.hostile
        and hero_of(other.sheet).source_of(Does.SANCTUARY)
    )
    if other and ward and not (mover.engagement and mover.engagement == other.engagement):
        change.say(f"{other.sheet.name} is under {ward}, which keeps off the faith's enemies", tone="bad")
    if other and not other.engagement:
        highest = fight.encounter.fighters.aggregate(highest=Max("engagement"))["highest"]
        change.update(other, engagement=highest + 1)
    if change.update(mover, engagement=other.engagement if other else 0):
        fight.build_on(change, mover.sheet_id, other.sheet_id if other else None)
        who = mover.sheet.subject
        change.say(f"{who.does('engages')} {other.sheet.name}" if other else who.does("disengages"))
