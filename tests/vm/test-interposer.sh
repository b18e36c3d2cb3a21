#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck disable=SC2016 # for inner shells
# board: --icount --board ve2 --workload tests/vm/busy.json
# 'aiectr run -- COMMAND' on a stock board. The workload's share is 1125 / 1250.
. ./board.sh

# measures COMMANDS OPTION...: aie-app with those options gives the share, and that many commands.
measures() {
	load
	commands=$1
	shift
	exits 0 pc_window -- aie-app "$@"
	judged compute-bound 0.9 0.04
	json ".commands == $commands and .lost_intervals == 0"
	left_in_time
}

test_loading_touches_nothing() {
	echo 0 >$SIM/writes
	load
	equal "$(cat $DEVICE/bus) $(cat $DEVICE/state) $(cat $SIM/writes)" 'partition idle 0'
	no_partition_is_held
}

test_the_node_may_come_late() {
	echo 0 >$SIM/node
	load
	exits 1 pc_window -- true
	says err "the device tree lacks AMD's node"
	echo 1 >$SIM/node
	await idle
	exits 0 pc_window -- aie-app --runs 10
}

test_gaps_are_idle() {
	measures 19 --runs 20 --gap 30ms
	json '.idle_share | near(0.75; 0.1)'
	exits 0 pc_window --interval 5ms -- aie-app --runs 20 --gap 30ms
	json '[.timeline[] | select(.verdict == "idle")] | length >= 15'
}

test_an_application_that_cannot_share_our_memory() {
	load
	exits 0 pc_window -- unshare -i aie-app --runs 20 --gap 30ms
	judged compute-bound 0.9 0.04
	json '.commands == 19 and (.idle_share | near(0.75; 0.1))'
}

test_a_wrapper_script_and_its_own_preload() {
	load
	printf '#!/bin/sh\ncd /\necho "$LD_PRELOAD" >/tmp/preload\nexec aie-app --runs 10\n' >wrapper
	chmod +x wrapper
	LD_PRELOAD=libm.so.6 exits 0 pc_window -- ./wrapper
	json '.commands == 9'
	equal "$(cat /tmp/preload)" libm.so.6:/usr/bin/libaiectr-preload.so
}

test_a_path_that_ld_preload_cannot_spell() {
	load
	mkdir 'a b:c'
	cp /usr/bin/aiectr 'a b:c'
	exits 1 './a b:c/aiectr' run --metric compute_io_stalls -- aie-app
	says err 'libaiectr-preload.so is neither beside aiectr'
	cp /usr/bin/libaiectr-preload.so 'a b:c'
	exits 0 './a b:c/aiectr' run --metric compute_io_stalls -- aie-app --runs 10
}

test_no_result_or_errno_changes() {
	load
	for kind in '' --graph; do
		aie-app --runs 3 --bad-calls $kind >alone
		pc_window -o report -- aie-app --runs 3 --bad-calls $kind >watched
		equal "$(wc -l <alone)" 54
		cmp alone watched
	done
}

test_a_static_program_is_named() {
	load
	exits 3 pc_window -- aie-app-static --runs 2
	json '.reason | contains("the interposer was never loaded")' \
		'.commands == null and .tiles[0].column == null'
	exits 3 pc_window -- jq -n 1
	json '.reason | contains("created no context")'
	exits 3 pc_window -- aie-app --runs 0
	json '.reason | contains("given no command")'
}

test_a_fault_of_ours_does_not_fail_the_application() {
	load
	chmod 666 /dev/accel/accel0
	exits 3 pc_window -- su nobody -p -c 'aie-app --runs 3'
	json '.command_status == 0' '.reason | contains("may not open")'
	chmod 600 /dev/accel/accel0
	exits 3 pc_window -- sh -c 'AIECTR_LINK="1 2 /nowhere" aie-app --runs 3'
	json '.command_status == 0'
}

test_a_single_command_is_only_warm_up() {
	load
	exits 0 pc_window -- aie-app --runs 1 --length 500ms
	judged compute-bound 0.9 0.04
	json 'warns("only warm-up") and warns("went by") and warns("aiectr dtrace")' '.runs == null'
}

test_runs_are_counted_for_the_estimate() {
	load
	# 2 commands of 10 ms are 25,000,000 cycles, and this takes half as many on one channel.
	echo '{"tensors": [{"name": "x", "role": "input", "bytes": 100000000}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	cycles=$(aiectr estimate --format json | gojq .estimate.memory_cycles)
	exits 0 pc_window --commands-per-run 2 --warmup 3 -- aie-app --runs 46 --gap 5ms
	json '.runs == 20 and .commands == 40 and .warmup_commands == 6 and (.runs_assumed | not)' \
		'.memory_load_from == "static"' ".memory_load | near($cycles / 25000000; 0.03)"
	exits 0 pc_window --warmup 0 --runs 3 -- aie-app --runs 10
	json '.commands == 10 and .runs == 3 and warns("but 10 were measured")'
}

test_each_switch_of_context_is_a_lost_interval() {
	for order in alternate threads; do
		load
		exits 0 pc_window -- aie-app --runs 10 --length 30ms --contexts 2 --column 4 --order $order
		judged compute-bound 0.9 0.04
		json '.commands == 18 and .contexts == 2 and .lost_intervals >= 8 and .coverage < 1'
		left_in_time
	done
}

test_one_context_can_be_chosen() {
	load
	exits 0 pc_window -- aie-app --runs 30 --contexts 2 --order threads
	json 'warns("choose one with --context")'
	exits 0 pc_window --context 2 -- aie-app --runs 20 --contexts 2 --order threads
	json '.tiles[0].column == 4 and .commands == 19 and .lost_intervals == 0'
	exits 3 pc_window --context 3 -- aie-app --runs 2 --contexts 2 --order processes
	json '.reason | contains("no context 3")'
	left_in_time
}

test_a_context_is_taken_up_when_the_first_partition_has_gone() {
	load
	exits 0 pc_window -- sh -c 'aie-app --runs 40 --column 4 &
		until grep -qx armed '$DEVICE'/state; do sleep 0.01; done
		aie-app --runs 200 --column 8; wait'
	json '.contexts == 2 and .tiles[0].column == 8 and .commands > 100'
	left_in_time
}

test_a_stranger_in_the_partition_is_named() {
	load
	start_app 4 --runs 1 --linger 100s
	exits 0 pc_window -- aie-app --runs 10 --column 4
	json "warns(\"process $app shares the partition\")"
}

test_two_runs_at_once_get_a_device_each() {
	load
	pc_window -o first -- aie-app --runs 200 --column 4 &
	await armed
	exits 0 pc_window -- aie-app --runs 20 --column 8
	wait $!
	equal "$(gojq '.tiles[0].column' first out | xargs) $(cat /sys/class/aiectr/aiectr1/start_column)" '4 8 8'
}

test_tiles_beyond_the_partition_are_left_out() {
	load
	exits 0 aiectr run --format json --metric compute_io_stalls -- aie-app --runs 30
	json '.tiles | length == 16' '.busiest_tile == "0_0"'
	exits 0 pc_window --tiles 0_0,9_0 -- aie-app --runs 5
	json 'warns("beyond them")'
	exits 3 pc_window --tiles 9_0 -- aie-app --runs 5
	json '.reason | contains("none of the chosen tiles")'
}

test_a_reset_in_mid_run_is_a_lost_interval() {
	load
	pc_window -- aie-app --runs 150 >out &
	await armed
	sleep 0.3
	echo 1 >$SIM/reset
	wait $!
	judged compute-bound 0.9 0.01
	json '.lost_intervals == 1'
}

test_another_profiler_is_left_alone() {
	load
	pc_window -- aie-app --runs 100 --linger 1s >out &
	await armed
	sleep 0.3
	poke $CONTROL1 0x1c1c1a1a
	eventually grep state=displaced $TILE/snapshot
	sleep 0.3
	equal "$(peek $CONTROL1)" 0x1c1c1a1a
	wait $!
	json 'warns("another program took the counters")'
	# Only the other profiler's set-up was still there when the partition went.
	equal "$(cat $SIM/armed_at_teardown)" 1
}

test_a_graph_is_measured_however_late_the_readings() {
	load
	echo 1000000 >$SIM/access_ns
	exits 0 pc_window --tiles 0_0 --minimal -- aie-app --graph --runs 1 --length 2ms --gap 20ms
	near "$(cat $TILE/counter3)" 2500000 0
	judged compute-bound 0.9 0.01
}

test_a_graph_is_read_before_its_device_closes() {
	load
	exits 0 pc_window -- aie-app --graph --runs 1 --leave close
	json '.lost_intervals == 0'
	equal "$(cat $SIM/armed_at_teardown) $(cat $SIM/refusals)" '0 0'
}

test_an_older_driver_hands_out_no_partition() {
	load
	echo 0 >$SIM/partition_fd
	exits 3 pc_window -- aie-app --runs 3
	json '.command_status == 0' '.reason | contains("xdna-driver 1.8 or vai_6.1")'
	for can_list in 0 1; do
		echo $can_list >$SIM/get_array
		exits 0 pc_window -- aie-app --runs 10 --hold-files --column 4
		json '.commands == 9 and .tiles[0].column == 4 and .command_status == 0'
	done
	left_in_time

	start_app 0
	exits 0 pc_window -- aie-app --runs 10 --hold-files --column 8
	json '.commands == 9 and .tiles[0].column == 8'
	echo 0 >$SIM/get_array
	exits 3 pc_window -- aie-app --runs 10 --hold-files --column 8
	echo 1 >$SIM/get_array
}

test_an_older_driver_logs_one_error_for_all_contexts() {
	load
	echo 0 >$SIM/partition_fd
	exits 0 pc_window -- aie-app --runs 4 --hold-files --contexts 5
	json '.commands == 15 and .contexts == 5'
	equal "$(cat $SIM/logged_errors)" 1
}

# The driver gates the columns before our descriptor closes. Only a read under way can meet that.
test_a_killed_application_causes_one_refusal_at_most() {
	load
	aiectr run --metric compute_io_stalls -- aie-app --runs 10000 --columns 12 >out &
	eventually grep -v '^0$' $TILE/counter3
	killall -9 aie-app
	wait $! || equal $? 137
	no_partition_is_held
	[ "$(cat $SIM/refusals)" -le 1 ] || fail "$(cat $SIM/refusals) refusals"
}

test_nothing_is_put_into_the_drivers_log() {
	load
	exits 0 aiectr list devices
	exits 0 aiectr doctor
	exits 0 pc_window --device accel:0 -- aie-app --runs 5
	exits 0 pc_window -- aie-app --runs 5
	equal "$(cat $SIM/logged_errors)" 0
}

test_the_options_need_the_interposer() {
	load
	exits 2 pc_window --warmup 2
	says err '--warmup needs the interposer'
}

run_tests
run_test measures 19 --runs 20 --spawn
run_test measures 19 --runs 20 --gap 30ms --wait late
run_test measures 19 --runs 20 --gap 30ms --wait never
run_test measures 27 --runs 10 --contexts 3
run_test measures 19 --runs 20 --leave close
run_test measures 19 --runs 20 --leave exit
run_test measures null --graph --runs 3 --gap 30ms
run_test measures null --graph --runs 1 --contexts 3
