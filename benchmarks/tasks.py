"""How long it takes to make a task set, to grade replies to it, and to make a puzzle to play."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from rivercross.generator import DIFFICULTIES, new_puzzle

COMMAND = Path(sys.executable).with_name("rivercross")


def timed(*arguments: str | Path) -> tuple[float, bytes]:
    started = perf_counter()
    output = subprocess.check_output([COMMAND, *arguments])
    return perf_counter() - started, output


def grading_time(lines: list[bytes], folder: Path) -> float:
    """Each task ten times under other ids. Nothing is cached, so they cost as much as different ones."""
    tasks = [json.loads(line) | {"id": number} for number, line in enumerate(lines * 10)]
    working = "Let me think about who can be left together. " * 40
    replies = [{"id": task["id"], "reply": f"{working}<answer>{task['answer']}</answer>"} for task in tasks]
    for name, rows in [("tasks", tasks), ("replies", replies)]:
        (folder / name).write_text("\n".join(map(json.dumps, rows)))
    seconds, report = timed("grade", folder / "tasks", folder / "replies", "--format", "json")
    assert json.loads(report)["score"] == 1
    return seconds


def main() -> None:
    print("| Job | Seconds |\n|---|--:|")
    for share in ("0", "0.25"):
        request = f"--characters 6 --crossings 7-15 --count 1000 --unsolvable {share} --format jsonl"
        seconds, output = timed("generate", *request.split())
        print(f"| `generate {request}` | {seconds:.1f} |")
    with TemporaryDirectory() as folder:
        seconds = grading_time(output.splitlines(), Path(folder))
    print(f"| `grade`, 10,000 replies to 10,000 tasks | {seconds:.1f} |")
    for difficulty in DIFFICULTIES:
        times = []
        for seed in range(100):
            started = perf_counter()
            new_puzzle(difficulty, seed)
            times.append(perf_counter() - started)
        print(f"| New {difficulty} puzzle: median, slowest of 100 | {median(times):.3f}, {max(times):.2f} |")
