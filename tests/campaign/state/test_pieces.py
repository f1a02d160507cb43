"""What a stream leaves out, and what it must not."""

import re

import pytest

from campaign.live.screens import PRESENCE
from campaign.live.subscribers import Subscriber, next_events


def watching(person, page):
    """A function that gives the names of the fragments that the person's stream is sent next."""
    subscriber = Subscriber(person.seat, "a tab", page, since=None)

    def sent():
        (event,) = next_events(person.campaign.id, [subscriber], ())
        return [
            name for name in re.findall(r'<hx-partial id="([^"]+)"', event.decode()) if "entry-" not in name
        ]

    sent()
    return sent


def test_a_panel_that_comes_out_the_same_is_not_sent_again(gm, sam, priya, juno, oke):
    screens = [
        watching(sam, f"sheet:{juno.pk}"),
        watching(priya, f"sheet:{oke.pk}"),
        watching(gm, "dashboard"),
    ]
    sam.does("scum-number", juno.pk, "stress", value=2)
    assert [sent() for sent in screens] == [["stress"], [], [f"summary-{juno.pk}"]]


def test_one_that_was_changed_and_put_back_is_sent_since_an_answer_may_have_shown_the_change(sam, juno):
    sent = watching(sam, f"sheet:{juno.pk}")
    sam.does("scum-number", juno.pk, "stress", value=2)
    sam.undoes()
    assert "stress" in sent()


def test_a_list_whose_members_are_swapped_is_sent_whole(gm, add_clock):
    add_clock("First")
    second = add_clock("Second")
    sent = watching(gm, "dashboard")
    gm.does("clock-move", second.id, value=0)
    assert sent() == ["clocks"]


@pytest.mark.parametrize("text", ["<!--piece 0 feed-->", 'data-v=""', 'data-v="<"'])
def test_text_that_looks_like_a_hole_or_a_version_stays_text(sam, text):
    sam.does("chat", text=text)
    assert text in sam.sees("party")


def test_who_is_online_is_sent_even_as_it_was_since_a_late_answer_may_have_shown_otherwise(gm, sam, juno):
    subscriber = Subscriber(gm.seat, "a tab", "dashboard", since=None)
    next_events(gm.campaign.id, [subscriber], ())
    (event,) = next_events(gm.campaign.id, [subscriber], (PRESENCE,))
    assert f'<hx-partial id="summary-{juno.pk}"' in event.decode()
