"""Scum and Villainy, as the shared code sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from campaign.clocks.models import USUAL_SIZES
from campaign.games import CardInWords, SearchResult
from campaign.journal.change import Change
from campaign.journal.guarantees import Breach
from campaign.live.screens import Panel, Screen
from campaign.packs.models import CATALOGUE
from campaign.people.models import Campaign, Seat
from campaign.scum import crew, perk_form
from campaign.scum.catalogue import catalogue_of
from campaign.scum.models import FactionLink
from campaign.scum.models.crew import CREW, GAMBITS
from campaign.scum.models.job import JOB
from campaign.scum.panels import crew_panel, dashboard_cards
from campaign.scum.ship import systems
from campaign.sessions import actions as sessions
from rules.reference import Reference
from rules.refusal import accepts
from rules.scum import (
    advancement,
    consequences,
    downtime,
    factions,
    harm,
    job,
    perks,
    pool,
    position,
    ship,
    tracks,
)
from rules.scum.content import CONTENT
from rules.scum.occasions import OCCASIONS
from rules.scum.readings import DIFFERENCES
from rules.scum.reference import reference
from rules.scum.reference.terms import GLOSSARY, JARGON
from rules.scum.resistance import ResistanceChoices
from sheets.characters import calls
from sheets.characters.game import CharacterGame, Handy
from sheets.characters.models import Called, Character
from sheets.characters.panels import roster_panels
from sheets.scum import guarantees
from sheets.scum.downtime.results import worth_raising
from sheets.scum.growth.advances import dots_on_offer
from sheets.scum.importer import IMPORTER
from sheets.scum.job.panels import chores_panel, job_panels
from sheets.scum.packs import ScumContent
from sheets.scum.rolls import calling
from sheets.scum.rolls.cards import in_words
from sheets.scum.rolls.panels import roll_panels
from sheets.scum.rolls.rolling import roll_typed_pool
from sheets.scum.sample import make_sample
from sheets.scum.search import descriptions, prepared_jobs, ship_and_galaxy
from sheets.scum.sheet import at_hand
from sheets.scum.sheet import panels as sheet
from sheets.scum.sheet.lookup import sheet_of
from sheets.scum.teamwork.panels import group_panel
from sheets.scum.waiting import waiting_for
from sheets.scum.wizard import ScumWizard


class ScumAndVillainy(CharacterGame):
    id = "scum"
    name = "Scum and Villainy"
    pitch = "A crew of outlaws, one ship, and a job that is about to go wrong."
    party = "Crew"
    story = "Jobs"
    note_links = (FactionLink._meta.label,)
    example_pool = "3d"
    differences = DIFFERENCES
    pages = {"jobs": "Jobs", "ship": "Ship", "factions": "Factions"}
    in_play = ("jobs", "ship", "notes", "rules")
    job_route = "prepared-keep"
    first_steps = ("Make the ship",)
    stylesheets = ("scum-crew", "reference")
    numbering = "scum/numbering.html:more"
    reference_topics = (CREW, CATALOGUE)
    cards = {f"scum-{name}": f"scum/cards.html:{name}" for name in ("roll", "dice", "flashback")}
    template_names = {
        "content": CONTENT,
        "catalogue_of": catalogue_of,
        "tracks": tracks,
        "harm": harm,
        "positions": tuple(position.Position),
        "kinds": tuple(consequences.Kind),
        "advancement": advancement,
        "downtime": downtime,
        "factions": factions,
        "job": job,
        "perks": perks,
        "ship": ship,
        "resisting": ResistanceChoices,
        "glossary": GLOSSARY,
        "jargon": JARGON,
        "occasions": OCCASIONS,
        "perk_form": perk_form,
        "crew_numbers": crew.NUMBERS,
        "system_numbers": systems.NUMBERS,
        "dots_on_offer": dots_on_offer,
        "worth_raising": worth_raising,
    }
    wizard = ScumWizard
    importer = IMPORTER
    packs = ScumContent()

    def set_up(self, campaign: Campaign, options: Mapping[str, str]) -> None:
        crew.set_up(campaign)

    def breaches(self, campaign: Campaign) -> Iterable[Breach]:
        return guarantees.breaches(campaign)

    def table_panels(self, screen: Screen) -> Iterable[Panel]:
        gambits = crew_panel(screen, "gambits", "crew.html:gambits", GAMBITS)
        return (
            gambits,
            *roll_panels(screen),
            group_panel(screen),
            chores_panel(screen),
            calls.calls_panel(screen),
        )

    def dashboard_panels(self, screen: Screen) -> Iterable[Panel]:
        return (*roster_panels(screen), *job_panels(screen), *dashboard_cards(screen))

    def settings_panels(self, screen: Screen) -> Iterable[Panel]:
        return (crew_panel(screen, "house_rules", "crew.html:house_rules", CREW),)

    def handy(self, screen: Screen, character: Character) -> Iterable[Handy]:
        return at_hand.handy(sheet_of(screen.campaign, character.id))

    def sheet_panels(self, screen: Screen, character: Character, *, editing: bool) -> Iterable[Panel]:
        return sheet.sheet_panels(screen, character, editing=editing)

    def summary_panel(self, screen: Screen, character: Character) -> Panel:
        return sheet.summary_panel(screen, character)

    def print_context(self, screen: Screen, character: Character, *, blank: bool) -> Mapping[str, object]:
        return {"sheet": sheet_of(screen.campaign, character.id), "crew": crew.crew_of(screen.campaign)}

    def reference(self, campaign: Campaign) -> Reference:
        ours, rulebook = crew.crew_of(campaign), frozenset(campaign.rulebook)
        return reference(
            catalogue_of(campaign), rulebook, USUAL_SIZES, ours.heavy_load, heat_carries=ours.heat_carries
        )

    def display_panel(self, screen: Screen) -> Panel:
        return crew_panel(screen, "now", "display.html:now", JOB, GAMBITS)

    def descriptions(self, screen: Screen) -> Mapping[int, Sequence[str]]:
        return descriptions(screen.campaign)

    def searchable(self, screen: Screen) -> Iterator[SearchResult]:
        yield from super().searchable(screen)
        yield from ship_and_galaxy(screen)
        yield from prepared_jobs(screen)

    def start_session(self, change: Change, number: int = 0) -> None:
        sessions.begin(change, number)
        calls.close_all(change)

    def answer_call(self, change: Change, called: Called, way: str, *, at_once: bool) -> None:
        calling.answer(change, called, at_once=at_once)

    def waiting_for(self, seat: Seat) -> Iterator[str]:
        return waiting_for(seat)

    def card_in_words(self, kind: str, card: Mapping[str, Any]) -> CardInWords:
        return in_words(kind, card)

    def is_pool(self, typed: str) -> bool:
        return accepts(pool.read_pool, typed.partition(" ")[0])

    def roll_typed(self, change: Change, typed: str, audience: str) -> None:
        roll_typed_pool(change, typed, audience)

    def odds(self, typed: str) -> Mapping[str, Fraction]:
        return {str(outcome): chance for outcome, chance in pool.odds(pool.read_pool(typed)).items()}

    def make_sample(self) -> Campaign:
        return make_sample(self)
