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
		echo 0 >$SIM/gated
		echo 1 >$SIM/reset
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

# await STATE: waits for the device to be in it.
await() {
	for _ in $(seq 300); do
		[ "$(cat $DEVICE/state)" != "$1" ] || return 0
		sleep 0.1
	done
	fail "the device never became $1"
}
