"""A flashback, and the roll that it leads to."""

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum.crew import crew_of
from rules.scum.perks import Does
from sheets.characters.actions import require_in_play
from sheets.scum.models import Sheet
from sheets.scum.rolls import drafts
from sheets.scum.sheet.stress import mark_stress


def flash_back(change: Change, sheet: Sheet, story: str, price: int, *, perk: str, then: str) -> None:
    """`perk` may make it free. `then` is what to roll next, if anything."""
    require_in_play(sheet.character)
    free = sheet.perks.at(chosen=[perk]).source(Does.FREE_FLASHBACK)
    if free:
        price = 0
    card = {"title": f"{sheet.name}'s flashback", "name": sheet.name, "story": story, "price": price}
    change.show("scum-flashback", card, about=Kind.STORY)
    told, job = f"{card['title']}: {story}".removesuffix(": "), crew_of(change.campaign).job
    change.highlight(Kind.STORY, f"{job.title}\n{told}" if job else told)
    mark_stress(change, sheet, price, "flashback")
    if free:
        change.say(f"{free} makes it free, and potent")
    if then:
        drafts.start_roll(change, sheet, then, goal=story, potency=bool(free))
