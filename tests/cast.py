"""The people that tests reuse, each with a browser of their own."""

import html
import re

from django.contrib.auth import login
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.urls import reverse

from campaign.accounts.links import new_personal_link
from campaign.accounts.renewal import RenewingSessionMiddleware
from campaign.journal.change import changing
from campaign.people import browser
from sheets.characters.game import game_of
from tests.built_once import once


def words(response):
    """What a person would read in a response."""
    text = re.sub(
        r'<button type="button" class="term"[^>]*>([^<]*)</button>', r"\1", response.content.decode()
    )
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())


def _cookies_for(seat):
    """What signing in, or following a personal link, leaves in a browser. It draws no page, to be quick."""

    def arrive(request):
        if seat.user:
            login(request, seat.user)
        else:
            new_personal_link(seat)
            browser.hold(request, seat)
        return HttpResponse()

    return RenewingSessionMiddleware(arrive)(RequestFactory().get("/")).cookies


class Person:
    """A browser that holds one seat, and writes as the page's scripts do."""

    def __init__(self, seat):
        self.seat, self.campaign = seat, seat.campaign
        self.client = Client()
        self.client.cookies = once(("cookies", seat.id), lambda: _cookies_for(seat))

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.id, *args])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def sees(self, route, *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200, words(response)
        return words(response)

    def post(self, route, *args, page="", key="", headers=None, **data):
        headers = {"HX-Request": "true", "X-Page": page, "X-Key": key, **(headers or {})}
        return self.client.post(self.url(route, *args), data, headers=headers)

    def does(self, route, *args, **data):
        response = self.post(route, *args, **data)
        assert response.status_code == 200, words(response)
        return response

    def is_refused(self, route, *args, **data):
        """Returns the reason, having checked that the table did not move."""
        before = self.version()
        response = self.post(route, *args, **data)
        assert response.status_code in (403, 404, 422), response.status_code
        assert self.version() == before
        return response.content.decode()

    def version(self):
        self.campaign.refresh_from_db()
        return self.campaign.version

    def last_entry(self):
        return self.campaign.entries.latest("version")

    def undoes(self, entry=None):
        return self.does("undo", (entry or self.last_entry()).id)

    def makes(self, **choices):
        """A character, from the choices that the game's wizard would hold."""

        def make():
            wizard = game_of(self.campaign).wizard(self.campaign)
            with changing(self.seat) as change:
                return wizard.make(change, wizard.choices(**choices))

        return once((self.seat.id, repr(choices)), make)
