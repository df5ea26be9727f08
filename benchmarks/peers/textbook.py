"""Textbook breadth-first and Dijkstra searches, each written for one puzzle. No symmetry, no estimate."""

import heapq
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, count
from typing import Any

State = Any
Found = tuple[int, list[State]] | None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = []
    while state is not None:
        path.append(state)
        state = parent[state]
    return path[::-1]


def bfs(start: State, goal: State, successors: Callable[[State], Iterator[State]]) -> Found:
    parent, queue = {start: None}, deque([start])
    while queue:
        state = queue.popleft()
        for after in successors(state):
            if after not in parent:
                parent[after] = state
                if after == goal:
                    path = path_to(after, parent)
                    return len(path) - 1, path
                queue.append(after)
    return None


def dijkstra(start: State, goal: State, successors: Callable[[State], Iterator[tuple[State, int]]]) -> Found:
    best, parent, tie = {start: 0}, {start: None}, count(1)
    heap = [(0, 0, start)]
    while heap:
        spent, _, state = heapq.heappop(heap)
        if state == goal:
            return spent, path_to(state, parent)
        if spent > best[state]:
            continue
        for after, cost in successors(state):
            if after not in best or spent + cost < best[after]:
                best[after], parent[after] = spent + cost, state
                heapq.heappush(heap, (spent + cost, next(tie), after))
    return None


def loads(bank: Iterable[int], least: int, most: int) -> Iterator[tuple[int, ...]]:
    for size in range(least, most + 1):
        yield from combinations(bank, size)


def mc(n: int, seats: int, _: list[int]) -> Found:
    def safe(m: int, c: int) -> bool:
        return m == 0 or m >= c

    boats = [(m, c) for m in range(seats + 1) for c in range(seats + 1) if 1 <= m + c <= seats and safe(m, c)]

    def successors(state: State) -> Iterator[State]:
        m, c, side = state
        sign = 1 if side else -1
        for dm, dc in boats:
            a, b = m + sign * dm, c + sign * dc
            if 0 <= a <= n and 0 <= b <= n and safe(a, b) and safe(n - a, n - b):
                yield a, b, 1 - side

    return bfs((n, n, 0), (0, 0, 1), successors)


def jealous(n: int, seats: int, _: list[int]) -> Found:
    husbands = frozenset(range(n))  # the wife of husband i is n + i
    everyone = frozenset(range(2 * n))

    def safe(group: Any) -> bool:
        return husbands.isdisjoint(group) or all(p < n or p - n in group for p in group)

    def successors(state: State) -> Iterator[State]:
        left, side = state
        for boat in loads(everyone - left if side else left, 1, seats):
            if safe(boat):
                new = left.union(boat) if side else left.difference(boat)
                if safe(new) and safe(everyone - new):
                    yield new, 1 - side

    return bfs((everyone, 0), (frozenset(), 1), successors)


def ferry(n: int, room: int, data: list[int]) -> Found:
    edges, items = list(zip(data[::2], data[1::2], strict=True)), frozenset(range(n))

    def successors(state: State) -> Iterator[State]:
        left, side = state
        here = items - left if side else left
        for boat in loads(here, 0, room):
            behind = here.difference(boat)
            if not any(a in behind and b in behind for a, b in edges):
                yield (items - behind if side else behind), 1 - side

    return bfs((items, 0), (frozenset(), 1), successors)


def bridge(_: int, seats: int, times: list[int]) -> Found:
    everyone = frozenset(times)  # the times are distinct, so they name the walkers

    def successors(state: State) -> Iterator[tuple[State, int]]:
        left, side = state
        for group in loads(everyone - left if side else left, 1, seats):
            yield (left.union(group) if side else left.difference(group), 1 - side), max(group)

    return dijkstra((everyone, 0), (frozenset(), 1), successors)


if __name__ == "__main__":
    with open(sys.argv[1]) as file:  # noqa: PTH123 (importing pathlib would slow this peer)
        kind, *numbers = file.read().split()
    n, seats, *data = map(int, numbers)
    searches: dict[str, Callable[[int, int, list[int]], Found]] = {
        f.__name__: f for f in (mc, jealous, ferry, bridge)
    }
    found = searches[kind](n, seats, data)
    print(f"OPT {found[0]}\n{found[1]}" if found else "UNSOLVABLE")
