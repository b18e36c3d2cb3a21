#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board npu4 --kernel 6.12 --workload tests/vm/busy.json --xrt
# An application of Debian's XRT, with runs of 1 ms. The workload's share is 1125 / 1250.
. ./board.sh

# XRT looks for the NPU among the PCI functions, and the stand-in is none.
mount -t tmpfs none /sys/bus/pci
trap 'umount /sys/bus/pci' EXIT
for folder in /sys/bus/pci/devices /sys/bus/pci/drivers/amdxdna; do
	mkdir -p $folder
	ln -s $SIM $folder/0000:c5:00.1
done

# counts RUNS OPTION...: aiectr sees every run of xrt-app with those options.
counts() {
	echo 0 >$SIM/logged_errors
	exits 0 pc_window -- xrt-app --runs "$@"
	json ".commands + .warmup_commands == $1"
	equal "$(cat $SIM/logged_errors)" 0
}

# measures RUNS OPTION...: and it finds their share.
measures() {
	counts "$@"
	judged compute-bound 0.9 0.02
	json '.warnings == []'
}

# With these options XRT makes no call that waits, since the command's buffer shows its end.
counts_and_warns() {
	counts "$@"
	json 'warns("polls its commands or waits for them late")'
}

attaches() {
	xrt-app --runs 300 "$@" &
	exits 0 pc_window --duration 100ms
	judged compute-bound 0.9 0.02
	wait $!
}

run_test measures 150
run_test measures 150 --gap 1000
# XRT splits a list of more than 24 runs.
for list in 1 2 4 23 24 25 30; do
	run_test measures $((150 / list * list)) --list $list
done
run_test counts_and_warns 100 --poll
run_test counts_and_warns 90 --poll --list 30
run_test counts_and_warns 100 --host-work 1500
run_test attaches
run_test attaches --list 30
