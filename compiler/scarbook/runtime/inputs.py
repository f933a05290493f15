"""Checks of the plain JSON values in a step."""

from __future__ import annotations

from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any

from scarbook.runtime.errors import MAX_NUMBER, Refusal
from scarbook.runtime.names import closest, fold
from scarbook.runtime.run import AUTO


def unknown(message: str, name: Any, known: Collection[str], *path: str) -> Refusal:
    guess = closest(str(name), known)
    return Refusal(f"{message} Did you mean `{guess}`?" if guess else message, *path)


def _expect(kind: type, words: str) -> Callable[[Any, str], Any]:
    def check(item: Any, key: str) -> Any:
        if type(item) is not kind or (isinstance(item, str) and len(item) > 1000):
            raise Refusal(f"`{key}` must be {words}.")
        return item

    return check


text = _expect(str, "text, of at most 1,000 characters")


flag = _expect(bool, "true or false")


mapping = _expect(dict, "an object of names and values")


array = _expect(list, "a list")


def listed(item: Any) -> list[Any]:
    return item if type(item) is list else [item]


def number(item: Any, key: str, whole: bool = True) -> Any:
    if type(item) not in (int, float):
        raise Refusal(f"`{key}` must be a number.")
    if not -MAX_NUMBER <= item <= MAX_NUMBER:
        raise Refusal(f"`{key}` must be a number, of at most {MAX_NUMBER:,}.")
    if item == int(item):
        return int(item)
    if whole:
        raise Refusal(f"`{key}` must be a whole number.")
    return Fraction(str(item))


def faces(items: Any, key: str) -> list[Any]:
    rest = [AUTO] if array(items, key)[-1:] == [AUTO] else []
    return [number(face, key) for face in items[: len(items) - len(rest)]] + rest


EDGES = ("advantage", "disadvantage")


def edge(item: Any, key: str) -> str:
    if fold(text(item, key)) not in EDGES:
        raise Refusal(f"`{key}` must be `advantage` or `disadvantage`.")
    return fold(item)
