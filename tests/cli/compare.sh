# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of diff, check and sweep. A millisecond is 1250000 cycles.

. "$TOP/tests/cli/model.sh"

# kernel CALLS COMPUTE WAIT [EVENT]: each call computes for so many cycles, and then waits.
kernel() {
	cat <<-EOF
		{"repeat": $1, "steps": [
			{"cycles": 1, "pc": "0x337e"},
			{"cycles": $(($2 - 2)), "pc": "0x400"},
			{"cycles": 1, "pc": "0x33a0"},
			{"cycles": $3, "pc": "0x3360", "events": ["${4:-lock_stall}"]}]}
	EOF
}

# record NAME OPTION...: records workload.json in NAME.rec, as played from NAME.json.
record() {
	recorded=$1
	shift
	cp workload.json "$recorded.json"
	aiectr run --device "model:$recorded.json" --start-pc 0x337e --stop-pc 0x33a0 \
		--record "$recorded.rec" "$@" >/dev/null 2>&1
}

# steady NAME COMPUTE WAIT OPTION...: records 40000 such calls.
steady() {
	workload "$(kernel 40000 "$2" "$3")"
	steady_name=$1
	shift 3
	record "$steady_name" "$@"
}

# record_regions NAME EXAMPLE: the regions' example program, on an example's workload.
record_regions() {
	"$BUILT/tests/regions-example" "model:$EXAMPLES/$2/workload.json" "$1.rec" >/dev/null
}

# The PCs are never reached.
record_no_data() {
	workload "$(gap 20000)"
	record "$@" || equal $? 3
}

# cut_short FROM TO: leaves out the end of a recording.
cut_short() {
	head -c $(($(wc -c <"$1") - 20)) "$1" >"$2"
}
