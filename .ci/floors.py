"""Run the scorers and hold their figures to a table of floors.

Usage: floors.py TOOLS BINARY FLOORS

A row of FLOORS is: a scorer with its arguments, a figure, >= or <=, and the bound.
Each distinct command runs once, and as many run side by side as there are cores.
"""

import json
import operator
import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPARISONS = {">=": operator.ge, "<=": operator.le}
# The slowest start first, so that no core stands idle through a long one at the end.
SLOWEST_FIRST = ("score-hardships", "score-films", "score-advice", "score-games", "score-stills")


def read_floors(path: Path) -> dict[str, list[list[str]]]:
    floors: dict[str, list[list[str]]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            command, *floor = line.split("\t")
            floors.setdefault(command, []).append(floor)
    return floors


def score(tools: Path, binary: Path, command: str) -> dict[str, float]:
    """Return the figures on a scorer's last line, or none if it failed."""
    scorer, *words = shlex.split(command)
    arguments = []
    for word in words:
        matches = [] if word.startswith("-") else sorted(tools.parent.glob(word))
        arguments += [str(match) for match in matches] or [word]
    # Scorers start each other through PATH, and must find this Python, which has Debian's modules.
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    began = time.monotonic()
    done = subprocess.run([sys.executable, tools / scorer, binary, *arguments],
                          capture_output=True, text=True, errors="replace", env=environment)
    print(f"---- {command} ({time.monotonic() - began:.0f} s)\n{done.stderr}{done.stdout}", end="", flush=True)
    return json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 and done.stdout else {}


def start_order(command: str) -> int:
    scorer = command.split()[0]
    return SLOWEST_FIRST.index(scorer) if scorer in SLOWEST_FIRST else len(SLOWEST_FIRST)


def main() -> None:
    tools, binary, table = (Path(argument).resolve() for argument in sys.argv[1:])
    rows = read_floors(table)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as cores:
        runs = {command: cores.submit(score, tools, binary, command) for command in sorted(rows, key=start_order)}
    report, broken = [], 0
    for command, floors in rows.items():
        figures = runs[command].result()
        for name, comparison, bound in floors:
            figure = figures.get(name)
            holds = figure is not None and COMPARISONS[comparison](figure, float(bound))
            broken += not holds
            report.append(f"{'ok' if holds else 'BROKEN':6} {command}: {name} is {figure}, floor {comparison} {bound}")
    print("\n".join(report))
    sys.exit(broken > 0 or not report)


if __name__ == "__main__":
    main()
