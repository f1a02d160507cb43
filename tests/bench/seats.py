"""Seats that talk to the real server as a page does."""

import queue
import re
import threading
import time
import uuid

import httpx


class Seat:
    def __init__(self, server, link):
        self.http = httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=30)
        self.http.get(link)
        landing = self.http.post(link, headers=self._csrf())
        self.address, self.html = landing.url.path, landing.text
        self.page, self.since, self.stream = (
            re.search(f'data-{name}="([^"]*)"', self.html)[1] for name in ("page", "version", "stream")
        )

    def _csrf(self):
        return {"X-CSRFToken": self.http.cookies["tableside_csrf"]}

    def post(self, address, **data):
        headers = {"HX-Request": "true", "X-Page": self.page, "X-Key": uuid.uuid4().hex, **self._csrf()}
        return self.http.post(address, data=data, headers=headers).raise_for_status().text

    def listen(self):
        """A queue of (arrival time, text) for each event on a new stream."""
        events = queue.Queue()

        def read():
            query, text = {"page": self.page, "since": self.since}, ""
            with self.http.stream("GET", self.stream, params=query) as response:
                for line in response.iter_lines():
                    text += line + "\n"
                    if not line:
                        events.put((time.perf_counter(), text))
                        text = ""

        threading.Thread(target=read, daemon=True).start()
        events.get(timeout=10)
        return events
