"""The limit on a request's size. Django would otherwise spool any body to disk before a view saw it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from campaign import limits
from campaign.live.streaming import Application, Message, Receive, Send

TOO_LARGE = "tableside.too_large"
"""The key in the ASGI scope of the reason for refusing, which `SiteMiddleware` answers with."""

_MB = 2**20


def _limit(path: str) -> tuple[int, str]:
    if path == "/import/":
        return limits.IMPORT_REQUEST_BYTES, f"a campaign's archive is {limits.ARCHIVE_BYTES // _MB} MB"
    return limits.REQUEST_BYTES, f"a portrait or a character file is {limits.PORTRAIT_BYTES // _MB} MB"


def with_body_limit(django: Callable[..., Awaitable[None]]) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        most, wording = _limit(scope["path"])
        declared, received = int(dict(scope["headers"]).get(b"content-length", 0)), 0

        async def up_to_the_limit() -> Message:
            nonlocal received
            if TOO_LARGE in scope:
                await asyncio.Future()  # Django listens for a disconnect, and cancels this once it answers
            if declared <= most:
                message = await receive()
                received += len(message.get("body", b""))  # a chunked body declares no length
                if received <= most:
                    return message
            scope[TOO_LARGE] = f"That is too large to send: the limit for {wording}."
            return {"type": "http.request"}

        await django(scope, up_to_the_limit, send)

    return application
