"""What the table waits for one seat to do."""

from collections.abc import Iterator

from campaign.people.models import Seat
from campaign.state.reading import list_of
from sheets.characters import calls, rolls
from sheets.genesys.attacks.panels import open_attacks
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import Draft, Fighter
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import played_by


def waiting_for(seat: Seat) -> Iterator[str]:
    def is_theirs(fighter: Fighter) -> bool:
        return seat.is_gm if fighter.for_gm else fighter.sheet.character.owner_id == seat.id

    if fight := fight_of(seat.campaign):
        if any(map(is_theirs, fight.unrolled)):
            yield "Initiative to roll"
        could_act = fight.yet_to_act(gm=seat.is_gm) if fight.encounter.social else fight.could_take_the_turn
        if any(map(is_theirs, could_act)):
            yield "Your turn"
    yield from calls.waiting_for(seat)
    for sheet in played_by(seat):
        if sheet.next_due or any(each.undecided for each in list_of(sheet, "injuries")):
            yield f"{sheet.name} has a critical injury to settle"
    for attack in open_attacks(seat.campaign_id):
        for_gm = attack.roll.for_gm or scene_of(seat.campaign).party.attacks_wait
        if attack.roll.net.passed and (seat.is_gm if for_gm else attack.roll.owner_id == seat.id):
            yield "A hit to apply"
    yield from rolls.waiting_for(Draft, seat)
