# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the trials that run on the emulated boards. $SEED chooses another run.

cd "$(dirname "$0")/../.." || exit
SEED=${SEED:-1}

# on_board COMMANDS OPTION...: runs them there, with the functions of tests/vm/strain.sh.
on_board() {
	script=$(mktemp)
	printf '. ./strain.sh\nset -e\n%s\n' "$1" >"$script"
	shift
	status=0
	tests/vm/run --timeout 7200 --copy tests/lib.sh --copy tests/vm/board.sh \
		--copy tests/vm/strain.sh "$@" "$script" || status=$?
	rm "$script"
	return $status
}
