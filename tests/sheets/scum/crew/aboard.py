"""The taps that the tests of abilities, the ship and teamwork share. None of them draws a panel."""

from contextlib import contextmanager

from campaign.scum.models import Crew, System
from sheets.scum.models import Group, Roll, Sheet, ShipDraft
from tests.sheets.scum.play import choose, everything, own_draft, start

STARDANCER = {
    "ship": "stardancer",
    "name": "Bad Penny",
    "reputation": "Daring",
    "improvements": ["engines", "comms"],
    "ability": "cargo-eye",
    "upgrades": ["shuttle", "brig"],
    "contact": "Marlo",
}
NO_PANELS = {"X-Since": str(10**9)}


def tap(person, route, *args, **data):
    return person.does(route, *args, headers=NO_PANELS, **data)


def crew():
    return Crew.objects.get()


def system(kind):
    return System.objects.get(kind=kind)


def feature(name):
    return crew().features.get(name=name)


def put(row, **values):
    """Set the scene, outside the journal."""
    type(row).objects.filter(pk=row.pk).update(**values)


def stress(*sheets):
    return [Sheet.objects.get(pk=sheet.pk).stress for sheet in sheets]


def launch(person, **changes):
    """Unless changed, a Stardancer with Hull 2, Engines 2, Comms 1 and Weapons 0, and 2 cred."""
    ShipDraft.objects.create(campaign=person.campaign, choices=STARDANCER | changes)
    tap(person, "ship-wizard-finish")


def learn(person, sheet, *abilities):
    for shipped in abilities:
        tap(person, "scum-list-add", sheet.pk, "ability", shipped=shipped)


def fit(person, *features, **more):
    for shipped in features:
        tap(person, "ship-list-add", "feature", shipped=shipped, **more)


def effects(*rows):
    """The fields of a custom ability's form."""
    filled = ({"amount": 1} | row for row in rows)
    return {f"perk{at}-{name}": value for at, row in enumerate(filled) for name, value in row.items()}


def finish(person, draft, faces=""):
    """Typed faces must number exactly the pool, so each call also checks its size."""
    tap(person, "scum-roll", draft.id, faces=faces)
    return Roll.objects.latest("entry_id")


def roll(person, sheet, what, faces, **choices):
    return finish(person, start(person, sheet, what, **choices), faces)


def lead(person, sheet, what, **choices):
    tap(person, "scum-lead", start(person, sheet, what, **choices).id)
    return Group.objects.get(open=True)


def join(person, group, sheet, faces, **choices):
    tap(person, "scum-join", group.id, value=sheet.pk)
    return finish(person, choose(person, own_draft(person), **choices), faces)


def settle(person, group, **data):
    tap(person, "scum-group-finish", group.id, **data)
    return group.rolls.get(stands=True)


def refusal(person, route, *args, **data):
    """The reason, having checked that no row changed."""
    before = everything()
    reason = person.is_refused(route, *args, **data)
    assert everything() == before
    return reason


@contextmanager
def undone(person):
    """Undoes the one entry that the block writes, and checks that every row is as it was."""
    before = everything()
    yield
    assert everything() != before
    tap(person, "undo", person.last_entry().id)
    assert everything() == before
