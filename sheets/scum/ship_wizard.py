"""The steps of making the ship, and the ship that they make."""

from collections.abc import Iterator, Mapping, Sequence

from campaign.inputs.fields import Range
from campaign.journal.change import Change
from campaign.live.screens import Panel, Screen, on_page
from campaign.packs.models import CATALOGUE
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.scum import crew as crews
from campaign.scum.catalogue import catalogue_of
from campaign.scum.models import Contact, Crew
from campaign.scum.models.crew import CREW
from campaign.scum.ship.features import feature_from
from rules.dice import Dice
from rules.reasons import the
from rules.refusal import Refused
from rules.scum import ship, ship_creation
from rules.scum.creation import CUSTOM
from rules.scum.ship import Kind
from rules.scum.ship_creation import ShipChoices, ShipPlan
from rules.values import Named
from sheets.characters.game import Step, Wizard
from sheets.characters.panels import wizard_context
from sheets.characters.wizard import Progress
from sheets.scum.models import ShipDraft
from sheets.scum.models.crew_abilities import crew_abilities_of


class ShipWizard(Wizard[ShipChoices]):
    choices = ShipChoices
    makes = "ship"
    route = "ship-wizard"
    steps = (
        Step("ship", "Ship", "The ship sets the kind of work that the crew is known for."),
        Step("name", "Name and reputation", "The crew earns xp for living up to its reputation."),
        Step("systems", "Systems", "Place two improvements. Each point is a die, and room for a module."),
        Step("ability", "Crew ability", "Everyone aboard has it. You earn more with crew xp."),
        Step("upgrades", "Upgrades", "Spend two boxes. A module needs room in its system."),
        Step("contact", "Favourite contact", "Someone who would go out of their way for this crew."),
    )
    long_fields = frozenset({"custom_ability_summary"})
    steppers = {f"custom_{each}": Range(each, 0, ship.MAX_SYSTEM) for each in (*ship.SYSTEMS, "gambits")}

    essentials = ("ship",)

    def _read(self, choices: ShipChoices) -> ShipPlan:
        return ShipPlan(choices, catalogue_of(self.campaign))

    def decide(self, choices: ShipChoices, field: str, value: str, dice: Dice) -> ShipChoices:
        return self._read(choices).decide(field, value).choices

    def problems(self, choices: ShipChoices) -> Mapping[str, str]:
        return self._read(choices).problems

    def surprise(self, choices: ShipChoices, dice: Dice) -> ShipChoices:
        return ship_creation.surprise(self._read(choices), dice).choices

    def context(self, choices: ShipChoices) -> Mapping[str, object]:
        return {"plan": self._read(choices)}

    def home(self, made: Crew, *, editing: bool = False) -> str:
        return self.campaign.url("ship-edit" if editing else "ship")

    def options(self, field: str) -> Sequence[Named]:
        return [*catalogue_of(self.campaign).ships, Named(id=CUSTOM, name="Custom…")]

    def enter(self, change: Change, choices: ShipChoices) -> Crew:
        access.require_gm(change.seat, "set the ship's numbers by hand")
        return self.make(change, choices.choose("custom_ship", "Custom ship"))

    def make(self, change: Change, choices: ShipChoices) -> Crew:
        crew, plan = crews.crew_of(change.campaign), self._read(choices)
        model, without_a_ship = plan.model, _gambits_per_job(change.campaign)
        change.update(crew, ship_id=model.id, model=model.name, xp_trigger=model.xp_trigger)
        change.update(crew, name=choices.name, reputation=choices.reputation, cred=crew.cred + plan.cred)
        change.update(crew, quality=max(crew.quality, plan.quality), gambits_per_job=model.gambits)
        for kind, system in crew.systems.items():
            change.update(system, rating=plan.ratings[Kind(kind)], cap=model.caps[Kind(kind)])
        fitted = {each.name for each in crew.features.all()}
        for feature, paid in plan.features:
            if feature.name not in fitted:
                change.create(feature_from(crew, feature, paid))
        if choices.contact:
            change.create(Contact(crew=crew, name=choices.contact, favourite=True))
        change.say(f"The crew has a ship: {the(choices.name)} ({model.name})", tone="good")
        gambits = _gambits_per_job(change.campaign)
        if crew.job:  # what it has spent and earned on this job still counts
            crews.move(change, "gambits", gambits - without_a_ship, "the ship's")
        else:
            crews.set_number(change, "gambits", gambits)
        return crew


def _gambits_per_job(campaign: Campaign) -> int:
    return max(
        ship.gambits(crews.crew_of(campaign).gambits_per_job, crew_abilities_of(campaign).perks).value, 0
    )


def ship_progress(seat: Seat) -> Progress:
    crew = crews.crew_of(seat.campaign)
    if crew.ship_id:
        raise Refused(f"The crew already has a ship, {the(crew.name)}. Its sheet is under Ship.")
    return Progress(ShipWizard(seat.campaign), ShipDraft(campaign=seat.campaign))


@on_page("ship-wizard")
def _page(screen: Screen, subject: int) -> Iterator[Panel]:
    crew, topics = (
        crews.crew_of(screen.campaign),
        {ShipDraft(campaign=screen.campaign).topic, CREW, CATALOGUE},
    )
    if crew.ship_id:
        yield Panel("wizard", "scum/ship-wizard.html:made", topics, lambda: {"crew": crew})
    else:
        frame = "characters/wizard.html:frame"
        yield Panel("wizard", frame, topics, lambda: wizard_context(ship_progress(screen.seat)))
