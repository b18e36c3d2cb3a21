# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""A report of the library's, as plain Python values."""

import ctypes
import dataclasses
import html
import itertools
import json
import math
import pathlib
import weakref
from functools import cached_property
from typing import Any, Iterator, NoReturn, Optional

from ._library import (FORMATS, SCOPE_KINDS, FigureInfo, FindingInfo, FunctionInfo, Path,
                       RenderOptions, Sized, check, created, decode, encode, libc, library)

_SUFFIXES = {".txt": "text", ".json": "json", ".csv": "csv", ".md": "markdown", ".html": "html",
             ".prom": "prometheus", ".folded": "folded"}


@dataclasses.dataclass(frozen=True)
class Finding:
    """Something that could be faster. gain is the predicted speed-up, if anything bounds it."""

    id: str
    title: str
    symptom: str
    impact: str
    remedy: str
    rule: str
    gain: Optional[float]


@dataclasses.dataclass(frozen=True)
class Function:
    """The time in one function of the cores' programs, as shares of the working time."""

    name: str
    tiles: str
    share: Optional[float]
    share_error: Optional[float]
    stalled_share: Optional[float]
    samples: int


@dataclasses.dataclass(frozen=True)
class Scope:
    """A region, a copy site, a layer or a tile. units has the unit of each figure."""

    name: str
    verdict: Optional[str]
    figures: dict[str, Optional[float]]
    units: dict[str, str] = dataclasses.field(repr=False)
    findings: list[Finding]


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return decode(value)
    return None if isinstance(value, float) and math.isnan(value) else value


def _each(info: Sized, getter: Any, *owner: object) -> Iterator[dict[str, Any]]:
    """The members of info, each time that getter has filled it."""
    for index in itertools.count():
        if getter(*owner, index, info):
            return
        yield {field[0]: _plain(getattr(info, field[0])) for field in info._fields_}


def _verdict(number: int) -> Optional[str]:
    return decode(library().aiectr_verdict_name(number)) if number else None


def _scope(scope: int) -> Scope:
    c = library()
    figures = list(_each(FigureInfo(), c.aiectr_scope_figure, scope))
    return Scope(
        name=_plain(c.aiectr_scope_name(scope)),
        verdict=_verdict(c.aiectr_scope_verdict(scope)),
        figures={figure["name"]: figure["value"] for figure in figures},
        units={figure["name"]: figure["unit"] for figure in figures},
        findings=[Finding(**one) for one in _each(FindingInfo(), c.aiectr_scope_finding, scope)])


class Report:
    """The result of measure() or load(). What is unknown is None, and shares are fractions.

    verdict    "compute-bound", "memory-bound", "balanced", "latency-bound" or "no-data"
    figures    those of the whole run, by name; units has their units
    findings   the largest gain first
    functions  the largest share first; empty without the cores' programs
    """

    def __init__(self, handle: int, estimate: object = None) -> None:
        c = library()
        self._handle = handle
        # The library's report points to the estimate.
        self._estimate = estimate
        weakref.finalize(self, c.aiectr_report_free, handle)
        run = _scope(c.aiectr_report_scope(handle, SCOPE_KINDS.index("run"), 0))
        self.verdict = _verdict(c.aiectr_report_verdict(handle))
        self.figures, self.units, self.findings = run.figures, run.units, run.findings
        self.functions = [Function(**one) for one
                          in _each(FunctionInfo(), c.aiectr_report_function, handle, None)]
        warnings = (c.aiectr_report_warning(handle, index) for index in itertools.count())
        self.warnings = [decode(text) for text in itertools.takewhile(bool, warnings)]

    def _scopes(self, kind: str) -> dict[str, Scope]:
        c = library()
        scopes = (c.aiectr_report_scope(self._handle, SCOPE_KINDS.index(kind), index)
                  for index in itertools.count())
        return {decode(c.aiectr_scope_id(scope)): _scope(scope)
                for scope in itertools.takewhile(bool, scopes)}

    @cached_property
    def regions(self) -> dict[str, Scope]:
        """By ID, such as "conv" or "conv.layer1"; the longest total time first."""
        return self._scopes("region")

    @cached_property
    def copies(self) -> dict[str, Scope]:
        return self._scopes("copy")

    @cached_property
    def layers(self) -> dict[str, Scope]:
        return self._scopes("layer")

    @cached_property
    def cores(self) -> dict[str, Scope]:
        """By tile, such as "0_1"."""
        return self._scopes("core")

    @cached_property
    def memtiles(self) -> dict[str, Scope]:
        return self._scopes("memtile")

    @cached_property
    def shims(self) -> dict[str, Scope]:
        return self._scopes("shim")

    @cached_property
    def modelled(self) -> bool:
        """True if the figures come from a model, and not from silicon."""
        return bool(self.to_dict()["modelled"])

    @cached_property
    def what_if(self) -> dict[str, float]:
        """The predicted speed-up of each change, such as "less_traffic"; the best first."""
        return {row["change"]: row["speedup"] for row in self.to_dict()["what_if"]}

    def figure(self, name: str) -> Optional[float]:
        """Any number by the name that 'aiectr check' knows, such as "tiles.0_1.compute_share"."""
        value: float = library().aiectr_report_figure(self._handle, encode(name))
        return None if math.isnan(value) else value

    def format(self, format: str = "text", *, detail: bool = False) -> str:
        """The report as the command's --format and --detail give it."""
        if format not in FORMATS:
            raise ValueError(f"{format!r} is no format; expected one of {', '.join(FORMATS)}")
        text, size = ctypes.c_void_p(), ctypes.c_size_t()
        stream = libc.open_memstream(ctypes.byref(text), ctypes.byref(size))
        if not stream:
            raise MemoryError
        try:
            check(library().aiectr_report_render(self._handle, FORMATS.index(format) + 1,
                                                 RenderOptions(detail=detail), stream))
            return decode(ctypes.string_at(text, size.value))
        finally:
            libc.fclose(stream)
            libc.free(text)

    def save(self, path: Path, format: Optional[str] = None) -> None:
        """Writes the report to a file, by default in the format that its suffix names."""
        file = pathlib.Path(path)
        format = format or _SUFFIXES.get(file.suffix.lower())
        if not format:
            raise ValueError(f"{file}: expected a format, or one of {', '.join(_SUFFIXES)}; "
                             "for a recording, give measure() a record")
        file.write_text(self.format(format), encoding="utf-8")

    def to_dict(self) -> dict[str, Any]:
        """All that the JSON report has."""
        return dict(json.loads(self.format("json")))

    def __str__(self) -> str:
        return self.format().rstrip("\n")

    def __repr__(self) -> str:
        return f"<aiectr.Report: {self.verdict}{', modelled' if self.modelled else ''}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Report cannot be pickled or copied; use to_dict(), or a recording")

    def _repr_html_(self) -> str:
        # The frame keeps the page's style from the notebook, and the notebook's from the page.
        page = self.format("html")
        return ('<iframe title="aiectr report" '
                'style="width:100%;height:48em;border:0;resize:vertical" '
                f'srcdoc="{html.escape(page)}"></iframe>')


def load(path: Path) -> Report:
    """Analyses a recording."""
    return Report(created(library().aiectr_report_load(encode(path), None)))
