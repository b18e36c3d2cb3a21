#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2 --kernel 6.12 --installable --workload tests/vm/self-test.json
# 'aiectr doctor' on a stock board, and the loading of an installed module.
. ./board.sh

# finds NAME OUTCOME TEXT
finds() {
	json "any(.checks[]; .name == \"$1\" and .outcome == \"$2\" and
		(.finding + (.fix // \"\") | contains(\"$3\")))"
}

test_the_module_is_inspected() {
	exits 1 aiectr doctor --format json
	finds module failed 'not installed'
	cp /root/aiectr.ko .
	exits 1 aiectr doctor --format json
	finds module failed 'built for this kernel, but not loaded'
	sed -i 's/vermagic=[67]\./vermagic=5./' aiectr.ko
	exits 1 aiectr doctor --format json
	finds module failed 'is built for Linux 5.'
}

test_an_installed_module_is_loaded() {
	cp -r /root/installed/lib /
	exits 1 as_nobody aiectr run --metric compute_io_stalls -- true
	says err 'aiectr.ko is not loaded'
	exits 0 pc_window -- aie-app --runs 5
	says err 'loaded /lib/modules/'
	rm -r /lib/modules
}

test_a_sound_board_passes() {
	load
	exits 0 aiectr doctor
	says out 'emulated board' 'xilinx-ai-engine, amdxdna' '/ai-engine is an array of aie2ps'
	equal "$(tail -n +3 out | cut -d' ' -f1 | uniq -c | xargs)" '8 ok'
}

test_permissions_and_amds_profiler() {
	load
	chmod 755 .
	exits 1 as_nobody aiectr doctor --format json
	finds permissions failed '/dev/aiectr0 (mode 0660) is closed to you'
	printf '[Debug]\naie_dtrace=true\n' >xrt.ini
	exits 1 aiectr doctor --format json
	finds xrt.ini failed 'aie_dtrace'
}

test_the_self_test_writes_one_file() {
	load
	echo 20000 >$SIM/access_ns
	start_app 4 --depth 2 --length 50ms
	exits 0 aiectr doctor --self-test
	echo 0 >$SIM/access_ns
	says err 'wrote aiectr-self-test.json'
	cp aiectr-self-test.json out
	json '.modelled and .passed and .bus == "partition" and .read_ns >= 20000'
	finds overflow ok wrap
	finds 'stop cycle' ok ''
	for line in 'port states' 'task combo' 'no task' 'write tasks' 'read tasks' 'wait for DDR'; do
		finds "$line" ok holds
	done
	equal "$(peek $((CONTROL1 + (4 << 25))))" 0x00000000
}

# The self-test's combo is 1, whose inputs are the upper half of that word.
test_the_self_test_leaves_another_programs_combo_alone() {
	load
	start_app 4 --depth 2 --length 50ms
	sleep 0.2
	poke $((0x34400 + (5 << 25))) 0x01010000
	exits 0 aiectr doctor --self-test
	cp aiectr-self-test.json out
	finds 'task combo' unknown 'could not be tried: combo event 1 of shim tile 1_0 is busy'
	equal "$(peek $((0x34400 + (5 << 25))))" 0x01010000
}

run_tests
