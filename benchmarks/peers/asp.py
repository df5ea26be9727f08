"""clingo over ever longer odd horizons. Arguments: KIND FACTS FIRST_HORIZON [clingo's options]."""

import sys
from pathlib import Path

from clingo import Control, Function, Model, Number, Symbol

kind, facts, first, *options = sys.argv[1:]
control = Control(["--warn=none", *options])
control.load(str(Path(__file__).with_name(f"{kind}.lp")))
control.load(facts)
control.ground([("base", [])])
models: list[tuple[list[int], list[Symbol]]] = []


def keep(model: Model) -> None:
    models.append((model.cost, list(model.symbols(shown=True))))


if kind == "bridge":
    assert control.solve(on_model=keep).exhausted
    print("OPT", models[-1][0][0])
else:
    horizon = 0
    while not models:
        horizon += 1
        control.ground([("step", [Number(horizon)])])
        if horizon % 2 and horizon >= int(first):
            control.ground([("check", [Number(horizon)])])
            query = Function("query", [Number(horizon)])
            control.assign_external(query, True)
            control.solve(on_model=keep)
            control.release_external(query)
    print("OPT", horizon)
print(*models[-1][1])
