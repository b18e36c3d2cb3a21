#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2-mmio --kernel 6.1 --columns 0,4 --workload tests/vm/sets.json
# board: --icount --board ve2 --kernel 6.12 --workload tests/vm/sets.json
# Recordings of real sampling, with its late readings, warm-up and commands.
. ./board.sh

insmod aiectr.ko
bus=$(cat $DEVICE/bus)

# record OPTION...: for a second or so; on a stock board, of an application.
record() {
	if [ "$bus" = mmio ]; then
		pc_window --record run.rec --duration 1s "$@"
	else
		pc_window --record run.rec "$@" -- aie-app --runs 10 --length 80ms --gap 20ms --column 8
	fi
}

test_a_recording_gives_the_report_of_its_run() {
	load
	exits 0 record --metric compute_io_bound,stalls --tiles 0_0:1_0
	gojq '.setup.recording = "run.rec"' out >live
	exits 0 aiectr report run.rec --format json
	gojq . out | diff live -
	json '.modelled and (.tiles[0].compute_share | near(0.2; 0.03))'
	exits 0 aiectr report run.rec --format json --from 300ms --tiles 0_0
	judged memory-bound 0.2 0.03
	json '.memory_load | near(0.6; 0.08)' '.commands == null'
}

has_grown() {
	[ "$(wc -c <run.rec)" -gt 400000 ]
}

test_sigkill_leaves_what_was_measured() {
	load
	[ "$bus" = mmio ] || start_app 0 --length 50ms --depth 2
	aiectr run --start-pc 0x337e --stop-pc 0x33a0 --duration 1h --record run.rec &
	eventually has_grown
	stop $!
	exits 0 aiectr report run.rec --format json
	json .cut_short '.verdict == "memory-bound" and (.tiles[0].compute_share | near(0.2; 0.05))'
}

test_a_full_disk_cuts_it_short() {
	load
	mkdir small
	mount -t tmpfs -o size=300k none small
	(cd small && { record --interval 10ms >../out 2>../err || echo $? >../status; })
	cp small/run.rec .
	umount small
	equal "$(cat status)" 1
	says err 'the recording was cut short: No space left on device'
	json '.verdict == "memory-bound" and (.tiles[0].compute_share | near(0.2; 0.03))'
	aiectr report run.rec --format json >out || true
	json .cut_short
}

an_application_that_never_starts_its_design_loses_no_recording() {
	load
	exits 0 record
	cp run.rec kept
	exits 1 pc_window --record run.rec -- false
	json 'warns("run.rec still holds the earlier recording")'
	cmp run.rec kept
	exits 1 pc_window --record new.rec -- false
	exits 3 aiectr report new.rec
	says out 'the interposer was never loaded' 'Start the application first'
}

run_tests
[ "$bus" = mmio ] || run_test an_application_that_never_starts_its_design_loses_no_recording
