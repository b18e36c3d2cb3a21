#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# No locale changes what is read or written. Turkish has a decimal comma, and its 'I' is not the
# capital of 'i'.
. "$TOP/tests/cli/layers.sh"
. "$TOP/tests/cli/outputs.sh"

locales=$(mktemp -d)
trap 'rm -rf "$locales"' EXIT
localedef -i tr_TR -f ISO-8859-9 "$locales/tr_TR"

# With LOCPATH set, glibc's newlocale() leaks.
in_locale() {
	LOCPATH=$locales LC_ALL=$1 ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 timeless "$@"
}

# timeless NAME COMMAND...: adds its output to the file NAME, without the time of day.
timeless() {
	name=$1
	shift
	exits 0 "$@"
	LC_ALL=C sed -E 's/20[0-9-]{8}T[0-9:]{8}Z//; /started_s|start_time/d' out err >>"$name"
}

inputs() {
	three_layers
	workload "$(calls 30000 20 | sed 's/"0x400"/&, "events": ["INSTR_VECTOR"]/')"
	cp "$TOP/tests/recordings/v1-regions.rec" regions.rec
	cat >aie_kernel.json <<-EOF
		{"ddr_gb_per_s": 9.375, "operations": [{"kind": "mac", "count": 1.5e9}],
		"tensors": [{"name": "Größe", "role": "INPUT", "bytes": 75000000, "dtype": "INT8"}],
		"transfers": [{"tensor": "Größe", "direction": "READ", "repeat": 3}]}
	EOF
	printf '[AIE_DTRACE_SETTINGS]\nTILE_BASED_AIE_METRICS = ALL:COMPUTE_IO_STALLS\n' >xrt.ini
	printf '%s\n' '[SET]' 'SUMMARY = Mine' '[EVENTS]' 'vector = CORE.INSTR_VECTOR' '[FIGURE.odd]' \
		'MEANING = Odd' 'UNIT = RATIO' 'FORMULA = 0.75 * vector / vector' >mine.ini
}

# The DDR load is 225 MB in 30 ms, at 9.375 GB/s.
is_right() {
	says "$1" '"method": "stalls"' '"memory_load": 0.8,' '"mine.odd": { "value": 0.75'
}

test_the_command() {
	inputs
	for locale in C tr_TR; do
		in_locale $locale aiectr estimate --ddr-bandwidth 2.5
		in_locale $locale aiectr import dump.py --clock 1.25GHz
		for format in $FORMATS; do
			in_locale $locale aiectr run --device model:workload.json --tiles 0_0 --ini xrt.ini \
				--metric compute_io_stalls,./mine.ini --interval 2.5ms --record rec --format "$format"
		done
		in_locale $locale aiectr check rec --require 'compute_share>=0.15' --min-coverage 0.95
	done
	is_right tr_TR
	diff C tr_TR
}

test_a_program_that_has_called_setlocale() {
	inputs
	in_locale C "$BUILT/tests/in-locale"
	in_locale tr_TR "$BUILT/tests/in-locale"
	equal "$(head -n 1 tr_TR) $(tail -n 1 tr_TR)" '0,5 0,5'
	is_right tr_TR
	sed '1s/,/./; $s/,/./' tr_TR | diff C -
}

test_only_one_file_of_the_library_calls_what_follows_the_locale() {
	nm -A -u "$BUILT/libaiectr.a" >calls
	grep -E ' (__)?(v?(f|sn?)printf|strto(d|f|ld)|atof|strn?casecmp|strcasestr|strcoll|alphasort|(ctype_)?to(low|upp)er(_loc)?)(_chk)?$' calls |
		cut -d: -f2 | sort -u >callers
	equal "$(cat callers)" c_locale.o
}

test_a_decimal_comma_is_refused_and_not_cut_off() {
	inputs
	exits 2 stalls --duration 1,5s
	says err "'1,5s' is no time"
	exits 2 aiectr estimate --ddr-bandwidth 12,5
	says err 12,5
	exits 2 aiectr import dump.py --clock 1,25GHz
	says err 1,25GHz
	exits 2 aiectr check regions.rec --require 'compute_share>=0,8'
	says err ,8
	exits 2 aiectr check regions.rec --require 'compute_share>=0.8' --min-coverage 0,9
	says err 0,9
	sed -i 's/0\.75/0,75/' mine.ini
	exits 2 stalls --metric ./mine.ini
	says err 'mine.ini: line 8' ,75
}

run_tests
