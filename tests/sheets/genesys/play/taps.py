"""The taps that the tests of play share, each made through the same request as a browser's.

Pools are written as colour letters, and faces are typed in the same order: y, g, b, r, p, k.
"""

from campaign.genesys.models import CatalogueEntry, Party
from sheets.genesys.checks.build import Build
from sheets.genesys.models import Check, Draft, Pending
from sheets.genesys.sheet.lookup import hero_of
from tests.cast import words
from tests.sheets.scum.play import fresh

NO_PANELS = {"X-Since": str(10**9)}


def _ids(data):
    return {name: getattr(value, "pk", value) for name, value in data.items()}


def post(person, route, *args, page="", **data):
    """Drawing panels is most of a write's time, so these ask for none."""
    headers = {"HX-Request": "true", "X-Page": page, **NO_PANELS}
    return person.client.post(person.url(f"genesys-{route}", *args), _ids(data), headers=headers)


def tap(person, route, *args, **data):
    response = post(person, route, *args, **data)
    assert response.status_code == 200, words(response)


def refused(person, route, *args, **data):
    return person.is_refused(f"genesys-{route}", *args, **_ids(data))


def hero(sheet):
    return hero_of(fresh(sheet))


def vitals(sheet):
    sheet = fresh(sheet)
    return sheet.wounds, sheet.strain


def points():
    """The players' story points, and the GM's."""
    party = Party.objects.get()
    return party.player_points, party.gm_points


def waiting(sheet=None, *, for_gm=False):
    """What is in a character's queue or, with no sheet, a side's."""
    return [each.label for each in Pending.objects.filter(sheet=sheet, for_gm=for_gm)]


def mark(person, sheet, **numbers):
    """In edit mode, so that no injury follows."""
    for field, value in numbers.items():
        tap(person, "number", sheet.pk, field, value=value, page=f"edit:{sheet.pk}")


def damage(person, sheet, amount, track="wounds", **more):
    tap(person, "damage-take", sheet.pk, amount=amount, track=track, **more)


def passes(gm, *spans):
    for span in spans:
        tap(gm, "time", value=span)


def give(person, sheet, key, quantity=1, carry=""):
    tap(person, "item-add", sheet.pk, key=key, quantity=quantity)
    item = sheet.items.latest("id")
    if carry:
        tap(person, "item-carry", sheet.pk, item.id, value=carry)
    return item


def learn(person, sheet, key, ranks=1):
    for _ in range(ranks):
        tap(person, "talent-add", sheet.pk, key=key)


def invent(gm, sheet, ranks=1, **talent):
    tap(gm, "entry-add", "talent", name="Surge", tier=1, **talent)
    key = CatalogueEntry.objects.get().key
    learn(gm, sheet, key, ranks)
    return key


def injure(person, sheet, key):
    tap(person, "injury-pick", sheet.pk, key=key)
    return sheet.injuries.latest("id")


def roll_injury(person, sheet, d100="", **more):
    tap(person, "injury-roll", sheet.pk, d100=d100, **more)
    return sheet.injuries.last()


def set_state(person, injury, state):
    tap(person, "injury-state", injury.sheet_id, injury.id, value=state)


def lift(gm, sheet):
    tap(gm, "lift", sheet.pk, sheet.uses.get().id)


def choose(person, draft, **choices):
    for field, value in choices.items():
        tap(person, "choose", draft.id, field, value=value)
    return draft


def switch(person, draft, source, *, on):
    (modifier,) = (each for each in build(draft).check.modifiers if source in each.source)
    tap(person, "switch", draft.id, modifier.id, value=int(on))
    return draft


def start(person, sheet, skill="", **choices):
    opening = ("difficulty", "purpose", "patient", "injury", "item", "goal")
    form = {name: choices.pop(name) for name in opening if name in choices}
    tap(person, "start", character=sheet or "", skill=skill, **form)
    return choose(person, Draft.objects.get(seat=person.seat), **choices)


def build(draft):
    return Build.now(fresh(draft))


def letters(draft):
    return build(draft).check.pool.letters


def pool(person, sheet, skill="", **choices):
    """What a check would roll, at Average unless it is told otherwise."""
    return letters(start(person, sheet, skill, **choices))


def finish(person, draft, faces=""):
    """Typed faces must number exactly the pool, so each call also checks its size."""
    tap(person, "roll", draft.id, faces=faces)
    return Check.objects.get(entry=person.last_entry())


def roll(person, sheet, skill="", faces="", **choices):
    return finish(person, start(person, sheet, skill, **choices), faces)


def spend(person, check, option, **more):
    tap(person, "spend", fresh(check).entry_id, option, **more)


def amend(person, check, new_pool, faces=""):
    tap(person, "amend", fresh(check).entry_id, faces=faces, **{die: new_pool.count(die) for die in new_pool})
    return fresh(check)


def balance(check):
    """What is left to spend, as letters."""
    return "".join(letter * count for letter, count in fresh(check).balance.items())
