"""Setting the scene for a job, and the taps of its steps and its downtime."""

from campaign.people import access
from campaign.scum.models import Crew, Faction, Job, StarSystem, System
from campaign.scum.ship.features import feature_from
from rules.scum.catalogue import SHIPPED
from sheets.scum.models import Ability, Activity, Harm, Sheet, Trauma
from tests.sheets.scum.play import choose, everything, fresh, own_draft

NO_PANELS = {"X-Since": str(10**9)}


def put(row, **values):
    type(row).objects.filter(pk=row.pk).update(**values)


def read(row, *fields):
    return type(row).objects.values_list(*fields, flat=len(fields) == 1).get(pk=row.pk)


def home():
    return Crew.objects.get().location


def system(kind):
    return System.objects.get(kind=kind)


def purses():
    """The ship's cred, and then each pocket's."""
    return (Crew.objects.get().cred, *Sheet.objects.values_list("cred", flat=True))


def _charted(model, name, secret, values):
    audience = access.GMS if secret else access.EVERYONE
    return model.objects.create(campaign_id=Crew.objects.get().pk, name=name, audience=audience, **values)


def faction(name="The Dock Union", secret=False, **values):
    return _charted(Faction, name, secret, values)


def star(name="The Reach", secret=False, **values):
    return _charted(StarSystem, name, secret, values)


def gain(sheet, *names):
    """Give a character abilities, or the ship features, by the names that the rules use."""
    abilities = {each.name: each for each in SHIPPED.abilities.values()}
    features = {each.name: each for each in SHIPPED.features.values()}
    for name in names:
        if name in abilities:
            Ability.objects.create(sheet=sheet, name=name, content_id=abilities[name].id)
        else:
            feature_from(Crew.objects.get(), features[name]).save()


def wound(sheet, **levels):
    Harm.objects.bulk_create(Harm(sheet=sheet, name=name, level=at, slot=0) for name, at in levels.items())


def scar(sheet, *names):
    """Traumas from before this job."""
    Trauma.objects.bulk_create(Trauma(sheet=sheet, name=name) for name in names)


def _ids(data):
    return {name: getattr(value, "pk", value) for name, value in data.items()}


def tap(person, route, *args, **data):
    return person.does(route, *args, headers=NO_PANELS, **_ids(data))


def refusal(person, route, *args, **data):
    return person.is_refused(route, *args, **_ids(data))


def current():
    return Job.objects.latest("number")


def new_job(gm):
    tap(gm, "scum-new-job")
    return current()


def step(person, name, *args, **data):
    return tap(person, f"job-{name}", current().id, *args, **data)


def step_refusal(person, name, *args, **data):
    return refusal(person, f"job-{name}", current().id, *args, **data)


def reckon(gm, **choices):
    for field, value in choices.items():
        step(gm, "choose", field, value=value)


def do(person, sheet, kind, **data):
    tap(person, "scum-activity-do", sheet.pk, kind, **data)


def activity_refusal(person, sheet, kind, **data):
    return refusal(person, "scum-activity-do", sheet.pk, kind, **data)


def prepare(person, sheet, kind, **choices):
    do(person, sheet, kind)
    return choose(person, own_draft(person), **choices)


def work(person, sheet, kind, faces, **choices):
    """A rolled activity. The faces must number exactly its pool."""
    tap(person, "scum-roll", prepare(person, sheet, kind, **choices).id, faces=faces)
    return Activity.objects.latest("id")


def table():
    """What undo restores: not what the GM is looking at, nor the clocks that it only hides."""
    rows = everything()
    for name, each in rows.items():
        if name.endswith(".Job"):
            rows[name] = [row | {"step": None, "choices": None} for row in each]
        elif name.endswith(".Clock"):
            rows[name] = [row for row in each if not row["deleted"]]
    return rows


class Trail:
    """The table before each entry, to compare with the table as each is undone."""

    def __init__(self, gm):
        self.gm, self.steps = gm, []
        self.entry, self.state = gm.last_entry(), table()

    def note(self):
        if (entry := self.gm.last_entry()) != self.entry:
            self.steps.append((entry, self.state))
            self.entry, self.state = entry, table()

    def undo_all(self):
        """Returns how many entries were undone."""
        undoable = [(entry, before) for entry, before in self.steps if fresh(entry).undoable]
        for entry, before in reversed(undoable):
            tap(self.gm, "undo", entry.id)
            assert table() == before, entry.payload
        return len(undoable)
