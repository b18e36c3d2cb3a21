#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Control packets, and trace buffers.
. "$TOP/tests/cli/control.sh"

# sends ID FIRST_REGISTER QUEUE WORDS [ADDRESS]: 15 words of packets that set a descriptor up and
# start it. Its address is at byte 12.
sends() {
	packet "$1" "$2" "$4" "${5:-0}" 0 0
	packet "$1" $(($2 + 16)) 0 0 0 $VALID
	packet "$1" "$3" 0
}

# patches OFFSET:ARGUMENT:BYTE_OFFSET...
patches() {
	printf '%s\n' "$@" | jq -Rn '{ctrl_pkt_patch_info: [inputs | split(":") | map(tonumber) |
		{offset: .[0], size: 6, xrt_arg_idx: .[1], bo_offset: .[2]}]}' >insts_ctrl_meta.json
}

# Two columns write 400 and 800 bytes through packets. The code itself then writes 40 more.
beside() {
	{
		sends 1 0x1d000 $WRITE0 100
		sends 1 0x1d000 $WRITE0 200 400
		sends 2 0x1d000 $WRITE0 999
	} | pack >insts_ctrl.bin
	patches 72:0:400 12:0:0
	{
		linear $READ0 4 15
		BASE=$COLUMN linear $READ0 4 30 "${1:-1}" 60
		echo 4 0 $((COLUMN + 0x1d220)) 0 0 1 28
		linear $WRITE0 1 10
	} | stream
}

test_packets_beside_a_transaction() {
	beside
	for design in insts.bin insts.txt; do
		estimate $design
		totals 180 1240 1420
		json '[.estimate.tensors[] | [.name, .bytes]] == [["arg0", 1200], ["arg1", 40], ["control-packets", 180]]' \
			'.estimate.memory_cycles == 100' '.warnings == []'
	done
	rm insts.txt
	estimate .
	totals 180 1240 1420
}

test_a_slice_is_played_each_time_that_it_is_read() {
	beside 3
	estimate insts.bin
	totals $((60 + 3 * 120)) $((400 + 3 * 800 + 40)) 1420
}

# The packets are a tenth of the bytes, are read again and again, and 60 bytes at a time.
test_no_advice_names_the_packets() {
	beside 3
	exits 0 aiectr estimate insts.bin --emit aie_kernel.json
	for design in insts.bin aie_kernel.json; do
		estimate $design
		json '[.. | .advice? // empty | .[] | select(contains("control-packets"))] == []' \
			'.estimate.tensors[2] | .name == "control-packets" and .below_burst_bytes == 60'
	done
}

# Each run of the descriptor reads one group of packets, and the groups are 20 words apart.
test_padded_packets_are_read_by_iteration() {
	for words in 100 20 3; do
		sends 1 0x1d000 $WRITE0 $words && echo 0 0 0 0 0
	done | pack >insts_ctrl.bin
	patches 12:0:0 92:0:400 172:0:480
	{ descriptor 5 15 0 0 0 $((2 << 20 | 19)) && patch 5 4 && start $READ0 5 2 && start $READ0 5 2; } | stream
	estimate insts.bin
	totals 240 $((400 + 80 + 12 + 400)) $((492 + 180))
}

test_a_part_of_the_files_gives_no_total() {
	beside
	mv insts_ctrl.bin packets
	incomplete insts.bin '_ctrl.bin is missing'
	rm insts_ctrl_meta.json
	incomplete insts.bin 'waits for write channel 0 of column 1, which it has not started'
	mv packets insts_ctrl.bin
	incomplete insts.bin '_ctrl_meta.json is missing'
	echo '{"ctrl_pkt_patch_info": []}' >insts_ctrl_meta.json
	{ linear $READ0 4 15 && linear $WRITE0 1 10; } | stream
	incomplete insts.bin 'which of them are for a shim'
}

test_a_token_of_a_channel_that_is_started_elsewhere() {
	{ linear $WRITE0 1 10 && echo 0x80 16 0 0x10100; } | stream
	estimate insts.bin
	totals 0 40 40
	{ linear $WRITE0 1 10 && echo 0x80 16 0 0x1010100; } | stream
	incomplete insts.bin 'waits for write channel 1 of column 0'
}

test_packets_that_cannot_be_followed() {
	beside
	{ linear $READ0 4 15 && linear $WRITE0 1 10; } | stream
	incomplete insts.bin 'patches offset 72 of the control packets'
	patches 12:0:0
	{ descriptor 0 15 $((5 << 20)) 9 && patch 0 4 && start $READ0 0; } | stream
	incomplete insts.bin 'read in pieces'
	linear $READ0 4 18 | stream
	{ sends 1 0x1d000 $WRITE0 100 && packet 1 $((1 << 22)) 0; } | pack >insts_ctrl.bin
	incomplete insts.bin 'is not a write'
	sends 1 0x1d000 $READ0 15 | pack >insts_ctrl.bin
	patches 12:4:0
	linear $READ0 4 15 | stream
	incomplete insts.bin 'a read of more control packets'
}

test_files_of_different_builds_are_refused() {
	beside
	refused insts_ctrl.bin 'it holds control packets'
	patches 4:0:0
	refused insts.bin 'insts_ctrl.bin: offset 4: insts_ctrl_meta.json has a patch here'
	patches 180:0:0
	refused insts.bin 'insts_ctrl.bin: offset 180' truncated
	echo '{"ctrl_pkt_patch_info": [{"offset": 12}]}' >insts_ctrl_meta.json
	refused insts.bin 'ctrl_pkt_patch_info[0].xrt_arg_idx'
	patches 12:0:0
	truncate -s 120 insts_ctrl.bin
	refused insts.bin 'insts_ctrl.bin: offset 120: the file ends'
	linear $READ0 4 14 | stream
	refused insts.bin 'offset 48: a control packet is cut at offset 56'
}

# Column 1 reads the packets twice with its descriptor 0, and they set up another shim's descriptor 0.
test_packets_of_a_ve2_design() {
	mkdir ml_asm ctrl_pkt
	{
		printf '%s\n' 'START_JOB 0' 'APPLY_OFFSET_57 @bd, 1, 3, @control-packet' \
			'UC_DMA_WRITE_DES_SYNC @list' 'WRITE_32 0x2009314, 0' 'WRITE_32 0x2009314, 0' END_JOB EOF \
			'list: UC_DMA_BD 0, 0x2009000, @bd, 9, 0, 0' 'bd:'
		printf '.long %s\n' 45 0 0 0 0 0 0 $VALID 0
	} >ml_asm/aie_runtime_control.asm
	cat >external_buffer_id.json <<-EOF
		{"external_buffers": {
		  "buffer0": {"xrt_id": 0, "name": "ofm", "control_packet_patch_locations": [{"offset": 12}],
		    "coalesed_buffers": [{"offset_in_bytes": 100, "control_packet_patch_locations": [{"offset": 72}]}]},
		  "buffer1": {"xrt_id": 3, "name": "packets", "ctrl_pkt_buffer": true}}}
	EOF
	incomplete . 'their binary file, ctrl_pkt0.bin'
	{
		sends 10 0x9000 0x9304 100
		sends 10 0x9000 0x9304 100 100
		sends 4 0x9000 0x9304 999
	} | pack >ctrl_pkt/ctrl_pkt0
	estimate .
	totals 360 1600 $((600 + 180))
	json '[.estimate.tensors[].name] == ["ofm", "packets"]' 'warns("name no column")'
	mv ctrl_pkt/ctrl_pkt0 ml_asm/mine.dat
	echo '.setpad control-packet, mine.dat' >>ml_asm/aie_runtime_control.asm
	estimate .
	totals 360 1600 780
}

trace_unit() {
	write $((2 << 20 | 0x340d0)) 0x7a0000
}

# trace_buffer QUEUE_WORD [WORD2]: descriptor 3, on write channel 1.
trace_buffer() {
	descriptor 3 2048
	write 0x1d068 "${2:-0}"
	patch 3 1 400
	write 0x1d20c "$1"
}

test_a_trace_buffer_is_not_output() {
	for buffer in 3 '3 0x40000000' '0x80000003 0x40000000'; do
		# shellcheck disable=SC2086 # two arguments
		{ trace_unit && trace_buffer $buffer && linear $WRITE0 1 100; } | stream
		estimate insts.bin
		totals 0 400 400
		json 'warns("a trace buffer of 8 KiB is left out")'
	done
	{ trace_unit && linear $READ0 0 10 && linear $WRITE0 1 100 && trace_buffer 3 0x40000000; } | stream
	estimate insts.bin
	totals 40 400 440
}

test_an_output_is_not_a_trace_buffer() {
	trace_buffer 3 | stream
	estimate insts.bin
	totals 0 8192 8192
	{ trace_unit && trace_buffer 0x80000003; } | stream
	estimate insts.bin
	totals 0 8192 8192
	{ trace_unit && trace_buffer 3 0x40000000 && trace_unit && linear $WRITE0 1 100; } | stream
	estimate insts.bin
	totals 0 400 400
	{ trace_unit && trace_buffer 3 && trace_buffer 0x80000003; } | stream
	incomplete insts.bin 'what looks like a trace buffer, and other transfers too'
}

run_tests
