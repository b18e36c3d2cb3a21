#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Recordings: that they give the run's report, and what becomes of them when things go wrong.
. "$TOP/tests/cli/model.sh"

# replays OPTION...: the recording of that run gives its report, in the file out.
replays() {
	aiectr run --format json --record run.rec "$@" >live 2>err || true
	aiectr report run.rec --format json >out 2>err || true
	json '.setup.recording == "run.rec" and .cut_short == false'
	jq '.setup.recording = null' out >replayed
	jq . live | diff - replayed
}

test_a_recording_gives_the_report_of_its_run() {
	cp "$EXAMPLES"/tutorial/before/* .
	replays --device model:workload.json --duration 60ms --metric compute_io_bound,speed_of_light
	json '.verdict == "memory-bound" and .estimate.complete'
	replays --device model:workload.json --duration 30ms --metric heat_map,stalls,execution \
		--event shim.port_running:port=mm2s0 --tiles 0_0:1_3
	json '.verdict == null and .sets.stalls.array.counts.lock_stall.rotated'
	replays --device model:workload.json --duration 20ms --interval 50us --ddr-bandwidth 33 --dma-table
	replays --device model:workload.json --duration 20ms --start-pc 0x100 --stop-pc 0x200 --minimal -- false
	json '.verdict == "no-data" and .command_status == 1 and .setup.command == "false"'
	exits 3 aiectr report run.rec
}

test_so_it_does_with_idle_time_waits_inside_and_wraps() {
	workload '{"repeat": 5000, "steps": [{"cycles": 1, "pc": "0x337e"}, {"cycles": 498, "pc": "0x400"},
		{"cycles": 750, "pc": "0x404", "events": ["lock_stall"]}, {"cycles": 1, "pc": "0x33a0"}]}' \
		"$(gap 28000)"
	replays --device model:workload.json --start-pc 0x337e --stop-pc 0x33a0 --duration 4s
	json '.waits_inside_window and .tiles[0].counters.total_cycles == 5e9'
	SWITCH=counters_saturate workload "$(calls 10 50)"
	replays --device model:workload.json --start-pc 0x337e --stop-pc 0x33a0 --duration 4s
	json '.lost_intervals > 0'
}

test_it_needs_no_other_file() {
	mkdir design
	cp -r "$EXAMPLES/gemm/." design
	printf '[set]\nsummary = Mine \351\n# a remark\n[events]\nv = core.instr_vector\n[figure.twice]
		formula = 2 * v\nunit = count\nmeaning = ""Doubled""\n' >design/mine.ini
	replays --device model:design/workload.json --metric compute_io_stalls,design/mine.ini \
		--tiles 0_0 --static design/build --macs 256x256x256 --dtype int8 --cheap-intensity 2
	rm -r design
	exits 0 aiectr report run.rec --format json
	json '.estimate.mem_effcy == 4.5' '.figures["mine.twice"].value == 2 * 64 * 498'
}

test_the_command_is_kept_as_a_shell_would_read_it() {
	workload "$(calls 10 50)"
	exits 0 stalls --record run.rec -- true "it's" '' 'a b' --n=1
	equal "$(aiectr report run.rec --format json | jq -r .setup.command)" "true 'it'\\''s' '' 'a b' --n=1"
}

test_another_estimate_may_be_given() {
	cp -r "$EXAMPLES/gemm/." .
	exits 0 stalls --record run.rec
	exits 0 aiectr report run.rec --static build --runs 1 --format json
	json '.memory_load_from == "static" and (.memory_load | near(131072 / 140800; 1e-6))'
	exits 0 aiectr report run.rec --static build --format json
	json '.runs_assumed'
	exits 2 aiectr report run.rec --dtype int8
}

# 150 MB in 30 ms is 5 GB/s.
test_another_rate_of_ddr_may_be_given() {
	workload "$(calls 30000 20)"
	echo '{"ddr_gb_per_s": 6.25, "tensors": [{"name": "x", "role": "input", "bytes": 150000000}],
		"transfers": [{"tensor": "x", "direction": "read"}]}' >aie_kernel.json
	exits 0 stalls --record run.rec
	json '.memory_load == 0.8'
	exits 0 aiectr report run.rec --ddr-bandwidth 8 --format json
	json '.memory_load == 0.625'
}

test_a_pipe_will_do() {
	workload "$(calls 10 30)"
	stalls --duration 20ms -o live --record /dev/stdout 2>err | aiectr report /dev/stdin --format json >out
	judged memory-bound 0.3 0.001
}

test_sigkill_leaves_what_was_measured() {
	workload "$(calls 10 30)"
	stalls --duration 1ms --record run.rec >out 2>err
	aiectr run --device model:workload.json --metric compute_io_stalls --tiles 0_0 --duration 100h \
		--record run.rec >out 2>err &
	for _ in $(seq 3000); do
		[ "$(wc -c <run.rec)" -lt 2000000 ] || break
		sleep 0.01
	done
	kill -9 $!
	wait $! || true
	exits 0 aiectr report run.rec --format json
	judged memory-bound 0.3 0.001
	json '.cut_short and warns("run.rec was cut short") and .duration_ns >= 1e8'
	equal "$(echo run.rec*)" run.rec
}

test_an_interrupted_run_says_so_and_passes_no_gate() {
	workload "$(calls 10 30)"
	exits 0 timeout --preserve-status -s INT 1 aiectr run --device model:workload.json \
		--metric compute_io_stalls --tiles 0_0 --duration 100h --record run.rec --format json
	json '.cut_short and warns("was interrupted")'
	exits 0 aiectr report run.rec --format json
	json '.cut_short and warns("was interrupted") and (.setup.unfinished | not)'
	exits 4 aiectr check run.rec --require 'compute_share<1'
	exits 4 aiectr check run.rec --require 'compute_share<1' --from 1ms
	exits 0 aiectr check run.rec --require 'compute_share<1' --to 10ms
}

# limited BLOCKS COMMAND...: no file may grow past that many blocks of 512 bytes.
limited() {
	(ulimit -f "$1" && shift && "$@")
}

test_a_full_disk_cuts_the_recording_and_not_the_run() {
	workload "$(calls 10 30)"
	exits 1 limited 2000 stalls --duration 2s --record run.rec
	json '.duration_ns == 2e9'
	says err 'run.rec: the recording was cut short: File too large'
	exits 0 aiectr report run.rec --format json
	judged memory-bound 0.3 0.001
	json '.cut_short and .duration_ns < 2e9'
}

test_no_room_at_all_shows_before_the_command_starts() {
	workload "$(calls 10 30)"
	exits 1 stalls --record /dev/full -- touch started
	says err '/dev/full: cannot record there: No space left'
	exits 2 stalls --record nowhere/run.rec -- touch started
	says err 'nowhere/run.rec'
	[ ! -e started ]
}

test_a_run_that_fails_to_start_loses_no_recording() {
	workload "$(calls 10 30)"
	exits 0 stalls --record run.rec
	cp run.rec kept
	exits 127 stalls --record run.rec -- ./absent
	exits 2 stalls --record run.rec --tiles 99_0
	exits 2 stalls --record run.rec --power absent
	exits 2 aiectr run --device model:absent.json --record run.rec
	exits 1 limited 1 stalls --record run.rec
	exits 0 stalls --record run.rec --dry-run
	exits 2 stalls --record run.rec -o run.rec
	exits 2 aiectr report run.rec -o run.rec
	exits 2 stalls -o run.rec
	says err 'run.rec: that is a recording'
	cmp run.rec kept
	exits 127 stalls --record new.rec -- ./absent
	exits 2 stalls --record new.rec -o new.rec
	equal "$(echo ./*.rec*)" ./run.rec
}

test_a_run_that_starts_replaces_it_through_a_link() {
	workload "$(calls 10 30)"
	exits 0 stalls --record run.rec
	chmod 640 run.rec
	ln -s run.rec link
	exits 0 stalls --record link --duration 7ms
	exits 0 aiectr report run.rec --format json
	json '.duration_ns == 7e6'
	equal "$(stat -c %a run.rec) $(readlink link)" '640 run.rec'
}

test_other_files_are_neither_overwritten_nor_read() {
	workload "$(calls 10 30)"
	cp workload.json kept
	exits 2 stalls --record workload.json
	says err 'workload.json: it exists and is no recording'
	exits 2 stalls -o workload.json
	says err 'workload.json: that is a workload'
	exits 2 aiectr sweep --param n=1 --device model:workload.json -o workload.json
	cmp workload.json kept
	exits 2 aiectr report workload.json
	says err 'workload.json: it is a workload'
	: >empty
	exits 2 aiectr report empty
	says err 'empty: found nothing'
	exits 2 aiectr report .
	says err 'Is a directory'
	exits 2 aiectr report
	printf '\211AIECTR\n\003\0\0\0' >later.rec
	exits 2 aiectr report later.rec
	says err 'later.rec: it has format version 3'
}

test_damage_is_refused_and_what_precedes_it_can_be_kept() {
	workload "$(calls 10 30)"
	exits 0 stalls --duration 1s --record run.rec
	printf 'ruin' | dd of=run.rec bs=1 seek=$(($(wc -c <run.rec) / 2)) conv=notrunc 2>err
	exits 2 aiectr report run.rec
	says err 'run.rec: it is damaged'
	[ ! -s out ]
	head -c "$(sed 's/.*head -c \([0-9]*\).*/\1/' err)" run.rec >good.rec
	exits 0 aiectr report good.rec --format json
	json '.cut_short and (.duration_ns | near(4.5e8; 1e8))'
}

run_tests
