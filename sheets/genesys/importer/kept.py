"""A character's companions and vehicles, in that character's file."""

import base64
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from campaign.inputs import limits
from campaign.inputs.pictures import portrait_in
from campaign.journal.change import Change
from rules.genesys.entries import MOST_LISTED, Ability, Skill
from rules.genesys.vehicles import CRITICAL_HITS, FASTEST, Craft
from rules.values import Frozen
from sheets.characters.models import Character, Portrait
from sheets.genesys.importer.exporting import copy_of, portable_of
from sheets.genesys.importer.fitting import CatalogueIndex, fit, index_of
from sheets.genesys.importer.landing import stock, write_sheet
from sheets.genesys.importer.portable import PortableSheet, bounded, fault, read_as
from sheets.genesys.models import CriticalHit, Sheet, Vehicle
from sheets.genesys.sheet.lookup import vehicle_of
from sheets.genesys.stat_blocks.keeping import unborn

Key = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,60}$")]
Room = Annotated[int, Field(ge=0, le=9_999)]


class PortableHit(Frozen):
    key: Key
    weapon: Room | None = None  # its place among the items
    rating: Annotated[int, Field(ge=0, le=99)] = 0
    undecided: bool = False


class PortableVehicle(Frozen):
    """It arrives parked, with nobody aboard."""

    top_speed: Annotated[int, Field(ge=0, le=FASTEST)]
    handling: Annotated[int, Field(ge=-5, le=5)]
    control_skill: Key
    crew: Annotated[int, Field(ge=1, le=9_999)]
    passengers: Room
    cargo: Room
    patched: bool = False
    destroyed: bool = False


class PortableKept(Frozen):
    name: Annotated[str, Field(min_length=1, max_length=limits.NAME)]
    look: Annotated[str, Field(max_length=limits.NOTE)] = ""
    notes: Annotated[str, Field(max_length=limits.NOTE)] = ""
    status: Character.Status = Character.Status.ACTIVE
    portrait: str | None = None
    origin: Key = ""
    directed: bool = False
    abilities: tuple[Annotated[Ability, AfterValidator(bounded)], ...] = Field((), max_length=MOST_LISTED)
    vehicle: PortableVehicle | None = None
    critical_hits: tuple[PortableHit, ...] = Field((), max_length=limits.LIST)
    sheet: PortableSheet

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if self.sheet.kind != ("vehicle" if self.vehicle else "rival"):
            raise ValueError("its sheet should be a rival's, or a vehicle's if it has a `vehicle`")
        for hit in self.critical_hits:
            if hit.key not in CRITICAL_HITS or not self.vehicle:
                raise ValueError(f"it can have no critical hit called “{hit.key}”")
            if hit.weapon is not None and hit.weapon >= len(self.sheet.items):
                raise ValueError("a critical hit names a weapon that it does not have")
        return self


def _portable(sheet: Sheet) -> PortableKept:
    places: dict[int | None, int] = {each.id: place for place, each in enumerate(sheet.items.all())}
    hits, portrait = sheet.critical_hits.filter(repaired=False), sheet.character.portrait
    return copy_of(
        PortableKept,
        sheet,
        look=sheet.character.look,
        notes=sheet.character.notes,
        status=sheet.character.status,
        portrait=base64.b64encode(portrait.webp).decode() if portrait else None,
        vehicle=copy_of(PortableVehicle, vehicle_of(sheet)) if sheet.is_vehicle else None,
        critical_hits=[
            # One that is breaking up has no round to count where it is going, so a GM settles it.
            copy_of(
                PortableHit,
                each,
                weapon=places.get(each.weapon_id),
                undecided=each.undecided or each.rounds > 0,
            )
            for each in hits
        ],
        sheet=portable_of(sheet),
    )


def export_kept(keeper: Sheet) -> list[dict[str, Any]]:
    kept = Sheet.objects.filter(character__keeper=keeper.pk, character__deleted=False).order_by("pk")
    return [_portable(each).model_dump(mode="json") for each in kept]


def read_kept(listed: object) -> list[PortableKept]:
    if not isinstance(listed, list) or len(listed) > limits.LIST:
        raise fault(("kept",), f"should be a list of at most {limits.LIST}")
    return [read_as(PortableKept, each, ("kept", place)) for place, each in enumerate(listed)]


class Arrival(NamedTuple):
    """One that is kept, made ready before the table's turn is taken."""

    source: PortableKept
    webp: bytes | None
    warnings: list[str]


def arrival_of(source: PortableKept, index: CatalogueIndex) -> Arrival:
    warnings, vehicle = list(fit(source.sheet, index).warnings), source.vehicle
    webp = portrait_in(source.portrait) if source.portrait else None
    if source.portrait and not webp:
        warnings.append(f"{source.name}'s picture is damaged, and was left out.")
    if vehicle and not index.catalogue.find(Skill, vehicle.control_skill):
        warnings.append(f"This campaign lacks {source.name}'s control skill, so Operating stands in.")
        source = source.choose("vehicle", vehicle.choose("control_skill", Craft.control_skill))
    return Arrival(source, webp, warnings)


def land_kept(change: Change, keeper: Sheet, arrival: Arrival) -> None:
    source, index = arrival.source, index_of(change.campaign)
    fitted = fit(source.sheet, index)
    stock(change, index.catalogue, fitted)
    portrait = Portrait.objects.create(campaign=change.campaign, webp=arrival.webp) if arrival.webp else None
    own = source.model_dump(include={"look", "notes", "status"})
    character = unborn(change, source.name, keeper, vehicle=bool(source.vehicle), portrait=portrait, **own)
    abilities = [each.stored() for each in source.abilities]
    sheet = write_sheet(
        character, fitted.sheet, origin=source.origin, directed=source.directed, abilities=abilities
    )
    if source.vehicle:
        Vehicle.objects.create(sheet=sheet, **source.vehicle.model_dump())
    items = dict(enumerate(sheet.items.all()))
    for hit in source.critical_hits:
        weapon = None if hit.weapon is None else items[hit.weapon]
        CriticalHit.objects.create(sheet=sheet, weapon=weapon, **hit.model_dump(exclude={"weapon"}))
    change.update(character, deleted=False)
    change.say(f"{source.name} comes with {keeper.name}")
