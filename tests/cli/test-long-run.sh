#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The short version of tests/trials/day.
. "$TOP/tests/cli/long-run.sh"

# In 27 s the total wraps seven times. A sanitizer's memory is no measure of ours.
test_totals_are_exact_and_memory_is_flat() {
	if is_sanitized; then
		exact_for 27
	else
		stays_exact_and_flat 27 81 --interval 1ms --record /dev/null
	fi
}

run_tests
