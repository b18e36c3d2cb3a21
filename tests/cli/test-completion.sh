#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Completion in bash.
. "$TOP/tests/lib.sh"

# offered LINE: what a tab after it offers, and then the options that it gives to readline.
offered() {
	COMP_LINE=$1 bash -c '
		. "$TOP/userspace/cli/aiectr.bash"
		compopt() { asked+=("<$2>"); }
		COMP_POINT=${#COMP_LINE}
		$(complete -p aiectr | cut -d" " -f3) aiectr "${COMP_LINE##*[ :=]}"
		echo "${COMPREPLY[@]}" "${asked[@]}"' 2>&1
}

offers() {
	equal "$(offered "$1")" "$2"
}

test_commands() {
	offers 'aiectr d' 'disarm diff dtrace doctor'
	offers 'aiectr --v' --version
	offers 'aiectr walk --' ''
}

test_options_are_those_of_the_command() {
	offers 'aiectr disarm -' '--device --help'
	offers 'aiectr run --force --st' '--start-pc --stop-pc --static'
	offers 'aiectr pcs --o' --output
}

test_choices() {
	offers 'aiectr run --format ' 'text json csv markdown html trace prometheus folded'
	offers 'aiectr diff --format ' 'text json markdown html'
	offers 'aiectr list --format=j' json
	offers 'aiectr list --generation aie2p' 'aie2p aie2ps'
	offers 'aiectr sweep --order ' 'highest lowest'
	offers 'aiectr list ' 'devices metrics events figures'
}

test_a_number_or_a_time_has_none() {
	for option in --runs --pid --duration --tiles --dtype --power; do
		offers "aiectr run $option " ''
	done
	offers 'aiectr disarm ' ''
}

test_sets_and_events_go_on_after_a_comma() {
	offers 'aiectr run --metric compute_io_' 'compute_io_bound compute_io_stalls <default>'
	offers 'aiectr run --metric=heat_map,pack' 'heat_map,packets <default>'
	offers 'aiectr list metrics speed' speed_of_light
	offers 'aiectr arm --event shim.port_running_0:port=mm2s0,core.lock_s' mm2s0,core.lock_stall
}

test_all_sets_and_events_are_offered() {
	equal "$(offered 'aiectr list metrics ' | wc -w)" "$(find "$TOP/userspace/metrics" -name '*.ini' | wc -l)"
	equal "$(offered 'aiectr list events ' | wc -w)" "$(aiectr list events --format json | jq '.events | length')"
}

test_a_users_set_is_offered() {
	cp "$TOP/userspace/metrics/stalls.ini" mine.ini
	AIECTR_METRIC_PATH=. offers 'aiectr list metrics mi' mine
}

test_files() {
	for line in 'run -o ' 'run --output=' 'run --static my\ d' 'check --baseline ' 'report ' \
		'run --device model:w' 'run -- ./a' 'run -- ./app --format '; do
		offers "aiectr $line" '<default>'
	done
	offers 'aiectr run --device mo' 'model: <nospace>'
	offered 'aiectr run -- aiec' | grep -qw aiectr
}

run_tests
