from campaign.live.screens import Screen
from campaign.people import access
from campaign.sessions.models import GameSession, all_sessions


def sessions_of(screen: Screen) -> list[GameSession]:
    return all_sessions(screen.campaign.id)


def numbered(sessions: list[GameSession], number: int) -> GameSession:
    return access.one((each for each in sessions if each.number == number), "session")
