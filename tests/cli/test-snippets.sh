#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Runs each fence of C or Python in the manual. tests/cli/snippet.h and tests/python/snippet.py have
# the names that a snippet may use without defining them.
. "$TOP/tests/cli/python.sh"

# prepare PAGE LINE: puts the fence that begins there into the file snippet, beside a design.
prepare() {
	sed "1,$2d" "$TOP/$1" | sed '/^ *```/,$d' >snippet
	mkdir docs
	cp -r "$TOP/docs/examples" docs
	cp -r docs/examples/gemm/. .
	aiectr run --device model:workload.json --design build --record app.rec >/dev/null
}

# A snippet need not free what it makes. Without a device it may fail, but not crash.
the_c_runs() {
	prepare "$@"
	if grep -q '\<main(' snippet; then
		cp snippet snippet.c
	else
		printf 'int main(void)\n{\nset_up();\n{\n%s\n}\n}\n' "$(cat snippet)" >snippet.c
	fi
	cc -Wall -Werror -Wno-unused ${ASAN:+-fsanitize=address,undefined} -I"$TOP/include" \
		-include "$TOP/tests/cli/snippet.h" snippet.c -L"$BUILT" -laiectr -lm -o program
	export ASAN_OPTIONS="${ASAN_OPTIONS-}:detect_leaks=0"
	# A pipe that stays open and empty, as a terminal on which nothing is typed.
	mkfifo input
	exits 0 env DEVICE=model:workload.json timeout 60 ./program <>input
	: | DEVICE=model:absent.json timeout 60 ./program >out 2>err || equal $? 1
}

the_python_runs() {
	prepare "$@"
	exits 0 python "$TOP/tests/python/snippet.py" snippet
}

(cd "$TOP" && grep -niE '^ *```(c|py|python3?) *$' README.md docs/*.md) |
	while IFS=: read -r page line fence; do
		case $fence in
		*[cC]*) run_test the_c_runs "$page" "$line" ;;
		*) run_test the_python_runs "$page" "$line" ;;
		esac </dev/null
	done
