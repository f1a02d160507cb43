"""How anything in Tableside says no."""

from collections.abc import Callable, Iterable


class Refused(Exception):
    """An action that cannot happen. The message is for the person who tried, and says why."""


def first_problems(checks: Iterable[tuple[str, object, str]]) -> dict[str, str]:
    """For each step of a wizard, the first of its (step, wrong, problem) checks that fails."""
    found: dict[str, str] = {}
    for step, wrong, problem in checks:
        if wrong:
            found.setdefault(step, problem)
    return found


def refuse_with_first(reasons: Iterable[str]) -> None:
    """Refuse, if there is any reason to."""
    reason = next(iter(reasons), None)
    if reason is not None:
        raise Refused(reason)


def accepts(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Refused:
        return False
    return True
