import re

import pytest

from campaign.live.subscribers import Subscriber, next_events
from sheets.scum.models import Draft
from tests.cast import words


def listed(person, **query):
    page = person.get("history", **query).text
    return " ".join(re.sub("<[^>]+>", " ", page[page.index('id="feed"') : page.index("</main>")]).split())


def roll(person, sheet, **links):
    person.does("scum-start", character=sheet.pk, what="helm")
    draft = Draft.objects.get(seat=person.seat)
    for field, value in links.items():
        person.does("scum-choose", draft.id, field, value=value)
    person.does("scum-roll", draft.id)


def test_the_journal_filters_by_character_and_kind_together(gm, sam, priya, juno, oke, dice):
    dice += [6, 1, 6, 1]
    roll(sam, juno)
    roll(priya, oke)
    sam.does("scum-number", juno.pk, "stress", value=3)
    sam.does("chat", text="Hello there")
    sam.does("character-name", juno.pk, value="Juniper")
    marks = ("Juno rolls", "Oke rolls", "stress 0 → 3", "Hello there")

    def found(**query):
        return [mark for mark in marks if mark in listed(priya, **query)]

    assert found(character=juno.pk) == ["Juno rolls", "stress 0 → 3"]
    assert found(kind="roll") == ["Juno rolls", "Oke rolls"]
    assert found(character=oke.pk, kind="roll") == ["Oke rolls"]
    assert found(kind="chat") == ["Hello there"]
    assert found(kind="nonsense", character="x") == list(marks)
    assert "Nothing in the journal matches" in listed(priya, character=oke.pk, kind="chat")


def test_a_filter_does_not_betray_a_secret_clock(gm, sam, juno, add_clock, dice):
    dice += [6, 1]
    roll(gm, juno, clock=add_clock("The plot", secret=True).id)
    assert "Juno rolls" in listed(gm, kind="clock")
    assert "Juno rolls" in listed(sam)
    assert "Juno rolls" not in listed(sam, kind="clock")


def test_sessions_divide_the_journal_across_pages(gm, sam, monkeypatch):
    monkeypatch.setattr("campaign.history.feed.PAGE_SIZE", 2)
    sam.does("chat", text="Before")
    for night in ("One", "Two"):
        gm.does("session-start")
        sam.does("chat", text=night)
        sam.does("chat", text=f"{night} again")
    assert re.findall(r"Session \d Recap|Two", listed(sam)) == ["Session 2 Recap", "Two", "Two"]
    before = gm.campaign.entries.get(payload__card__text="Two").version
    older = sam.client.get(sam.url("older", before), headers={"X-Page": "history"})
    assert re.findall(r"Session \d \w+|One again", words(older)) == [
        "Session 2 begins",
        "Session 1 Recap",
        "One again",
    ]
    assert re.findall("Before|One|Two", listed(sam, session=1)) == ["One", "One"]


@pytest.mark.parametrize(("kind", "arrives"), [("chat", True), ("roll", False)])
def test_a_filtered_page_is_sent_only_the_new_entries_that_match(gm, sam, kind, arrives):
    subscriber = Subscriber(sam.seat, "a tab", f"history?kind={kind}", since=gm.version())
    gm.does("chat", text="Hello there")
    assert (b"Hello there" in next_events(gm.campaign.id, [subscriber], ())[0]) == arrives


def test_the_newest_roll_does_not_slip_past_a_filter(gm, sam, juno, dice):
    subscriber = Subscriber(sam.seat, "a tab", "history?kind=chat", since=gm.version())
    dice += [6, 1]
    roll(sam, juno)
    assert b"rolls" not in next_events(gm.campaign.id, [subscriber], ())[0]
