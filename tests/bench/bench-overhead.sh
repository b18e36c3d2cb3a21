#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What aiectr costs an application on the emulated ve2, in virtual time, so the host does not matter.
cd "$TOP" || exit
tests/vm/run --board ve2 --icount --workload tests/vm/busy.json --timeout 900 tests/bench/overhead.sh
