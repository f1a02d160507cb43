"""An evening of random play, in which any entry may be undone, redone or amended.

`EVENINGS=100 make test ARGS=tests/evenings` plays that many of each game, each from a seed of its own.
"""

import os
import random
from collections import Counter
from contextlib import contextmanager

from django.db import transaction

from campaign.discord.markup import escaped
from tests.cast import words
from tests.sheets.scum.cycle.job_taps import NO_PANELS, table

SEEDS = range(int(os.environ.get("EVENINGS", "2")))


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def assert_as(before):
    """Some rows are made blank, or hidden, so that undo has nothing to erase."""
    for name, rows in table().items():
        kept = [row for row in rows if row in before[name] or not _says_nothing(name, row)]
        assert kept == [row for row in before[name] if row in rows or not _says_nothing(name, row)], name


def _says_nothing(name, row):
    if name.endswith(".Fighter"):
        return not row["present"]
    return name.endswith(".SkillRank") and not (row["ranks"] or row["career"])


class Evening:
    """A game gives `moves`, `amounts` and `check`.

    A move is a route, its arguments and its data. `amounts` are the totals that play moves about: each must
    always be what it began as, plus what the standing entries were seen to add when they were made.
    """

    steps = 220

    def __init__(self, seed, gm, players, monkeypatch, discord):
        self.discord = discord
        self.rng, self.gm, self.players = random.Random(seed), gm, players
        monkeypatch.setattr("rules.dice.SystemDice.roll", lambda _, sides: self.rng.randint(1, sides))
        self.done, self.added, self.routes, self.story = Counter(), {}, {}, []

    def any(self, rows):
        return self.rng.choice(list(rows.order_by("pk").values_list("pk", flat=True)) or [999])

    def entries(self, **which):
        return self.gm.campaign.entries.filter(version__gt=self.began, undoable=True, **which)

    def standing(self, route):
        return [each for each in self.entries(undone=False) if self.routes[each.id] == route]

    def send(self, person, route, args, data):
        data = {name: getattr(value, "pk", value) for name, value in data.items()}
        headers = {"HX-Request": "true", **NO_PANELS}
        response = person.client.post(person.url(route, *args), data, headers=headers)
        assert response.status_code in (200, 403, 404, 422), words(response)
        return response

    def refusal_to_undo(self, entry):
        response = self.send(self.gm, "undo", (entry.id,), {})
        return "" if response.status_code == 200 else response.text

    def play(self):
        self.began, self.start, beginning = self.gm.version(), self.amounts(), table()
        try:
            for step in range(self.steps):
                self.second_thought() if self.rng.random() < 0.22 else self.move()
                self.check_amounts()
                self.check()
                if step % 55 == 54:
                    self.discord.send()
                    self.gm.sees("dashboard")
                    self.players[0].sees("party")
            while entry := self.entries(undone=False).order_by("version").last():
                self.undo_newest(entry)
            assert_as(beginning)
            self.check_discord()
        except Exception as error:
            error.add_note("\n".join(self.story[-60:]))
            raise

    def check_discord(self):
        """No line that only some may read was ever posted, and no roll of theirs."""
        assert len(self.discord.send()) > 10
        public, secret = set(), set()
        for entry in self.gm.campaign.entries.all():
            for line in entry.payload["lines"]:
                (public if entry.audience == line["audience"] == "all" else secret).add(escaped(line["text"]))
            if entry.audience != "all":
                assert f"?until={entry.version}>" not in self.discord.ever_sent
        sent = {line.strip("~").removeprefix("→ ") for line in self.discord.ever_sent.splitlines()}
        assert sent & public
        assert not sent & (secret - public)

    def undo_newest(self, entry):
        """Only an older entry that was redone since may be in its way: that Redo is the newer act."""
        if refusal := self.refusal_to_undo(entry):
            redone = self.entries(undone=False, touched__gt=entry.version).exclude(id=entry.id)
            named = [each for each in redone if f"Undo “{each.summary_for(self.gm.seat)}”" in refusal]
            assert named, (refusal, entry.payload)
            assert self.refusal_to_undo(named[0]) == ""

    def move(self):
        route, args, data = self.rng.choice(self.moves())
        before, amounts, last = table(), self.amounts(), self.gm.last_entry()
        # A player's tap is often not theirs to make, and then the GM makes it.
        for person in (self.rng.choice(self.players), self.gm):
            if self.send(person, route, args, data).status_code == 200:
                self.done[route] += 1
                break
        entry = self.gm.last_entry()
        if entry != last and entry.undoable:
            self.story.append(f"{entry.id} {route}: {[line['text'] for line in entry.payload['lines']]}")
            self.routes[entry.id] = route
            self.added[entry.id] = {name: now - amounts[name] for name, now in self.amounts().items()}
            self.check_move(route, self.added[entry.id])
            with taken_back():
                assert self.refusal_to_undo(entry) == "", "the newest entry can always be undone"
                assert_as(before)

    def second_thought(self):
        undoing = self.rng.random() < 0.7
        entries = list(self.entries(undone=not undoing).order_by("version"))
        if not entries:
            return
        entry = self.rng.choice(entries[-self.rng.choice([4, 12, self.steps]) :])
        if undoing:
            with taken_back():
                self.unrelated_taps()
                refusal_after_them = self.refusal_to_undo(entry)
        route = "undo" if undoing else "redo"
        went = any(
            self.send(person, route, (entry.id,), {}).status_code == 200
            for person in (self.rng.choice(self.players), self.gm)
        )
        self.done[route if went else f"{route} refused"] += 1
        self.story += [f"{route} {entry.id}"] * went
        if undoing:
            assert went == (not refusal_after_them), refusal_after_them

    def unrelated_taps(self):
        self.gm.does("clock-add", name="Unrelated", segments=4, kind="danger", headers=NO_PANELS)
        for character in self.gm.campaign.characters.filter(npc=False, shared=False, keeper=None):
            self.gm.does("character-notes", character.id, value="A thought", base="", headers=NO_PANELS)
            self.gm.does(
                self.unrelated_text[0], character.id, self.unrelated_text[1], value="New", headers=NO_PANELS
            )

    def check_amounts(self):
        standing = list(self.entries(undone=False).values_list("id", flat=True))
        due = {
            name: was + sum(self.added[each][name] for each in standing) for name, was in self.start.items()
        }
        assert self.amounts() == due
