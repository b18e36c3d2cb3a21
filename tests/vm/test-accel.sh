#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/busy.json
# board: --icount --board npu1 --kernel 6.1 --workload tests/vm/busy.json
# Ryzen AI, where there is no module: npu4 has tile access, and npu1 is given it for its table's sake.
. ./board.sh

generation=aie2p
if [ "$(cat $SIM/device)" != 0x17f0 ]; then
	generation=aie2
	# No real npu1 has tile access, so it is never the default there.
	aiectr() {
		verb=$1
		shift
		case $verb in
		run | arm) command aiectr "$verb" --device accel:0 "$@" ;;
		*) command aiectr "$verb" "$@" ;;
		esac
	}
fi

test_a_lack_of_tile_access_is_named() {
	echo 0 >$SIM/tile_access
	exits 1 command aiectr run --device accel:0 -- aie-app
	says err 'accel:0 has no tile access in its driver or firmware' 'xdna-driver 1.8 or later' status:N
	exits 0 aiectr list
	says out status:0
	exits 0 aiectr doctor
	says out 'status:0, which is sampled' 'no tile access'
	echo 0 >$SIM/get_array
	exits 1 command aiectr run --device accel:0 -- aie-app
	says err 'has no tile access'
	echo 1 >$SIM/get_array

	echo 1 >$SIM/legacy_pci
	exits 3 pc_window -- aie-app --runs 2
	echo 0 >$SIM/legacy_pci
	json '.reason | contains("no tile access") and contains("1.8")'
	echo 1 >$SIM/tile_access
}

test_the_npu_is_the_default_device() {
	echo 0 >$SIM/refusals
	exits 0 pc_window -- aie-app --runs 30 --gap 10ms
	judged compute-bound 0.9 0.01
	json ".generation == \"$generation\" and .clock_hz == 1250000000 and .tiles[0].row == 2" \
		'.commands == 29'
	equal "$(cat $SIM/refusals) $(cat $SIM/armed_at_teardown)" '0 0'
	exits 0 aiectr doctor
}

test_it_follows_switches_of_context() {
	exits 0 stalls -- aie-app --runs 10 --length 30ms --contexts 2 --column 0 --order alternate
	judged compute-bound 0.9 0.04
	json '.commands == 18 and .lost_intervals >= 8'
}

test_it_attaches_and_ends_with_the_application() {
	aie-app --runs 30 --depth 2 --length 50ms &
	exits 0 pc_window --duration 100s
	judged compute-bound 0.9 0.01
	wait $!
}

test_it_attaches_between_commands() {
	for always in 0 1; do
		echo $always >$SIM/always_active
		# Only the second context has had a command, and its next is long in coming.
		aie-app --runs 0 --column 0 --linger 100s &
		idle=$!
		sleep 0.1
		aie-app --runs 2 --column 0 --length 100ms --gap 500ms &
		sleep 0.3
		echo 0 >$SIM/logged_errors
		exits 0 pc_window --duration 200ms
		judged compute-bound 0.9 0.01
		near "$(gojq '.tiles[0].counters.compute_cycles' out)" 112500000 1000000
		equal "$(cat $SIM/logged_errors)" 0
		wait $!
		stop $idle
	done
	echo 0 >$SIM/always_active
}

# Mainline's driver would destroy the application's contexts if we closed a copy of its descriptor.
test_attaching_leaves_the_applications_descriptor_alone() {
	echo 1 >$SIM/flush_any
	aie-app --runs 30 &
	exits 0 pc_window --duration 100ms
	wait $!
	echo 0 >$SIM/flush_any
}

test_nothing_is_put_into_the_drivers_log() {
	for legacy in 1 0; do
		echo $legacy >$SIM/legacy_pci
		echo 0 >$SIM/logged_errors
		exits 0 aiectr list devices
		exits 0 aiectr doctor
		exits 0 pc_window -- aie-app --runs 5
		equal "$(cat $SIM/logged_errors)" 0
	done
}

test_only_root_can_write_and_nothing_stays_armed() {
	chmod 666 /dev/accel/accel0
	exits 1 as_nobody aiectr run --device accel:0 --metric compute_io_stalls
	says err 'only root'
	exits 0 as_nobody aiectr run --format json -- aie-app --runs 150
	chmod 600 /dev/accel/accel0
	judged compute-bound 0.9 0.06
	json '.sampled.samples > 0'
	exits 2 arm --tiles 0_0
	says err 'the accel bus ends with the process'
}

# The dump has only the columns with a context, so those of the partition are not at their own places.
test_samples_are_of_the_partitions_columns() {
	[ $generation = aie2p ] || return 0
	echo 5 >$SIM/busy_columns
	exits 0 aiectr run --device status:0 --format json -- aie-app --runs 250 --column 4
	echo 0 >$SIM/busy_columns
	judged compute-bound 0.9 0.06
	json '[.tiles[] | select(.compute_share) | [.column, .row]] == [[4, 2]]'
}

run_tests
