#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --board ve2-ram --copy SHARED/reference/register-writes.tsv
# The shipped module leaves in RAM what AMD's library would write, and touches no other word.
. ./board.sh

# set_word OFFSET VALUE
set_word() {
	devmem $((0x80000000 + $1)) 32 "$2"
}

# All else keeps the pattern, so that even a stray write of zero shows.
set_reset_values() {
	for column in 0 7; do
		set_word $(((column << 25) + 0x7ff20)) 1
		for offset in 0x37500 0x37504 0x37508 0x38018 0x38020 0x38024 0x38028 0x3802c 0x34200; do
			set_word $(((column << 25) + (3 << 20) + offset)) 0
		done
	done
}

# Plays AMD's writes onto the words listed in the file before.
expected_words() {
	cp before expected
	awk -F '\t' '$1 == "aie2ps" && $7 ~ /write/ && $12 == "compute_io_bound" && $13 == "ok" {
		print $8, $9, $10 }' /root/register-writes.tsv | while read -r address mask value; do
		offset=$(printf 0x%08x $((address - 0x20000000000)))
		old=$(sed -n "s/^$offset //p" expected)
		sed -i "/^$offset /d" expected
		printf '%s 0x%08x\n' "$offset" $((${old:-0x5a5a5a5a} & ~mask | value)) >>expected
	done
	sort expected
}

test_arming_writes_the_recipe_and_nothing_else() {
	aperture fill
	set_reset_values
	aperture dump >before
	load
	arm --tiles 0_0,7_0
	aperture dump >after
	expected_words | diff - after
	says after '0x00337504 0x15151110' '0x0e337504 0x15151110'

	aiectr disarm
	aperture dump | grep -v ' 0x00000000$' >left
	equal "$(xargs <left)" '0x0007ff20 0x00000001 0x0e07ff20 0x00000001'
}

run_tests
