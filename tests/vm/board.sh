# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests in the guest. Addresses are those of tile 0_0: column 0, row 3.

. ./lib.sh

# shellcheck disable=SC2034 # for the tests
{
	DEVICE=/sys/class/aiectr/aiectr0
	TILE=$DEVICE/core/0_0
	SIM=/sys/devices/aiectr_sim
	CONTROL1=0x337504
	COUNTER3=0x33752c
	PC_EVENT0=0x338020
	PC_EVENT2=0x338028
	DEBUG_CONTROL2=0x338018
	STALL_MASK=0x334508
}

# Gives a test a fresh array and a fresh module.
load() {
	[ ! -d /sys/module/aiectr ] || rmmod aiectr
	if [ -d $SIM ]; then
		for file in zocl_unload access_ns gated reset always_active flush_any legacy_pci refusals logged_errors \
			list_calls armed_at_teardown outstayed longest_outstay_ns; do
			echo 0 >$SIM/$file
		done
		echo 1 >$SIM/clock_divider
		echo 1 >$SIM/partition_fd
	fi
	insmod /root/aiectr.ko
}

peek() {
	echo "$1" >$SIM/address
	cat $SIM/value
}

poke() {
	echo "$1" >$SIM/address
	echo "$2" >$SIM/value
}

arm() {
	aiectr arm --start-pc 0x337e --stop-pc 0x33a0 "$@"
}

pc_window() {
	aiectr run --format json --start-pc 0x337e --stop-pc 0x33a0 "$@"
}

stalls() {
	aiectr run --format json --metric compute_io_stalls --tiles 0_0 "$@"
}

# eventually COMMAND...: waits for it to succeed.
eventually() {
	for _ in $(seq 300); do
		! "$@" >/dev/null 2>&1 || return 0
		sleep 0.1
	done
	fail "this never held: $*"
}

# await STATE: waits for the device to be in it.
await() {
	eventually grep -x "$1" $DEVICE/state
}

# start_app COLUMN OPTION...: starts aie-app there, as process $app. It ends with the test.
start_app() {
	aie-app --runs 100000 --column "$@" &
	app=$!
	apps="${apps:-} $app"
	trap 'kill -9 $apps 2>/dev/null || true; wait' EXIT
	eventually test -e "/sys/class/aie/aiepart_$1_4"
}

# stop PID: ends it at once.
stop() {
	kill -9 "$1"
	wait "$1" || true
}

# zocl keeps a partition until the next load. A reference that anybody else has then is a violation.
no_partition_is_held() {
	echo 1 >$SIM/zocl_unload
	equal "$(ls /sys/class/aie)" aie0
}

# With the interposer, no partition is held or counted in for a moment after its owner has let go.
left_in_time() {
	no_partition_is_held
	equal "$(cat $SIM/outstayed) $(cat $SIM/armed_at_teardown) $(cat $SIM/refusals)" '0 0 0'
}

as_nobody() {
	su nobody -c "$*"
}

# Sets $verdict, $window_share and $stalls_share to what is known of the trace that the board plays.
read_known_shares() {
	# shellcheck disable=SC2034 # for the tests
	read -r _ verdict window_share stalls_share _ <<-EOF
		$(grep "^$WORKLOAD " /root/traces.txt)
	EOF
}
