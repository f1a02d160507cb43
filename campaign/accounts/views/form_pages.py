"""Pages that are one form."""

from collections.abc import Callable

from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.accounts.throttle import Throttled
from rules.refusal import Refused


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest,
    template: str,
    form: Form,
    submit: Callable[[], HttpResponse | None],
    **context: object,
) -> HttpResponse:
    """Submit a valid form. If that refuses or gives no answer, show the form again with what was typed."""
    wait = 0
    if form.is_valid():
        try:
            if response := submit():
                return response
        except Refused as refusal:
            form.add_error(None, str(refusal))
            wait = refusal.seconds if isinstance(refusal, Throttled) else 0
    response = render(request, template, {"form": form, **context}, status=429 if wait else 200)
    if wait:
        response["Retry-After"] = wait
    return response
