"""Parts that are known by a key, and imported when they are first asked for."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Generic, TypeVar

T = TypeVar("T")


class Registry(Generic[T]):
    """Calling it with a key gives that part. Iterating gives the keys, in the order in which they were added."""

    def __init__(self) -> None:
        self._loaders: dict[str, Callable[[], T]] = {}

    def add(self, key: str, load: Callable[[], T]) -> None:
        self._loaders[key] = cache(load)

    def __call__(self, key: str) -> T:
        return self._loaders[key]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)
