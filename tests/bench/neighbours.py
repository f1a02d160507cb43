"""One table taps on while another does the heaviest things that it can."""

import io
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from statistics import quantiles

import httpx
from PIL import Image

from tests.bench.one_table import timed
from tests.bench.processes import Memory
from tests.bench.prose import prose

CALM_SECONDS = LEAST_SECONDS = 10
SWELLING_NOTE = ("|a" * 180 + "|\n" + "|-" * 180 + "|\n" + "a\n" * 360 + "\n") * 68


class Neighbour:
    """The GM of a campaign with 50,000 entries, who has an account."""

    def __init__(self, site, closing):
        made = site.make("scum", "old", notes=10)
        self.root, self.note = f"/t/{made['id']}", f"/t/{made['id']}/notes/{made['note']}"
        self.page = {"HX-Request": "true", "X-Page": f"note:{made['note']}"}
        self.http = closing.enter_context(
            httpx.Client(base_url=site.server.url, timeout=600, trust_env=False)
        )
        self.http.get("/sign-up/")
        self.post("/sign-up/", data={"username": "Neighbour", "password": "a long way round"})
        self.post(made["links"][0])
        self.text = site.server.query("SELECT text FROM notes_note WHERE id = ?", made["note"])[0][0]
        self.chance, png = random.Random(9), io.BytesIO()
        Image.radial_gradient("L").resize((7200, 5420)).convert("RGBA").save(png, "PNG", compress_level=3)
        self.png, self.copies = png.getvalue(), []

    def post(self, path, headers=None, **body):
        headers = {"X-CSRFToken": self.http.cookies["tableside_csrf"], **(headers or {})}
        response = self.http.post(path, headers=headers, **body)
        assert response.status_code in (200, 302), response.text
        return response

    def exports(self):
        self.file = self.http.get(f"{self.root}/export/").raise_for_status().content

    def imports(self):
        preview = self.post("/import/", files={"file": self.file}).text
        landed = self.post("/import/", data={"token": re.search(r'name="token" value="(\w+)"', preview)[1]})
        self.copies.append(re.match(r"/t/\d+", landed.headers["Location"])[0])

    def deletes(self):
        assert self.post(
            f"{self.copies.pop()}/settings/delete/", data={"name": "The Long Way Round"}
        ).is_redirect

    def uploads(self):
        def upload(number):
            self.post(f"{self.note}/picture/", self.page, files={"picture": self.png})

        with ThreadPoolExecutor(3) as three:
            list(three.map(upload, range(3)))

    def _saves(self, text):
        """As often as a page does while someone types. Each text is new, so no cache has it."""
        text = f"{self.chance.random()}\n\n{text}"[:100_000].strip()
        self.post(f"{self.note}/text/", self.page, data={"value": text, "base": self.text})
        self.text = text
        time.sleep(0.5)

    def saves_a_swelling_note(self):
        self._saves(SWELLING_NOTE)

    def saves_a_long_note(self):
        self._saves(prose(self.chance, 100_000))

    def saves_a_note_of_brackets(self):
        self._saves("[" * 100_000)


NOISES = {
    "exports 50,000 entries": (Neighbour.exports, LEAST_SECONDS),
    "previews and imports them": (Neighbour.imports, 0),
    "deletes them": (Neighbour.deletes, 0),
    "uploads three 39-megapixel pictures at once": (Neighbour.uploads, LEAST_SECONDS),
    "saves a note of swelling tables": (Neighbour.saves_a_swelling_note, LEAST_SECONDS),
    "saves 100,000 characters of prose": (Neighbour.saves_a_long_note, LEAST_SECONDS),
    "saves 100,000 brackets": (Neighbour.saves_a_note_of_brackets, LEAST_SECONDS),
}


def repeated(noise, seconds):
    """The seconds that it takes once."""
    start, times = time.perf_counter(), 0
    while not times or time.perf_counter() < start + seconds:
        noise()
        times += 1
    return (time.perf_counter() - start) / times


def taps_during(table, noise, seconds):
    """The 95th percentile in ms, the taps made and refused, and the seconds that the noise takes."""
    times, refused = [], 0
    with ThreadPoolExecutor(1) as beside:
        making = beside.submit(repeated, noise, seconds)
        for tap in cycle((table.tick, table.mark)):
            if making.done():
                return 1000 * quantiles(times, n=20)[-1], len(times) + refused, refused, making.result()
            try:
                times.append(timed(table, tap())[0])
            except AssertionError:
                refused += 1
    return None


def noisy_night(site):
    """Yields each noise's name, its results and the server's memory. The first is the calm."""
    with ExitStack() as closing:
        neighbour, table = Neighbour(site, closing), site.seat(site.make("scum"))
        closing.callback(table.close)
        for name, (noise, seconds) in {"": (lambda _: time.sleep(1), CALM_SECONDS), **NOISES}.items():
            with Memory(site.server.process.pid) as memory:
                results = taps_during(table, lambda noise=noise: noise(neighbour), seconds)
            yield name, *results, memory.megabytes
