"""A party in the middle of a session, played through the same actions as any other."""

from typing import Any

from django.db import transaction

from campaign.accounts.actions import create_campaign
from campaign.chat.actions import chat
from campaign.games import Game
from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import changing
from campaign.people.models import Campaign, Seat
from rules.dice import ScriptedDice
from rules.genesys.adversary import Adversary
from rules.genesys.check import CheckChoices
from rules.genesys.creation import CharacterChoices
from rules.values import read_data
from sheets.characters.sample import add_clock, add_notes
from sheets.genesys.checks.drafts import start_check
from sheets.genesys.checks.rolling import roll_draft
from sheets.genesys.encounters import roster
from sheets.genesys.growth import ledger
from sheets.genesys.growth.wizard import GenesysWizard
from sheets.genesys.health import injuries, time
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import own_sheet, party_sheets


@transaction.atomic
def make_sample(game: Game) -> Campaign:
    data = read_data("sheets.genesys", "sample")
    gm = create_campaign(data["name"], game, "GM", options=data["options"])
    soldier, healer, _ = [_seat_player(gm.campaign, player) for player in data["players"]]
    for clock in data["clocks"]:
        add_clock(gm, **clock)
    with changing(gm) as change:
        time.start_session(change)
        for sheet in party_sheets(change.campaign):
            ledger.award(change, sheet, 15, "Reaching the station")
    add_notes(gm, data["notes"])
    with changing(soldier, ScriptedDice([63])) as change:
        injuries.roll_injury(change, _sheet_of(change.seat))
    with changing(gm) as change:
        chat(change, "The raiders fall back and seal the hatch behind them. Somewhere below, a pump stops.")
    _roll(healer, [11, 2, 2, 7], skill="perception", goal="Find another way down")
    _roll(soldier, [7, 4, 2, 8, 2, 1, 5], skill="athletics", goal="Force the hatch")
    with changing(gm) as change:
        encounter, catalogue = roster.prepare(change, "Behind the hatch"), catalogue_of(change.campaign)
        for key, name in (("guards", "Raiders"), ("warlord", "Raider captain")):
            roster.add_adversary(change, encounter, catalogue.get(Adversary, key), catalogue, name)
    return gm.campaign


def _sheet_of(seat: Seat) -> Sheet:
    return own_sheet(seat, seat.characters.get().id)


def _seat_player(campaign: Campaign, player: dict[str, Any]) -> Seat:
    seat = campaign.seats.create(name=player["seat"])
    with changing(seat, ScriptedDice([player["pocket_money"]])) as change:
        character = GenesysWizard(campaign).make(change, CharacterChoices.model_validate(player["choices"]))
    Sheet.objects.filter(character=character).update(**player["sheet"])
    _sheet_of(seat).items.filter(key__in=player["in_hand"]).update(carry="worn")
    return seat


def _roll(seat: Seat, sides: list[int], **choices: Any) -> None:
    with changing(seat, ScriptedDice(sides)) as change:
        roll_draft(change, start_check(change, _sheet_of(change.seat), CheckChoices(**choices)))
