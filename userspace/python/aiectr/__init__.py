# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Measures a design on AMD's AI Engine, and says what limits it.

    with aiectr.measure(design="build") as m:
        run_and_wait()
    print(m.report)

All the analysis is libaiectr's, which must be installed.
"""

from ._library import Error
from ._measure import Measurement, copy, end_warmup, measure, region, sleep
from ._report import Finding, Function, Report, Scope, load

__version__ = "0.2.0"
__all__ = [
    "Error", "Finding", "Function", "Measurement", "Report", "Scope",
    "copy", "end_warmup", "load", "measure", "region", "sleep",
]
