"""A browser stays seated for as long as it keeps coming back."""

from contextlib import suppress
from typing import Any

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone

_RENEWED = "renewed"
_DAYS_BETWEEN = 7


class RenewingSessionMiddleware(SessionMiddleware):
    """Saves a session once a week, which restarts its life and its cookie's.

    Only a GET does, since the time of the save would tell who had sent an anonymous write.
    """

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        session, today = request.session, timezone.now().toordinal()
        # After a failure, the session may be what could not be read.
        if response.status_code < 500 and session.accessed and session.keys():
            if session.modified:
                session[_RENEWED] = today
            elif request.method == "GET" and today - session.get(_RENEWED, 0) >= _DAYS_BETWEEN:
                session[_RENEWED] = today
                with suppress(DatabaseError, SessionInterrupted):  # the answer stands, and a later one renews
                    return super().process_response(request, response)
                return response
        return super().process_response(request, response)
