from collections.abc import Collection

from django.http import HttpRequest, HttpResponse

from campaign.genesys import block_lists, editor, party
from campaign.genesys import catalogue as entries
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.effect_rows import is_whole
from campaign.genesys.entry_inputs import inputs
from campaign.genesys.models import EntryPicture
from campaign.genesys.party import party_of
from campaign.inputs import fields, pictures
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, page, reads, seated, write, writes
from campaign.live.screens import Screen
from campaign.live.updates import partial
from campaign.people import access
from campaign.people.models import Seat
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.entries import SETTINGS, Ability, Entry, Skill
from rules.genesys.kinds import KINDS
from rules.genesys.stat_blocks import USUAL_EFFECTS, with_one_list
from rules.refusal import Refused


def _kind(seat: Seat, kind: str) -> str:
    if kind not in KINDS or not access.may_see(seat, entries.audience_of(kind)):
        raise access.Missing("The catalogue has no such list.")
    return kind


def _entry(seat: Seat, catalogue: Catalogue, kind: str, key: str) -> Entry:
    entry = catalogue.entry(_kind(seat, kind), key)
    if entry is None:
        raise access.Missing("That is not in this campaign's catalogue.")
    return entry


@reads
def catalogue_page(request: HttpRequest, screen: Screen) -> HttpResponse:
    kind = _kind(screen.seat, request.GET.get("kind", "skill"))
    screen = screen.showing(f"catalogue:{list(KINDS).index(kind)}")
    return page(request, screen, "genesys/catalogue/page.html", kind=kind)


def block_form(catalogue: Catalogue, entry: Adversary, fixed: Collection[str] = ()) -> dict[str, object]:
    """What `genesys/blocks/form.html` draws."""
    entry = with_one_list(entry, catalogue)
    usual = [(key, label) for key, (label, _) in USUAL_EFFECTS.items()]
    return {
        "entry": entry,
        "catalogue": catalogue,
        "inputs": {
            each.name: each for each in inputs("adversary", catalogue, entry) if each.name not in fixed
        },
        "attacks": block_lists.attacks_in(entry),
        "gear": block_lists.gear_line(entry),
        "talents": None if "talents" in fixed else block_lists.talents_line(entry, catalogue),
        "ways": [*usual, *((each.id, f"As {each.name} does") for each in catalogue.offered(Ability))],
    }


def editor_dialog(screen: Screen, catalogue: Catalogue, kind: str, entry: Entry, **more: str) -> HttpResponse:
    context = {
        "inputs": inputs(kind, catalogue, entry),
        "form": block_form(catalogue, entry) if isinstance(entry, Adversary) else None,
        "offered": catalogue.offers(kind, entry.id),
        "restorable": bool(catalogue.before_editing(kind, entry.id)),
        "pack": catalogue.pack_of(kind, entry.id),
        "originals": [] if entry.id or "add_url" in more else _originals(screen.seat, catalogue, kind),
    }
    return dialog(screen, "genesys/catalogue/editor.html:editor", kind=kind, entry=entry, **context, **more)


def _originals(seat: Seat, catalogue: Catalogue, kind: str) -> list[Entry]:
    """Those that a new entry can start as a copy of."""
    return [
        each for each in catalogue.of_kind(_kind(seat, kind)) if seat.is_gm or catalogue.offers(kind, each.id)
    ]


def _start(seat: Seat, catalogue: Catalogue, kind: str, original: str) -> Entry:
    known = (each for each in _originals(seat, catalogue, kind) if each.id == original)
    return editor.copy_of(access.one(known, "entry")) if original else editor.blank(_kind(seat, kind))


@reads
def new_dialog(request: HttpRequest, screen: Screen, kind: str) -> HttpResponse:
    catalogue, original = catalogue_of(screen.campaign), request.GET.get("copy_of", "")
    return editor_dialog(
        screen, catalogue, kind, _start(screen.seat, catalogue, kind, original), copy_of=original
    )


@reads
def sentence(request: HttpRequest, screen: Screen, kind: str) -> HttpResponse:
    """What the ability in an editor would do, and what is wrong with it."""
    catalogue, key = catalogue_of(screen.campaign), request.GET.get("entry", "")
    if not issubclass(KINDS[_kind(screen.seat, kind)], Ability):
        raise access.Missing("Only an ability is told in a sentence.")
    seen = (each for each in catalogue.of_kind(kind) if each.id == key)
    was = next(
        (each for each in seen if catalogue.offers(kind, key) or entries.may_edit(screen.seat, kind, each)),
        None,
    )
    was = was or editor.blank(kind)
    try:
        entry = editor.as_it_would_be(kind, request.GET, catalogue, was)
        faults = editor.new_faults(entry, was, catalogue)
    except Refused as refusal:
        entry, faults = editor.blank(kind), [str(refusal)]
    html = screen.render(
        "genesys/catalogue/effects.html:sentence", catalogue=catalogue, entry=entry, faults=faults
    )
    return HttpResponse(partial("sentence", html, "innerHTML"))


@reads
def edit_dialog(request: HttpRequest, screen: Screen, kind: str, key: str) -> HttpResponse:
    catalogue = catalogue_of(screen.campaign)
    entry = _entry(screen.seat, catalogue, kind, key)
    if entries.may_edit(screen.seat, kind, entry):
        return editor_dialog(screen, catalogue, kind, entry)
    if not catalogue.offers(kind, key):
        raise access.Missing("That is not in this campaign's catalogue.")
    return dialog(screen, "genesys/catalogue/entries.html:read", catalogue=catalogue, kind=kind, entry=entry)


@writes
def add(request: HttpRequest, change: Change, kind: str) -> None:
    catalogue = catalogue_of(change.campaign)
    start = _start(change.seat, catalogue, kind, request.POST.get("copy_of", ""))
    entry = editor.read_new(kind, request, catalogue, start)
    entries.add_entry(change, catalogue, kind, entry, () if is_whole(request.POST) else SHIPPED.later)
    if kind == "adversary" and (webp := entries.picture_of(change.campaign, request.POST.get("copy_of", ""))):
        entries.set_picture(change, entry, webp)


@writes
def edit(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    catalogue = catalogue_of(change.campaign)
    entry = _entry(change.seat, catalogue, kind, key)
    entries.require_may_edit(change.seat, kind, entry)
    entries.edit_entry(change, catalogue, kind, editor.read_entry(kind, request, catalogue, entry))


@seated("POST")
def set_picture(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    access.require_gm(seat, "change the library")
    webp = None if "remove" in request.POST else pictures.read_portrait(request.FILES.get("portrait"))

    def save(change: Change) -> Reply:
        entry = _entry(change.seat, catalogue_of(change.campaign), "adversary", key)
        entries.set_picture(change, entry, webp)
        return Reply(dialog="genesys/blocks/library.html:read", context={"key": key})

    return write(request, seat, save)


@reads
def picture(request: HttpRequest, screen: Screen, picture_id: int) -> HttpResponse:
    access.require_gm(screen.seat, "see the library")
    own = EntryPicture.objects.filter(campaign=screen.campaign)
    return pictures.served(access.found(own, picture_id, "picture").webp)


@writes
def restore(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    access.require_gm(change.seat, "put a shipped entry back")
    catalogue = catalogue_of(change.campaign)
    entries.restore(change, catalogue, kind, _entry(change.seat, catalogue, kind, key))


@writes
def set_offered(request: HttpRequest, change: Change, kind: str, key: str) -> None:
    access.require_gm(change.seat, "choose what the catalogue offers")
    entry = _entry(change.seat, catalogue_of(change.campaign), kind, key)
    entries.set_offered(change, kind, entry, offered=fields.read_one(fields.Flag(), request))


@writes
def set_setting(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "change the setting")
    row = party_of(change.campaign)
    party.set_setting(
        change, row, fields.read_one(fields.Choice(SETTINGS, label="Setting"), request), magic=row.magic
    )


@writes
def set_magic(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "change the setting")
    row = party_of(change.campaign)
    party.set_setting(change, row, row.setting, magic=fields.read_one(fields.Flag(), request))


@writes
def set_knowledge(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "change the setting")
    skill = catalogue_of(change.campaign).take(Skill, fields.read_one(fields.Name(label="Skill"), request))
    party.set_knowledge(change, party_of(change.campaign), skill)


@writes
def spend_point(request: HttpRequest, change: Change) -> None:
    """For what a story point buys outside a check."""
    gm = fields.read_one(fields.Choice(("players", "gm"), label="Side"), request) == "gm"
    if gm:
        access.require_gm(change.seat, "spend the GM's story points")
    party.spend_points(
        change, party_of(change.campaign), f"spent by {change.seat.name}", players=not gm, gm=gm
    )


@writes
def set_points(request: HttpRequest, change: Change, side: str) -> None:
    access.require_gm(change.seat, "set story points")
    row = party_of(change.campaign)
    points = {"players": row.player_points, "gm": row.gm_points}
    if side not in points:
        raise access.Missing("Story points belong to the players or the GM.")
    points[side] = fields.Range("Story points", 0, party.MOST_POINTS).read(request, points[side])
    party.set_points(change, row, points["players"], points["gm"], "by hand")
