#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --kernel 6.12 --board ve2 --workload tests/vm/busy.json
# A sweep over an application's own option, with its runs counted by the interposer.
. ./board.sh

test_the_shorter_command_wins() {
	load
	exits 0 aiectr sweep --start-pc 0x337e --stop-pc 0x33a0 --param length=60ms,20ms --repeat 2 \
		--format json -- aie-app --runs 6 --length '{length}'
	json '.modelled and .figure == "time_per_run"' \
		'[.combinations[] | .parameters.length, .repeats] == ["20ms", 2, "60ms", 2]' \
		'.combinations[0].mean | near(0.02; 0.01)' '.combinations[1].mean | near(0.06; 0.01)'
}

run_tests
