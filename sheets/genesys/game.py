"""Genesys, as the shared code sees it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from campaign.games import CardInWords, SetUpOption
from campaign.genesys.catalogue import catalogue_of, pictures_of
from campaign.genesys.input import any_is_set
from campaign.genesys.models import Party
from campaign.genesys.panels import party_panel
from campaign.genesys.party import party_of
from campaign.genesys.written import MARKS, written
from campaign.journal.change import Change
from campaign.journal.guarantees import Breach
from campaign.live.screens import Panel, Screen
from campaign.packs.models import CATALOGUE
from campaign.people.models import Campaign, Seat
from rules.genesys import (
    catalogue,
    check,
    choosing,
    effects,
    entries,
    growth,
    hazards,
    hero,
    injuries,
    items,
    naming,
    pool,
    sentences,
    social,
    spending,
    stat_blocks,
    symbols,
    vehicles,
    words,
)
from rules.genesys.attack import rating_of
from rules.genesys.kinds import KINDS
from rules.genesys.odds import odds
from rules.genesys.readings import DIFFERENCES
from rules.genesys.reference import reference
from rules.genesys.reference.terms import GLOSSARY, JARGON
from rules.reference import Reference
from rules.refusal import accepts
from sheets.characters.calls import calls_panel
from sheets.characters.game import CharacterGame, Handy
from sheets.characters.lookup import sheets_at
from sheets.characters.models import Called, Character
from sheets.characters.panels import roster_panels
from sheets.genesys import guarantees
from sheets.genesys.abilities import buttons
from sheets.genesys.cards import in_words, verdict_of
from sheets.genesys.checks.panels import check_panels
from sheets.genesys.checks.rolling import read_typed_pool, roll_typed_pool
from sheets.genesys.encounters.panels import board_panel, now_panel, turn_panel
from sheets.genesys.encounters.social import learned_of, stance_of
from sheets.genesys.giving.stash import stash_panel
from sheets.genesys.growth.wizard import GenesysWizard
from sheets.genesys.health import time
from sheets.genesys.importer import IMPORTER
from sheets.genesys.models import Sheet
from sheets.genesys.packs import GenesysContent
from sheets.genesys.sample import make_sample
from sheets.genesys.sessions import session_panel
from sheets.genesys.sheet import at_hand
from sheets.genesys.sheet import panels as sheet
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.tasks.starting import answer_call
from sheets.genesys.vehicles.panels import fleet_panel, vehicle_view
from sheets.genesys.waiting import waiting_for


def _unharmed(whom: hero.Hero) -> hero.Hero:
    """Without what passes in play, so that no total on a blank sheet counts something that it leaves out."""
    mended = (replace(item, condition=items.Condition.SOUND, out_of_ammo=False) for item in whom.belongings)
    return replace(
        whom,
        wounds=0,
        strain=0,
        injuries=(),
        timed_statuses=(),
        pending=(),
        ongoing=(),
        belongings=tuple(mended),
        craft=whom.craft and replace(whom.craft, hits=(), jammed=frozenset(), patched=False, destroyed=False),
    )


class Genesys(CharacterGame):
    id = "genesys"
    name = "Genesys"
    pitch = "Any setting, with dice that say more than yes or no."
    party = "Party"
    story = "Fights and turning points"
    example_pool = "yygpp"
    differences = DIFFERENCES
    options = (
        SetUpOption("setting", "Setting", entries.SETTINGS),
        SetUpOption("magic", "Magic", {"no": "No magic", "yes": "Magic skills and careers"}),
    )
    pages = {"catalogue": "Catalogue"}
    in_play = ("notes", "rules", "history")
    roll_stylesheets = ("genesys-dice",)
    stylesheets = ("genesys-sheet", "genesys-editor", "encounters", "reference")
    wizard_stylesheets = ("genesys-growth",)
    reference_topics = (CATALOGUE,)
    cards = {"genesys-check": "genesys/cards.html:check", "genesys-injury": "genesys/cards.html:injury"}
    template_names = {
        "catalogue": catalogue,
        "check": check,
        "effects": effects,
        "glossary": GLOSSARY,
        "jargon": JARGON,
        "growth": growth,
        "hero_of": hero_of,
        "catalogue_of": catalogue_of,
        "injuries": injuries,
        "kinds": KINDS,
        "naming": naming,
        "pool": pool,
        "spending": spending,
        "symbols": symbols,
        "entries": entries,
        "rating_of": rating_of,
        "sentences": sentences,
        "words": words,
        "Condition": items.Condition,
        "choosing": choosing,
        "written": written,
        "marks": MARKS,
        "any_is_set": any_is_set,
        "hazards": hazards,
        "social": social,
        "stat_blocks": stat_blocks,
        "vehicles": vehicles,
        "verdict_of": verdict_of,
        "abilities_of": buttons.listed,
        "learned_of": learned_of,
        "pictures_of": pictures_of,
        "stance_of": stance_of,
        "vehicle_view": vehicle_view,
    }
    wizard = GenesysWizard
    importer = IMPORTER
    packs = GenesysContent()

    def set_up(self, campaign: Campaign, options: Mapping[str, str]) -> None:
        Party.objects.create(campaign=campaign, setting=options["setting"], magic=options["magic"] == "yes")

    def table_panels(self, screen: Screen) -> Iterable[Panel]:
        return (party_panel(screen, "points"), turn_panel(screen), calls_panel(screen), *check_panels(screen))

    def dashboard_panels(self, screen: Screen) -> Iterable[Panel]:
        return (
            *roster_panels(screen),
            session_panel(screen),
            party_panel(screen, "calendar"),
            sheet.foes_panel(screen),
            board_panel(screen),
            fleet_panel(screen, beside_the_board=True),
            stash_panel(screen),
        )

    def party_panels(self, screen: Screen) -> Iterable[Panel]:
        return (fleet_panel(screen), stash_panel(screen))

    def answer_call(self, change: Change, called: Called, way: str, *, at_once: bool) -> None:
        answer_call(change, called, way, at_once=at_once)

    def settings_panels(self, screen: Screen) -> Iterable[Panel]:
        return (party_panel(screen, "setting"),)

    def accent(self, campaign: Campaign) -> str:
        return party_of(campaign).setting

    def handy(self, screen: Screen, character: Character) -> Iterable[Handy]:
        return at_hand.handy(sheet.SheetView(screen, character))

    def sheet_panels(self, screen: Screen, character: Character, *, editing: bool) -> Iterable[Panel]:
        return sheet.sheet_panels(screen, character, editing=editing)

    def summary_panel(self, screen: Screen, character: Character) -> Panel:
        return sheet.summary_panel(screen, character)

    def print_context(self, screen: Screen, character: Character, *, blank: bool) -> Mapping[str, object]:
        view = sheet.SheetView(screen, character)
        return {"view": view, "hero": _unharmed(view.hero) if blank else view.hero}

    def reference(self, campaign: Campaign) -> Reference:
        return reference(frozenset(campaign.rulebook), catalogue_of(campaign))

    def display_panel(self, screen: Screen) -> Panel:
        return now_panel(screen)

    def descriptions(self, screen: Screen) -> Mapping[int, Sequence[str]]:
        words = sheets_at(Sheet, screen.campaign).values_list("pk", "career", "archetype")
        return {pk: (career or archetype, archetype) for pk, career, archetype in words}

    def breaches(self, campaign: Campaign) -> Iterable[Breach]:
        return guarantees.breaches(campaign)

    def start_session(self, change: Change, number: int = 0) -> None:
        time.start_session(change, number)

    def waiting_for(self, seat: Seat) -> Iterator[str]:
        return waiting_for(seat)

    def card_in_words(self, kind: str, card: Mapping[str, Any]) -> CardInWords:
        return in_words(kind, card)

    def is_pool(self, typed: str) -> bool:
        """The letters of a word, as in "1d6 days", can all be dice."""
        return accepts(read_typed_pool, typed) and not re.match(r"\d*d\d+ [a-z]{3}", typed, re.IGNORECASE)

    def roll_typed(self, change: Change, typed: str, audience: str) -> None:
        roll_typed_pool(change, typed, audience)

    def odds(self, typed: str) -> Mapping[str, Fraction]:
        return odds(pool.read_pool(typed))

    def make_sample(self) -> Campaign:
        return make_sample(self)
