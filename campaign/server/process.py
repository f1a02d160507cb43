"""One process of the server."""

import socket
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import uvicorn
from django.db import connection

from campaign.live.hub import HUB
from campaign.plumbing import child_processes


class Server(uvicorn.Server):
    """One process's share of the serving."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            "campaign.site.asgi:application",
            loop="asyncio:SelectorEventLoop",  # Windows' default can stop listening when a client resets
            limit_concurrency=450 if sys.platform == "win32" else None,  # there, this loop has 512 sockets
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,  # paths hold the tokens of invites and personal links
            server_header=False,
            proxy_headers=False,  # the application decides which proxies to believe
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream would never finish by itself.
        HUB.close()
        await super().shutdown(sockets)
        child_processes.stop_all()


def in_touch() -> AbstractContextManager[object]:
    """Keeps this process's hub up with the others'. A parent of workers needs it for housekeeping."""
    if connection.vendor != "postgresql":
        return nullcontext()
    from campaign.server.relay import Relay

    return Relay(HUB)
