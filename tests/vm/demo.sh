#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The three steps, as 'make demo' shows them.
set -e

show() {
	printf '\n# %s\n' "$*"
	"$@" 2>&1
}

printf '\n# aie-app --runs 1000 --depth 2 &\n'
aie-app --runs 1000 --depth 2 &
show insmod aiectr.ko
show aiectr run --metric compute_io_bound
show cd /sys/class/aiectr/aiectr0/core/0_0
show cat counter2_label counter2 counter3_label counter3
