"""Reading a file of content, and adding it as a GM does."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.inputs.uploads import Upload
from campaign.packs.reading import read_pack
from tests.cast import words
from tests.forms import form_in


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def read(content, name="", game=""):
    return read_pack(Upload(io.BytesIO(as_bytes(content)), name), game)


def entries_of(read_pack, kind):
    return {each.name: each.data for each in read_pack.entries if each.kind == kind}


def choose(gm, content, name="things.json"):
    return gm.client.post(gm.url("pack-choose"), {"file": SimpleUploadedFile(name, as_bytes(content))})


def preview(gm, content, name="things.json"):
    chosen = choose(gm, content, name)
    assert chosen.status_code == 302, words(chosen)
    return gm.client.get(chosen["Location"])


def land(gm, shown, **changes):
    """Send a preview's form."""
    form = form_in(shown) | {"keep": "", "request_key": ""} | changes
    return gm.client.post(shown.wsgi_request.get_full_path(), form)


def add(gm, content, name="things.json", **changes):
    landed = land(gm, preview(gm, content, name), **changes)
    assert landed.status_code == 302, words(landed)
    return gm.last_entry()


def catalogue(person):
    return person.campaign.game.packs.catalogue(person.campaign)


def offered(person, kind):
    return {each.name: each for each in catalogue(person).listed(kind)}
