from collections.abc import Iterator

from campaign.state.reading import list_of
from rules.scum.content import CONTENT
from sheets.characters.at_hand import BEST
from sheets.characters.game import Handy
from sheets.scum.models import Sheet


def handy(sheet: Sheet) -> Iterator[Handy]:
    ratings = sheet.ratings
    for place, action in enumerate(sorted(CONTENT.actions, key=lambda each: -ratings[each.id])):
        rating = ratings[action.id]
        yield Handy("action", action.name, action.summary, (action.id, rating), place < BEST and rating > 0)
    for item in list_of(sheet, "items"):
        yield Handy("item", item.name, f"Load {item.load}", item, usual=item.ticked)
    for ability in list_of(sheet, "abilities"):
        yield Handy("ability", ability.name, ability.summary, ability)
