#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board npu1 --kernel 6.12 --workload tests/vm/tasks.json --xrt
# Phoenix, which is sampled. The workload's share is 1125 / 1250, and each run has five standard errors of room.
. ./board.sh

sampled() {
	aiectr run --format json "$@"
}

test_idle_gaps_stay_out_of_the_share() {
	exits 0 sampled --record run.aiectr -- aie-app --runs 200 --gap 10ms
	judged compute-bound 0.9 0.05
	json '.idle_share | near(0.5; 0.06)' '.sampled.standard_error < 0.012' '.warnings == []' '.shims == null'
	equal "$(cat $SIM/logged_errors) $(cat $SIM/writes)" '0 0'
	share=$(gojq .compute_share out)
	exits 0 aiectr report --format json run.aiectr
	json ".compute_share == $share"
}

test_short_commands() {
	exits 0 sampled -- aie-app --runs 4000 --length 100us
	json '.compute_share | near(0.9; 0.1)'
}

test_a_short_run_has_no_verdict() {
	exits 3 sampled -- aie-app --runs 3 --length 1ms
	json '.reason | contains("too few samples")'
}

# The legacy driver checks the size of the dump the other way round; early mainline ones lack GET_ARRAY.
other_driver() {
	echo "$2" >"$SIM/$1"
	exits 0 sampled -- aie-app --runs 40
	echo $((1 - $2)) >"$SIM/$1"
	json '.compute_share | near(0.9; 0.1)'
}

test_a_slow_query_is_made_seldom() {
	echo 2000 >$SIM/query_us
	echo 0 >$SIM/queries
	sampled -- aie-app --runs 50 --length 100ms >out || true
	echo 0 >$SIM/query_us
	json "$(cat $SIM/queries) * 2e6 / .duration_ns | near(0.035; 0.01)"
}

test_it_attaches_and_ends_with_the_application() {
	aie-app --runs 50 --gap 5ms &
	exits 0 sampled --duration 100s
	json '.compute_share | near(0.9; 0.1)' '.duration_ns < 2e9'
	wait $!
}

test_the_doctor_says_what_is_lacking() {
	exits 0 aiectr doctor
	says out 'status:0, which is sampled' 'vector instructions' 'no tile access'
	exits 1 aiectr doctor --self-test
	says out 'only sampled'
	exits 2 aiectr arm --metric compute_io_stalls
	says err 'sampling ends with the process'
}

run_tests
run_test other_driver legacy_pci 1
run_test other_driver get_array 0
