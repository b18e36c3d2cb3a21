# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The part of aiectr.h that this package uses, for ctypes."""

import ctypes
import functools
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from typing import Any, Optional, Union

Path = Union[str, "os.PathLike[str]"]

# In the order of their enumerations. Formats count from 1.
FORMATS = ("text", "json", "csv", "markdown", "html", "trace", "prometheus", "folded")
SCOPE_KINDS = ("run", "region", "copy", "layer", "core", "memtile", "shim")


class Error(Exception):
    """libaiectr is missing, or has failed. The message has the cause."""


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Sized(ctypes.Structure):
    _fields_ = [("size", c_size_t)]

    def __init__(self, **members: object) -> None:
        super().__init__(size=ctypes.sizeof(self), **members)


class EstimateOptions(Sized):
    _fields_ = (_fields(c_uint64, "macs") + _fields(c_char_p, "dtypes aie_config")
                + _fields(c_double, "ddr_gb_per_s cheap_intensity")
                + _fields(c_uint64, "dma_table") + _fields(c_char_p, "sequence"))


class DesignOptions(Sized):
    _fields_ = (_fields(c_char_p, "path opened") + _fields(POINTER(EstimateOptions), "estimate")
                + _fields(c_char_p, "control_code"))


class RunOptions(Sized):
    _fields_ = (_fields(c_uint64, "interval_ns duration_ns wait_ns runs")
                + _fields(c_void_p, "estimate interposer")
                + _fields(c_uint64, "context commands_per_run warmup has_warmup")
                + _fields(c_double, "ddr_gb_per_s") + _fields(c_void_p, "recorder command power")
                + _fields(c_uint64, "background"))


class RegionsOptions(Sized):
    _fields_ = (_fields(c_uint64, "capacity") + _fields(POINTER(RunOptions), "run")
                + _fields(c_uint64, "allow_no_device take_turns"))


class RenderOptions(Sized):
    _fields_ = _fields(c_size_t, "warnings_shown") + _fields(ctypes.c_uint, "detail color")


class FigureInfo(Sized):
    _fields_ = (_fields(c_char_p, "name unit meaning better") + _fields(c_double, "value coverage")
                + _fields(c_uint64, "intervals") + _fields(c_double, "min max mean stddev"))


class FindingInfo(Sized):
    _fields_ = _fields(c_char_p, "id title symptom impact remedy rule") + _fields(c_double, "gain")


class FunctionInfo(Sized):
    _fields_ = (_fields(c_char_p, "name tiles")
                + _fields(c_double, "share share_error stalled_share")
                + _fields(c_uint64, "samples"))


# The type of the result, and then those of the arguments.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "error_message": (c_char_p,),
    "verdict_name": (c_char_p, c_int),
    "device_open": (c_void_p, c_char_p),
    "device_close": (None, c_void_p),
    "device_is_model": (c_bool, c_void_p),
    "plan_new": (c_void_p,),
    "plan_free": (None, c_void_p),
    "plan_set_metric": (c_int, c_void_p, c_char_p),
    "plan_add_metric": (c_int, c_void_p, c_char_p, c_char_p),
    "plan_add_events": (c_int, c_void_p, c_char_p),
    "plan_set_tiles": (c_int, c_void_p, c_char_p),
    "plan_needs_pcs": (c_bool, c_void_p),
    "plan_add_warning": (None, c_void_p, c_char_p),
    "plan_use_design": (c_void_p, c_void_p, c_void_p, POINTER(DesignOptions), POINTER(c_void_p)),
    "estimate_load_with": (c_void_p, c_char_p, POINTER(EstimateOptions)),
    "estimate_free": (None, c_void_p),
    "recorder_open": (c_void_p, c_char_p),
    "recorder_close": (c_int, c_void_p, c_void_p),
    "run_start": (c_void_p, c_void_p, c_void_p, POINTER(RunOptions)),
    "run_sample": (c_int, c_void_p),
    "run_finish": (c_void_p, c_void_p),
    "regions_attach": (c_int, c_void_p, c_void_p, POINTER(RegionsOptions)),
    "regions_detach": (c_void_p,),
    "regions_end_warmup": (None,),
    "regions_sleep": (c_int, c_uint64),
    "regions_open_region": (c_uint64, c_char_p, c_char_p, c_uint64, c_uint64),
    "regions_open_copy": (c_uint64, c_char_p, c_uint64),
    "regions_close": (None, c_uint64),
    "report_load": (c_void_p, c_char_p, c_void_p),
    "report_free": (None, c_void_p),
    "report_verdict": (c_int, c_void_p),
    "report_figure": (c_double, c_void_p, c_char_p),
    "report_warning": (c_char_p, c_void_p, c_size_t),
    "report_render": (c_int, c_void_p, c_int, POINTER(RenderOptions), c_void_p),
    "report_function": (c_int, c_void_p, c_char_p, c_size_t, POINTER(FunctionInfo)),
    "report_scope": (c_void_p, c_void_p, c_int, c_size_t),
    "scope_id": (c_char_p, c_void_p),
    "scope_name": (c_char_p, c_void_p),
    "scope_verdict": (c_int, c_void_p),
    "scope_figure": (c_int, c_void_p, c_size_t, POINTER(FigureInfo)),
    "scope_finding": (c_int, c_void_p, c_size_t, POINTER(FindingInfo)),
}

libc = ctypes.CDLL(None)
libc.open_memstream.restype = c_void_p
libc.fclose.argtypes = libc.free.argtypes = [c_void_p]


@functools.cache
def library() -> ctypes.CDLL:
    """Loads the library at its first use, so that marked code also runs where it is missing."""
    name = os.environ.get("AIECTR_LIBRARY") or "libaiectr.so.0"
    try:
        loaded = ctypes.CDLL(name)
        for function, types in PROTOTYPES.items():
            bound = getattr(loaded, "aiectr_" + function)
            bound.restype, bound.argtypes = types[0], types[1:]
    except (OSError, AttributeError) as cause:
        raise Error(f"libaiectr 0.2 or later is needed: {cause}. Install it with 'make install' or "
                    "the package libaiectr0, or set AIECTR_LIBRARY to its path") from None
    return loaded


def failure() -> Error:
    return Error(decode(library().aiectr_error_message()))


def check(status: int) -> None:
    if status < 0:
        raise failure()


def created(pointer: Optional[int]) -> int:
    if not pointer:
        raise failure()
    return pointer


def encode(text: Optional[Path]) -> Optional[bytes]:
    encoded = None if text is None else os.fsencode(text)
    if encoded and b"\0" in encoded:
        raise ValueError(f"{text!r} holds a null character")
    return encoded


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def unsigned(name: str, number: int) -> int:
    """ctypes would wrap a number that is out of range."""
    if not 0 <= number < 1 << 64:
        raise ValueError(f"{name} is negative or too large")
    return number
