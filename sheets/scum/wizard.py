"""The ten steps of making a character, and the sheet that they make."""

from collections.abc import Collection, Mapping, Sequence

from campaign.journal.change import Change
from campaign.packs.models import CATALOGUE
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import crew_of
from campaign.scum.models.crew import CREW
from rules.dice import Dice
from rules.scum import creation
from rules.scum.creation import CharacterChoices, Creation
from rules.values import Named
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
        Step(
            "actions",
            "Action dots",
            "Each dot is a die when you roll it. Place four, with no action above two.",
        ),
        Step("friends", "Friend and rival", "One person who would help you, and one who would rather not."),
        Step("vice", "Vice", "How you shed stress between jobs."),
        Step("name", "Name and look", "Only the name is needed."),
        Step("load", "Load", "Pick only how much you carry. You decide what it is during the job."),
    )
    topics = (CREW, CATALOGUE)
    essentials = ("playbook",)
    calling = "playbook"
    lingers_on = frozenset({creation.CUSTOM, creation.XENO})
    long_fields = frozenset({"look", "vice_detail", "custom_starting_summary", "custom_ability_summary"})

    def _read(self, choices: CharacterChoices) -> Creation:
        return Creation(choices, catalogue_of(self.campaign))

    def decide(self, choices: CharacterChoices, field: str, value: str, dice: Dice) -> CharacterChoices:
        return self._read(choices).decide(field, value).choices

    def problems(self, choices: CharacterChoices) -> Mapping[str, str]:
        return self._read(choices).problems

    def skipped(self, choices: CharacterChoices) -> Collection[str]:
        asks = choices.playbook == creation.CUSTOM or choices.starting == creation.CUSTOM
        return ("name", "load") if asks else ("starting", "name", "load")

    def surprise(self, choices: CharacterChoices, dice: Dice) -> CharacterChoices:
        return creation.surprise(self._read(choices), dice).choices

    def context(self, choices: CharacterChoices) -> Mapping[str, object]:
        return {"crew": crew_of(self.campaign), "dot_names": creation.DOTS, "creation": self._read(choices)}

    def options(self, field: str) -> Sequence[Named]:
        return [*catalogue_of(self.campaign).playbooks, Named(id=creation.CUSTOM, name="Custom…")]

    def enter(self, change: Change, choices: CharacterChoices) -> Character:
        return self.make(change, choices.choose("custom_playbook", "Custom playbook"))

    def make(self, change: Change, choices: CharacterChoices) -> Character:
        made = self._read(choices)
        character, book = add_character(change, choices.name, choices.look, made.playbook_name), made.book
        sheet = Sheet.objects.create(
            character=character,
            playbook_id=book.id if book else "",
            playbook=made.playbook_name,
            xp_trigger=made.xp_trigger,
            alias=choices.alias,
            heritage=made.heritage_name,
            background=made.background_name,
            vice=made.vice_name,
            vice_detail=choices.vice_detail,
            load=choices.load,
            **made.ratings,
        )
        abilities = filter(None, (made.starting_ability, made.special_ability))
        Ability.objects.bulk_create(ability_from(sheet, each) for each in abilities)
        Item.objects.bulk_create(item_from(sheet, each) for each in made.catalogue.usual_items(book))
        change.stamp(CREW)  # their abilities may reach the others
        friends = ((choices.friend, Friend.Bond.FRIEND), (choices.rival, Friend.Bond.RIVAL))
        Friend.objects.bulk_create(
            Friend(sheet=sheet, name=name, bond=bond) for name, bond in friends if name
        )
        return character
