# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of findings and rooflines: designs that do 2000 blocks of 10000 cycles, which is
# 16 ms. So a step of 2500 cycles is a share of 0.25. A channel of a VE2 moves 8 bytes a cycle: 160 MB
# in that time, or 16000 bytes of a run for each cycle of a block. DDR moves as much as 17 channels.

. "$TOP/tests/cli/model.sh"

# cores TILES KIND=CYCLES...: a block has so many cycles of vector, scalar, memory_stall (all three in
# the PC window), wrapper, stream_stall and cascade_stall. The rest of it waits for a lock.
cores() {
	jq -n --arg tiles "$1" --arg start "${START:-0x337e}" '
		($ARGS.positional[1:] | map(split("=") | {(.[0]): (.[1] | tonumber)}) | add) as $of |
		def step(cycles; pc; events): {cycles: (cycles // 0), pc: pc, events: events};
		{tiles: $tiles, steps: [{repeat: 2000, steps: [
			step(1; $start; []), step($of.scalar - 2; "0x400"; []),
			step($of.vector; "0x400"; ["instr_vector"]),
			step($of.memory_stall; "0x400"; ["memory_stall"]), step(1; "0x33a0"; []),
			step($of.wrapper; "0x3360"; []),
			step($of.stream_stall; "0x3360"; ["stream_stall"]),
			step($of.cascade_stall; "0x3360"; ["cascade_stall"]),
			step(10000 - ([$of[]] | add); "0x3360"; ["lock_stall"]) | select(.cycles > 0)]}]}' \
		--args "$@"
}

# shims TILES PORT=CYCLES...: each port runs for so many cycles of a block.
shims() {
	jq -n --arg tiles "$1" '
		($ARGS.positional[1:] | map(split("=") | {(.[0]): (.[1] | tonumber)}) | add) as $of |
		([0, 10000, $of[]] | unique) as $at |
		{module: "shim", tiles: $tiles, steps: [{repeat: 2000, steps: [range(1; $at | length) |
			$at[.] as $until | {cycles: ($until - $at[. - 1]),
				ports: ($of | map_values(select(. >= $until) | "running"))}]}]}' --args "$@"
}

# then_idle MILLISECONDS EVENT: adds that to the program on standard input.
then_idle() {
	jq ".steps += [$(gap $((1000 * $1)) "$2")]"
}

# design PROGRAM...: writes workload.json, for the board $BOARD.
design() {
	printf '%s\n' "$@" | jq -s "{board: \"${BOARD:-ve2}\", programs: .}" >workload.json
}

# kernel MACS TENSOR...: writes aie_kernel.json. A tensor is NAME:ROLE:BYTES:TIMES[:TYPE], and is
# written that many times if it is an output, and otherwise read.
kernel() {
	jq -n '$ARGS.positional | (.[1:] | map(split(":"))) as $tensors | {
		operations: [{kind: "mac", count: (.[0] | tonumber)} | select(.count > 0)],
		tensors: [$tensors[] | {name: .[0], role: .[1], bytes: (.[2] | tonumber)} +
			if .[4] then {dtype: .[4]} else {} end],
		transfers: [$tensors[] | {tensor: .[0], repeat: (.[3] | tonumber),
			direction: (if .[1] == "output" then "write" else "read" end)}]}' \
		--args "$@" >aie_kernel.json
}

# amend FILTER: changes aie_kernel.json.
amend() {
	jq "$1" aie_kernel.json >amended.json
	mv amended.json aie_kernel.json
}
