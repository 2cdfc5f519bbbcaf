"""Times solve_many against the command, on a file with a sudoku on each line, repeated to make 100,000.

python benchmark.py target/release/gridwright puzzles.txt
"""

import argparse
import itertools
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import gridwright


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the gridwright program, built with --release")
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=7, help="the best run is reported")
    arguments = parser.parse_args()

    given = [line for line in arguments.puzzles.read_text().splitlines() if line and not line.startswith("#")]
    text = "\n".join(itertools.islice(itertools.cycle(given), arguments.count)) + "\n"
    lines = text.splitlines()
    with tempfile.TemporaryDirectory() as folder:
        file, output = Path(folder, "puzzles.txt"), Path(folder, "answers.txt")
        file.write_text(text)

        def command(form: str) -> None:
            with output.open("wb") as answers:
                subprocess.run([arguments.command, "solve", "--format", form, file], stdout=answers, check=False)

        command("line")
        if gridwright.solve_many(lines).to_lines() != output.read_text().splitlines():
            raise SystemExit("solve_many and the command disagree")

        cases: dict[str, Callable[[], object]] = {
            "gridwright solve --format line": lambda: command("line"),
            "solve_many(path)": lambda: gridwright.solve_many(file),
            "solve_many(lines)": lambda: gridwright.solve_many(lines),
            "solve_many(lines).to_lines()": lambda: gridwright.solve_many(lines).to_lines(),
            "gridwright solve --format json": lambda: command("json"),
            "solve_many(lines), and each .grid": lambda: sum(r.grid is None for r in gridwright.solve_many(lines)),
        }
        times = {name: min(timeit.repeat(case, number=1, repeat=arguments.runs)) for name, case in cases.items()}
    for name, seconds in times.items():
        print(f"{name:36}{seconds * 1000:9.1f} ms{seconds / next(iter(times.values())):7.2f}x")


if __name__ == "__main__":
    main()
