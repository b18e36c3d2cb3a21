#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --overlay
# Our overlay beside amdxdna. The module is not loaded, since that is the point.
. ./board.sh

test_the_doctor_calls_it_unsafe() {
	exits 1 aiectr doctor
	says out 'failed overlay ours is present beside amdxdna, which is unsafe'
}

run_tests
