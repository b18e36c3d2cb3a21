#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2-mmio --kernel 6.12 --columns 0,4 --workload tests/vm/sets.json
# board: --icount --board vek280 --kernel 6.1 --columns 0,4 --workload tests/vm/sets.json
# XRT hands out counters, port slots and channels from the lowest, and never looks at the registers.
# These tests write what it would, while aiectr counts. The workload's comment has its figures.
. ./board.sh

# The shim of column 1.
SHIM_SLOTS=0x203ff00
SHIM_CONTROL=0x2031000
SHIM_COUNTER0=0x2031020
MM2S0_PORT=5
MM2S1_PORT=9
# The core of tile 0_0, and its memory module.
CORE_CHANNEL3=0x33401c
MEMORY_CONTROL=0x311000
MEMORY_COUNTER0=0x311020
INSTR_VECTOR=37
BROADCAST_3=110

load
port_running_0=134
[ "$(cat $DEVICE/generation)" = aie2ps ] || port_running_0=78

# set_bits ADDRESS MASK VALUE
set_bits() {
	poke "$1" $((($(peek "$1") & ~$2) | $3))
}

# What xrt::aie::profiling writes for io_stream_running_event_count.
count_port_as_xrt() {
	set_bits $SHIM_SLOTS 0xff $MM2S0_PORT
	set_bits $SHIM_CONTROL 0xffff $((port_running_0 * 0x101))
}

# An event for each of a shim's counters but one.
idle_events() {
	for counter in "$DEVICE"/shim/1_0/counter[1-5]; do
		echo "shim.port_idle_${counter##*counter}:port=mm2s1"
	done | xargs | tr ' ' ,
}

# rises COUNTER: by at least a tenth of the cycles in 0.1 s.
rises() {
	before=$(peek "$1")
	sleep 0.1
	[ $((($(peek "$1") - before) & 0xffffffff)) -ge 12500000 ] || fail "$1 stands still"
}

# start_run OPTION...: returns when all of its counters are set up.
start_run() {
	mkfifo go
	pc_window --tiles 0_0 "$@" -- sh -c 'touch ready; cat go' >out 2>err &
	run=$!
	trap '[ ! -p go ] || : >go; wait' EXIT
	eventually test -e ready
	sleep 0.2
}

end_run() {
	sleep 0.5
	: >go
	rm go
	wait "$run"
}

test_the_cross_check_leaves_xrt_its_shim_counter() {
	load
	start_run
	# Where XRT takes the turns' only counter, the load is that of the rounds before.
	sleep 1
	count_port_as_xrt
	rises $SHIM_COUNTER0
	end_run
	rises $SHIM_COUNTER0
	judged memory-bound 0.2 0.03
	json '.memory_load_from == "measured" and (.memory_load | near(0.6; 0.06))'
}

test_the_cross_check_gives_up_a_channel_before_it_takes_counter_0() {
	load
	start_run --tiles 1_0 --event "$(idle_events)"
	equal $(($(peek $SHIM_CONTROL) & 0xffff)) 0
	end_run
	json '.shims.lower_bound'
}

test_an_arming_leaves_xrt_its_shim_counter() {
	load
	arm --tiles 1_0 --event shim.port_running:port=mm2s1
	count_port_as_xrt
	sleep 0.3
	says $DEVICE/shim/1_0/snapshot state=armed lost=0
	aiectr disarm
	rises $SHIM_COUNTER0
}

test_perf_leaves_xrt_its_shim_counter() {
	load
	mkfifo go
	perf stat -a -e aiectr0/shim.port_running_7,col=1,port=$MM2S1_PORT/ sh -c 'touch ready; cat go' &
	run=$!
	eventually test -e ready
	count_port_as_xrt
	end_run
	rises $SHIM_COUNTER0
	dmesg >log
	never_says log 'a perf event has lost an interval'
}

# With every counter asked for, the last gets counter 0, and XRT writes the same control value.
test_a_counter_whose_slot_has_changed_is_left_alone() {
	load
	arm --tiles 1_0 --event "$(idle_events),shim.port_running_0:port=mm2s1"
	equal $(($(peek $SHIM_CONTROL) & 0xffff)) $((port_running_0 * 0x101))
	count_port_as_xrt
	aiectr disarm
	rises $SHIM_COUNTER0
	equal $(($(peek $SHIM_CONTROL) >> 16)) 0
}

test_xrt_may_take_channel_3() {
	load
	start_run --minimal --event core.lock_stall
	poke $CORE_CHANNEL3 $INSTR_VECTOR
	set_bits $MEMORY_CONTROL 0xffff $((BROADCAST_3 * 0x101))
	rises $MEMORY_COUNTER0
	end_run
	rises $MEMORY_COUNTER0
	judged memory-bound 0.2 0.03
	json '.lost_intervals == 0 and (warns("another program") | not)' \
		'.events[].array.value / .tiles[0].counters.total_cycles | near(0.8; 0.02)'
}

run_tests
