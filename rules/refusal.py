"""How anything in Tableside says no."""


class Refused(Exception):
    """An action that cannot happen. The message is for the person who tried, and says why."""
