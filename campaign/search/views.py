from django.http import HttpRequest, HttpResponse

from campaign.inputs import limits
from campaign.live.http import dialog, reads
from campaign.live.screens import Screen
from campaign.live.updates import partial
from campaign.search import sources


@reads
def box(request: HttpRequest, screen: Screen) -> HttpResponse:
    return dialog(screen, "search/box.html:box")


@reads
def results(request: HttpRequest, screen: Screen) -> HttpResponse:
    typed = request.GET.get("q", "").replace("\0", "")
    query = " ".join(typed.split())[: limits.NAME]
    groups = sources.search(screen, query) if query else {}
    html = screen.render("search/box.html:results", typed=typed, query=query, groups=groups, sources=sources)
    return HttpResponse(partial("found", html, "innerHTML"))
