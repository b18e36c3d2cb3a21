#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Every shipped set on every generation: every-event.txt must give known-figures.jq.
. "$TOP/tests/cli/model.sh"

unset AIECTR_METRIC_PATH
export XDG_CONFIG_HOME=/nonexistent
PERIODS=25000

# every_event BOARD: cuts the period into steps wherever an event begins or ends.
# The PC window holds cycles 0 to 749.
every_event() {
	jq -Rn --arg board "$1" --argjson periods $PERIODS '
		def pc: {"0": "0x337e", "749": "0x33a0"}[tostring] // if . < 749 then "0x400" else "0x3360" end;
		def step($from; $to): map(select(.from <= $from and $from < .to).what | split("=")) |
			{cycles: ($to - $from), pc: ($from | pc), events: map(select(length == 1)[0]),
			 ports: (map(select(length == 2) | {(.[0]): .[1]}) | add // {})};
		def steps: ([0, 1, 749, 750, 1000, .[].from, .[].to] | unique) as $cuts |
			[range(1; $cuts | length) as $n | step($cuts[$n - 1]; $cuts[$n])];
		[inputs | select(test("^[a-z]")) | [splits(" +")] | .[1:3] |= map(tonumber) |
			{kind: .[0], from: .[1], to: (.[1] + .[2]), what: .[3]}] |
		{board: $board, programs: group_by(.kind) |
			map({"module": .[0].kind, repeat: $periods, steps: steps})}' \
		<"$TOP/tests/cli/every-event.txt" >workload.json
}

# known WIDTH CLOCK DDR
known() {
	jq -n --argjson width "$1" --argjson clock "$2" --argjson ddr "$3" --argjson periods $PERIODS \
		-f "$TOP/tests/cli/known-figures.jq" >known.json
}

# Reads reports, each for one set, and prints what is wrong in them. What was counted all the time
# is exact; what took turns is allowed 3%.
faults() {
	jq -rs --slurpfile known known.json '.[].sets | to_entries[] | .key as $set |
		$known[0][$set] as $wanted | (.value.tiles | map(select(.tile == "0_0").figures) | add) |
		if keys != ($wanted | keys) then "\($set) has the figures \(keys)" else
			to_entries[] | $wanted[.key] as $value |
			select(((.value.value // infinite) / $value - 1 | fabs) >
				if .value.coverage == 1 then 0.0002 else 0.03 end) |
			"\($set): \(.key) is \(.value), not \($value)" end' "$@"
}

test_every_shipped_set_has_a_case() {
	known 1 1 1
	exits 0 aiectr list metrics --format json
	equal "$(jq -r '.sets[] | select(.method == null) | .name, (select(.channels).name + ":N")' out | sort)" \
		"$(jq -r 'keys[] | sub(":.*"; ":N")' known.json | sort)"
	json '[.sets[] | select(.method).name] == ["compute_io_bound", "compute_io_stalls"]'
}

# every_set BOARD WIDTH CLOCK DDR
every_set() {
	every_event "$1"
	known "$2" "$3" "$4"
	for set in $(jq -r 'keys[]' known.json); do
		case $1:$set in
		ve2:conflict_stats[34] | npu4:conflict_stats[34])
			exits 2 on_model --metric "$set"
			says err "$set cannot be measured on" 'only on aie2'
			continue
			;;
		esac
		exits 0 on_model --format json --tiles 0_0 --metric "$set"
		cat out >>alone
		exits 0 pc_window --tiles 0_0 --metric "compute_io_bound,$set"
		cat out >>beside
		echo "$set" >>asked
	done
	for file in alone beside; do
		equal "$(jq -r '.sets | keys[]' $file)" "$(cat asked)"
		equal "$(faults $file)" ''
	done
	equal "$(jq -c '.tiles[0].counters | [.compute_cycles, .total_cycles]' beside | sort -u)" \
		"[$((750 * PERIODS)),$((1000 * PERIODS))]"
	exits 0 stalls
	json ".tiles[0].counters | [.wait_cycles, .total_cycles] == [200 * $PERIODS, 800 * $PERIODS]"
}
run_test every_set npu4 8 1.25e9 50e9
# The larger arrays are slow under the sanitizers, and other tests measure sets on them.
is_sanitized || run_test every_set ve2 8 1.25e9 170e9
is_sanitized || run_test every_set vek280 4 1.25e9 90e9

test_speed_of_light_is_exact_on_aie2ps_and_gives_a_verdict() {
	every_event ve2
	exits 0 on_model --format json --tiles 0_0 --metric speed_of_light
	json 'all(.sets.speed_of_light.array.figures[]; .coverage == 1)' '.method == "stalls"' \
		'.tiles[0].counters | .wait_cycles / .total_cycles == 200 / 800'
}

test_the_set_that_the_manual_shows_can_be_measured() {
	every_event ve2
	mkdir sets
	awk '/^```/ { inside = $0 == "```ini"; next } inside' "$TOP/docs/metrics.md" >sets/mine.ini
	echo broken >sets/other.ini
	exits 0 on_model --format json --metric sets/mine.ini:1
	json '.sets["mine:1"].array.figures.read_rate.value | near(8 * 0.3 * 1.25e9; 1e6)'
	export AIECTR_METRIC_PATH=sets
	exits 0 on_model --format json --metric mine
	json '.sets.mine.array.figures.lock_share.value | near(120 / 800; 0.0001)' '.method == "stalls"'
	never_says err other.ini
	exits 2 on_model --metric other -- touch ran
	says err 'sets/other.ini: line 1'
	[ ! -e ran ]
}

test_the_manual_names_every_shipped_set() {
	for file in "$TOP"/userspace/metrics/*.ini; do
		grep -qE "\`$(basename "$file" .ini)(:N)?\`" "$TOP/docs/metrics.md" || fail "$file"
	done
}

run_tests
