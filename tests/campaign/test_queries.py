"""Prepared queries give what the ORM gives."""

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.clocks.models import Clock
from campaign.people.models import GAMES
from campaign.plumbing.queries import Lists, Prepared, list_of
from sheets.scum.models import Sheet


def held(row, links=()):
    values = {name: value for name, value in vars(row).items() if name != "_state"}
    related = {name: getattr(row, name) and held(getattr(row, name)) for name in links}
    return type(row), values, row._state.adding, row._state.db, related


@pytest.mark.parametrize("game", GAMES)
def test_every_model_comes_back_as_the_orm_makes_it(db, game):
    GAMES[game].make_sample()
    compared = 0
    for model in (each for each in apps.get_models() if each.__module__.startswith(("campaign", "sheets"))):
        links = [each.name for each in model._meta.concrete_fields if each.is_relation]
        rows = model._default_manager.select_related(*links).order_by("pk")
        expected = [held(row, links) for row in rows]
        assert [held(row, links) for row in Prepared(rows.all)()] == expected, model
        compared += len(expected)
    assert compared > 100


def test_arguments_reach_their_places_and_every_call_reads_afresh(gm, add_clock):
    query = Prepared(lambda a, b: Clock.objects.filter(segments__gt=b, campaign=a).values_list("name"))
    assert query(gm.campaign.id, 1) == []
    add_clock("Alarm")
    assert query(gm.campaign.id, 1) == [("Alarm",)]
    assert query(gm.campaign.id, 30) == query(gm.campaign.id + 1, 1) == []


def test_a_function_that_alters_its_argument_is_refused(db):
    with pytest.raises(AssertionError, match="unchanged"):
        Prepared(lambda number: Clock.objects.filter(id=number - 1))(5)


def test_a_deferred_field_loads_when_it_is_read(juno):
    (sheet,) = Prepared(lambda who: Sheet.objects.filter(pk=who).defer("playbook"))(juno.pk)
    assert sheet.get_deferred_fields() == {"playbook"}
    assert sheet.playbook == "Pilot"


def test_lists_are_read_once_for_all_their_owners(juno, oke):
    expected = [list(each.items.all()) for each in (juno, oke)]
    Lists([juno, oke]).attach()
    with CaptureQueriesContext(connection) as queries:
        assert [list(juno.items.all()), list_of(oke, "items")] == expected
        assert oke.items.all()[0].sheet is oke
    assert len(queries) == 1
    assert list(juno.items.filter(id__in=[expected[0][0].id, expected[1][0].id])) == expected[0][:1]


def test_a_list_that_is_not_attached_is_read_afresh(juno):
    assert list_of(juno, "traumas") == []
    juno.traumas.create(name="Cold")
    assert [each.name for each in list_of(juno, "traumas")] == ["Cold"]
