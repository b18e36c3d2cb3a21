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
	printf '{"tiles": "%s", "steps": [{"repeat": 2000, "steps": [' "$1"
	shift
	printf '%s\n' "$@" | awk -F= -v start="${START:-0x337e}" '
		function step(cycles, pc, event) {
			if (cycles > 0)
				printf ", {\"cycles\": %d, \"pc\": \"%s\", \"events\": [%s]}",
					cycles, pc, event ? "\"" event "\"" : ""
		}
		{ of[$1] = $2; all += $2 }
		END {
			printf "{\"cycles\": 1, \"pc\": \"%s\"}", start
			step(of["scalar"] - 2, "0x400")
			step(of["vector"], "0x400", "instr_vector")
			step(of["memory_stall"], "0x400", "memory_stall")
			step(1, "0x33a0")
			step(of["wrapper"], "0x3360")
			step(of["stream_stall"], "0x3360", "stream_stall")
			step(of["cascade_stall"], "0x3360", "cascade_stall")
			step(10000 - all, "0x3360", "lock_stall")
			print "]}]}"
		}'
}

# shims TILES PORT=CYCLES...: each port runs for so many cycles of a block, and for less than all.
shims() {
	printf '{"module": "shim", "tiles": "%s", "steps": [{"repeat": 2000, "steps": [' "$1"
	shift
	printf '%s\n' "$@" | sort -t= -k2n | awk -F= '
		{ port[NR] = $1; end[NR] = $2 }
		END {
			for (i = 1; i <= NR; i++) {
				if (end[i] <= end[i - 1] + 0)
					continue
				printf "{\"cycles\": %d, \"ports\": {", end[i] - end[i - 1]
				for (j = i; j <= NR; j++)
					printf "\"%s\": \"running\"%s", port[j], j < NR ? ", " : "}}, "
			}
			printf "{\"cycles\": %d}]}]}\n", 10000 - end[NR]
		}'
}

# then_idle MILLISECONDS EVENT: adds that to the program on standard input.
then_idle() {
	sed "s/]}\$/, $(gap $((1000 * $1)) "$2")]}/"
}

# design PROGRAM...: writes workload.json, for the board $BOARD.
design() {
	(IFS=, && printf '{"board": "%s", "programs": [%s]}' "${BOARD:-ve2}" "$*") >workload.json
}

# kernel MACS TENSOR...: writes aie_kernel.json. A tensor is NAME:ROLE:BYTES:TIMES[:TYPE], and is
# written that many times if it is an output, and otherwise read.
kernel() {
	printf '%s\n' "$@" | awk -F: '
		NR == 1 { macs = $1 > 0 ? sprintf("{\"kind\": \"mac\", \"count\": %.0f}", $1) : ""; next }
		{
			tensors = tensors sprintf("%s{\"name\": \"%s\", \"role\": \"%s\", \"bytes\": %.0f%s}",
				comma, $1, $2, $3, $5 ? ", \"dtype\": \"" $5 "\"" : "")
			transfers = transfers sprintf("%s{\"tensor\": \"%s\", \"repeat\": %d, \"direction\": \"%s\"}",
				comma, $1, $4, $2 == "output" ? "write" : "read")
			comma = ", "
		}
		END {
			printf "{\"operations\": [%s], \"tensors\": [%s], \"transfers\": [%s]}\n",
				macs, tensors, transfers
		}' >aie_kernel.json
}

# amend FILTER: changes aie_kernel.json.
amend() {
	jq "$1" aie_kernel.json >amended.json
	mv amended.json aie_kernel.json
}
