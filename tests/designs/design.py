# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""What a simulated design is, and how one is drawn at random.

Times are in cycles and sizes in bytes. The ranges follow public measurements of Phoenix, Strix
and the VCK190, which docs/accuracy.md lists.
"""

import math
from dataclasses import dataclass
from random import Random

CYCLES_PER_US = 1250
# For each board: its columns, and the microseconds that an empty command takes.
BOARDS = {"ve2": (36, 31), "npu4": (8, 50)}


@dataclass(frozen=True)
class Input:
    """A stream from DDR to the cores. A memory tile sends each block `reuse` times."""

    size: int
    reuse: int
    blocks_per_task: int


@dataclass(frozen=True)
class Column:
    """Cores that get the same inputs, and so run in step."""

    kernel: int
    inputs: list[Input]
    result_size: int
    write_channel: int


@dataclass(frozen=True)
class Design:
    """A command runs one layer over and over. A layer ends when its last result is in DDR."""

    board: str
    first_column: int
    columns: list[Column]
    rows: int
    has_memtile: bool
    buffers: int
    calls: int  # of the kernel, in a layer
    calls_per_result: int
    results_per_task: int
    outside_window: float  # the share of a call that is a second kernel, outside the PC window
    bank_conflicts: float  # the share of a kernel's time
    ddr_bytes_per_cycle: float
    read_latency: int  # from a task's start to its first data
    write_latency: int  # from a task's last data to its end
    task_gap: int  # from a task's end to the next one's start; zero if tasks are queued ahead
    read_overlap: int  # how long before a read task's end the next queued one starts
    late_output: bool  # the first write task is queued after the first result's inputs are read
    command: int  # layers are repeated until the command is this long
    idle: int
    disabled_when_idle: bool


def draw(random: Random, board: str) -> Design:
    def scale(low: float, high: float) -> int:
        return round(math.exp(random.uniform(math.log(low), math.log(high))))

    def chance(probability: float) -> bool:
        return random.random() < probability

    def vary(amount: int) -> int:
        return round(amount * random.uniform(0.5, 1)) if columns_differ else amount

    board_columns, empty_command_us = BOARDS[board]
    width = random.choice([1, 1, 2, 2, 3, 4])
    columns_differ = chance(0.6)
    has_memtile = chance(0.6)
    calls = random.choice([32, 64, 96])
    kernel = scale(200, 8000)
    result_size = scale(256, 8192)
    inputs = [Input(size=scale(256, 16384),
                    reuse=random.choice([1, 1, 2, 4]) if has_memtile else 1,
                    blocks_per_task=random.choice([1, 1, 2, 8, calls]))
              for _ in range(random.choice([1, 2]))]
    write_channel = random.choice([0, 1])
    return Design(
        board=board,
        first_column=random.randrange(board_columns - width + 1),
        columns=[Column(kernel=vary(kernel),
                        inputs=[Input(vary(each.size), each.reuse, each.blocks_per_task)
                                for each in inputs],
                        result_size=vary(result_size),
                        write_channel=write_channel) for _ in range(width)],
        rows=random.choice([1, 2, 4]) if has_memtile else 1,
        has_memtile=has_memtile,
        buffers=random.choice([1, 2, 2]),
        calls=calls,
        calls_per_result=random.choice([1, 1, 2, 4, 8]),
        results_per_task=random.choice([1, 4, calls, calls]),
        outside_window=random.uniform(0.2, 0.7) if chance(0.15) else random.uniform(0, 0.05),
        bank_conflicts=random.uniform(0.05, 0.08),
        ddr_bytes_per_cycle=scale(6500, 57000) / CYCLES_PER_US,
        read_latency=scale(250, 950),
        write_latency=scale(180, 820),
        task_gap=scale(520, 3050) if chance(0.4) else 0,
        read_overlap=scale(100, 500) if chance(0.7) else 0,
        late_output=chance(0.3),
        command=scale(50, 48000) * CYCLES_PER_US,
        idle=(empty_command_us + (scale(10, 30000) if chance(0.7) else 0)) * CYCLES_PER_US,
        disabled_when_idle=chance(0.3),
    )
