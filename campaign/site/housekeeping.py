"""What a running server does by itself, every so often."""

import threading
from datetime import UTC, datetime, timedelta

from campaign.site import database_files, snapshots

_EVERY = timedelta(minutes=10)


def keep_house(stopping: threading.Event) -> None:
    while True:
        if database := database_files.live_database():
            snapshots.take_daily(database, datetime.now(UTC))
        if stopping.wait(_EVERY.total_seconds()):
            return
