#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Runs in the guest, for bench-ring.sh.
set -e
sim=/sys/devices/aiectr_sim
tracing=/sys/kernel/tracing
mount -t tracefs tracefs $tracing
insmod aiectr.ko

# activity COMMAND...: the module's timers, work items and bus accesses while that runs.
activity() {
	echo 0 >$sim/reads
	echo 0 >$sim/writes
	echo >$tracing/trace
	echo 'timer:hrtimer_expire_entry workqueue:workqueue_execute_start' >$tracing/set_event
	"$@" >/dev/null 2>&1
	echo >$tracing/set_event
	echo "$(grep -c '\[aiectr\]' $tracing/trace) timers or work items and" \
		"$(($(cat $sim/reads) + $(cat $sim/writes))) bus accesses"
}

busy=$(activity aiectr run --metric compute_io_stalls --tiles 0_0 --duration 1s)
sleep 0.5
echo "Loaded but idle for 1 s: $(activity sleep 1); in a run, $busy (target: none when idle)"
