"""Serving the site."""

import socket
import threading
from contextlib import suppress

import uvicorn

from campaign.live.hub import HUB
from campaign.site.housekeeping import keep_house


class _Server(uvicorn.Server):
    banner = ""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(self.banner, flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream would never finish by itself.
        HUB.close()
        await super().shutdown(sockets)


def serve(listener: socket.socket, banner: str) -> None:
    config = uvicorn.Config(
        "campaign.site.asgi:application",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # paths hold the tokens of invites and personal links
        server_header=False,
        proxy_headers=False,  # the application decides which proxies to believe
        timeout_graceful_shutdown=5,
    )
    server = _Server(config)
    server.banner = banner
    stopping = threading.Event()
    threading.Thread(target=keep_house, args=[stopping], name="housekeeping").start()
    try:
        with suppress(KeyboardInterrupt):
            server.run([listener])
    finally:
        stopping.set()
