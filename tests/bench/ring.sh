#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Runs in the guest, for bench-ring.sh.
set -e
mount -t tracefs tracefs /sys/kernel/tracing
# Under -icount a second CPU's instructions would pass for ours.
echo 0 >/sys/devices/system/cpu/cpu1/online
insmod aiectr.ko
sleep 1

baseline=$(poller)
all=$(ring-bench cost 144 50)
few=$(ring-bench cost 16 50)
awk "BEGIN {
	printf \"Instructions for each counter and sample, timer to ring (emulated): %.1f; \" \
		\"the baseline takes %.1f (target: at most 20)\n\", $all, $baseline
	printf \"The same at 16 tiles: %.1f, so 144 cost %.2f times as much each (target: at most 1.1)\n\", \
		$few, $all / $few }"

# shortest TILES TARGET INTERVAL...
shortest() {
	tiles=$1 target=$2 held='none of those tried'
	shift 2
	for us; do
		if ring-bench hold "$tiles" "$us" >/dev/null; then
			held="$us us"
			break
		fi
	done
	echo "Shortest interval held for 1 s on $tiles of the tiles (emulated): $held (target: $target us)"
}
shortest 144 50 30 40 50 60 80 100
shortest 1 10 10 20 50

# per_sample SCOPE EVENTS: how many more a run of 2 s has than one of 1 s, for each 1000 samples.
per_sample() {
	for seconds in 1 2; do
		# shellcheck disable=SC2086 # the scope is an option, or nothing
		perf stat $1 -x , -o "counts$seconds" -e "$2" aiectr run --metric compute_io_stalls \
			--interval 100us --duration ${seconds}s -o /dev/null -- sleep $seconds 2>/dev/null || true
	done
	awk -F , '/^[0-9]/ { sum += FILENAME == "counts2" ? $1 : -$1; lines++ }
		END { if (lines) printf "%.1f", sum / 10; else exit 1 }' counts1 counts2
}
calls=$(per_sample '' raw_syscalls:sys_enter)
echo "System calls of aiectr run for each 1000 samples, at 100 us: $calls; the baseline sleeps" \
	"1000 times (target: at most 10)"
kernel=$(per_sample -a kmem:kmalloc,kmem:kmem_cache_alloc)
library=$(ring-bench allocations 100)
echo "Allocations for each 1000 samples: $kernel in the whole kernel; $library in 10000 in the" \
	"library (target: none for a sample)"
