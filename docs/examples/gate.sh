#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
#
# Usage: gate.sh BASELINE [OPTION...] [-- COMMAND...]
# A CI step. It measures as 'aiectr run' would, and exits with 4 if the kernel has become slower
# than in the recording BASELINE. It leaves new.rec, and comment.md for the pull request.
set -eu

baseline=$1
shift

rm -f comment.md
aiectr run --record new.rec "$@"

status=0
aiectr check new.rec --baseline "$baseline" --format markdown -o comment.md \
	--require 'time_per_run<=baseline*1.05' \
	--require 'compute_share>=baseline-0.05' \
	--require 'verdict!=latency-bound' || status=$?
echo >>comment.md
aiectr diff "$baseline" new.rec --format markdown >>comment.md
exit $status
