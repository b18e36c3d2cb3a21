#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Writes simulated designs whose true limit is known.

FOLDER/N gets workload.json, aie_pc_metadata.json and truth.json. The truth comes from making each
change and simulating again. The three verdicts take turns, and design N of a seed is the same
whatever the count.
"""

import argparse
import json
import math
from dataclasses import asdict
from pathlib import Path
from random import Random

from design import BOARDS, CYCLES_PER_US, draw
from simulate import Change, Layer
from workload import Json, pc_metadata, workload

CHANGES = {
    "faster_kernel": Change(compute=0.5),
    "less_traffic": Change(traffic=0.5),
    "less_latency": Change(latency=0.5),
    "more_buffers": Change(buffers=6),
}
VERDICTS = {
    "faster_kernel": "compute-bound",
    "less_traffic": "memory-bound",
    "less_latency": "latency-bound",
}
# A design is kept if its best change gains this much, and this many times what the next gains.
MIN_GAIN = 0.1
MIN_LEAD = 1.5


def idle_share(command: int, idle: int) -> float:
    """Of the first second, which is what is measured and may end within a command."""
    second = CYCLES_PER_US * 1000000
    passes, rest = divmod(second, command + idle)
    return (passes * idle + max(rest - command, 0)) / second


def find_design(random: Random, board: str, best: str) -> tuple[Layer, dict[str, float]]:
    """Draws designs until the change `best` clearly gains most. Returns what each change gains."""
    def speedup(name: str) -> float:
        return layer.length / Layer(layer.design, CHANGES[name]).length

    while True:
        layer = Layer(draw(random, board))
        gain = speedup(best) - 1
        if gain >= MIN_GAIN and all(gain >= MIN_LEAD * (speedup(name) - 1)
                                    for name in VERDICTS if name != best):
            return layer, {name: speedup(name) for name in CHANGES}


def files_of_design(random: Random, board: str, best: str) -> dict[str, Json]:
    layer, speedups = find_design(random, board, best)
    design = layer.design
    repeat = math.ceil(design.command / layer.length)
    truth = {"verdict": VERDICTS[best], "speedups": speedups,
             "idle_share": idle_share(repeat * layer.length, design.idle), "design": asdict(design)}
    return {"workload": workload(layer, repeat), "aie_pc_metadata": pc_metadata(layer),
            "truth": truth}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("count", type=int, nargs="?", default=200)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("board", choices=BOARDS, nargs="?", default="ve2")
    options = parser.parse_args()
    for number in range(options.count):
        folder = options.folder / str(number)
        folder.mkdir(parents=True, exist_ok=True)
        random = Random(f"{options.seed} {number}")
        best = list(VERDICTS)[number % len(VERDICTS)]
        for name, content in files_of_design(random, options.board, best).items():
            (folder / f"{name}.json").write_text(json.dumps(content))


if __name__ == "__main__":
    main()
