# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests and trials that put the module under strain, on ve2 and on ve2-mmio.

. ./board.sh

unload() {
	[ ! -d /sys/module/aiectr ] || rmmod aiectr
}

is_stock_board() {
	[ -e /dev/aie0 ]
}

is_debug_kernel() {
	[ -e /sys/kernel/debug/kmemleak ]
}

# Under the debug kernel's checks, the files of 36 columns take seconds to make.
shrink_the_array() {
	is_stock_board || return 0
	unload
	echo 0 >$SIM/node
	cat /late-array.dtbo >$SIM/overlay
}

# Then a gap stops the whole board, and no other CPU's instructions pass for time.
use_one_cpu() {
	echo 0 >/sys/devices/system/cpu/cpu1/online
}

# starve DEPTH WHAT STEP: fails what our module asks for, through at most DEPTH calls of the kernel's.
starve() {
	text=0x$(awk '$3 == "_stext" { print $1; exit }' /proc/kallsyms)
	for kind in failslab fail_page_alloc fail_usercopy; do
		filter=/sys/kernel/debug/$kind
		echo 0 >$filter/verbose
		echo "$1" >$filter/stacktrace-depth
		# Modules lie just below the kernel.
		printf '0x%x\n' $((text - (1 << 31))) >$filter/require-start
		echo "$text" >$filter/require-end
		for file in ignore-gfp-wait ignore-gfp-highmem min-order; do
			[ ! -e $filter/$file ] || echo 0 >$filter/$file
		done
	done

	# The kernel logs each probe that fails, and the console would take that for a complaint.
	dmesg -c >/dev/null
	dmesg -n 1
	status=0
	starve-test "$2" "$3" || status=1
	dmesg -n 5
	! dmesg | grep -E -A 30 'WARNING|BUG|UBSAN|violation' || status=1
	return $status
}

# attach_among_others COUNT: attaches that often while two other partitions come and go.
attach_among_others() {
	load
	mv /dev/aie0 /dev/aie0.away
	start_app 0 --length 2ms
	for column in 4 8; do
		while [ ! -e enough ]; do aie-app --runs 1 --length 1ms --column $column; done &
	done
	for _ in $(seq "$1"); do
		aiectr arm --metric compute_io_stalls --tiles 0_0 --pid $app 2>err || break
		[ "$(cat $DEVICE/state)" = armed ] || break
		aiectr disarm 2>/dev/null
		echo >>attached
	done
	touch enough
	mv /dev/aie0.away /dev/aie0
	equal "$(wc -l <attached) $(cat $SIM/list_calls)" "$1 0"
}

# reload_under_zocl COUNT: each graph ends, and at once loads another xclbin or is followed by one.
reload_under_zocl() {
	load
	for round in $(seq "$1"); do
		aie-app --graph --runs 1 --linger 100s &
		app=$!
		eventually sh -c "ls -l /proc/$app/fd | grep aiepart"
		exits 1 aiectr arm --metric compute_io_stalls
		says err 'aiectr run -- APP'
		stop $app
		leave=--reload
		[ $((round % 2)) = 0 ] || leave='--leave _exit'
		exits 0 stalls -- sh -c "aie-app --graph --runs 1 --length 200ms $leave && aie-app --graph --runs 0"
		json '.compute_share > 0 and .command_status == 0'
	done
	no_partition_is_held
}
