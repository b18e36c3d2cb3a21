#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/busy.json
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/busy.json
# Runlists take a sequence number for each run on VE2, and one in all on PCI. The share is 1125 / 1250.
. ./board.sh

# counts MEASURED WARM_UP OPTION...
counts() {
	measured=$1 warm_up=$2
	shift 2
	exits 0 pc_window -- aie-app "$@"
	json ".runs == $measured and .commands == $measured and .warmup_commands == $warm_up"
	# Our readings delay a poller in the guest, whose CPUs take turns, and that counts as waiting.
	case $* in
	*poll*) judged compute-bound 0.9 0.04 ;;
	*) judged compute-bound 0.9 0.02 ;;
	esac
}

# A gap of 0.5 ms is idle time only if the end of the list before it was seen.
each_lists_end_is_seen() {
	counts 597 3 --runs 600 --list 3 --length 1ms --gap 500us
	json '.figures.working_time.value | near(0.597; 0.01)'
}

polled_commands_are_known_to_have_ended() {
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 8}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	counts 36 4 --runs 40 --list 4 --length 2ms --wait poll
	json 'warns("never waited for") | not'
}

if [ -e /dev/aie0 ]; then
	load
else
	run_test polled_commands_are_known_to_have_ended
	run_test counts 19 1 --runs 20 --length 10ms --wait poll
fi
run_test each_lists_end_is_seen
run_test counts 392 8 --runs 400 --list 8 --length 1ms
# XRT splits these in two, and the first part is still in flight when the second is submitted.
run_test counts 90 0 --runs 90 --list 30 --length 1ms
run_test counts 100 0 --runs 100 --list 2 --depth 25 --length 10ms
