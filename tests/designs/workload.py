# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Turns a simulated layer into the events and port states that silicon would show."""

from collections import defaultdict
from typing import Any

from design import Design
from simulate import Channel, Layer, Stream

Json = dict[str, Any]

START_PC, STOP_PC = "0x337e", "0x33a0"
KERNEL_PC, SECOND_KERNEL_PC, WAIT_PC = "0x400", "0x1800", "0x3360"
# These three were traced on Phoenix.
VECTOR_SHARE = 0.73
CYCLES_TO_STARVE = 13
CYCLES_TO_FILL_FIFO = 15


class Tile:
    """A tile's signals. A signal is an event, "PORT=STATE" or "pc=ADDRESS"."""

    def __init__(self) -> None:
        self.edges: dict[int, list[tuple[str, int]]] = defaultdict(list)
        self.when_idle: list[str] = []

    def high(self, start: int, end: int, *signals: str) -> None:
        if start < end:
            self.edges[start] += [(signal, 1) for signal in signals]
            self.edges[end] += [(signal, -1) for signal in signals]

    def steps(self, length: int) -> list[Json]:
        steps = []
        levels: dict[str, int] = defaultdict(int)
        times = sorted({0, length, *self.edges})
        for time, until in zip(times, times[1:]):
            for signal, change in self.edges[time]:
                levels[signal] += change
            steps.append(step(until - time, [signal for signal in levels if levels[signal]]))
        return steps


def step(cycles: int, signals: list[str]) -> Json:
    result: Json = {"cycles": cycles}
    for signal in signals:
        name, _, value = signal.partition("=")
        if name == "pc":
            result["pc"] = value
        elif value:
            result.setdefault("ports", {})[name] = value
        else:
            result.setdefault("events", []).append(name)
    return result


Tiles = dict[tuple[str, int], Tile]


class Dma:
    """One end of a stream. The cores of a column are alike, so one tile stands for them all."""

    def __init__(self, tiles: Tiles, channel: Channel, direction: str) -> None:
        self.tile = tiles[channel.module, channel.column]
        self.is_shim = channel.module == "shim"
        self.port_name = f"{direction}{channel.number}"
        module = "memory." if channel.module == "core" else ""
        self.prefix = f"{module}dma_{direction}_{channel.number}_"

    def event(self, start: int, end: int, name: str) -> None:
        self.tile.high(start, end, self.prefix + name)

    def port(self, start: int, end: int, state: str) -> None:
        self.tile.high(start, end, f"{self.port_name}={state}")

    def descriptors(self, stream: Stream, length: int, resting_event: str) -> None:
        """A shim has a descriptor for each task. On chip, a chain of them loops for ever."""
        if self.is_shim:
            for start, end in stream.tasks:
                self.event(start, start + 1, "start_task")
                self.event(end - 1, end, "finished_bd")
                self.event(end - 1, end, "finished_task")
            return
        for transfer in stream.transfers:
            self.event(transfer.end - 1, transfer.end, "finished_bd")
        self.event(stream.transfers[-1].end, length, resting_event)
        self.tile.when_idle.append(self.prefix + resting_event)


def mark_sender(dma: Dma, stream: Stream, length: int) -> None:
    last_end = 0
    for asked, ready, _, start, end in stream.transfers:
        offered, moved = max(last_end, ready), start + stream.running
        dma.event(max(last_end, asked), ready,
                  "memory_starvation" if dma.is_shim else "stalled_lock")
        dma.event(offered, start, "stream_backpressure")
        dma.port(offered, start, "stalled")
        dma.port(start, moved, "running")
        if dma.is_shim:
            dma.event(moved, end, "memory_starvation")
        else:
            dma.event(moved, end, "stream_backpressure")
            dma.port(moved, end, "stalled")
        last_end = end
    dma.descriptors(stream, length, "stalled_lock")


def mark_receiver(dma: Dma, stream: Stream, length: int) -> None:
    last_end = 0
    for _, ready, room, start, end in stream.transfers:
        offered, moved = max(last_end, ready), start + stream.running
        dma.port(offered, start, "stalled")
        dma.port(start, moved, "running")
        if dma.is_shim:
            dma.event(max(last_end, room + CYCLES_TO_STARVE), offered, "stream_starvation")
            dma.event(moved, end, "memory_backpressure")
            dma.port(moved, end, "stalled")
        else:
            dma.event(last_end, room, "stalled_lock")
            dma.event(offered + CYCLES_TO_FILL_FIFO, room + 1, "memory_backpressure")
            dma.event(max(last_end, room), offered, "stream_starvation")
            dma.event(moved, end, "stream_starvation")
        last_end = end
    dma.descriptors(stream, length, "stream_starvation")


def mark_core(tile: Tile, design: Design, calls: list[tuple[int, int]], length: int) -> None:
    last_end = 0
    for start, end in calls:
        stop = end - 1 - round((end - start) * design.outside_window)
        vector_end = start + round((stop - start) * VECTOR_SHARE)
        tile.high(last_end, start, f"pc={WAIT_PC}", "lock_stall")
        tile.high(start, start + 1, f"pc={START_PC}")
        tile.high(start + 1, stop, f"pc={KERNEL_PC}")
        tile.high(start + 1, vector_end, "instr_vector")
        tile.high(vector_end, vector_end + round((stop - start) * design.bank_conflicts),
                  "memory_stall")
        tile.high(stop, stop + 1, f"pc={STOP_PC}")
        tile.high(stop + 1, end, f"pc={SECOND_KERNEL_PC}")
        last_end = end
    tile.high(last_end, length, f"pc={WAIT_PC}", "lock_stall")
    tile.when_idle += [f"pc={WAIT_PC}", "disabled" if design.disabled_when_idle else "lock_stall"]


def workload(layer: Layer, repeat: int) -> Json:
    """One pass is a command of `repeat` layers, and the idle time after it."""
    design = layer.design
    tiles: Tiles = defaultdict(Tile)
    for column, calls in layer.calls.items():
        mark_core(tiles["core", column], design, calls, layer.length)
    for stream in layer.streams:
        mark_sender(Dma(tiles, stream.sender, "mm2s"), stream, layer.length)
        for receiver in stream.receivers:
            mark_receiver(Dma(tiles, receiver, "s2mm"), stream, layer.length)
    return {"version": 1, "board": design.board, "programs": [
        {"module": module,
         "tiles": f"{column}_0:{column}_{design.rows - 1 if module == 'core' else 0}",
         "steps": [{"repeat": repeat, "steps": tile.steps(layer.length)},
                   step(design.idle, tile.when_idle)]}
        for (module, column), tile in tiles.items()]}


def pc_metadata(layer: Layer) -> Json:
    return {"compute_io_bound": {f"{column}_{row}": {"start_pc": START_PC, "stop_pc": STOP_PC}
                                 for column in layer.calls for row in range(layer.design.rows)}}
