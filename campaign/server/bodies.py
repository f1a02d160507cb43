"""The limit on a request's size. Django would otherwise spool any body to disk before a view saw it."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.db import connection

from campaign.inputs import limits
from campaign.inputs.files import megabytes
from campaign.live.streaming import Application, Message, Receive, Send

TOO_LARGE = "tableside.too_large"
"""The key in the ASGI scope of the reason for refusing, which `SiteMiddleware` answers with."""

_SIGNED_IN = "tableside.signed_in"
_OVER = "That is too large to send: the limit for {} is {}."


def _is_signed_in(scope: dict[str, Any]) -> bool:
    request = ASGIRequest(scope, io.BytesIO())
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    try:
        return auth.get_user(request).is_authenticated
    finally:
        connection.close()


async def _objection(scope: dict[str, Any], size: int) -> str:
    """Why a body of this size is refused, if it is. Only an account may send an archive's worth."""
    if size <= limits.REQUEST_BYTES:
        return ""
    if scope["path"] != "/import/":
        return _OVER.format("a portrait or a character file", megabytes(limits.PORTRAIT_BYTES))
    if size > limits.IMPORT_REQUEST_BYTES:
        over = _OVER.format("a campaign's archive", megabytes(limits.ARCHIVE_BYTES))
        return f"{over} {limits.LARGER_ARCHIVES}"
    if _SIGNED_IN not in scope:
        scope[_SIGNED_IN] = await asyncio.to_thread(_is_signed_in, scope)
    return "" if scope[_SIGNED_IN] else "Importing a campaign needs an account. Sign in, then send it again."


def with_body_limit(django: Callable[..., Awaitable[None]]) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        declared, received = int(dict(scope["headers"]).get(b"content-length", 0)), 0

        async def up_to_the_limit() -> Message:
            nonlocal received
            if TOO_LARGE in scope:
                await asyncio.Future()  # Django listens for a disconnect, and cancels this once it answers
            if not (objection := await _objection(scope, declared)):
                message = await receive()
                received += len(message.get("body", b""))  # a chunked body declares no length
                if not (objection := await _objection(scope, received)):
                    return message
            scope[TOO_LARGE] = objection
            return {"type": "http.request"}

        await django(scope, up_to_the_limit, send)

    return application
