#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
#
# Usage: share.sh [SECONDS [TILE]]
# After 'aiectr arm', prints a tile's compute share of the working time, from sysfs alone.
set -eu

device=/sys/class/aiectr/aiectr0
tile=core/${2:-0_0}/snapshot

# snapshots WHEN FILE...: prints a line for each file that can be read.
snapshots() {
	when=$1
	shift
	grep -sH '' "$@" | sed "s/^/$when /; s/:/ /"
}

cd $device
# The shims are read first and last, so that a channel which always has a task counts at least
# as many cycles as the tile.
{
	snapshots before shim/*/snapshot "$tile"
	sleep "${1:-10}"
	snapshots after "$tile" shim/*/snapshot
} | awk -v tile="$tile" '
function complain(text) { print "share.sh: " text | "cat >&2" }

{
	for (i = 3; i <= NF; i++) {
		split($i, field, "=")
		gain[$2, field[1]] += $1 == "after" ? field[2] : -field[2]
	}
}

END {
	if (gain[tile, "arming"]) {
		complain("the counters were armed anew meanwhile; try again")
		exit 1
	}
	# The tiles must all have counted for the same time.
	for (counter in gain)
		if (counter ~ /yielded_ns$/ && gain[counter] > yielded)
			yielded = gain[counter]
	if (yielded) {
		complain(sprintf("aiectr run or top had the counters for %.3f s of that time; try again", yielded / 1e9))
		exit 1
	}
	total = gain[tile, "total_cycles"]
	if (total <= 0) {
		complain("nothing was counted; is the tile armed, and an application running?")
		exit 1
	}
	compute = (tile, "compute_cycles") in gain ? gain[tile, "compute_cycles"] : total - gain[tile, "wait_cycles"]

	# A channel that always had a task, as trace does, says nothing of idle time.
	for (counter in gain) {
		if (counter !~ /_task_cycles$/ || !gain[counter])
			continue
		had_tasks = 1
		if (gain[counter] < 0.999 * total && gain[counter] > working)
			working = gain[counter]
	}
	if (!had_tasks)
		complain("no shim had a task that writes DDR, so the share includes idle time")
	if (!working)
		working = total
	printf "%.3f\n", compute / (working > compute ? working : compute)
}'
