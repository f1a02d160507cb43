from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.refusal import Refused
from sheets.characters.models import Character, Portrait


def own_character(seat: Seat, character_id: int, *, even_deleted: bool = False) -> Character:
    """A character that the seat may change."""
    character = row_in(seat.campaign.characters.all(), character_id, "character")
    require_own(seat, character, even_deleted=even_deleted)
    return character


def require_own(seat: Seat, character: Character, *, even_deleted: bool = False) -> None:
    access.require_seeing(seat, character.audience, "character")
    if not character.shared:
        access.require_acting_for(seat, character.owner_id, character.name)
    if character.deleted and not even_deleted:
        raise Refused(f"{character.name} has been deleted. Bring them back first.")


def require_keeping(seat: Seat, character: Character) -> None:
    """Anyone can play with what is shared, but not everyone can do away with it."""
    if character.shared and not character.keeper_id:
        access.require_gm(seat, f"do that to {character.name}, which is the whole party's")
    access.require_acting_for(seat, character.owner_id, character.name)


def require_in_play(character: Character) -> None:
    if character.keeper and character.keeper.deleted:
        raise Refused(f"{character.name} went with {character.keeper.name}, who is deleted.")
    if not character.in_play:
        state = "deleted" if character.deleted else character.status
        raise Refused(f"{character.name} is {state}. Their sheet can bring them back into play.")


def add_character(change: Change, name: str, look: str, calling: str) -> Character:
    # Born deleted, so that undoing this leaves a character who can be brought back.
    character = change.campaign.characters.create(owner=change.seat, name=name, look=look, deleted=True)
    change.update(character, deleted=False)
    change.say(f"{name} ({calling}) joins the {change.campaign.game.party.lower()}", tone="good")
    return character


def set_deleted(change: Change, character: Character, *, deleted: bool) -> None:
    if change.update(character, deleted=deleted):
        change.say(
            f"{character.name} {'was deleted' if deleted else 'was brought back'}",
            audience=character.audience,
        )


def set_status(change: Change, character: Character, status: str, why: str = "") -> None:
    if change.update(character, status=status):
        news = {"active": "is back in play", "retired": "retires", "dead": "is dead"}[status]
        line = f"{character.name} {news}" + (f" ({why})" if why else "")
        tone = "" if status == Character.Status.ACTIVE else "bad"
        change.announce(Kind.HARM, line, audience=character.audience, tone=tone)


def hand_over(change: Change, character: Character, owner: Seat) -> None:
    if character.npc:
        raise Refused(f"{character.name} is one of the GM's, and cannot be given to a player.")
    if not character.played:
        raise Refused(f"{character.name} goes with whoever keeps it, and has no player of its own.")
    if change.update(character, owner=owner):
        for kept in Character.objects.filter(keeper=character):
            change.update(kept, owner=owner)
        change.say(f"{character.name} is now played by {owner.name}")


def set_portrait(change: Change, character: Character, webp: bytes | None) -> None:
    portrait = Portrait.objects.create(campaign=change.campaign, webp=webp) if webp else None
    if change.update(character, portrait=portrait):
        change.say(f"{character.name} has {'a new' if webp else 'no'} portrait", audience=character.audience)
