#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The glossary against the figure table.
. "$TOP/tests/lib.sh"

test_the_glossary_has_the_figures_that_the_command_lists() {
	exits 0 aiectr list figures --format json
	jq -rf "$TOP/tests/cli/glossary.jq" out >listed
	sed -n '/^| Figure |/,$p' "$TOP/docs/glossary.md" | diff - listed ||
		fail "renew the table: aiectr list figures --format json | jq -rf tests/cli/glossary.jq"
}

run_tests
