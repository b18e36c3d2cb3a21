# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Edits of a design's files that make it harder to measure, and leave its truth as it was."""

import re
from collections.abc import Callable, Iterator

from design import BOARDS
from workload import Json


def leaves(steps: list[Json]) -> Iterator[Json]:
    for step in steps:
        if "steps" in step:
            yield from leaves(step["steps"])
        else:
            yield step


def shims(files: Json) -> list[list[Json]]:
    """Returns the steps of each shim's program."""
    return [list(leaves(program["steps"])) for program in files["workload"]["programs"]
            if program.get("module") == "shim"]


def remove_pcs(files: Json) -> None:
    del files["aie_pc_metadata"]


def move(files: Json) -> None:
    """Moves the design to the last columns; or, if it is there, to the first."""
    def moved(tiles: str) -> str:
        return re.sub(r"\d+(?=_)", lambda column: str(int(column[0]) + shift), tiles)

    workload, metadata = files["workload"], files["aie_pc_metadata"]
    columns = [int(column) for program in workload["programs"]
               for column in re.findall(r"\d+(?=_)", program["tiles"])]
    shift = BOARDS[workload["board"]][0] - 1 - max(columns) or -min(columns)
    for program in workload["programs"]:
        program["tiles"] = moved(program["tiles"])
    metadata["compute_io_bound"] = {moved(tile): pcs
                                    for tile, pcs in metadata["compute_io_bound"].items()}


def add_trace(files: Json) -> None:
    """Gives each shim's unused write channel an endless task, which seldom moves a word."""
    for steps in shims(files):
        channel = int(any("s2mm0" in step.get("ports", {}) for step in steps))
        for step in steps:
            if step["cycles"] == 1:
                step.setdefault("ports", {})[f"s2mm{channel}"] = "running"
            else:
                step.setdefault("events", []).append(f"dma_s2mm_{channel}_stream_starvation")


def remove_memory_starvation(files: Json) -> None:
    for steps in shims(files):
        for step in steps:
            step["events"] = [event for event in step.get("events", [])
                              if not event.endswith("memory_starvation")]


VARIANTS: dict[str, Callable[[Json], None]] = {
    "unchanged": lambda files: None,
    "no_pcs": remove_pcs,
    "moved": move,
    "trace": add_trace,
    "no_starvation": remove_memory_starvation,
}


def apply(variant: str, files: Json) -> None:
    """Any other name is one of the model's switches."""
    if variant in VARIANTS:
        VARIANTS[variant](files)
    else:
        files["workload"].setdefault("switches", []).append(variant)
