#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# aiectr import of record_timer_ts.json.
. "$TOP/tests/cli/layers.sh"

test_a_full_ring_gives_the_times_of_its_whole_frames() {
	timer_example
	exits 0 import "$PWD/record_timer_ts.json" --record rec
	for _ in import replay; do
		has name stem,body,head
		has cycles 110,900,220
		has runs 3,3,2
		has duration_ns 220,1800,440
		has begin_cycles 10,130,1040
		has verdict null,null,null
		has compute_share null,null,null
		json '.verdict == null and .warnings == []' \
			'.import | .kind == "timer" and .frames == 5 and .median_frame_cycles == 1000'
		as json
	done
	as text
	says out 'No verdict' '5 frames, of median 1000 cycles' \
		'LAYER CYCLES TIME OF RUN FRAMES body 900 1.8 us 72.0% 3 head 220'
	for format in $FORMATS; do
		as "$format"
		well_formed "$format"
	done
}

test_its_layers_can_be_checked_and_compared() {
	timer_example
	exits 0 import record_timer_ts.json --clock 1000 --record a.rec
	has duration_ns 110,900,220
	exits 0 aiectr check a.rec --require 'layer.head.cycles<221'
	exits 4 aiectr check a.rec --require 'layer.head.cycles<220'
	exits 4 aiectr check a.rec --require 'layer.head.verdict!=memory-bound'
	timer_records 10485760:0 3:10 4:460 11534336:470 >record_timer_ts.json
	exits 0 import record_timer_ts.json --clock 1000 --record b.rec
	exits 0 aiectr diff a.rec b.rec
	says out 'body 900 450 0.5x'
}

test_names_may_come_from_elsewhere() {
	timer_example
	printf 'id,name\n3,middle\n' >names.csv
	exits 0 import record_timer_ts.json --layer-names names.csv
	has name stem,middle,head
	mv dpu_timestamp_info.json other.json
	exits 0 import record_timer_ts.json --layer-names other.json
	has cycles 110,900,220
}

test_without_names_a_layer_lasts_until_the_next_record() {
	timer_records 7:100 8:150 9:450 7:9000 8:9070 9:9570 >record_timer_ts.json
	exits 0 import record_timer_ts.json
	has name layer1,layer2
	has cycles 60,400
	json 'warns("no dpu_timestamp_info.json")' '.import.median_frame_cycles == 460'
	timer_records 8:9070 9:9570 8:150 9:450 7:9000 >record_timer_ts.json
	exits 0 import record_timer_ts.json
	has cycles 70,500
	json 'warns("taken to begin with id 7")'
}

test_a_layer_that_comes_twice_in_a_frame_takes_the_sum() {
	timer_records 10485760:0 1:10 2:30 1:50 2:5000000050 11534336:5000000060 >record_timer_ts.json
	timer_events loop:1:2 >dpu_timestamp_info.json
	exits 0 import record_timer_ts.json --record rec
	as json
	has cycles 5000000020
}

test_a_layer_without_an_end_is_said_to_be_left_out() {
	timer_example
	timer_events stem:1:2 body:3:44 >dpu_timestamp_info.json
	exits 0 import record_timer_ts.json
	has name stem
	json 'warns("1 layer, such as body")'
}

test_bad_records_are_refused() {
	timer_events a:1:2 >dpu_timestamp_info.json
	for case in '1:5 2:9 1:6 2:10|time goes back' '1:5 2:-1|[1].cycle' '10485760:1 1:5 2:9|no whole frame' \
		'3:5 4:9|none of the ids' '1:5 3:9|both its ends'; do
		# shellcheck disable=SC2086 # one word for each record
		timer_records ${case%|*} >record_timer_ts.json
		exits 2 import record_timer_ts.json
		says err record_timer_ts.json "${case#*|}"
	done
	timer_example
	cp record_timer_ts.json second.json
	exits 2 import record_timer_ts.json second.json
	says err 'import it alone'
	exits 2 import record_timer_ts.json --static "$EXAMPLES/layers/build"
	says err 'give only times'
	cp dpu_timestamp_info.json before
	for option in -o --record; do
		exits 2 import record_timer_ts.json $option dpu_timestamp_info.json
		cmp before dpu_timestamp_info.json
	done
}

run_tests
