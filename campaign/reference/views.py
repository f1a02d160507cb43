from django.http import HttpRequest, HttpResponse

from campaign.inputs import limits
from campaign.live.http import page, reads
from campaign.live.screens import Screen
from campaign.live.updates import partial
from campaign.people import access
from campaign.reference.lookup import article_named, find, reference_for

MOST_RESULTS = 20


@reads
def rules(request: HttpRequest, screen: Screen) -> HttpResponse:
    sections, wanted = reference_for(screen).sections, request.GET.get("section", "")
    place = next((at for at, each in enumerate(sections, 1) if each.id == wanted), 0)
    if wanted and not place:
        raise access.Missing("The rules have no such section.")
    screen = screen.showing(f"rules:{place}" if place else "rules")
    return page(request, screen, "reference/page.html", sections=sections, wanted=wanted)


@reads
def search(request: HttpRequest, screen: Screen) -> HttpResponse:
    query = request.GET.get("q", "")[: limits.NAME].strip()
    found = find(screen, query)
    context = {"reference": reference_for(screen), "query": query, "count": len(found)}
    html = screen.render("reference/panels.html:results", articles=found[:MOST_RESULTS], **context)
    return HttpResponse(partial("rules-found", html, "innerMorph"))


@reads
def rule(request: HttpRequest, screen: Screen, key: str) -> HttpResponse:
    """Answers with a dialog of its own, which opens over any other."""
    context = {"reference": reference_for(screen), "article": article_named(screen, key)}
    html = screen.render("reference/articles.html:explanation", **context)
    return HttpResponse(partial("explanation", html, "innerHTML"))
