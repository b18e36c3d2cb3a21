#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Figures over intervals, parts of a recording, and power.
. "$TOP/tests/cli/model.sh"

# shim_runs MICROSECONDS PERCENT
shim_runs() {
	echo "{\"repeat\": $1, \"steps\": [{\"cycles\": $((1250 * $2 / 100)), \"ports\": {\"mm2s0\": \"running\"}},
		{\"cycles\": $((1250 - 1250 * $2 / 100))}]}"
}

# Four intervals. Tile 0_0 computes 20, 40, 90 and 50% of them, and tile 1_0 10% of each.
# A shim's channel runs 80, 60, 10 and 50%.
record_phases() {
	cat >workload.json <<-EOF
		{"programs": [
			$(program 0_0 "$(calls 10000 20)" "$(calls 10000 40)" "$(calls 10000 90)" "$(calls 10000 50)"),
			$(program 1_0 "$(calls 1 10)"),
			{"module": "shim", "steps": [$(shim_runs 10000 80), $(shim_runs 10000 60),
				$(shim_runs 10000 10), $(shim_runs 10000 50)]}]}
	EOF
	exits 0 on_model --format json --record run.rec --tiles 0_0:1_0 "$@"
}

# over FIGURE INTERVALS MIN MAX MEAN STDDEV: each to a part in 10,000 of the most.
over() {
	json ".figures[\"$1\"] | .intervals == $2 and ((($4) / 1e4) as \$d | (.min | near($3; \$d)) and
		(.max | near($4; \$d)) and (.mean | near($5; \$d)) and (.stddev | near($6; \$d)))"
}

# The squared distances from 0.5 add up to 0.09 + 0.01 + 0.16 + 0, in both series.
DEVIATION='(0.26 / 3 | sqrt)'

test_the_share_and_the_load_have_statistics() {
	record_phases --start-pc 0x337e --stop-pc 0x33a0
	over compute_share 4 0.2 0.9 0.5 "$DEVIATION"
	over memory_load 4 0.1 0.8 0.5 "$DEVIATION"
	json '.figures.idle_share | .intervals == 0 and .min == null and .stddev == null'
}

test_waiting_stands_in_for_the_load_in_each_interval() {
	workload "$(calls 10000 20)" "$(calls 10000 40)"
	exits 0 stalls
	over memory_load 2 0.6 0.8 0.7 '(0.02 | sqrt)'
}

test_sets_and_events_have_statistics() {
	record_phases --metric speed_of_light --event lock_stall
	# The mean of the two tiles, so half the distances.
	over speed_of_light.lock_stall_share 4 '(0.1 + 0.9) / 2' '(0.8 + 0.9) / 2' 0.7 "$DEVIATION / 2"
	# 8 bytes a cycle are 1e10 a second.
	over speed_of_light.ddr_read_bandwidth 4 1e9 8e9 5e9 "1e10 * $DEVIATION"
	# An interval has 12.5e6 cycles.
	over core.lock_stall 4 12.5e6 '1.7 * 12.5e6' '1.4 * 12.5e6' "12.5e6 * $DEVIATION"
	json '.figures["core.lock_stall"] | .value == 4 * 1.4 * 12.5e6 and .unit == "count"'
}

test_tiles_that_do_not_run_dilute_no_interval() {
	workload "$(calls 10000 20)" "$(calls 10000 40)"
	exits 0 on_model --format json --metric heat_map
	over heat_map.stall_share 2 0.6 0.8 0.7 '(0.02 | sqrt)'
}

test_rotated_events_have_statistics() {
	workload "$(calls 100000 20)" "$(calls 100000 40)"
	exits 0 on_model --format json --metric compute_io_stalls,stalls,execution,events --tiles 0_0 \
		--interval 100ms
	json '.sets.stalls.array.counts.lock_stall.rotated' \
		'.figures["stalls.lock_stall_share"] | (.min | near(0.6; 0.01)) and (.max | near(0.8; 0.01))'
}

test_idle_intervals_and_a_last_sliver_are_left_out() {
	workload "$(calls 20000 40)" "$(gap 20000 disabled)" "$(calls 10000 40)" "$(calls 1000 90)"
	exits 0 stalls
	over compute_share 3 0.4 0.4 0.4 0
}

test_one_interval_has_no_deviation() {
	workload "$(calls 1000 40)"
	exits 0 stalls
	json '.figures.compute_share | .intervals == 1 and .mean == 0.4 and .stddev == null'
}

part() {
	aiectr report run.rec --format json "$@"
}

test_a_part_is_a_run_of_its_own() {
	record_phases --metric compute_io_bound,speed_of_light --start-pc 0x337e --stop-pc 0x33a0
	exits 0 part --from 20ms --to 30ms
	judged compute-bound 0.9 1e-6
	json '.memory_load | near(0.1; 1e-6)' '.samples == 1' \
		'.tiles[0].counters == {compute_cycles: 11250000, total_cycles: 12500000}' \
		'.setup | .from_ns == 2e7 and .to_ns == 3e7' '.timeline[0].begin_ns == 2e7' \
		'.figures["speed_of_light.ddr_read_bandwidth"].value | near(1e9; 1e3)'
	exits 0 part --to 20ms
	judged memory-bound 0.3 1e-6
	over memory_load 2 0.6 0.8 0.7 '(0.02 | sqrt)'
	exits 0 part --from 30ms
	json '.compute_share == 0.5 and .duration_ns == 1e7'
	exits 0 part --from 0 --to 1h
	json '.compute_share == 0.5 and .setup.from_ns == null'
}

test_a_part_has_its_own_cross_check() {
	record_phases --start-pc 0x337e --stop-pc 0x33a0
	exits 0 part --from 20ms --to 30ms
	json '.stall_share | near(0.9; 1e-6)'
}

# The shims are read only at the ends of intervals, and next at 10 ms.
test_a_part_may_begin_between_the_readings_of_the_shims() {
	record_phases --metric compute_io_stalls
	exits 0 part --from 23ms
	# The part begins at the last reading before its time.
	json '.setup.from_ns == 22.8e6' '.compute_share | near((7.2 * 0.9 + 10 * 0.5) / 17.2; 1e-6)' '.memory_load_from != "measured" or
		(.memory_load | near((7 * 0.1 + 10 * 0.5) / 17; 0.1))'
	exits 0 part --from 3.2ms --to 16.8ms
	json '.compute_share | near(0.3; 1e-6)' '.memory_load | near(0.7; 0.05)'
}

# Sets are read every 10 ms. Set against a longer time, their counts would look like waits in the window.
test_a_part_is_widened_to_the_readings_of_its_sets() {
	workload "$(calls 300000 90)"
	exits 0 pc_window --metric compute_io_bound,speed_of_light --tiles 0_0 --record run.rec
	for bounds in 15000:33000 0:25000 1010:1020 211000:238000; do
		from=${bounds%:*} to=${bounds#*:}
		exits 0 part --from "${from}us" --to "${to}us"
		judged compute-bound 0.9 1e-6
		json ".setup | all(${from}e3 - .from_ns, .to_ns - ${to}e3; . >= 0 and . < 1e7)" \
			'.sets.speed_of_light.array.counts.lock_stall.value / .duration_ns | near(1 / 8; 0.002)'
	done
}

test_counts_are_scaled_to_a_recording_that_ends_between_their_readings() {
	workload "$(calls 300000 90)"
	exits 0 pc_window --tiles 0_0 --event lock_stall --record whole.rec
	head -c "$(($(wc -c <whole.rec) / 2))" whole.rec >run.rec
	exits 0 part
	judged compute-bound 0.9 1e-6
	json '.duration_ns == 99.6e6' \
		'.events["core.lock_stall"].array | .value == 99.6e6 / 8 and (.coverage | near(90 / 99.6; 1e-6))'
}

test_tiles_may_be_chosen() {
	record_phases --metric speed_of_light
	exits 0 part --tiles 1_0
	json '[.tiles[].tile] == ["1_0"] and .busiest_tile == "1_0" and .compute_share == 0.1' \
		'[.sets.speed_of_light.tiles[] | .kind + .tile] == ["shim1_0", "core1_0"]'
	over speed_of_light.lock_stall_share 4 0.9 0.9 0.9 0
}

test_a_part_that_is_not_there_is_refused() {
	record_phases --metric compute_io_stalls
	exits 2 part --from 40ms
	says err 'run.rec: --from 40 ms is past its end, at 40 ms'
	exits 2 part --from 20ms --to 10ms
	record_phases --metric compute_io_stalls --minimal
	exits 2 part --tiles 2_0
	says err 'none of 2_0 was measured' '0_0:1_0'
	exits 2 part --tiles 99_0
	exits 2 part --from 5
}

test_a_part_has_no_static_load_until_its_runs_are_given() {
	cp -r "$EXAMPLES/gemm/." .
	# A run takes 112.64 us, so 20 ms hold 177.6.
	exits 0 stalls --static build --duration 40ms --runs 355 --record run.rec
	exits 0 part --to 20ms
	json '.memory_load_from == "wait_share" and .runs == null and warns("give it with --runs")'
	exits 0 part --to 20ms --runs 178
	json '.memory_load_from == "static" and (.memory_load | near(178 * 131072 / 25e6; 1e-6))'
}

test_power_is_read_and_recorded() {
	mkdir hwmon3
	echo 12500000 >hwmon3/power1_input
	echo ina226 >hwmon3/name
	record_phases --metric compute_io_stalls --power hwmon3/power1_input
	json '.setup.power_sensor == "ina226 power1"' 'warns("nothing to do with the model")'
	exits 0 part
	over power 4 12.5 12.5 12.5 0
	json '.figures.energy | .unit == "joules" and (.value | near(0.5; 1e-9))'
	exits 0 part --from 30ms
	json '.figures.energy.value | near(0.125; 1e-9)'
	exits 0 aiectr report run.rec
	says out '12.5 W on average; 0.5 J of energy'
}

all_ones_are_no_reading() {
	workload "$(calls 10 30)"
	echo "$1" >power1_input
	exits 0 stalls --power power1_input --duration 2s --record run.rec
	json '.figures.power.value == null and .figures.energy.value == null'
	exits 0 aiectr report run.rec
	says out 'the sensor gave no reading'
}

run_test all_ones_are_no_reading 4294967295
run_test all_ones_are_no_reading 4294967295000

test_a_count_of_energy_that_stands_still_gives_no_power() {
	workload "$(calls 10 30)"
	echo 123456 >energy1_input
	exits 0 stalls --power energy1_input --duration 20s
	json '.figures.power.value == null and .figures.energy.value == null'
}

test_a_bad_sensor_stops_the_run_before_it_starts() {
	workload "$(calls 10 30)"
	echo 850 >in1_input
	exits 2 stalls --power in1_input -- touch started
	says err '--power: in1_input is no sensor of power'
	echo hot >power1_input
	exits 2 stalls --power power1_input -- touch started
	says err "power1_input: found 'hot'"
	[ ! -e started ]
}

run_tests
