#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The verdicts, idle shares and predictions on simulated designs. DESIGNS and SEED choose others.
set -e
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export PYTHONDONTWRITEBYTECODE=1

# bench GENERATOR BOARD VARIANT...
bench() {
	echo "Designs of ${1##*/} on $2, in percent:"
	rm -rf "$folder/designs"
	python3 "$1" "$folder/designs" "${DESIGNS:-200}" "${SEED:-1000}" "$2" >/dev/null
	shift 2
	"$TOP/tests/designs/score.py" "$folder/designs" "$@" | sed 's/^/  /'
	for set in speed_of_light execution; do
		echo "The same, with $set:"
		"$TOP/tests/designs/score.py" "$folder/designs" --metric compute_io_bound,$set | sed 's/^/  /'
	done
}

for generator in "$TOP/tests/designs/generate.py" "${AIECTR_SHARED:-$TOP/../shared}/tools/dataflow.py"; do
	[ -f "$generator" ] || continue
	bench "$generator" ve2 unchanged no_pcs moved trace no_starvation
	bench "$generator" npu4 unchanged
	for duration in 1s 5s; do
		echo "The same, sampled for $duration:"
		"$TOP/tests/designs/score.py" "$folder/designs" --status --duration $duration | sed 's/^/  /'
	done
done
cat <<END
Targets, right and wrong: 95 and 2; on npu4 or with trace, 90 and 5; with no_starvation, 85 and 8;
sampled, 80 and 8. With counters, never no-data. On ve2, 98 for the idle share and 80 for each prediction.
The baseline calls a design compute-bound from a compute share of 0.5, and otherwise memory-bound.
END
