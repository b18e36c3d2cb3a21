#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The manual's commands that need no board, its links, and the names that it uses.
. "$TOP/tests/cli/python.sh"
. "$TOP/tests/manual/follow.sh"

PLACES=$TOP/tests/manual/places.txt
STEPS=$(cd "$TOP" && awk -f tests/manual/steps.awk "$PLACES" README.md docs/*.md docs/man/*)

pages() {
	(cd "$TOP" && printf '%s\n' README.md docs/*.md)
}

between_commands() { :; }
between_blocks() { :; }

# A program can link a sanitized library only if it is sanitized itself.
cc() {
	if nm -D "$BUILT/libaiectr.so" | grep -q __asan; then
		set -- -fsanitize=address,undefined "$@"
	fi
	command cc "$@"
}

# The page starts in a copy of the tree, as 'make' leaves it.
the_commands_work() {
	mkdir build
	cp -r "$TOP/docs" .
	ln -s "$TOP/Makefile" "$TOP/dts" "$TOP/include" "$TOP/kernel" "$TOP/tests" "$TOP/userspace" .
	ln -s "$BUILT/aiectr" "$BUILT"/libaiectr* build/
	unset BUILD MAKEFLAGS
	follow "$1" host
}

test_each_command_has_a_row_in_the_list() {
	equal "$(echo "$STEPS" | awk '$2 == "run" && $3 == "unplaced"')" ''
}

test_each_row_of_the_list_decides_for_a_command() {
	echo "$STEPS" | awk '$2 == "run" { print $4 }' >used
	equal "$(awk 'NR == FNR { used[$1]; next } /^[a-z]/ && !(FNR in used)' used "$PLACES")" ''
}

test_each_row_has_a_place_or_a_reason() {
	equal "$(grep -vE '^(#|$|(host|stock|mmio) [|] |nowhere( [|] .+){3})' "$PLACES")" ''
}

html() {
	cmark-gfm -e table "$1"
}

# As GitHub makes them of the headings.
anchors() {
	html "$1" | sed -n 's/^<h[1-6]>//p' | sed 's/<[^>]*>//g; s/&[a-z]*;//g' |
		tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

test_no_link_is_dead() {
	for page in $(pages); do
		html "$TOP/$page" | grep -oE ' (href|src)="[^":]*"' | cut -d'"' -f2 | sed "s|^|$page |"
	done | sort -u >links
	while read -r page link; do
		file=${link%%#*}
		file=$TOP/$(dirname "$page")/${file:-${page##*/}}
		[ -e "$file" ] || echo "$page: $link"
		[ "$link" = "${link#*#}" ] || anchors "$file" | grep -qxe "${link#*#}" || echo "$page: $link"
	done <links >dead
	equal "$(cat dead)" ''
	for page in $(pages | grep ^docs/); do
		grep -qx "README.md $page" links || fail "the README does not link to $page"
	done
}

test_the_pages_that_the_man_pages_and_the_code_name_exist() {
	{
		sed 's/\\-/-/g' "$TOP"/docs/man/* | grep -oE '[a-z-]+\.md'
		grep -rhoE 'docs/([a-z-]+\.md|ABI/[a-z_-]+)' "$TOP/kernel" "$TOP/userspace" "$TOP/include" | cut -d/ -f2-
	} | sort -u >names
	while read -r name; do
		[ -e "$TOP/docs/$name" ] || fail "there is no docs/$name"
	done <names
}

# quoted PATTERN: the text between backticks, on any page, that is all of that form.
quoted() {
	(cd "$TOP" && cat README.md docs/*.md) | grep -oE "\`$1\`" | tr -d '`' | sort -u
}

test_the_paths_and_functions_that_the_pages_name_exist() {
	for path in $(quoted '(docs|dts|include|kernel|tests|userspace)/[A-Za-z0-9_/.-]*'); do
		[ -e "$TOP/$path" ] || fail "there is no $path"
	done
	(cd "$TOP" && find include kernel userspace -name '*.h' -exec cat {} +) | grep -oiE 'aiectr_[a-z_]+' >declared
	equal "$(quoted '((enum|struct) )?aiectr_[a-z_]+(\(\))?' | grep -oE 'aiectr_[a-z_]+' | grep -vxFf declared)" ''
}

test_the_commands_within_sentences_have_those_options() {
	quoted 'aiectr [a-z]+[^`]*' >commands
	while read -r _ command words; do
		exits 0 aiectr "$command" --help
		for option in $(echo " $words" | sed 's/ -- .*//' | grep -oE ' --[a-z-]+'); do
			says out " $option " || fail "'aiectr $command' has no $option"
		done
	done <commands
}

for page in $(pages_for host); do
	run_test the_commands_work "$page"
done
run_tests
