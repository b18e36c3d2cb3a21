#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Time by function, on the model. tests/vm/functions.json has the shares that are expected.
. "$TOP/tests/cli/model.sh"
. "$TOP/tests/cli/functions.sh"

# core COLUMN_ROW [FORMAT SUFFIX]
core() {
	mkdir -p build
	core_source "core_$1" | "$BUILT/tests/make-core" "${2:-elf}" >"build/core_$1.elf${3:-}"
}

# play FILTER: the workload, for tile 0_0 and changed by that.
play() {
	"$quick_jq" ".programs[0].tiles = \"0_0\" | $1" "$TOP/tests/vm/functions.json" >workload.json
}

profile() {
	exits 0 on_model --format json --design build "$@"
}

# The readings come every 400 us or 10 ms, and the samples every 500 us on average.
keeps_step_with_no_period() {
	core 0_3
	play ".programs[0].steps[].cycles |= (. * $1 | ceil)"
	profile --duration 5s
	has_shares core_0_3 0.03
}

test_a_function_has_its_stalls_loops_and_lines() {
	core 0_3
	play .
	profile --duration 2s
	json '[.functions[].name] == ["dsp::gemm", "core_0_3", "zero"]' \
		'.functions[0] | .tiles == ["0_0"] and (.samples | near(2000; 150))' \
		'.functions[0] | (.share_error | near(0.008; 0.004)) and (.stalled_share | near(0.2; 0.03))' \
		'.functions[0].stalls | (.memory | near(0.1; 0.02)) and (.stream | near(0.1; 0.02)) and .lock == 0' \
		'.functions[1].stalls.lock | near(0.3; 0.02)' \
		'.functions[0].loops[0] | [.start_pc, .bytes, .line] == [288, 32, 12] and (.share | near(0.4; 0.03))' \
		'.functions[2].loops[0] | [.start_pc, .bytes, .line] == [528, 16, null]' \
		'.functions[0].lines[0] | [.file, .line] == ["kernel.cc", 12] and (.share | near(0.3; 0.03))' \
		'[.functions[0].lines[].line] | sort == [12, 13, 15]' '.functions[2].lines == []'
	exits 0 on_model --detail --design build
	says out 'Working time by function' 'in dsp::gemm, 32 bytes at 0x120, kernel.cc:12'
	never_says out 'with -g'
}

reads_a_listing() {
	core 0_3 "$1" .lst
	play .
	profile --duration 2s
	has_shares core_0_3 0.03
	json '.functions[0].loops[0] | [.start_pc, .bytes] == [288, 32]'
	exits 0 on_model --detail --design build
	says out 'For source lines, compile the kernel with -g'
}

# leaves_out_idle_time PC EVENT: the core idles there for 80% of the time.
leaves_out_idle_time() {
	core 0_3
	play ".programs[0].steps |= [{repeat: 10, steps: .}, {cycles: 50000000, pc: \"$1\", events: [\"$2\"]}]"
	profile --duration 10s
	json '.idle_share | near(0.8; 0.01)'
	has_shares core_0_3 0.03
}

test_tiles_with_one_program_are_taken_together() {
	core 0_3
	core 1_3
	echo 'core_2_3: op*64 zero: op*9' | "$BUILT/tests/make-core" elf >build/core_2_3.elf
	play '.programs += [{tiles: "1_0", steps: [{cycles: 1000, pc: "0x214"}]},
		{tiles: "2_0", steps: [{cycles: 900, pc: "0x104"}, {cycles: 100, pc: "0x3000"}]}]'
	profile --duration 1s --metric compute_io_stalls
	json '.functions[0] | .name == "zero" and .tiles == ["2_0"] and (.share | near(0.9; 0.03))' \
		'.functions[1] | .name == "zero" and .tiles == ["0_0", "1_0"] and (.share | near(0.575; 0.02))' \
		'.functions[1].by_tile | (.[0].share | near(0.15; 0.03)) and (.[1] | .tile == "1_0" and .share > 0.99)' \
		"$(share main) | near(0.175; 0.02)" "$(share '[unknown]') | near(0.1; 0.03)" \
		'.figures["function.zero@2_0.share"].value | near(0.9; 0.03)'
	exits 0 on_model --design build --metric compute_io_stalls --format markdown
	says out 'By tile' 'Is this the build that ran?'
	profile --duration 1s --metric compute_io_stalls --tiles 0_0
	has_shares core_0_3 0.04
}

test_only_what_reloadable_programs_share_is_named() {
	mkdir build
	core_source main | "$BUILT/tests/make-core" elf >build/0_0_reloadable0.elf
	core_source main | sed s/zero/relu/g | "$BUILT/tests/make-core" elf >build/0_0_reloadable1.elf
	play .
	profile --duration 1s
	json '[.functions[].name] == ["dsp::gemm", "main", "[unknown]"]'
}

test_a_recording_needs_no_build_folder() {
	core 0_3
	play '.programs[0].steps |= [{repeat: 200, steps: .}, {cycles: 250000000, pc: "0x214"}]'
	profile --record run.rec
	live=$("$quick_jq" -c .functions out)
	rm -r build
	exits 0 aiectr report run.rec --format json
	equal "$("$quick_jq" -c .functions out)" "$live"
	exits 0 aiectr report run.rec --format json --from 210ms
	json '[.functions[].name] == ["zero"]'
	exits 0 aiectr report run.rec --format json --to 200ms
	has_shares core_0_3 0.04
}

test_a_recording_can_be_given_its_design_later() {
	core 0_3
	play .
	exits 0 stalls --duration 2s --record run.rec
	json '.functions == []'
	exits 2 aiectr report run.rec --format folded
	says err 'give --design'
	echo old >stacks.txt
	exits 2 aiectr report run.rec --format folded -o stacks.txt
	equal "$(cat stacks.txt)" old
	exits 0 aiectr report run.rec --format json --design build
	has_shares core_0_3 0.03
	exits 2 aiectr report run.rec --design missing
	exits 0 aiectr report "$TOP/tests/recordings/v2-run.rec" --design build
	says out 'the cores were not sampled'
}

# 8 ms of the same workload. It must open in every later release, so never make it anew.
test_a_stored_recording_has_its_functions() {
	exits 0 aiectr report "$TOP/tests/recordings/v2-functions.rec" --format json
	has_shares core_0_3 0.03
	json '.functions[0].lines[0].line == 12 and .functions[0].loops[0].start_pc == 288'
}

test_a_design_without_programs_leaves_the_recorded_symbols() {
	mkdir build
	cp "$TOP/docs/examples/gemm/build/aie_runtime_control.asm" build
	exits 0 aiectr report "$TOP/tests/recordings/v2-functions.rec" --format json --design build
	has_shares core_0_3 0.03
}

# The run is over after one sample, though main waits for two thirds of it.
test_a_function_that_few_samples_missed_is_not_known_to_be_small() {
	echo '{"programs": [{"tiles": "0_0", "steps": [{"cycles": 1000, "pc": "0x400"},
		{"cycles": 2000, "pc": "0x3360", "events": ["lock_stall"]}]}]}' >workload.json
	exits 0 stalls --design "$TOP/docs/examples/gemm/build" --record run.rec
	json '[.functions[].name] == ["gemm"] and .functions[0].share_error > 0.6'
	exits 4 aiectr check run.rec --require 'function.main.share<0.1'
}

test_diff_and_check_know_functions() {
	core 0_3
	play .
	profile --duration 1s --record a.rec
	play '.programs[0].steps |= .[1:]'
	profile --duration 1s --record b.rec
	exits 0 aiectr diff a.rec b.rec
	says out function.zero.share
	exits 0 aiectr check b.rec --require 'function.zero.share<1%' --require 'function.dsp::gemm.share>0.5'
	exits 4 aiectr check a.rec --require 'function.zero.share<1%'
	exits 4 aiectr check b.rec --require 'function.*.share<0.5'
	says out 'function.dsp::gemm.share<0.5: '
	exits 4 aiectr check a.rec --require 'function.missing.share<1%'
	exits 2 aiectr check a.rec --require 'function.zero.shear<1%'
	says err 'did you mean function.zero.share'
}

test_folded_stacks_are_in_cycles() {
	core 0_3
	play .
	exits 0 on_model --design build --duration 2s --format folded
	equal "$(cut -d ' ' -f 1 out | xargs)" "$(printf 'modelled:0_0;%s\n' dsp::gemm 'dsp::gemm;[memory_stall]' \
		'dsp::gemm;[stream_stall]' core_0_3 'core_0_3;[lock_stall]' zero | xargs)"
	near "$(awk '{ sum += $2 } END { print sum / 2.5e9 }' out)" 1 0.001
}

test_a_damaged_line_table_costs_only_the_lines() {
	core 0_3
	play .
	printf '\77' | dd of=build/core_0_3.elf bs=1 conv=notrunc status=none \
		seek=$(($(grep -abo kernel.cc build/core_0_3.elf | cut -d : -f 1) - 21))
	profile --duration 2s
	has_shares core_0_3 0.03
	json 'warns("cannot read its source lines")'
}

# The rows from address 0 end where no function does, as those of a dropped function do.
test_the_lines_of_a_dropped_function_are_left_out() {
	mkdir build
	echo '@40 main: op*4 @0 op*60 gemm: @10 op*64 zero: op*9' | "$BUILT/tests/make-core" elf >build/core_0_3.elf
	play .
	profile --metric compute_io_stalls
	json '[.functions[].lines[].line] | unique == [10]'
}

run_tests
for scale in 0.1 0.4 0.5 1 2; do
	run_test keeps_step_with_no_period $scale
done
run_test reads_a_listing llvm
run_test reads_a_listing chess
run_test leaves_out_idle_time 0x8 lock_stall
run_test leaves_out_idle_time 0x144 stream_stall
run_test leaves_out_idle_time 0x8 disabled
