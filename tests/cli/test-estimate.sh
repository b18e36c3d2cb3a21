#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aie_kernel.json and 'aiectr estimate'.
. "$TOP/tests/cli/model.sh"

INPUT='{"name": "a", "role": "input", "bytes": 1000}'

# kernel_file TENSORS TRANSFERS [MORE]
kernel_file() {
	printf '{"tensors": [%s], "transfers": [%s]%s}\n' "$1" "$2" "${3:+, $3}" >k.json
}

estimate() {
	kernel_file "$@"
	exits 0 aiectr estimate k.json --format json
}

# The figures of a public 256 x 256 x 256 matrix product, whose inputs are each read 8 times.
test_reread_inputs() {
	estimate '{"name": "A", "role": "input", "bytes": 131072},
		{"name": "B", "role": "weight", "partitions": 256, "bytes_per_partition": 512},
		{"name": "C", "role": "output", "bytes": 262144}' \
		'{"tensor": "A", "direction": "read", "repeat": 8},
		{"tensor": "B", "direction": "read", "bytes": 64, "repeat": 16384},
		{"tensor": "C", "direction": "write"}'
	json '.schema == 1 and .estimate.complete' \
		'.estimate | .read_bytes == 2097152 and .written_bytes == 262144' \
		'.estimate | .ddr_transfer_bytes == 2359296 and .io_tensor_bytes == 524288' \
		'.estimate | .mem_effcy == 4.5 and [.tensors[].factor] == [8, 8, 1]' \
		'.estimate | .memory_cycles == 1048576 / 8 and .memory_limit == "channel"'
	exits 0 aiectr estimate k.json
	says out 'not measured' 'MemEffcy 4.50 = 2.25 MiB moved / 512 KiB of tensors'
}

test_scratch_and_on_chip_tensors() {
	estimate "$INPUT"', {"name": "s", "role": "scratch", "bytes": 3000}' \
		'{"tensor": "s", "direction": "write", "bytes": 100, "repeat": 2},
		{"tensor": "s", "direction": "read", "bytes": 100, "repeat": 6}'
	json '.estimate | .spills == 2 and .reloads == 6 and .mem_effcy == 0.2'
}

test_transfers_on_one_channel_add_up() {
	estimate "$INPUT" '{"tensor": "a", "direction": "read", "column": 3, "channel": 1},
		{"tensor": "a", "direction": "read", "column": 3, "channel": 1},
		{"tensor": "a", "direction": "write", "column": 3, "channel": 1},
		{"tensor": "a", "direction": "read", "column": 3, "channel": 0}' \
		'"channel_bytes_per_cycle": 4'
	json '.estimate.memory_cycles == 500'
}

test_ddr_can_be_the_limit() {
	estimate "$INPUT" '{"tensor": "a", "direction": "read"}' '"ddr_gb_per_s": 2.5'
	json '.estimate | .memory_cycles == 500 and .memory_limit == "ddr"'
}

test_operations() {
	estimate "$INPUT" '' '"operations": [{"kind": "mac", "count": 1e3},
		{"kind": "elementwise", "count": 30}, {"kind": "reduce", "count": 4},
		{"kind": "move", "count": 99}]'
	json '.estimate.operations == 2034'
}

test_unknown_is_not_zero() {
	estimate '' ''
	json '.estimate | .mem_effcy == null and .operations == null'
	estimate "$INPUT" '{"tensor": "a", "direction": "read"}' '"complete": false'
	json '.estimate | .complete == false and .ddr_transfer_bytes == null and .mem_effcy == null'
}

test_a_misspelt_key_draws_a_warning() {
	estimate "$INPUT" '{"tensor": "a", "direction": "read", "repeats": 8}'
	says err 'k.json: transfers[0].repeats: unknown key'
}

test_names_stay_text() {
	estimate '{"name": "größe\u001b[2J\n%n", "role": "input", "bytes": 1}' ''
	json '.estimate.tensors[0].name == "größe?[2J?%n"'
	LC_ALL=C.UTF-8 exits 0 aiectr estimate k.json
	says out 'größe?[2J?%n input'
}

# refuses TEXT TENSORS TRANSFERS [MORE]
refuses() {
	expected_text=$1
	shift
	kernel_file "$@"
	exits 2 aiectr estimate k.json
	says err "k.json: $expected_text"
}
run_test refuses 'tensors[1].name' "$INPUT, $INPUT" ''
run_test refuses 'tensors[0]: has no size' '{"name": "a", "role": "input", "partitions": 2}' ''
run_test refuses 'tensors[0].bytes' '{"name": "a", "role": "input", "bytes": "12"}' ''
run_test refuses 'tensors[0].bytes' '{"name": "a", "role": "input", "bytes": -1}' ''
run_test refuses 'tensors[0].bytes' '{"name": "a", "role": "input", "bytes": 1e30}' ''
run_test refuses 'tensors[0].role' '{"name": "a", "role": "in", "bytes": 1}' ''
run_test refuses 'tensors[0]: "bytes" is 5' \
	'{"name": "a", "role": "input", "bytes": 5, "partitions": 2, "bytes_per_partition": 2}' ''
run_test refuses 'transfers[0].tensor' "$INPUT" '{"tensor": "b", "direction": "read"}'
run_test refuses 'transfers[0].direction: missing' "$INPUT" '{"tensor": "a"}'
run_test refuses 'transfers[0].channel' "$INPUT" '{"tensor": "a", "direction": "read", "column": 1}'
run_test refuses 'transfers[0]: the transfers add up' "$INPUT" \
	'{"tensor": "a", "direction": "read", "bytes": 4294967296, "repeat": 4294967296}'
run_test refuses 'transfers[0].repeat' "$INPUT" '{"tensor": "a", "direction": "read", "repeat": null}'
run_test refuses 'ddr_gb_per_s' '' '' '"ddr_gb_per_s": 0'
run_test refuses 'ddr_gb_per_s' '' '' '"ddr_gb_per_s": null'
run_test refuses 'channel_bytes_per_cycle' '' '' '"channel_bytes_per_cycle": null'
run_test refuses 'complete' '' '' '"complete": null'
run_test refuses 'transfers[0].column' "$INPUT" \
	'{"tensor": "a", "direction": "read", "column": null, "channel": null}'
run_test refuses 'version 2 needs a newer aiectr' '' '' '"version": 2'

test_only_a_named_file_can_fail_a_run() {
	workload "$(calls 100 20)"
	echo '{' >aie_kernel.json
	exits 0 pc_window
	json '.estimate == null and warns("aie_kernel.json")'
	exits 2 pc_window --static aie_kernel.json
}

run_tests
