"""Finding the names of rules in what a card or a sheet says."""

import re
from collections.abc import Iterator, Mapping


class Glossary:
    """It reads words, not ids, so that it serves every card in a journal, however old.

    `names` gives each name's article. `pattern` says where a name counts, with `{}` as its first group.
    """

    def __init__(self, names: Mapping[str, str], pattern: str) -> None:
        self.names = names
        self._pattern = re.compile(pattern.format("|".join(map(re.escape, sorted(names, key=len)[::-1]))))

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """The text in pieces, each with the article that explains it, or a blank."""
        done = 0
        for match in self._pattern.finditer(text):
            yield text[done : match.start()], ""
            yield match[0], self.names[match[1]]
            done = match.end()
        yield text[done:], ""

    def first_uses(self, text: str) -> Iterator[tuple[str, str]]:
        """The same, with each article given only the first time."""
        met = set()
        for words, article in self.split(text):
            yield words, "" if article in met else article
            met.add(article)


def jargon(articles: Mapping[str, str]) -> Glossary:
    """Everyday words that a game has given a meaning, as they stand in any sentence."""
    names = {form: article for name, article in articles.items() for form in (name, name.capitalize())}
    return Glossary(names, r"(?<![\w(])({})s?(?![\w)])")  # a line could break between a term and its bracket
