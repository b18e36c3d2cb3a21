#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The names and files of metric sets, as 'aiectr list' shows them; and the list of events.
. "$TOP/tests/lib.sh"

unset AIECTR_METRIC_PATH
export XDG_CONFIG_HOME=/nonexistent

shows() {
	exits 0 aiectr list --format json "$@"
}

# own FILE SUMMARY [LINE OF set...]
own() {
	file=$1 summary=$2
	shift 2
	mkdir -p "$(dirname "$file")"
	printf '%s\n' '[set]' "summary = $summary" "$@" '[events]' 'locks = lock_stall' \
		'[figure.waiting]' 'formula = locks / cycles' 'unit = share' 'meaning = Waits' >"$file"
}

test_every_file_is_shipped() {
	shows metrics
	equal "$(jq -r '.sets[].name + ".ini"' out | sort)" "$(cd "$TOP/userspace/metrics" && printf '%s\n' * | sort)"
	json '.schema == 1 and .generation == "aie2ps" and .warnings == []' \
		'all(.sets[]; .file == null and .figures != [])' \
		'[.sets[] | select(.available | not).name] == ["conflict_stats3", "conflict_stats4"]' \
		'all(.sets[] | select(any(.figures[]; .formula | contains("port_bytes")));
			any(.caveats[]; contains("aie2p")))'
	shows metrics --generation AIE2
	json '.generation == "aie2" and all(.sets[]; .available)'
}

test_the_text_fits_a_terminal() {
	exits 0 aiectr list metrics
	says out 'speed_of_light Stalls by kind' 'conflict_stats3 (only on aie2)' 'input_stalls[:N]'
	equal "$(awk 'length > 80' out)" ''
}

test_a_set_is_explained() {
	exits 0 aiectr list metrics input_bandwidths:1
	says out 'shim.input_throughputs:1: ' 'Generations aie2, aie2p, aie2ps' 'from 0 to 1' \
		'stalled shim.group_dma_activity:mask=0xa00000' 'running shim.port_running:port=mm2s1' \
		'throughput (bytes_per_s)' '= port_bytes * running / seconds' 'programmable logic'
	exits 0 aiectr list metrics compute_io_bound
	says out 'from core.pc_0 to core.pc_1' pc_window
	exits 0 aiectr list metrics conflict_stats4
	says out 'aie2; not aie2ps'
}

finds() {
	shows metrics "$1"
	json "[.sets[].name] == [\"$2\"]"
}
run_test finds Heat_Map heat_map
run_test finds core.stalls:0 stalls
run_test finds write_bandwidths write_throughputs
run_test finds read_bandwidth ddr_bandwidth
run_test finds shim.mm2s_throughputs shim.input_throughputs
run_test finds memtile.s2mm_throughputs:5 memtile.input_throughputs
run_test finds mm2s_channels output_channels

refuses() {
	text=$1
	shift
	exits 2 aiectr list "$@"
	says err "$text"
	[ ! -s out ]
}
run_test refuses 'one of memtile.input_throughputs, shim.input_throughputs' metrics input_throughputs
run_test refuses 'core.s2mm_throughputs, memory.s2mm_throughputs, memtile.s2mm' metrics s2mm_throughputs
run_test refuses 'did you mean heat_map?' metrics heatmap
run_test refuses "unknown metric 'shim.stalls'" metrics shim.stalls
run_test refuses 'input_stalls has no DMA channel 2; expected 0 to 1' metrics input_stalls:2
run_test refuses 'no DMA channel 6; expected 0 to 5' metrics input_channels:6
run_test refuses 'no DMA channel' metrics input_channels:4294967296
run_test refuses 'stalls takes no channel' metrics stalls:1
run_test refuses "a channel's number" metrics input_stalls:-1
run_test refuses 'absent.ini: No such file' metrics absent.ini
run_test refuses "unknown generation 'aie3'; expected one of aie2, aie2p, aie2ps" events --generation aie3
run_test refuses "aie2 has no event with 'uc_core'" events uc_core --generation aie2
run_test refuses "cannot list 'b' as well" events a b
run_test refuses 'expected devices, metrics, events or figures' sets
run_test refuses '--generation is for' --generation aie2
run_test refuses '--pci-tree is for' events --pci-tree .

test_events_are_listed_by_module_or_by_name() {
	shows events
	json '.events | length == 127 + 122 + 161 + 235'
	shows events memory
	json '.events | length == 122 and all(.module == "memory")'
	shows events Shim.port_running_1 --generation aie2p
	json '.events | map([.number, .takes]) == [[82, "port"]]'
	shows events group_stall
	json '.events | map([.takes, .mask_bits]) == [["mask", 511]]'
	exits 0 aiectr list events stall
	says out '26 lock_stall the core waits for a lock' ':port=PORT, one of mm2s0 to mm2s5' \
		':channel=N' '3 lock' 'probably never fire'
	never_says out instr_vector
}

test_own_sets_are_found_folder_by_folder() {
	own home/.config/aiectr/metrics/mine.ini 'from home'
	own config/aiectr/metrics/mine.ini 'from config'
	own second/mine.ini 'from second'
	own first/Mine.INI 'from first' 'aliases = other, more'
	unset XDG_CONFIG_HOME
	for step in "HOME=$PWD/home" "XDG_CONFIG_HOME=$PWD/config" AIECTR_METRIC_PATH=second \
		AIECTR_METRIC_PATH=:first:second; do
		export "${step?}"
		shows metrics mine
		jq -r '.sets[0].summary' out >>found
	done
	says found 'from home from config from second from first'
	finds more mine
	finds core.mine mine
	shows metrics
	json '[.sets[] | select(.file).file] == ["first/Mine.INI"]' \
		'warns("second/mine.ini: hidden by first/Mine.INI")'
}

test_a_path_needs_no_folder() {
	own 'a:b/My Set.ini' 'by path'
	finds 'a:b/My Set.ini' my_set
	own plain 'no suffix'
	finds ./plain plain
}

test_a_shipped_name_cannot_be_taken() {
	export AIECTR_METRIC_PATH=sets
	own sets/stalls.ini impostor
	own sets/input_bandwidths.ini impostor
	own sets/mine.ini impostor 'aliases = heat_map'
	for name in stalls input_bandwidths heat_map; do
		shows metrics $name
		json '.sets[0].file == null'
	done
	shows metrics
	json 'all(.sets[]; .file == null)' '.warnings | length == 3'
	refuses 'sets/stalls.ini: the name stalls is taken by the shipped set stalls' metrics sets/stalls.ini
	refuses 'sets/mine.ini: the name heat_map is taken' metrics mine
}

test_a_broken_file_troubles_only_those_who_ask_for_it() {
	export AIECTR_METRIC_PATH=sets:later:absent
	own sets/good.ini good 'aliases = fine'
	own sets/bad.ini bad 'colour = red'
	own later/bad.ini 'it must not stand in'
	mkfifo sets/pipe.ini
	for name in good fine stalls input_bandwidths; do
		shows metrics $name
		[ ! -s err ]
	done
	refuses 'sets/bad.ini: line 3: set.colour: unknown key' metrics bad
	exits 0 aiectr list metrics
	says out 'Your own SET SUMMARY good good N is'
	says err 'sets/bad.ini: line 3' 'sets/pipe.ini: is a pipe' 'absent: No such file'
}

test_a_users_text_stays_text() {
	own mine.ini "$(printf 'a\033[2J\377 "%%s\\ ; # \303\251')"
	shows metrics mine.ini
	json '.sets[0].summary == "a?[2J? \"%s\\ ; # é"'
	exits 0 aiectr list metrics mine.ini
	says out 'mine: a?[2J? "%s\ ; # é'
}

test_generations_and_channels_follow_from_the_events() {
	printf '%s\n' '[figure.f]' 'formula = b + c' 'unit = count' 'meaning = m' '[events]' \
		'a = memtile.dma_s2mm_finished_bd:channel={channel}' 'b = sparsity_overflow' \
		'c = memory.dma_s2mm_{channel}_finished_bd' '[set]' 'summary = s' 'version = 1' >mine.ini
	shows metrics mine.ini:1
	json '.sets[0] | .generations == ["aie2p", "aie2ps"] and .channels == 2 and .module == null' \
		'.sets[0] | .events[0].event == "memtile.dma_s2mm_finished_bd:channel=1"' \
		'.sets[0].figures[0].kind == "core"'
}

# broken SED TEXT: a good file, changed so, is refused with TEXT.
broken() {
	own mine.ini good 'version = 1'
	sed -i "$1" mine.ini
	refuses "mine.ini: $2" metrics mine.ini
}
run_test broken 's/version = 1/version = 2/;s/lock_stall/new/' 'line 3: set.version: this aiectr reads version 1'
run_test broken /summary/d 'it has no summary'
run_test broken 's/good//' 'line 2: set.summary: expected a value'
run_test broken '/^locks/d' 'it has no events'
run_test broken 's/events/event/' 'line 5: event.locks: expected it under [set], [events]'
run_test broken 's/^version.*/method = stalls/' 'line 3: set.method: only a shipped set has a method'
run_test broken 's/^version.*/verdict = stalls/' "line 3: set.verdict: 'stalls' gives no verdict"
run_test broken 's/^version.*/generations = aie2, aie1/' "line 3: set.generations: unknown generation 'aie1'"
run_test broken 's/^version.*/generations = aie2/;s/lock_stall/sparsity_overflow/' \
	'line 3: set.generations: event core.sparsity_overflow does not exist on aie2'
run_test broken 's/lock_stall/sparsity_overflow\nb = decompression_underflow/' 'no generation has all'
run_test broken 's/^version.*/aliases = a.b/' "line 3: set.aliases: 'a.b' cannot be a name"
run_test broken 's/lock_stall/lock_stal/' "line 5: events.locks: event 'lock_stal': core has no event"
run_test broken 's/lock_stall/pc_0 .. pc_1/' 'line 5: events.locks: only a shipped set counts from'
run_test broken 's/^locks/Locks/' "line 5: events.Locks: 'Locks' cannot be a name"
run_test broken 's/^locks/a2345678901234567890123456789012/' 'line 5: events.a234'
run_test broken 's/^locks/cycles/' "line 5: events.cycles: formulas know 'cycles' already"
run_test broken '/^locks/p' 'line 6: events.locks was set on line 5'
run_test broken 's/locks \/ /lock \/ /' "line 7: figure.waiting.formula: unknown name 'lock'; did you mean locks?"
run_test broken 's/locks \/ //' 'line 7: figure.waiting.formula: it uses no label'
run_test broken 's/lock_stall/&\nb = shim.true/;s/cycles/b/' 'line 8: figure.waiting.formula: it mixes core and shim'
run_test broken 's/share/%/' "line 8: figure.waiting.unit: unknown unit '%'; expected one of share, "
run_test broken /^unit/d 'line 7: the figure waiting has no unit'
run_test broken 's/^unit/units/' 'line 8: figure.waiting.units: unknown key'
run_test broken 's/.waiting//' 'line 7: figure.formula: the figure has no name'

test_a_file_has_limits() {
	own mine.ini "$(seq 400 | tr '\n' ' ')"
	refuses 'line 2: set.summary: longer than the limit of 1000 bytes' metrics mine.ini
	own mine.ini good
	{ echo '[events]' && seq -f 'e%g = true' 31; } >>mine.ini
	finds mine.ini mine
	echo 'more = true' >>mine.ini
	refuses 'more than the limit of 32 events' metrics mine.ini
}

run_tests
