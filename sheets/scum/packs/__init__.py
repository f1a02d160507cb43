"""Scum and Villainy's content: in files, in its editors, and as it reaches the table's rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from campaign.games import GamePacks
from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from campaign.inputs.spreadsheets import Layout, Table
from campaign.journal.change import Change
from campaign.people.models import Campaign
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import crew_of
from campaign.scum.galaxy import entries as galaxy
from campaign.scum.models import CatalogueEntry
from rules.layers import Amendment, Key, Layered
from rules.packs import Pack
from rules.scum.catalogue import GALAXY_KINDS, Catalogue
from rules.scum.packs import FORMAT
from sheets.characters.lookup import sheets_at
from sheets.scum.models import Sheet
from sheets.scum.packs import following, foundry, lists


class ScumContent(GamePacks):
    format = FORMAT
    sources = ("Foundry",)
    layouts = (lists.FACTIONS,)
    own_model = CatalogueEntry
    page = "scum-catalogue"

    def catalogue(self, campaign: Campaign) -> Catalogue:
        return catalogue_of(campaign)

    def read(self, document: LooseJson) -> Pack | None:
        return foundry.read(document)

    def read_tables(self, tables: Sequence[Table]) -> Pack:
        return lists.read_tables(tables)

    def rows(self, layout: Layout, campaign: Campaign) -> Iterable[Sequence[object]]:
        return (
            lists.row_of(each.entry)
            for each in galaxy.own_entries(campaign, with_status=True)
            if each.kind == "faction"
        )

    def report(self, kind: str, key: str, catalogue: Layered[Any]) -> Mapping[str, object]:
        numbers = {"dots", "ratings", "gambits", "boxes", "load", "tier", "status", "segments", "hidden"}
        entry: Any = catalogue.written(kind, key)
        return dict(entry.model_dump(mode="json", include=numbers))

    def own_entries(self, campaign: Campaign) -> Iterable[Amendment]:
        return (*super().own_entries(campaign), *galaxy.own_entries(campaign))

    def held(self, campaign: Campaign) -> Iterator[Key]:
        yield "ship", crew_of(campaign).ship_id
        for key in sheets_at(Sheet, campaign).values_list("playbook_id", flat=True):
            yield "playbook", key

    def warnings(self, campaign: Campaign, pack: Pack) -> Iterator[str]:
        for kind in GALAXY_KINDS:
            arriving, many = [each for each in pack.entries if each.kind == kind], FORMAT.kinds[kind].many
            if len(arriving) > limits.LIST:
                yield f"A campaign holds at most {limits.LIST} {many}, so some must be left out."
            if shown := [each.name for each in arriving if not each.data.get("hidden")]:
                yield f"Players will see these {many} at once: {', '.join(shown[: limits.LIST])}."

    def follow_replay(self, change: Change, before: Layered[Any]) -> None:
        after = catalogue_of(change.campaign)
        if after is not before:
            following.follow(change, cast(Catalogue, before), after)

    def follow(self, change: Change, before: Layered[Any]) -> None:
        after = catalogue_of(change.campaign)
        galaxy.follow(change, before, after)
        following.follow(change, cast(Catalogue, before), after)
