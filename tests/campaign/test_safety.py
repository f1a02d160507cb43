import re

import pytest
from django.db import transaction

from campaign.live.subscribers import Subscriber, next_events
from tests.stored import stored_rows


@pytest.mark.parametrize(
    ("route", "data"), [("pause", {"value": 1}), ("boundary-add", {"text": "Spiders", "kind": "line"})]
)
def test_the_database_is_the_same_whoever_did_it(gm, sam, priya, route, data):
    def after(person):
        with transaction.atomic():
            person.does(route, key=f"a key of {person.seat.name}'s", **data)
            stored = stored_rows()
            transaction.set_rollback(True)
        for row in (*stored["safety.Boundary"], *stored["journal.Stamp"]):
            del row["id"]  # a sequence does not roll back
        return stored

    assert after(sam) == after(priya) == after(gm) != stored_rows()


def test_a_pause_shows_alike_on_every_screen_until_anyone_resumes(gm, sam, priya):
    gm.does("display-link")
    since = gm.version()
    subscribers = [Subscriber(each.seat, "a tab", "people", since, greeted=True) for each in (gm, sam, priya)]
    subscribers.append(Subscriber(gm.campaign.table_screen_seat(), "", "display", since))
    sam.does("pause", value=1)
    *seated, wall = next_events(gm.campaign.id, subscribers, ())
    assert len(set(seated)) == 1
    assert all(b"The scene is paused" in each for each in (*seated, wall))
    assert "Resume the scene" in priya.sees("party")
    priya.does("pause", value=0)
    assert "Resume the scene" not in gm.sees("dashboard")


def test_everyone_shares_the_lines_and_veils_in_an_order_that_names_nobody(gm, sam, priya):
    sam.does("boundary-add", text="Torture", kind="veil")
    priya.does("boundary-add", text="Drowning", kind="veil")
    gm.does("boundary-add", text="Spiders", kind="line")
    assert (
        "in our game. Spiders Remove Veils These can happen, but off screen. Drowning Remove Torture"
        in sam.sees("safety")
    )


def test_adding_one_again_never_weakens_it_and_a_removed_one_can_come_back(gm, sam):
    for kind in ("veil", "line", "veil"):
        sam.does("boundary-add", text="Spiders" if kind == "veil" else "spiders", kind=kind)
    only = gm.campaign.boundaries.get()
    assert only.kind == "line"
    gm.does("boundary-removed", only.id, value=1)
    assert "Removed (1) Spiders Line" in sam.sees("safety")
    sam.does("boundary-removed", only.id, value=0)
    assert "Removed" not in sam.sees("safety")


def pause_shown(person):
    return re.search(r'data-pause="(\d+)"', person.get("party").text)[1]


def test_each_pause_is_its_own_and_a_late_resume_does_not_end_a_newer_one(gm, sam, priya):
    sam.does("pause", value=1)
    first = pause_shown(gm)
    gm.does("chat", text="Take five")
    assert pause_shown(gm) == first
    priya.does("pause", value=1)
    second = pause_shown(gm)
    assert "Someone has just asked for another pause" in gm.is_refused("pause", value=0, pause=first)
    for person in (gm, sam):
        person.does("pause", value=0, pause=second)
    assert "Resume the scene" not in gm.sees("dashboard")
