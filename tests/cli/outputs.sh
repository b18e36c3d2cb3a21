# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of the output formats: a run with known figures, and readers of each format.

. "$TOP/tests/cli/model.sh"

# shellcheck disable=SC2034 # for the tests
FORMATS='text json csv markdown html trace prometheus'

# Intervals of 10 ms with compute shares of 0.9, 0.9, 0.2, 0.2, 0.2, none, none and 0.9. Their mean is
# 0.55, and each is 0.35 from it, so their standard deviation is 0.35 * sqrt(6 / 5) = 0.3834.
record_phases() {
	workload "$(calls 20000 90)" "$(calls 30000 20)" "$(gap 20000 disabled)" "$(calls 10000 90)"
	exits 0 pc_window --record rec "$@"
}

# as FORMAT [OPTION...]: the report of rec, in the file out.
as() {
	exits 0 aiectr report rec --detail --format "$@"
}

# A recording in which the regions load, of 2 ms, and NAME, of 3 ms, follow 1 ms of nothing.
record_regions() {
	workload "$(calls 1000 90)"
	"$BUILT/tests/mark-regions" device model:workload.json metric compute_io_bound 0_0 record rec \
		attach sleep 1000000 begin 1 load '' sleep 2000000 end 1 \
		begin 2 "$1" '' sleep 3000000 end 2 sleep 4000000 detach rec.json
}

xpath() {
	xmllint --xpath "$1" out
}

# of FIGURE PATH: the value there.
of() {
	xpath "string(//figure[@class='$1']//$2)"
}

# scale FIGURE AXIS x|y LABEL VALUE LABEL VALUE: an awk expression that takes a coordinate, p, to a value.
scale() {
	from=$(of "$1" "text[starts-with(@class, '$2') and .='$4']/@$3")
	to=$(of "$1" "text[starts-with(@class, '$2') and .='$6']/@$3")
	echo "($5 + ($7 - $5) * (p - $from) / ($to - $from))"
}

# The rows of the CSV in out, as an array of objects. It fails at anything that RFC 4180 forbids.
csv_rows() {
	jq -Rs 'def field: "\"(?:[^\"]|\"\")*\"|[^\",\r\n]*";
		def fields: [scan("(?:\(field)),")] as $all |
			if ($all | add) != . then error("bad quotes: \(.)") else $all end |
			map(.[:-1] | if startswith("\"") then .[1:-1] | gsub("\"\""; "\"") else . end);
		if endswith("\r\n") then .[:-2] else error("no CRLF") end |
		split("\r\n") | map(. + "," | fields) | .[0] as $keys | .[1:] |
		map(if length != ($keys | length) then error("ragged: \(.)") else . end |
			[$keys, .] | transpose | map({(.[0]): .[1]}) | add)' out
}

# Each line is well formed; each metric is declared once, before its series; no series is repeated.
check_prometheus() {
	label='[a-z_]+="([^"\\]|\\["\\n])*"'
	! grep -Ev "^# (HELP|TYPE) aiectr_[a-z_]+ .|^aiectr_[a-z_]+\{$label(,$label)*\} [-0-9.e+]+$" out ||
		fail 'a line is malformed'
	awk '/^# TYPE/ { bad += declared[metric = $3]++; next }
		/^#/ { next }
		{ sub(/ [^ ]*$/, ""); bad += seen[$0]++ || index($0, metric "{") != 1 }
		END { exit bad || !NR }' out || fail 'a series is repeated or misplaced'
	if command -v promtool >/dev/null; then
		promtool check metrics <out
	fi
}

# well_formed FORMAT: the file out is.
well_formed() {
	iconv -f UTF-8 -t UTF-8 out >/dev/null
	[ "$(tr -d '\n\r\040-\176\200-\377' <out | wc -c)" = 0 ] || fail 'it has control characters'
	case $1 in
	json | trace) jq -e 'type == "object"' out >/dev/null ;;
	csv) csv_rows >rows ;;
	html) xmllint --noout out ;;
	prometheus) check_prometheus ;;
	esac
}
