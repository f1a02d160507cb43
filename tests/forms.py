"""Reading a dialog's form as a browser would."""

from html.parser import HTMLParser


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = [attrs["value"]]
        elif tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" * ("checked" in attrs)))


def form_in(response):
    """What the form would send if it were left untouched."""
    assert response.status_code == 200
    form = _Form()
    form.feed(response.text)
    assert form.values
    return form.values
