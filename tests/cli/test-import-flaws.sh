#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr import, on what is missing, mismatched or broken.
. "$TOP/tests/cli/layers.sh"

FILLER=2882382797

# refused TEXT ARGUMENT...
refused() {
	text=$1
	shift
	exits 2 import "$@"
	says err "$text"
	[ ! -s out ]
}

test_a_missing_ct_file_is_named() {
	three_layers
	refused 'dump.json: its CT file is missing' dump.json
	refused 'absent.ct: No such file' dump.json --ct absent.ct
	refused 'amd.ct: it is a CT file' amd.ct
	sed -i '/^  #/d' dump.py
	refused 'dump.py has no COUNTER_METADATA_BEGIN' dump.py
	exits 0 import dump.py --ct amd.ct
}

another_ct_file_does_not_match() {
	three_layers
	amd_ct "$1"
	refused 'dump.json does not match the CT file amd.ct' dump.json --ct amd.ct
	[ "${2:-}" ] || refused 'dump.py does not match the CT file amd.ct' dump.py --ct amd.ct
}

run_test another_ct_file_does_not_match "0 0 8,20,33,47 $PC_RECIPE" 'but for Python, which has no lines'
run_test another_ct_file_does_not_match "0 0 8,20,31 $PC_RECIPE"
run_test another_ct_file_does_not_match "1 0 8,20,31,47 $PC_RECIPE"
run_test another_ct_file_does_not_match '0 0 8,20,31,47 0:3:2:core:total'
run_test another_ct_file_does_not_match "0 0 8,20,31,47 $PC_RECIPE 0:3:0:mem:lock_stall"

test_our_files_of_one_shape_are_told_apart() {
	example --minimal
	play json 1 >dump.json
	play python 1 >dump.py
	example --minimal --metric compute_io_stalls
	refused 'does not match the CT file aiectr.ct' dump.json --ct aiectr.ct
	refused 'does not match the CT file aiectr.ct' dump.py --ct aiectr.ct
	play python 1 >other.py
	refused 'other.py does not match' dump.py other.py
}

test_another_designs_run_is_left_out_of_a_coalesced_dump() {
	three_layers
	printf '{"a": %s, "b": %s}' "$(json_dump '0 0 8 0 0 0' '0 0 9 90 0 90')" "$(cat dump.json)" >both.json
	exits 0 import both.json --ct amd.ct
	has compute_share 0.9,0.2,0.7
	json '.runs == 1 and .coverage == 1' 'warns("1 of 2 runs left out")'
}

filler_gives_no_verdict() {
	three_layers
	sed -i -E "s/(_[0-9](\":| =)) [0-9]+/\\1 $FILLER/" "$1"
	exits 3 import "$1" --ct amd.ct
	json '.verdict == "no-data" and .compute_share == null' '.reason | contains("filler")' \
		'all(.layers[]; .verdict == "no-data" and .cycles == null)'
}

run_test filler_gives_no_verdict dump.json
run_test filler_gives_no_verdict dump.py

test_one_filler_costs_only_the_layers_beside_it() {
	three_layers
	json_dump "$FIRST" "0 0 20 15000 $FILLER 10100" "$THIRD" "$LAST" >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict no-data,no-data,balanced
	json 'warns("1 sample held filler values")'
}

test_a_probe_that_never_fired_is_named() {
	three_layers
	json_dump "$FIRST" "$SECOND" "$LAST" >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict compute-bound,no-data,no-data
	has compute_share 0.9,null,null
	json 'warns("1 of its 4 probes never fired (line 31)")' '.coverage | near(1 / 7; 1e-6)'

	json_dump "$FIRST" "$SECOND" "$THIRD" >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict compute-bound,memory-bound,no-data
	json '.coverage == null'
}

test_other_runs_make_up_for_a_probe() {
	three_layers
	json_dump "$FIRST" "$THIRD" "$LAST" >short.json
	exits 0 import short.json dump.json --ct amd.ct
	has compute_share 0.9,0.2,0.7
	has runs 1,1,2
	json 'warns("did not fire in every run (line 20)")' '.coverage | near(9 / 14; 1e-6)'
}

test_a_python_dump_does_not_say_which_probe_is_missing() {
	three_layers
	python_dump "$FIRST" "$THIRD" "$LAST" >dump.py
	exits 3 import dump.py --ct amd.ct
	has compute_share null,null,null
	json 'warns("has 3 samples of uc0, not 4: some probe never fired")'
}

test_a_dump_without_samples_has_no_verdict() {
	three_layers
	for text in '{}' "$(json_dump)" "$(json_dump "$FIRST")"; do
		echo "$text" >dump.json
		exits 3 import dump.json --ct amd.ct
		json '.reason | contains("the probes never fired")'
	done
}

test_counters_that_never_moved_have_no_verdict() {
	amd_ct "0 0 8,20,31 $PC_RECIPE"
	json_dump '0 0 8 0 0 0' '0 0 20 9000 0 0' '0 0 31 20000 0 0' >dump.json
	exits 3 import dump.json --ct amd.ct
	has verdict no-data,no-data
	json '.reason | contains("never moved")'
	json_dump '0 0 8 0 0 0' '0 0 20 9000 0 9000' '0 0 31 20000 0 20000' >dump.json
	exits 3 import dump.json --ct amd.ct
	has verdict no-data,no-data
	json '.reason | contains("never reached the start PC")'
	json_dump '0 0 8 0 0 0' '0 0 20 9000 0 0' '0 0 31 20000 9900 11000' >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict no-data,compute-bound
}

test_a_reset_is_no_wrap() {
	three_layers
	json_dump "$FIRST" "$SECOND" '0 0 31 55000 10 300' '0 0 47 75000 14010 20300' >dump.json
	exits 0 import dump.json --ct amd.ct
	has verdict compute-bound,no-data,balanced
	json '.lost_intervals == 1' 'warns("in 1 layer (layer2), a counter went back")'
}

test_a_part_above_its_whole_is_not_believed() {
	three_layers
	json_dump "$FIRST" '0 0 20 15000 90000 10100' '0 0 31 55000 98000 50100' >dump.json
	exits 0 import dump.json --ct amd.ct
	has compute_share null,0.2,null
}

test_python_is_never_run() {
	three_layers
	sed -i 's/^  sys.exit(0)/  open("ran", "w")\n  x = __import__("os").system("touch ran")\n&/' dump.py
	exits 0 import dump.py
	[ ! -e ran ]
	sed -i 's/_0 = 9000/_0 = 9000 + 1/' dump.py
	refused "line 18: _0 is '9000 + 1'; expected a number of 32 bits" dump.py
}

test_values_must_have_32_bits() {
	three_layers
	for value in -1 4294967296 1.5 '"9000"' null '[9000]'; do
		sed "s/: 9000/: $value/" dump.json >bad.json
		refused 'bad.json: jprobe:aie_runtime_control0.asm:uc0:line20._0' bad.json --ct amd.ct
	done
}

test_a_file_that_is_cut_anywhere_gives_no_wrong_share() {
	three_layers
	for file in dump.json dump.py amd.ct; do
		cp "$file" whole
		dump=$([ "$file" = dump.py ] && echo dump.py || echo dump.json)
		for size in $(seq 0 29 $(($(wc -c <whole) - 13))); do
			head -c "$size" whole >"$file"
			if import "$dump" --ct amd.ct >out 2>err; then
				has compute_share 0.9,0.2,0.7
			else
				equal "$?" 2
				says err "$file"
			fi
		done
		mv whole "$file"
	done
}

test_a_broken_ct_file_is_refused_with_its_line() {
	three_layers
	mv amd.ct good.ct
	for case in '/METADATA/d|has no COUNTER_METADATA_BEGIN' '/_1 = /d|line 21: the probe reads 1 counter; expected 2' \
		's/_1 = /_2 = /|line 25: found a read into _2' 's/"row": 3/"row": 99/|metadata.0[0].row' \
		's/"ctr": 3/ctr/|line 13: not valid JSON' 's/line8,/line8,8,/|the probe jprobe:aie_runtime_control0.asm:uc0:line8 twice' \
		's/line8,/line1-4000000000,/|too many probes' 's/:uc0:/:uc0,4:/|one controller' 's/^end/stop/|line 28'; do
		sed "${case%|*}" good.ct >amd.ct
		refused "${case#*|}" dump.json --ct amd.ct
	done
}

test_other_kinds_of_file_are_refused() {
	three_layers
	: >empty
	refused 'empty is empty' empty
	sed '1i // from the board' dump.json >noted.json
	refused 'noted.json does not begin with { or [' noted.json --ct amd.ct
	printf 'a\0b' >binary
	refused 'NUL byte' binary
	echo '{"version": 1}' >other.json
	refused 'expected an object' other.json --ct amd.ct
	echo '[1]' >list.json
	refused 'no process is named core_trace' list.json
	refused 'expected it alone' list.json dump.py
	truncate -s 513M huge
	refused 'larger than the limit of 512 MiB' huge
	refused 'takes the dumps'
	refused '--runs is for a trace' dump.py --runs 2
}

# Their keys differ only at the end. Comparing each with all others would take many minutes.
test_the_most_probes_are_told_apart() {
	amd_ct "0 0 1-200000 $PC_RECIPE"
	json_dump '0 0 199999 5000 0 100' '0 0 200000 15000 9000 10100' >dump.json
	# shellcheck disable=SC3045 # dash, bash and busybox have it
	ulimit -t 60
	exits 0 import dump.json --ct amd.ct
	has compute_share 0.9
}

test_no_input_is_overwritten() {
	three_layers
	echo a >names
	for file in dump.json amd.ct names; do
		cp "$file" before
		exits 2 import dump.json --ct amd.ct --layer-names names -o "$file"
		exits 2 import dump.json --ct amd.ct --layer-names names --record "$file"
		cmp before "$file"
	done
}

run_tests
