import tempfile
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import fields, files
from campaign.archive import loading
from campaign.archive.reading import Archive
from campaign.archive.writing import write_archive
from campaign.live.http import reads
from campaign.live.screens import Screen
from campaign.people.models import Campaign, User
from campaign.people.views.accounts import ask_for_account
from rules.refusal import Refused


@reads
def export(request: HttpRequest, screen: Screen) -> Any:
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    write_archive(screen.campaign, file, screen.seat)
    return files.download(file, screen.campaign.name, ".tableside", "application/octet-stream")


@require_http_methods(["GET", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    """Choosing a file previews it. The preview's token imports it."""
    user, context = request.user, dict[str, object]()
    if not user.is_authenticated:
        return ask_for_account(request)
    try:
        if "token" in request.POST:
            name, seat = (fields.read_one(fields.Name(required=False), request, n) for n in ("name", "seat"))
            return redirect(_land(request.POST["token"], user, name, seat).url("people") + "?imported")
        if request.method == "POST":
            upload = request.FILES.get("file")
            if upload is None or upload.file is None:
                raise Refused("Choose a file first.")
            context = {
                "preview": loading.preview(Archive(upload.file), user),
                "token": files.keep(upload.file, f"account {user.id}"),
            }
    except Refused as refusal:
        return render(request, "archive/import.html", {"problem": str(refusal)}, status=422)
    return render(request, "archive/import.html", context)


def _land(token: str, user: User, name: str, seat_name: str) -> Campaign:
    """Renaming the file claims it, so a double click imports it once."""
    path = files.kept(token)
    try:
        claimed = path.rename(path.with_suffix(".claimed"))
    except FileNotFoundError:
        raise Refused("That file is already being imported. It will be under Your campaigns.") from None
    try:
        with claimed.open("rb") as file:
            campaign = loading.load(Archive(file), user, name, seat_name)
    except BaseException:
        claimed.rename(path)
        raise
    claimed.unlink()
    return campaign
