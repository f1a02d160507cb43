"""Making, reading and sending archives."""

import gzip
import io
import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.archive import loading
from campaign.archive.reading import Archive
from campaign.archive.writing import write_archive


def exported(campaign, seat=None):
    file = io.BytesIO()
    write_archive(campaign, file, seat)
    return file.getvalue()


def imported(packed, user):
    return loading.load(Archive(io.BytesIO(packed)), user)


def lines_of(packed):
    return [json.loads(line) for line in gzip.decompress(packed).splitlines()]


def packed_from(lines):
    return gzip.compress("\n".join(map(json.dumps, lines)).encode(), 1)


def rows_of(packed, table):
    return [row for name, row in lines_of(packed)[1:-1] if name == table]


def upload(content, name="campaign.tableside"):
    return SimpleUploadedFile(name, content)


def file_of(person, character_id):
    return person.get("character-export", character_id).getvalue()


def bring_in(person, content):
    shown = person.does("character-import-preview", file=upload(content, "anything.txt"))
    token = re.search(r'name="token" value="(\w+)"', shown.text)[1]
    return shown, lambda: person.does("character-import-land", token=token, pick=0)
