#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The pictures of a report in HTML, read off against their own axes; and its size.
. "$TOP/tests/cli/designs.sh"
. "$TOP/tests/cli/functions.sh"
. "$TOP/tests/cli/outputs.sh"

# stretches CLASS: FROM-TO:VALUE for each level part of that path of the timeline, in ms and percent.
stretches() {
	of timeline "path[$1]/@d" | sed 's/[MHV]/\n& /g' | awk "
		function ms(p) { return sprintf(\"%.0f\", $x) }
		function percent(p) { return sprintf(\"%.0f\", $y) }
		/M/ { at = \$2; level = \$3 }
		/V/ { level = \$2 }
		/H/ { print ms(at) \"-\" ms(\$2) (\"$2\" ? \":\" percent(level) : \"\"); at = \$2 }" | xargs
}

test_the_timeline_is_true_to_its_axes() {
	record_phases --tiles 0_0
	as html --from 10ms
	x=$(scale timeline time x '10 ms' 10 '80 ms' 80)
	y=$(scale timeline value y 0% 0 100% 100)
	equal "$(stretches '@class="line share"' levels)" '10-20:90 20-30:20 30-40:20 40-50:20 70-80:90'
	equal "$(stretches '@class="line load"' levels)" '10-20:10 20-30:80 30-40:80 40-50:80 70-80:10'
	equal "$(stretches 'title="compute-bound"')" '10-20 70-80'
	equal "$(stretches 'title="memory-bound"')" '20-50'
	equal "$(stretches 'title="idle"')" '50-70'
	equal "$(of timeline 'text[.="idle"]/@y')" "$(of timeline 'path[title="idle"]/@d' | sed 's/.* //; s/H.*//')"
}

test_regions_have_lanes() {
	record_regions größere_Matrix_Nr_7
	as html
	x=$(scale timeline time x '0 ms' 0 '10 ms' 10) y=0
	equal "$(stretches 'title="load"') $(stretches 'title="größere_Matrix_Nr_7"')" '1-3 3-6'
	says out '>größere…ix_Nr_7</text>' '>load</text>'
}

# on_axis SCALE PATH VALUE: that coordinate of the roofline stands for VALUE, within 1%.
on_axis() {
	near "$(awk "BEGIN { p = $(of roofline "$2"); print 10 ^ $1 / ($3) }")" 1 0.01
}

# 8 Gop and 400 MB in 50 ms are 160 Gop/s at 20 op/B. A channel moves 8 B a cycle, or 10 GB/s, and a
# core does 512 MACs of int8 in one, or 1280 Gop/s. So the ridge is at 128 op/B.
test_the_roofline_is_true_to_its_axes() {
	workload "$(calls 50000 20)"
	echo '{"tensors": [{"name": "A", "role": "input", "bytes": 400000000, "dtype": "int8"}],
		"transfers": [{"tensor": "A", "direction": "read", "column": 0, "channel": 0}],
		"operations": [{"name": "product", "kind": "mac", "count": 4000000000}]}' >aie_kernel.json
	exits 0 pc_window --format html
	x=$(scale roofline intensity x 10 1 100 2)
	y=$(scale roofline rate y '100 Gop/s' 11 '1 Top/s' 12)
	on_axis "$x" circle/@cx 20
	on_axis "$y" circle/@cy 160e9
	on_axis "$y" 'line[@class="gap"]/@y2' 200e9
	for corner in 'line[@class="line load"]/@Z2' 'line[@class="line share"]/@Z1'; do
		on_axis "$x" "$(echo "$corner" | tr Z x)" 128
		on_axis "$y" "$(echo "$corner" | tr Z y)" 1280e9
	done
	on_axis "$y" 'line[@class="line share"]/@y2' 1280e9
	on_axis "$x" 'line[@class="line load"]/@x1' 1
	on_axis "$y" 'line[@class="line load"]/@y1' 10e9
	says out '80% of the ceiling'
}

# cell COLUMN ROW: the mark where those two labels of the first map meet, and its tile's title.
cell() {
	x=$(of map "text[@class='column mid' and .='$1']/@x")
	y=$(of map "text[@class='lane end' and .='$2']/@y")
	echo "$(of map "text[@x=$x and @y=$y]")" \
		"$(of map "rect[@x < $x and @x + @width > $x and @y < $y and @y + @height > $y]")"
}

test_the_map_tells_its_tiles_apart_without_colour() {
	echo "{\"programs\": [$(program 0_0 "$(calls 20000 90)"), $(program 2_1 "$(calls 20000 20)")]}" \
		>workload.json
	exits 0 pc_window --format html --tiles 0_0:2_1 --metric compute_io_bound,stalls
	equal "$(cell 0 'core 0')" '90 core 0_0: 90.0%'
	equal "$(cell 2 'core 1')" '20 core 2_1: 20.0%'
	equal "$(cell 0 'core 1')" '× 0_1: not used'
	equal "$(xpath '(//figure[@class="map"])[1]//text[@class="column mid"]/text()' | xargs)" '0 2'
	never_says out '>core 2<'
	equal "$(xpath 'string(//figure[contains(figcaption, "lock_stall")]//title[starts-with(., "2_1")])')" \
		'2_1: 80.0%'
}

# words PATH: the text within those elements, on one line.
words() {
	xpath "$1//text()" | tr '\n' ' ' | sed 's/  */ /g; s/^ //; s/ $//'
}

limiter() {
	words '//div[contains(@class, "limiter")]'
}

# Four read channels at 80% and a write channel at 10% move 3.3 of the 17 channels that DDR can feed.
record_columns() {
	design "$(cores 4_0:7_0 scalar="$1")" "$(shims 4_0:6_0 mm2s0=8000)" \
		"$(shims 7_0 mm2s0=8000 s2mm1=1000)" \
		"$(shims 5_1 s2mm2=4000 mm2s3="$2" | sed 's/"shim"/"memtile"/')"
	exits 0 on_model --metric compute_io_stalls --duration 160ms --runs 10 --record rec
}

test_the_path_and_the_map_have_each_kind_of_tile() {
	record_columns 3000 2000
	as html
	equal "$(words '//figure[@class="path"]/div')" "DDR peak 170 GB/s used 19% \
read 0 column 4 (+3) 80% write 1 column 7 10% Shims 5 channels S2MM 2 of 5_1 40% \
Memory tiles 2 channels MM2S 3 of 5_1 20% Cores busiest of 4 4_0 30%"
	equal "$(limiter)" 'read 0 column 4 (+3) 80%'
	equal "$(words '//figure[@class="map"]//text[@class="column mid"]')" '4 5 6 7'
	equal "$(cell 7 shim)" '80 read channel 0 of column 7: 80.0%'
	equal "$(cell 5 'memory 1')" '40 S2MM channel 2 of memory tile 5_1: 40.0%'
	equal "$(cell 5 'memory 0')" '× 5_0: not used'
	equal "$(of map 'rect[contains(@class, "limiter")]')" 'read channel 0 of column 4: 80.0%'
}

the_limiter_is_marked() {
	record_columns "$1" "$2"
	as html
	equal "$(limiter)" "$3"
	equal "$(xpath 'count(//rect[contains(@class, "limiter")])')" 1
}
run_test the_limiter_is_marked 9900 2000 'Cores busiest of 4 4_0 99%'
run_test the_limiter_is_marked 3000 9800 'MM2S 3 of 5_1 98%'

test_links_that_were_not_measured_are_not_zero() {
	record_phases --tiles 0_0 --minimal
	as html
	equal "$(words '//figure[@class="path"]/div')" "DDR unknown not measured ? Shims unknown \
not measured ? Memory tiles unknown not measured ? Core 0_0 55%"
	equal "$(cell 0 shim)" ' '
}

test_a_trace_knows_links_but_no_shims() {
	exits 0 aiectr report "$TOP/tests/recordings/v1-trace.rec" --format html
	equal "$(of path 'div[strong="Shims"]/small')" unknown
	equal "$(of path 'div[contains(@class, "limiter")]/span')" 'port slot 2 of tile 0_0 '
}

test_the_page_opens_with_the_text_reports_answer() {
	record_columns 3000 2000
	exits 0 aiectr report rec
	sed -n '/^Time/,/^More with/p' out | sed '$d; s/[#.]\{16\}//' | tr -s ' \n' ' ' >answer
	says answer 'Busiest' 'If you' 'Do this'
	as html
	equal "$(words '//section[1]/dl') " "$(cat answer)"
	equal "$(words '//p[contains(@class, "verdict")]/b')" memory-bound
	equal "$(xpath 'count(//details[not(@open)]/summary[h2="Evidence"])')" 1
}

# The squares of 0.6 and 0.8 add up to 1, so half the traffic leaves sqrt(0.6^2 + 0.4^2) of 16 ms.
test_a_prediction_is_a_time() {
	record_columns 6000 2000
	as html
	row='div[span="halve the traffic "]'
	near "$(of predictions "$row/b" | sed 's/ ms//')" 11.54 0.1
	near "$(of predictions "$row//@style" | tr -dc 0-9.)" 72.1 0.5
}

test_functions_have_their_lines_or_else_their_loops() {
	mkdir build
	core_source 'core_0_0' | "$BUILT/tests/make-core" elf >build/core_0_0.elf
	jq '.programs[0].tiles = "0_0"' "$TOP/tests/vm/functions.json" >workload.json
	exits 0 on_model --design build --duration 2s --format html
	says out '>kernel.cc:13 <' '>loop at 0x210 <'
	near "$(of functions 'div[span="kernel.cc:12 "]/b' | tr -d %)" 30 3
	near "$(of functions 'div[span="dsp::gemm on 0_0"]//i[1]/@style' | tr -dc 0-9.)" 30 3
	near "$(of functions 'div[span="dsp::gemm on 0_0"]//i[2]/@style' | tr -dc 0-9.)" 20 3
}

test_a_diff_draws_both_runs() {
	record_columns 3000 2000
	mv rec '<i>&.rec'
	record_columns 9900 2000
	exits 0 aiectr diff '<i>&.rec' rec --format html
	well_formed html
	equal "$(words '//p[contains(@class, "verdict")]/b')" 'A: memory-bound B: compute-bound'
	equal "$(limiter)" 'read 0 column 4 (+3) 80% Cores busiest of 4 4_0 99%'
	equal "$(words '//figure[@class="times"]/div')" 'A 16 ms B 16 ms'
	xpath 'string(/)' >plain
	says plain 'A: <i>&.rec' 'not from silicon' '+69.0 points'
}

test_the_page_needs_nothing_else() {
	record_phases --tiles 0_0
	as html
	equal "$(xpath 'count(//script | //link | //@src | //@href[not(starts-with(., "#"))])')" 0
	! grep -E 'url\(|@import|https?:' out || fail 'it refers to something'
	says out 'prefers-color-scheme:dark' '@media print'
}

test_the_timeline_does_not_grow_with_the_run() {
	workload "$(calls 1000 90)" "$(calls 1000 20)"
	exits 0 pc_window --minimal --interval 1ms --duration 4090ms --format html
	xmllint --noout out
	says out "and $((4090 - 12)) more"
	[ "$(wc -c <out)" -lt 100000 ]
}

# All 304 tiles, 14 sets of 12 figures, hundreds of changes of verdict, and 20000 tensors.
test_the_largest_report_stays_under_5_mb() {
	echo "{\"board\": \"vek280\", \"programs\": [$(program all "$(calls 30 90)" "$(calls 30 20)")]}" \
		>workload.json
	jq -n '{tensors: [range(20000) | {name: ("<" * 200 + tostring), role: "input", bytes: 1}]} |
		.transfers = [{tensor: .tensors[0].name, direction: "read"}]' >aie_kernel.json
	for n in $(seq 14); do
		printf '[set]\nsummary = s\n[events]\na = core.lock_stall\n' >"set$n.ini"
		seq 12 | sed 's/.*/[figure.f&]\nformula = & * a\nunit = count\nmeaning = m/' >>"set$n.ini"
	done
	exits 0 on_model --metric "compute_io_stalls$(seq -f ',./set%g.ini' 14 | tr -d '\n')" --tiles all \
		--minimal --interval 20us --duration 20ms --format html
	xmllint --noout out
	[ "$(wc -c <out)" -lt 5000000 ]
	says out 'more rows are left out' 'All further pictures are left out' 'set14: s' \
		'The other pictures of this section are left out'
	never_says out 'The rest of this section'
	equal "$(xpath 'count((//figure[@class="map"])[1]//rect[title])')" 304
}

run_tests
