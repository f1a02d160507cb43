from itertools import pairwise

from campaign.live.screens import Screen, TableState
from campaign.people import access
from campaign.plumbing.queries import Prepared
from campaign.sessions.models import GameSession

_all = Prepared(lambda table: GameSession.objects.filter(campaign=table, deleted=False).defer("recap"))


def all_sessions(campaign_id: int) -> list[GameSession]:
    return bounded(_all(campaign_id))


def bounded(sessions: list[GameSession]) -> list[GameSession]:
    """A table's sessions, oldest first, each now knowing where the next begins."""
    for earlier, later in pairwise(sessions):
        earlier.until = later.began
    return sessions


def _load(table: TableState) -> list[GameSession]:
    return all_sessions(table.campaign.id)


def sessions_of(screen: Screen) -> list[GameSession]:
    return screen.table.load(_load)


def numbered(sessions: list[GameSession], number: int) -> GameSession:
    return access.one((each for each in sessions if each.number == number), "session")
