"""Scum and Villainy, as the shared code sees it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from campaign.journal.change import Change
from campaign.live.screens import Panel, Screen
from campaign.people.models import Campaign
from campaign.scum.models import Crew
from campaign.scum.panels import crew_panel
from rules.scum import consequences, harm, pool, position, tracks
from rules.scum.content import CONTENT
from rules.scum.readings import DIFFERENCES
from sheets.characters.game import CharacterGame
from sheets.characters.models import Character
from sheets.characters.panels import roster_panels
from sheets.scum.rolls.panels import roll_panels
from sheets.scum.rolls.rolling import roll_typed_pool
from sheets.scum.sample import make_sample
from sheets.scum.sheet import panels as sheet
from sheets.scum.wizard import ScumWizard


class ScumAndVillainy(CharacterGame):
    id = "scum"
    name = "Scum and Villainy"
    pitch = "A crew of outlaws, one ship, and a job that is about to go wrong."
    party = "Crew"
    example_pool = "3d"
    differences = DIFFERENCES
    cards = {"scum-roll": "scum/cards.html:roll", "scum-flashback": "scum/cards.html:flashback"}
    template_names = {
        "content": CONTENT,
        "tracks": tracks,
        "harm": harm,
        "positions": tuple(position.Position),
        "kinds": tuple(consequences.Kind),
    }
    wizard = ScumWizard

    def set_up(self, campaign: Campaign, options: Mapping[str, str]) -> None:
        Crew.objects.create(campaign=campaign)

    def table_panels(self, screen: Screen) -> Iterable[Panel]:
        return (crew_panel(screen, "gambits"), *roll_panels(screen))

    def dashboard_panels(self, screen: Screen) -> Iterable[Panel]:
        return (*roster_panels(screen), crew_panel(screen, "crew"))

    def settings_panels(self, screen: Screen) -> Iterable[Panel]:
        return (crew_panel(screen, "house_rules"),)

    def sheet_panels(self, screen: Screen, character: Character, *, editing: bool) -> Iterable[Panel]:
        return sheet.sheet_panels(screen, character, editing=editing)

    def summary_panel(self, screen: Screen, character: Character) -> Panel:
        return sheet.summary_panel(screen, character)

    def roll_typed(self, change: Change, typed: str, audience: str) -> None:
        roll_typed_pool(change, typed, audience)

    def odds(self, typed: str) -> Mapping[str, Fraction]:
        return {str(outcome): chance for outcome, chance in pool.odds(pool.read_pool(typed)).items()}

    def make_sample(self) -> Campaign:
        return make_sample(self)
