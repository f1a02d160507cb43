"""Each request that a release answered is answered alike, reads the same fields and has the same effects."""

import json
import re

import pytest
from django.apps import apps

from tests.cast import words
from tests.releases.kept import PLAYED, RESHAPED, assert_holds, differences, still_stored
from tests.releases.replay import Replay, seeded_dice

# Where a release's result was wrong: the end of the request's path, the field that is not compared, and why.
CORRECTED = [
    ("/drafts/", "audience", "a GM's roll starts private"),
    ("/withdraw/", "next_position", "whoever withdraws stays controlled"),
    ("/withdraw/", "next_position_why", "likewise"),
    ("/spend/", "carry", "a dropped weapon is not stowed"),
    ("/take-over/", "recapped", "a recap with nothing to add is left alone"),
]


def _title(case):
    first = case["requests"][0]
    return case["name"] or f"{first['who']} {first['method']} {first['path']}"


def _shape(case):
    return [
        (each["method"], re.sub(r"\d+", "0", each["path"]), sorted(each.get("data", ())))
        for each in case["requests"]
    ]


def _cases():
    """A lone write is sent only for the oldest release that answered it alike, to keep the suite short."""
    sent = []
    for release in PLAYED:
        for case in release.cases:
            if case["name"] or case["requests"][0]["method"] == "GET" or _shape(case) not in sent:
                yield pytest.param(release, case, id=f"{release.name} {_title(case)}")
        sent += map(_shape, release.cases)


def _check(effect, existing):
    label, pk, values = effect
    rows = apps.get_model(label)._base_manager
    if values is None:
        assert not rows.filter(pk=pk).exists(), f"{label} {pk} is still there"
        return
    values = still_stored(label, values)
    if not values:
        return
    rows = rows.filter(pk=pk) if pk else rows.exclude(pk__in=existing[label])
    now = json.loads(json.dumps(list(rows.values(*values)), default=str))
    if len(now) == 1:
        assert_holds({label: now[0]}, {label: values})
    assert any(not list(differences(row, values)) for row in now), f"no {label} has {values}"


@pytest.mark.parametrize(
    ("release", "case"),
    list(_cases()),
)
def test_answered(release, case, site):
    wrong = {field for end, field, _ in CORRECTED if case["requests"][-1]["path"].endswith(end)}
    effects = [
        (label, pk, values and {name: value for name, value in values.items() if name not in wrong})
        for label, pk, values in case["effects"]
        if label not in RESHAPED
    ]
    existing = {
        label: list(apps.get_model(label)._base_manager.values_list("pk", flat=True))
        for label, pk, _ in effects
        if pk is None
    }
    replay = Replay(release.folder, site["cookies"])
    with seeded_dice(0):
        for request in case["requests"]:
            response, asked = replay.send(request)
            assert response.status_code == request["status"], (request, words(response)[:300])
            ignored = set(request.get("reads", ())) - asked - set(request.get("files", ()))
            assert not ignored, f"{request['path']} now ignores {ignored}"
    for effect in effects:
        _check(effect, existing)
