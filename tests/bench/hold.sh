#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Runs in the guest, for bench-overhead.sh.
set -e
insmod aiectr.ko
trap 'rmmod aiectr' EXIT
sim=/sys/devices/aiectr_sim
echo 1000 >$sim/access_ns

# Nothing reads an arming, so only the module's poll finds that the application has gone.
for runs in $(seq 20 39); do
	aie-app --runs "$runs" --length 5ms --linger "${runs}ms" &
	aiectr arm --start-pc 0x337e --stop-pc 0x33a0 2>/dev/null
	wait
	sleep 0.1
done
awk "BEGIN { printf \"Holding a partition after its application, without the interposer (modelled): \" \
	\"at most %.1f ms in %d exits (target: at most 50 ms)\n\", \
	$(cat $sim/longest_outstay_ns) / 1e6, $(cat $sim/outstayed) }"
