#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/tasks.json --xrt
# board: --icount --board npu1 --kernel 6.12 --workload tests/vm/tasks.json --xrt
# An application of Debian's XRT, with runs of 1 ms unless told otherwise. The workload's share is 1125 / 1250.
. ./board.sh

# XRT looks for the NPU among the PCI functions, and the stand-in is none.
mount -t tmpfs none /sys/bus/pci
trap 'umount /sys/bus/pci' EXIT
for folder in /sys/bus/pci/devices /sys/bus/pci/drivers/amdxdna; do
	mkdir -p $folder
	ln -s $SIM $folder/0000:c5:00.1
done

# measures RUNS OPTION...: aiectr sees every run of xrt-app with those options, and finds their share.
measures() {
	echo 0 >$SIM/logged_errors
	exits 0 pc_window -- xrt-app --runs "$@"
	json ".commands + .warmup_commands == $1" '.warnings == []'
	judged compute-bound 0.9 0.02
	equal "$(cat $SIM/logged_errors)" 0
}

attaches() {
	xrt-app "$@" &
	exits 0 pc_window --duration 100ms
	judged compute-bound 0.9 0.02
	wait $!
}

# These are long enough for a standard error of 0.01.
is_sampled() {
	exits 0 aiectr run --format json -- xrt-app --runs "$@"
	judged compute-bound 0.9 0.05
	json ".commands + .warmup_commands == $1" '.sampled.standard_error < 0.012'
	equal "$(cat $SIM/logged_errors)" 0
}

if [ "$(cat $SIM/device)" = 0x1502 ]; then
	run_test is_sampled 400 --length 5000 --gap 5000
	run_test is_sampled 18000 --length 100 --list 24
	exit
fi

run_test measures 150
run_test measures 150 --gap 1000
# XRT splits a list of more than 24 runs.
for list in 1 2 4 23 24 25 30; do
	run_test measures $((150 / list * list)) --list $list
done
run_test measures 2 --length 50
run_test measures 3 --length 50000
run_test measures 120 --length 50 --list 30
# With these options XRT makes no call that waits, since the command's buffer shows its end.
run_test measures 100 --poll
run_test measures 100 --poll --length 50
run_test measures 90 --poll --list 30
run_test measures 100 --host-work 1500
run_test measures 100 --host-work 700 --length 50
run_test attaches --runs 300
run_test attaches --runs 300 --list 30
run_test attaches --runs 3000 --length 50
