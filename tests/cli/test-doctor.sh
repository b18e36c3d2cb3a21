#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The self-test, against each answer that the model can give; and the list of NPUs.
. "$TOP/tests/cli/model.sh"

# self_test_says SWITCH NAME TEXT: that switch, and no other check, gives a warning.
self_test_says() {
	SWITCH=$1 workload "$(calls 10 30)"
	cp "$EXAMPLES/memory-bound/aie_pc_metadata.json" .
	# Its status is of this machine, which is no board.
	aiectr doctor --self-test --device model:workload.json >/dev/null 2>&1 || true
	mv aiectr-self-test.json out
	json '.modelled and .read_ns == null and all(.checks[]; .name != "self-test")' \
		"[.checks | .[map(.name) | index(\"writes\"):][] | select(.outcome == \"warning\") |
			select(.finding | contains(\"$3\")).name] == [${2:+\"$2\"}]"
}

# shim_says BOARD SWITCH OUTCOMES [TEXT]: OUTCOMES has h (holds), f (fails) or - (not tried) for each
# line on the shims. In 1000 cycles, s2mm0 of column 1 has a task for 600, and mm2s1 for 400.
shim_says() {
	cat >workload.json <<-EOF
		{"board": "$1", "switches": [${2:+\"$2\"}], "programs": [$(program 0_0 "$(calls 10 30)"),
		{"module": "shim", "tiles": "1_0", "steps": [
			{"cycles": 1, "events": ["dma_s2mm_0_start_task", "dma_mm2s_1_start_task"]},
			{"cycles": 199, "events": ["dma_s2mm_0_stream_starvation", "dma_mm2s_1_memory_starvation"]},
			{"cycles": 199, "ports": {"s2mm0": "running", "mm2s1": "running"}},
			{"cycles": 1, "ports": {"s2mm0": "running", "mm2s1": "running"}, "events": ["dma_mm2s_1_finished_task"]},
			{"cycles": 199, "ports": {"s2mm0": "stalled"}},
			{"cycles": 1, "ports": {"s2mm0": "running"}, "events": ["dma_s2mm_0_finished_task"]},
			{"cycles": 400}]}]}
	EOF
	sed -i "${EDIT:-}" workload.json
	aiectr doctor --self-test --device model:workload.json >/dev/null 2>&1 || true
	mv aiectr-self-test.json out
	json "[.checks | .[map(.name) | index(\"port states\"):][:6][] |
			{\"ok holds\": \"h\", \"warning fails\": \"f\", \"unknown could not be tried\": \"-\"}
			[.outcome + \" \" + (.finding | split(\":\")[0])]] | add == \"$3\"" \
		"any(.checks[]; .finding | contains(\"${4:-}\"))"
}

test_shims_that_give_no_evidence() {
	EDIT='s/"s2mm0": "[a-z]*",*//; s/"mm2s1": "running"//' shim_says ve2 '' ------ 'no shim read any data'
	EDIT='s/"s2mm0": \("[a-z]*"\)/&, "s2mm1": \1/; s/"dma_s2mm_0_stream_starvation"/&, "dma_s2mm_1_stream_starvation"/' \
		shim_says ve2 '' hh-hhh 'has an unused write channel'
	# Such a write channel could be in one endless task.
	EDIT='s/"cycles": 400/&, "events": ["dma_s2mm_0_stream_starvation"]/' \
		shim_says ve2 task_events_silent hhh--- 'long or loop'
}

test_tasks_that_do_not_pair_up() {
	EDIT='s/dma_s2mm_0_finished_task/user_event_0/' shim_says ve2 '' hhhfhh '250000 tasks started and 0 finished'
}

# pci_function ADDRESS VENDOR DEVICE
pci_function() {
	mkdir -p "tree/devices/$1"
	echo "0x$2" >"tree/devices/$1/vendor"
	echo "0x$3" >"tree/devices/$1/device"
	echo 0x118000 >"tree/devices/$1/class"
	head -c 64 /dev/zero >"tree/devices/$1/config"
}

test_npus_are_found_among_other_functions() {
	pci_function 0000:00:01.0 8086 1502
	pci_function 0000:00:02.0 1022 1503
	pci_function 0000:c5:00.1 1022 1502
	pci_function 0000:c6:00.1 1022 17f0
	pci_function 0001:c7:00.1 1022 17f0
	pci_function 0000:c8:00.1 1022 17f1
	mkdir -p tree/devices/0001:c7:00.1/accel/accel3
	exits 0 aiectr list devices --pci-tree tree --format json
	json '.npus | sort_by(.address) | map([.address, .generation, .support]) == [
		["0000:c5:00.1", "aie2", "samples of its status: its firmware has no tile access"],
		["0000:c6:00.1", "aie2p", "counters or samples, once amdxdna drives it"],
		["0000:c8:00.1", null, "nothing: its registers are unknown to aiectr"],
		["0001:c7:00.1", "aie2p", "counters on accel:3, or else samples on status:3"]]' \
		'all(.npus[]; .name != "")'
	exits 0 aiectr list --pci-tree tree
	says out 'NPUs on PCI ADDRESS' 0000:c5:00.1
}

test_bad_usage() {
	exits 1 aiectr list --pci-tree nowhere
	says err 'cannot list PCI devices' nowhere
	exits 2 aiectr list things
	exits 2 aiectr doctor -o file
	workload "$(calls 10 30)"
	exits 2 on_model --pid 1
	says err 'no partitions to choose from'
	exits 2 on_model --context 1 -- true
	exits 2 aiectr run --device accel:x
}

test_a_long_board_name_stays_on_one_line() {
	workload "$(calls 10 30)"
	name=$(printf '%080d' 0).json
	mv workload.json "$name"
	aiectr doctor --self-test --device "model:$name" >out 2>err || true
	grep -q '^Board: model of .*; Linux [0-9]' out
}

run_tests
run_test self_test_says '' '' ''
run_test self_test_says stop_cycle_uncounted 'stop cycle' 'counts 0.00'
run_test self_test_says counters_saturate overflow 'stick at all ones'
run_test self_test_says pc_range_exclusive 'range bounds' excludes
run_test self_test_says pc_silent_when_disabled 'disabled core' 'do not fire'
for board in ve2 vek280 npu4; do
	run_test shim_says $board '' hhhhhh '250000 tasks started and 250000 finished'
done
run_test shim_says npu4 port_stalled_silent ffhhhh 'add up to 0.80'
run_test shim_says npu4 port_idle_silent ffhhhh 'the combo counts 1.67'
run_test shim_says npu4 combos_silent hfhhhh 'the combo counts 0.00'
run_test shim_says npu4 starves_without_task hhfhhh 'take idle time for working time'
run_test shim_says npu4 task_events_silent hhhff- '0 tasks started and 0 finished'
run_test shim_says npu4 memory_starvation_silent hhhhhf 'memory_starvation covers 0.00'
