#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Runs in the guest, for bench-overhead.sh.
set -e
insmod aiectr.ko
trap 'rmmod aiectr' EXIT
sim=/sys/devices/aiectr_sim
echo 1000 >$sim/access_ns
app='aie-app --columns 36 --runs 2000 --length 5ms --time'

accesses() {
	echo $(($(cat $sim/reads) + $(cat $sim/writes)))
}

# With the cores' programs, their PCs are sampled too.
mkdir -p build
echo 'main: op*3300' | make-core elf >core.elf
for column in $(seq 0 35); do
	for row in 3 4 5 6; do
		cp core.elf "build/core_${column}_$row.elf"
	done
done

alone=$($app)
before=$(accesses)
# shellcheck disable=SC2086 # a command with its options
watched=$(aiectr run --design build --start-pc 0x337e --stop-pc 0x33a0 --format json -o report -- $app)
awk "BEGIN { printf \"144 busy cores, at 1 us for each register (modelled):\n\" \
	\"  A 5 ms command takes %.3f ms alone, %.3f ms under aiectr: %+.2f%% (target: at most 0.5%%)\n\" \
	\"  The bus is held for %.1f%% of the run, with its set-up (target: at most 5%%)\n\", \
	$alone / 1e6, $watched / 1e6, 100 * ($watched / $alone - 1), \
	100 * $(($(accesses) - before)) * 1000 / $(jq .duration_ns report) }"
echo "  The time by function rests on $(jq '[.functions[].samples] | add' report) samples"
