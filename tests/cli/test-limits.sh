#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Input past each limit is refused, and says which, with little memory. tests/trials/limits times it.
. "$TOP/tests/cli/limits.sh"

refusal() {
	status=$1 expected=$2
	shift 2
	exits "$status" capped aiectr "$@"
	says err "$expected"
	[ ! -s out ]
}

# It is within the limit of 8 MiB, but json-c takes 800 bytes for an object.
outgrows_the_cap() {
	{ echo '{"comment": [' && repeated 1000000 '{},' && echo '{}]}'; } >objects.json
	refusal 1 'objects.json: out of memory' estimate objects.json
}

for name in $(cases limits_); do
	run_test "$name"
done
# Under the sanitizers these are slow, and have no cap to meet.
is_sanitized || for name in $(cases large_) outgrows_the_cap; do
	run_test "$name"
done
