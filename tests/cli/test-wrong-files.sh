#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# No output replaces an input or a recording, and an input of the wrong kind is named.
. "$TOP/tests/cli/model.sh"

RUN='run --device model:workload.json --duration 1ms'

files() {
	cp -r "$EXAMPLES/gemm/." .
	cp "$EXAMPLES/memory-bound/aie_kernel.json" "$EXAMPLES/memory-bound/aie_pc_metadata.json" .
	cp "$TOP/tests/recordings/v1-run.rec" run.rec
	cp "$TOP/tests/recordings/v1-layers.ct" net.ct
	cp "$TOP/tests/recordings/v1-layers.json" dump.json
	cp "$EXAMPLES/layers/build/aie_runtime_control.asm" net.asm
	printf '[Debug]\nverbosity = 1\n' >xrt.ini
}

# keeps FILE ARGUMENT...: the command is refused when FILE follows it.
keeps() {
	file=$1
	shift
	cp "$file" kept
	exits 2 aiectr "$@" "$file"
	says err "$file: " 'expected another file to write'
	cmp "$file" kept
}

# shellcheck disable=SC2086 # $RUN is several words
test_no_writer_replaces_a_recording() {
	files
	ln -s run.rec link
	for file in run.rec link; do
		keeps $file pcs build -o
		keeps $file estimate --emit
		keeps $file estimate -o
		keeps $file dtrace net.asm -o
		keeps $file import dump.json --ct net.ct -o
		keeps $file $RUN -o
		keeps $file $RUN --format prometheus -o
		keeps $file arm --device model:workload.json --dry-run -o
	done
}

# shellcheck disable=SC2086
test_no_writer_replaces_what_it_found_by_itself() {
	files
	ln aie_pc_metadata.json link
	for file in aie_pc_metadata.json link aie_kernel.json xrt.ini; do
		keeps $file $RUN -o
		keeps $file sweep --param n=1 --device model:workload.json --duration '{n}ms' -o
	done
	keeps aie_pc_metadata.json arm --device model:workload.json --dry-run -o
	keeps aie_pc_metadata.json dtrace net.asm -o
	keeps build/aie/0_0/Release/0_0.lst pcs build -o
	keeps build/external_buffer_id.json report run.rec --static build -o
	cp "$TOP/userspace/metrics/stalls.ini" mine.ini
	keeps mine.ini $RUN --metric compute_io_stalls,./mine.ini -o
}

# shellcheck disable=SC2086
test_the_measured_command_keeps_its_files() {
	files
	echo 'touch ran' >app.sh
	exits 2 aiectr $RUN -o app.sh -- sh app.sh
	equal "$(cat app.sh)" 'touch ran'
	[ ! -e ran ]
	printf 'xclbin2\0' >final.xclbin
	keeps final.xclbin $RUN -o
}

test_a_file_that_is_not_read_is_replaced() {
	files
	echo old >aie_pc_metadata.json
	exits 0 aiectr pcs build
	says aie_pc_metadata.json start_pc
	echo old >aie_kernel.json
	exits 0 aiectr estimate build --emit aie_kernel.json
	says aie_kernel.json tensors
}

# shellcheck disable=SC2086
test_what_the_commands_write_is_told_apart() {
	files
	rm aie_pc_metadata.json aie_kernel.json
	exits 0 aiectr pcs build
	exits 0 aiectr estimate build --emit emitted.json
	exits 0 aiectr dtrace net.asm -o written.ct
	for file in aie_pc_metadata.json emitted.json written.ct; do
		keeps $file report run.rec -o
	done
	keeps aie_pc_metadata.json estimate build -o
	keeps emitted.json pcs build -o
	for command in "$RUN" "$RUN --dry-run" 'report run.rec' 'estimate build' 'pcs build'; do
		[ "$command" = 'pcs build' ] || command="$command --format json"
		exits 0 aiectr $command -o again.json
		exits 0 aiectr $command -o again.json
	done
	sed -i 's/"0x/"0y/' aie_pc_metadata.json
	exits 2 aiectr $RUN --pc-metadata aie_pc_metadata.json
	says err 0y
}

test_a_file_that_is_not_text_is_kept() {
	files
	printf '\0\0\0\200\4\320\1\0' >X_ctrl.bin
	printf '\1\2"name":"AI Engine array' >archive
	for file in X_ctrl.bin archive; do
		keeps "$file" pcs build -o
		keeps "$file" report run.rec -o
	done
}

# is FILE TEXT ARGUMENT...: the command, with FILE after it, says that it is TEXT.
is() {
	file=$1 text=$2
	shift 2
	exits 2 aiectr "$@" "$file"
	says err "cannot read $file: it is $text"
	equal "$(wc -l <err)" 1
}

# shellcheck disable=SC2086
test_every_reader_names_a_recording() {
	files
	for use in pcs estimate dtrace import 'import dump.json --ct' 'estimate build --aie-config' \
		'import dump.json --ct net.ct --layer-names' "$RUN --static" "$RUN --pc-metadata" \
		"$RUN --ini"; do
		is run.rec "a recording, which 'aiectr report'" $use
	done
	is ./run.rec 'a recording' $RUN --metric
	rm xrt.ini
	is run.rec 'a recording' $RUN --design
	echo 'aie.device(npu2) {' >aie.mlir
	is aie.mlir 'MLIR source' $RUN --design
	is aie.mlir 'MLIR source' import dump.json --design
	is net.ct 'a CT file' diff run.rec
	is net.ct 'a CT file' check run.rec --require 'runs>0' --baseline
	exits 2 aiectr run --device model:run.rec
	says err '--device cannot read run.rec: it is a recording'
}

test_each_kind_is_named() {
	files
	echo 'main: op*9' | "$BUILT/tests/make-core" elf >core.elf
	gzip -c run.rec >run.gz
	printf '06030100\n00000104\n' >insts.txt
	printf '80220001\nf0000000\n' >trace.txt
	printf '\1\0\2\200\0\0\0\360' >trace.bin
	printf '00000011\n01000405\n' >ipu.txt
	echo '[{"name": "LOCK_STALL", "ph": "B"}]' >trace.json
	echo '{"header": {}, "record_timer_ts": []}' | iconv -t UTF-16 >timer.json
	for format in json html trace; do
		aiectr report run.rec --format $format -o "report.$format" 2>/dev/null
	done
	while read -r name kind; do
		is "$name" "$kind" report
	done <<-EOF
		core.elf a core's program, which 'aiectr pcs' reads
		build/aie/0_0/Release/0_0.lst a core's listing
		$BUILT/aiectr a program or library for the host
		run.gz a compressed file
		insts.txt control code, which 'aiectr estimate'
		trace.txt a raw event trace, which 'aiectr import' reads
		trace.bin a raw event trace in binary
		ipu.txt control code in the obsolete IPU format
		trace.json an event trace
		timer.json a list of timer records
		dump.json a dtrace dump
		net.ct a CT file
		net.asm VE2 assembly
		aie_kernel.json an aie_kernel.json
		aie_pc_metadata.json a PC file
		workload.json a workload
		build/external_buffer_id.json a list of a design's buffers
		xrt.ini an xrt.ini
		report.json a report in JSON
		report.html a report in HTML
		report.trace a report for Perfetto
	EOF
}

test_a_damaged_file_of_the_right_kind_keeps_its_own_message() {
	head -c 300 "$EXAMPLES/memory-bound/aie_kernel.json" >cut.json
	exits 2 aiectr estimate cut.json
	says err 'not valid JSON'
}

run_tests
