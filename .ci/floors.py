"""Run the scorers and hold their figures to a table of floors.

Usage: floors.py TOOLS BINARY FLOORS

A row of FLOORS is: a scorer with its arguments, a figure, >= or <=, and the bound.
"""

import json
import operator
import shlex
import subprocess
import sys
from pathlib import Path

COMPARISONS = {">=": operator.ge, "<=": operator.le}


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
    print(f"---- {command}", flush=True)
    done = subprocess.run([sys.executable, tools / scorer, binary, *arguments], stdout=subprocess.PIPE, text=True)
    print(done.stdout, end="", flush=True)
    return json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else {}


def main() -> None:
    tools, binary, table = (Path(argument).resolve() for argument in sys.argv[1:])
    report, broken = [], 0
    for command, floors in read_floors(table).items():
        figures = score(tools, binary, command)
        for name, comparison, bound in floors:
            figure = figures.get(name)
            holds = figure is not None and COMPARISONS[comparison](figure, float(bound))
            broken += not holds
            report.append(f"{'ok' if holds else 'BROKEN':6} {command}: {name} is {figure}, floor {comparison} {bound}")
    print("\n".join(report))
    sys.exit(broken > 0 or not report)


if __name__ == "__main__":
    main()
