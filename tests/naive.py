"""A slow and plain reference, which reads a file's content directly and shares no code with the package.

A company is a sorted tuple of ids, a counted id once for each copy. A position is (boat, companies).
"""

import ast
import re
from collections import Counter
from fractions import Fraction
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import combinations


def listed(value):
    return [value] if isinstance(value, str) else list(value or [])


def exact(number):
    return Fraction(str(number))


class Naive:
    def __init__(self, content):
        self.content, self.boat = content, content["boat"]
        self.places = content.get("places", ["left", "right"])
        self.tables, self.kind, self.number = {}, {}, {}
        for kind, table in content["characters"].items():
            numbers = range(1, content["groups"][table["group"]] + 1) if "group" in table else [""]
            for number in numbers:
                id = f"{kind}{number}"
                self.tables[id], self.kind[id], self.number[id] = table, kind, number
        everyone = sorted(id for id, table in self.tables.items() for _ in range(table.get("count", 1)))
        first = self.places[0]
        self.start = (
            self.boat.get("start", first),
            tuple(
                tuple(id for id in everyone if self.tables[id].get("start", first) == p) for p in self.places
            ),
        )
        self.timed = any("time" in table for table in self.tables.values())
        self.broken_rule = cache(self.broken_rule)

    def means(self, names, id, victim=None):
        for name in listed(names):
            relation, _, name = name.rpartition(" ")
            if name in ("anyone", id, self.kind[id]) and (
                not relation or (self.number[id] == self.number[victim]) == (relation == "own")
            ):
                return True
        return False

    def breaks(self, rule, company):
        if "forbid" in rule:
            words = set(re.findall(r"[^\W\d]\w*", rule["forbid"])) - {"and", "or", "not"}
            counts = {word: sum(self.means(word, id) for id in company) for word in words}
            return bool(company) and bool(evaluate(rule["forbid"], counts))
        when = rule.get("when", "together")
        for index, victim in enumerate(company):
            others = company[:index] + company[index + 1 :]
            guards = listed(rule.get("unless"))
            named = [name for name in guards if name != "anyone"]
            guarded = any(self.means(named, id, victim) for id in company) or "anyone" in guards and others
            if not self.means(rule["victim"], victim) or guarded:
                continue
            threats = sum(self.means(rule.get("threat"), id, victim) for id in others)
            victims = sum(self.means(rule["victim"], id) for id in company)
            if {
                "together": threats or "threat" not in rule,
                "alone": threats and len(company) == 2,
                "outnumbered": threats > victims,
                "matched": threats >= victims,
            }[when]:
                return True
        return False

    def broken_rule(self, company, place):
        """The index of the first rule that a company breaks at a place, or in the "boat"."""
        for index, rule in enumerate(self.content.get("rules", [])):
            where = listed(rule.get("where", ["banks", "boat"]))
            if (place in where or place != "boat" and "banks" in where) and self.breaks(rule, company):
                return index
        return None

    def is_safe(self, position):
        return all(self.broken_rule(*pair) is None for pair in zip(position[1], self.places, strict=True))

    def is_goal(self, position):
        boat, companies = position
        return self.boat.get("goal", "any") in ("any", boat) and all(
            self.tables[id].get("goal", self.places[-1]) in ("any", place)
            for place, company in zip(self.places, companies, strict=True)
            for id in company
        )

    def can_leave(self, load):
        weight = sum(exact(self.tables[id].get("weight", 0)) for id in load)
        return (
            len(load) <= self.boat.get("seats", len(load))
            and weight <= exact(self.boat.get("max_weight", 0))
            and any(self.means(self.boat["rowers"], id) for id in load)
        )

    def cost(self, load):
        return max(exact(self.tables[id].get("time", 1)) for id in load)

    def crossings(self, position):
        """Each legal (load, place of arrival, position after)."""
        here = self.places.index(position[0])
        company = position[1][here]
        sizes = range(1, min(len(company), self.boat.get("seats", len(company))) + 1)
        for load in dict.fromkeys(load for size in sizes for load in combinations(company, size)):
            if not self.can_leave(load) or self.broken_rule(load, "boat") is not None:
                continue
            for there, place in enumerate(self.places):
                if there != here and (self.boat.get("routes") != "adjacent" or abs(there - here) == 1):
                    companies = list(position[1])
                    companies[here] = tuple(sorted((Counter(company) - Counter(load)).elements()))
                    companies[there] = tuple(sorted(companies[there] + load))
                    if self.is_safe(after := (place, tuple(companies))):
                        yield load, place, after

    @cached_property
    def reached(self):
        """The least cost of each position that can be reached, and the number of ways at that cost."""
        found = {self.start: (0, 1)} if self.is_safe(self.start) else {}
        queue = [(0, position) for position in found]
        while queue:
            spent, position = heappop(queue)
            if spent == found[position][0]:
                for load, _, after in self.crossings(position):
                    cost, ways = spent + self.cost(load), found[position][1]
                    if after not in found or cost < found[after][0]:
                        found[after] = cost, ways
                        heappush(queue, (cost, after))
                    elif cost == found[after][0]:
                        found[after] = cost, found[after][1] + ways
        return found

    @property
    def positions(self):
        return len(self.reached)

    @cached_property
    def best(self):
        """The least crossings or time of a win, or None."""
        best = min((cost for p, (cost, _) in self.reached.items() if self.is_goal(p)), default=None)
        return None if best is None or best > exact(self.content.get("limit", best)) else best

    @property
    def optimal_plans(self):
        return sum(ways for p, (cost, ways) in self.reached.items() if cost == self.best and self.is_goal(p))


def evaluate(expression, counts):
    """As Python would, but with `and` and `or` giving 0 or 1."""

    class Truths(ast.NodeTransformer):
        def visit_BoolOp(self, node):
            return ast.Call(ast.Name("bool", ast.Load()), [self.generic_visit(node)], [])

    tree = ast.fix_missing_locations(Truths().visit(ast.parse(expression.strip(), mode="eval")))
    return eval(compile(tree, "forbid", "eval"), {}, counts)
