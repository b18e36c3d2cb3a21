# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the command tests: workloads written on the spot. A millisecond is 1250000 cycles.

. "$TOP/tests/lib.sh"

# shellcheck disable=SC2034 # for the tests
EXAMPLES=$TOP/docs/examples

# calls MICROSECONDS PERCENT: calls of 1250 cycles, with PERCENT of compute and then lock stalls.
calls() {
	cat <<-EOF
		{"repeat": $1, "steps": [
			{"cycles": 1, "pc": "0x337e"},
			{"cycles": $((1250 * $2 / 100 - 2)), "pc": "0x400"},
			{"cycles": 1, "pc": "0x33a0"},
			{"cycles": $((1250 - 1250 * $2 / 100)), "pc": "0x3360", "events": ["lock_stall"]}]}
	EOF
}

# gap MICROSECONDS [EVENT]: no compute; the core waits on a lock, or is disabled.
gap() {
	echo "{\"cycles\": $((1250 * $1)), \"pc\": \"0x3360\", \"events\": [\"${2:-lock_stall}\"]}"
}

# program TILES STEP...
program() {
	printf '{"tiles": "%s", "steps": [' "$1"
	shift
	(IFS=, && printf '%s]}' "$*")
}

# workload STEP...: writes workload.json for tile 0_0, with the model's switch $SWITCH on.
workload() {
	echo "{\"switches\": [${SWITCH:+\"$SWITCH\"}], \"programs\": [$(program 0_0 "$@")]}" \
		>workload.json
}

on_model() {
	aiectr run --device model:workload.json "$@"
}

pc_window() {
	on_model --format json --start-pc 0x337e --stop-pc 0x33a0 "$@"
}

stalls() {
	on_model --format json --metric compute_io_stalls --tiles 0_0 "$@"
}

# run_on_traces FUNCTION: it gets each row of traces.txt as FILE VERDICT WINDOW STALLS CYCLES.
run_on_traces() {
	grep -v '^#' "$TOP/tests/traces.txt" | while read -r file verdict window stalls cycles; do
		if [ -d "$SHARED" ]; then
			run_test "$1" "$file" "$verdict" "$window" "$stalls" "$cycles"
		else
			echo "ok - $1 $file # SKIP there is no $SHARED"
		fi
	done
}
