"""A view checks access and reads the request. Whatever saves or tells is an action, in another module."""

import re
from pathlib import Path

from campaign.journal.change import Change

ROOT = Path(__file__).parent.parent


def test_no_view_saves_or_tells_through_the_change_itself():
    methods = [name for name in dir(Change) if callable(getattr(Change, name)) and not name.startswith("_")]
    call = re.compile(rf"\bchange\.({'|'.join(methods)})\(")
    modules = (path for top in ("campaign", "sheets") for path in (ROOT / top).rglob("*.py"))
    views = {path: text for path in modules if "\n@writes\n" in (text := path.read_text())}
    assert len(views) > 20
    assert [path.relative_to(ROOT) for path, text in views.items() if call.search(text)] == []
