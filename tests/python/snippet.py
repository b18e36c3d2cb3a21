# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Runs a Python snippet of the manual with what it may take for granted."""

import functools
import runpy
import sys

import aiectr

aiectr.measure = functools.partial(aiectr.measure, device="model:workload.json")
runpy.run_path(sys.argv[1], run_name="__main__", init_globals={
    "frames": [0, 1, 2],
    "report": aiectr.load("app.rec"),
    "run_and_wait": lambda *arguments, **options: aiectr.sleep(0.001),
    "upload": lambda *arguments, **options: aiectr.sleep(0.0001),
})
