# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the shell tests, on the host and in the guest. A test is a function that passes if no
# command in it fails. Each runs in a folder of its own, and prints one line of TAP.

is_sanitized() {
	grep -q __asan_init "$BUILT/aiectr"
}

# run_test FUNCTION [ARGUMENT...]
run_test() {
	test_folder=$(mktemp -d)
	(
		set -e
		cd "$test_folder"
		"$@"
	) >"$test_folder.log" 2>&1
	# shellcheck disable=SC2181 # in a condition, the subshell would ignore set -e
	if [ $? = 0 ]; then
		printf 'ok - %s\n' "$*"
	else
		printf 'not ok - %s\n' "$*"
		head -n 100 "$test_folder.log" "$test_folder/out" "$test_folder/err" 2>/dev/null |
			sed 's/^/#   /'
	fi
	rm -rf "$test_folder" "$test_folder.log"
}

# Runs each function of this script whose name begins with test_, in order.
run_tests() {
	# shellcheck disable=SC2013 # a name is one word
	for test_name in $(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$0"); do
		run_test "$test_name"
	done
}

fail() {
	echo "$*"
	return 1
}

# exits STATUS COMMAND...: runs it, with its output in the files out and err.
exits() {
	expected_status=$1
	shift
	actual_status=0
	"$@" >out 2>err || actual_status=$?
	[ "$actual_status" = "$expected_status" ] ||
		fail "exit status $actual_status, not $expected_status: $*"
}

equal() {
	[ "$1" = "$2" ] || fail "'$1' is not '$2'"
}

# near VALUE EXPECTED TOLERANCE
near() {
	awk "BEGIN { d = ($1) - ($2); exit !(d <= $3 && -d <= $3) }" ||
		fail "$1 is not within $3 of $2"
}

# says FILE TEXT...: the file holds each text, wherever its lines are broken.
says() {
	said=$(tr -s '\n ' '  ' <"$1")
	shift
	for text; do
		case $said in
		*"$text"*) ;;
		*) fail "it does not say: $text" ;;
		esac
	done
}

never_says() {
	! says "$@" >/dev/null || fail "it says: $2"
}

# Debian's jq 1.6 takes thirty times as long to start as gojq, which was most of a test's time.
quick_jq=$(command -v gojq || echo jq)

# json CONDITION...: each holds for the one JSON object in the file out.
json() {
	for condition; do
		equal "$("$quick_jq" "def near(x; d): type == \"number\" and . - x <= d and x - . <= d;
			def warns(text): any(.warnings[]; contains(text)); $condition" out)" true ||
			fail "it does not hold: $condition"
	done
}

# judged VERDICT SHARE TOLERANCE
judged() {
	json ".verdict == \"$1\" and (.compute_share | near($2; $3))"
}
