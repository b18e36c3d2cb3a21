# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# An input just past each limit. The script that reads this one defines how a case is judged:
#
#	refusal STATUS TEXT ARGUMENT...
#
# The functions whose names begin with limits_ are cheap; those with large_ make many megabytes, and
# those with huge_ half a gigabyte.

. "$TOP/tests/cli/control.sh"
. "$TOP/tests/cli/layers.sh"

# capped COMMAND...: with 256 MB of address space. AddressSanitizer needs terabytes of that.
capped() (
	# shellcheck disable=SC3045 # dash, bash and busybox have it
	is_sanitized || ulimit -v 250000
	exec "$@"
)

# past TEXT ARGUMENT...: with those, aiectr refuses its input in a message that holds TEXT.
past() {
	refusal 2 "$@"
}

# repeated COUNT LINE
repeated() {
	yes "$2" | head -n "$1"
}

# numbered COUNT FORMAT: the numbers from 1.
numbered() {
	awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i }'
}

# oversized MIB FILE [START]: one byte more than that.
oversized() {
	printf '%s' "${3-}" >"$2"
	truncate -s $(($1 * 1048576 + 1)) "$2"
}

past_on_model() {
	message=$1
	shift
	past "$message" run --device "model:$EXAMPLES/compute-bound/workload.json" "$@"
}

past_workload() {
	past "$1" run --device model:workload.json --metric compute_io_stalls
}

limits_of_sizes() {
	oversized 1 big
	past_on_model 'big: larger than the limit of 1 MiB' --pc-metadata big
	past_on_model 'big: larger than the limit of 1 MiB' --ini big
	past 'big: larger than the limit of 1 MiB' list metrics ./big --generation aie2
	oversized 8 aie_kernel.json '{'
	past 'limit of 8 MiB' estimate aie_kernel.json
	oversized 255 aie_kernel.json '{'
	past 'limit of 8 MiB' estimate aie_kernel.json
	oversized 64 workload.json
	past_workload 'larger than the limit of 64 MiB'
	oversized 256 big
	past 'big: larger than the limit of 256 MiB' estimate big
	past 'big: larger than the limit of 256 MiB' pcs big

	linear $WRITE0 1 100 | stream
	past 'big: larger than the limit of 256 MiB' estimate insts.bin --aie-config big
	oversized 255 big '{'
	past 'larger than the limit of 64 MiB' estimate insts.bin --aie-config big
	oversized 64 external_buffer_id.json
	past 'external_buffer_id.json: larger than the limit of 64 MiB' estimate insts.bin
}

# It has no size to ask for.
large_endless_input() {
	past_on_model 'larger than the limit of 1 MiB' --pc-metadata /dev/zero
	past 'larger than the limit of 64 MiB' run --device model:/dev/zero --metric compute_io_stalls
	past 'larger than the limit of 256 MiB' estimate /dev/zero
	past 'expected a recording' report /dev/zero
}

limits_of_json() {
	repeated 100000 '[' >deep.json
	past 'nesting too deep' estimate deep.json
	echo "{\"tensors\": [$(numbered 2 '{"name": "%d", "role": "input", "bytes": 9007199254740992},')
		{\"name\": \"c\", \"role\": \"output\", \"bytes\": 1}], \"transfers\": []}" >sums.json
	past 'add up to more than 2^53' estimate sums.json
	echo "{\"tensors\": [{\"name\": \"a\", \"role\": \"input\", \"bytes\": 1}], \"transfers\": [
		{\"tensor\": \"a\", \"direction\": \"read\", \"consumers\": [$(repeated 256 '"x",') \"x\"]}]}" >names.json
	exits 0 aiectr estimate names.json
	says err 'has 257 names; expected at most 256'
	echo '{"compute_io_bound": {"0_0": {"start_pc": 0, "stop_pc": "0x4000"}}}' >pcs.json
	past_on_model 'expected 0x0 to 0x3fff' --pc-metadata pcs.json
}

limits_of_workloads() {
	workload '{"repeat": 140737488355328, "steps": [{"cycles": 2, "pc": 0}]}'
	past_workload 'the limit for a pass is 140737488355328 cycles'
	workload "$(repeated 13 '{"steps": [') $(gap 1) $(repeated 13 ']}')"
	past_workload 'nesting too deep'
}

large_workloads() {
	{
		echo '{"programs": [{"steps": ['
		repeated 1048576 '{"cycles": 1, "pc": 0},'
		echo '{"cycles": 1, "pc": 0}]}]}'
	} >workload.json
	past_workload 'the limit is about 1048576 steps'
	{
		echo '{"programs": [{"tiles": "0_0", "steps": ['
		numbered 524288 '{"cycles": %d, "pc": 0},\n'
		echo '{"cycles": 1, "pc": 0}]}, {"tiles": "0_1", "steps": ['
		numbered 524288 '{"cycles": %d, "pc": 0},\n'
		echo '{"cycles": 1, "pc": 0}]}]}'
	} >workload.json
	past_workload 'the limit is about 1048576 steps'
}

past_set() {
	{ printf '[set]\nsummary = s\n[events]\na = core.active\n' && cat; } >set.ini
	past "$1" list metrics ./set.ini --generation aie2
}

limits_of_ini_files() {
	numbered 1001 'key%d = %d\n' >xrt.ini
	past_on_model 'limit of 1000 settings' --ini xrt.ini
	numbered 32 'e%d = core.true\n' | past_set 'limit of 32 events'
	numbered 65 '[figure.f%d]\nmeaning = %d\n' | past_set 'limit of 64 figures'
	printf '%032d = core.true\n' 0 | tr 0 a | past_set 'expected 1 to 31 of'
	printf '[caveats]\nc = %01001d\n' 0 | past_set 'limit of 1000 bytes'
	printf 'b = %0201d\n' 0 | past_set 'longer than 200 bytes'
	echo "[figure.f]
		formula = $(numbered 33 '(')a" | past_set 'deeper than the limit of 32'
	echo "[figure.f]
		formula = $(numbered 128 'a+')a" | past_set 'limit of 256 terms'
}

limits_of_cores() {
	{ echo '00000000 <main>:' && numbered 131073 '%x0: nop\n'; } >core.lst
	past 'limit of 131072 instructions' pcs core.lst
	numbered 16385 '%07x0 <f%d>:\n' >core.lst
	past 'limit of 16384 functions' pcs core.lst
	echo 'main: jlp op*12' | "$BUILT/tests/make-core" elf >core.elf
	past 'a comma list of up to 64' pcs core.elf --function "$(numbered 64 'f%d,')g"
	printf '\001\020' | dd of=core.elf bs=1 seek=48 conv=notrunc status=none
	past '4097 sections; expected 1 to 4096' pcs core.elf
}

limits_of_folders() {
	mkdir -p "deep/$(numbered 17 '%d/')"
	touch "deep/$(numbered 17 '%d/')0_0.lst" "deep/$(numbered 8 '%d/')insts.bin"
	past "no core's program within 16 levels" pcs deep
	past 'has no control code' estimate deep
}

large_folders() {
	# 2048 tiles, each a link to one folder.
	mkdir -p design/aie tile
	awk 'BEGIN { for (i = 0; i < 2048; i++) print int(i / 32) "_" i % 32 }' |
		xargs -I {} ln -s ../../tile design/aie/{}
	numbered 10 'tile/%d_0.lst\n' | xargs touch
	past 'limit of 20000 programs' pcs design
	rm tile/*
	numbered 1000 'tile/%d\n' | xargs touch
	past 'limit of 2000000 files' pcs design
}

limits_of_includes() {
	echo '.include "loop.asm"' >loop.asm
	past 'expected at most 16 levels' estimate loop.asm
	echo '; nothing' >part.asm
	repeated 4096 '.include "part.asm"' >many.asm
	past 'limit of 4096 files' estimate many.asm
	truncate -s 256M part.asm
	past 'files or 256 MiB' estimate many.asm
}

large_assembly() {
	{
		echo 'START_JOB 0'
		repeated 10000 'UC_DMA_WRITE_DES_SYNC @list'
		printf 'END_JOB\nEOF\nlist:\nUC_DMA_BD 0, 0, @data, 10000, 0, 0\ndata:\n'
		repeated 10000 '.long 0x00000000'
	} >long.asm
	past 'at most 100000000 register writes' estimate long.asm

	{ echo 'START_JOB 0' && repeated 4000001 'WRITE_32 0, 0' && printf 'END_JOB\nEOF\n'; } >long.asm
	past 'line 4000002: too many statements and labels; expected at most 4000000' estimate long.asm
	repeated 1000 'WRITE_32 0, 0' >part.asm
	{ echo 'START_JOB 0' && repeated 4001 '.include "part.asm"' && printf 'END_JOB\nEOF\n'; } >long.asm
	past 'statements and labels; expected at most 4000000' estimate long.asm
	repeated 61681 '.long 0x00000000' >part.asm
	{ echo 'data:' && repeated 256 '.include "part.asm"'; } >long.asm
	past 'line 257: cannot include part.asm: with it the assembly passes the limit' estimate long.asm
}

large_packets() {
	linear $READ0 4 786432 256 | stream
	echo '{"ctrl_pkt_patch_info": []}' >insts_ctrl_meta.json
	truncate -s 3M insts_ctrl.bin
	past 'at most 256 MiB of control packets' estimate insts.bin
	oversized 256 insts_ctrl.bin
	past 'insts_ctrl.bin: larger than the limit of 256 MiB' estimate insts.bin
}

large_assembled_code() {
	truncate -s $((8193 * 8192)) .ctrltext.0
	elf_of 64 .ctrltext.0 >a.elf
	past 'has 8193 pages; expected 1 to 8192' estimate a.elf
	# 1000 times, a list whose 250 entries each write 1000 words.
	{
		echo 0xffff 0 0 0 0 0
		repeated 1000 $((4096 << 16 | 9))
		echo 7 0xff
		repeated 20 0
		numbered 249 '0x103e8 0xfffff000 0x100000 0\n'
		echo 0x3e8 0xfffff000 0x100000 0
	} | pack >.ctrltext.0
	elf_of 64 .ctrltext.0 >a.elf
	past 'at most 100000000 register writes' estimate a.elf
}

large_transactions() {
	"$BUILT/tests/make-long-txn" arguments 8 >insts.bin
	past 'expected at most 65536' estimate insts.bin
	"$BUILT/tests/make-long-txn" lengths 49 >insts.bin
	past 'at most 1000000 kinds of transfer' estimate insts.bin
	"$BUILT/tests/make-long-txn" places 121 >insts.bin
	past '2500000 address patterns' estimate insts.bin
}

# metadata LINE...: a CT file with those lines of JSON, and then its input.
metadata() {
	{
		echo '# COUNTER_METADATA_BEGIN'
		printf '# %s\n' "$@"
		echo '# COUNTER_METADATA_END'
		cat
	} >big.ct
}

limits_of_imports() {
	oversized 512 big
	past 'big: larger than the limit of 512 MiB' import big
	past 'big: larger than the limit of 64 MiB' import dump.json --ct big
	three_layers
	past 'big: larger than the limit of 16 MiB' import dump.py --layer-names big
	{ echo name && repeated 257 x | paste -s -d ,; } >wide.csv
	past 'line 2: too many columns; expected at most 256' import dump.py --layer-names wide.csv
	{ echo '{"record_timer_ts": [' && head -c 32M /dev/zero | tr '\0' ' '; } >big
	past 'big: larger than the limit of 32 MiB' import big

	counter='{"col": 0, "row": 3, "ctr": 0}'
	metadata "{$(numbered 256 '"%d": [],') \"0\": []}" </dev/null
	past 'too many groups of counters; expected at most 256' import dump.json --ct big.ct
	metadata "{\"0\": [$(numbered 1024 "$counter,") $counter]}" </dev/null
	past 'too many counters in one group; expected at most 1024' import dump.json --ct big.ct
	printf 'jprobe:a.asm:uc0:line0-200000\n{\nts_0 = timestamp32()\n}\n' | metadata '{"0": []}'
	past 'too many probes; expected at most 200000' import dump.json --ct big.ct
	printf 'jprobe:a.asm:uc0:line0-16384\n{\nts_0 = timestamp32()\n%s\n}\n' \
		"$(repeated 1024 '_ = read_reg(0)')" |
		metadata "{\"0\": [$(numbered 1023 "$counter,") $counter]}"
	past 'too many reads in one run; expected at most 16777216' import dump.json --ct big.ct
}

limits_of_traces() {
	oversized 2048 big "[$(printf %65536s '')"
	past 'big: larger than the limit of 2048 MiB' import big
	past 'big: larger than the limit of 2048 MiB' run --device model:big --metric compute_io_stalls
	repeated 33 '[' >big
	past 'nested deeper than the limit of 32' import big
	echo "[$(numbered 4097 '{"pid": %d},') {}]" >big
	past 'more processes than the limit of 4096' import big
	echo "[$(numbered 65 '{"pid": 0, "name": "E%d", "ph": "B", "ts": 0},')" \
		'{"pid": 0, "name": "process_name", "args": {"name": "core_trace for tile2,0"}}]' >big
	past 'more kinds of event than the limit of 64' import big
	# A packet repeats a mark, or 2^18 cycles without an event, 9207 times.
	repeated 1000 '80020001 01dbff01 dbff01db ff01dbff 01dbff01 dbff01db ff01dbff 01dbfffe' >big
	past 'more kernel calls than the limit of 4194304' import big --trace-events instr_event_0
	repeated 60000 '80020001 ffdbffff dbffffdb ffffdbff ffdbffff dbffffdb ffffdbff ffdbfffe' >big
	past 'longer than the limit of 140737488355328 cycles' import big --trace-events instr_event_0
}

large_imports() {
	{ echo '# COUNTER_METADATA_BEGIN' && repeated 16400 "#$(printf '%01023d' 0)"; } >big.ct
	past 'the metadata passes the limit of 16 MiB' import dump.json --ct big.ct
	{ echo 'START_JOB 0' && numbered 200001 'SAVE_TIMESTAMPS %d\n' && printf 'END_JOB\nEOF\n'; } >long.asm
	past 'has 200001 timestamp marks; expected at most 200000' dtrace long.asm --metric compute_io_stalls
}

huge_imports() {
	{ echo 'ts_0=0' && repeated 1024 '_=0'; } >sample
	repeated 256 sample | xargs cat >samples
	# Each has 2^16 samples of 1026 values.
	repeated 256 samples | xargs cat >first.py
	cp first.py second.py
	past 'second.py: too many values in all runs together; expected at most 134217728' \
		import first.py second.py
}

limits_of_recordings() {
	# A block of 16 MiB + 4, whose head has the right CRC: gzip ends in the CRC-32 of its input.
	printf '\004\0\0\001\0\0\0\0' >block
	{ printf '\211AIECTR\n\001\0\0\0' && cat block && gzip <block | tail -c 8 | head -c 4; } >big.rec
	truncate -s 20000000 big.rec
	tail -c 12 "$TOP/tests/recordings/v1-run.rec" >>big.rec
	past 'the block at byte 12 fails its check' report big.rec
}

limits_of_options() {
	past_on_model 'expected 1us to 1000h' --duration 1001h
	past 'expected 1 to 2^52' estimate --macs 4503599627370497
	# shellcheck disable=SC2046 # many words
	past_on_model 'more than 512 times' $(numbered 513 '--event=core.true ')
	# shellcheck disable=SC2046
	past 'more than 16 times' sweep $(numbered 17 '--param=p%d=1 ') -- true "$(numbered 17 '{p%d}')"
	past 'limit of 1000 combinations' sweep --param "a=$(seq -s, 1001)" -- true '{a}'
	past 'limit of 10000 measurements' sweep --param a=1 --repeat 10001 -- true '{a}'
}

# The names of the functions above that begin with PREFIX.
cases() {
	sed -n "s/^\($1[a-z_]*\)() {\$/\1/p" "$TOP/tests/cli/limits.sh"
}
