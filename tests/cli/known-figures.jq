# SPDX-License-Identifier: GPL-2.0-only OR MIT
#
# What each shipped set must give on every-event.txt, worked out from that file.
# $width is a port's bytes in a cycle, $clock the clock, and $periods how often the period runs.

def share(cycles): cycles / 1000;
def count(cycles): cycles * $periods;
def bytes(cycles): $width * cycles * $periods;
def rate(cycles): $width * $clock * cycles / 1000;
def flow(cycles): {bytes: bytes(cycles), throughput: rate(cycles), running_share: share(cycles)};
def shares(cycles): cycles | with_entries(.key += "_share" | .value /= 1000);
def counts(cycles): cycles | map_values(count(.));
def ddr: {ddr_read_bandwidth: rate(700), ddr_write_bandwidth: rate(300), ddr_bandwidth: rate(1000),
	ddr_share: (rate(1000) / $ddr)};

{
	speed_of_light: ({lock_stall_share: (120 / 800), stream_stall_share: (60 / 800),
		cascade_stall_share: (20 / 800), memory_stall_share: (50 / 800),
		vector_share: (260 / 800)} + ddr),

	heat_map: (shares({active: 800, stall: 240, program_flow: 213}) +
		{utilisation: (560 / 800), vector_share: (260 / 560)}),
	stalls: shares({memory_stall: 50, stream_stall: 60, lock_stall: 120, cascade_stall: 20}),
	execution: shares({vector: 260, load: 100, store: 45, program_flow: 213}),
	floating_point: counts({huge: 2, zero: 3, invalid: 4, infinite: 6}),
	stream_put_get: counts({cascade_gets: 17, cascade_puts: 21, stream_gets: 11, stream_puts: 14}),
	write_throughputs: {stream_throughput: (56 / 800 * $clock),
		cascade_throughput: (1344 / 800 * $clock), stall_share: 0.24},
	read_throughputs: {stream_throughput: (44 / 800 * $clock),
		cascade_throughput: (1088 / 800 * $clock), stall_share: 0.24},
	"core.s2mm_throughputs": (flow(310) + shares({stalled: 70})),
	"core.s2mm_throughputs:1": (flow(270) + shares({stalled: 90})),
	"core.mm2s_throughputs": (flow(230) + shares({stalled: 110})),
	"core.mm2s_throughputs:1": (flow(190) + shares({stalled: 130})),
	aie_trace: shares({core_running: 33, core_stalled: 24, memory_running: 44, memory_stalled: 15}),
	events: counts({event0: 7, event1: 8, user0: 9, user1: 12}),

	conflicts: {conflict_share: share(55), errors: count(3)},
	dma_locks: {dma_lock_stall_share: share(180), lock_activity: count(19)},
	dma_stalls_s2mm: shares({s2mm0_stalled_lock: 80, s2mm1_stalled_lock: 100}),
	dma_stalls_mm2s: shares({mm2s0_stalled_lock: 65, mm2s1_stalled_lock: 25}),
	"memory.s2mm_throughputs": shares({stalled_lock: 80, memory_backpressure: 36}),
	"memory.s2mm_throughputs:1": shares({stalled_lock: 100, memory_backpressure: 42}),
	"memory.mm2s_throughputs": shares({stream_backpressure: 48, memory_starvation: 18}),
	"memory.mm2s_throughputs:1": shares({stream_backpressure: 56, memory_starvation: 28}),

	"shim.input_throughputs": (flow(400) + shares({stalled: 160, idle: 440})),
	"shim.input_throughputs:1": (flow(300) + shares({stalled: 105, idle: 595})),
	"shim.output_throughputs": (flow(200) + shares({stalled: 135, idle: 665})),
	"shim.output_throughputs:1": (flow(100) + shares({stalled: 75, idle: 825})),
	input_stalls: shares({stream_backpressure: 120, memory_starvation: 50}),
	"input_stalls:1": shares({stream_backpressure: 80, memory_starvation: 35}),
	output_stalls: shares({memory_backpressure: 45, stalled_lock: 100}),
	"output_stalls:1": shares({memory_backpressure: 25, stalled_lock: 60}),
	packets: counts({input_packets: 4, output_packets: 9}),
	"packets:1": counts({input_packets: 6, output_packets: 12}),
	ddr_bandwidth: ({read_bytes: bytes(700), write_bytes: bytes(300)} + ddr),
	peak_read_bandwidth: ({ddr_read_bandwidth: rate(700),
		mm2s0_peak_bandwidth: ($width * $clock * 400 / 640),
		mm2s1_peak_bandwidth: ($width * $clock * 300 / 360)} +
		shares({mm2s0_stalled: 240, mm2s1_stalled: 60})),
	peak_write_bandwidth: ({ddr_write_bandwidth: rate(300),
		s2mm0_peak_bandwidth: ($width * $clock * 200 / 250),
		s2mm1_peak_bandwidth: ($width * $clock * 100 / 250)} +
		shares({s2mm0_stalled: 50, s2mm1_stalled: 150})),
	detailed_ddr_read_bandwidth: (flow(400) +
		shares({stalled_lock: 30, memory_starvation: 50, stream_backpressure: 120})),
	"detailed_ddr_read_bandwidth:1": (flow(300) +
		shares({stalled_lock: 20, memory_starvation: 35, stream_backpressure: 80})),
	detailed_ddr_write_bandwidth: (flow(200) +
		shares({stalled_lock: 100, stream_starvation: 70, memory_backpressure: 45})),
	"detailed_ddr_write_bandwidth:1": (flow(100) +
		shares({stalled_lock: 60, stream_starvation: 40, memory_backpressure: 25})),

	input_channels: (shares({running: 500, stalled: 140, idle: 360}) +
		counts({packets: 5, descriptors: 2})),
	"input_channels:5": (shares({running: 350, stalled: 170, idle: 480}) +
		counts({packets: 7, descriptors: 3})),
	output_channels: (shares({running: 450, stalled: 210, idle: 340}) +
		counts({packets: 9, descriptors: 4})),
	"output_channels:3": (shares({running: 250, stalled: 90, idle: 660}) +
		counts({packets: 11, descriptors: 6})),
	input_channels_details:
		shares({running: 500, memory_backpressure: 60, stalled_lock: 80, stream_starvation: 100}),
	"input_channels_details:5":
		shares({running: 350, memory_backpressure: 45, stalled_lock: 35, stream_starvation: 25}),
	output_channels_details:
		shares({running: 450, stream_backpressure: 120, memory_starvation: 70, stalled_lock: 50}),
	"output_channels_details:3":
		shares({running: 250, stream_backpressure: 15, memory_starvation: 30, stalled_lock: 40}),
	"memtile.input_throughputs": (flow(500) +
		shares({memory_backpressure: 60, stalled_lock: 80, stream_starvation: 100})),
	"memtile.input_throughputs:5": (flow(350) +
		shares({memory_backpressure: 45, stalled_lock: 35, stream_starvation: 25})),
	"memtile.output_throughputs": (flow(450) +
		shares({stream_backpressure: 120, memory_starvation: 70, stalled_lock: 50})),
	"memtile.output_throughputs:3": (flow(250) +
		shares({stream_backpressure: 15, memory_starvation: 30, stalled_lock: 40})),
	memory_stats: shares({conflict: 80, error: 4, lock: 16, watchpoint: 9}),
	mem_trace: (shares({running: 40, stalled: 25, idle: 935}) + counts({packets: 3})),
	conflict_stats1: shares({bank_0: 10, bank_1: 20, bank_2: 30, bank_3: 40}),
	conflict_stats2: shares({bank_4: 50, bank_5: 60, bank_6: 70, bank_7: 80}),
	conflict_stats3: shares({bank_8: 5, bank_9: 15, bank_10: 25, bank_11: 35}),
	conflict_stats4: shares({bank_12: 45, bank_13: 55, bank_14: 65, bank_15: 75})
}
