# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Simulates one layer of a design, block by block, and notes when each thing happened.

Each DMA stream and each column's cores are a process: a generator that yields what it waits for.
"""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from design import Column, Design, Input

PORT_BYTES_PER_CYCLE = 8
# The control code needs this many cycles to start a task, even with work queued.
DISPATCH = 520


class Change(NamedTuple):
    """What each cause of time is multiplied by, and how many buffers are added to each stream."""

    compute: float = 1
    traffic: float = 1
    latency: float = 1
    buffers: int = 0


class Channel(NamedTuple):
    module: str
    column: int
    number: int


class Transfer(NamedTuple):
    """One block. A transfer that takes longer than its stream's `running` has waited for DDR."""

    asked: int  # the sender began to wait for it
    ready: int  # the sender had it
    room: int  # the receiver had a buffer for it; or, in a shim, a task
    start: int
    end: int


@dataclass
class Stream:
    sender: Channel
    receivers: list[Channel]
    running: int  # the cycles in which a block's data moves
    transfers: list[Transfer] = field(default_factory=list)
    tasks: list[tuple[int, int]] = field(default_factory=list)  # a shim's starts and ends


@dataclass
class Lock:
    """The times of its releases so far, and the processes that wait for a later one."""

    times: list[int]
    waiting: list[tuple[int, "Process"]] = field(default_factory=list)


class Buffers:
    def __init__(self, count: int) -> None:
        self.free = Lock([0] * count)
        self.full = Lock([])


class Release(NamedTuple):
    """Waits for a lock's release of this number, counted from zero."""

    lock: Lock
    number: int


class Ddr(NamedTuple):
    """Waits until DDR has moved as much as a port moves in this many cycles."""

    cycles: int


# A plain number waits until that time.
Process = Iterator[int | Release | Ddr]


class Scheduler:
    """Runs the processes. Those that use DDR share it equally, each up to its port's rate."""

    def __init__(self, ddr_bytes_per_cycle: float) -> None:
        self.now = 0
        self.ddr_ports = ddr_bytes_per_cycle / PORT_BYTES_PER_CYCLE
        # How far a transfer would have got if it had used DDR from the start.
        self.progress = 0.0
        self.sleeping: list[tuple[int, int, Process]] = []
        self.moving: list[tuple[float, int, Process]] = []
        self.order = itertools.count()

    def wake(self, process: Process, time: int = 0) -> None:
        heapq.heappush(self.sleeping, (max(time, self.now), next(self.order), process))

    def release(self, lock: Lock) -> None:
        lock.times.append(self.now)
        for number, process in lock.waiting:
            if number == len(lock.times) - 1:
                self.wake(process)
        lock.waiting = [each for each in lock.waiting if each[0] >= len(lock.times)]

    def resume(self, process: Process) -> None:
        for wait in process:
            if isinstance(wait, Ddr):
                heapq.heappush(self.moving,
                               (self.progress + wait.cycles, next(self.order), process))
                return
            if isinstance(wait, Release):
                if wait.number >= len(wait.lock.times):
                    wait.lock.waiting.append((wait.number, process))
                    return
            elif wait > self.now:
                self.wake(process, wait)
                return

    def run(self) -> None:
        while self.sleeping or self.moving:
            rate = min(1, self.ddr_ports / max(len(self.moving), 1))
            moved = None
            if self.moving:
                moved = self.now + max(math.ceil((self.moving[0][0] - self.progress) / rate), 0)
            if moved is not None and (not self.sleeping or moved <= self.sleeping[0][0]):
                time, process = moved, heapq.heappop(self.moving)[2]
            else:
                time, _, process = heapq.heappop(self.sleeping)
            self.progress += (time - self.now) * rate
            self.now = time
            self.resume(process)


class Layer(Scheduler):
    """A finished simulation: its `length`, its `streams`, and each column's `calls`."""

    def __init__(self, design: Design, change: Change = Change()) -> None:
        super().__init__(design.ddr_bytes_per_cycle)
        self.design = design
        self.change = change
        self.results = design.calls // design.calls_per_result
        self.streams: list[Stream] = []
        self.calls: dict[int, list[tuple[int, int]]] = {}
        for at, column in enumerate(design.columns, design.first_column):
            self.add_column(at, column)
        self.run()
        self.length = self.now + self.delay(DISPATCH)

    def delay(self, cycles: int) -> int:
        return round(cycles * self.change.latency)

    def buffers(self) -> Buffers:
        return Buffers(self.design.buffers + self.change.buffers)

    def stream(self, sender: Channel, receivers: list[Channel], size: int) -> Stream:
        running = math.ceil(size * self.change.traffic / PORT_BYTES_PER_CYCLE)
        self.streams.append(Stream(sender, receivers, running))
        return self.streams[-1]

    def add_column(self, at: int, column: Column) -> None:
        design = self.design
        inputs, first_reads = [], []
        for number, each in enumerate(column.inputs):
            shim, memtile, core = (Channel(module, at, number)
                                   for module in ("shim", "memtile", "core"))
            inputs.append(self.buffers())
            fetched = self.buffers() if design.has_memtile else inputs[-1]
            stream = self.stream(shim, [memtile if design.has_memtile else core], each.size)
            self.wake(self.read(stream, each, fetched), self.delay(DISPATCH) * (number + 1))
            if design.has_memtile:
                stream = self.stream(memtile, [core], each.size)
                self.wake(self.forward(stream, fetched, inputs[-1], design.calls, each.reuse))
            first_reads.append(Release(fetched.full, (design.calls_per_result - 1) // each.reuse))

        results, sender = self.buffers(), Channel("core", at, 0)
        self.wake(self.compute(at, column, inputs, results))
        if design.has_memtile:
            # Each row has a channel of the memory tile, which joins their results.
            rows = [Channel("memtile", at, 2 + row) for row in range(design.rows)]
            stream, joined = self.stream(sender, rows, column.result_size), self.buffers()
            self.wake(self.forward(stream, results, joined, self.results, 1))
            results, sender = joined, Channel("memtile", at, 2)
        stream = self.stream(sender, [Channel("shim", at, column.write_channel)],
                             column.result_size * design.rows)
        self.wake(self.write(stream, results, first_reads if design.late_output else []))

    def move(self, stream: Stream, asked: int, ready: int, room: int) -> Process:
        # A receiver pauses for one cycle between descriptors.
        start = self.now + 1
        yield start
        uses_ddr = "shim" in (stream.sender.module, stream.receivers[0].module)
        yield Ddr(stream.running) if uses_ddr else start + stream.running
        stream.transfers.append(Transfer(asked, ready, room, start, self.now))

    def next_task(self, stream: Stream, overlap: int) -> int:
        """Returns when a shim channel takes up its next task."""
        if not stream.tasks:
            return self.now
        start, end = stream.tasks[-1]
        return max(start + self.delay(DISPATCH), end + self.delay(self.design.task_gap or -overlap))

    def read(self, stream: Stream, source: Input, sink: Buffers) -> Process:
        blocks = range(self.design.calls // source.reuse)
        for first in blocks[::source.blocks_per_task]:
            start = self.next_task(stream, self.design.read_overlap)
            ready = start + self.delay(self.design.read_latency)
            yield ready
            for block in blocks[first:first + source.blocks_per_task]:
                yield Release(sink.free, block)
                yield from self.move(stream, start, ready, sink.free.times[block])
                self.release(sink.full)
            stream.tasks.append((start, self.now))

    def forward(self, stream: Stream, source: Buffers, sink: Buffers, blocks: int,
                reuse: int) -> Process:
        for block in range(blocks):
            yield Release(source.full, block // reuse)
            yield Release(sink.free, block)
            yield from self.move(stream, 0, source.full.times[block // reuse],
                                 sink.free.times[block])
            self.release(sink.full)
            if (block + 1) % reuse == 0:
                self.release(source.free)

    def compute(self, at: int, column: Column, inputs: list[Buffers], results: Buffers) -> Process:
        self.calls[at] = []
        for call in range(self.design.calls):
            yield Release(results.free, call // self.design.calls_per_result)
            for each in inputs:
                yield Release(each.full, call)
            start = self.now
            yield start + round(column.kernel * self.change.compute)
            self.calls[at].append((start, self.now))
            for each in inputs:
                self.release(each.free)
            if (call + 1) % self.design.calls_per_result == 0:
                self.release(results.full)

    def write(self, stream: Stream, source: Buffers, queued_after: list[Release]) -> Process:
        if queued_after:
            yield from queued_after
            yield self.now + self.delay(DISPATCH)
        blocks = range(self.results)
        for first in blocks[::self.design.results_per_task]:
            start = self.next_task(stream, 0)
            yield start
            for block in blocks[first:first + self.design.results_per_task]:
                yield Release(source.full, block)
                yield from self.move(stream, 0, source.full.times[block], start)
                self.release(source.free)
            yield self.now + self.delay(self.design.write_latency)
            stream.tasks.append((start, self.now))
