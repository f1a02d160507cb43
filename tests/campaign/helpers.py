import re

from django.urls import reverse

PASSWORD = "a long way round"


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def sign_up(client, name, password=PASSWORD):
    return client.post(reverse("sign-up"), {"username": name, "password": password})


def sign_in(client, name, password=PASSWORD, query=""):
    return client.post(reverse("sign-in") + query, {"username": name, "password": password})


def is_seated(client, campaign):
    return client.get(campaign.url("people")).status_code == 200


def link_in(response, start="seat"):
    """The path of the personal link, or the invite, that a dialog shows."""
    return re.search(rf"http://[^/]+(/{start}/[\w-]+/)", response.text)[1]


def everything_sent_to(person, *more):
    """The markup of each page that any seat can open, and of `more`, each a route and its arguments."""
    pages = [
        ("party",),
        ("history",),
        ("people",),
        ("settings",),
        ("wizard",),
        ("notes",),
        ("sessions",),
        *more,
    ]
    responses = [person.get(*page) for page in pages]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)
