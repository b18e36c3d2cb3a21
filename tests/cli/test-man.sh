#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The man pages, against the command's help and the library's header.
. "$TOP/tests/lib.sh"

PAGE=$TOP/docs/man/aiectr.1

commands() {
	aiectr --help | awk '/^  [a-z]/ { print $1 }'
}

options_in_help() {
	aiectr "$1" --help | grep -oE '^  (-[a-z], )?--[a-z-]+' | tr -s ', ' '\n' | grep . | sort
}

# section TITLE: its source, with plain hyphens.
section() {
	sed 's/\\-/-/g' "$PAGE" |
		awk -v title="$1" '/^\.S[HS] / { inside = tolower(substr($0, 5)) == title } inside'
}

# The options that head a paragraph of the section, or of a group that it names.
options_in_section() {
	section "$1" | awk 'tag; { tag = /^\.T[PQ]$/ }' | tr ' ' '\n' | grep '^-'
	section "$1" | sed -n 's/^\.IR\{0,1\} "\([a-z]* options\)".*/\1/p' | while read -r group; do
		options_in_section "$group"
	done
}

test_each_command_has_the_options_of_its_help_and_no_others() {
	for command in $(commands); do
		options_in_help "$command" >in-help
		{ options_in_section "aiectr $command" && printf '%s\n' -h --help; } | sort >in-page
		diff in-help in-page || fail "that is for 'aiectr $command'"
	done
	section commands | grep -qe --help
}

test_each_command_is_in_the_synopsis_and_has_a_section() {
	equal "$(section synopsis | sed -n 's/^\\fBaiectr \([a-z]*\)\\fR.*/\1/p')" "$(commands)"
	equal "$(sed -n 's/^\.SS aiectr //p' "$PAGE")" "$(commands)"
}

test_each_variable_that_the_code_names_is_there() {
	section environment >shown
	grep -rhoE '(getenv\(|_VARIABLE )"[A-Z_]+"' "$TOP/userspace" | cut -d'"' -f2 | grep -vx PATH >names
	[ -s names ]
	while read -r name; do
		says shown " $name "
	done <names
}

test_each_function_that_is_named_is_in_the_header() {
	grep -oE '\<aiectr_[a-z_]+' "$TOP/docs/man/libaiectr.3" >names
	while read -r name; do
		grep -q "\<$name(" "$TOP/include/aiectr.h" || fail "there is no $name()"
	done <names
}

# As lintian tries them.
test_the_pages_format_without_a_warning() {
	for page in "$TOP"/docs/man/*; do
		exits 0 env LC_ALL=C.UTF-8 MANROFFSEQ= MANWIDTH=80 man --warnings=w -E UTF-8 -l -Tutf8 -Z "$page"
		equal "$(cat err)" ''
		exits 0 lexgrog "$page"
	done
}

run_tests
