"""A table in the middle of a job, played through the same actions as any other."""

from typing import Any

from django.db import transaction

from campaign.clocks.models import Clock
from campaign.games import Game
from campaign.journal.actions import chat
from campaign.journal.change import changing
from campaign.people.actions import create_campaign
from campaign.people.models import Campaign, Seat
from campaign.scum import actions as crew
from rules.dice import ScriptedDice
from rules.scum.consequences import Kind, Setback
from rules.scum.creation import Recruit
from rules.values import read_data
from sheets.characters.sample import add_clock
from sheets.scum.consequences import actions as consequences
from sheets.scum.models import Harm, Roll, Sheet, Trauma
from sheets.scum.rolls import drafts
from sheets.scum.rolls.rolling import roll_draft
from sheets.scum.sheet.lookup import own_sheet
from sheets.scum.wizard import ScumWizard


@transaction.atomic
def make_sample(game: Game) -> Campaign:
    data = read_data("sheets.scum", "sample")
    gm = create_campaign(data["name"], game, "GM")
    pilot, mechanic, *_ = [_seat_player(gm.campaign, player) for player in data["players"]]
    with changing(gm) as change:
        crew.set_number(change, crew.crew_of(change.campaign), "quality", 1)
    gate, *_ = [add_clock(gm, **clock) for clock in data["clocks"]]

    _roll(gm, "engagement", [4, 2], goal="Run the blockade with a cargo nobody may see", advantages=1)
    _roll(mechanic, "hack", [6, 2], goal="Give the patrol a false trail", clock=gate)
    with changing(gm) as change:
        chat(change, "The patrol turns away. Ahead is the wreck of an old convoy, and it is still moving.")
    roll = _roll(pilot, "helm", [5, 3, 1], goal="Thread the debris field", push_die=True)
    with changing(gm) as change:
        sheet = own_sheet(change.seat, roll.sheet_id)
        consequences.give(change, sheet, Setback(Kind.HARM, 2), roll=roll, text="Whiplash")
    return gm.campaign


def _seat_player(campaign: Campaign, player: dict[str, Any]) -> Seat:
    seat = campaign.seats.create(name=player["seat"])
    with changing(seat) as change:
        character = ScumWizard(campaign).make(change, Recruit.model_validate(player["choices"]))
    Sheet.objects.filter(character=character).update(**player["sheet"])
    sheet = own_sheet(seat, character.id)
    sheet.items.filter(content_id__in=player["ticked"]).update(ticked=True)
    Harm.objects.bulk_create(Harm(sheet=sheet, slot=0, **harm) for harm in player.get("harm", ()))
    Trauma.objects.bulk_create(Trauma(sheet=sheet, name=name) for name in player.get("trauma", ()))
    return seat


def _roll(seat: Seat, what: str, faces: list[int], clock: Clock | None = None, **choices: object) -> Roll:
    with changing(seat, ScriptedDice(faces)) as change:
        sheet = own_sheet(change.seat, seat.characters.get().id) if not seat.is_gm else None
        draft = drafts.start_roll(change, sheet, what)
        draft.choices |= choices
        draft.clock = clock
        return roll_draft(change, draft)
