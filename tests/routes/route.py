"""How a route and its expected outcomes are written down."""

from collections.abc import Callable
from dataclasses import dataclass, field

# The owner plays the character in question, and the stranger is the GM of another campaign.
ANYONE = ("gm", "owner", "other", "stranger", "visitor")
SEATED = ("gm", "owner", "other")
OWNER = ("gm", "owner")
GM = ("gm",)


@dataclass(frozen=True)
class Id:
    """Stands for the id that the set-up returned under this name."""

    name: str


@dataclass(frozen=True)
class Made:
    """Stands for a token or a file from the set-up, which is no row's id."""

    name: str


@dataclass(frozen=True)
class Route:
    """A request that succeeds with `status` for the people `allowed`, and is a 403 for the rest.

    `args` leaves out the campaign's id. `but` gives anyone a different status, and `foreign` is the answer
    to an id from another campaign. `given` takes the campaign's id, and first puts the table into a state
    that other routes rule out.
    """

    method: str
    name: str
    allowed: tuple[str, ...]
    args: tuple = ()
    data: dict = field(default_factory=dict)
    status: int = 200
    but: dict = field(default_factory=dict)
    foreign: int = 404
    given: Callable[[int], object] = lambda campaign_id: None

    def expected(self, who):
        return self.but.get(who, self.status if who in self.allowed else 403)


def get(name, allowed, *args, **options):
    return Route("GET", name, allowed, args, **options)


def post(name, allowed, *args, **options):
    return Route("POST", name, allowed, args, **options)
