"""What rolls share in every game: who may see and steer one, and the panels that show it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, TypeVar, cast

from django.db import models
from django.http import HttpRequest

from campaign.history import feed
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.journal.models import Entry
from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept_rows
from rules.refusal import Refused
from rules.values import Frozen
from sheets.characters.models import CALLS, ROSTER, Called

ROLLS = "rolls"
DRAFTS = "drafts"
PROMPTS = "prompts"
RECENT = 20
"""How far back to look for a seat's newest roll, past those that are secret from it."""
UNTIL_ROLLED = "gm-until-rolled"
"""The audience of a draft that only GMs see, and whose result everyone will."""


class Visibility(StrEnum):
    """Who sees a draft, as its switch sends it."""

    PRIVATE = "private"
    SHARED = "0"
    SECRET = "1"


class BaseRoll(models.Model):
    """A roll, being built or made. Each game adds a `seat`, and a `sheet` that may be null."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    choices = models.JSONField(default=dict, help_text="As the game's rules define them.")
    audience = models.CharField(max_length=30, default=access.EVERYONE)
    called = models.ForeignKey(
        Called, models.PROTECT, null=True, related_name="+", help_text="The call that it answers."
    )

    class Meta:
        abstract = True

    @property
    def secret(self) -> bool:
        return self.audience not in (access.EVERYONE, UNTIL_ROLLED)

    @property
    def private(self) -> bool:
        return self.audience == UNTIL_ROLLED

    @property
    def fixed_audience(self) -> str:
        """Why a draft cannot be made secret, or blank if it can."""
        return "An amendment is seen by whoever saw the roll." if getattr(self, "amends_id", None) else ""

    @property
    def owner_id(self) -> int:
        """The seat whose roll it is: the character's player, or else whoever rolls."""
        row: Any = self
        return int(row.sheet.character.owner_id if row.sheet else row.seat_id)

    def keep(self, choices: Frozen) -> None:
        self.choices = choices.stored()


R = TypeVar("R", bound=BaseRoll)


@kept_rows
def _drafts(model: type[R], campaign_id: int) -> models.QuerySet[R]:
    return model._default_manager.filter(campaign=campaign_id)


def drafts_seen(model: type[R], seat: Seat) -> list[R]:
    return visible_to(seat, _drafts(model, seat.campaign_id))


@kept_rows
def _rolls_on(model: type[R], campaign_id: int, entry_id: int) -> models.QuerySet[R]:
    return model._default_manager.filter(models.Q(entry=entry_id), campaign=campaign_id)


def seen_draft(model: type[R], seat: Seat, draft_id: int) -> R:
    draft = next((each for each in drafts_seen(model, seat) if each.pk == draft_id), None)
    if draft is None:
        raise access.Missing("That roll has already been made, or was cancelled.")
    return draft


def own_draft(model: type[R], seat: Seat, draft_id: int) -> R:
    draft = seen_draft(model, seat, draft_id)
    access.require_acting_for(seat, draft.owner_id, "That roll")
    return draft


def seen_roll(model: type[R], seat: Seat, entry_id: int) -> R:
    """Rolls are named by their card, which is all that the feed knows of them."""
    roll = next(iter(visible_to(seat, _rolls_on(model, seat.campaign_id, entry_id))), None)
    if roll is None:
        raise access.Missing("That roll has been amended or undone. Use its newest card.")
    return roll


def own_roll(model: type[R], seat: Seat, entry_id: int) -> R:
    roll = seen_roll(model, seat, entry_id)
    access.require_acting_for(seat, roll.owner_id, "That roll")
    return roll


def save_draft(change: Change, draft: R) -> R:
    draft.save()
    change.stamp(DRAFTS)
    return draft


def open_draft(change: Change, model: type[R], choices: Frozen | None = None, **values: Any) -> R:
    """A seat builds one roll at a time. A GM's is private until it is rolled or shared."""
    for last in _drafts(model, change.campaign.id):
        if cast(Any, last).seat_id == change.seat.id:
            close_draft(change, last)
    draft = model(campaign=change.campaign, **{"seat": change.seat, **values})
    if change.seat.is_gm and not draft.secret and not values.get("amends"):
        draft.audience = UNTIL_ROLLED
    if choices:
        draft.keep(choices)
    return save_draft(change, draft)


def close_draft(change: Change, draft: BaseRoll) -> None:
    if draft.pk:
        type(draft)._default_manager.filter(pk=draft.pk).delete()
        change.stamp(DRAFTS)


def cancel_draft(change: Change, model: type[R], draft_id: int) -> None:
    """A seat can always close its own builder, even on a character that it has since lost."""
    own = model._default_manager.filter(models.Q(seat=change.seat), pk=draft_id).first()
    close_draft(change, own or own_draft(model, change.seat, draft_id))


def make_public(draft: BaseRoll) -> None:
    """The draft is being rolled, or announced."""
    if draft.private:
        draft.audience = access.EVERYONE


def read_visibility(request: HttpRequest) -> Visibility:
    if request.POST.get("value") == Visibility.PRIVATE:
        return Visibility.PRIVATE
    return Visibility.SECRET if fields.read_one(fields.Flag(), request) else Visibility.SHARED


def read_step(request: HttpRequest, choices: type[Frozen], draft: BaseRoll, field: str) -> str:
    """A numeric choice, as a tap on its stepper leaves it."""
    schema = choices.model_json_schema()["properties"].get(field, {})
    if not {"minimum", "maximum"} <= schema.keys():
        raise Refused(f"{field.replace('_', ' ').capitalize()} has no steps.")
    now = getattr(choices.model_validate(draft.choices), field)
    return str(fields.stepped(request, now, schema["minimum"], schema["maximum"]))


def set_visibility(change: Change, draft: Any, visibility: Visibility) -> None:
    if draft.fixed_audience:
        raise Refused(draft.fixed_audience)
    if visibility is Visibility.PRIVATE and not draft.seat.is_gm:
        raise Refused("Only a GM's own roll can be private until it is rolled. Make it secret instead.")
    audiences = {Visibility.SHARED: access.EVERYONE, Visibility.PRIVATE: UNTIL_ROLLED}
    draft.audience = audiences.get(visibility, access.secret_to(draft.seat))
    save_draft(change, draft)


def visibility_of(screen: Screen, draft: Any) -> dict[str, object]:
    """Who can see a draft, in a sentence, and the switch that changes it."""
    if draft.private:
        chosen, words = Visibility.PRIVATE, "Players see nothing until you roll."
    elif not draft.secret:
        chosen, words = Visibility.SHARED, "Everyone sees this as it is built."
    elif draft.audience == access.GMS:
        chosen, words = Visibility.SECRET, "Players see nothing, not even the result."
    else:
        player = screen.table.seats[int(draft.audience.partition(":")[2])]
        name = "you" if player.id == screen.seat.id else player.name
        chosen, words = Visibility.SECRET, f"Only {name} and the GM see this, and the result."
    if draft.fixed_audience:
        words = words if draft.private or draft.secret else draft.fixed_audience
        return {"words": words, "options": (), "chosen": chosen}
    offered = [each for each in Visibility if each is not Visibility.PRIVATE or draft.seat.is_gm]
    return {"words": words, "options": [(each, each.name.capitalize()) for each in offered], "chosen": chosen}


def visible_to(seat: Seat, rows: Iterable[R]) -> list[R]:
    return [row for row in rows if access.may_see(seat, row.audience)]


def newest_of(rolls: Callable[[int], models.QuerySet[R]]) -> Callable[[Screen], R | None]:
    """Finds the newest of a campaign's rolls that a seat may see, with its entry."""

    @kept_rows
    def newest(campaign_id: int, count: int) -> models.QuerySet[R]:
        return rolls(campaign_id).order_by("-entry_id")[:count]

    def find(screen: Screen) -> R | None:
        seat = screen.seat
        seen = visible_to(seat, newest(seat.campaign_id, 1)) or visible_to(
            seat, newest(seat.campaign_id, RECENT)
        )
        return seen[0] if seen else None

    return find


def builder_panels(
    screen: Screen,
    drafts: Iterable[Any],
    topics: Callable[[Any], Iterable[str]],
    view: Callable[[Screen, Any], Mapping[str, object]],
) -> Iterator[Panel]:
    """The seat's own builder, and everyone else's in brief. `<game>/builder/frame.html` draws each `view`."""

    def panel(name: str, shown: list[Any]) -> Panel:
        # Undo can remove what a draft was about, and the draft with it, without stamping drafts.
        watched = {DRAFTS, ROLLS, PROMPTS, ROSTER, CALLS, "seats"}
        watched.update(topic for draft in shown for topic in ("campaign", *topics(draft)))
        macro = f"characters/builder.html:{name}"
        return Panel(
            name, macro, watched, lambda: {"views": list(map(with_visibility, shown))}, by_role=not shown
        )

    def with_visibility(draft: Any) -> Mapping[str, object]:
        return {**view(screen, draft), "visibility": visibility_of(screen, draft)}

    seen = [draft for draft in drafts if _can_be_rolled(draft)]
    yield panel("builder", [draft for draft in seen if draft.seat_id == screen.seat.id])
    yield panel("building", [draft for draft in seen if draft.seat_id != screen.seat.id])


def _can_be_rolled(draft: Any) -> bool:
    """The rolls of a character who has left play can still be amended."""
    if draft.seat.removed:
        return False
    return draft.sheet is None or draft.sheet.character.in_play or bool(getattr(draft, "amends_id", None))


def newest_card(
    screen: Screen,
    entry: Entry,
    topics: Collection[str],
    steps: Callable[[], Mapping[str, object]],
    *,
    has_a_part: bool,
) -> Iterator[Panel]:
    """The card that shows its next steps. A filtered history has none, as it might not belong there.

    The players who have no part in it are all shown the same.
    """

    def context() -> dict[str, object]:
        return feed.card_context(screen, entry) | {"steps": steps()}

    if not feed.is_filtered(screen):
        own_line = any(line["audience"] == access.with_gms(screen.seat.id) for line in entry.payload["lines"])
        own = has_a_part or own_line or screen.seat.id in entry.undoers or feed.shows_everything(screen)
        macro = screen.game.cards[entry.kind]
        yield Panel(feed.card_name(entry.id), macro, {ROLLS, PROMPTS, *topics}, context, by_role=not own)


def waiting_for(model: type[BaseRoll], seat: Seat) -> Iterator[str]:
    """By post, a player may leave a roll open for the GM to set."""
    drafts: list[Any] = drafts_seen(model, seat) if seat.is_gm else []
    return (f"{each.seat.name} has a roll open" for each in drafts if not each.seat.is_gm)
