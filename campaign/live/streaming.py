"""Streams that hold no thread and no database connection.

Django keeps both for as long as a response lasts. So an ordinary view authorises the stream, leaves a
`Subscriber` in the ASGI scope and returns. This wrapper holds back the end of that response, and carries on
after Django has cleaned up.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextvars import Context
from typing import Any

from campaign.live.hub import HUB
from campaign.live.subscribers import Subscriber

SUBSCRIBER = "tableside.subscriber"
SESSION_KEY = "tableside.session"
STALLED_SECONDS = 15

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


def with_streams(django: Callable[..., Awaitable[None]]) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        streaming = False

        async def hold_open(message: Message) -> None:
            nonlocal streaming
            if message["type"] == "http.response.start" and SUBSCRIBER in scope and message["status"] == 200:
                streaming = True
                headers = [each for each in message["headers"] if each[0].lower() != b"content-length"]
                await send({**message, "headers": headers})
            elif not streaming:
                await send(message)

        await django(scope, receive, hold_open)
        if streaming:
            await asyncio.create_task(
                _stream(scope[SUBSCRIBER], scope[SESSION_KEY], receive, send), context=Context()
            )

    return application


async def _stream(subscriber: Subscriber, session_key: str, receive: Receive, send: Send) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        subscriber.end()

    listening = asyncio.create_task(end_on_disconnect())
    HUB.add(subscriber, session_key)
    try:
        while (message := await subscriber.outbox.get()) is not None:
            async with asyncio.timeout(STALLED_SECONDS):
                await send({"type": "http.response.body", "body": message, "more_body": True})
    except TimeoutError:
        subscriber.drop()
    finally:
        HUB.remove(subscriber)
        listening.cancel()
    await send(
        {"type": "http.response.body"}
    )  # a stalled reader keeps this waiting, but not the seat's place
