import tempfile
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign.archive import jobs
from campaign.inputs import fields, files
from campaign.live.http import reads
from campaign.live.screens import Screen
from campaign.people.browser import ask_for_account
from campaign.people.models import User
from rules.refusal import Refused


@reads
def export(request: HttpRequest, screen: Screen) -> Any:
    file = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    jobs.export(screen.seat, file)
    return files.download(file, screen.campaign.name, ".tableside", "application/octet-stream")


@require_http_methods(["GET", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    """Choosing a file previews it. The preview's token imports it."""
    if not request.user.is_authenticated:
        return ask_for_account(request)
    user = User.objects.get(id=request.user.id)
    context: dict[str, object] = {
        "under_way": request.method == "GET" and jobs.percent_done(user) is not None
    }
    try:
        if "token" in request.POST:
            name, seat = (fields.read_one(fields.Name(required=False), request, n) for n in ("name", "seat"))
            return redirect(jobs.land(request.POST["token"], user, name, seat).url("people") + "?imported")
        if request.method == "POST":
            upload = request.FILES.get("file")
            if upload is None or upload.file is None:
                raise Refused("Choose a file first.")
            context["preview"], context["token"] = jobs.preview(upload.file, user)
    except Refused as refusal:
        return render(request, "archive/import.html", context | {"problem": str(refusal)}, status=422)
    return render(request, "archive/import.html", context)


@require_safe
def import_progress(request: HttpRequest) -> HttpResponse:
    user = request.user
    return JsonResponse({"percent": jobs.percent_done(user) if user.is_authenticated else None})
