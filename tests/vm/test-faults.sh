#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --kernel debug --icount --copy tests/vm/strain.sh --board ve2-mmio --columns 0,2
# board: --kernel debug --icount --copy tests/vm/strain.sh --board ve2
# Fuzzing, failing allocations and overlays, under the kernel's checks. tests/trials has longer runs.
. ./strain.sh

test_fuzzing() {
	load
	module-fuzz 1 4000
}

test_load_arm_kill_and_unload() {
	unload
	cycle-test 1 3
}

test_16_users_contend() {
	load
	contention-test 1 3
}

test_each_allocation_of_a_session_fails() {
	load
	starve 32 calls 1
}

test_allocations_of_a_load_fail() {
	unload
	starve 5 load 9
}

bus_is() {
	eventually grep -x "$1" $DEVICE/bus
	equal "$(ls /sys/class/aiectr)" aiectr0
}

# Nothing is armed on the mmio bus here, where nothing would answer.
overlays_come_and_go() {
	load
	echo >$SIM/overlay
	eventually test ! -e $DEVICE
	cat /late-array.dtbo >$SIM/overlay
	bus_is partition
	equal "$(cat $DEVICE/columns)" 4

	start_app 0 --length 100s
	arm --tiles 0_0
	await armed
	exec 8<$TILE/counter3 9<>/dev/aiectr0
	cat /aiectr-mmio.dtbo >$SIM/overlay
	equal "$(peek $CONTROL1)" 0x00000000
	bus_is mmio
	! cat <&8 || fail "a file of the old device can be read"
	echo >$SIM/overlay
	bus_is partition

	arm --tiles 0_0
	await armed
	echo >$SIM/overlay
	eventually test ! -e $DEVICE
	equal "$(peek $CONTROL1)" 0x00000000
	stop "$app"
	no_partition_is_held
}

shrink_the_array
run_tests
if is_stock_board; then
	run_test reload_under_zocl 2
	run_test overlays_come_and_go
	echo 1 >$SIM/node
fi
