import pytest

from campaign.scum.models import StarSystem
from sheets.scum.models import Draft, Roll
from tests.sheets.scum.play import (
    add_clock,
    amend,
    everything,
    finish,
    fresh,
    gambits,
    give,
    harms,
    hurt,
    item,
    mark,
    resist,
    roll,
    start,
)


class Trail:
    """The table after each entry, to compare with the table as each is undone."""

    def __init__(self, gm):
        self.gm, self.steps = gm, []
        self.entry, self.state = gm.last_entry(), everything()

    def note(self):
        if (entry := self.gm.last_entry()) != self.entry:
            self.steps.append((entry, self.state))
            self.entry, self.state = entry, everything()

    def follow(self, person, monkeypatch):
        post = person.post

        def noted(route, *args, **data):
            response = post(route, *args, **data)
            assert response.status_code < 500
            if route != "undo":
                self.note()
            return response

        monkeypatch.setattr(person, "post", noted)

    def undo_all(self):
        """Returns how many entries were undone."""
        undoable = [(entry, before) for entry, before in self.steps if entry.undoable]
        for entry, before in reversed(undoable):
            self.gm.undoes(entry)
            assert everything() == before, entry.payload
        return len(undoable)


@pytest.fixture
def clock(gm):
    return add_clock(gm, segments=12)


@pytest.fixture
def trail(gm, sam, priya, juno, oke, clock, monkeypatch):
    trail = Trail(gm)
    for person in (gm, sam, priya):
        trail.follow(person, monkeypatch)
    return trail


def test_a_desperate_roll_through_to_its_trauma_is_undone_step_by_step(gm, sam, juno, oke, clock, trail):
    mark(sam, juno, stress=4)
    rolled = roll(sam, juno, "helm", "4 2 1 1", position="desperate", assistant=oke, push_die=1)
    gm.does("scum-tick", rolled.entry_id, clock=clock.id)
    resist(sam, give(gm, juno, "harm", 3, roll=rolled, text="Burned"), "3 2 1")
    sam.does("scum-trauma-take", juno.pk, name="Reckless")
    assert (fresh(juno).stress, fresh(oke).stress, fresh(clock).filled) == (0, 1, 2)
    assert (harms(juno), fresh(juno).prowess_xp) == ([(2, "Burned")], 1)
    assert trail.undo_all() == 6


def test_every_kind_of_roll_and_its_follow_ups_are_undone(gm, sam, juno, clock, trail):
    amend(gm, roll(gm, None, "engagement", "2"), "6", advantages=1)
    rolled = roll(sam, juno, "helm", "4 1 1 1", gambit=1, bargain=1, price_clock=clock, clock=clock)
    rolled = amend(sam, rolled, position="risky")
    give(gm, juno, "effect", roll=rolled, now=1)
    sam.does("scum-use-armor", give(gm, juno, "complication", 3, clock=clock).id, value="armor")
    sam.does("scum-withdraw", roll(sam, juno, "helm", "4 1", position="controlled").entry_id)
    roll(gm, None, "fortune", "6", clock=clock)
    sam.does("scum-flashback-pay", juno.pk, price=2)
    sam.does("scum-dismiss", give(gm, juno, "opportunity").id)
    give(gm, juno, "position", 3, now=1)
    gm.does("scum-new-job")
    assert trail.undo_all() == 15


def test_every_change_to_a_sheet_is_undone(gm, sam, juno, trail):
    for level, name in ((1, "A"), (2, "B"), (3, "C")):
        hurt(sam, juno, level, name)
    gm.does("scum-overflow-settle", hurt(sam, juno, 3, "D").id, name="Loses an arm")
    sam.does("scum-healing", juno.pk, value=7)
    sam.does("scum-part-edit", juno.pk, "harm", juno.harms.first().id, name="E", level=3)
    sam.does("scum-part-remove", juno.pk, "item", item(juno, "Medkit").id)
    sam.does("scum-list-add", juno.pk, "ability", shipped="battleborn")
    sam.does("scum-text", juno.pk, "alias", value="Slipstream")
    sam.does("scum-load", juno.pk, value="heavy")
    mark(sam, juno, stash=4, trauma_adjustment=-3, stress=9)
    sam.does("scum-cash-out", juno.pk)
    hurt(sam, juno, 4, "Spaced")
    sam.does("scum-trauma-take", juno.pk, name="Cold")
    assert trail.undo_all() == 17


def test_an_ally_who_paid_undoes_a_roll_and_later_stress_stays(sam, priya, juno, oke):
    rolled = roll(sam, juno, "helm", "6 1 1 1", assistant=oke, push_die=1)
    mark(sam, juno, stress=5)
    priya.undoes(rolled.entry)
    assert (fresh(juno).stress, fresh(oke).stress, gambits(), Roll.objects.count()) == (3, 0, 2, 0)


def test_a_roll_cannot_be_undone_under_its_consequence(gm, sam, juno):
    rolled = roll(sam, juno, "helm", "6 1")
    give(gm, juno, "harm", 2, roll=rolled)
    assert "level 2 harm" in sam.is_refused("undo", rolled.entry_id)


def test_undoing_a_consequence_closes_the_roll_that_was_resisting_it(gm, sam, juno):
    sam.does("scum-resist", give(gm, juno, "harm").id)
    gm.undoes()
    assert not Draft.objects.exists()


def test_the_star_system_that_the_crew_is_in_cannot_be_undone_from_under_them(gm):
    gm.does("chart-add", "system", name="The Shoals", segments=6)
    added = gm.last_entry()
    gm.does("scum-travel", value=StarSystem.objects.get(name="The Shoals").id)
    assert "The crew is in The Shoals" in gm.is_refused("undo", added.id)


def test_an_amendment_cannot_be_undone_once_its_group_has_finished(sam, juno):
    draft = start(sam, juno)
    sam.does("scum-lead", draft.id)
    rolled = amend(sam, finish(sam, draft, "1 1"), "6", push_die=1)
    sam.does("scum-group-finish", rolled.group_id)
    assert "group Helm action" in sam.is_refused("undo", rolled.entry_id)


def test_a_systems_rating_cannot_be_undone_from_under_its_module(gm):
    gm.does("ship-system", "comms", "rating", value=1)
    raised = gm.last_entry()
    gm.does("ship-list-add", "feature", shipped="nexus-link")
    assert "Nexus Link" in gm.is_refused("undo", raised.id)
