"""Values that are worked out once, and forgotten when anything that went into them changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._readers: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._working_on: Hashable = None
        self.characters = 0
        """The length of all the values that are text."""

    def __len__(self) -> int:
        return len(self._values)

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        outer = self._working_on
        if outer is not None:
            self._readers[key].add(outer)
        if key not in self._values:
            self._working_on = key
            try:
                self._values[key] = made = work()
            finally:
                self._working_on = outer
            if isinstance(made, str):
                self.characters += len(made)
        value: T = self._values[key]
        return value

    def depend_on(self, keys: Iterable[Hashable]) -> None:
        """Whatever is being worked out goes when one of these is forgotten."""
        if self._working_on is not None:
            for key in keys:
                self._readers[key].add(self._working_on)

    @contextmanager
    def adding_to(self, key: Hashable) -> Iterator[None]:
        """What is read in this block goes into that value or, with None, into none."""
        outer, self._working_on = self._working_on, key
        try:
            yield
        finally:
            self._working_on = outer

    def forget(self, keys: Iterable[Hashable]) -> None:
        """These, and all that was worked out from them."""
        waiting = list(keys)
        while waiting:
            key = waiting.pop()
            waiting += self._readers.pop(key, ())
            if isinstance(value := self._values.pop(key, None), str):
                self.characters -= len(value)

    def forget_texts(self) -> None:
        self.forget([key for key, value in self._values.items() if isinstance(value, str)])
