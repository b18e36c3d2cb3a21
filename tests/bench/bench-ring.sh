#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What sampling 144 tiles of 2 counters costs. docs/performance.md has the method.
set -e
cd "$TOP"

sed 's/"steps"/"tiles": "all", &/; s/"tiles": "0_0",//' tests/vm/busy.json >"$BUILT/all-busy.json"
for us in 50 200; do
	reads=$("$BUILT/tests/bus-reads" "$BUILT/all-busy.json" $us)
	echo "Bus reads for each counter and sample, every $us us (modelled): $reads;" \
		"the baseline makes 2 (target: at most 1.15)"
done

tests/vm/run --board ve2-ram --icount --timeout 1800 tests/bench/ring.sh
tests/vm/run --board ve2-mmio tests/bench/idle.sh
