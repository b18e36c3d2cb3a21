#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A report in each format. The pictures are in test-html.sh.
. "$TOP/tests/cli/outputs.sh"

# series NAME: its value in the file out.
series() {
	grep -F "aiectr_$1" out | sed -n '/^aiectr/s/.* //p'
}

test_text_has_the_set_up_and_the_statistics() {
	record_phases
	as text
	says out 'Set-up Taken by aiectr ' 'Recording rec' 'at 1250 MHz (assumed)' \
		'FIGURE MIN MAX MEAN STD DEV compute_share 20.0% 90.0% 55.0% 38.3%' \
		'memory_load 10.0% 80.0% 45.0% 38.3%'
	as text --from 10ms --to 40ms --tiles 0_0
	head -n 4 out >top
	says top 'from a model' 'Part: from 10 ms to 40 ms, on tiles 0_0'
	says out '10 ms 20 ms 90.0% compute-bound 20 ms 40 ms 20.0% memory-bound'
}

# An interval of 10 ms has 10000 calls, each with 1000 cycles of lock stall.
test_a_sum_is_given_for_one_interval() {
	workload "$(calls 30000 20)"
	exits 0 pc_window --event core.lock_stall --tiles 0_0 --interval 500us --record rec
	as text
	says out 'core.lock_stall * 10000000 10000000 10000000 0' '* in one interval' \
		'For sets and events, an interval is 10 ms'
}

test_the_text_of_a_live_run_leaves_out_what_is_steady() {
	workload "$(calls 100000 20)"
	exits 0 pc_window --format text --detail
	never_says out Set-up
	never_says out Statistics
	[ "$(wc -l <out)" -le 38 ]
	record_phases
	exits 0 pc_window --format text --detail
	says out 'compute_share 20.0% 90.0% 55.0% 38.3%'
}

test_power_is_in_each_format() {
	echo 2500000 >power1_input
	record_phases --power ./power1_input
	as text
	says out 'Power sensor' 'power 2.5 W 2.5 W 2.5 W 0 W'
	as prometheus
	check_prometheus
	near "$(series 'figure_joules{figure="energy"')" '2.5 * 0.08' 1e-6
	as trace
	json '[.traceEvents[] | select(.name == "power").args] | unique == [{watts: 2.5}]'
}

test_markdown_has_tables_and_a_checklist() {
	record_phases
	as markdown
	cmark-gfm -e table -e tasklist out | sed 's/ align="right"//' >page
	says page '<p><strong>Board:</strong> model' '<h2>Set-up</h2>' '<input type="checkbox"' \
		'<td>compute_share</td> <td>20.0%</td> <td>90.0%</td> <td>55.0%</td> <td>38.3%</td> <td>6</td>'
}

test_csv_has_the_run_its_tiles_and_its_intervals() {
	record_phases --event core.lock_stall --tiles 0_0
	as csv
	csv_rows >rows
	jq 'map(map_values(if test("^[0-9]+([.][0-9]+)?$") then tonumber else . end)) | group_by(.scope) |
		map({(.[0].scope): (group_by(.figure) | map({(.[0].figure): .}) | add)}) | add' rows >out
	json '.run.compute_share[0] | .unit == "share" and .intervals == 6 and .end_s == 0.08 and
			(.min | near(0.2; 1e-3)) and (.max | near(0.9; 1e-3)) and
			(.mean | near(0.55; 1e-3)) and (.stddev | near(0.3834; 1e-3))' \
		'.run.time_per_run[0].value == "" and .setup.clock[0].value == 1250000000' \
		'.core["core.lock_stall"][0] | .tile == "0_0" and .value == 30000 * 125 + 30000 * 1000' \
		'.span.verdict | map([.begin_s, .text]) ==
			[[0, "compute-bound"], [0.02, "memory-bound"], [0.05, "idle"], [0.07, "compute-bound"]]' \
		'.interval.compute_share | map(.value | numbers |= (. * 100 | round)) ==
			[90, 90, 20, 20, 20, "", "", 90]' \
		'all(.[][][]; .modelled == "true")'
}

test_a_trace_is_in_microseconds() {
	record_phases
	as trace --from 10ms
	json '[.traceEvents[] | select(.cat == "verdict") | [.ph, .name, .ts, .dur]] == [
			["X", "compute-bound", 10000, 10000], ["X", "memory-bound", 20000, 30000],
			["X", "idle", 50000, 20000], ["X", "compute-bound", 70000, 10000]]' \
		'[.traceEvents[] | select(.name == "compute_share") | [.ph, .ts, (.args.share * 100 | round)]] ==
			[["C", 10000, 90], ["C", 20000, 20], ["C", 30000, 20], ["C", 40000, 20], ["C", 70000, 90]]' \
		'[.traceEvents[] | select(.name == "compute_share is unknown") | [.ts, .args.flag]] ==
			[[50000, 1], [70000, 0]]' \
		'keys == ["metadata", "traceEvents"]'
}

test_a_trace_keeps_the_regions_threads_apart_from_the_arrays() {
	record_regions work
	as trace
	json '[.traceEvents[] | select(.name == ("load", "work")) | [.ts, .dur]] | sort ==
			[[1000, 2000], [3000, 3000]]' \
		'[.traceEvents[] | [.tid, .pid]] | unique | length == (map(.[0]) | unique | length)' \
		'all(.traceEvents[]; .ph != "C" or (.name | startswith("region.") | not))'
}

test_prometheus_has_base_units_and_nothing_unknown() {
	record_phases --event core.lock_stall --tiles 0_0
	as prometheus
	check_prometheus
	equal "$(series 'duration_seconds{modelled="true"}')" 0.08
	near "$(series 'compute_share{')" 0.55 0.005
	near "$(series 'statistic_share{figure="compute_share",statistic="stddev"')" 0.3834 0.001
	equal "$(series 'tile_events{figure="core.lock_stall",kind="core",tile="0_0"')" 33750000
	equal "$(series 'verdict{' | sort | xargs)" '0 0 0 0 1'
	never_says out time_per_run
}

test_a_set_may_have_the_name_of_another_figure() {
	printf '[set]\nsummary = s\n[events]\na = core.active\n[figure.mem_effcy]\nformula = a / a\nunit = ratio\nmeaning = m\n' >estimate.ini
	cp "$EXAMPLES/memory-bound/"* .
	exits 0 on_model --metric compute_io_bound,./estimate.ini --format prometheus
	check_prometheus
	near "$(series 'figure_ratio{figure="estimate.mem_effcy"')" 12.27 0.01
}

test_a_file_for_prometheus_is_replaced_as_a_whole() {
	record_phases
	mkdir collected
	echo old >collected/job.prom
	chmod 640 collected/job.prom
	ln -s collected/job.prom link
	exec 3<collected/job.prom
	as prometheus -o link
	equal "$(cat <&3)" old
	equal "$(stat -c %a collected/job.prom) $(ls -A collected)" '640 job.prom'
	says collected/job.prom aiectr_compute_share

	cp link before
	(trap '' XFSZ && ulimit -f 1 && exits 1 aiectr report rec --format prometheus -o link)
	says err 'File too large'
	cmp link before
	equal "$(ls -A collected)" job.prom
}

test_other_commands_refuse_the_formats_of_reports() {
	workload "$(calls 1000 20)"
	exits 2 aiectr estimate "$EXAMPLES/memory-bound/aie_kernel.json" --format html -o new
	says err "'html' is not for this command; expected text or json"
	exits 2 stalls --dry-run --format csv -o new
	says err 'csv is a format for reports'
	[ ! -e new ]
}

# any_report FORMAT: whatever it has or lacks, it is well formed and says that it is modelled.
any_report() {
	workload "$(gap 20000 disabled)"
	exits 3 pc_window --format "$1"
	well_formed "$1"
	says out no-data model
	workload "$(calls 20000 20)"
	exits 0 on_model --metric stalls --tiles 0_0 --format "$1"
	well_formed "$1"
	says out stalls model
	never_says out -bound
	"$BUILT/tests/mark-regions" no-device record rec attach begin 1 alone '' end 1 detach rec.json
	as "$1"
	well_formed "$1"
	says out alone
	never_says out no-data
	! grep -Eiw 'nan|inf|\(null\)' out || fail 'an unknown shows through'
}

a_full_disk_is_an_error() {
	workload "$(calls 1000 20)"
	exits 1 pc_window --format "$1" -o /dev/full
	says err 'No space left on device'
}

cut_short_is_said() {
	record_phases
	head -c -4 rec >part
	aiectr report part --format "$1" >out || [ $? = 3 ]
	case $1 in
	text | markdown) head -n 10 out | grep -q 'Cut short' ;;
	html) xpath 'string(//section[1])' | grep -q 'Cut short' ;;
	json) json 'warns("cut short")' ;;
	*) grep -Eq 'unfinished[":=, ]*true' out ;;
	esac
}

# shellcheck disable=SC2016 # it is meant not to expand
HOSTILE='=cmd|<script>x</script>`a`*b*[c](d)"q",'\''&amp;\ http://e.f'
BROKEN=$(printf '\033[31m\n# \377\357\277\277z')

# As a tensor, a set's summary, a file, the command, and a region.
record_hostile() {
	file=$(echo "$HOSTILE" | tr / :)$BROKEN
	jq -n --arg name "$HOSTILE" '($name + "\n\u001b") as $a | {name: $a,
		tensors: [{name: $a, role: "input", bytes: 1000}],
		transfers: [{tensor: $a, direction: "read", repeat: 100000}]}' >aie_kernel.json
	printf '[set]\nsummary = %s\n[events]\na = core.active\n' "$HOSTILE" >mine.ini
	workload "$(calls 20000 20)"
	mv workload.json "$file"
	exits 0 aiectr run --device "model:$file" --metric compute_io_stalls,./mine.ini --tiles 0_0 \
		--minimal --runs 1 --duration 20ms --record "$file.rec" -- true "$HOSTILE" "$BROKEN"
	mv "$file.rec" "$file"
	record_regions "$HOSTILE$BROKEN"
}

# read_back FORMAT: what a reader of the file out gets as text, into the file plain.
read_back() {
	well_formed "$1"
	case $1 in
	text) cat out ;;
	json | trace) jq -r '.. | strings' out ;;
	csv)
		jq -e 'all(.[][]; test("^ *([=+@]|-[^0-9])") | not)' rows >/dev/null
		jq -r '.[][]' rows
		;;
	markdown)
		cmark-gfm --unsafe -e table -e autolink -e strikethrough out >page
		! grep -E '<(script|code|em|a|del)[ >]' page || fail 'a name became markup'
		echo "<x>$(cat page)</x>" | sed 's/\xef\xbf\xbf//g' | xmllint --xpath 'string(/)' -
		;;
	html)
		equal "$(xpath 'count(//script)')" 0 >&2
		xpath 'string(/)'
		;;
	prometheus) sed 's/\\\(.\)/\1/g' out ;;
	esac >plain
}

names_stay_text() {
	record_hostile
	exits 0 aiectr report "./$file" --detail --format "$1"
	read_back "$1"
	says plain "$(echo "$HOSTILE" | tr / :)?[31m?# ?"
	case $1 in
	text | markdown | html) says plain "mine: $HOSTILE" "aie_kernel.json: $HOSTILE??" "byte of $HOSTILE??" ;;
	esac
	as "$1"
	read_back "$1"
	# These two have a region's id, which is plain.
	[ "$1" = csv ] || [ "$1" = prometheus ] || says plain "$HOSTILE"
}

test_csv_disarms_formulas() {
	record_phases
	for name in '=1+1' '+1' '-1' '@SUM(A1)' ' =1'; do
		cp rec "./$name"
		exits 0 aiectr report --format csv -- "$name"
		equal "$(csv_rows | jq -r '.[] | select(.figure == "recording").text')" "'$name"
	done
}

run_tests
for format in $FORMATS; do
	for check in any_report a_full_disk_is_an_error cut_short_is_said names_stay_text; do
		run_test "$check" "$format"
	done
done
