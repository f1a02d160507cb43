from collections.abc import Callable, Iterator
from typing import NamedTuple

from campaign.accounts.panels import online
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import TIME
from campaign.genesys.party import party_of
from campaign.live.screens import PRESENCE, Panel, Screen
from campaign.packs.models import CATALOGUE
from campaign.people import access
from campaign.state.reading import list_of
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import Skill
from rules.genesys.growth import career_skills_from
from rules.genesys.hero import STASH
from rules.genesys.magic import magic_skills
from rules.genesys.social import GOAL, SECRETS
from sheets.characters.at_hand import at_hand_panel
from sheets.characters.models import Character, part_topic, topics_for
from sheets.genesys.abilities import buttons
from sheets.genesys.encounters.social import learned_of
from sheets.genesys.models import Ongoing, Pending, Sheet, Spell
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.models.parts import SIDES
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import (
    hero_of,
    kept_by,
    ongoing_at,
    place_of,
    queue_for,
    sheet_of,
    side_queues,
)
from sheets.genesys.sheet.numbers import AMOUNTS
from sheets.genesys.stat_blocks.keeping import animal_owed
from sheets.genesys.vehicles.panels import card_topics


class _SheetPanel(NamedTuple):
    file: str  # in `templates/genesys/sheet`, with a macro named after the panel
    parts: tuple[str, ...]  # of the sheet, whose changes redraw it


_PANELS = {
    "identity": _SheetPanel("identity.html", parts=("identity",)),
    "characteristics": _SheetPanel("traits.html", parts=("traits", "talents", "injuries", "loadout")),
    "skills": _SheetPanel("traits.html", parts=("traits", "talents", "injuries", "loadout")),
    "vitals": _SheetPanel("vitals.html", parts=("vitals", "traits", "talents", "injuries", "loadout")),
    "injuries": _SheetPanel("vitals.html", parts=("injuries", "talents", "loadout")),
    "loadout": _SheetPanel("loadout.html", parts=("loadout", "traits", "talents", "injuries")),
    "talents": _SheetPanel("talents.html", parts=("talents", "loadout")),
    "magic": _SheetPanel("magic.html", parts=("traits", "talents", "injuries", "loadout")),
    "story": _SheetPanel("talents.html", parts=("story", "identity")),
}
_OF_A_KIND = {
    "vehicle": ("identity", "vitals", "injuries", "loadout", "talents"),
    STASH: ("identity", "loadout"),
}


def skills_on(sheet: Sheet, catalogue: Catalogue) -> list[Skill]:
    """The campaign's skills, and any other in which the character has ranks."""
    offered = catalogue.skills
    return offered + [
        catalogue.skill(row.key)
        for row in list_of(sheet, "skills")
        if row.ranks and not catalogue.offers("skill", row.key)
    ]


class SheetView:
    """What a sheet's macros are given."""

    amounts = AMOUNTS

    def __init__(self, screen: Screen, character: Character, *, editing: bool = False) -> None:
        self.id, self.editing = character.id, editing
        access.require_seeing(screen.seat, character.audience, "character")
        self.mine = character.may_be_changed_by(screen.seat)
        self.sheet = sheet_of(screen.campaign, self.id)
        self.hero = hero_of(self.sheet)
        self.party, self.catalogue = party_of(screen.campaign), catalogue_of(screen.campaign)

    @property
    def skills(self) -> list[Skill]:
        return skills_on(self.sheet, self.catalogue)

    @property
    def motivations(self) -> dict[str, str]:
        """Players have an adversary's only as they have learned them, even once its numbers are revealed."""
        if not self.sheet.character.npc:
            return {name: getattr(self.sheet, name) for name in SECRETS if name != GOAL}
        if self.mine:
            return {name: getattr(self.sheet, name) for name in SECRETS}
        learned = learned_of(self.sheet)
        return {name: learned[name].text if name in learned else "" for name in SECRETS}

    @property
    def pending(self) -> list[Pending]:
        return [
            *list_of(self.sheet, "pending"),
            *queue_for(side_queues(self.party.campaign), self.id, gm=self.sheet.character.npc),
        ]

    @property
    def limits(self) -> list[tuple[object, str]]:
        return [(use, limits.lifts(self.party, use)) for use in limits.in_force(self.sheet, self.party)]

    @property
    def abilities(self) -> list[buttons.Listed]:
        return buttons.listed(self.sheet)

    @property
    def career_skills(self) -> set[str]:
        return {each.key for each in list_of(self.sheet, "skills") if each.career} | career_skills_from(
            self.hero.talents
        )

    @property
    def magic_skills(self) -> list[Skill]:
        return magic_skills(self.hero, self.skills)

    @property
    def upon_others(self) -> list[Ongoing]:
        """What this character has put on anyone else."""
        return [each for each in ongoing_at(self.party.campaign_id) if each.by_id == self.id != each.sheet_id]

    def describe(self, spell: Spell) -> str:
        """A saved spell's action and effects, or its own words."""
        names = self.catalogue.name_of
        effects = ", ".join(names("effect", each) for each in spell.effects)
        built = spell.action and names("action", spell.action) + (f" with {effects}" if effects else "")
        return ". ".join(filter(None, (names("skill", spell.skill), built, spell.summary)))


def sheet_panels(screen: Screen, character: Character, *, editing: bool) -> Iterator[Panel]:
    def context() -> dict[str, object]:
        return {"view": SheetView(screen, character, editing=editing)}

    sheet = sheet_of(screen.campaign, character.id)
    for name in _OF_A_KIND.get(sheet.kind, _PANELS):
        file, parts = _PANELS[name]
        topics = {CATALOGUE, *(part_topic(character.id, part) for part in parts)}
        if sheet.is_vehicle:
            topics |= card_topics([sheet])
        if name == "vitals":
            topics |= {TIME, SIDES, FIGHT}
        if name == "talents":
            topics |= {TIME, FIGHT}
        yield Panel(name, f"genesys/sheet/{file}:{name}", topics, context)
    yield from _beside(screen, sheet, context)
    if editing:
        yield Panel("by-hand", "genesys/sheet/by_hand.html:by_hand", topics_for(character.id), context)
    elif sheet.kind not in _OF_A_KIND:
        yield from at_hand_panel(screen, character, *_PANELS["skills"].parts)


def _beside(screen: Screen, sheet: Sheet, context: Callable[[], dict[str, object]]) -> Iterator[Panel]:
    """A vehicle's controls; or the vehicle that a character is aboard, and what they keep."""
    if sheet.is_vehicle:
        yield Panel("helm", "genesys/vehicles/card.html:helm", card_topics([sheet]), context)
    if not sheet.character.played:
        return
    place = place_of(sheet)
    ridden = [place.vehicle] if place else []
    kept = [each for each in kept_by(sheet) if each not in ridden]
    yield Panel(
        "aboard",
        "genesys/blocks/kept.html:aboard",
        card_topics(ridden),
        lambda: {"sheets": ridden},
        by_role=True,
    )

    def keeps() -> dict[str, object]:
        mine = sheet.character.may_be_changed_by(screen.seat)
        return {"keeper": sheet, "sheets": kept, "mine": mine, "owed": animal_owed(sheet)}

    yield Panel(
        "kept", "genesys/blocks/kept.html:kept", {part_topic(sheet.pk, "talents"), *card_topics(kept)}, keeps
    )


def summary_panel(screen: Screen, character: Character) -> Panel:
    def context() -> dict[str, object]:
        return {
            "view": SheetView(screen, character),
            "player": screen.table.seats[character.owner_id],
            "here": character.owner_id in online(screen),
        }

    topics = {*topics_for(character.id), CATALOGUE, PRESENCE}
    return Panel(
        f"summary-{character.id}", "genesys/sheet/summary.html:summary", topics, context, by_role=True
    )


def foes_panel(screen: Screen) -> Panel:
    def context() -> dict[str, object]:
        return {"pending": queue_for(side_queues(screen.campaign), None, gm=True)}

    return Panel("foes", "genesys/party.html:foes", {SIDES}, context, by_role=True)


def view_of(screen: Screen, character_id: int) -> SheetView:
    return SheetView(screen, sheet_of(screen.campaign, character_id).character)
