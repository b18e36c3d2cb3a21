#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'aiectr pcs' on a design of 144 tiles and 50,000 files, beside the time that it takes to list them.
set -e
design=$(mktemp -d)
trap 'rm -rf "$design"' EXIT
cd "$design"

# Each listing fills program memory.
echo 'main: op*2 jlp op*12 j=main op*5 kernel: op*4000 ret op*5' | "$BUILT/tests/make-core" llvm >listing
for column in $(seq 0 35); do
	for row in 0 1 2 3; do
		tile=aie/${column}_$row
		mkdir -p "$tile/Release" "$tile/src"
		cp listing "$tile/Release/${column}_$row.lst"
		seq -f "$tile/src/%g.cc" 300 | xargs touch
		seq -f "$tile/Release/%g.o" 47 | xargs touch
	done
done

milliseconds() {
	begin=$(date +%s%N)
	"$@" >output 2>/dev/null
	echo $((($(date +%s%N) - begin) / 1000000))
}

baseline=$(milliseconds find . -type f)
files=$(wc -l <output)
ours=$(milliseconds aiectr pcs . -o -)
echo "The PCs of $(jq '.compute_io_bound | length' output) tiles among $files files: $ours ms;" \
	"find alone: $baseline ms (target: under 1000 ms)"
