"""The ten steps of making a character, and the sheet that they make."""

from collections.abc import Mapping

from campaign.journal.change import Change
from campaign.scum.crew import crew_of
from campaign.scum.models.crew import CREW
from rules.dice import Dice
from rules.scum import creation
from rules.scum.content import CONTENT
from rules.scum.creation import CharacterChoices
from sheets.characters.actions import add_character
from sheets.characters.game import Step, Wizard
from sheets.characters.models import Character
from sheets.scum.models import Ability, Friend, Item, Sheet
from sheets.scum.sheet.lists import ability_from, item_from


class ScumWizard(Wizard[CharacterChoices]):
    choices = CharacterChoices
    steps = (
        Step(
            "playbook", "Playbook", "Your role in the crew. It gives you three action dots and your own gear."
        ),
        Step("starting", "Starting ability", "Everyone with your playbook begins with this."),
        Step("ability", "Special ability", "Pick one now. You earn more with xp."),
        Step("heritage", "Heritage", "Where you come from. You will place a dot to show it."),
        Step("background", "Background", "What you did before the crew. You will place a dot for this too."),
        Step("actions", "Action dots", "Each dot is a die. Place four, with no action above two."),
        Step("friends", "Friend and rival", "One person who would help you, and one who would rather not."),
        Step("vice", "Vice", "How you shed stress between jobs."),
        Step("name", "Name and look", "Only the name is needed."),
        Step("load", "Load", "Pick only how much you carry. You decide what it is during the job."),
    )
    topics = (CREW,)
    long_fields = frozenset({"look", "vice_detail", "custom_starting_summary", "custom_ability_summary"})

    def decide(self, choices: CharacterChoices, field: str, value: str, dice: Dice) -> CharacterChoices:
        return choices.decide(field, value)

    def problems(self, choices: CharacterChoices) -> Mapping[str, str]:
        return choices.problems

    def surprise(self, choices: CharacterChoices, dice: Dice) -> CharacterChoices:
        return creation.surprise(choices, dice)

    def context(self, choices: CharacterChoices) -> Mapping[str, object]:
        return {"crew": crew_of(self.campaign), "dot_names": creation.DOTS}

    def make(self, change: Change, choices: CharacterChoices) -> Character:
        character = add_character(change, choices.name, choices.look, choices.playbook_name)
        book = choices.book
        sheet = Sheet.objects.create(
            character=character,
            playbook_id=book.id if book else "",
            playbook=choices.playbook_name,
            xp_trigger=choices.xp_trigger,
            alias=choices.alias,
            heritage=choices.heritage_name,
            background=choices.background_name,
            vice=choices.vice_name,
            vice_detail=choices.vice_detail,
            load=choices.load,
            **choices.ratings,
        )
        abilities = filter(None, (choices.starting_ability, choices.special_ability))
        Ability.objects.bulk_create(ability_from(sheet, each) for each in abilities)
        Item.objects.bulk_create(
            item_from(sheet, each) for each in (*(book.items if book else ()), *CONTENT.items)
        )
        change.stamp(CREW)  # their abilities may reach the others
        Friend.objects.create(sheet=sheet, name=choices.friend, bond=Friend.Bond.FRIEND)
        Friend.objects.create(sheet=sheet, name=choices.rival, bond=Friend.Bond.RIVAL)
        return character
