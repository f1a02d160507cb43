"""Reading a dialog's form as a browser would."""

from html.parser import HTMLParser


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None
        self.textarea, self.inert = None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "template":
            self.inert = True
        if self.inert or ("name" not in attrs and tag != "option"):
            return
        if tag == "textarea":
            self.textarea = attrs["name"]
            self.values[self.textarea] = [""]
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = [attrs["value"]]
        elif tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" * ("checked" in attrs)))

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea, self.inert = None, self.inert and tag != "template"


def form_in(response):
    """What the form would send if it were left untouched."""
    assert response.status_code == 200
    form = _Form()
    form.feed(response.text)
    assert form.values
    return form.values
