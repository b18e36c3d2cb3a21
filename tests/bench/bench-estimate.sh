#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'aiectr estimate' on 100 MB of transactions, beside sha256sum, which only passes over them once.
set -e
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

for kind in tiles scattered layers chains; do
	"$BUILT/tests/make-long-txn" $kind 100 >insts.bin
	baseline=$("$BUILT/tests/cost-of" sum sha256sum insts.bin)
	cost=$("$BUILT/tests/cost-of" estimate.json aiectr estimate insts.bin --format json)
	jq -e .estimate.complete estimate.json >/dev/null
	echo "100 MB of transactions, $kind: $cost (sha256sum: $baseline; target: under 5 s and 500 MB)"
done
