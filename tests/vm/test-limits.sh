#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --kernel 6.12 --icount --copy tests/vm/strain.sh --workload tests/vm/busy.json --board ve2
# board: --kernel 6.12 --icount --copy tests/vm/strain.sh --workload tests/vm/busy.json --columns 0,4
# Mishaps, limits and access, in virtual time. The workload's share is 1125 / 1250.
. ./strain.sh

totals_are_exact_or_lost() {
	load
	mishap-test 1 "$1"
}

# stopped_for SECONDS: its ring fills, and its counters wrap.
stopped_for() {
	load
	aiectr run --format json --start-pc 0x337e --stop-pc 0x33a0 --interval 5ms -- sleep 9 >out &
	await armed
	kill -STOP $!
	sleep "$1"
	kill -CONT $!
	wait $!
	judged compute-bound 0.9 0.001
	json '.lost_intervals == 0 and .dropped_samples > 0' \
		'.tiles[0].counters.total_cycles / .duration_ns | near(1.25; 0.001)'
}

a_suspend_is_a_lost_interval() {
	load
	exits 0 pc_window -- sh -c "sleep 0.5; echo gap 0 3436 >$SIM/mishap; sleep 0.5"
	judged compute-bound 0.9 0.001
	json '.lost_intervals == 1' '(1 - .coverage) * .duration_ns | near(3436e6; 50e6)'
}

# is_refused COMMAND: also to one who is root in a user namespace of their own.
is_refused() {
	! as_nobody "$1" || fail "nobody may: $1"
	! as_nobody "unshare -Urm sh -c '$1'" || fail "root of a namespace may: $1"
}

outsiders_have_no_way_in() {
	load
	arm --tiles 0_0
	echo -1 >/proc/sys/kernel/perf_event_paranoid
	as_nobody "unshare -Urm true"
	writes=$(cat $SIM/writes)

	is_refused 'true </dev/aiectr0'
	is_refused 'true >/dev/aiectr0'
	is_refused "mknod /tmp/node c $(tr : ' ' <$DEVICE/dev)"
	is_refused "cat $TILE/snapshot"
	is_refused 'perf stat -a -e aiectr0/active,col=0,row=1/ true'
	is_refused 'echo aie-counters >/sys/bus/platform/drivers/aiectr-mmio/unbind'
	equal "$(find $DEVICE/ -type f -perm -004 ! -path '*/power/*' | sed 's,.*/,,' | sort | xargs)" \
		'bus clock_hz columns core_rows dev generation lost_intervals memtile_rows start_column state uevent'
	equal "$(find $DEVICE/ /sys/devices/aiectr0/ /sys/module/aiectr -type f -perm -002)" ''
	equal "$(cat $SIM/writes)" "$writes"
}

the_group_needs_no_more_than_the_files() {
	load
	chgrp nogroup /dev/aiectr0 $TILE/snapshot
	as_nobody aiectr arm --metric compute_io_stalls --tiles 0_0
	as_nobody cat $TILE/snapshot >out
	says out state=armed
}

# As under sudo, in a folder that somebody else has filled.
files_in_the_folder_are_only_data() {
	load
	mkdir theirs
	# shellcheck disable=SC2016 # no shell is to expand it
	name='$(touch ran) `touch ran` %n%s \u001b]0;title\u0007'
	printf '{"design": "%s", "compute_io_bound": {"0_0": {"start_pc": "0x337e", "stop_pc": "0x33a0"}}}' \
		"$name" >theirs/aie_pc_metadata.json
	printf '{"name": "%s", "tensors": [{"name": "%s", "role": "input", "bytes": 8}],
		"transfers": [{"tensor": "%s", "direction": "read"}]}' "$name" "$name" "$name" \
		>theirs/aie_kernel.json
	for file in aiectr.ko libaiectr-preload.so libjson-c.so.5 sleep; do
		printf '#!/bin/sh\ntouch ran\n' >theirs/$file
		chmod +x theirs/$file
	done
	before=$(md5sum theirs/*)
	exits 0 sh -c 'cd theirs && aiectr run --detail -- sleep 0.1'
	says out compute-bound '(touch ran)'
	never_says out "$(printf '\033')"
	never_says err "$(printf '\033')"
	equal "$(md5sum theirs/*)" "$before"

	# Neither a secret nor a device is let out or opened through a link.
	echo 'root:secret' >shadow
	mkfifo pipe
	for target in ../shadow ../pipe /dev/zero /proc/kmsg; do
		ln -sf $target theirs/aie_pc_metadata.json
		ln -sf $target theirs/aie_kernel.json
		exits 0 timeout 20 sh -c 'cd theirs && exec aiectr run --tiles 0_0 -- sleep 0.1'
		cat out err >all
		says all aie_pc_metadata.json aie_kernel.json
		never_says all secret
	done
}

use_one_cpu
if is_debug_kernel; then
	# Its checks take many times the instructions that the module allows for.
	run_test totals_are_exact_or_lost 10
	exit
fi
run_test totals_are_exact_or_lost 60
if is_stock_board; then
	load
	limit-test
else
	run_test stopped_for 8
	run_test a_suspend_is_a_lost_interval
	run_test outsiders_have_no_way_in
	run_test the_group_needs_no_more_than_the_files
	run_test files_in_the_folder_are_only_data
fi
