# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Measures this process, through the library's attachment for regions.

The library's thread takes the readings, since a Python thread would wait for the interpreter's
lock. It also finds the process's partition, and arms the counters again after a reset.
"""

import contextlib
import ctypes
import os
import threading
import time
import weakref
from typing import Iterator, Optional

from ._library import (DesignOptions, Error, EstimateOptions, Path, RegionsOptions, RunOptions,
                       check, created, decode, encode, libc, library, unsigned)
from ._report import Report

_lock = threading.RLock()
_current: Optional["Measurement"] = None


def _forget() -> None:
    global _lock, _current
    _lock, _current = threading.RLock(), None


# The attachment stays the parent's.
os.register_at_fork(after_in_child=_forget)


class _Estimate:
    """The design's static estimate, which lasts as long as a report refers to it."""

    def __init__(self) -> None:
        self.pointer = ctypes.c_void_p()
        weakref.finalize(self, library().aiectr_estimate_free, self.pointer)


class Measurement:
    """What measure() gives. design_summary says what was found in the design's folder."""

    def __init__(self, device: int, plan: int, run: RunOptions, record: Optional[Path]) -> None:
        self.design_summary: Optional[str] = None
        self._device, self._plan, self._run = device, plan, run
        self._record = None if record is None else os.path.abspath(record)
        self._is_model: bool = library().aiectr_device_is_model(device)
        self._pid = os.getpid()
        self._estimate = _Estimate()
        self._recorder: Optional[int] = None
        self._attached = self._has_regions = False
        self._report: Optional[Report] = None

    @property
    def report(self) -> Report:
        if self._report is None:
            raise Error("there is no report until the measured block has ended")
        return self._report

    def _use_design(self, path: Optional[Path], additions: EstimateOptions) -> None:
        c, estimate = library(), self._estimate.pointer
        if path is not None:
            options = DesignOptions(path=encode(path), estimate=ctypes.pointer(additions))
            line = created(c.aiectr_plan_use_design(self._plan, self._device, options, estimate))
            self.design_summary = decode(ctypes.string_at(line))
            libc.free(line)
        if additions.macs and not estimate:
            estimate.value = created(c.aiectr_estimate_load_with(None, additions))

    def _options(self) -> RunOptions:
        if self._record and not self._recorder:
            self._recorder = created(library().aiectr_recorder_open(encode(self._record)))
        self._run.estimate, self._run.recorder = self._estimate.pointer, self._recorder
        return self._run

    def _conclude(self, handle: Optional[int]) -> None:
        recorder, self._recorder = self._recorder, None
        try:
            self._report = Report(handle, self._estimate) if handle else None
        finally:
            check(library().aiectr_recorder_close(recorder, handle))

    def _attach(self) -> None:
        options = RegionsOptions(run=ctypes.pointer(self._options()),
                                 take_turns=not self._has_regions)
        check(library().aiectr_regions_attach(self._device, self._plan, options))
        self._attached = True

    def _detach(self) -> None:
        attached, self._attached = self._attached, False
        self._conclude(library().aiectr_regions_detach() if attached else None)

    def _begin_regions(self) -> None:
        """A whole run needs counters that take turns, and regions need counters that do not."""
        if self._has_regions:
            return
        if self._attached:
            self._detach()
            if self.report.verdict != "no-data":
                library().aiectr_plan_add_warning(
                    self._plan, b"the work before the first region is left out; "
                                b"give it a region of its own to have it measured")
            self._report = None
        self._has_regions = True
        self._attach()

    def _play_one_pass(self) -> None:
        c = library()
        run = created(c.aiectr_run_start(self._device, self._plan, self._options()))
        try:
            while c.aiectr_run_sample(run) > 0:
                pass
        finally:
            self._conclude(c.aiectr_run_finish(run))


@contextlib.contextmanager
def measure(design: Optional[Path] = None, *, device: Optional[str] = None,
            metric: Optional[str] = None, events: Optional[str] = None,
            tiles: Optional[str] = None, interval: float = 0, runs: int = 0,
            macs: int = 0, dtype: Optional[str] = None,
            record: Optional[Path] = None) -> Iterator[Measurement]:
    """Measures the array while the block runs. Afterwards the result is in .report.

    design    the build folder, or the xclbin in it, for the PCs, the functions and the traffic
    device    by default the one that is present. "model:FILE" plays its workload once; or, if the
              block calls sleep(), for that long
    metric    a comma list of sets; see 'aiectr list metrics'
    events    a comma list of events to count too; see 'aiectr list events'
    tiles     the cores, such as "0_0:3_1"; by default all
    interval  the length of a sample, in seconds; by default 0.01
    runs      how many runs of the design the block holds; by default the driver's count
    macs      the multiply-accumulates of one run, for a roofline
    dtype     the element types, such as "int8" or "int8,arg2=int32"
    record    a file for every sample, which load() and 'aiectr report' open
    """
    global _current
    c = library()
    with contextlib.ExitStack() as cleanup:
        with _lock:
            if _current:
                raise Error("this process is being measured already")
            opened = created(c.aiectr_device_open(encode(device)))
            cleanup.callback(c.aiectr_device_close, opened)
            plan = created(c.aiectr_plan_new())
            cleanup.callback(c.aiectr_plan_free, plan)
            for setter, text in ((c.aiectr_plan_set_metric, metric),
                                 (c.aiectr_plan_add_events, events),
                                 (c.aiectr_plan_set_tiles, tiles)):
                if text is not None:
                    check(setter(plan, encode(text)))

            run = RunOptions(interval_ns=unsigned("interval", round(interval * 1e9)),
                             runs=unsigned("runs", runs))
            measurement = Measurement(opened, plan, run, record)
            measurement._use_design(
                design, EstimateOptions(macs=unsigned("macs", macs), dtypes=encode(dtype)))
            if metric is None and c.aiectr_plan_needs_pcs(plan):
                check(c.aiectr_plan_add_metric(plan, b"compute_io_stalls", None))
            cleanup.callback(_end, measurement)
            # On a model no time passes before the first sleep.
            if not measurement._is_model:
                measurement._attach()
            _current = measurement
        yield measurement
        with _lock:
            if _current is measurement and measurement._is_model and not measurement._attached:
                measurement._play_one_pass()


def _end(measurement: Measurement) -> None:
    global _current
    with _lock:
        if measurement._pid != os.getpid():
            return
        _current = None
        if measurement._attached or measurement._recorder:
            measurement._detach()


def _takes_regions() -> bool:
    with _lock:
        if _current:
            _current._begin_regions()
        return _current is not None


@contextlib.contextmanager
def _timed(opener: str, *arguments: object) -> Iterator[None]:
    call = getattr(library(), opener)(*arguments) if _takes_regions() else 0
    try:
        yield
    finally:
        if call:
            library().aiectr_regions_close(call)


@contextlib.contextmanager
def region(kernel: str, stage: Optional[str] = None, *, frame: int = 0,
           nbytes: int = 0) -> Iterator[None]:
    """Gives a block, or a function that it decorates, its own times and verdict.

    The block should start a kernel and wait for it. The measurement begins anew at its first
    region. Outside measure(), a region does nothing.
    """
    with _timed("aiectr_regions_open_region", encode(kernel), encode(stage),
                unsigned("frame", frame), unsigned("nbytes", nbytes)):
        yield


@contextlib.contextmanager
def copy(site: str, nbytes: int = 0) -> Iterator[None]:
    """Times a copy of data as a region is timed, but reads no counter."""
    with _timed("aiectr_regions_open_copy", encode(site), unsigned("nbytes", nbytes)):
        yield


def end_warmup() -> None:
    """Leaves out the regions that have begun so far. Only the first call counts."""
    if _takes_regions():
        library().aiectr_regions_end_warmup()


def sleep(seconds: float) -> None:
    """Stands in for a kernel on a model, where time passes in no other way. Elsewhere it sleeps."""
    with _lock:
        if _current and _current._is_model:
            if not _current._attached:
                _current._attach()
            check(library().aiectr_regions_sleep(unsigned("the time", round(seconds * 1e9))))
            return
    time.sleep(seconds)
