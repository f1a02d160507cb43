"""A file of characters or of content. It is told by what it holds, and parsed once for all its readers."""

import re
from functools import cached_property
from itertools import islice
from pathlib import PurePath
from typing import IO

from campaign.inputs import files, limits
from campaign.inputs.loose import LooseJson
from rules.refusal import Refused

_QUICK_BYTES = 250_000  # a smaller file is read sooner than a process starts
_MOST_DOCUMENTS = 20_000
_NEXT_DOCUMENT = re.compile(r"\s*\{[^\n]*\}\s*\n\s*\{")


class Upload:
    def __init__(self, file: IO[bytes], name: str = "") -> None:
        self.raw = file.read(limits.FILE_BYTES + 1)
        self.name = LooseJson(PurePath(name).stem).line()

    @property
    def is_zip(self) -> bool:
        return self.raw.startswith(b"PK\x03\x04")

    @property
    def is_heavy(self) -> bool:
        return len(self.raw) > _QUICK_BYTES or self.is_zip

    def check_size(self) -> None:
        if len(self.raw) > limits.FILE_BYTES:
            raise Refused(f"That file is over {files.megabytes(limits.FILE_BYTES)}, which is the limit.")

    def check_is_text(self, wanted: str) -> None:
        files.refuse_other_formats(self.raw[:1024].lstrip() or self.raw.strip(), wanted)
        if b"tableside-campaign" in self.raw[:60]:
            raise Refused("That file is a whole campaign. Import it from Your campaigns.")
        self.check_size()

    @cached_property
    def text(self) -> str:
        return files.decode(self.raw)

    @property
    def is_cells(self) -> bool:
        """Whether it can only be a spreadsheet."""
        return self.is_zip or not re.match(r"\s*(\{|<|\[\s*([\[{\]\"\d-]|$))", self.text)

    @cached_property
    def document(self) -> LooseJson:
        """Its JSON. A Foundry database has a document on each line, and is read as a list of them."""
        if not _NEXT_DOCUMENT.match(self.text):
            return LooseJson(files.parse_json_of_any_depth(self.text))
        lines = ((at, line) for at, line in enumerate(self.text.split("\n"), 1) if line.strip())
        documents = [_document_on(*each) for each in islice(lines, _MOST_DOCUMENTS + 1)]
        if len(documents) > _MOST_DOCUMENTS:
            raise Refused(f"That file has more than {_MOST_DOCUMENTS:,} documents. Export fewer at a time.")
        return LooseJson(documents)


def _document_on(number: int, line: str) -> object:
    try:
        return files.parse_json_of_any_depth(line)
    except Refused:
        raise Refused(f"Line {number} of that file is broken or cut off. Export it again.") from None
