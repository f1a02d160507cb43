"""A table of six screens, and the taps that the benchmark times.

Each tap first makes the requests that lead up to it, and returns the one to time.
"""

import re
from itertools import count

from tests.bench.seats import Request


def posts_to(html, ending):
    found = re.search(f'hx-post="([^"]*{ending})"', html)
    return found and found[1]


class Table:
    """The GM on the dashboard, and five players on their sheets."""

    def __init__(self, made, seat_at):
        self.game, self.foe, self.root = made["game"], made["foe"], f"/t/{made['id']}/{made['game']}"
        self.campaign, self.note = f"/t/{made['id']}", made.get("note")
        self.gm, *self.players = self.seats = [seat_at(link) for link in made["links"][:6]]
        self.player = self.players[0]
        self.streams = [seat.listen() for seat in self.seats]
        self._ticks, self._marks, self._builder = count(), count(), ""

    def close(self):
        for stream in self.streams:
            stream.close()

    def sheet(self):
        return Request(self.player, "GET", self.player.address)

    def dashboard(self):
        return Request(self.gm, "GET", self.gm.address)

    def party(self):
        return Request(self.gm, "GET", f"{self.campaign}/characters/")

    def notes(self):
        return Request(self.gm, "GET", f"{self.campaign}/notes/")

    def factions(self):
        return Request(self.gm, "GET", f"{self.campaign}/factions/")

    def search(self):
        return Request(self.gm, "GET", f"{self.campaign}/search/results/?q=harbour+smuggler")

    def tick(self):
        return Request(self.gm, "POST", posts_to(self.gm.html, "/fill/"), {"value": next(self._ticks) % 2})

    def mark(self):
        track = "stress" if self.game == "scum" else "strain"
        path = posts_to(self.player.html, f"/number/{track}/")
        return Request(self.player, "POST", path, {"value": next(self._marks) % 2})

    def build(self):
        what = {"what": "helm"} if self.game == "scum" else {"skill": "athletics"}
        return Request(
            self.player, "POST", f"{self.root}/drafts/", {"character": self.player.character, **what}
        )

    def roll_built(self, builder):
        return Request(self.player, "POST", posts_to(builder, r"/drafts/\d+/roll/"))

    def roll(self):
        return self.roll_built(self.player.post(self.build().path, **self.build().data))

    def attack(self):
        """The first player shoots at a nemesis, whom the GM has healed, until a hit waits for Apply."""
        weapon = re.search(r'/attack/" hx-vals="[^"]*?(\d+)}"', self.player.html)[1]
        while True:
            self.gm.post(f"{self.root}/sheets/{self.foe}/number/wounds/", value=0)
            builder = self.player.post(f"{self.root}/sheets/{self.player.character}/attack/", item=weapon)
            roll = self.roll_built(builder).path
            self.player.post(roll.replace("/roll/", "/target/"), value=self.foe)
            self.gm.post(roll.replace("/roll/", "/set/overrule/"), value=1)  # out of turn
            if apply := posts_to(self.player.post(roll), "/attack/apply/"):
                return Request(self.player, "POST", apply)
