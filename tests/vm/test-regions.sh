#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2-mmio --kernel 6.1 --workload tests/vm/regions.json --columns 0,4
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/regions.json
# Regions on a board. In each microsecond of work, 375 cycles compute and a shim runs for 1000.
# shellcheck disable=SC2046 # the steps are words
. ./board.sh

# repeat COUNT STEP...
repeat() {
	count=$1
	shift
	for _ in $(seq "$count"); do echo "$@"; done
}

marks() {
	device=$1
	shift
	mark-regions device "$device" metric compute_io_bound 0_0 "$@"
}

regions_are_counted_beside_the_ring() {
	exits 0 marks /dev/aiectr0 record live.rec attach \
		$(repeat 10 begin 0 long s sleep 30000000 end 0 begin 0 short s end 0) drain drained detach live
	aiectr report live.rec --format json >replayed
	cat live drained replayed | gojq -s '.[0] + {others: [.[1:][].regions]}' >out
	json '.modelled and .verdict == "memory-bound"' '[.regions[].count] == [10, 10]' \
		'.regions[0] | .verdict == "memory-bound" and (.compute_share | near(0.3; 0.02))' \
		'.regions[0] | .counters.total_cycles / (.total_ns + .margin_ns) | near(1.25; 0.1)' \
		'.others == [.regions, .regions]'
}

a_reset_costs_only_its_own_call() {
	exits 0 marks /dev/aiectr0 attach begin 0 hit s sleep 5000000 poke $SIM/reset 1 sleep 5000000 end 0 \
		sleep 20000000 begin 0 spared s sleep 20000000 end 0 detach -
	json '.regions[] | select(.kernel == "hit") | .count == 1 and .counters.total_cycles == null' \
		'.regions[] | select(.kernel == "spared") | .counted_calls.total_cycles == 1'
}

# Another application has a partition too, and came first.
the_applications_own_partition_is_followed() {
	start_app 0
	exits 0 marks "$1" context 8 attach command 1000000 sleep 200000000 warmup \
		$(repeat 5 begin 0 kernel s command 30000000 end 0 begin 0 host s sleep 1000000 end 0) detach -
	json '.tiles[0].column == 8' \
		'.regions[0] | .verdict == "memory-bound" and .counters.compute_cycles == 5 * 30000 * 375' \
		'.regions[0].counters.channel_cycles == 5 * 30000 * 1000' \
		'.regions[1] | .verdict == "no-data" and .counters.compute_cycles == 0'
	stop "$app"
	eventually no_partition_is_held
}

counts_return_after_a_refused_access() {
	exits 0 marks accel:0 context 4 attach command 1000000 sleep 200000000 \
		poke $SIM/mishap 'errors 0 1' sleep 200000000 begin 0 kernel s command 30000000 end 0 detach -
	json '.lost_intervals <= 1 and .regions[0].counters.compute_cycles == 30000 * 375'
	equal "$(cat $SIM/mishap)" none
}

a_later_context_is_found() {
	exits 0 marks /dev/aiectr0 attach begin 0 early s sleep 1000000 end 0 context 4 command 300000000 \
		begin 0 kernel s command 30000000 end 0 detach -
	json '.regions[] | select(.kernel == "kernel") | .counters.compute_cycles == 30000 * 375' \
		'.regions[] | select(.kernel == "early") | .count == 1 and .verdict == "no-data" and .counters.compute_cycles == null'
	equal "$(cat $SIM/armed_at_teardown)" 0
}

load
if [ "$(cat $DEVICE/bus)" = mmio ]; then
	run_test regions_are_counted_beside_the_ring
	run_test a_reset_costs_only_its_own_call
else
	run_test a_later_context_is_found
	run_test the_applications_own_partition_is_followed /dev/aiectr0
	run_test the_applications_own_partition_is_followed accel:0
	run_test counts_return_after_a_refused_access
fi
