# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Usage: measure.py DEVICE

Measures from Python, and prints the report.
"""
import sys

import aiectr

with aiectr.measure(device=sys.argv[1]) as m:
    aiectr.sleep(0.1)  # On a board, run your design here.
print(m.report)
