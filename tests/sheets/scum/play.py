"""The taps that the tests of play share, each made through the same request as a browser's."""

from campaign.people.models import Journalled
from campaign.scum.models import Crew
from sheets.scum.models import Consequence, Draft, Roll
from tests.stored import stored_rows


def _tap(person, route, *args, **data):
    """Drawing panels is most of a write's time, so these ask for none."""
    person.does(route, *args, headers={"X-Since": str(10**9)}, **data)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def gambits():
    return Crew.objects.get().gambits


def harms(sheet):
    return list(sheet.harms.values_list("level", "name"))


def item(sheet, name):
    return sheet.items.get(name=name)


def lines(person):
    """The newest entry's lines, as this person may read them."""
    return [line["text"] for line in person.last_entry().lines_for(person.seat)]


def card(person):
    return person.last_entry().payload["card"]


def everything():
    """Every row that undo answers for. It hides a session instead of erasing it."""
    rows = stored_rows(lambda model: issubclass(model, Journalled), without=("version",))
    rows["game_sessions.GameSession"] = [
        each for each in rows["game_sessions.GameSession"] if not each["deleted"]
    ]
    return rows


def mark(person, sheet, **numbers):
    for field, value in numbers.items():
        _tap(person, "scum-number", sheet.pk, field, value=value)


def add_clock(gm, name="Reach the gate", segments=8, kind="progress", **more):
    _tap(gm, "clock-add", name=name, segments=segments, kind=kind, **more)
    return gm.campaign.clocks.get(name=name)


def choose(person, draft, **choices):
    for field, value in choices.items():
        _tap(person, "scum-choose", draft.id, field, value=getattr(value, "pk", value))
    return draft


def own_draft(person):
    return Draft.objects.get(seat=person.seat)


def start(person, sheet, what="helm", **choices):
    _tap(person, "scum-start", character=sheet.pk if sheet else "", what=what)
    return choose(person, own_draft(person), **choices)


def finish(person, draft, faces=""):
    """Typed faces must number exactly the pool, so each call also checks its size."""
    person.does("scum-roll", draft.id, faces=faces)
    return Roll.objects.get(entry=person.last_entry())


def roll(person, sheet, what, faces, **choices):
    return finish(person, start(person, sheet, what, **choices), faces)


def start_amending(person, rolled, **choices):
    _tap(person, "scum-amend", fresh(rolled).entry_id)
    return choose(person, own_draft(person), **choices)


def amend(person, rolled, faces="", **choices):
    return finish(person, start_amending(person, rolled, **choices), faces)


def give(person, sheet, kind, level=1, **more):
    values = {name: getattr(value, "pk", value) for name, value in more.items()}
    _tap(person, "scum-consequence-give", sheet.pk, kind=kind, level=level, **values)
    return Consequence.objects.latest("id")


def hurt(person, sheet, level, name):
    return give(person, sheet, "harm", level, text=name, now=1)


def resist(person, consequence, faces, **choices):
    _tap(person, "scum-resist", consequence.id)
    return finish(person, choose(person, own_draft(person), **choices), faces)
