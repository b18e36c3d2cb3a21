#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# tests/trials/mutants is too slow for every run, but its list must not go stale.
. "$TOP/tests/lib.sh"

test_each_error_has_one_place_and_a_test() {
	grep -v '^#' "$TOP/tests/mutants.txt" >mutants
	while IFS='|' read -r _ file right _ test; do
		[ "$(grep -cF -- "$right" "$TOP/$file")" = 1 ] || fail "$file does not have once: $right"
		[ -f "$TOP/$test" ] || grep -qF "TEST_CASE(\"$test\")" "$TOP"/tests/unit/*.c
	done <mutants
}

run_tests
