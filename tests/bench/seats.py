"""Seats that talk to the real server as a page does, with as little work of their own as possible."""

import gzip
import http.client
import re
import socket
import threading
import time
import uuid
from collections import namedtuple
from contextlib import suppress
from http.cookies import SimpleCookie
from urllib.parse import urlencode

PATIENCE = 30

Request = namedtuple("Request", "seat method path data", defaults=[{}])
Event = namedtuple("Event", "arrived version body")


class Seat:
    def __init__(self, port, link):
        self.port, self.link, self.cookies, self.page, self.version = port, link, SimpleCookie(), "", 0
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.used = time.monotonic()
        self.send("GET", link)
        response = self.send("POST", link)
        while response.status == 302:
            self.address = response.headers["Location"]
            response = self.send("GET", self.address)
        self.html = response.text()
        self.page, version, self.stream_path = (
            re.search(f'data-{name}="([^"]*)"', self.html)[1] for name in ("page", "version", "stream")
        )
        self.version, self.character = int(version), self.page.partition(":")[2]

    def _cookie(self):
        return "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())

    def send(self, method, path, data=None):
        if time.monotonic() - self.used > 3:  # the server closes idle connections
            self.connection.close()
        headers = {"Cookie": self._cookie(), "Accept-Encoding": "gzip"}
        if method == "POST":
            headers |= {
                "Content-Type": "application/x-www-form-urlencoded",
                "X-CSRFToken": self.cookies["tableside_csrf"].value,
                "X-Key": uuid.uuid4().hex,
            }
        if method == "POST" and self.page:
            headers |= {"HX-Request": "true", "X-Page": self.page, "X-Since": str(self.version)}
        self.connection.request(method, path, urlencode(data or {}) or None, headers)
        response = self.connection.getresponse()
        body, self.used = response.read(), time.monotonic()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        packed = response.headers["Content-Encoding"] == "gzip"
        response.text = lambda: (gzip.decompress(body) if packed else body).decode()
        assert response.status < 400, (path, response.status, response.text())
        response.version = int(response.headers.get("X-Version", 0))
        self.version = max(self.version, response.version)
        return response

    def post(self, path, **data):
        return self.send("POST", path, data).text()

    def listen(self):
        return Stream(self)


class Stream:
    """Keeps every event that carries panels, with the time at which its last byte came."""

    def __init__(self, seat):
        self.seat, self.events, self._news = seat, [], threading.Condition()
        self._connection = http.client.HTTPConnection("127.0.0.1", seat.port)
        query = urlencode({"page": seat.page, "since": seat.version})
        self._connection.request("GET", f"{seat.stream_path}?{query}", headers={"Cookie": seat._cookie()})
        self._socket = self._connection.sock
        threading.Thread(target=self._read, args=[self._connection.getresponse()], daemon=True).start()
        assert self.reaching(0)

    def _read(self, response):
        pending = b""
        with suppress(OSError, http.client.HTTPException):
            while chunk := response.read1(2**16):
                arrived = time.perf_counter()
                *whole, pending = (pending + chunk).split(b"\n\n")
                for body in (each for each in whole if each.startswith(b"event: panels")):
                    with self._news:
                        self.events.append(Event(arrived, int(body.rpartition(b"id: ")[2]), body))
                        self.seat.version = max(self.seat.version, self.events[-1].version)
                        self._news.notify_all()

    def reaching(self, version, patience=PATIENCE):
        """The first event that brings this screen to `version`, if one comes."""
        with self._news:
            self._news.wait_for(lambda: self.events and self.events[-1].version >= version, patience)
            return next((each for each in self.events if each.version >= version), None)

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)
