from django.http import HttpRequest, HttpResponse

from campaign.improvising import actions
from campaign.improvising.forms import MAKES, TableForm, read_results
from campaign.improvising.lookup import table_at
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, page, reads, writes
from campaign.live.screens import Screen
from campaign.live.updates import partial
from campaign.people import access
from rules.dice import SystemDice
from rules.random_tables import TABLE


@reads
def tables(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("tables"), "improvising/page.html")


@reads
def roll(request: HttpRequest, screen: Screen, key: str) -> HttpResponse:
    """Nothing is stored, or seen by anyone else, until the GM keeps it or shows it."""
    table = table_at(screen.seat, key)
    return dialog(screen, "improvising/dialogs.html:rolled", table=table, results=table.roll(SystemDice()))


@reads
def reroll(request: HttpRequest, screen: Screen, key: str, place: int) -> HttpResponse:
    part = access.one(table_at(screen.seat, key).parts[place:], "line")
    result = part.roll(SystemDice(), besides=request.GET.get("result", ""))
    html = screen.render("improvising/dialogs.html:line", place=place, label=part.label, result=result)
    return HttpResponse(partial(f"result-{place}", html, "outerHTML"))


@writes
def keep(request: HttpRequest, change: Change, key: str) -> None:
    actions.keep_as_note(change, table_at(change.seat, key), read_results(request))


@writes
def show(request: HttpRequest, change: Change, key: str) -> None:
    actions.show(change, table_at(change.seat, key).name, read_results(request))


@reads
def new_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    access.require_gm(screen.seat, "write a random table")
    return dialog(screen, "improvising/dialogs.html:editor", table=None, makes=MAKES, changed=False)


@reads
def edit_dialog(request: HttpRequest, screen: Screen, key: str) -> HttpResponse:
    table = table_at(screen.seat, key)
    changed = screen.game.packs.catalogue(screen.campaign).before_editing(TABLE, key)
    return dialog(screen, "improvising/dialogs.html:editor", table=table, makes=MAKES, changed=changed)


@writes
def add(request: HttpRequest, change: Change) -> None:
    access.require_gm(change.seat, "write a random table")
    actions.add(change, **fields.read(TableForm, request))


@writes
def edit(request: HttpRequest, change: Change, key: str) -> None:
    actions.edit(change, table_at(change.seat, key), **fields.read_changes(TableForm, request))


@writes
def set_offered(request: HttpRequest, change: Change, key: str) -> None:
    actions.set_offered(change, table_at(change.seat, key), offered=fields.read_one(fields.Flag(), request))


@writes
def restore(request: HttpRequest, change: Change, key: str) -> None:
    actions.restore(change, table_at(change.seat, key))
