"""Finds circles, without recursion."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from scarbook.compiler.link.library import Declaration, Library

N = TypeVar("N")
T = TypeVar("T")


def circles(
    edges: Mapping[N, Collection[N]], finished: dict[N, None] | None = None
) -> Iterator[list[N]]:
    """Circles that share no node. `finished` receives each node after those that it leads to."""
    finished = {} if finished is None else finished
    reported: set[N] = set()
    for start, onward in edges.items():
        if not onward:
            finished[start] = None
        path = {} if start in finished else {start: iter(onward)}
        while path:
            node = next(reversed(path))
            following = next(path[node], None)
            if following is None:
                del path[node]
                finished[node] = None
            elif following in path:
                if following not in reported and node not in reported:
                    nodes = list(path)
                    circle = nodes[nodes.index(following) :]
                    reported.update(circle)
                    yield circle
            elif following not in finished:
                path[following] = iter(edges.get(following, ()))


def along(circle: list[N], edges: Mapping[N, Mapping[N, T]]) -> list[T]:
    """What is on each edge of a circle."""
    return [edges[a][b] for a, b in pairwise([*circle, circle[0]])]


def drawn(circle: list[str], start: int = 0) -> str:
    names = [f"`{name}`" for name in circle[start:] + circle[: start + 1]]
    return " → ".join(names if len(names) < 10 else [*names[:4], "…", *names[-2:]])


def latest(library: Library, entries: list[Declaration]) -> int:
    """Which of these to report on: the one whose pack is last, and so most likely the user's."""
    return max(range(len(entries)), key=lambda n: library.packs.index(entries[n].pack))
