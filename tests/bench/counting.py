"""The queries that a page or a tap takes, with those that draw it for six streams. Dice are seeded."""

import re
import uuid
from unittest.mock import patch

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign.accounts.links import seat_for_link
from campaign.live.subscribers import Subscriber, next_events
from tests.bench.play import Table
from tests.bench.tables import SeededDice


class LocalSeat:
    def __init__(self, link):
        self.client = Client(headers={"Host": "localhost"})
        landing = self.client.post(link, follow=True)
        self.html, self.address = landing.text, landing.request["PATH_INFO"]
        self.page = re.search('data-page="([^"]*)"', self.html)[1]
        self.character = self.page.partition(":")[2]
        self.subscriber = Subscriber(seat_for_link(link.split("/")[2]), "a tab", self.page, since=None)

    def send(self, method, path, data):
        response = getattr(self.client, method.lower())(
            path, data, headers={"X-Page": self.page, "X-Key": uuid.uuid4().hex}
        )
        assert response.status_code == 200, response.text
        return response

    def post(self, path, **data):
        return self.send("POST", path, data).text

    def listen(self):
        return self.subscriber


def count_queries(made, name):
    """Everything is taken back afterwards."""
    with transaction.atomic(), patch("rules.dice.SystemDice.roll", SeededDice(1).roll):
        table = Table(made, LocalSeat)
        for _ in range(2):  # the first time settles what the last roll left behind
            seat, *request = getattr(table, name)()
            next_events(made["id"], table.streams, ())
            with CaptureQueriesContext(connection) as queries:
                seat.send(*request)
                next_events(made["id"], table.streams, ())
        transaction.set_rollback(True)
    return len(queries)
