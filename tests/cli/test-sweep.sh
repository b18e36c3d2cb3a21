#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr sweep
. "$TOP/tests/cli/compare.sh"

# design NAME COMPUTE WAIT: writes wNAME.json, with 10000 such calls.
design() {
	workload "$(kernel 10000 "$2" "$3")"
	mv workload.json "w$1.json"
}

# Shares of 0.25, 0.9 and 0.5. The last is the fastest.
designs() {
	design 16 500 1500
	design 32 900 100
	design 64 400 400
}

sweep() {
	aiectr sweep --start-pc 0x337e --stop-pc 0x33a0 --device 'model:w{tile}.json' "$@"
}

# order TILE...
order() {
	equal "$(jq -r '.combinations[].parameters.tile' out | xargs)" "$*"
}

test_it_ranks_by_share_until_the_runs_are_known() {
	designs
	exits 0 sweep --param tile=16,32,64 --format json
	order 32 64 16
	json '.modelled and .figure == "compute_share" and (.lead | near(0.4; 1e-3))' \
		'.combinations[0] | .rank == 1 and .repeats == 3 and (.mean | near(0.9; 1e-3)) and
			.deviation == 0 and .verdicts == {"compute-bound": 3}'
	says err '[1/9] tile=16, repeat 1 of 3' '[9/9] tile=64, repeat 3 of 3'

	# 10000 calls of 800 cycles in 10 runs.
	exits 0 sweep --param tile=16,32,64 --runs 10 --repeat 1
	says out 'First: tile=64' 'from a model, not from silicon' 'By time_per_run, lowest first' \
		'1 tile=64 640 us - 1 memory-bound' 'leads by 160 us. The noise is unknown'
}

test_the_figure_and_its_order_can_be_chosen() {
	designs
	set -- --param tile=16,32,64 --repeat 1 --format json
	exits 0 sweep "$@" --order lowest
	order 16 64 32
	exits 0 sweep "$@" --rank working_cycles
	order 64 32 16
	exits 0 sweep "$@" --rank duration_ns --order highest
	order 16 32 64
	json '.unit == "ns" and .combinations[0].mean == 16000000'
	exits 0 sweep "$@" --metric stalls --tiles 0_0 --rank stalls.lock_stall_share
	order 32 64 16
}

test_a_lead_is_held_against_the_noise() {
	# Means of 0.6, 0.5 and 0.2, each with a deviation of 0.1.
	for tile in a:500 b:400 c:100; do
		for repeat in 1 2 3; do
			compute=$((${tile#*:} + 100 * (repeat - 1)))
			design "${tile%:*}$repeat" $compute $((1000 - compute))
		done
	done
	set -- --device 'model:w{tile}{repeat}.json'
	exits 0 sweep "$@" --param tile=b,a --format json
	json '(.lead | near(0.1; 1e-3)) and (.noise | near(0.2; 1e-3)) and .within_noise' \
		'.combinations[0] | (.deviation | near(0.1; 1e-3)) and (.min | near(0.5; 1e-3)) and
			(.max | near(0.7; 1e-3)) and .verdicts == {"memory-bound": 2, "balanced": 1}'
	exits 0 sweep "$@" --param tile=b,a
	says out 'tile=a, but with no clear lead' 'within the noise of 20.00 points'
	exits 0 sweep "$@" --param tile=b,c --format json
	json '.within_noise == false'
}

# shellcheck disable=SC2016 # no shell is to read these
test_values_reach_the_command_as_they_are() {
	designs
	exits 0 sweep --param tile=16,32 --param 'x=$(id) ;,{tile}' --repeat 1 --format json -- \
		printf '<%s>\n' '{tile}{x}' '{} {y} {{tile}} {tile'
	equal "$(grep '^<' err | sed -n '1p;2p;3p;7p')" '<16$(id) ;>
<{} {y} {16} {tile>
<16{tile}>
<32{tile}>'
	json '.combinations | length == 4'
}

test_options_that_are_parsed_take_parameters_too() {
	designs
	exits 0 sweep --param tile=16 --param t=2ms,4ms --interval '{t}' --rank samples --format json
	json '[.combinations[].mean] == [8, 4]'
	exits 2 sweep --param tile=16 --param t=2ms,soon --interval '{t}' -- touch ran
	says err "'soon' is no time"
	[ ! -e ran ]
}

test_each_measurement_has_its_own_recording() {
	designs
	exits 2 sweep --param tile=16,32 --record 'r{tile}.rec'
	says err 'r16.rec would be written more than once' '{repeat}'
	exits 2 sweep --param tile=16,32 --repeat 1 --record 'r{tile}.rec' -o r32.rec
	[ ! -e r16.rec ]
	exits 0 sweep --param tile=16,32 --repeat 2 --record 'r{tile}-{repeat}.rec'
	equal "$(echo ./*.rec)" './r16-1.rec ./r16-2.rec ./r32-1.rec ./r32-2.rec'
	exits 0 aiectr check r32-2.rec --require 'compute_share==0.9'
}

test_what_fails_is_never_ranked() {
	designs
	workload "$(gap 5000)"
	mv workload.json wdead.json
	# The best would be 32, whose second repeat fails.
	exits 7 sweep --param tile=32,16 --format json -- sh -c '[ {tile}-{repeat} != 32-2 ] || exit 7'
	order 16 32
	json '.combinations[1] | .rank == null and .mean == null and (.failure | contains("status 7"))'
	never_says err '[5/6]'

	exits 3 sweep --param tile=dead,absent,16 --order lowest
	says out 'First: tile=16' 'tile=dead: no-data' 'tile=absent: wabsent.json: No such file'
	exits 127 sweep --param tile=16 -- ./no-such-app
	says out 'No combination could be ranked' 'cannot run ./no-such-app'
	exits 3 sweep --param tile=16 --rank time_per_run
	says out 'give --runs'
}

test_csv_has_a_row_for_each_combination() {
	designs
	# 10000 calls of 800 and of 2000 cycles, in 10 runs.
	exits 2 sweep --param tile=16,absent,64 --param 'x==1;"' --runs 10 --repeat 1 --format csv -- echo '{x}'
	equal "$(head -n 3 out | tr '\r' '$')" \
		'rank,param_tile,param_x,figure,unit,min,max,mean,stddev,repeats,verdict,failure,modelled$
1,64,"'"'"'=1;""",time_per_run,seconds,0.00064,0.00064,0.00064,,1,memory-bound,,true$
2,16,"'"'"'=1;""",time_per_run,seconds,0.0016,0.0016,0.0016,,1,memory-bound,,true$'
	grep -q '^,absent,.*,seconds,,,,,0,,wabsent.json: No such file' out
}

test_an_old_output_stays_if_no_command_started() {
	designs
	echo old >ranking
	exits 127 sweep --param tile=16,32 -o ranking -- ./no-such-app
	says err 'cannot run ./no-such-app' 'ranking is left as it was'
	exits 2 sweep --param tile=absent,gone -o ranking
	equal "$(cat ranking)" old
	exits 1 sweep --param tile=16 -o ranking -- false
	says ranking 'No combination could be ranked'
}

test_an_interrupt_leaves_the_ranking_so_far() {
	designs
	# shellcheck disable=SC2016 # the command's parent is aiectr
	exits 130 sweep --param tile=16,32,64 --format json -- sh -c '[ {tile} != 32 ] || kill -INT $PPID'
	json '.interrupted and [.combinations[] | .rank, .repeats, .failure] ==
		[1, 1, null, null, 0, null, null, 0, null]'
}

# refused TEXT OPTION...: before anything runs.
refused() {
	text=$1
	shift
	exits 2 sweep "$@" -- touch ran '{a}{b}{c}'
	says err "$text"
	[ ! -e ran ]
}

test_mistakes_are_refused_before_anything_runs() {
	designs
	refused 'nothing to sweep'
	refused 'is no parameter' --param tile
	refused 'is no parameter' --param =1
	refused 'empty value' --param tile=16,,32
	refused 'empty value' --param tile=
	refused 'tile is given twice' --param tile=16 --param tile=32
	refused 'tile=16 is given twice' --param tile=16,16
	refused 'choose another name' --param repeat=1
	set -- --param tile=16,32
	refused 'tiel is not used' "$@" --param tiel=1
	refused 'limit of 1000 combinations' "$@" --param "a=$(seq -s, 30)" --param "b=$(seq -s, 30)"
	refused 'limit of 10000 measurements' "$@" --repeat 9223372036854775808
	refused 'did you mean compute_share?' "$@" --rank compute_shore
	refused 'add that to --metric' "$@" --rank heat_map.utilisation
	refused 'add it with --event' "$@" --rank core.lock_stall
	refused 'needs a verdict' "$@" --metric stalls
	refused 'has no order' "$@" --rank verdict
	refused 'expected text, json, markdown or csv' "$@" --format html
}

test_a_dry_run_starts_nothing() {
	designs
	exits 0 sweep --param tile=16,32 --dry-run --format json -- touch ran
	json '.writes | length > 0'
	says err 'tile=32'
	[ ! -e ran ]
}

run_tests
