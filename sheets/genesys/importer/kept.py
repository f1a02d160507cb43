"""A character's companions and vehicles, in that character's file."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from campaign.inputs import limits
from campaign.journal.change import Change
from rules.genesys.entries import MOST_LISTED, Ability
from rules.genesys.vehicles import CRITICAL_HITS, FASTEST
from rules.values import Frozen
from sheets.genesys.importer.exporting import copy_of, portable_of
from sheets.genesys.importer.fitting import fit, index_of
from sheets.genesys.importer.landing import stock, write_sheet
from sheets.genesys.importer.portable import PortableSheet, bounded, fault, read_as
from sheets.genesys.models import CriticalHit, Sheet, Vehicle
from sheets.genesys.sheet.lookup import kept_by, vehicle_of
from sheets.genesys.stat_blocks.keeping import MOST_KEPT, unborn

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
    hits = sheet.critical_hits.filter(repaired=False)
    return copy_of(
        PortableKept,
        sheet,
        look=sheet.character.look,
        notes=sheet.character.notes,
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
    return [_portable(each).model_dump(mode="json") for each in kept_by(keeper)]


def read_kept(listed: object) -> list[PortableKept]:
    if not isinstance(listed, list) or len(listed) > MOST_KEPT:
        raise fault(("kept",), f"should be a list of at most {MOST_KEPT}")
    return [read_as(PortableKept, each, ("kept", place)) for place, each in enumerate(listed)]


def land_kept(change: Change, keeper: Sheet, source: PortableKept) -> None:
    index = index_of(change.campaign)
    fitted = fit(source.sheet, index)
    stock(change, index.catalogue, fitted)
    character = unborn(
        change, source.name, keeper, vehicle=bool(source.vehicle), look=source.look, notes=source.notes
    )
    abilities = [each.model_dump(mode="json", exclude_defaults=True) for each in source.abilities]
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
