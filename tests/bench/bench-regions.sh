#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What a region's begin and end cost, beside the same function without them.
set -e

# path FUNCTION OPTION: its arm64 instructions up to the first return: the way with nothing attached.
path() {
	aarch64-linux-gnu-gcc -O2 "$2" -D_GNU_SOURCE -I"$TOP/include" -I"$TOP/userspace/lib" -S -o - \
		"$TOP/tests/tools/time-regions.c" |
		awk -v label="$1:" '$1 == label { inside = 1 }
			inside && /^\t[a-z]/ { printf "%s ", $1; inside = $1 != "ret" }'
}

# count PATTERN WORD...
count() {
	pattern=$1
	shift
	printf '%s\n' "$@" | grep -cE "$pattern" || true
}

for option in -fno-pie -fpie; do
	for function in bare marked; do
		# shellcheck disable=SC2046 # an instruction is a word
		set -- $(path $function $option)
		echo "On arm64 with $option, $function: $# instructions; loads: $(count '^ld' "$@");" \
			"branches: $(count '^(b|cb|tb)' "$@") ($*)"
	done
done
echo "Target: one load and one branch more. With -fpie, the word's address is loaded too."
"$BUILT/tests/time-regions"
