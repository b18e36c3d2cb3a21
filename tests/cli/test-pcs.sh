#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aie_pc_metadata.json and the PC options.
. "$TOP/tests/cli/model.sh"

pc_file() {
	workload "$(calls 100 20)"
	printf '{"compute_io_bound": {"%s": {"start_pc": %s, "stop_pc": %s}}}' "$@" >pcs.json
}

reads_right() {
	exits 0 on_model --format json --pc-metadata pcs.json
	json '.method == "pc_window" and .compute_share == 0.2'
}

accepts() {
	pc_file 0_0 "$1" "$2"
	reads_right
}
run_test accepts '"0x337e"' '"0x33a0"'
run_test accepts '"0X337E"' '"0x000033A0"'
run_test accepts 13182 13216

# refuses TILE START STOP TEXT...
refuses() {
	pc_file "$1" "$2" "$3"
	shift 3
	exits 2 on_model --pc-metadata pcs.json -- touch ran
	says err pcs.json expected "$@"
	[ ! -s out ]
	[ ! -e ran ]
}
run_test refuses 0_0 '"0x337ezz"' 1 compute_io_bound.0_0.start_pc 0x337e
run_test refuses 0_0 '"0x337e "' 1 start_pc
run_test refuses 0_0 '"0x337e\u0000"' 1 start_pc
run_test refuses 0_0 '"0x"' 1 start_pc
run_test refuses 0_0 '"0x-1"' 1 start_pc
run_test refuses 0_0 '"337e"' 1 start_pc
run_test refuses 0_0 1 '"1234"' stop_pc 'decimal or hex' 0x
run_test refuses 0_0 '"0x4000"' 1 start_pc 0x3fff
run_test refuses 0_0 '"0x1000000000000337e"' 1 start_pc 0x3fff
run_test refuses 0_0 1 16384 stop_pc 0x3fff
run_test refuses 0_0 1 4294980478 stop_pc 0x3fff
run_test refuses 0_0 -1 1 start_pc
run_test refuses 0_0 1.5 1 start_pc
run_test refuses 0_0 NaN 1 start_pc
run_test refuses 0_0 true 2 start_pc
run_test refuses 0_0 1 null stop_pc missing
run_test refuses 0_0 '"0x10"' 16 0_0 'start_pc and stop_pc are both 0x10'
run_test refuses 36_0 1 2 compute_io_bound.36_0 'outside the array' 35_3
run_test refuses 0_4 1 2 compute_io_bound.0_4 'outside the array'
run_test refuses 0-0 1 2 compute_io_bound.0-0 COLUMN_ROW

test_bom_crlf_and_unknown_keys_are_fine() {
	pc_file 0_0 1 2
	printf '\357\273\277{"design": "x",\r\n"compute_io_bound": {"note": 1, "0_0":\r\n%s}}\r\n' \
		'{"start_pc": "0x337E", "stop_pc": "0x33A0", "label": "main"}' >pcs.json
	reads_right
	never_says err pcs.json
}

test_broken_files_are_named_with_their_cause() {
	pc_file 0_0 1 2
	printf '\n\njunk' >>pcs.json
	exits 2 on_model --pc-metadata pcs.json
	says err 'pcs.json: line 3: not valid JSON'
	for text in '{\0}\0' '\377\376{\0}' '\377\376{\0\0\330}\0'; do
		# shellcheck disable=SC2059 # it has escapes
		printf "$text" >pcs.json
		exits 2 on_model --pc-metadata pcs.json
		says err pcs.json UTF-16
	done
	for text in '' '[]' 'null' '{}' '{"compute_io_bound": {}}' '{"compute_io_bound": {"0_0": 1}}'; do
		echo "$text" >pcs.json
		exits 2 on_model --pc-metadata pcs.json
		says err pcs.json expected
	done
	exits 2 on_model --pc-metadata absent.json
	says err 'absent.json: No such file'
	exits 2 on_model --pc-metadata /dev/zero
	says err 'limit of 1 MiB'
}

falls_back() {
	exits 0 on_model --format json --tiles 0_0
	json '.method == "stalls" and .compute_share == 0.2 and warns("aie_pc_metadata.json")'
	says err aie_pc_metadata.json 'aiectr pcs' 'vaiprofile --gen-pc-metadata' "$1"
}

test_a_bad_default_file_never_fails_a_run() {
	pc_file 0_0 '"0x4000"' 1
	falls_back 'No such file'
	mv pcs.json aie_pc_metadata.json
	falls_back start_pc
	pc_file 99_0 1 2
	mv pcs.json aie_pc_metadata.json
	falls_back 'outside the array'
}

test_each_tile_gets_its_own_pcs() {
	workload "$(calls 100 20)"
	echo '{"compute_io_bound": {"7_2": {"start_pc": 2, "stop_pc": 4},
		"0_0": {"start_pc": 13182, "stop_pc": 13216}}}' >aie_pc_metadata.json
	exits 0 on_model --format json
	json '[.tiles[] | [.tile, .start_pc, .stop_pc]] == [["0_0", 13182, 13216], ["7_2", 2, 4]]'
	exits 2 on_model --tiles 0_0,1_0
	says err 'no PCs for tile 1_0'
}

test_one_pair_of_pcs_serves_other_tiles_with_a_warning() {
	pc_file 0_0 13182 13216
	exits 0 on_model --format json --pc-metadata pcs.json --tiles 0_0,7_0
	json '.tiles[1].start_pc == 13182 and warns("same program")'
}

test_pc_options_are_as_strict_as_the_file() {
	pc_file 0_0 1 2
	exits 2 on_model --start-pc 1234 --stop-pc 0x10
	says err --start-pc 'decimal or hex'
	exits 2 on_model --start-pc 0x10 --stop-pc 0x4000
	says err --stop-pc 0x3fff
	exits 2 on_model --start-pc 0x10 --stop-pc 0x10
	says err 'both 0x10'
	exits 2 on_model --start-pc 0x10
	says err together
	exits 2 on_model --start-pc 0x10 --stop-pc 0x20 --pc-metadata pcs.json
	says err either
}

run_tests
