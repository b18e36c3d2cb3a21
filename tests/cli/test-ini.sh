#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# xrt.ini. compute_io_stalls is not the default, so it shows that a setting was taken.
. "$TOP/tests/cli/model.sh"

unset XRT_INI_PATH SDACCEL_INI_PATH
KEY=AIE_dtrace_settings.tile_based_aie_metrics

# ini FILE METRICS [LINE OF DEBUG...]
ini() {
	file=$1 metrics=$2
	shift 2
	printf '%s\n' '[AIE_dtrace_settings]' "tile_based_aie_metrics = $metrics" '[Debug]' "$@" >"$file"
}

config() {
	echo "profiling_runtime_config = {\"control_instrumentation\": {$1}}"
}

# ends STATUS OPTION...
ends() {
	workload "$(calls 100 20)"
	status=$1
	shift
	exits "$status" pc_window "$@"
}

# measures METRIC OPTION...
measures() {
	metric=$1
	shift
	ends 0 "$@"
	json ".metric == \"compute_io_$metric\" and .compute_share == 0.2"
}

# The model's own warnings are not about settings.
quiet() {
	never_says err 'not honoured'
}

takes() {
	ini my.ini "$2"
	measures "$1" --ini my.ini
	quiet
}
run_test takes bound all:compute_io_bound
run_test takes bound compute_io_bound
run_test takes stalls all:compute_io_stalls
run_test takes stalls '3 : Compute_IO_Stalls ;'
run_test takes stalls '"compute_io_stalls"'
run_test takes stalls ' ; 0:compute_io_stalls ; 1:compute_io_stalls'
run_test takes bound ''

test_a_column_selects_nothing() {
	ini my.ini 7:compute_io_bound
	measures bound --ini my.ini
	json '[.tiles[].tile] == ["0_0"]'
}

test_the_first_known_item_wins_and_the_others_are_named() {
	ini my.ini 'all:heat_map ; all:compute_io_stalls ; 2:off'
	measures stalls --ini my.ini
	says err "my.ini: line 2: $KEY: 'all:heat_map' is not honoured: unknown metric" \
		"'2:off' is not honoured"
}

test_off_stops_a_run_only_from_a_named_file() {
	ini xrt.ini all:off
	ends 2 --ini xrt.ini -- touch ran
	says err "xrt.ini: line 2: $KEY is off" --metric
	[ ! -e ran ]
	exits 2 aiectr arm --ini xrt.ini
	says err 'is off'
	measures bound
	json "warns(\"$KEY is off\")"
	export XRT_INI_PATH=xrt.ini
	ends 2
	measures stalls --metric compute_io_stalls
	quiet
}

test_the_command_line_wins() {
	ini my.ini all:compute_io_stalls
	measures bound --ini my.ini --metric compute_io_bound
}

test_the_json_overrides_the_section_unless_it_is_empty() {
	ini my.ini off "$(config '"aie_tile": "compute_io_stalls"')"
	measures stalls --ini my.ini
	quiet
	ini my.ini compute_io_stalls "$(config '"aie_tile": "", "mem_tile": ""')"
	measures stalls --ini my.ini
	quiet
	ini my.ini compute_io_stalls "$(config '"aie_tile": "off"')"
	ends 2 --ini my.ini
	says err 'line 4: Debug.profiling_runtime_config: control_instrumentation.aie_tile is off'
	ini my.ini compute_io_stalls "$(config '"aie_tile": "func_stalls"')"
	measures bound --ini my.ini
	says err "'func_stalls' is not honoured"
}

test_broken_json_is_named_and_passed_over() {
	for text in '{"control_instrumentation": {' '[]' '{} x' '{"control_instrumentation": 1}'; do
		ini my.ini compute_io_stalls "profiling_runtime_config = $text"
		measures stalls --ini my.ini
		says err 'line 4: Debug.profiling_runtime_config' 'is not honoured' object
	done
}

test_a_long_value_arrives_whole() {
	ini my.ini off "# $(seq -s = 500)" \
		"$(config "\"mem_tile\": \"$(seq -s ' ; ' 5000)\", \"aie_tile\": \"compute_io_stalls\"")"
	measures stalls --ini my.ini
	says err 'line 5: Debug.profiling_runtime_config: control_instrumentation.mem_tile is not'
}

test_the_environment_overrides_the_file() {
	ini my.ini off 'aie_dtrace = true'
	workload "$(calls 100 20)"
	exits 0 env "$KEY=compute_io_stalls" Debug.aie_dtrace=false Debug.aie_profile=true \
		aiectr run --device model:workload.json --format json --ini my.ini -- true
	json '.metric == "compute_io_stalls"' 'warns("the environment: Debug.aie_profile")'
	never_says err aie_dtrace
}

# Run aiectr with an effective user id of 0, or of another, whoever runs the tests.
become() {
	[ "$1" = root ] && [ "$(id -u)" = 0 ] && return
	[ "$1" = user ] && [ "$(id -u)" != 0 ] && return
	[ "$1" = root ] && mapping=--map-root-user || mapping=--user
	unshare "$mapping" true || return
	# shellcheck disable=SC2317 # the tests call it
	aiectr() {
		unshare "$mapping" aiectr "$@"
	}
}

# run_as root|user FUNCTION
run_as() (
	if become "$1" 2>/dev/null; then
		run_test "$2"
	else
		echo "ok - $2 # SKIP there are no user namespaces, to run it as $1"
	fi
)

files_are_found_in_the_order_of_xrt() {
	mkdir bin real
	cp /bin/true real/app
	ln -s ../real/app bin/app
	PATH=$PWD/bin:$PATH
	for file in sdaccel.ini xrt.ini real/sdaccel.ini real/xrt.ini old.ini new.ini; do
		ini $file "from_$file"
		[ "$file" != old.ini ] || export SDACCEL_INI_PATH="$file"
		[ "$file" != new.ini ] || export XRT_INI_PATH="$file"
		measures bound -- app
		says err "'from_$file'"
	done
	ini my.ini compute_io_stalls
	measures stalls --ini my.ini
	XRT_INI_PATH=/dev/null
	measures bound
	quiet
	XRT_INI_PATH=absent.ini
	measures bound
	says err 'XRT_INI_PATH: absent.ini: No such file' from_old.ini
	never_says err 'as root'
}
run_as user files_are_found_in_the_order_of_xrt

root_takes_the_file_beside_the_program() {
	mkdir bin
	cp /bin/true bin/app
	ini bin/xrt.ini compute_io_stalls aie_trace=true
	ini other.ini off aie_profile=true
	for variable in XRT_INI_PATH SDACCEL_INI_PATH; do
		export $variable=other.ini
		measures stalls -- bin/app
		says err 'other.ini is passed over' 'bin/xrt.ini: Debug.aie_trace switches on' \
			"other.ini: Debug.aie_profile switches on AMD's profiler under an XRT before 2.25"
		export $variable=bin/xrt.ini
		measures stalls -- bin/app
		never_says err 'as root'
		unset $variable
	done
}
run_as root root_takes_the_file_beside_the_program

root_is_warned_of_a_file_elsewhere() {
	ini xrt.ini compute_io_stalls
	measures stalls -- true
	json 'warns("xrt.ini: in a program that runs as root, XRT 2.25")'
	doctor_finds warning 'runs as root'
	cp /bin/true app
	measures stalls -- ./app
	never_says err 'as root'
	export XRT_INI_PATH=/dev/null
	measures bound -- true
	never_says err 'as root'
}

# doctor_finds OUTCOME TEXT [VARIABLE=VALUE]. Its exit status is of this machine, which is no board.
doctor_finds() {
	if [ $# = 3 ]; then env "$3" aiectr doctor --format json; else aiectr doctor --format json; fi \
		>out 2>err || true
	json "any(.checks[]; .name == \"xrt.ini\" and .outcome == \"$1\" and (.finding | contains(\"$2\")))"
}
run_as root root_is_warned_of_a_file_elsewhere

# xrt_reads on|off TEXT [WARNING]: whether Debian's XRT 2.25 switches a profiler on for that file.
xrt_reads() {
	# shellcheck disable=SC2059 # the escapes are the point
	printf "$2" >my.ini
	touch my.ct
	measures bound --ini my.ini -- true
	json "warns(\"switches on\") == (\"$1\" == \"on\")" "warns(\"XRT ignores\") == ($# == 3)"
	says err "${3:-}"
}
run_test xrt_reads on '[ Debug ]\naie_dtrace=true'
run_test xrt_reads on '[Debug] and more\n\faie_trace\v=\ttrue\r\r\n'
run_test xrt_reads on '[Debug]\naie_dtrace=01'
run_test xrt_reads on '[Debug]\naie_dtrace=+1'
run_test xrt_reads on '[Debug]\naie_dtrace=2 true'
run_test xrt_reads on '[Debug]\ndtrace_control_file_path = "my.ct"'
run_test xrt_reads on '[Debug]\nAIE_DTRACE=false\naie_dtrace=true'
run_test xrt_reads on '[debug]\naie_dtrace=false\n[Debug]\naie_dtrace=true'
run_test xrt_reads on 'Debug.aie_dtrace=false\n[Debug]\naie_dtrace=true'
run_test xrt_reads on '[Debug]\n[Runtime]\n[Debug]\naie_dtrace=true'
run_test xrt_reads on '[Debug]\na:b=1\na ;b=2\n# \0 \rx\naie_dtrace=true'
run_test xrt_reads on '[a.b]\nc=1\n[a]\nb.c=1\n[a ;b]\n[Debug]\naie_dtrace=true'
run_test xrt_reads on '\357\273\277# =====\n[Debug]\naie_dtrace=true'
run_test xrt_reads off '[Debug]\naie_dtrace=false\naie_trace=0\naie_profile=\ndtrace_control_file_path='
run_test xrt_reads off '[Debug]\naie_dtrace=2\naie_trace=1true\naie_profile=-1'
run_test xrt_reads off '[Debug]\naie_dtrace="true"' 'line 2: XRT ignores Debug.aie_dtrace: expected true or 1'
run_test xrt_reads off '[Debug]\naie_dtrace=True' 'expected true or 1'
run_test xrt_reads off '[Debug]\naie_dtrace=true ; why' 'without quotes or a comment'
run_test xrt_reads off '[Debug]\ndtrace_control_file_path=absent.ct' 'names no file'
run_test xrt_reads off 'Debug.aie_dtrace=true' 'expected the key alone, under [Debug]'
run_test xrt_reads off '[Runtime]\naie_dtrace=true' 'expected [Debug]'
run_test xrt_reads off '[Debug]\nAIE_dtrace=true' 'in lower case'
run_test xrt_reads off '[Debug]\naie_dtrace\302\240= true' 'ASCII blanks'
run_test xrt_reads off '[Debug]\na=1\n[Debug]\naie_dtrace=true' 'the whole file: line 3 repeats [Debug]'
run_test xrt_reads off '[Debug]\naie_dtrace=true\n[A]\na=1\n[A]' 'line 5 repeats [A]'
run_test xrt_reads off 'Debug=1\n[Debug]\naie_dtrace=true' 'line 2 repeats [Debug]'
run_test xrt_reads off '\357\273\277[Debug]\naie_dtrace=true' 'byte-order mark'
run_test xrt_reads off '[Debug]\raie_dtrace=true\r' 'CR alone'

test_of_names_that_differ_in_case_that_of_xrt_is_taken() {
	printf '%s\n' '[ AIE_dtrace_settings ]' TILE_BASED_AIE_METRICS=off \
		tile_based_aie_metrics=compute_io_stalls >my.ini
	measures stalls --ini my.ini
	says err 'line 2: AIE_dtrace_settings.TILE_BASED_AIE_METRICS is not honoured'
}

test_doctor_names_each_profiler_and_what_xrt_ignores() {
	touch my.ct
	ini xrt.ini '' aie_trace=true dtrace_control_file_path=my.ct aie_profile=yes
	doctor_finds failed 'xrt.ini: Debug.aie_trace switches on'
	doctor_finds failed 'xrt.ini: Debug.dtrace_control_file_path switches on'
	doctor_finds warning 'line 6: XRT ignores Debug.aie_profile'
	ini xrt.ini '' dtrace_control_file_path=absent.ct
	doctor_finds ok 'profiler off'
}

# variable_is_seen VARIABLE=VALUE [TEXT OF XRT.INI]
variable_is_seen() {
	touch my.ct
	[ $# = 1 ] || echo "$2" >xrt.ini
	doctor_finds failed "the environment: ${1%=*} switches on" "$1"
	workload "$(calls 100 20)"
	exits 0 env "$1" aiectr run --device model:workload.json -- true
	says err "the environment: ${1%=*} switches on"
}
run_test variable_is_seen Debug.aie_trace=true
run_test variable_is_seen Debug.dtrace_control_file_path=my.ct
run_test variable_is_seen Debug.aie_profile=true 'a broken file'

test_a_variable_must_be_spelt_true() {
	ini xrt.ini '' aie_trace=true
	doctor_finds ok 'profiler off' Debug.aie_trace=1
	doctor_finds warning 'XRT ignores the environment variable Debug.aie_trace' Debug.aie_trace=1
}

test_a_profiler_in_the_command_draws_a_warning() {
	for setting in 'aie_dtrace = true' aie_profile=1; do
		ini my.ini compute_io_bound "$setting"
		measures bound --ini my.ini -- true
		json "warns(\"my.ini: Debug.${setting%%[ =]*} switches on AMD's profiler\")"
	done
	measures bound --ini my.ini
	quiet
	mv my.ini xrt.ini
	ini my.ini compute_io_bound 'aie_dtrace = false' 'aie_trace = false'
	measures bound --ini my.ini -- true
	says err 'xrt.ini: Debug.aie_profile switches on'
	rm xrt.ini
	measures bound --ini my.ini -- true
	quiet
}

test_what_is_not_honoured_is_named() {
	printf '%s\n' '[AIE_profile_settings]' 'interface_tile_latency = a:b:c:d' \
		'[AIE_dtrace_settings]' 'tile_based_interface_tile_metrics = all:ddr_bandwidth' \
		'tile_based_aie_metric = compute_io_stalls' '[Runtime]' 'verbosity = 10' >xrt.ini
	measures bound --ini xrt.ini
	says err 'line 2: AIE_profile_settings.interface_tile_latency is not honoured' \
		'line 4: AIE_dtrace_settings.tile_based_interface_tile_metrics is not honoured' \
		'line 5: AIE_dtrace_settings.tile_based_aie_metric is not honoured'
	never_says err verbosity
	measures bound
	says err 'line 4:'
	never_says err AIE_profile_settings
}

# profile LINE...: measures with these settings, on cores 0_0 to 3_1.
profile() {
	printf '%s\n' '[AIE_profile_settings]' "$@" >my.ini
	echo "{\"programs\": [$(program 0_0:3_1 "$(calls 10000 20)")]}" >workload.json
	exits 0 pc_window --ini my.ini
}

# counted SET=TILE,TILE...: these are the sets, and of tiles 0_0 to 3_1 each has those.
counted() {
	equal "$(jq -r '[.sets // {} | to_entries[] | .key + "=" +
		([.value.tiles[].tile | select(test("^[0-3]_[01]$"))] | unique | join(","))] |
		sort | join(" ")' out)" "$*"
}

CORES=0_0,0_1,1_0,1_1,2_0,2_1,3_0,3_1

test_profile_sets_join_the_verdict() {
	profile 'tile_based_aie_metrics = all:stalls' 'interval_us = 500'
	quiet
	judged memory-bound 0.2 0.001
	counted stalls=$CORES
	json '.samples == 20' '.sets.stalls.tiles[0].figures.lock_stall_share.value | near(0.8; 0.02)'
}

test_profile_items_choose_tiles_and_channels() {
	profile 'tile_based_aie_metrics = {1,0}:{2,1}:stalls; { 3, 1 } : Execution; {0,0}:stalls;' \
		'tile_based_aie_memory_metrics = {2,1}:s2mm_throughputs:1' \
		'tile_based_memory_tile_metrics = {0,1}:{1,1}:input_throughputs:5:2' \
		'tile_based_interface_tile_metrics = 1:2:input_bandwidths:1; 3:packets'
	quiet
	counted execution=3_1 memory.s2mm_throughputs:1=2_1 memtile.input_throughputs:2=0_1,1_1 \
		memtile.input_throughputs:5=0_1,1_1 packets=3_0 shim.input_throughputs:1=1_0,2_0 \
		stalls=0_0,1_0,1_1,2_0,2_1
}

test_the_narrowest_profile_item_wins() {
	profile 'tile_based_aie_metrics = {1,1}:off; {1,0}:{2,1}:stalls; all:events; all:heat_map' \
		'tile_based_interface_tile_metrics = 2:off; read_bandwidth; 1:ddr_bandwidth' \
		'tile_based_aie_memory_metrics = off' 'graph_based_aie_memory_metrics = all:all:conflicts'
	quiet
	never_says err outside
	counted ddr_bandwidth=0_0,1_0,3_0 heat_map=0_0,0_1,3_0,3_1 stalls=1_0,2_0,2_1
}

test_older_and_graph_based_keys_give_way() {
	profile 'graph_based_aie_memory_metrics = all:all:conflicts' \
		'tile_based_aie_memory_metrics = {0,0}:{2,1}:off' '[Debug]' \
		'aie_profile_core_metrics = {1,1}:stalls' 'aie_profile_memory_metrics = dma_locks' \
		'aie_profile_interface_metrics = output_stalls:1' 'aie_profile_interval_us = 2000'
	quiet
	counted conflicts=3_0,3_1 output_stalls:1=0_0,1_0,2_0,3_0 stalls=1_1
	json '.samples == 5'
}

test_options_win_over_the_profile() {
	profile 'tile_based_aie_metrics = {1,1}:stalls' 'interval_us = 500'
	exits 0 pc_window --ini my.ini --tiles 0_0,2_0 --interval 5ms
	counted stalls=0_0,2_0
	json '.samples == 2'
	exits 0 pc_window --ini my.ini --metric compute_io_bound,events
	counted events=$CORES
	json '.samples == 20'
}

test_a_profile_counts_only_in_a_named_file_and_for_run() {
	profile 'tile_based_aie_metrics = all:stalls' 'interval_us = 500'
	mv my.ini xrt.ini
	exits 0 pc_window
	counted
	json '.samples == 1'
	export XRT_INI_PATH=xrt.ini
	exits 0 pc_window
	counted stalls=$CORES
	exits 0 aiectr arm --dry-run --device model:workload.json --start-pc 0x337e --stop-pc 0x33a0
	says err "xrt.ini: aie_profile's sets are not honoured"
	never_says out stalls
}

test_a_profile_leaves_something_to_measure_when_dtrace_is_off() {
	profile 'tile_based_aie_metrics = {0,0}:stalls' '[AIE_dtrace_settings]' 'tile_based_aie_metrics = off'
	counted stalls=0_0
}

# passes_over KEY ITEM TEXT
passes_over() {
	profile "$1_metrics = $2" 'tile_based_aie_memory_metrics = {0,0}:conflicts'
	says err "my.ini: line 2: AIE_profile_settings.$1_metrics: '$2' is not honoured" "$3"
	counted conflicts=0_0
}
run_test passes_over graph_based_aie G1:all:execution 'expected all:all:SET'
run_test passes_over tile_based_aie all:heatmap 'did you mean heat_map?'
run_test passes_over tile_based_aie all:conflicts 'is for the core module'
run_test passes_over tile_based_aie all:compute_io_stalls 'expected it under [AIE_dtrace_settings]'
run_test passes_over tile_based_aie all:./mine.ini 'expected all:SET'
run_test passes_over tile_based_aie 3:stalls '{COLUMN,ROW}:SET'
run_test passes_over tile_based_aie '{2,0}:{1,0}:stalls' 'lowest column and row first'
run_test passes_over tile_based_aie '{4294967296,0}:stalls' 'no array has'
run_test passes_over tile_based_interface_tile '{1,0}:packets' 'COLUMN:COLUMN:SET'
run_test passes_over tile_based_interface_tile 21:25:input_bandwidths:3 'no DMA channel 3'

test_a_bad_interval_is_named() {
	profile 'interval_us = 1.5' 'tile_based_aie_metrics = {3,1}:stalls'
	says err "interval_us: '1.5' is not honoured"
	counted stalls=3_1
	json '.samples == 1'
}

test_profile_tiles_outside_the_array_are_left_out() {
	profile 'tile_based_aie_metrics = {3,1}:{40,5}:stalls; {50,0}:events'
	says err outside
	judged memory-bound 0.2 0.001
	json '[.sets.stalls.tiles[].tile] | first == "3_1" and last == "35_3"'
}

# sample FILE SET...
sample() {
	workload "$(calls 2000 20)"
	exits 0 pc_window --ini "$SHARED/samples/ini/$1"
	shift
	quiet
	judged memory-bound 0.2 0.001
	equal "$(jq -r '.sets // {} | keys | join(" ")' out)" "$*"
}
if [ -d "$SHARED/samples/ini" ]; then
	run_test sample tut_farrow_gmio.ini shim.output_throughputs
	run_test sample tut_perf_validation.ini conflicts heat_map shim.output_throughputs
	run_test sample tut_ssr_examples.ini
else
	echo "ok - AMD's sample files # SKIP there is no $SHARED"
fi

reads() {
	# shellcheck disable=SC2059 # the escapes are the point
	printf "$1" >'mÿ file.ini'
	measures stalls --ini 'mÿ file.ini'
	quiet
}
run_test reads '\357\273\277[AIE_dtrace_settings]\r\ntile_based_aie_metrics=compute_io_stalls\r\n'
run_test reads '[aie_dtrace_settings]\rTile_Based_AIE_Metrics=compute_io_stalls'
run_test reads '[A]\na=1\n  [AIE_dtrace_settings] \n; b=2\n\ttile_based_aie_metrics\t=\tcompute_io_stalls \n'

# bad TEXT...: an error where it is named, and a warning where it is only found.
bad() {
	ends 2 --ini xrt.ini -- touch ran
	says err xrt.ini "$@"
	[ ! -e ran ]
	measures bound
	says err xrt.ini "$@" 'Going on without'
}

refuses() {
	# shellcheck disable=SC2059
	printf "$1" >xrt.ini
	shift
	bad "$@"
}
run_test refuses '[Debug]\naie_profile\n' 'line 2: expected [Section], key = value'
run_test refuses '[Debug]\naie_profile: true\n' 'line 2: expected'
run_test refuses '\n\n[Debug\n' 'line 3: expected'
run_test refuses '[Debug]\nx = {\n  "a": 1\n}\n' 'line 3: expected' 'on one line'
run_test refuses '[Debug]\na=1\na=2\n' 'line 3: Debug.a was set on line 2'
run_test refuses '\377\376[\0D\0' UTF-16

test_limits_and_other_kinds_of_file() {
	seq -f 'key%g = 1' 1001 >xrt.ini
	bad 'limit of 1000 settings'
	truncate -s 100G xrt.ini
	bad 'limit of 1 MiB'
	rm xrt.ini
	mkfifo xrt.ini
	bad 'expected a regular file'
	ends 2 --ini absent.ini
	says err 'absent.ini: No such file'
	ends 2 --ini ''
}

test_each_warning_is_said_once() {
	ini xrt.ini nonsense
	workload "$(calls 100 20)"
	exits 0 on_model --format json
	equal "$(grep -c 'not honoured' err) $(grep -c aie_pc_metadata.json err)" '1 1'
}

test_pcs_that_the_file_leaves_unused_are_named() {
	ini xrt.ini compute_io_stalls
	ends 0
	json 'warns("the PCs are not used")'
}

run_tests
