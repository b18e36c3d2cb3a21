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

# shellcheck disable=SC2086 # the option may be missing
# bench TITLE TILES MILLISECONDS OPTION: that long a run makes up to 100 MB. Its verdict changes at each interval.
bench() {
	echo "{\"programs\": [$(program "$2" "$(calls 10000 30)" "$(calls 10000 90)")]}" >workload.json
	pc_window $4 --tiles "$2" --duration "$3ms" --record tenth.rec >output
	pc_window $4 --tiles "$2" --duration "$(($3 * 10))ms" --record whole.rec >output
	echo "$(wc -c <whole.rec) $(best aiectr report whole.rec) $(best md5sum whole.rec)" \
		"$(best aiectr report tenth.rec)" | awk -v title="$1" '{
		printf "A text report of %.2f GB, %s: %.2f s in %d MB; md5sum: %.2f s\n", $1 / 1e9, title, $2, $4, $6
		printf "  %.1f times md5sum (target: 3, in 64 MB); %.1f times a tenth of it (target: 11)\n",
			$2 / $6, $2 / $10 }'
}

bench 'one tile with --minimal' 0_0 560000 --minimal
bench '144 tiles' 0_0:35_3 14000 ''
