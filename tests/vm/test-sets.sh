#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2-mmio --kernel 6.12 --columns 0,4 --workload tests/vm/sets.json
# board: --icount --board vek280 --kernel 6.1 --columns 0,4 --workload tests/vm/sets.json
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/sets.json
# Sets, events and cross-checks through the module. The workload's comment has its figures.
. ./board.sh

insmod aiectr.ko
bus=$(cat $DEVICE/bus)

# The words whose upper halves control the highest counters, which are taken first.
if [ "$(cat $DEVICE/generation)" = aie2 ]; then
	MEMORY_CONTROL=0x311000 SHIM_CONTROL=0x31000 last_memory_counter=1
else
	MEMORY_CONTROL=0x31100c SHIM_CONTROL=0x31014 last_memory_counter=3
fi

# measure TILES OPTION...: for a second or so; on a stock board, of an application.
measure() {
	if [ "$bus" = mmio ]; then
		aiectr run --format json --duration 1s --tiles "$@"
	else
		aiectr run --format json --tiles "$@" -- aie-app --runs 10 --length 100ms --gap 20ms
	fi
}

window() {
	measure "$@" --start-pc 0x337e --stop-pc 0x33a0
}

# ratio SET LABEL LABEL VALUE TOLERANCE: idle time adds to neither count.
ratio() {
	json ".sets.$1.array.counts | .$2.value / .$3.value | near($4; $5)"
}

test_the_shims_give_the_load() {
	load
	exits 0 window 0_0
	judged memory-bound 0.2 0.03
	json '.memory_load_from == "measured" and (.memory_load | near(0.6; 0.06))' \
		'.shims.busiest_channel == "read channel 0 of column 1"' \
		'.shims.lower_bound == false' '.stall_share | near(0.2; 0.03)'
}

test_a_kernel_that_waits_inside_its_window() {
	load
	exits 0 window 1_0
	judged memory-bound 0.3 0.04
	json '.waits_inside_window and (.window_share | near(0.96; 0.04))'
	exits 0 window 1_0 --minimal
	judged compute-bound 0.96 0.04
}

test_the_speed_of_light() {
	load
	exits 0 measure 0_0,1_0 --metric speed_of_light
	json '.sets.speed_of_light.tiles | map(select(.kind == "core")) |
		(.[0].counts | .instr_vector.value / .memory_stall.value | near(150 / 98; 0.1)) and
		(.[1].counts | .stream_stall.value / (.active.value - .waits.value) | near(2.2; 0.2))' \
		'.sets.speed_of_light.array.figures.ddr_write_bandwidth.value == 0'
}

test_rotation_beside_a_window() {
	load
	exits 0 window 0_0 --metric compute_io_bound,stalls,execution
	judged memory-bound 0.2 0.03
	json '.sets.execution.array.counts.instr_vector | .rotated and .coverage < 0.8' \
		'.sets.execution.array.figures.vector_share.value / (1 - .idle_share) | near(0.12; 0.015)'
}

test_a_set_without_a_verdict() {
	load
	exits 0 measure 1_0 --metric stalls --event shim.port_running:port=mm2s0
	json '.verdict == null' '.events[].array.value / .sets.stalls.array.counts.stream_stall.value |
		near(750 / 825; 0.05)'
}

test_a_dry_run_touches_nothing() {
	load
	before="$(cat $SIM/reads) $(cat $SIM/writes)"
	exits 0 window 0_0 --metric compute_io_bound,stalls,execution --dry-run
	json '.turns > 1'
	exits 0 arm --dry-run
	equal "$(cat $SIM/reads) $(cat $SIM/writes) $(cat $DEVICE/state)" "$before idle"
}

a_leftover_is_gone_round() {
	load
	poke $MEMORY_CONTROL 0x01010000
	poke $SHIM_CONTROL 0x01010000
	exits 0 window 0_0 --force
	json '.stall_share | near(0.2; 0.01)' '.memory_load | near(0.6; 0.02)'
	equal "$(peek $MEMORY_CONTROL) $(peek $SHIM_CONTROL)" '0x01010000 0x01010000'
	exits 0 window 0_0 --event core.instr_vector
	json '.events[].array | .value > 0 and .coverage > 0.9'
	equal "$(peek $MEMORY_CONTROL)" 0x01010000
}

an_arming_shows_its_sets_and_is_named_when_in_the_way() {
	load
	arm --tiles 0_0 --event core.instr_vector,shim.port_running:port=mm2s0
	equal "$(cat $TILE/counter2_label "$DEVICE/memory/0_0/counter${last_memory_counter}_label" | xargs)" \
		'compute_cycles instr_vector'
	exits 1 measure 0_0 --metric heat_map --event core.pc_0 --start-pc 0x337e --stop-pc 0x33a0
	says err 'of tile 0_0' 'aiectr disarm'
	exits 0 measure 0_0 --metric stalls
	ratio stalls memory_stall lock_stall 0.098 0.01
	aiectr disarm
}

a_slow_bus_is_reported_and_spared() {
	load
	echo 20000 >$SIM/access_ns
	before=$(($(cat $SIM/reads) + $(cat $SIM/writes)))
	began=$(cut -d' ' -f1 /proc/uptime)
	exits 0 window 0_0 --metric compute_io_bound,stalls,execution --interval 50us --duration 3s
	accesses=$(($(cat $SIM/reads) + $(cat $SIM/writes) - before))
	# The accesses include those of the set-up, and of the first readings, which go faster.
	json '.sustained_interval_ns >= 4 * 2 * 20000 and warns("interval was lengthened")' \
		'.dropped_samples > .samples' \
		"$accesses * 20e-6 / ($(cut -d' ' -f1 /proc/uptime) - $began) < 0.3"
}

# A second has 5000 readings, or as many as the emulator manages.
readings_come_in_batches() {
	load
	for seconds in 1 3; do
		exits 0 perf stat -x, -e raw_syscalls:sys_enter -o calls$seconds aiectr run \
			--start-pc 0x337e --stop-pc 0x33a0 --interval 200us --duration ${seconds}s
	done
	near "$(grep raw_ calls3 | cut -d, -f1) - $(grep raw_ calls1 | cut -d, -f1)" 50 50
}

attached_to_what_is_running() {
	load
	start_app 0 --length 100ms
	exits 0 pc_window --tiles 1_0 --duration 1s
	judged memory-bound 0.3 0.04
	json '.waits_inside_window and (.memory_load | near(0.6; 0.06))'
}

run_tests
run_test a_slow_bus_is_reported_and_spared
if [ "$bus" = mmio ]; then
	# The debug kernel has no tracepoints.
	! mount -t tracefs none /sys/kernel/tracing 2>/dev/null || run_test readings_come_in_batches
	# Two counters leave no room beside a leftover.
	[ $last_memory_counter = 1 ] || run_test a_leftover_is_gone_round
	run_test an_arming_shows_its_sets_and_is_named_when_in_the_way
else
	run_test attached_to_what_is_running
fi
