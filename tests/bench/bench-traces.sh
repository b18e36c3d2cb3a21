#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'aiectr import' on traces of 200 MB, beside Python's json.load, which only reads the first.
set -e
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Each call lasts 300 of 400 cycles, and has 100 vector instructions.
awk 'function put(name, slot, begin, end) {
	printf FORMAT, name, begin, "B", slot
	printf FORMAT, name, end, "E", slot
}
BEGIN {
	FORMAT = ",\n{\"name\": \"%s\", \"ts\": %d, \"ph\": \"%s\", \"pid\": 0, \"tid\": %d, \"args\": {}}"
	printf "[{\"name\": \"process_name\", \"ph\": \"M\", \"pid\": 0, \"args\": {\"name\": \"core_trace for tile2,0\"}}"
	for (time = 0; time < 12000 * 400; time += 400) {
		put("INSTR_EVENT_0", 0, time, time + 1)
		for (i = 2; i <= 200; i += 2)
			put("INSTR_VECTOR", 2, time + i, time + i + 1)
		put("INSTR_EVENT_1", 1, time + 300, time + 301)
		put("LOCK_STALL", 3, time + 301, time + 400)
	}
	print "]"
}' >trace.json

# The same calls as frames, in four packets each.
awk 'BEGIN {
	frames = "00"
	for (i = 0; i < 100; i++)
		frames = frames "21"
	frames = frames "8463" "30" "d862" "fefefefefefe"
	for (i = 0; i < 28; i++)
		call = call (i % 7 ? "" : "80020001\n") substr(frames, 8 * i + 1, 8) "\n"
	printf "80020001\nf0000000\n00000000\nfefefefe\nfefefefe\nfefefefe\nfefefefe\nfefefefe\n"
	for (i = 0; i < 695000; i++)
		printf "%s", call
}' >trace.txt

# measure FILE [OPTION...]
measure() {
	cost=$("$BUILT/tests/cost-of" report.json aiectr import "$@" --format json 2>/dev/null)
	jq -e '.window_share | . > 0.749 and . < 0.751' report.json >/dev/null
	echo "$(($(wc -c <"$1") / 1000000)) MB of $1: $cost (json.load: $baseline; target: faster, in under 64 MB)"
}

baseline=$("$BUILT/tests/cost-of" nothing python3 -c 'import json; json.load(open("trace.json"))')
measure trace.json
measure trace.txt --trace-events instr_event_0,instr_event_1,instr_vector,lock_stall
