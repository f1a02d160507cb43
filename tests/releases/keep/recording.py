"""Sending requests to the release, noting what came of them, and taking them back."""

import json
from collections import Counter

from django.apps import apps
from django.db import models

from tests.releases.replay import Replay, seeded_dice, taken_back

# The journal's own rows and the counts that it keeps say nothing of what a request means.
_BOOKKEEPING = ("journal.", "characters.mention", "people.attempt")
_COUNTS = ("version", "began", "ended", "order")
_MOST_NEW_ROWS = 8


class Unanswered(Exception):
    pass


def _is_plain(field):
    return not isinstance(field, models.DateTimeField | models.BinaryField) and field.name not in _COUNTS


def _stored():
    rows = {}
    for model in apps.get_models():
        label = model._meta.label_lower
        if not (model.__module__.startswith("django.") or label.startswith(_BOOKKEEPING)):
            names = [each.attname for each in model._meta.concrete_fields if _is_plain(each)]
            rows |= {(label, row.pop("pk")): row for row in model._base_manager.values("pk", *names)}
    return rows


def _difference(before, after):
    """Each is `[model, id, values]`. A new row has no id, and one that has gone has no values."""
    found = [[*key, None] for key in before.keys() - after.keys()]
    new = Counter(label for label, _ in after.keys() - before.keys())
    for (label, pk), row in after.items():
        if (label, pk) in before:
            values = {name: value for name, value in row.items() if value != before[label, pk][name]}
        elif new.total() <= _MOST_NEW_ROWS:
            values, pk = {name: value for name, value in row.items() if value and name != "id"}, None
        else:
            continue
        # The number that a new row gets is no promise, so neither is a link to one.
        links = {
            each.attname: each for each in apps.get_model(label)._meta.concrete_fields if each.is_relation
        }
        for name in links.keys() & values.keys():
            if values[name] and (links[name].related_model._meta.label_lower, values[name]) not in before:
                del values[name]
        if values:
            found.append([label, pk, values])
    return sorted(found, key=lambda each: (each[0], each[1] or 0))


def _in_common(first, second):
    """What two runs agree on, which leaves out tokens and the like."""
    if isinstance(first, dict) and isinstance(second, dict):
        both = (name for name in first if name in second)
        return {
            name: _in_common(first[name], second[name])
            for name in both
            if first[name] == second[name] or isinstance(first[name], dict)
        }
    return first


class Recorder:
    def __init__(self, folder, cookies):
        self.folder, self.cookies, self.before = folder, cookies, _stored()
        self.cases, self._seen = [], set()

    def refusal(self, request):
        with taken_back():
            response, _ = Replay(self.folder, self.cookies).send(request)
        return response.text if response.status_code >= 400 else ""

    def keep(self, *requests, name=""):
        if (key := json.dumps(requests)) in self._seen and not name:
            return
        sent, effects = self._run(requests)
        if effects:
            again = self._run(requests)[1]
            effects = [
                [*one[:2], _in_common(one[2], other[2])] for one, other in zip(effects, again, strict=True)
            ]
        self._seen.add(key)
        self.cases.append({"name": name, "requests": sent, "effects": effects})

    def _run(self, requests):
        replay, sent = Replay(self.folder, self.cookies), []
        with taken_back(), seeded_dice(0) as dice:
            for request in requests:
                response, asked = replay.send(request)
                if response.status_code >= 400:
                    raise Unanswered(f"{request}: {response.status_code} {response.text[:300]}")
                noted = request | {"status": response.status_code, "reads": sorted(asked)}
                sent.append({name: value for name, value in noted.items() if value})
            # Later code may draw its dice in another order, and deleting a campaign takes everything.
            wrote = any(each["method"] == "POST" for each in requests) and not dice.called
            wrote = wrote and not any("given" in each for each in requests)
            effects = _difference(self.before, _stored()) if wrote else []
        if sum(values is None for _, _, values in effects) > _MOST_NEW_ROWS:
            effects = [each for each in effects if each[0].startswith("people.")]
        return sent, effects
