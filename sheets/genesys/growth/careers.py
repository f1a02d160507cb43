"""Changing a character's career."""

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import Change
from rules.genesys.entries import Career
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.numbers import skill_row


def change_to(change: Change, sheet: Sheet, name: str) -> bool:
    """If the catalogue offers a career of that name, take it and its skills. Says whether it did."""
    catalogue = catalogue_of(change.campaign)
    new = next((each for each in catalogue.offered(Career) if each.name.casefold() == name.casefold()), None)
    marked = {row.key for row in sheet.skills.filter(career=True)}
    if new is None or marked >= set(new.skills):
        return False
    # The old career is known by its skills, since its name may have been typed over.
    old = max(
        catalogue.all(Career), key=lambda each: (len(marked & set(each.skills)), each.name == sheet.career)
    )
    change.update(sheet, career=new.name)
    for key in dict.fromkeys((*old.skills, *new.skills)):
        change.update(skill_row(sheet, key), career=key in new.skills)
    skills = ", ".join(catalogue.skill(key).name for key in new.skills)
    sheet.tell(change, f"{sheet.name}'s career is now {new.name}, with its skills: {skills}")
    return True
