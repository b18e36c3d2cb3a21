#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each rule: its gain, both sides of its thresholds, and where it must stay silent.
#
# Where the busy shares add up to at most 1, nothing overlaps, and a remedy saves just the time that
# it takes away. Where their squares add up to 1, the time left is the root of the squares left.
# The shims' counters take turns, so what rests on them is within about a hundredth.
. "$TOP/tests/cli/designs.sh"

CODE=core.instr_vector,core.memory_stall
WAITS=core.lock_stall,core.stream_stall,core.cascade_stall

# finds ID GAIN [TEXT...]: GAIN is a sum for awk, and each TEXT is in some part of the finding.
finds() {
	jq -r ".findings[] | select(.id == \"$1\") | .gain // -1, .[]" out >finding
	[ -s finding ] || fail "$1 is not found"
	near "$(head -n 1 finding)" "$2" "${ERROR:-0.001} * ($2)"
	shift 2
	says finding "$@"
}

# counted ID GAIN [TEXT...]: the same, where the gain rests on the shims' counts.
counted() {
	ERROR=0.02 finds "$@"
}

lacks() {
	says out '"findings": ['
	never_says out "\"id\": \"$1\""
}

# advises TEXT: the checklist has it.
advises() {
	json "any(.advice[]; contains(\"$1\"))"
}

never_advises() {
	json "all(.advice[]; contains(\"$1\") | not)"
}

# measure EVENTS PROGRAM...: with no EVENTS, only the verdict and its cross-checks.
measure() {
	events=$1
	shift
	design "$@"
	exits 0 pc_window --tiles "${TILES:-0_0}" ${events:+--event "$events"}
}

test_scalar_code() {
	# 449 / 9000 is 0.0499. The 1000 cycles of waiting stay, and so do the 449.
	measure $CODE "$(cores 0_0 vector=449 scalar=8551)"
	finds scalar_code '10000 / (1000 + 449)' 'vector / compute 4.9% < 5%' 'Vectorise'
	never_advises 'Speed up the kernel'
	measure $CODE "$(cores 0_0 vector=451 scalar=8549)"
	lacks scalar_code
	advises 'Speed up the kernel'
}

test_scalar_code_gains_no_more_than_the_next_limit() {
	measure $CODE "$(cores 0_0 scalar=9000)" "$(shims 0_0 mm2s0=4000)"
	counted scalar_code '1 / 0.4'
	TILES=0_0:0_1 measure $CODE "$(cores 0_0 scalar=9000)" "$(cores 0_1 scalar=1000 vector=7000)"
	finds scalar_code '1 / (0.8 + 0.1)'
	# 20e6 cycles of 32 x 16 bits have room for 1280e6 multiply-accumulates.
	kernel 16e6 x:input:8:1:int32 w:weight:8:1:int16
	measure $CODE "$(cores 0_0 scalar=9999)"
	finds scalar_code '1 / (16 / 1280 + 0.0001)'
	rm aie_kernel.json
	measure $CODE "$(cores 0_0 scalar=9999)"
	json '.findings[0] | .id == "scalar_code" and .gain == null and (.impact | startswith("Nothing"))'
}

# int8_macs CYCLES: the work that takes so many cycles of each of 2000 blocks, at 512 a cycle.
int8_macs() {
	kernel $(($1 * 2000 * 512)) x:input:8:1:int8
}

test_a_vectorised_kernel_far_from_the_peak() {
	int8_macs 3600
	measure '' "$(cores 0_0 vector=4000 scalar=5000)"
	finds slow_kernel '10000 / (1000 + 3600)' 'vectorised, but slow' 'reach 40% of their peak' \
		'operations / peak 40.0% < 70%' 'initiation interval'
	never_advises 'Speed up the kernel'
	json '.figures["kernel.peak_share"].value | near(0.4; 1e-6)' \
		'.figures["kernel.ops_per_cycle"].value | near(409.6; 1e-3)' \
		'.figures["kernel.peak_ops_per_cycle"].value == 1024' '.figures["kernel.vector_rate"] == null'
	measure core.instr_vector,core.pc_1 "$(cores 0_0 vector=8100 scalar=900)"
	finds slow_kernel '10000 / (1000 + 3600)' 'in 90% of its compute' 'each vector instruction do more'
	json '.figures["kernel.cycles_per_call"].value | near(9000; 1e-3)' \
		'.figures["kernel.vector_rate"].value | near(0.9; 1e-6)'
	# 0.7 of 9000 is 6300.
	int8_macs 6290
	measure '' "$(cores 0_0 vector=9000 scalar=2)"
	finds slow_kernel '10000 / (998 + 6290)'
	int8_macs 6310
	measure '' "$(cores 0_0 vector=9000 scalar=2)"
	lacks slow_kernel
}

test_a_slow_kernel_gains_no_more_than_the_next_limit() {
	int8_macs 3600
	measure '' "$(cores 0_0 vector=4000 scalar=5900)" "$(shims 0_0 mm2s0=6000)"
	counted slow_kernel '1 / 0.6' 'the transfers would limit it'
	measure '' "$(cores 0_0 vector=4000 scalar=5900)" "$(shims 0_0 mm2s0=9700)"
	lacks slow_kernel
	int8_macs 800
	measure '' "$(cores 0_0 vector=1000 scalar=1000)"
	lacks slow_kernel
}

test_a_slow_kernel_is_not_what_another_finding_explains() {
	int8_macs 90
	measure $CODE "$(cores 0_0 vector=100 scalar=8900)"
	json '[.findings[].id] == ["scalar_code"]'
	measure '' "$(cores 0_0 vector=100 scalar=8900)"
	finds slow_kernel '10000 / (1000 + 90)' 'far below the peak'
	int8_macs 4500
	measure $CODE "$(cores 0_0 vector=100 scalar=8900)"
	says out 'need a vector instruction in 50% of the compute cycles, but 1% were counted'
	measure $CODE "$(cores 0_0 vector=4500 scalar=900 memory_stall=3600)"
	json '[.findings[].id] == ["bank_conflicts"]'
	measure $CODE "$(cores 0_0 vector=4500 scalar=3600 memory_stall=900)"
	finds slow_kernel '10000 / (10000 - 3600)'
	finds bank_conflicts '10000 / (10000 - 900)'
}

test_code_is_not_blamed_while_the_core_waits() {
	measure $CODE "$(cores 0_0 scalar=2000 memory_stall=1000)"
	json '.verdict == "memory-bound" and .findings == []'
}

test_what_was_not_counted_is_not_found_but_asked_for() {
	measure '' "$(cores 0_0 scalar=4000 memory_stall=3000 stream_stall=2000)"
	json '.verdict == "balanced" and .findings == []'
	advises 'scalar code and bank conflicts, and to see what the core waits for, measure with --metric compute_io_bound,speed_of_light'
	advises '--static'
	exits 0 pc_window --metric compute_io_bound,speed_of_light
	json '[.findings[].id] == ["scalar_code", "bank_conflicts", "stream_stalls"]'
	never_advises speed_of_light
}

test_bank_conflicts() {
	# Of 9900 cycles, 496 are 0.0501 and 494 are 0.0499.
	measure $CODE "$(cores 0_0 vector=9000 scalar=404 memory_stall=496)"
	finds bank_conflicts '10000 / (10000 - 496)' 'memory stalls / compute 5.0% >= 5%'
	measure $CODE "$(cores 0_0 vector=9000 scalar=406 memory_stall=494)"
	lacks bank_conflicts
}

test_a_fix_that_would_gain_too_little_is_no_finding() {
	set -- "$(cores 0_0 vector=6000 scalar=900 memory_stall=3000)"
	measure $CODE "$1" "$(shims 0_0 mm2s0=9350)"
	counted bank_conflicts '1 / 0.935' '>= 1.05'
	measure $CODE "$1" "$(shims 0_0 mm2s0=9700)"
	json '.findings == []'
}

test_a_slow_tile() {
	TILES=0_0:0_3
	# The mean of 9000 and three of 6590 is 7192.5, which 9000 exceeds 1.2513 times.
	measure '' "$(cores 0_0:0_2 scalar=6590)" "$(cores 0_3 scalar=9000)"
	finds slow_tile '10000 / (1000 + 7192.5)' 'Tile 0_3 computes 1.25 times' '1.251 >= 1.25'
	measure '' "$(cores 0_0:0_2 scalar=6610)" "$(cores 0_3 scalar=9000)"
	lacks slow_tile
	measure '' "$(cores 0_0:0_1 scalar=3000)" "$(cores 0_2:0_3 scalar=9000)"
	finds slow_tile '10000 / (1000 + 6000)' 'Some tiles hold up' '2 are over'
	# Neither tiles that never ran, nor a run in which all wait for data.
	measure '' "$(cores 0_3 scalar=9000)"
	lacks slow_tile
	measure '' "$(cores 0_0:0_2 scalar=500)" "$(cores 0_3 scalar=3000)"
	lacks slow_tile
}

back_pressure() {
	measure $WAITS "$(cores 0_0 scalar=7000 "$1=1001")"
	finds "$1s" '10000 / (10000 - 1001)' '10.0% >= 10%'
	measure $WAITS "$(cores 0_0 scalar=7000 "$1=999")"
	lacks "$1s"
	# The stream is then only the end of a full channel.
	measure $WAITS "$(cores 0_0 scalar=3000 "$1=7000")" "$(shims 0_0 mm2s0=9900 mm2s1=9900)"
	lacks "$1s"
}
run_test back_pressure stream_stall
run_test back_pressure cascade_stall

test_the_cascade_is_what_speed_of_light_leaves_of_the_waits() {
	design "$(cores 0_0 scalar=3000 stream_stall=500 cascade_stall=6000)"
	exits 0 stalls --metric speed_of_light
	finds cascade_stalls '1 / 0.4'
	json '.top_limiter.id == "cascade_stall"'
}

test_idle_time_on_a_stream_is_no_back_pressure() {
	measure $WAITS "$(cores 0_0 scalar=9000 | then_idle 8 stream_stall)"
	json '.findings == []' '.top_limiter.breakdown | .stream_stall < 0.01 and
		(.lock_stall | near(0.1; 0.01))'
	measure core.stream_stall "$(cores 0_0 scalar=4000 | then_idle 8 stream_stall)"
	json '.findings == [] and .top_limiter.breakdown.stream_stall == null'
}

test_an_idle_array() {
	measure '' "$(cores 0_0 scalar=9000 | then_idle 48 lock_stall)"
	finds idle_array '(16 + 48) / 16' 'For 75% of the time'
	measure '' "$(cores 0_0 scalar=9000 | then_idle 17 disabled)"
	finds idle_array '(16 + 17) / 16' '51.5% >= 50%'
	measure '' "$(cores 0_0 scalar=9000 | then_idle 15 disabled)"
	lacks idle_array
	TILES=0_0:0_1 measure '' "$(cores 0_0 scalar=9000 | then_idle 48 disabled)" \
		"$(cores 0_1 scalar=1000)"
	lacks idle_array
}

test_tiles_that_take_turns_leave_the_array_busy() {
	turn() {
		cores "0_$1" scalar=9000 | jq ".steps |= [$(gap $((16000 * $1)) disabled)] + . +
			[$(gap $((16000 * (2 - $1) + $2)) disabled)] | .steps |= map(select(.cycles != 0))"
	}
	design "$(turn 0 0)" "$(turn 1 0)" "$(turn 2 0)"
	exits 0 stalls --tiles all
	json '[.tiles[].idle_share | values | near(2 / 3; 0.001)] == [true, true, true]'
	lacks idle_array
	design "$(turn 0 72000)" "$(turn 1 72000)" "$(turn 2 72000)"
	exits 0 stalls --tiles all
	finds idle_array '(48 + 72) / 48'
}

# in_turns COMPUTE TRANSFER: cycles of a block; both channels that read are equally busy.
in_turns() {
	measure '' "$(cores 0_0 scalar="$1")" "$(shims 0_0 mm2s0="$2" mm2s1="$2")"
}

test_transfers_that_do_not_overlap() {
	in_turns 5500 4500
	counted no_overlap '1 / 0.55' 'Double-buffer' '>= 50%'
	json '.findings | length == 1'
	in_turns 3000 6000
	counted no_overlap '1 / 0.6'
	in_turns 7000 1550
	counted no_overlap '1 / 0.7'
	never_advises ouble-buffer
	in_turns 7000 1450
	lacks no_overlap
	in_turns 8490 8000
	finds no_overlap '1 / 0.849' 'busiest resource 84.9% < 85%'
	in_turns 8510 5000
	lacks no_overlap
	in_turns 5000 8700
	lacks no_overlap
}

test_overlap_saves_only_what_is_spent_waiting_for_buffers() {
	set -- "$(shims 0_0 mm2s0=4000 mm2s1=4000)"
	measure $WAITS "$(cores 0_0 scalar=5000 wrapper=5000)" "$1"
	lacks no_overlap
	measure $WAITS "$(cores 0_0 scalar=5000 cascade_stall=5000)" "$1"
	lacks no_overlap
	measure $WAITS "$(cores 0_0 scalar=5000 wrapper=3000)" "$1"
	finds no_overlap '1 / (1 - 0.2)'
}

test_phases_that_are_each_at_a_limit_do_overlap() {
	# 32 ms at 0.98 and 0.02, then 32 ms the other way round: over the whole run, each is 0.5.
	phases() {
		echo "$1 $1 $2 $2" | jq -s '.[0] + {steps: map(.steps[])}'
	}
	design "$(phases "$(cores 0_0 scalar=9800)" "$(cores 0_0 scalar=200)")" \
		"$(phases "$(shims 0_0 mm2s0=200 mm2s1=200)" "$(shims 0_0 mm2s0=9800 mm2s1=9800)")"
	exits 0 pc_window --interval 16ms
	json '.compute_share == 0.5 and (.memory_load | near(0.5; 0.03))'
	lacks no_overlap
}

test_latency() {
	in_turns 4000 3400
	counted transfer_latency '1 / (1 - 0.26 / 2)' '>= 25%' 'half the latency'
	never_advises 'in flight'
	in_turns 4000 3600
	lacks transfer_latency
	measure $WAITS "$(cores 0_0 scalar=1000 stream_stall=8000)" "$(shims 0_0 mm2s0=500)"
	lacks transfer_latency
}

test_a_load_that_may_be_too_low_shows_no_idle_dma() {
	measure '' "$(cores 0_0 scalar=3000)"
	json '.memory_load_from == "wait_share" and .findings == []'
	kernel 0 x:input:16e6:1
	design "$(cores 0_0 scalar=3000)"
	exits 0 pc_window --duration 160ms
	json '.runs_assumed and .verdict == "memory-bound" and .findings == []'
}

test_many_small_transfers() {
	# 30000 first waits of 400 cycles are 0.6 of the time, and their bytes take 0.096.
	kernel 0 x:input:512:30000
	design "$(cores 0_0 scalar=3000)"
	exits 0 pc_window --minimal
	finds transfer_latency '1 / (1 - 0.604 / 2)' '30000 transfers' 'Join the small transfers'
	json '.verdict == "latency-bound" and (.reason | contains("the read channel of x waits 60%"))'
	# In one transfer, the same bytes leave that time unexplained.
	kernel 0 x:input:15360000:1
	exits 0 pc_window --minimal
	finds transfer_latency '1 / (1 - 0.604 / 2)' 'in flight'
}

test_one_channel() {
	# Spread evenly, each of the two has half of the sum.
	measure '' "$(cores 0_0 scalar=1000)" "$(shims 0_0 mm2s0=9000 mm2s1=2800)"
	counted one_channel '10000 / (1000 + (9000 + 2800) / 2)' '>= 1.50' 'the 2 read channels'
	never_advises Spread
	measure '' "$(cores 0_0 scalar=1000)" "$(shims 0_0 mm2s0=9000 mm2s1=3200)"
	lacks one_channel
	advises Spread
	# A column with a tile at work has channels to offer.
	TILES=0_0:3_0 measure '' "$(cores 0_0:3_0 scalar=4000)" "$(shims 0_0 s2mm1=6000)"
	counted one_channel '1 / (0.4 + 0.6 / 8)' 'write channel 1 of column 0' 'the 8 write channels'
	measure '' "$(cores 0_0 scalar=3000)" "$(shims 0_0 mm2s0=4100)"
	counted one_channel '10000 / (10000 - 4100 / 2)'
	measure '' "$(cores 0_0 scalar=3000)" "$(shims 0_0 mm2s0=3900)"
	lacks one_channel
	measure '' "$(cores 0_0 scalar=9000)" "$(shims 0_0 mm2s0=8000)"
	lacks one_channel
}

# by_estimate CYCLES: a core computes for so many cycles of a block, and no shim is counted.
by_estimate() {
	design "$(cores 0_0 scalar="$1")"
	exits 0 pc_window --tiles 0_0 --minimal
}

test_one_channel_by_the_estimate_needs_the_channels_given() {
	kernel 0 a:input:72e6:1 b:input:72e6:1
	amend '.transfers[] += {column: 0, channel: 0}'
	by_estimate 900
	finds one_channel '1 / (1 - 0.9 / 2)' 'By the estimate'
	kernel 0 a:input:144e6:1
	by_estimate 900
	lacks one_channel
}

test_saturated_ddr() {
	# 20 channels at 0.7225, or 115.6e6 bytes each, move 0.85 of what 17 could.
	# shellcheck disable=SC2046 # a tensor is a word
	kernel 0 $(seq -f 't%g:input:115.7e6:1' 20)
	by_estimate 1400
	finds ddr_saturated '1 / (1 - 0.851 / 2)' 'DDR load 85.1% >= 85%' 'half the traffic'
	json '.top_limiter.id == "ddr"'
	never_advises 'DDR itself'
	never_advises Spread
	amend '.tensors[].bytes = 115.5e6'
	by_estimate 1400
	lacks ddr_saturated
	rm aie_kernel.json
	in_turns 2500 9900
	lacks ddr_saturated
}

test_a_reread_tensor() {
	# The squares of W's 0.8 and the core's 0.6 add up to 1. Read once, W is quicker than Y's 0.48.
	kernel 0 W:weight:16e6:8 Y:output:76.8e6:1
	by_estimate 6000
	finds reread_tensor '1 / sqrt(0.48 ^ 2 + 0.6 ^ 2)' 'of W crosses 8.0 times' \
		'106.8 MiB of the 195.3 MiB'
	json ".what_if[] | select(.change == \"fetch_once\") | .speedup | near($(jq '.findings[0].gain' out); 1e-5)"
	never_advises 'Keep more'
	kernel 0 W:weight:1e6:144
	by_estimate 900
	finds reread_tensor '1 / (1 - 143 / 160)'
	kernel 0 W:weight:96e6:1
	amend '.transfers[0].bytes = 144e6'
	by_estimate 900
	finds reread_tensor '1 / (1 - (144 - 96) / 160)' 'moved / needed 1.500 >= 1.50'
	amend '.transfers[0].bytes -= 1'
	by_estimate 900
	lacks reread_tensor
}

test_spilled_scratch_need_not_cross_at_all() {
	kernel 0 t:scratch:144e6:1 x:input:64e6:1
	amend '.transfers += [{tensor: "t", direction: "write"}]'
	by_estimate 900
	finds reread_tensor '1 / (1 - (144 - 64) / 160)'
}

test_rereads_that_cost_nothing_or_never_happened() {
	kernel 0 W:weight:1e6:100 X:input:144e6:1
	by_estimate 2000
	lacks reread_tensor
	kernel 0 W:weight:1e6:100
	by_estimate 8600
	lacks reread_tensor
	# The estimate's 100e6 bytes are 6250 cycles of a block, of which 0.75 are 4687.5.
	in_turns 2000 2400
	counted reread_tensor '1 / (1 - 0.24 * 99 / 100)' 'measured / estimated bytes 7'
	in_turns 2000 2280
	lacks reread_tensor
	advises 'times its bytes'
	json 'all(.what_if[]; .change != "fetch_once")'
}

test_no_advice_to_load_again_where_the_traffic_limits() {
	kernel 0 W:input:1e6:100
	amend '.operations = [{name: "q", kind: "mac", count: 1e11}] | .transfers[0].consumers = ["q"]'
	by_estimate 9900
	advises 'load W again'
	by_estimate 2000
	finds reread_tensor '1 / (1 - 99 / 160)'
	never_advises 'again for each'
}

test_short_bursts() {
	# The bytes need 0.4 of the time, and as half bursts they take 0.8.
	kernel 0 x:input:64e6:1
	amend '.transfers[0] += {run_bytes: 128, burst_bytes: 256}'
	by_estimate 2000
	finds short_bursts '1 / (1 - 0.8 / 2)' '128 bytes of x where a burst is 256'
	amend '.transfers[0].run_bytes = 256'
	by_estimate 2000
	lacks short_bursts
	# In whole bursts, s is 1e6 x 512 / 4 bytes, against x's 99e6; but x's channel stays that busy.
	kernel 0 s:input:1e6:1 x:input:99e6:1
	amend '.transfers[0] += {run_bytes: 4, burst_bytes: 512}'
	by_estimate 2000
	finds short_bursts '1 / (1 - 0.8 * (1 - 99 / 128))' '1.0% >= 1%'
	amend '.tensors[0].bytes -= 4'
	by_estimate 2000
	lacks short_bursts
}

test_a_full_channel_has_no_time_to_gain_from_longer_bursts() {
	kernel 0 x:input:156.8e6:1
	amend '.transfers[0] += {run_bytes: 128, burst_bytes: 256}'
	measure '' "$(cores 0_0 scalar=2000)" "$(shims 0_0 mm2s0=9800)"
	lacks short_bursts
	# The same pieces where the channel runs for 0.4, and nothing else explains another 0.4.
	amend '.tensors[0].bytes = 64e6'
	measure '' "$(cores 0_0 scalar=2000)" "$(shims 0_0 mm2s0=4000)"
	counted short_bursts '1 / (1 - 0.4)'
}

test_findings_are_ranked_by_their_gain() {
	TILES=0_0:0_1
	set -- "$(cores 0_1 scalar=10 vector=2990)"
	# Conflicts are 0.12 of the time; even work saves 0.9 - 0.6.
	measure $CODE "$(cores 0_0 scalar=100 vector=7700 memory_stall=1200)" "$1"
	json '[.findings[].id] == ["slow_tile", "bank_conflicts"]'
	measure $CODE "$(cores 0_0 scalar=100 vector=4900 memory_stall=4000)" "$1"
	json '[.findings[] | [.id, (.gain * 100 | round)]] == [["bank_conflicts", 167], ["slow_tile", 143]]'
}

test_a_tensor_s_name_stays_text() {
	kernel 0 '<b>\u001b[1m%s:weight:1e6:144'
	design "$(cores 0_0 scalar=2000)"
	exits 0 pc_window
	json '.findings[0].remedy | contains("<b>") and contains("[1m%s on chip") and (contains("\u001b") | not)'
}

run_tests
