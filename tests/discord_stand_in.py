"""A stand-in for Discord's webhooks, on loopback. It follows the documented routes, limits and errors."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret-T0ken_of-the-webhook"
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
NOWHERE = "http://discord.invalid"
"""Where a site with no stand-in would send, so that no test can reach the real one."""

_ROUTE = re.compile(r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+(?:/messages/(\d+))?")
_MENTION = re.compile(r"@everyone|@here|<@[!&]?\d+>")


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    body: dict
    at: float


class StandIn:
    """`script` says how the next requests go: a status, (status, body, headers), "hang", or None as usual."""

    def __init__(self):
        self.requests, self.messages, self.pings, self.script = [], {}, [], []
        self.delay, self._ids, self._closing = 0, count(900), threading.Event()
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                address, length = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
                body = json.loads(self.rfile.read(length) or "{}")
                query = dict(parse_qsl(address.query))
                answer = stand_in._answer(Request(self.command, address.path, query, body, time.monotonic()))
                if answer is None:
                    return
                status, said, headers = answer
                content = json.dumps(said).encode() if said else b""
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_POST = do_PATCH = do_DELETE = answer

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    @property
    def texts(self):
        """The channel, as it reads now."""
        return list(self.messages.values())

    @property
    def ever_sent(self):
        return "\n".join(each.body.get("content", "") for each in self.requests)

    def _answer(self, request):
        self.requests.append(request)
        time.sleep(self.delay)
        scripted = self.script.pop(0) if self.script else None
        if scripted == "hang":
            self._closing.wait(60)
            return None
        if scripted:
            return (scripted, {}, {}) if isinstance(scripted, int) else scripted
        route = _ROUTE.fullmatch(request.path)
        if route is None:
            return 404, {"message": "404: Not Found", "code": 0}, {}
        if route[1] and route[1] not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}, {}
        if request.method == "DELETE":
            del self.messages[route[1]]
            return 204, {}, {}
        return self._store(request, route[1] or str(next(self._ids)))

    def _store(self, request, message_id):
        content = request.body.get("content", "")
        if not content.strip():
            return 400, {"message": "Cannot send an empty message", "code": 50006}, {}
        if len(content.encode("utf-16-le")) > 2 * 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}, {}
        if request.body.get("allowed_mentions") != {"parse": []}:  # an edit parses mentions afresh
            self.pings += _MENTION.findall(content)
        self.messages[message_id] = content
        waits = request.method == "PATCH" or request.query.get("wait") == "true"
        return (200, {"id": message_id, "content": content}, {}) if waits else (204, {}, {})

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


def too_soon(seconds):
    said = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return 429, said, {"Retry-After": int(seconds) + 1}


UNKNOWN_WEBHOOK = (404, {"message": "Unknown Webhook", "code": 10015}, {})
