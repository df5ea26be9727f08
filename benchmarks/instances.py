"""Families of large puzzles, each as a file's content and as the peers' input."""

from functools import cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

Content = dict[str, Any]
Edges = list[tuple[int, int]]


class Instance(NamedTuple):
    content: Content
    kind: str
    numbers: list[int]
    """The size, the room in the boat, then any times or conflicts."""
    facts: str


def instance(name: str, seed: int) -> Instance:
    """`name` is FAMILY:N:K. K is the seats, the room for items, or in `conflicts` the room over the least."""
    family, *numbers = name.split(":")
    n, k = map(int, numbers)
    rng, boat = Random(n + seed), {"seats": k, "rowers": "anyone"}
    content: Content
    if family == "missionaries":
        content = {"characters": {"missionary": {"count": n}, "cannibal": {"count": n}}}
        content["rules"] = [{"threat": "cannibal", "victim": "missionary", "when": "outnumbered"}]
        return Instance(content | {"boat": boat}, "mc", [n, k], f"pairs({n}).")
    if family == "couples":
        content = {
            "groups": {"couple": n},
            "characters": {id: {"group": "couple"} for id in ("husband", "wife")},
        }
        content["rules"] = [{"threat": "husband", "victim": "wife", "unless": "own husband"}]
        return Instance(content | {"boat": boat}, "jealous", [n, k], f"couple(1..{n}).")
    if family == "longhand":
        husbands = [f"h{i}" for i in range(n)]
        content = {"characters": {f"{role}{i}": {} for i in range(n) for role in "hw"}}
        content["rules"] = [{"threat": husbands, "victim": f"w{i}", "unless": f"h{i}"} for i in range(n)]
        return Instance(content | {"boat": boat}, "jealous", [n, k], f"couple(1..{n}).")
    if family == "bridge":
        times = sorted(rng.sample(range(1, max(100, 2 * n)), n))
        content = {"boat": boat, "characters": {f"p{i}": {"time": time} for i, time in enumerate(times)}}
        facts = f"walkers({n})." + "".join(f"time({i},{time})." for i, time in enumerate(times, 1))
        return Instance(content, "bridge", [n, k, *times], facts)
    edges: Edges = [(0, 1), (1, 2)]
    if family == "conflicts":
        edges = [pair for pair in combinations(range(n), 2) if rng.random() < 0.15]
        k += vertex_cover_size(n, edges)
    content = {
        "boat": {"seats": k + 1, "rowers": "ferryman"},
        "characters": {"ferryman": {}} | {f"i{i}": {} for i in range(n)},
        "rules": [{"threat": f"i{i}", "victim": f"i{j}", "unless": "ferryman"} for i, j in edges],
    }
    facts = f"item(0..{n - 1})." + "".join(f"conflict({i},{j})." for i, j in edges)
    return Instance(content, "ferry", [n, k, *(item for edge in edges for item in edge)], facts)


def vertex_cover_size(n: int, edges: Edges) -> int:
    near = [sum(1 << a + b - item for a, b in edges if item in (a, b)) for item in range(n)]

    @cache
    def independent(rest: int) -> int:
        if not rest:
            return 0
        degrees = [((near[item] & rest).bit_count(), item) for item in range(n) if rest >> item & 1]
        least, item = min(degrees)
        if least <= 1:
            return 1 + independent(rest & ~near[item] & ~(1 << item))
        item = max(degrees)[1]
        return max(independent(rest & ~(1 << item)), 1 + independent(rest & ~near[item] & ~(1 << item)))

    return n - independent((1 << n) - 1)
