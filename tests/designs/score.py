#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Measures each design in FOLDER with the aiectr on the path, and compares it with the truth.

It prints a row for each variant. The figures are percentages of the designs: those whose verdict
is right, wrong, balanced or no-data; those that the baseline gets right; those whose idle share
is within 0.03; and for each change, those whose prediction is within a tenth.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import variants
from generate import CHANGES
from workload import Json

COMMAND = "aiectr run --format json".split()
IDLE_TOLERANCE = 0.03
SPEEDUP_TOLERANCE = 0.1
COLUMNS = ["right", "wrong", "balanced", "no-data", "baseline", "idle", *CHANGES]


def measure(design: Path, variant: str, arguments: list[str]) -> Json:
    files = {name: json.loads((design / f"{name}.json").read_text())
             for name in ("workload", "aie_pc_metadata")}
    variants.apply(variant, files)
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, f"{name}.json").write_text(json.dumps(content))
        result = subprocess.run(COMMAND + arguments, cwd=folder, capture_output=True, text=True)
    # Status 3 comes with a report whose verdict is no-data.
    if result.returncode not in (0, 3):
        sys.exit(f"{design}, {variant}: status {result.returncode}: {result.stderr}")
    report: Json = json.loads(result.stdout)
    return report


def is_near(value: float | None, truth: float, tolerance: float) -> bool:
    return value is not None and abs(value - truth) <= tolerance


def baseline_verdict(report: Json) -> str:
    return "compute-bound" if (report["compute_share"] or 0) >= 0.5 else "memory-bound"


def score(variant: str, arguments: list[str], design: Path) -> tuple[dict[str, bool], list[str]]:
    """Returns which columns the design counts in, and a line for each thing that is off."""
    truth = json.loads((design / "truth.json").read_text())
    report = measure(design, variant, arguments)
    verdict = report["verdict"]
    predicted = {each["change"]: each["speedup"] for each in report["what_if"]}
    counts = {
        "right": verdict == truth["verdict"],
        "wrong": verdict not in (truth["verdict"], "balanced", "no-data"),
        "balanced": verdict == "balanced",
        "no-data": verdict == "no-data",
        "baseline": baseline_verdict(report) == truth["verdict"],
        "idle": is_near(report["idle_share"], truth["idle_share"], IDLE_TOLERANCE),
    }
    compared = {"right": (verdict, truth["verdict"]),
                "idle": (report["idle_share"], round(truth["idle_share"], 3))}
    for change, speedup in truth["speedups"].items():
        counts[change] = is_near(predicted.get(change), speedup, SPEEDUP_TOLERANCE * speedup)
        compared[change] = (predicted.get(change), round(speedup, 3))
    return counts, [f"  {design}: {'verdict' if name == 'right' else name} is {found}, not {true}"
                    for name, (found, true) in compared.items() if not counts[name]]


def print_row(title: str, cells: list[str]) -> None:
    print(title.ljust(24), *(cell.rjust(len(name)) for name, cell in zip(COLUMNS, cells)),
          flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("variant", nargs="*", default=["unchanged"],
                        help=f"{', '.join(variants.VARIANTS)}; or a switch of the model")
    parser.add_argument("--list", action="store_true", help="say what is off in each design")
    parser.add_argument("--status", action="store_true", help="sample, as without tile access")
    parser.add_argument("--duration", default="1s")
    parser.add_argument("--metric", help="measure these sets")
    options = parser.parse_args()
    device = "status:model:workload.json" if options.status else "model:workload.json"
    arguments = ["--device", device, "--duration", options.duration]
    if options.metric:
        arguments += ["--metric", options.metric]
    designs = sorted(truth.parent for truth in options.folder.glob("*/truth.json"))
    if not designs:
        sys.exit(f"{options.folder} holds no designs")

    print_row(f"{len(designs)} designs", COLUMNS)
    with ProcessPoolExecutor() as pool:
        for variant in options.variant:
            scores = list(pool.map(partial(score, variant, arguments), designs))
            print_row(variant, [f"{100 * sum(each[name] for each, _ in scores) / len(scores):.1f}"
                                for name in COLUMNS])
            if options.list:
                print("".join(f"{line}\n" for _, lines in scores for line in lines), end="")


if __name__ == "__main__":
    main()
