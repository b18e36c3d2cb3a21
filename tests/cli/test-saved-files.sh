#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each kind of text input, saved as editors and other systems save it, gives the result of the clean
# file or a message that names the cause.
. "$TOP/tests/cli/control.sh"
. "$TOP/tests/cli/layers.sh"

ODD='Größe 日本 (copy)'

# A kind of input is a function that writes the clean file, and sets:
#   FILE     its name
#   READ     the arguments of aiectr that read it from the folder @
#   KNOWN    a part of the right result
#   COMMENT  a sed script that adds a comment, whose text is NOTE
#   CASE     a sed script that changes the letter case, wherever that has no meaning

in_json() {
	COMMENT='0,/{/s/{/{"comment": "NOTE", /'
	CASE=$1
}

kernel_json() {
	FILE=aie_kernel.json READ='estimate --format json @/aie_kernel.json' KNOWN='"read_bytes": 800000000,'
	sed 's/"A"/"Größe"/; s/"role": "[a-z]*"/&, "dtype": "int8"/' "$EXAMPLES/memory-bound/$FILE" >$FILE
	in_json 's/"\(input\|weight\|output\|read\|write\|mac\|int8\)"/\U&/g'
}

pc_metadata() {
	FILE=aie_pc_metadata.json KNOWN=0x8000337e
	READ="run --dry-run --device model:workload.json --pc-metadata @/$FILE"
	workload "$(calls 100 20)"
	cp "$EXAMPLES/memory-bound/$FILE" .
	in_json 's/0x[0-9a-f]*/\U&/g'
}

own_workload() {
	FILE=workload.json KNOWN='"wait_cycles": 100000,'
	READ='run --format json --metric compute_io_stalls --tiles 0_0 --device model:@/workload.json'
	workload "$(calls 100 20)"
	in_json 's/0x[0-9a-f]*\|lock_stall/\U&/g'
}

write_trace() {
	cat >trace.json <<-EOF
		[{"name": "process_name", "ph": "M", "pid": 1, "args": {"name": "core_trace for tile2,0"}},
		{"name": "thread_name", "ph": "M", "pid": 1, "args": {"name": "LOCK_STALL"}},
		{"name": "INSTR_EVENT_0", "ph": "B", "pid": 1, "ts": 1000},
		{"name": "INSTR_EVENT_0", "ph": "E", "pid": 1, "ts": 1001},
		{"name": "LOCK_STALL", "ph": "B", "pid": 1, "ts": 1200},
		{"name": "LOCK_STALL", "ph": "E", "pid": 1, "ts": 1800},
		{"name": "INSTR_EVENT_1", "ph": "B", "pid": 1, "ts": 2000},
		{"name": "INSTR_EVENT_1", "ph": "E", "pid": 1, "ts": 2001}]
	EOF
	FILE=trace.json KNOWN='"total_cycles": 1000'
	in_json 's/LOCK_STALL\|INSTR_EVENT/\L&/'
}

replayed_trace() {
	write_trace
	READ='run --format json --metric compute_io_stalls --tiles 0_0 --device model:@/trace.json'
}

raw_trace() {
	FILE=trace.txt READ='import --format json @/trace.txt --trace-events 33,34,26' KNOWN='"total_cycles": 1000'
	COMMENT='1s/^/0x/' CASE='s/.*/\U&/'
	printf '%s\n' 80020001 f0000000 00000000 0087e7fe fefefefe fefefefe fefefefe fefefefe 00000000 >$FILE
}

imported_trace() {
	write_trace
	READ='import --format json @/trace.json'
}

xrt_ini() {
	FILE=xrt.ini READ='run --format json --device model:workload.json --ini @/xrt.ini'
	KNOWN='"interval_ns": 50000,' COMMENT='1i# NOTE' CASE='s/.*/\U&/'
	workload "$(calls 100 20)"
	printf '%s\n' '[AIE_dtrace_settings]' 'tile_based_aie_metrics = all:compute_io_stalls' \
		'[AIE_profile_settings]' 'tile_based_aie_metrics = {0,0}:floating_point' 'interval_us = 50' >$FILE
}

metric_set() {
	FILE=mine.ini READ='run --format json --device model:workload.json --tiles 0_0 --metric @/mine.ini'
	KNOWN='"mine.half": { "value": 50000' COMMENT='1i# NOTE'
	CASE='s/\[set\]\|\[events\]\|figure\|summary\|formula\|unit\|cycles\|core.lock_stall/\U&/g'
	workload "$(calls 100 20)"
	printf '%s\n' '[set]' 'summary = Größe' '[events]' 'waits = core.lock_stall' '[figure.half]' \
		'meaning = Half of them' 'unit = cycles' 'formula = 0.5 * waits' >$FILE
}

assembly() {
	FILE=aie_runtime_control.asm READ='estimate --format json @' KNOWN='"read_bytes": 2097152,'
	COMMENT='1i; NOTE' CASE='s/^ *[A-Z_0-9]\{3,\}/\L&/; s/0x[0-9a-f]*\|^ *\.[a-z_]*\|aie2ps/\U&/g'
	cp "$EXAMPLES/gemm/build/$FILE" "$EXAMPLES/gemm/build/external_buffer_id.json" .
}

external_buffers() {
	assembly
	FILE=external_buffer_id.json KNOWN='"name": "Größe"'
	sed -i 's/"A"/"Größe"/' $FILE
	in_json 's/buffer[0-9]/\U&/'
}

text_transactions() {
	FILE=insts.txt READ='estimate --format json @/insts.txt' KNOWN='"written_bytes": 400'
	COMMENT='1i# NOTE' CASE='s/.*/\L&/'
	linear $WRITE0 1 100 | stream
}

driver_config() {
	FILE=config.json READ='estimate --format json insts.bin --aie-config @/config.json'
	KNOWN='"written_bytes": 400'
	BASE=$((3 << 23)) linear $WRITE0 0 100 | GENERATION=3 stream
	printf '%s\n' '{"aie_metadata": {"DeviceData": "xcve2802", "driver_config": {' '"hw_gen": 2, "column_shift": 23,' \
		'"row_shift": 18, "num_columns": 4, "num_rows": 11, "shim_row": 0}}}' >$FILE
	in_json 's/xcve/\U&/'
}

listing() {
	FILE=0_0.lst READ='pcs @/0_0.lst -o -' KNOWN='"stop_pc": "0x33a0"'
	COMMENT='s/^0_0:/NOTE:/' CASE='s/^ *[0-9a-f]*: /\U&/'
	cp "$EXAMPLES/gemm/build/aie/0_0/Release/$FILE" .
}

ct_file() {
	FILE=amd.ct READ='import --format json dump.json --ct @/amd.ct' KNOWN='"compute_cycles": 31000,'
	COMMENT='1i# NOTE' CASE='s/0x[0-9a-f]*/0x\U&/; s/0x0X/0X/'
	three_layers
}

dump_in_json() {
	ct_file
	FILE=dump.json READ='import --format json @/dump.json --ct amd.ct'
	COMMENT='s/ts_start/NOTE/' CASE='s/ts_start/\U&/'
}

dump_in_python() {
	ct_file
	FILE=dump.py READ='import --format json @/dump.py' COMMENT='1a# NOTE' CASE='1s/.*/\U&/'
}

layer_names() {
	ct_file
	FILE=names.txt READ='import --format json dump.py --layer-names @/names.txt' KNOWN='"name": "Größe"'
	COMMENT='1i# NOTE' CASE='s/macs=8x8/\U&/'
	printf 'Größe\nfc macs=8x8\nsoftmax\n' >$FILE
}

# The ways to save a file, as filters.
byte_order_mark() { printf '\357\273\277' && cat; }
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
no_last_newline() { printf %s "$(cat)"; }
stray_blanks() { printf '\n \n' && sed 's/^/ \t/; s/$/\t /' && printf '\n\t\n'; }
other_case() { sed "$CASE"; }
comment_in_utf8() { sed "$COMMENT" | sed 's/NOTE/Größe 日本/'; }
comment_in_latin1() { sed "$COMMENT" | LC_ALL=C sed 's/NOTE/Gr\xf6\xdfe/'; }
notepad() { comment_in_utf8 | crlf | no_last_newline | byte_order_mark; }
utf16() { printf '\377\376' && crlf | iconv -f UTF-8 -t UTF-16LE; }
utf16_big_endian() { printf '\376\377' && iconv -f UTF-8 -t UTF-16BE; }
utf16_unmarked() { iconv -f UTF-8 -t UTF-16LE; }

# Under the sanitizers, which are slow to start, only those that move the ends of the text.
FORMS='notepad stray_blanks utf16'
is_sanitized ||
	FORMS="$FORMS byte_order_mark crlf cr no_last_newline other_case comment_in_utf8 comment_in_latin1
		utf16_big_endian utf16_unmarked"

# read_from FOLDER: sets status. The file "result" has all that was said, but the time and the folder.
read_from() {
	folder=$1
	set --
	for word in $READ; do
		case $word in
		*@*) set -- "$@" "${word%@*}$folder${word#*@}" ;;
		*) set -- "$@" "$word" ;;
		esac
	done
	status=0
	aiectr "$@" >out 2>err || status=$?
	sed "/\"started_s\"/d; s/$folder/plain/g" out err >result
}

same_as_clean() {
	if [ "$status" != 0 ] || ! diff expected result; then fail "saved with $1, it differs"; fi
}

every_form_of() {
	$1
	mkdir plain "$ODD"
	cp ./*.* plain
	cp ./*.* "$ODD"
	read_from plain
	equal "$status" 0
	says result "$KNOWN"
	mv result expected

	read_from "$ODD"
	same_as_clean 'an odd path'
	for form in $FORMS; do
		$form <"$FILE" >"plain/$FILE"
		! cmp -s "$FILE" "plain/$FILE" || fail "$form changes nothing"
		read_from plain
		case $form,$1 in
		utf16_unmarked,* | utf16*,xrt_ini)
			equal "$status" 2
			says err "$FILE" UTF-16
			;;
		notepad,xrt_ini | byte_order_mark,xrt_ini | cr,xrt_ini)
			says err 'XRT ignores the whole file'
			sed -i '/XRT ignores the whole file/d' result
			same_as_clean "$form"
			;;
		*) same_as_clean "$form" ;;
		esac
	done
}

for kind in kernel_json pc_metadata own_workload replayed_trace imported_trace raw_trace xrt_ini metric_set \
	assembly external_buffers text_transactions driver_config listing ct_file dump_in_json \
	dump_in_python layer_names; do
	run_test every_form_of $kind
done

# a_slip_in_json TEXT CAUSE
a_slip_in_json() {
	printf '{\n%b\n}\n' "$1" >k.json
	exits 2 aiectr estimate k.json
	says err 'k.json: line' "$2"
}

run_test a_slip_in_json '"tensors": [],' 'no comma may follow the last item'
run_test a_slip_in_json '// none' 'JSON has no comments'
run_test a_slip_in_json '"ddr_gb_per_s": 12,5' 'a number has a decimal point'
run_test a_slip_in_json '“tensors”: []' 'curly quote'
run_test a_slip_in_json '"tensors":\0302\0240[]' 'no-break space'

test_a_key_in_capitals_is_named() {
	sed 's/"repeat"/"Repeat"/' "$EXAMPLES/memory-bound/aie_kernel.json" >k.json
	exits 0 aiectr estimate k.json
	says err 'transfers[0].Repeat: unknown key, ignored; keys are in lower case'
}

# U+202E and U+2066 reorder what follows them, and U+009B starts a terminal's command.
test_output_and_messages_lose_what_a_terminal_would_obey() {
	odd=$(printf 'ö\342\200\256a\342\201\246b\302\233c\033d\377e\355\240\200日')
	for locale in C C.UTF-8; do
		LC_ALL=$locale exits 2 aiectr "$odd"
		says err 'ö???a???b??c?d?e???日'
	done
	printf '%s\n' '{"tensors": [{"name": "ö\u202eA", "role": "input", "bytes": 1}], "transfers": []}' >k.json
	LC_ALL=C exits 0 aiectr estimate k.json --format json
	says out '"ö???A"'
}

test_a_table_shows_names_as_they_are_without_a_locale() {
	kernel_json
	LC_ALL=C exits 0 aiectr estimate
	grep -q '^  Größe   input  ' out
	grep -q '^  B       weight ' out
}

run_tests
