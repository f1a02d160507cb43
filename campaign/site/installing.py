"""What a phone needs to keep Tableside on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

_BACKGROUND = "#10141b"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": reverse("front"),
        "name": "Tableside",
        "short_name": "Tableside",
        "description": "A live character sheet where the roll does the bookkeeping.",
        "start_url": reverse("front") + "?resume",
        "scope": reverse("front"),
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    headers = {"Cache-Control": "public, max-age=3600"}
    return JsonResponse(described, content_type="application/manifest+json", headers=headers)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses under its own, so it cannot be a static file."""
    return HttpResponse(render_to_string("site/worker.js"), content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The worker keeps this page, so it says nothing of whoever asked for it."""
    return HttpResponse(render_to_string("site/offline.html"))


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "site/install.html")
