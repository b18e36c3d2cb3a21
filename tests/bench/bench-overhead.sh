#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What aiectr costs an application on the emulated ve2, in virtual time, so the host does not matter.
set -e
cd "$TOP"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# The same programs on every tile.
jq '.programs[].tiles = "all"' tests/vm/tasks.json >"$folder/with-shim-traffic"
jq '.programs[].tiles = "all"' tests/vm/busy.json >"$folder/without-shim-traffic"
tests/vm/run --board ve2 --icount --timeout 900 \
	--workload "$folder/with-shim-traffic" tests/bench/overhead.sh \
	--workload "$folder/without-shim-traffic" tests/bench/overhead.sh \
	--workload tests/vm/busy.json tests/bench/hold.sh
