from collections.abc import Iterator

from django.db.models import QuerySet

from campaign.live.screens import Panel, Screen, on_page
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept_rows
from sheets.characters.game import game_of
from sheets.characters.models import ROSTER, Character, WizardDraft, part_topic
from sheets.characters.wizard import Progress, character_progress


@kept_rows
def _all_characters(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, npc=False)


@kept_rows
def _character(campaign_id: int, character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, id=character_id)


def character_at(campaign: Campaign, character_id: int) -> Character:
    return access.one(_character(campaign.id, character_id), "character")


def roster_panels(screen: Screen) -> Iterator[Panel]:
    """Everyone in play at a glance, and a list of the rest."""
    characters = _all_characters(screen.campaign.id)
    cards = [
        game_of(screen.campaign).summary_panel(screen, each)
        for each in characters
        if each.in_play and each.played
    ]

    def context() -> dict[str, object]:
        deleted = [each for each in characters if each.deleted]
        return {
            "cards": cards,
            "gone": [each for each in characters if not (each.in_play or each.deleted)],
            "deleted": [each for each in deleted if access.may_act_for(screen.seat, each.owner_id)],
        }

    yield Panel("roster", "characters/panels.html:roster", {ROSTER, "seats"}, context)
    yield from cards


@on_page("party")
def _party(screen: Screen, subject: int) -> Iterator[Panel]:
    yield from roster_panels(screen)
    yield from game_of(screen.campaign).party_panels(screen)


def _sheet_panels(screen: Screen, character_id: int, *, editing: bool) -> Iterator[Panel]:
    character = character_at(screen.campaign, character_id)
    access.require_seeing(screen.seat, character.audience, "character")
    if editing and not character.shared:
        access.require_acting_for(screen.seat, character.owner_id, character.name)
    mine = character.may_be_changed_by(screen.seat)
    identity = part_topic(character_id, "identity")

    def notes() -> dict[str, object]:
        text = character.notes if mine else None
        return {"character": character, "text": text}

    def standing() -> dict[str, object]:
        siblings = [
            each for each in _all_characters(screen.campaign.id) if each.owner_id == character.owner_id
        ]
        own = [each for each in siblings if each.in_play and each.played and each.owner_id == screen.seat.id]
        return {"character": character, "mine": mine, "editing": editing, "own": own}

    yield Panel("notes", "characters/panels.html:notes", {part_topic(character_id, "notes"), identity}, notes)
    yield Panel("standing", "characters/panels.html:standing", {ROSTER, "seats"}, standing)
    yield from game_of(screen.campaign).sheet_panels(screen, character, editing=editing)


@on_page("sheet")
def _sheet(screen: Screen, character_id: int) -> Iterator[Panel]:
    return _sheet_panels(screen, character_id, editing=False)


@on_page("edit")
def _edit(screen: Screen, character_id: int) -> Iterator[Panel]:
    return _sheet_panels(screen, character_id, editing=True)


def wizard_context(progress: Progress) -> dict[str, object]:
    return {"progress": progress, "context": progress.wizard.context(progress.choices)}


@on_page("wizard")
def _wizard(screen: Screen, subject: int) -> Iterator[Panel]:
    def context() -> dict[str, object]:
        return wizard_context(character_progress(screen.seat))

    topics = {WizardDraft(seat=screen.seat).topic, *game_of(screen.campaign).wizard.topics}
    yield Panel("wizard", "characters/wizard.html:frame", topics, context)
