# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of layers: control code, and files in the layout of AMD's, written on the spot.

. "$TOP/tests/cli/outputs.sh"

# The example: its files, and the cycles in which its four marks are passed.
# shellcheck disable=SC2034 # for the tests
MARKS=uc0=0,48000,128000,144000

example() {
	cp -r "$EXAMPLES/layers/." .
	aiectr dtrace build "$@" >/dev/null 2>&1
}

# play LAYOUT RUNS [SCHEDULE...]: $ASSEMBLY is the file that the assembler was given.
play() {
	"$BUILT/tests/play-ct" "$1" aiectr.ct "${ASSEMBLY:-build/aie_runtime_control.asm}" workload.json \
		"$2" "${3:-$MARKS}" ${4:+"$4"}
}

import() {
	aiectr import --format json "$@"
}

# column KEY: that of each layer in the file out, with commas between.
column() {
	jq -r "[.layers[].$1 | if type == \"number\" then (. * 1000 | round) / 1000 else . end |
		tostring] | join(\",\")" out
}

# has KEY VALUES
has() {
	equal "$(column "$1")" "$2"
}

# controller NUMBER COLUMN MARK...: code that reads 4 KiB x MARK on COLUMN after each mark but the last.
controller() {
	printf '.attach_to_group %s\nSTART_JOB 0\n' "$1"
	column=$(($2 << 25))
	shift 2
	for mark; do
		echo "SAVE_TIMESTAMPS $mark"
		shift
		[ $# = 0 ] || printf 'APPLY_OFFSET_57 @bd%s, 1, 0\nUC_DMA_WRITE_DES_SYNC @go%s\n' "$mark" "$mark"
		data="${data:-}go$mark:
			UC_DMA_BD 0, $((column + 0x9000)), @bd$mark, 9, 0, 1
			UC_DMA_BD 0, $((column + 0x9304)), @queue, 1, 0, 0
			bd$mark:
			$(printf '.long 0x%08x\n' $((1024 * mark)) 0 0 0 0 0 0 0x02000000 0)
"
	done
	printf 'END_JOB\nEOF\n%squeue:\n.long 0x00000000\n' "$data"
	data=
}

# AMD's counters, as COLUMN:ROW:NUMBER:MODULE:EVENT[:DIRECTION:CHANNEL].
# shellcheck disable=SC2034 # for the tests
PC_RECIPE='0:3:2:core:compute 0:3:3:core:io_compute'
# shellcheck disable=SC2034
STALL_RECIPE='0:3:2:core:total 0:3:3:core:group_stall 0:3:0:mem:memory_stall 0:3:1:mem:stream_stall
	0:3:2:mem:cascade_stall 0:3:3:mem:lock_stall'

# ports COLUMN: the running cycles of its two reading channels, then of the two writing.
ports() {
	echo "$1:0:0:shim:r:i:0 $1:0:1:shim:r:i:1 $1:0:2:shim:r:o:0 $1:0:3:shim:r:o:1"
}

# amd_ct 'GROUP UC LINES COUNTER...'...: writes amd.ct.
amd_ct() {
	for group; do
		echo "$group" | tr '\n' ' '
		echo
	done | awk '
	BEGIN { base["core"] = 226592; base["mem"] = 69664; base["shim"] = 200736; base["memtile"] = 593952 }
	{
		metadata = metadata (NR > 1 ? ",\n" : "") "#   \"" $1 "\": [\n"
		probes = probes "\n# Probes for a controller\njprobe:aie_runtime_control" $1 ".asm:uc" $2 \
			":line" $3 "\n{\n    ts_" $1 " = timestamp32()\n"
		for (i = 4; i <= NF; i++) {
			split($i, c, ":")
			metadata = metadata sprintf("#     {\"col\": %d, \"row\": %d, \"ctr\": %d, \"ch\": %d, " \
				"\"mod\": \"%s\", \"dir\": %s, \"event\": \"%s\"}%s\n", c[1], c[2], c[3], c[7], c[4],
				c[6] ? "\"" c[6] "\"" : "null", c[5], i < NF ? "," : "")
			probes = probes sprintf("    _%d = read_reg(0x%010x)\n", i - 4,
				c[1] * 33554432 + c[2] * 1048576 + base[c[4]] + 4 * c[3])
		}
		metadata = metadata "#   ]"
		probes = probes "}\n"
	}
	END {
		print "# Made up\n\nbegin\n{\n    ts_start = timestamp32()"
		print "    write_reg(0x0000338020, 0x80000120)\n    write_reg(0x0000338024, 0x80000140)"
		print "@blockopen\n# COUNTER_METADATA_BEGIN\n# {\n" metadata "\n# }\n# COUNTER_METADATA_END"
		print "@blockclose\n}\n" probes "\nend\n{\n    ts_end = timestamp32()\n}"
	}' >amd.ct
}

# json_dump 'GROUP UC LINE TIME VALUE...'...: prints it, with each number modulo 2^32.
json_dump() {
	printf '%s\n' "$@" | awk '
	BEGIN { printf "{\n    \"begin\": {\n        \"ts_start\": 1\n    }" }
	NF {
		printf ",\n    \"jprobe:aie_runtime_control%d.asm:uc%d:line%d\": {\n", $1, $2, $3
		printf "        \"ts_%d\": %.0f", $1, $4 % 4294967296
		for (i = 5; i <= NF; i++)
			printf ",\n        \"_%d\": %.0f", i - 5, $i % 4294967296
		printf "\n    }"
	}
	END { print "\n}" }'
}

# Likewise, with the metadata of amd.ct.
python_dump() {
	printf "#! /usr/bin/env python3\nimport sys\n\nif __name__ == '__main__':\n  ts_start = 1\n"
	sed -n '/METADATA_BEGIN/,/METADATA_END/s/^/  /p' amd.ct
	printf '%s\n' "$@" | awk 'NF {
		printf "  ts_%d = %.0f\n", $1, $4 % 4294967296
		for (i = 5; i <= NF; i++)
			printf "  _%d = %.0f\n", i - 5, $i % 4294967296
	}'
	echo '  sys.exit(0)'
}

# Three layers by the PC recipe, of 10000, 40000 and 20000 cycles, with shares of 0.9, 0.2 and 0.7.
FIRST='0 0 8 5000 0 100'
SECOND='0 0 20 15000 9000 10100'
THIRD='0 0 31 55000 17000 50100'
LAST='0 0 47 75000 31000 70100'

three_layers() {
	amd_ct "0 0 8,20,31,47 $PC_RECIPE"
	json_dump "$FIRST" "$SECOND" "$THIRD" "$LAST" >dump.json
	python_dump "$FIRST" "$SECOND" "$THIRD" "$LAST" >dump.py
}

# jobs_code CONTROLLER COLUMN SIZE...: code without marks, in which each job moves 4 KiB x SIZE.
jobs_code() {
	controller "$@" 0 | awk '
	/^SAVE_TIMESTAMPS/ { if (jobs++ && $2) print "END_JOB\n.eop\nSTART_JOB " jobs - 1; next }
	{ print }'
}

# timer_records ID:CYCLE...: prints a record_timer_ts.json.
timer_records() {
	printf '{"header": {"clock_freq_MHz": 500}, "record_timer_ts": [%s]}\n' \
		"$(printf '%s\n' "$@" | sed 's/\(.*\):\(.*\)/{"id": \1, "cycle": \2}/' | paste -s -d ,)"
}

# timer_events NAME:START:END...: prints a dpu_timestamp_info.json.
timer_events() {
	printf '%s\n' "$@" | jq -R -n '{events: [inputs / ":" |
		{id: (.[1] | tonumber), name: .[0], op_type: "conv", start: true},
		{id: (.[2] | tonumber), name: .[0], op_type: "conv", start: false}]}'
}

# A full ring, whose oldest record ends a layer and whose newest frame is open. The whole frames take
# 1000, 300, 1400, 340 and 1100 cycles. stem and body are in the longer ones, and head in the others.
# Id 9 is no layer's, and "gone" was never recorded. The times pass 2^32.
timer_example() {
	open=10485760 close=11534336
	# shellcheck disable=SC2046 # one word for each record
	timer_records $(printf '%s\n' \
		$open:6000 5:6010 6:6250 $close:6340 \
		$open:7000 9:7005 1:7010 2:7130 3:7140 4:7940 $close:8100 \
		$open:9000 5:9010 \
		4:100 $close:110 \
		$open:1000 9:1005 1:1010 2:1110 3:1120 4:1820 $close:2000 \
		$open:3000 5:3010 6:3210 $close:3300 \
		$open:4000 9:4005 1:4010 2:4120 3:4130 4:5330 $close:5400 |
		awk -F : '{ printf "%s:%.0f\n", $1, $2 + 4294963000 }') >record_timer_ts.json
	timer_events stem:1:2 gone:7:8 'also gone:7:8' body:3:4 head:5:6 >dpu_timestamp_info.json
}

# core PID ROW COLUMN CALL...: a call is BEGIN-END, and a lock stall follows each but the last.
core() {
	pid=$1
	printf '{"name": "process_name", "ph": "M", "pid": %s, "args": {"name": "core_trace for tile%s,%s"}},
		{"name": "thread_name", "ph": "M", "pid": %s, "args": {"name": "LOCK_STALL"}}' "$pid" "$2" "$3" "$pid"
	shift 3
	for call; do
		printf ',{"name": "%s", "ph": "%s", "pid": %s, "ts": %s}' \
			LOCK_STALL E "$pid" "${call%-*}" INSTR_EVENT_0 B "$pid" "${call%-*}" \
			PORT_RUNNING_0 B "$pid" "${call%-*}" PORT_RUNNING_0 E "$pid" $((${call%-*} + 10)) \
			INSTR_EVENT_1 B "$pid" "${call#*-}" LOCK_STALL B "$pid" $((${call#*-} + 50))
	done
}
