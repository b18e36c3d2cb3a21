#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
#
# Usage: share.sh [SECONDS [TILE]]
# After 'aiectr arm', prints a tile's compute share over some seconds, from sysfs alone.
set -eu

tile=/sys/class/aiectr/aiectr0/core/${2:-0_0}

if [ "$(cat "$tile/counter2_label")" != compute_cycles ]; then
	echo "share.sh: arm with --metric compute_io_bound first" >&2
	exit 1
fi

read -r compute_before <"$tile/counter2"
read -r total_before <"$tile/counter3"
sleep "${1:-10}"
read -r compute <"$tile/counter2"
read -r total <"$tile/counter3"

if [ "$total" -le "$total_before" ]; then
	echo "share.sh: nothing was counted" >&2
	exit 1
fi
awk "BEGIN { printf \"%.3f\n\", $((compute - compute_before)) / $((total - total_before)) }"
