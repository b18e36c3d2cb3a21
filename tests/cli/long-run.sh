# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of long runs. A pass is 50000 calls of 1080 cycles, so that 625 passes take 27 s, and
# no reading falls at the same point of a call as the one before. Half of the calls compute for 971
# cycles and half for 217, so the verdict changes every 21.6 ms. A shim reads for 301 cycles of each.

. "$TOP/tests/cli/model.sh"

half_of_the_calls() {
	echo "{\"repeat\": 25000, \"steps\": [{\"cycles\": $(($1 - 1)), \"pc\": \"0x337e\"},
		{\"cycles\": 1, \"pc\": \"0x33a0\"},
		{\"cycles\": $((1080 - $1)), \"pc\": \"0x3360\", \"events\": [\"lock_stall\"]}]}"
}

# exact_for SECONDS [OPTION...]: a multiple of 27. Sets CYCLES, and MEGABYTES to the peak of memory.
exact_for() {
	seconds=$1
	shift
	echo "{\"programs\": [$(program 0_0 "$(half_of_the_calls 971)" "$(half_of_the_calls 217)"),
		{\"module\": \"shim\", \"steps\": [{\"cycles\": 301, \"ports\": {\"mm2s0\": \"running\"}},
			{\"cycles\": 779}]}]}" >workload.json
	cost=$("$BUILT/tests/cost-of" out aiectr run --device model:workload.json --format json \
		--start-pc 0x337e --stop-pc 0x33a0 --duration "${seconds}s" "$@")
	MEGABYTES=${cost#*, }
	MEGABYTES=${MEGABYTES% MB}
	CYCLES=$((seconds * 1250000000))
	json ".tiles[0].counters == {compute_cycles: $((CYCLES * (971 + 217) / 2160)), total_cycles: $CYCLES}" \
		".duration_ns == ${seconds}e9 and .samples * .interval_ns == .duration_ns" \
		'.lost_intervals == 0 and .dropped_samples == 0 and (.idle_share | near(0; 1e-9)) and .coverage == 1'
}

# stays_exact_and_flat SECONDS MORE_SECONDS [OPTION...]: sets FIRST_MEGABYTES too.
stays_exact_and_flat() {
	first=$1 second=$2
	shift 2
	exact_for "$first" "$@"
	FIRST_MEGABYTES=$MEGABYTES
	exact_for "$second" "$@"
	[ "$MEGABYTES" -le $((FIRST_MEGABYTES + 2)) ] ||
		fail "it took $FIRST_MEGABYTES MB for $first s, and $MEGABYTES MB for $second s"
}
