"""Browsers and streams that talk to the real server."""

import http.client
import time
from typing import NamedTuple
from urllib.parse import urlencode

import httpx
from django.urls import reverse

from tests.campaign.helpers import link_in

PATIENCE = 60


class Event(NamedTuple):
    name: str
    data: str
    version: int | None


class Stream:
    def __init__(self, port, path, cookie):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.connection.request("GET", path, headers={"Cookie": cookie})
        self.response = self.connection.getresponse()
        self.status = self.response.status
        self.received = ""

    def next(self):
        """The next event, or None once the server has ended the stream."""
        fields = {"event": [], "data": [], "id": []}
        while (line := self.response.readline().decode()) != "\n":
            if not line:
                return None
            self.received += line
            name, _, value = line.removesuffix("\n").partition(": ")
            fields[name].append(value)
        (name,) = fields["event"]
        return Event(name, "\n".join(fields["data"]), int(fields["id"][0]) if fields["id"] else None)

    def _events(self):
        deadline = time.monotonic() + PATIENCE
        while event := self.next():
            assert event.name != "beat" or time.monotonic() < deadline, "only heartbeats are coming"
            yield event

    def until(self, text, without=None):
        for event in self._events():
            if text in event.data and not (without and without in event.data):
                return event
        raise AssertionError(f"The stream ended before {text!r} came.")

    def last_word(self):
        """Read to the end, and name the last event."""
        return ["", *(event.name for event in self._events())][-1]

    def close(self):
        self.response.close()
        self.connection.close()


class Browser:
    def __init__(self, server, closing):
        self.server, self.closing = server, closing
        self.http = httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False, verify=False)
        closing.callback(self.http.close)
        self.http.get(reverse("sign-in"))  # for the CSRF cookie

    def post(self, path, headers=None, **data):
        headers = {"X-CSRFToken": self.http.cookies["tableside_csrf"], **(headers or {})}
        return self.http.post(path, data=data, headers=headers)

    def submit(self, path, headers=None, **data):
        response = self.post(path, headers, **data)
        assert response.status_code in (200, 302), response.text
        return response

    def arrives(self, path, **data):
        """Submit a form that leads to a table."""
        self.campaign_id = int(self.submit(path, **data).headers["Location"].split("/")[2])
        return self

    def invites(self, name):
        invite = link_in(self.http.get(self.url("invite")), "join")
        guest = Browser(self.server, self.closing).arrives(invite, name=name)
        guest.seat_id = self.newest("people_seat")
        return guest

    def in_another_tab(self):
        """The same seat, on a connection of its own."""
        tab = Browser(self.server, self.closing)
        tab.http.cookies, tab.campaign_id = self.http.cookies, self.campaign_id
        return tab

    def url(self, route, *args):
        return reverse(route, args=[self.campaign_id, *args])

    def does(self, route, *args, key="", **data):
        return self.submit(self.url(route, *args), {"HX-Request": "true", "X-Key": key}, **data)

    def tries(self, route, *args, key="", **data):
        """A write that may be refused."""
        return self.post(self.url(route, *args), {"HX-Request": "true", "X-Key": key}, **data)

    def newest(self, table):
        return self.server.query(f"SELECT max(id) FROM {table} WHERE campaign_id = ?", self.campaign_id)[0][0]

    def version(self):
        return self.server.query("SELECT version FROM people_campaign WHERE id = ?", self.campaign_id)[0][0]

    def opens(self, page="party", **query):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        stream = Stream(
            self.server.port, f"{self.url('stream')}?{urlencode({'page': page, **query})}", cookie
        )
        self.closing.callback(stream.close)
        return stream

    def watches(self, page="party"):
        """A stream that is up to date and has been greeted."""
        stream = self.opens(page, since=self.version())
        assert stream.next().name == "panels"
        return stream


def sample_gm(server, closing):
    return Browser(server, closing).arrives(reverse("sample", args=["scum"]))
