from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import hero_of


def now(sheet):
    return Sheet.objects.get(pk=sheet.pk)


def hero(sheet):
    return hero_of(now(sheet))


def ranks(sheet):
    return {row.key: row.ranks for row in sheet.skills.all() if row.ranks}


def talents(sheet):
    return [row.key for row in sheet.talents.all()]


def ledger(sheet):
    """Its amounts, having checked that they add up to the unspent XP."""
    amounts = [row.amount for row in sheet.ledger.all()]
    assert sum(amounts) == now(sheet).xp
    return amounts


def send(person, route, *args, **form):
    """For forms with a field called `key`, which `Person.post` takes as the request's key."""
    return person.client.post(person.url(route, *args), form, headers={"HX-Request": "true"})
