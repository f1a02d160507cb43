import asyncio

from campaign.live import hub, streaming
from campaign.live.subscribers import BACKLOG, HEARTBEAT, Subscriber
from campaign.people.models import Seat


def new_watcher():
    return Subscriber(Seat(id=1, campaign_id=1), "browser", "party", since=0)


def first_message():
    async def listen():
        subscriber = new_watcher()
        hub.Hub().add(subscriber)
        return await asyncio.wait_for(subscriber.outbox.get(), 30)

    return asyncio.run(listen())


def test_a_quiet_stream_gets_heartbeats(monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(hub, "next_events", lambda campaign_id, subscribers, also: [b""] * len(subscribers))
    assert first_message() == HEARTBEAT


def test_a_fault_in_drawing_ends_the_stream_so_that_it_reconnects(monkeypatch, caplog):
    monkeypatch.setattr(hub, "next_events", lambda *args: 1 / 0)
    assert first_message() is None
    assert "Could not draw" in caplog.text


def test_a_reader_that_falls_far_behind_is_dropped():
    subscriber = new_watcher()
    for _ in range(BACKLOG + 2):
        subscriber.send(HEARTBEAT)
    subscriber.send(HEARTBEAT)
    assert (subscriber.outbox.get_nowait(), subscriber.outbox.empty()) == (None, True)


def test_a_stalled_stream_gives_up_its_place_at_the_seat(monkeypatch):
    monkeypatch.setattr(streaming, "STALLED_SECONDS", 0.01)
    monkeypatch.setattr(streaming, "HUB", hub.Hub())
    monkeypatch.setattr(
        hub, "next_events", lambda campaign_id, subscribers, also: [b"news"] * len(subscribers)
    )
    places = []

    async def stall():
        closing = asyncio.Event()

        async def never_reads(message):
            places.append(streaming.HUB.streams(1, 1))
            if not message.get("more_body"):
                closing.set()
            await asyncio.Future()

        stream = asyncio.create_task(streaming._stream(new_watcher(), "", asyncio.Future, never_reads))
        await asyncio.wait_for(closing.wait(), 30)
        stream.cancel()

    asyncio.run(stall())
    assert places == [1, 0]
