#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'aiectr report' on recordings of up to 100 MB and 1 GB, beside md5sum. Each figure is the best of three.
set -e
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
# shellcheck source=tests/cli/model.sh
. "$TOP/tests/cli/model.sh"

best() {
	for _ in 1 2 3; do
		"$BUILT/tests/cost-of" output "$@" 2>/dev/null
	done | sort -n | head -n 1
}

# bench TITLE BUSY_TILES MILLISECONDS OPTION...: that long a run makes up to 100 MB. Its verdict changes
# at each interval. $SHIMS is the shims' program, if they have one.
bench() {
	title=$1 ms=$3
	echo "{\"programs\": [$(program "$2" "$(calls 10000 30)" "$(calls 10000 90)")${SHIMS:+, $SHIMS}]}" \
		>workload.json
	shift 3
	pc_window "$@" --duration "${ms}ms" --record tenth.rec >output
	pc_window "$@" --duration "$((ms * 10))ms" --record whole.rec >output
	echo "$(wc -c <whole.rec) $(best aiectr report whole.rec) $(best md5sum whole.rec)" \
		"$(best aiectr report tenth.rec)" | awk -v title="$title" '{
		printf "A text report of %.2f GB, %s: %.2f s in %d MB; md5sum: %.2f s\n", $1 / 1e9, title, $2, $4, $6
		printf "  %.1f times md5sum (target: 1.5, in 64 MB); %.1f times a tenth of it (target: 11)\n",
			$2 / $6, $2 / $10 }'
}

bench 'one tile with --minimal' 0_0 560000 --tiles 0_0 --minimal
bench '144 tiles' 0_0:35_3 14000 --tiles 0_0:35_3
bench 'one busy tile and 143 idle ones' 0_0 14000 --tiles 0_0:35_3
SHIMS='{"module": "shim", "steps": [{"cycles": 301, "ports": {"mm2s0": "running"}}, {"cycles": 779}]}'
bench 'one busy tile and traffic at a shim' 0_0 14000
